/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-sub-buffer.h"

/* Those of one cl_mem. That is the handle of several outermost buffers, if it has been wrapped. */
struct _GoclKeptRegions
{
  guint n_roots;
  GHashTable *by_region; /* of those that Gocl made */
  GHashTable *handles;
  GSList *newest_first;
};

/* The mutex guards the table, and all that is in it. */
static GMutex mutex;
static GHashTable *by_root_handle;

static gboolean
must_keep (GoclMemory *view)
{
  GoclDeviceInfo *info = view->context->devices[0].info;

  return info->is_nvidia || info->is_pocl;
}

static GoclKeptRegions *
get_kept_locked (GoclMemory *root)
{
  GoclKeptRegions *kept;

  if (root->kept_regions != NULL)
    return root->kept_regions;
  if (by_root_handle == NULL)
    by_root_handle = g_hash_table_new (NULL, NULL);

  kept = g_hash_table_lookup (by_root_handle, root->handle);
  if (kept == NULL)
    {
      kept = g_new0 (GoclKeptRegions, 1);
      kept->by_region =
          g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
      kept->handles = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (by_root_handle, root->handle, kept);
    }
  kept->n_roots++;
  return root->kept_regions = kept;
}

/* Takes a reference of @handle. */
static void
keep_locked (GoclKeptRegions *kept, cl_mem handle)
{
  g_hash_table_add (kept->handles, handle);
  kept->newest_first = g_slist_prepend (kept->newest_first, handle);
}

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
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autoptr (GBytes) key =
      g_bytes_new ((guint64[]){ view->origin, view->size, view->flags }, 3 * sizeof (guint64));
  GoclKeptRegions *kept = get_kept_locked (root);
  cl_mem handle = g_hash_table_lookup (kept->by_region, key);

  if (handle == NULL && (handle = create (root, view, error)) != NULL)
    {
      g_hash_table_insert (kept->by_region, g_steal_pointer (&key), handle);
      keep_locked (kept, handle);
    }
  if (handle == NULL || !gocl_cl_check (clRetainMemObject (handle), error, "create a sub-buffer"))
    return NULL;
  return handle;
}

gboolean
gocl_sub_buffer_create (GoclMemory *view, GError **error)
{
  GoclMemory *root = gocl_memory_get_root (view);

  view->handle = must_keep (view) ? find_or_create (root, view, error) : create (root, view, error);
  return view->handle != NULL;
}

gboolean
gocl_sub_buffer_keep_wrapped (GoclMemory *view, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  GoclKeptRegions *kept = must_keep (view) ? get_kept_locked (gocl_memory_get_root (view)) : NULL;

  if (kept == NULL || g_hash_table_contains (kept->handles, view->handle))
    return TRUE;
  if (!gocl_cl_check (clRetainMemObject (view->handle), error, "wrap the cl_mem"))
    return FALSE;
  keep_locked (kept, view->handle);
  return TRUE;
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
  GoclKeptRegions *kept = g_steal_pointer (&root->kept_regions);
  g_autoptr (GMutexLocker) locker = kept != NULL ? g_mutex_locker_new (&mutex) : NULL;

  if (kept == NULL || --kept->n_roots > 0)
    return;
  g_hash_table_remove (by_root_handle, root->handle);
  for (GSList *link = kept->newest_first; link != NULL; link = link->next)
    clReleaseMemObject (link->data);
  g_slist_free (kept->newest_first);
  g_hash_table_unref (kept->handles);
  g_hash_table_unref (kept->by_region);
  g_free (kept);
}
