/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/graph/gocl-graph-private.h"

#include "gocl/api/core/gocl-context-private.h"

/* A run checks every step, and looks up every slot, on the caller's thread. */
#define MAX_STEPS 65536u
#define MAX_SLOTS 1024u

/**
 * GoclGraphBuilder:
 *
 * Records the steps of a [class@Gocl.Graph].
 *
 * Each value of a step is either fixed or a [struct@Gocl.Slot]. A step is checked when it is added,
 * and a wrong one leaves the builder as it was. See [Graphs](graphs.html).
 *
 * Since: 1.1
 */
struct _GoclGraphBuilder
{
  GObject parent_instance;

  GoclContext *context; /* fixed by construction */

  GMutex mutex; /* guards the rest */
  GPtrArray *steps;
  GArray *slots; /* GoclGraphSlot, in the order of their first use */
};

enum
{
  PROP_CONTEXT = 1,
};

G_DEFINE_FINAL_TYPE (GoclGraphBuilder, gocl_graph_builder, G_TYPE_OBJECT)

static void
gocl_graph_builder_finalize (GObject *object)
{
  GoclGraphBuilder *self = GOCL_GRAPH_BUILDER (object);

  g_ptr_array_unref (self->steps);
  g_array_unref (self->slots);
  g_clear_object (&self->context);
  g_mutex_clear (&self->mutex);

  G_OBJECT_CLASS (gocl_graph_builder_parent_class)->finalize (object);
}

static void
gocl_graph_builder_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTEXT)
    g_value_set_object (value, GOCL_GRAPH_BUILDER (object)->context);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_graph_builder_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTEXT)
    GOCL_GRAPH_BUILDER (object)->context = g_value_dup_object (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_graph_builder_class_init (GoclGraphBuilderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = gocl_graph_builder_finalize;
  object_class->get_property = gocl_graph_builder_get_property;
  object_class->set_property = gocl_graph_builder_set_property;

  /**
   * GoclGraphBuilder:context:
   *
   * The context of the kernels and the memory in the steps.
   *
   * Since: 1.1
   */
  g_object_class_install_property (
      object_class, PROP_CONTEXT,
      g_param_spec_object ("context", NULL, NULL, GOCL_TYPE_CONTEXT,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
gocl_graph_builder_init (GoclGraphBuilder *self)
{
  g_mutex_init (&self->mutex);
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_graph_step_unref);
  self->slots = g_array_new (FALSE, FALSE, sizeof (GoclGraphSlot));
}

/**
 * gocl_graph_builder_new:
 * @context: the context of the kernels and the memory
 *
 * Makes a builder without steps.
 *
 * Returns: (transfer full): the builder
 *
 * Since: 1.1
 */
GoclGraphBuilder *
gocl_graph_builder_new (GoclContext *context)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  return g_object_new (GOCL_TYPE_GRAPH_BUILDER, "context", context, NULL);
}

static GoclContextState *
get_context_state (GoclGraphBuilder *self, GError **error)
{
  if (self->context != NULL)
    return gocl_context_get_state (self->context, error);
  gocl_invalid (error, "The graph builder has no context");
  return NULL;
}

static const gchar *
describe_kind (GoclParameterKind kind)
{
  switch (kind)
    {
    case GOCL_PARAMETER_VALUE:
      return "a value";
    case GOCL_PARAMETER_GLOBAL:
      return "a buffer";
    case GOCL_PARAMETER_LOCAL:
      return "an amount of local memory";
    case GOCL_PARAMETER_IMAGE:
      return "an image";
    case GOCL_PARAMETER_SAMPLER:
      return "a sampler";
    default:
      return "a pipe";
    }
}

/* Gives @operand the index of its slot, which is added if it is new. */
static gboolean
assign_slot (GArray *slots, GoclOperand *operand, GError **error)
{
  GoclGraphSlot added = { operand->slot_name, operand->kind };

  for (operand->slot = 0; operand->slot < slots->len; operand->slot++)
    {
      const GoclGraphSlot *slot = &g_array_index (slots, GoclGraphSlot, operand->slot);

      if (slot->name == added.name)
        return slot->kind == added.kind ||
               gocl_invalid (error, "The slot '%s' stands for %s, so it cannot stand for %s too",
                             slot->name, describe_kind (slot->kind), describe_kind (added.kind));
    }

  if (slots->len == MAX_SLOTS)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                      "The slot '%s' is one too many: a graph has at most %u", added.name,
                      MAX_SLOTS);
  g_array_append_val (slots, added);
  return TRUE;
}

/* Takes @step, which is NULL if it could not be made. */
static gboolean
add_step (GoclGraphBuilder *self, GoclGraphStep *step, GError **error)
{
  g_autoptr (GoclGraphStep) taken = step;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  guint n_slots = self->slots->len;

  if (step == NULL)
    return FALSE;
  if (self->steps->len == MAX_STEPS)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                      "A graph has at most %u steps. Record one round, and repeat the run",
                      MAX_STEPS);

  for (guint i = 0; i < step->n_operands; i++)
    if (step->operands[i].slot_name != NULL &&
        !assign_slot (self->slots, &step->operands[i], error))
      {
        g_array_set_size (self->slots, n_slots);
        return FALSE;
      }
  g_ptr_array_add (self->steps, g_steal_pointer (&taken));
  return TRUE;
}

