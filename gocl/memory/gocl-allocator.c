/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-allocator.h"

#include "gocl/util/gocl-host-pool.h"
#include "gocl/util/gocl-reaper.h"

#include <stdlib.h>

#define HOSTED_ALIGNMENT 4096

gboolean
gocl_context_works_on_host (GoclContextState *context, cl_device_type type)
{
  for (guint i = 0; i < context->n_devices; i++)
    {
      GoclDeviceInfo *info = context->devices[i].info;

      if (!(info->type & type) || !info->shares_host_memory || info->address != NULL)
        return FALSE;
    }
  return TRUE;
}

static void CL_CALLBACK
drop_storage (cl_mem handle G_GNUC_UNUSED, gpointer storage)
{
  g_bytes_unref (storage);
}

cl_mem
gocl_allocate_buffer_over (GoclContextState *context,
                           cl_mem_flags flags,
                           GBytes *storage,
                           cl_int *status)
{
  cl_mem handle =
      clCreateBuffer (context->handle, flags | CL_MEM_USE_HOST_PTR, g_bytes_get_size (storage),
                      (gpointer) g_bytes_get_data (storage, NULL), status);

  if (*status != CL_SUCCESS)
    return NULL;

  /* Another library may retain the handle for longer than Gocl does. */
  *status = clSetMemObjectDestructorCallback (handle, drop_storage, g_bytes_ref (storage));
  if (*status != CL_SUCCESS)
    {
      g_bytes_unref (storage);
      g_clear_pointer (&handle, clReleaseMemObject);
    }
  return handle;
}

/* The last reference may be a mapping's, on the main thread, and freeing takes milliseconds. */
static void
free_later (gpointer data)
{
  gocl_reaper_add (free, data);
}

static gboolean
allocate_on_host (gpointer *data, gsize size)
{
  if (posix_memalign (data, HOSTED_ALIGNMENT, size) == 0)
    return TRUE;
  gocl_host_pool_free_unused ();
  return posix_memalign (data, HOSTED_ALIGNMENT, size) == 0;
}

cl_mem
gocl_allocate_mappable_buffer (GoclContextState *context,
                               cl_mem_flags flags,
                               gsize size,
                               GBytes **storage,
                               cl_int *status)
{
  g_autoptr (GBytes) bytes = NULL;
  gpointer data;
  cl_mem handle;

  /* OpenCL has no empty buffers. */
  if (size < GOCL_MIN_HOSTED_SIZE || !gocl_context_works_on_host (context, CL_DEVICE_TYPE_CPU))
    return clCreateBuffer (context->handle, flags, MAX (size, 1), NULL, status);

  if (!allocate_on_host (&data, size))
    {
      *status = CL_OUT_OF_HOST_MEMORY;
      return NULL;
    }
  bytes = g_bytes_new_with_free_func (data, size, storage != NULL ? free_later : free, data);
  handle = gocl_allocate_buffer_over (context, flags, bytes, status);
  if (handle != NULL && storage != NULL)
    *storage = g_steal_pointer (&bytes);
  return handle;
}

cl_mem
gocl_allocate_buffer (GoclContextState *context, cl_mem_flags flags, gsize size, cl_int *status)
{
  return gocl_allocate_mappable_buffer (context, flags, size, NULL, status);
}

cl_mem_flags
gocl_allocator_get_image_flags (GoclContextState *context, gsize size)
{
  return size >= GOCL_MIN_HOSTED_SIZE && gocl_has_quirk (context, GOCL_QUIRK_ALLOCATES_LATE) &&
                 gocl_context_works_on_host (context, CL_DEVICE_TYPE_CPU)
             ? CL_MEM_ALLOC_HOST_PTR
             : 0;
}
