/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/memory/gocl-buffer-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/gocl-enum-types.h"
#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/memory/gocl-mapping.h"
#include "gocl/util/gocl-data-type-private.h"

/**
 * GoclBuffer:
 *
 * Bytes on the devices of a context.
 *
 * Commands that use the same buffer, one of them writing, take effect in the order they were
 * issued. So a read that follows a launch gets that launch's result, with no wait in between.
 */
struct _GoclBuffer
{
  GObject parent_instance;
  GoclContext *context;
  GoclMemory *memory;

  GMutex mutex; /* guards what the application has said of the content */
  GoclDataType *element;
  gsize row_length;
};

G_DEFINE_FINAL_TYPE (GoclBuffer, gocl_buffer, G_TYPE_OBJECT)

enum
{
  PROP_CONTEXT = 1,
  PROP_SIZE,
  PROP_FLAGS,
  N_PROPS
};

static void
gocl_buffer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclBuffer *self = GOCL_BUFFER (object);

  switch (id)
    {
    case PROP_CONTEXT:
      g_value_set_object (value, self->context);
      break;
    case PROP_SIZE:
      g_value_set_uint64 (value, gocl_buffer_get_size (self));
      break;
    case PROP_FLAGS:
      g_value_set_flags (value, gocl_buffer_get_flags (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_buffer_finalize (GObject *object)
{
  GoclBuffer *self = GOCL_BUFFER (object);

  g_clear_pointer (&self->memory, gocl_memory_unref);
  g_clear_object (&self->context);
  g_clear_pointer (&self->element, gocl_data_type_unref);
  g_mutex_clear (&self->mutex);
  G_OBJECT_CLASS (gocl_buffer_parent_class)->finalize (object);
}

static void
gocl_buffer_class_init (GoclBufferClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_buffer_get_property;
  object_class->finalize = gocl_buffer_finalize;

  /**
   * GoclBuffer:context:
   *
   * The context that the buffer belongs to.
   */
  properties[PROP_CONTEXT] = g_param_spec_object ("context", NULL, NULL, GOCL_TYPE_CONTEXT, flags);

  /**
   * GoclBuffer:size:
   *
   * The size in bytes.
   */
  properties[PROP_SIZE] = g_param_spec_uint64 ("size", NULL, NULL, 0, G_MAXUINT64, 0, flags);

  /**
   * GoclBuffer:flags:
   *
   * What kernels do with the buffer.
   */
  properties[PROP_FLAGS] = g_param_spec_flags ("flags", NULL, NULL, GOCL_TYPE_BUFFER_FLAGS,
                                               GOCL_BUFFER_FLAGS_READ_WRITE, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_buffer_init (GoclBuffer *self)
{
  g_mutex_init (&self->mutex);
}

GoclBuffer *
gocl_buffer_new_take (GoclContext *context, GoclMemory *memory)
{
  GoclBuffer *self;

  if (memory == NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_BUFFER, NULL);
  self->context = g_object_ref (context);
  self->memory = memory;
  return self;
}

GoclMemory *
gocl_buffer_get_memory (GoclBuffer *self, GError **error)
{
  if (self->memory == NULL)
    gocl_error_not_constructed (self, "gocl_buffer_new", error);
  return self->memory;
}

const GoclScalar *
gocl_buffer_get_scalar (GoclBuffer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->element != NULL ? self->element->number.scalar : NULL;
}

void
gocl_buffer_set_scalar (GoclBuffer *self, const GoclScalar *scalar)
{
  g_autoptr (GoclDataType) element =
      scalar != NULL ? gocl_data_type_new_number ((GoclNumberType){ scalar, 1 }) : NULL;

  gocl_buffer_set_data_type (self, element, 0);
}

gboolean
gocl_buffer_check_data (GoclBuffer *self, const GoclDataType *declared, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return gocl_data_check (
      &(GoclData){ "buffer", self->element, self->row_length, self->memory->size }, declared,
      error);
}

G_STATIC_ASSERT (GOCL_BUFFER_FLAGS_READ_WRITE == CL_MEM_READ_WRITE &&
                 GOCL_BUFFER_FLAGS_WRITE_ONLY == CL_MEM_WRITE_ONLY &&
                 GOCL_BUFFER_FLAGS_READ_ONLY == CL_MEM_READ_ONLY);

static GoclContextState *
check_request (GoclContext *context,
               GoclBufferFlags flags,
               gsize size,
               cl_mem_flags *cl_flags,
               GError **error)
{
  GoclContextState *state = gocl_context_get_state (context, error);

  if (state == NULL || !gocl_context_state_check_size (state, "A buffer", size, error))
    return NULL;
  *cl_flags = gocl_buffer_flags_to_cl (flags, error);
  return *cl_flags != 0 ? state : NULL;
}

/**
 * gocl_buffer_new:
 * @context: a context
 * @flags: what kernels do with it
 * @size: its size in bytes, which may be 0
 * @error: return location for an error
 *
 * Makes a buffer that reads as zeros. A size above [property@Gocl.Device:max-allocation-size] is
 * %GOCL_ERROR_TOO_LARGE.
 *
 * The device's memory is taken when the buffer is first used. If there is none left, that command
 * fails with %GOCL_ERROR_OUT_OF_MEMORY, and a later one tries again.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 */
GoclBuffer *
gocl_buffer_new (GoclContext *context, GoclBufferFlags flags, gsize size, GError **error)
{
  GoclContextState *state;
  cl_mem_flags cl_flags;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = check_request (context, flags, size, &cl_flags, error);
  return state != NULL ? gocl_buffer_new_take (context, gocl_memory_new (&gocl_buffer_memory_class,
                                                                         state, cl_flags, size))
                       : NULL;
}

/**
 * gocl_buffer_new_from_bytes:
 * @context: a context
 * @flags: what kernels do with it
 * @bytes: its content
 * @error: return location for an error
 *
 * Makes a buffer and starts writing @bytes to it. It can be used at once. If the write fails,
 * commands that need the content fail with %GOCL_ERROR_DEPENDENCY.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 */
GoclBuffer *
gocl_buffer_new_from_bytes (GoclContext *context,
                            GoclBufferFlags flags,
                            GBytes *bytes,
                            GError **error)
{
  g_autoptr (GoclBuffer) self = NULL;
  g_autoptr (GoclCommand) write = NULL;

  g_return_val_if_fail (bytes != NULL, NULL);

  self = gocl_buffer_new (context, flags, g_bytes_get_size (bytes), error);
  if (self == NULL)
    return NULL;
  write = gocl_buffer_create_write_command (self, NULL, 0, bytes);
  return gocl_scheduler_submit (write, NULL, 0, GOCL_SUBMIT_DEFAULT, error)
             ? g_steal_pointer (&self)
             : NULL;
}

/**
 * gocl_buffer_new_over_bytes:
 * @context: a context
 * @flags: what kernels do with it
 * @bytes: the application's memory, which must be writable
 * @error: return location for an error
 *
 * Makes a buffer that lives in the memory of @bytes, starts with its content, and holds it for as
 * long as the driver needs it. A device that shares the host's memory works there directly if the
 * address is a multiple of [property@Gocl.Device:base-alignment], as that of a
 * [class@Gocl.HostMemory] is. Other devices keep a copy.
 *
 * From now on, touch that memory only while gocl_buffer_map() has it mapped. The mapping is that
 * same memory, brought up to date.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 */
GoclBuffer *
gocl_buffer_new_over_bytes (GoclContext *context,
                            GoclBufferFlags flags,
                            GBytes *bytes,
                            GError **error)
{
  GoclContextState *state;
  cl_mem_flags cl_flags;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  state = check_request (context, flags, g_bytes_get_size (bytes), &cl_flags, error);
  return state != NULL ? gocl_buffer_new_take (
                             context, gocl_buffer_memory_new_over_bytes (state, cl_flags, bytes))
                       : NULL;
}

/**
 * gocl_buffer_new_svm:
 * @context: a context
 * @flags: what kernels do with it
 * @size: its size in bytes
 * @error: return location for an error
 *
 * Makes a buffer of zeros in coarse-grained shared virtual memory: kernels see it at the address
 * where gocl_buffer_map() shows it, so it may hold pointers. Each buffer that a kernel reaches
 * through such a pointer must be one of its arguments too.
 *
 * It is %GOCL_ERROR_UNSUPPORTED unless every device of @context has
 * gocl_device_info_supports_svm().
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 */
GoclBuffer *
gocl_buffer_new_svm (GoclContext *context, GoclBufferFlags flags, gsize size, GError **error)
{
  GoclContextState *state;
  cl_mem_flags cl_flags;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = check_request (context, flags, size, &cl_flags, error);
  return state != NULL ? gocl_buffer_new_take (
                             context, gocl_buffer_memory_new_svm (state, cl_flags, size, error))
                       : NULL;
}

/**
 * gocl_buffer_create_sub_buffer:
 * @self: a buffer
 * @flags: what kernels do with it, or 0 for the same as with @self
 * @offset: where it starts in @self: a multiple of [property@Gocl.Device:base-alignment]
 * @size: how many bytes, or -1 for all up to the end
 * @error: return location for an error
 *
 * Makes a buffer that is a part of @self, and has its element type. Commands on parts that overlap,
 * or on a part and the whole, keep their order. Parts that do not overlap may be used at the same
 * time. Sub-buffers may be cut from sub-buffers.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 */
GoclBuffer *
gocl_buffer_create_sub_buffer (GoclBuffer *self,
                               GoclBufferFlags flags,
                               gsize offset,
                               gssize size,
                               GError **error)
{
  GoclBuffer *part;
  cl_mem_flags cl_flags;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  if (gocl_buffer_get_memory (self, error) == NULL)
    return NULL;
  cl_flags = gocl_buffer_flags_to_cl (flags != 0 ? flags : gocl_buffer_get_flags (self), error);
  if (cl_flags == 0)
    return NULL;

  part = gocl_buffer_new_take (self->context, gocl_buffer_memory_new_sub_buffer (
                                                  self->memory, cl_flags, offset, size, error));
  if (part != NULL)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

      gocl_buffer_set_data_type (part, self->element, self->row_length);
    }
  return part;
}

/**
 * gocl_buffer_close:
 * @self: a buffer
 *
 * Frees the device's memory without waiting for the last reference to go, which in a script may
 * take long. Commands already issued run as usual; later ones fail. Closing twice does nothing.
 *
 * Its mappings are unmapped. They, and its open sub-buffers, keep the memory that they use.
 */
void
gocl_buffer_close (GoclBuffer *self)
{
  g_return_if_fail (GOCL_IS_BUFFER (self));

  if (self->memory == NULL)
    return;
  gocl_mapping_end_all (self->memory);
  gocl_memory_close (self->memory);
}

/**
 * gocl_buffer_is_closed:
 * @self: a buffer
 *
 * Checks for gocl_buffer_close().
 *
 * Returns: whether the buffer is closed
 */
gboolean
gocl_buffer_is_closed (GoclBuffer *self)
{
  g_return_val_if_fail (GOCL_IS_BUFFER (self), TRUE);

  return self->memory == NULL || !gocl_memory_check_open (self->memory, NULL);
}

/**
 * gocl_buffer_get_context:
 * @self: a buffer
 *
 * Gets the context that the buffer belongs to.
 *
 * Returns: (transfer none): the context
 */
GoclContext *
gocl_buffer_get_context (GoclBuffer *self)
{
  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  return self->context;
}

/**
 * gocl_buffer_get_size:
 * @self: a buffer
 *
 * Gets the buffer's size.
 *
 * Returns: the size in bytes
 */
gsize
gocl_buffer_get_size (GoclBuffer *self)
{
  g_return_val_if_fail (GOCL_IS_BUFFER (self), 0);

  return self->memory != NULL ? self->memory->size : 0;
}

/**
 * gocl_buffer_get_flags:
 * @self: a buffer
 *
 * Gets what kernels do with the buffer.
 *
 * Returns: the flags
 */
GoclBufferFlags
gocl_buffer_get_flags (GoclBuffer *self)
{
  g_return_val_if_fail (GOCL_IS_BUFFER (self), 0);

  if (self->memory == NULL)
    return GOCL_BUFFER_FLAGS_READ_WRITE;
  return self->memory->flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY);
}

/**
 * gocl_buffer_get_element_type:
 * @self: a buffer
 *
 * Gets the scalar that gocl_buffer_set_element_type() or gocl_buffer_set_data_type() has set.
 *
 * Returns: (nullable): a scalar type's name, or %NULL
 */
const gchar *
gocl_buffer_get_element_type (GoclBuffer *self)
{
  const GoclScalar *scalar;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  scalar = gocl_buffer_get_scalar (self);
  return scalar != NULL ? scalar->name : NULL;
}

/**
 * gocl_buffer_set_element_type:
 * @self: a buffer
 * @type: (nullable): an OpenCL scalar type such as "float", or %NULL for none
 * @error: return location for an error
 *
 * Says what the buffer holds. Passing it for a pointer to another scalar type, or to a vector of
 * that, is then an error. A buffer with no type, or with "uchar", is bytes and fits any pointer.
 *
 * Returns: whether @type is a scalar type
 */
gboolean
gocl_buffer_set_element_type (GoclBuffer *self, const gchar *type, GError **error)
{
  GoclNumberType parsed = { 0 };

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);

  if (type != NULL && (!gocl_number_type_parse (type, &parsed) || parsed.width != 1))
    return gocl_invalid (error, "'%s' is not a scalar type of OpenCL, such as uint or float", type);
  gocl_buffer_set_scalar (self, parsed.scalar);
  return TRUE;
}

/**
 * gocl_buffer_dup_data_type:
 * @self: a buffer
 *
 * Gets what gocl_buffer_set_data_type() or gocl_buffer_set_element_type() has set.
 *
 * Returns: (transfer full) (nullable): the type of the elements, or %NULL
 *
 * Since: 1.1
 */
GoclDataType *
gocl_buffer_dup_data_type (GoclBuffer *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  locker = g_mutex_locker_new (&self->mutex);
  return self->element != NULL ? gocl_data_type_ref (self->element) : NULL;
}

/**
 * gocl_buffer_set_data_type:
 * @self: a buffer
 * @element: (nullable): the type of its elements, or %NULL for plain bytes
 * @row_length: the last dimension of data that has two or more, or else 0
 *
 * Like gocl_buffer_set_element_type(), for any type and with a shape. A kernel then refuses the buffer
 * for a pointer that would [misread it](types.html).
 *
 * Since: 1.1
 */
void
gocl_buffer_set_data_type (GoclBuffer *self, GoclDataType *element, gsize row_length)
{
  g_autoptr (GoclDataType) old = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));

  g_mutex_lock (&self->mutex);
  old = g_steal_pointer (&self->element);
  self->element = element != NULL ? gocl_data_type_ref (element) : NULL;
  self->row_length = row_length;
  g_mutex_unlock (&self->mutex);
}

