/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/core/gocl-event-private.h"
#include "gocl/array/gocl-array-limits.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/gocl-device-info.h"
#include "gocl/memory/gocl-block-cache.h"
#include "gocl/util/gocl-fork.h"

/**
 * GoclArray:
 *
 * Numbers of one type on a device, with the operations that need no kernel of your own: map,
 * reduce, scan, sort, filter and histogram.
 *
 * An operation leaves its inputs as they are, and returns at once with a new array whose content is
 * on its way. If it fails later, as it does for an error in its expression, whatever needs that content
 * fails with %GOCL_ERROR_DEPENDENCY and quotes the cause, until the failure has been reported.
 * After that the content is unspecified. See [Arrays](arrays.html).
 */
G_DEFINE_FINAL_TYPE (GoclArray, gocl_array, G_TYPE_OBJECT)

enum
{
  PROP_BUFFER = 1,
  PROP_ELEMENT_TYPE,
  PROP_LENGTH,
  N_PROPS
};

static void
gocl_array_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclArray *self = GOCL_ARRAY (object);

  switch (id)
    {
    case PROP_BUFFER:
      g_value_set_object (value, self->buffer);
      break;
    case PROP_ELEMENT_TYPE:
      g_value_set_static_string (value, gocl_array_get_element_type (self));
      break;
    case PROP_LENGTH:
      g_value_set_uint64 (value, self->length);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_array_finalize (GObject *object)
{
  GoclArray *self = GOCL_ARRAY (object);

  g_clear_object (&self->buffer);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->producer, gocl_command_unref);
  G_OBJECT_CLASS (gocl_array_parent_class)->finalize (object);
}

static void
gocl_array_class_init (GoclArrayClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_array_get_property;
  object_class->finalize = gocl_array_finalize;

  /**
   * GoclArray:buffer:
   *
   * The buffer that holds the elements.
   */
  properties[PROP_BUFFER] = g_param_spec_object ("buffer", NULL, NULL, GOCL_TYPE_BUFFER, flags);

  /**
   * GoclArray:element-type:
   *
   * OpenCL's name for the type of the elements.
   */
  properties[PROP_ELEMENT_TYPE] = g_param_spec_string ("element-type", NULL, NULL, NULL, flags);

  /**
   * GoclArray:length:
   *
   * The number of elements.
   */
  properties[PROP_LENGTH] = g_param_spec_uint64 ("length", NULL, NULL, 0, G_MAXUINT64, 0, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_array_init (GoclArray *self G_GNUC_UNUSED)
{
}

const GoclScalar *
gocl_array_find_type (GoclScalarKind kind, guint size)
{
  static const gchar *const names[][4] = {
    [GOCL_SCALAR_SIGNED] = { "char", "short", "int", "long" },
    [GOCL_SCALAR_UNSIGNED] = { "uchar", "ushort", "uint", "ulong" },
    [GOCL_SCALAR_REAL] = { NULL, NULL, "float", "double" },
  };
  GoclNumberType type;

  gocl_number_type_parse (names[kind][g_bit_storage (size) - 1], &type);
  return type.scalar;
}

const GoclScalar *
gocl_array_parse_type (GoclContextState *context, const gchar *name, GError **error)
{
  GoclNumberType type;

  if (!gocl_number_type_parse (name, &type) || type.width != 1 ||
      (type.scalar->kind == GOCL_SCALAR_REAL && type.scalar->size == 2))
    {
      gocl_invalid (error,
                    "An array cannot hold '%s'. Its types are char, uchar, short, ushort, int, "
                    "uint, long, ulong, float and double",
                    name);
      return NULL;
    }

  for (guint i = 0; i < context->n_devices; i++)
    if (type.scalar->kind == GOCL_SCALAR_REAL && type.scalar->size == 8 &&
        !gocl_device_info_has_extension (context->devices[i].info, "cl_khr_fp64"))
      {
        gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no double type",
                   context->devices[i].info->name);
        return NULL;
      }
  return type.scalar;
}

static GoclArray *
wrap (GoclBuffer *buffer, const GoclScalar *type)
{
  GoclArray *self = g_object_new (GOCL_TYPE_ARRAY, NULL);

  self->buffer = g_object_ref (buffer);
  self->memory = gocl_buffer_get_memory (buffer, NULL);
  self->type = type;
  self->length = (cl_uint) (self->memory->size / type->size);
  return self;
}

GoclArray *
gocl_array_new_take (GoclContext *context, const GoclScalar *type, GoclMemory *memory)
{
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new_take (context, memory);

  gocl_buffer_set_scalar (buffer, type);
  return wrap (buffer, type);
}

GoclArray *
gocl_array_new_like (GoclArray *like, const GoclScalar *type, GoclMemory *memory)
{
  GoclArray *self = gocl_array_new_take (gocl_buffer_get_context (like->buffer), type, memory);

  g_set_object (&self->cancellable, like->cancellable);
  return self;
}

gboolean
gocl_array_check (GoclArray *self, GError **error)
{
  if (self->buffer == NULL)
    return gocl_error_not_constructed (self, "gocl_array_new", error);
  if (!gocl_fork_check (error))
    return FALSE;
  return gocl_memory_check_open (self->memory, NULL) || gocl_invalid (error, "The array is closed");
}

static gboolean
check_length (gsize length, GError **error)
{
  return (guint64) length <= GOCL_MAX_ARRAY_LENGTH ||
         gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                    "An array of %" G_GSIZE_FORMAT " elements is too long: the limit is %u", length,
                    GOCL_MAX_ARRAY_LENGTH);
}

