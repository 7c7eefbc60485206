/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/memory/gocl-sampler-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/gocl-enum-types.h"

/**
 * GoclSampler:
 *
 * How a kernel reads a [class@Gocl.Image]: the value of a `sampler_t` argument. It never changes.
 */
struct _GoclSampler
{
  GObject parent_instance;
  GoclSamplerState *state;
};

G_DEFINE_FINAL_TYPE (GoclSampler, gocl_sampler, G_TYPE_OBJECT)

enum
{
  PROP_NORMALIZED = 1,
  PROP_ADDRESSING_MODE,
  PROP_FILTER_MODE,
  N_PROPS
};

static void
gocl_sampler_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclSampler *self = GOCL_SAMPLER (object);

  switch (id)
    {
    case PROP_NORMALIZED:
      g_value_set_boolean (value, gocl_sampler_get_normalized (self));
      break;
    case PROP_ADDRESSING_MODE:
      g_value_set_enum (value, gocl_sampler_get_addressing_mode (self));
      break;
    case PROP_FILTER_MODE:
      g_value_set_enum (value, gocl_sampler_get_filter_mode (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_sampler_finalize (GObject *object)
{
  GoclSampler *self = GOCL_SAMPLER (object);

  if (self->state != NULL)
    gocl_memory_unref (&self->state->memory);
  G_OBJECT_CLASS (gocl_sampler_parent_class)->finalize (object);
}

static void
gocl_sampler_class_init (GoclSamplerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_sampler_get_property;
  object_class->finalize = gocl_sampler_finalize;

  /**
   * GoclSampler:normalized:
   *
   * Whether coordinates run from 0 to 1, rather than count pixels.
   *
   * Since: 1.1
   */
  properties[PROP_NORMALIZED] = g_param_spec_boolean ("normalized", NULL, NULL, FALSE, flags);

  /**
   * GoclSampler:addressing-mode:
   *
   * What is read outside an image.
   *
   * Since: 1.1
   */
  properties[PROP_ADDRESSING_MODE] = g_param_spec_enum (
      "addressing-mode", NULL, NULL, GOCL_TYPE_ADDRESSING_MODE, GOCL_ADDRESSING_MODE_NONE, flags);

  /**
   * GoclSampler:filter-mode:
   *
   * What is read between pixels.
   *
   * Since: 1.1
   */
  properties[PROP_FILTER_MODE] = g_param_spec_enum (
      "filter-mode", NULL, NULL, GOCL_TYPE_FILTER_MODE, GOCL_FILTER_MODE_NEAREST, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_sampler_init (GoclSampler *self G_GNUC_UNUSED)
{
}

GoclSamplerState *
gocl_sampler_get_state (GoclSampler *self, GError **error)
{
  if (self->state == NULL)
    gocl_error_not_constructed (self, "gocl_sampler_new", error);
  return self->state;
}

static gboolean
create_sampler (GoclMemory *memory, GError **error)
{
  GoclSamplerState *state = (GoclSamplerState *) memory;
  cl_int status;

  state->handle = clCreateSampler (memory->context->handle, state->normalized,
                                   CL_ADDRESS_NONE + state->addressing,
                                   CL_FILTER_NEAREST + state->filter, &status);
  return gocl_cl_check (status, error, "create a sampler");
}

static void
release_sampler (GoclMemory *memory)
{
  g_clear_pointer (&((GoclSamplerState *) memory)->handle, clReleaseSampler);
}

static const GoclMemoryClass sampler_class = {
  .instance_size = sizeof (GoclSamplerState),
  .noun = "sampler",
  .create = create_sampler,
  .release = release_sampler,
};

static gboolean
check (GoclContextState *context,
       gboolean normalized,
       GoclAddressingMode addressing,
       GoclFilterMode filter,
       GError **error)
{
  if (context->images->max_2d[0] == 0)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no images, and so no samplers",
                      context->devices[0].info->name);
  if ((guint) addressing > GOCL_ADDRESSING_MODE_MIRRORED_REPEAT)
    return gocl_invalid (error, "%u is not a GoclAddressingMode", addressing);
  if ((guint) filter > GOCL_FILTER_MODE_LINEAR)
    return gocl_invalid (error, "%u is not a GoclFilterMode", filter);
  return normalized || addressing < GOCL_ADDRESSING_MODE_REPEAT ||
         gocl_invalid (error, "A sampler that repeats needs normalized coordinates");
}

/**
 * gocl_sampler_new:
 * @context: a context
 * @normalized: whether coordinates run from 0 to 1, rather than count pixels
 * @addressing: what is read outside the image
 * @filter: what is read between pixels
 * @error: return location for an error
 *
 * Makes a sampler.
 *
 * Returns: (transfer full): the sampler, or %NULL on error
 */
GoclSampler *
gocl_sampler_new (GoclContext *context,
                  gboolean normalized,
                  GoclAddressingMode addressing,
                  GoclFilterMode filter,
                  GError **error)
{
  GoclContextState *state;
  GoclSampler *self;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = gocl_context_get_state (context, error);
  if (state == NULL || !check (state, normalized, addressing, filter, error))
    return NULL;

  self = g_object_new (GOCL_TYPE_SAMPLER, NULL);
  self->state = gocl_memory_new (&sampler_class, state, 0, 0);
  self->state->normalized = normalized != FALSE;
  self->state->addressing = addressing;
  self->state->filter = filter;
  return self;
}

/**
 * gocl_sampler_get_normalized:
 * @self: a sampler
 *
 * Gets the kind of its coordinates.
 *
 * Returns: whether they run from 0 to 1
 */
gboolean
gocl_sampler_get_normalized (GoclSampler *self)
{
  g_return_val_if_fail (GOCL_IS_SAMPLER (self), FALSE);

  return self->state != NULL && self->state->normalized;
}

/**
 * gocl_sampler_get_addressing_mode:
 * @self: a sampler
 *
 * Gets what it reads outside an image.
 *
 * Returns: the mode
 */
GoclAddressingMode
gocl_sampler_get_addressing_mode (GoclSampler *self)
{
  g_return_val_if_fail (GOCL_IS_SAMPLER (self), 0);

  return self->state != NULL ? self->state->addressing : GOCL_ADDRESSING_MODE_NONE;
}

/**
 * gocl_sampler_get_filter_mode:
 * @self: a sampler
 *
 * Gets what it reads between pixels.
 *
 * Returns: the mode
 */
GoclFilterMode
gocl_sampler_get_filter_mode (GoclSampler *self)
{
  g_return_val_if_fail (GOCL_IS_SAMPLER (self), 0);

  return self->state != NULL ? self->state->filter : GOCL_FILTER_MODE_NEAREST;
}

/**
 * gocl_sampler_get_sampler_sync:
 * @self: a sampler
 * @error: return location for an error
 *
 * Gets the OpenCL handle, which is valid as long as @self. This blocks if it has yet to be made.
 *
 * Returns: (type guint64): the `cl_sampler`, or %NULL on error
 */
cl_sampler
gocl_sampler_get_sampler_sync (GoclSampler *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_SAMPLER (self), NULL);

  if (gocl_sampler_get_state (self, error) == NULL ||
      !gocl_memory_realize (&self->state->memory, NULL, FALSE, error))
    return NULL;
  return self->state->handle;
}
