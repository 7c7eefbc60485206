/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/graph/gocl-graph-private.h"

#include "gocl/engine/gocl-cost.h"

/**
 * GoclGraph:
 *
 * Launches, copies and fills that were recorded once, and run together as one command.
 *
 * A [class@Gocl.GraphBuilder] makes it. It never changes, so threads may share it, and several runs
 * may be pending at once. See [Graphs](graphs.html).
 *
 * Since: 1.1
 */

G_DEFINE_FINAL_TYPE (GoclGraph, gocl_graph, G_TYPE_OBJECT)

static void
gocl_graph_finalize (GObject *object)
{
  GoclGraph *self = GOCL_GRAPH (object);

  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->slot_names);
  g_atomic_rc_box_release (self->cost);
  g_clear_object (&self->context);

  G_OBJECT_CLASS (gocl_graph_parent_class)->finalize (object);
}

static void
gocl_graph_class_init (GoclGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_graph_finalize;
}

static void
gocl_graph_init (GoclGraph *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_graph_step_unref);
  self->slot_names = g_ptr_array_new ();
  g_ptr_array_add (self->slot_names, NULL);
  self->cost = g_atomic_rc_box_new0 (GoclCost);
}

GoclGraph *
gocl_graph_new (GoclContext *context, GPtrArray *steps, GArray *slots)
{
  GoclGraph *self = g_object_new (GOCL_TYPE_GRAPH, NULL);

  self->context = g_object_ref (context);
  for (guint i = 0; i < steps->len; i++)
    g_ptr_array_add (self->steps, gocl_graph_step_ref (steps->pdata[i]));

  self->n_slots = slots->len;
  g_ptr_array_set_size (self->slot_names, (gint) slots->len + 1);
  for (guint i = 0; i < slots->len; i++)
    self->slot_names->pdata[i] = (gpointer) g_array_index (slots, GoclGraphSlot, i).name;
  return self;
}

static const gchar *
get_slot_name (gpointer self, guint index)
{
  return ((GoclGraph *) self)->slot_names->pdata[index];
}

static gint
find_slot (gpointer object, const gchar *name, GError **error)
{
  GoclGraph *self = object;
  g_autofree gchar *names = NULL;
  guint index;

  for (index = 0; index < self->n_slots; index++)
    if (g_str_equal (get_slot_name (self, index), name))
      return (gint) index;

  names = g_strjoinv (", ", (gchar **) self->slot_names->pdata);
  gocl_invalid (error, "The graph has no slot '%s'. %s%s", name,
                self->n_slots > 0 ? "Its slots are: " : "It has none", names);
  return -1;
}

const GValue **
gocl_graph_match_slots (GoclGraph *self, const GoclCallValues *given, GError **error)
{
  return gocl_call_match (
      given,
      &(GoclCallParameters){ self, "The graph", "slot", self->n_slots, find_slot, get_slot_name },
      error);
}

/**
 * gocl_graph_get_context:
 * @self: a graph
 *
 * Gets the context of the builder that made the graph.
 *
 * Returns: (transfer none) (nullable): the context
 *
 * Since: 1.1
 */
GoclContext *
gocl_graph_get_context (GoclGraph *self)
{
  g_return_val_if_fail (GOCL_IS_GRAPH (self), NULL);

  return self->context;
}

/**
 * gocl_graph_get_n_steps:
 * @self: a graph
 *
 * Counts the launches, copies and fills.
 *
 * Returns: the number of steps
 *
 * Since: 1.1
 */
guint
gocl_graph_get_n_steps (GoclGraph *self)
{
  g_return_val_if_fail (GOCL_IS_GRAPH (self), 0);

  return self->steps->len;
}

/**
 * gocl_graph_get_slot_names:
 * @self: a graph
 *
 * Lists the slots in the order of their first use, which is the order of values that have no names.
 *
 * Returns: (array zero-terminated=1) (transfer none): their names
 *
 * Since: 1.1
 */
const gchar *const *
gocl_graph_get_slot_names (GoclGraph *self)
{
  g_return_val_if_fail (GOCL_IS_GRAPH (self), NULL);

  return (const gchar *const *) self->slot_names->pdata;
}

/**
 * gocl_graph_find_slot_argument:
 * @self: a graph
 * @name: the name of a slot
 * @index: (out) (optional): the position of the argument
 *
 * Finds the first kernel argument that a slot stands for, which tells the type of its value.
 *
 * Returns: (transfer none) (nullable): the kernel, or %NULL if no launch uses the slot
 *
 * Since: 1.1
 */
GoclKernel *
gocl_graph_find_slot_argument (GoclGraph *self, const gchar *name, guint *index)
{
  g_return_val_if_fail (GOCL_IS_GRAPH (self), NULL);
  g_return_val_if_fail (name != NULL, NULL);

  for (guint i = 0; i < self->steps->len; i++)
    {
      const GoclGraphStep *step = self->steps->pdata[i];

      for (guint k = 0; step->kernel != NULL && k < step->n_operands; k++)
        if (g_strcmp0 (step->operands[k].slot_name, name) == 0)
          {
            if (index != NULL)
              *index = k;
            return step->kernel;
          }
    }

  if (index != NULL)
    *index = 0;
  return NULL;
}
