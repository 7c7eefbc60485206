/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/memory/gocl-host-memory-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/memory/gocl-pinned.h"

#include <string.h>

/**
 * GoclHostMemory:
 *
 * Reusable memory on the host, which a device reads and writes with no copy in between.
 *
 * It is pinned where that helps. Pinning is slow, so make it once and use it for many transfers.
 * From the start of a transfer to its end the memory is Gocl's, and the application must leave it
 * alone. Transfers that use the same host memory are ordered like those of a buffer.
 */
struct _GoclHostMemory
{
  GObject parent_instance;
  GoclMemory *memory;
};

G_DEFINE_FINAL_TYPE (GoclHostMemory, gocl_host_memory, G_TYPE_OBJECT)

enum
{
  PROP_SIZE = 1,
  N_PROPS
};

typedef struct
{
  GoclContextState *context;
  gsize size;
} Request;

static void
gocl_host_memory_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclHostMemory *self = GOCL_HOST_MEMORY (object);

  switch (id)
    {
    case PROP_SIZE:
      g_value_set_uint64 (value, gocl_host_memory_get_size (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_host_memory_finalize (GObject *object)
{
  g_clear_pointer (&GOCL_HOST_MEMORY (object)->memory, gocl_memory_unref);
  G_OBJECT_CLASS (gocl_host_memory_parent_class)->finalize (object);
}

static void
gocl_host_memory_class_init (GoclHostMemoryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_host_memory_get_property;
  object_class->finalize = gocl_host_memory_finalize;

  /**
   * GoclHostMemory:size:
   *
   * The size in bytes.
   *
   * Since: 1.1
   */
  properties[PROP_SIZE] = g_param_spec_uint64 ("size", NULL, NULL, 0, G_MAXUINT64, 0, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_host_memory_init (GoclHostMemory *self G_GNUC_UNUSED)
{
}

GoclMemory *
gocl_host_memory_get_memory (GoclHostMemory *self, GError **error)
{
  if (self->memory == NULL)
    gocl_error_not_constructed (self, "gocl_host_memory_new", error);
  return self->memory;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  gocl_context_state_unref (request->context);
  g_free (request);
}

static gpointer
allocate_in_thread (gpointer data, GError **error)
{
  Request *request = data;

  return gocl_pinned_memory_new (request->context, request->size, error);
}

static GoclCommand *
new_job (GoclContext *context, gsize size)
{
  GError *validation_error = NULL;
  Request request = { gocl_context_get_state (context, &validation_error), size };

  if (request.context == NULL ||
      !gocl_context_state_check_size (request.context, "Host memory", size, &validation_error))
    return gocl_command_new_invalid (validation_error);

  gocl_context_state_ref (request.context);
  return gocl_host_job_new (allocate_in_thread, g_memdup2 (&request, sizeof request), free_request,
                            (GDestroyNotify) gocl_memory_unref);
}

static GoclHostMemory *
new_for_job (GoclCommand *job)
{
  GoclHostMemory *self = g_object_new (GOCL_TYPE_HOST_MEMORY, NULL);

  self->memory = g_steal_pointer (&job->result);
  return self;
}

/**
 * gocl_host_memory_new:
 * @context: the context whose devices will use it
 * @size: its size in bytes
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the memory is ready
 * @user_data: data for @callback
 *
 * Allocates host memory, filled with zeros, on another thread.
 */
void
gocl_host_memory_new (GoclContext *context,
                      gsize size,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_if_fail (GOCL_IS_CONTEXT (context));

  job = new_job (context, size);
  gocl_command_run_async (job, NULL, gocl_host_memory_new, cancellable, callback, user_data);
}

/**
 * gocl_host_memory_new_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_host_memory_new().
 *
 * Returns: (transfer full): the memory, or %NULL on error
 */
GoclHostMemory *
gocl_host_memory_new_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_host_memory_new, result, error);

  return job != NULL ? new_for_job (job) : NULL;
}

/**
 * gocl_host_memory_new_sync:
 * @context: the context whose devices will use it
 * @size: its size in bytes
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_host_memory_new().
 *
 * Returns: (transfer full): the memory, or %NULL on error
 */
GoclHostMemory *
gocl_host_memory_new_sync (GoclContext *context,
                           gsize size,
                           GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  job = new_job (context, size);
  return gocl_command_run_sync (job, cancellable, error) ? new_for_job (job) : NULL;
}

/**
 * gocl_host_memory_new_over_bytes:
 * @context: the context whose devices will use it
 * @bytes: the application's memory, which must be writable
 * @error: return location for an error
 *
 * Makes host memory of the application's own, so that a read goes there with no further copy. It is
 * not pinned, and holds @bytes until it is dropped and its last transfer has ended.
 *
 * Returns: (transfer full): the memory, or %NULL on error
 */
GoclHostMemory *
gocl_host_memory_new_over_bytes (GoclContext *context, GBytes *bytes, GError **error)
{
  GoclContextState *state;
  GoclHostMemory *self;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  state = gocl_context_get_state (context, error);
  if (state == NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_HOST_MEMORY, NULL);
  self->memory = gocl_pinned_memory_new_over (state, bytes);
  return self;
}

/**
 * gocl_host_memory_get_size:
 * @self: host memory
 *
 * Gets its size.
 *
 * Returns: the size in bytes
 */
gsize
gocl_host_memory_get_size (GoclHostMemory *self)
{
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (self), 0);

  return self->memory != NULL ? self->memory->size : 0;
}

/**
 * gocl_host_memory_get_data: (skip)
 * @self: host memory
 * @size: (out) (optional): return location for its size
 *
 * Gets its address, which is valid as long as @self. Memory that Gocl allocated is aligned for any
 * OpenCL type.
 *
 * Returns: (transfer none): the first byte
 */
gpointer
gocl_host_memory_get_data (GoclHostMemory *self, gsize *size)
{
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (self), NULL);

  if (size != NULL)
    *size = gocl_host_memory_get_size (self);
  return self->memory != NULL ? self->memory->host : NULL;
}

/**
 * gocl_host_memory_get_bytes:
 * @self: host memory
 *
 * Gets a view of the memory, not a copy: unlike other #GBytes, its content changes. The view keeps
 * the memory alive.
 *
 * Returns: (transfer full): the view
 */
GBytes *
gocl_host_memory_get_bytes (GoclHostMemory *self)
{
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (self), NULL);

  if (self->memory == NULL)
    return g_bytes_new (NULL, 0);
  return g_bytes_new_with_free_func (self->memory->host, self->memory->size,
                                     (GDestroyNotify) gocl_memory_unref,
                                     gocl_memory_ref (self->memory));
}

