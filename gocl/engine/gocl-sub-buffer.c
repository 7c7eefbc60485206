/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-sub-buffer.h"

/* Guarded by the mutex of the buffer that has it. */
struct _GoclKeptRegions
{
  GHashTable *handles; /* by region and flags */
  GSList *newest_first;
};

/* OpenCL's sub-buffers do not nest, so each is cut from the outermost buffer. */
static cl_mem
create (GoclMemory *root, GoclMemory *view, GError **error)
{
  cl_buffer_region region = { view->origin, view->size };
  cl_int status;
  cl_mem handle =
      clCreateSubBuffer (root->handle, view->flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);

  return gocl_cl_check (status, error, "make a sub-buffer") ? handle : NULL;
}

static cl_mem
find_or_create (GoclMemory *root, GoclMemory *view, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&root->mutex);
  g_autoptr (GBytes) key =
      g_bytes_new ((guint64[]){ view->origin, view->size, view->flags }, 3 * sizeof (guint64));
  cl_mem handle;

  if (root->kept_regions == NULL)
    {
      root->kept_regions = g_new0 (GoclKeptRegions, 1);
      root->kept_regions->handles =
          g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    }

  handle = g_hash_table_lookup (root->kept_regions->handles, key);
  if (handle == NULL && (handle = create (root, view, error)) != NULL)
    {
      g_hash_table_insert (root->kept_regions->handles, g_steal_pointer (&key), handle);
      root->kept_regions->newest_first = g_slist_prepend (root->kept_regions->newest_first, handle);
    }
  if (handle == NULL || !gocl_cl_check (clRetainMemObject (handle), error, "create a sub-buffer"))
    return NULL;
  return handle;
}

gboolean
gocl_sub_buffer_create (GoclMemory *view, GError **error)
{
  GoclMemory *root = gocl_memory_get_root (view);
  GoclDeviceInfo *info = view->context->devices[0].info;

  view->handle = info->is_nvidia || info->is_pocl ? find_or_create (root, view, error)
                                                  : create (root, view, error);
  return view->handle != NULL;
}

/* In such copies PoCL 3.1 crashes on a sub-buffer, and rusticl 22.3 forgets its origin. Both keep a
 * buffer and its parts as one, so using the whole disturbs no other part. */
cl_mem
gocl_sub_buffer_resolve (GoclMemory *buffer, gsize *offset)
{
  GoclDeviceInfo *info = buffer->context->devices[0].info;

  if (!info->is_old_pocl && !info->is_rusticl)
    return buffer->handle;
  *offset += buffer->origin;
  return gocl_memory_get_root (buffer)->handle;
}

void
gocl_sub_buffer_release_kept (GoclMemory *root)
{
  g_autofree GoclKeptRegions *kept = g_steal_pointer (&root->kept_regions);

  if (kept == NULL)
    return;
  for (GSList *link = kept->newest_first; link != NULL; link = link->next)
    clReleaseMemObject (link->data);
  g_slist_free (kept->newest_first);
  g_hash_table_unref (kept->handles);
}