static gboolean
check_size (const GoclScalar *type, gsize size, GError **error)
{
  if (size % type->size != 0)
    return gocl_invalid (error,
                         "%" G_GSIZE_FORMAT " bytes are no whole number of %s, which has %u bytes",
                         size, type->name, type->size);
  return check_length (size / type->size, error);
}

static const GoclScalar *
parse_type_for (GoclContext *context, const gchar *name, GError **error)
{
  GoclContextState *state = gocl_context_get_state (context, error);

  return state != NULL ? gocl_array_parse_type (state, name, error) : NULL;
}

/**
 * gocl_array_new:
 * @context: a context
 * @type: an integer type of OpenCL, such as "uint", or "float" or "double"
 * @length: the number of elements, from 0 to 2^32 - 1
 * @error: return location for an error
 *
 * Makes an array of zeros.
 *
 * Returns: (transfer full): the array, or %NULL on error
 */
GoclArray *
gocl_array_new (GoclContext *context, const gchar *type, gsize length, GError **error)
{
  const GoclScalar *scalar;
  GoclContextState *state;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (type != NULL, NULL);

  scalar = parse_type_for (context, type, error);
  state = gocl_context_get_state (context, NULL);
  if (scalar == NULL || !check_length (length, error) ||
      !gocl_context_state_check_size (state, "An array", (guint64) length * scalar->size, error))
    return NULL;
  return gocl_array_new_take (context, scalar,
                              gocl_pooled_memory_new (state, length * scalar->size));
}

/**
 * gocl_array_new_from_bytes:
 * @context: a context
 * @type: the type of the elements, as for gocl_array_new()
 * @bytes: the elements, which are held and not copied
 * @error: return location for an error
 *
 * Makes an array and starts writing @bytes to it. It can be used at once.
 *
 * Returns: (transfer full): the array, or %NULL on error
 */
GoclArray *
gocl_array_new_from_bytes (GoclContext *context, const gchar *type, GBytes *bytes, GError **error)
{
  g_autoptr (GoclArray) self = NULL;
  const GoclScalar *scalar;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (type != NULL, NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  scalar = parse_type_for (context, type, error);
  if (scalar == NULL || !check_size (scalar, g_bytes_get_size (bytes), error))
    return NULL;
  self = gocl_array_new (context, type, g_bytes_get_size (bytes) / scalar->size, error);
  if (self == NULL)
    return NULL;
  self->producer = gocl_buffer_create_write_command (self->buffer, NULL, 0, bytes);
  self->producer->flags |= GOCL_COMMAND_MAKES_VALUE;
  return gocl_scheduler_submit (self->producer, NULL, 0, GOCL_SUBMIT_DEFAULT, error)
             ? g_steal_pointer (&self)
             : NULL;
}

/**
 * gocl_array_new_for_buffer:
 * @buffer: a buffer that kernels may read
 * @type: (nullable): the type of the elements, or %NULL for the buffer's element type
 * @error: return location for an error
 *
 * Makes an array that shares the bytes of @buffer, such as the output of your own kernel.
 *
 * Returns: (transfer full): the array, or %NULL on error
 */
GoclArray *
gocl_array_new_for_buffer (GoclBuffer *buffer, const gchar *type, GError **error)
{
  const GoclScalar *scalar = NULL;
  GoclMemory *memory;

  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  memory = gocl_buffer_get_memory (buffer, error);
  if (memory == NULL || !gocl_memory_check_open (memory, error))
    return NULL;

  if (type == NULL)
    type = gocl_buffer_get_element_type (buffer);
  if (type == NULL)
    gocl_invalid (error, "The buffer has no element type, so the array's must be given");
  else if (memory->flags & CL_MEM_WRITE_ONLY)
    gocl_invalid (error, "The buffer is WRITE_ONLY, and an array's kernels read it");
  else
    scalar = gocl_array_parse_type (memory->context, type, error);
  return scalar != NULL && check_size (scalar, memory->size, error) ? wrap (buffer, scalar) : NULL;
}

/**
 * gocl_array_get_buffer:
 * @self: an array
 *
 * Gets the buffer that holds the elements, for your own kernels and for transfers. Commands on it
 * are ordered with the array's operations like any others.
 *
 * Returns: (transfer none): the buffer
 */
GoclBuffer *
gocl_array_get_buffer (GoclArray *self)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return self->buffer;
}

/**
 * gocl_array_get_element_type:
 * @self: an array
 *
 * Gets the type of the elements.
 *
 * Returns: OpenCL's name for it, such as "uint"
 */
const gchar *
gocl_array_get_element_type (GoclArray *self)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return self->type != NULL ? self->type->name : NULL;
}

