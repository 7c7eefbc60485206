/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-pinned.h"

#include "gocl/util/gocl-host-pool.h"

#include <string.h>

typedef struct
{
  GoclMemory memory;
  GBytes *unpinned;
} HostMemory;

gpointer
gocl_pinned_allocate (GoclContextState *context, gsize size, cl_mem *handle, GError **error)
{
  gpointer data = NULL;
  cl_int status;

  *handle = clCreateBuffer (context->handle, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL,
                            &status);
  if (status == CL_SUCCESS)
    data = clEnqueueMapBuffer (context->service_queue, *handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                               0, size, 0, NULL, NULL, &status);
  if (gocl_cl_check (status, error, "pin %" G_GSIZE_FORMAT " bytes of host memory", size))
    return data;

  g_clear_pointer (handle, clReleaseMemObject);
  return NULL;
}

void
gocl_pinned_free (GoclContextState *context, cl_mem handle, gpointer data)
{
  cl_int status = CL_OUT_OF_RESOURCES;

  /* A mapping would outlast its buffer in the driver, and a queue that has drained may have room. */
  for (guint tries = 0; tries < 2 && status != CL_SUCCESS; tries++)
    {
      status = clEnqueueUnmapMemObject (context->service_queue, handle, data, 0, NULL, NULL);
      clFinish (context->service_queue);
    }
  clReleaseMemObject (handle);
}

static void
release_host_memory (GoclMemory *memory)
{
  if (memory->handle != NULL)
    gocl_pinned_free (memory->context, memory->handle, memory->host);
  g_clear_pointer (&((HostMemory *) memory)->unpinned, g_bytes_unref);
}

static const GoclMemoryClass host_memory_class = {
  .instance_size = sizeof (HostMemory),
  .noun = "host memory",
  .release = release_host_memory,
};

static gboolean
gains_from_pinning (GoclContextState *context)
{
  for (guint i = 0; !gocl_has_quirk (context, GOCL_QUIRK_NO_STAGING) && i < context->n_devices; i++)
    if (!context->devices[i].info->shares_host_memory)
      return TRUE;
  return FALSE;
}

GoclMemory *
gocl_pinned_memory_new (GoclContextState *context, gsize size, GError **error)
{
  g_autoptr (GoclMemory) memory = gocl_memory_new (&host_memory_class, context, 0, size);
  HostMemory *self = (HostMemory *) memory;

  if (size > 0 && gains_from_pinning (context))
    memory->host = gocl_pinned_allocate (context, size, &memory->handle, error);
  else if ((self->unpinned = gocl_host_pool_alloc (size, error)) != NULL)
    memory->host = (gpointer) g_bytes_get_data (self->unpinned, NULL);
  if (memory->host == NULL)
    return NULL;

  memset (memory->host, 0, size);
  gocl_memory_set_ready (memory, TRUE);
  return g_steal_pointer (&memory);
}

static GoclMemory *
new_at (GoclContextState *context, GBytes *bytes)
{
  static const GoclMemoryClass lent_class = { .instance_size = sizeof (GoclMemory),
                                              .noun = "host memory",
                                              .releases_quickly = TRUE };
  GoclMemory *memory = gocl_memory_new (&lent_class, context, 0, g_bytes_get_size (bytes));

  memory->host = (gpointer) g_bytes_get_data (bytes, NULL);
  gocl_memory_set_ready (memory, TRUE);
  return memory;
}

GoclMemory *
gocl_pinned_memory_new_over (GoclContextState *context, GBytes *bytes)
{
  GoclMemory *memory = new_at (context, bytes);

  memory->storage = g_bytes_ref (bytes);
  memory->proxy = new_at (context, bytes);
  return memory;
}
