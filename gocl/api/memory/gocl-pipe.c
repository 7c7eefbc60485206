/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/memory/gocl-pipe-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"

/**
 * GoclPipe:
 *
 * A first-in, first-out queue of packets on the device, which one kernel writes and another reads.
 * The host cannot read or write it.
 *
 * Reading a pipe changes it, so all launches that use one run in the order they were issued, never
 * at the same time. See [Memory](memory.html#pipes).
 *
 * Since: 1.1
 */
struct _GoclPipe
{
  GObject parent_instance;
  GoclContext *context;
  GoclPipeMemory *memory;
};

G_DEFINE_FINAL_TYPE (GoclPipe, gocl_pipe, G_TYPE_OBJECT)

enum
{
  PROP_CONTEXT = 1,
  PROP_PACKET_SIZE,
  PROP_MAX_PACKETS,
  N_PROPS
};

static void
gocl_pipe_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclPipe *self = GOCL_PIPE (object);

  switch (id)
    {
    case PROP_CONTEXT:
      g_value_set_object (value, gocl_pipe_get_context (self));
      break;
    case PROP_PACKET_SIZE:
      g_value_set_uint (value, gocl_pipe_get_packet_size (self));
      break;
    case PROP_MAX_PACKETS:
      g_value_set_uint (value, gocl_pipe_get_max_packets (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_pipe_finalize (GObject *object)
{
  GoclPipe *self = GOCL_PIPE (object);

  if (self->memory != NULL)
    gocl_memory_unref (&self->memory->memory);
  g_clear_object (&self->context);
  G_OBJECT_CLASS (gocl_pipe_parent_class)->finalize (object);
}

static void
gocl_pipe_class_init (GoclPipeClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_pipe_get_property;
  object_class->finalize = gocl_pipe_finalize;

  /**
   * GoclPipe:context:
   *
   * The context that the pipe belongs to.
   *
   * Since: 1.1
   */
  properties[PROP_CONTEXT] = g_param_spec_object ("context", NULL, NULL, GOCL_TYPE_CONTEXT, flags);

  /**
   * GoclPipe:packet-size:
   *
   * The size of one packet, in bytes.
   *
   * Since: 1.1
   */
  properties[PROP_PACKET_SIZE] =
      g_param_spec_uint ("packet-size", NULL, NULL, 0, G_MAXUINT, 0, flags);

  /**
   * GoclPipe:max-packets:
   *
   * How many packets the pipe holds.
   *
   * Since: 1.1
   */
  properties[PROP_MAX_PACKETS] =
      g_param_spec_uint ("max-packets", NULL, NULL, 0, G_MAXUINT, 0, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_pipe_init (GoclPipe *self G_GNUC_UNUSED)
{
}

GoclPipeMemory *
gocl_pipe_get_memory (GoclPipe *self, GError **error)
{
  if (self->memory == NULL)
    gocl_error_not_constructed (self, "gocl_pipe_new", error);
  return self->memory;
}

/**
 * gocl_pipe_new:
 * @context: a context
 * @packet_size: the size in bytes of the type that kernels declare the pipe with
 * @max_packets: how many packets it holds
 * @error: return location for an error
 *
 * Makes an empty pipe. If a device of @context has no pipes, the error is %GOCL_ERROR_UNSUPPORTED.
 *
 * Returns: (transfer full): the pipe, or %NULL on error
 *
 * Since: 1.1
 */
GoclPipe *
gocl_pipe_new (GoclContext *context, guint packet_size, guint max_packets, GError **error)
{
  GoclContextState *state;
  GoclPipeMemory *memory;
  GoclPipe *self;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = gocl_context_get_state (context, error);
  memory = state != NULL ? gocl_pipe_memory_new (state, packet_size, max_packets, error) : NULL;
  if (memory == NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_PIPE, NULL);
  self->context = g_object_ref (context);
  self->memory = memory;
  return self;
}

/**
 * gocl_pipe_close:
 * @self: a pipe
 *
 * Frees the device's memory without waiting for the last reference to go. Launches already issued
 * run as usual; later ones fail. Closing twice does nothing.
 *
 * Since: 1.1
 */
void
gocl_pipe_close (GoclPipe *self)
{
  g_return_if_fail (GOCL_IS_PIPE (self));

  if (self->memory != NULL)
    gocl_memory_close (&self->memory->memory);
}

/**
 * gocl_pipe_is_closed:
 * @self: a pipe
 *
 * Checks for gocl_pipe_close().
 *
 * Returns: whether the pipe is closed
 *
 * Since: 1.1
 */
gboolean
gocl_pipe_is_closed (GoclPipe *self)
{
  g_return_val_if_fail (GOCL_IS_PIPE (self), TRUE);

  return self->memory == NULL || !gocl_memory_check_open (&self->memory->memory, NULL);
}

/**
 * gocl_pipe_get_context:
 * @self: a pipe
 *
 * Gets the context that the pipe belongs to.
 *
 * Returns: (transfer none): the context
 *
 * Since: 1.1
 */
GoclContext *
gocl_pipe_get_context (GoclPipe *self)
{
  g_return_val_if_fail (GOCL_IS_PIPE (self), NULL);

  return self->context;
}

/**
 * gocl_pipe_get_packet_size:
 * @self: a pipe
 *
 * Gets the size of one packet.
 *
 * Returns: the size in bytes
 *
 * Since: 1.1
 */
guint
gocl_pipe_get_packet_size (GoclPipe *self)
{
  g_return_val_if_fail (GOCL_IS_PIPE (self), 0);

  return self->memory != NULL ? self->memory->packet_size : 0;
}

/**
 * gocl_pipe_get_max_packets:
 * @self: a pipe
 *
 * Gets its capacity.
 *
 * Returns: how many packets it holds
 *
 * Since: 1.1
 */
guint
gocl_pipe_get_max_packets (GoclPipe *self)
{
  g_return_val_if_fail (GOCL_IS_PIPE (self), 0);

  return self->memory != NULL ? self->memory->max_packets : 0;
}

/**
 * gocl_pipe_get_pipe_sync:
 * @self: a pipe
 * @error: return location for an error
 *
 * Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the
 * memory has yet to be allocated. Gocl does not order what is done with the handle.
 *
 * Returns: (type guint64): the `cl_mem`, or %NULL on error
 *
 * Since: 1.1
 */
cl_mem
gocl_pipe_get_pipe_sync (GoclPipe *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_PIPE (self), NULL);

  if (gocl_pipe_get_memory (self, error) == NULL)
    return NULL;
  return gocl_memory_get_handle_sync (&self->memory->memory, error);
}