/**
 * gocl_host_memory_store:
 * @self: host memory
 * @offset: where the data goes, in bytes
 * @data: (array length=size) (element-type guint8): the data
 * @size: the length of @data
 * @error: return location for an error
 *
 * Copies @data into the memory, at once and on the calling thread. This is for language bindings
 * that cannot write through [method@Gocl.HostMemory.get_bytes]. It is not a command, so it is not
 * ordered with the transfers that use the memory.
 *
 * Returns: whether the data fits
 *
 * Since: 1.1
 */
gboolean
gocl_host_memory_store (GoclHostMemory *self,
                        gsize offset,
                        gconstpointer data,
                        gsize size,
                        GError **error)
{
  GoclMemory *memory;

  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (self), FALSE);
  g_return_val_if_fail (data != NULL || size == 0, FALSE);

  memory = gocl_host_memory_get_memory (self, error);
  if (memory == NULL)
    return FALSE;
  if (offset > memory->size || size > memory->size - offset)
    return gocl_invalid (error,
                         "%" G_GSIZE_FORMAT " bytes at offset %" G_GSIZE_FORMAT
                         " do not fit into host memory of %" G_GSIZE_FORMAT " bytes",
                         size, offset, memory->size);

  /* A binding cannot tell whether a script has changed its copy of a mapping. If it has not, the
   * mapping may be of read-only pages. */
  if (size > 0 && memcmp ((guint8 *) memory->host + offset, data, size) != 0)
    memmove ((guint8 *) memory->host + offset, data, size);
  return TRUE;
}