/**
 * gocl_array_get_length:
 * @self: an array
 *
 * Counts the elements.
 *
 * Returns: the number of elements
 */
gsize
gocl_array_get_length (GoclArray *self)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), 0);

  return self->length;
}

/**
 * gocl_array_with_cancellable:
 * @self: an array
 * @cancellable: (nullable): a #GCancellable, or %NULL for none
 * @error: return location for an error
 *
 * Makes an array that shares the elements of @self, and whose operations @cancellable cancels. Their
 * results have the same cancellable, so it cancels a whole chain of operations. Whatever needs the result
 * of a cancelled operation fails with %G_IO_ERROR_CANCELLED.
 *
 * Returns: (transfer full): the array, or %NULL on error
 *
 * Since: 1.1
 */
GoclArray *
gocl_array_with_cancellable (GoclArray *self, GCancellable *cancellable, GError **error)
{
  GoclArray *twin;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable), NULL);

  if (!gocl_array_check (self, error))
    return NULL;
  twin = wrap (self->buffer, self->type);
  twin->producer = self->producer != NULL ? gocl_command_ref (self->producer) : NULL;
  g_set_object (&twin->cancellable, cancellable);
  return twin;
}

/**
 * gocl_array_dup_event:
 * @self: an array
 *
 * Gets the event of the operation or upload that makes this array, to cancel it, to change its priority
 * or to put it in a wait list. If no command makes the array, the event has ended already.
 *
 * Returns: (transfer full): the event
 *
 * Since: 1.1
 */
GoclEvent *
gocl_array_dup_event (GoclArray *self)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return self->producer != NULL ? gocl_event_new_for_command (self->producer)
                                : gocl_event_issue (gocl_command_new_join (), NULL, 0);
}

/**
 * gocl_array_close:
 * @self: an array
 *
 * Closes the array's buffer: see gocl_buffer_close(). Operations already issued run as usual.
 */
void
gocl_array_close (GoclArray *self)
{
  g_return_if_fail (GOCL_IS_ARRAY (self));

  if (self->buffer != NULL)
    gocl_buffer_close (self->buffer);
}

static GoclCommand *
new_read (GoclArray *self)
{
  GError *validation_error = NULL;

  return gocl_array_check (self, &validation_error)
             ? gocl_buffer_create_read_command (self->buffer, NULL, 0, -1)
             : gocl_command_new_invalid (validation_error);
}

/**
 * gocl_array_read:
 * @self: an array
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the elements have arrived
 * @user_data: data for @callback
 *
 * Brings all elements to the host. For a part, read from gocl_array_get_buffer().
 */
void
gocl_array_read (GoclArray *self,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_ARRAY (self));

  command = new_read (self);
  gocl_command_run_async (command, self, gocl_array_read, cancellable, callback, user_data);
}

/**
 * gocl_array_read_finish:
 * @self: an array
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_array_read().
 *
 * Returns: (transfer full): the elements, or %NULL on error
 */
GBytes *
gocl_array_read_finish (GoclArray *self, GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (self, gocl_array_read, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/**
 * gocl_array_read_sync:
 * @self: an array
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_array_read().
 *
 * Returns: (transfer full): the elements, or %NULL on error
 */
GBytes *
gocl_array_read_sync (GoclArray *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  command = new_read (self);
  return gocl_command_run_sync (command, cancellable, error) ? g_steal_pointer (&command->result)
                                                             : NULL;
}

/* A reader that reads nothing: it ends after the writers before it, and inherits their failure. */
static GoclCommand *
new_wait (GoclArray *self)
{
  static const GoclCommandClass wait_class = { .instance_size = sizeof (GoclCommand),
                                               .noun = "array",
                                               .enqueue = gocl_command_enqueue_nothing };
  GoclCommand *command = gocl_command_new (&wait_class, 1);

  if (gocl_array_check (self, &command->validation_error))
    {
      gocl_command_set_worker (command, gocl_memory_get_worker (self->memory));
      gocl_command_add_access (command, self->memory, GOCL_ACCESS_READ);
    }
  return command;
}

/**
 * gocl_array_wait:
 * @self: an array
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the content is there, or has failed
 * @user_data: data for @callback
 *
 * Waits for the commands issued so far that write the array, and transfers nothing. Use it to learn
 * of a failure, or to time an operation: neither reads nor other operations need it.
 */
void
gocl_array_wait (GoclArray *self,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_ARRAY (self));

  command = new_wait (self);
  gocl_command_run_async (command, self, gocl_array_wait, cancellable, callback, user_data);
}

/**
 * gocl_array_wait_finish:
 * @self: an array
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_array_wait().
 *
 * Returns: whether the content is there
 */
gboolean
gocl_array_wait_finish (GoclArray *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_array_wait, result, error) != NULL;
}

/**
 * gocl_array_wait_sync:
 * @self: an array
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_array_wait().
 *
 * Returns: whether the content is there
 */
gboolean
gocl_array_wait_sync (GoclArray *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), FALSE);

  command = new_wait (self);
  return gocl_command_run_sync (command, cancellable, error);
}