/**
 * gocl_buffer_get_buffer_sync:
 * @self: a buffer
 * @error: return location for an error
 *
 * Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the
 * memory has yet to be allocated. Gocl does not order what is done with the handle.
 *
 * Returns: (type guint64): the `cl_mem`, or %NULL on error
 */
cl_mem
gocl_buffer_get_buffer_sync (GoclBuffer *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  return gocl_buffer_get_memory (self, error) != NULL
             ? gocl_memory_get_handle_sync (self->memory, error)
             : NULL;
}

/**
 * gocl_buffer_get_svm_address_sync:
 * @self: a buffer from gocl_buffer_new_svm(), or a part of one
 * @error: return location for an error
 *
 * Gets the address of its first byte, which is the same for the host and for kernels. The host may
 * use it only while the buffer is mapped. This blocks if the memory has yet to be allocated.
 *
 * Returns: the address, or 0 on error
 */
guint64
gocl_buffer_get_svm_address_sync (GoclBuffer *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_BUFFER (self), 0);

  if (gocl_buffer_get_memory (self, error) == NULL)
    return 0;
  if (!gocl_buffer_memory_is_svm (self->memory))
    return gocl_invalid (error, "The buffer is not shared virtual memory");
  return gocl_buffer_memory_get_address_sync (self->memory, error);
}