/**
 * gocl_graph_builder_add_launch:
 * @self: a builder
 * @kernel: a kernel
 * @range: the work-items
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): a value or a slot for each argument
 * @n_values: the length of @values
 * @error: return location for an error
 *
 * Adds a launch, with the arguments of gocl_kernel_call_full().
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
gocl_graph_builder_add_launch (GoclGraphBuilder *self,
                               GoclKernel *kernel,
                               const GoclRange *range,
                               const gchar *const *names,
                               const GValue *values,
                               gsize n_values,
                               GError **error)
{
  GoclContextState *context;

  g_return_val_if_fail (GOCL_IS_GRAPH_BUILDER (self), FALSE);
  g_return_val_if_fail (GOCL_IS_KERNEL (kernel), FALSE);
  g_return_val_if_fail (range != NULL, FALSE);
  g_return_val_if_fail (values != NULL || n_values == 0, FALSE);

  context = get_context_state (self, error);
  return context != NULL &&
         add_step (self,
                   gocl_graph_step_new_launch (context, kernel, range,
                                               &(GoclCallValues){ names, values, n_values }, error),
                   error);
}

/**
 * gocl_graph_builder_add_copy:
 * @self: a builder
 * @source: a buffer or a slot
 * @source_offset: the first byte to read
 * @target: a buffer or a slot
 * @target_offset: the first byte to write
 * @size: the number of bytes, or -1 for the rest of @source
 * @error: return location for an error
 *
 * Adds a copy between buffers.
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
gocl_graph_builder_add_copy (GoclGraphBuilder *self,
                             const GValue *source,
                             gsize source_offset,
                             const GValue *target,
                             gsize target_offset,
                             gssize size,
                             GError **error)
{
  GoclContextState *context;

  g_return_val_if_fail (GOCL_IS_GRAPH_BUILDER (self), FALSE);
  g_return_val_if_fail (source != NULL, FALSE);
  g_return_val_if_fail (target != NULL, FALSE);

  context = get_context_state (self, error);
  return context != NULL && add_step (self,
                                      gocl_graph_step_new_copy (context, source, source_offset,
                                                                target, target_offset, size, error),
                                      error);
}

/**
 * gocl_graph_builder_add_fill:
 * @self: a builder
 * @target: a buffer or a slot
 * @offset: the first byte to write
 * @size: the number of bytes, or -1 for the rest of @target
 * @pattern: a number, a [struct@Gocl.Value], #GBytes or a slot
 * @error: return location for an error
 *
 * Adds a fill of a buffer, with the rules of gocl_buffer_fill().
 *
 * A bare number is converted to the buffer's element type. Without one, the number must be 0.
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
gocl_graph_builder_add_fill (GoclGraphBuilder *self,
                             const GValue *target,
                             gsize offset,
                             gssize size,
                             const GValue *pattern,
                             GError **error)
{
  GoclContextState *context;

  g_return_val_if_fail (GOCL_IS_GRAPH_BUILDER (self), FALSE);
  g_return_val_if_fail (target != NULL, FALSE);
  g_return_val_if_fail (pattern != NULL, FALSE);

  context = get_context_state (self, error);
  return context != NULL &&
         add_step (self, gocl_graph_step_new_fill (context, target, offset, size, pattern, error),
                   error);
}

/**
 * gocl_graph_builder_build:
 * @self: a builder
 * @error: return location for an error
 *
 * Makes a graph of the steps so far. The builder can take further steps, which do not change it.
 *
 * Returns: (transfer full): the graph, or %NULL on error
 *
 * Since: 1.1
 */
GoclGraph *
gocl_graph_builder_build (GoclGraphBuilder *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (GOCL_IS_GRAPH_BUILDER (self), NULL);

  if (get_context_state (self, error) == NULL)
    return NULL;
  locker = g_mutex_locker_new (&self->mutex);
  return gocl_graph_new (self->context, self->steps, self->slots);
}
