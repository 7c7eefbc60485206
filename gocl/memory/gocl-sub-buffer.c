/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-sub-buffer.h"

/* Those of one cl_mem. That is the handle of several outermost buffers, if it has been wrapped. */
struct _GoclKeptRegions
{
  guint n_roots;
  GHashTable *by_region; /* of those that Gocl made */
  GHashTable *handles;
  GSList *newest_first;
  GQueue wrapped; /* the views whose handles are newer than all of those, oldest first */
};

typedef struct
{
  GoclMemory memory;
  GList link; /* its data is NULL unless it is among the wrapped */
} View;

/* The mutex guards the table, and all that is in it. */
static GMutex mutex;
static GHashTable *by_root_handle;

static gboolean
must_keep (GoclMemory *view)
{
  return gocl_has_quirk (view->context, GOCL_QUIRK_KEEP_SUB_BUFFERS);
}

/* Releases what @root keeps, after its views have released theirs. */
static void
release_kept (GoclMemory *root)
{
  GoclKeptRegions *kept = g_steal_pointer (&root->kept_regions);
  gboolean is_last;

  g_mutex_lock (&mutex);
  is_last = --kept->n_roots == 0 && g_hash_table_remove (by_root_handle, root->handle);
  g_mutex_unlock (&mutex);
  if (!is_last)
    return;

  /* A release may run a callback of the application. */
  for (GSList *link = kept->newest_first; link != NULL; link = link->next)
    clReleaseMemObject (link->data);
  g_slist_free (kept->newest_first);
  g_hash_table_unref (kept->handles);
  g_hash_table_unref (kept->by_region);
  g_free (kept);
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
  root->release_kept_regions = release_kept;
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

static gboolean
keep_wrapped_locked (GoclKeptRegions *kept, GError **error)
{
  GoclMemory *view;

  while ((view = g_queue_peek_head (&kept->wrapped)) != NULL)
    {
      if (!g_hash_table_contains (kept->handles, view->handle))
        {
          if (!gocl_cl_check (clRetainMemObject (view->handle), error, "create a sub-buffer"))
            return FALSE;
          keep_locked (kept, view->handle);
        }
      g_queue_pop_head_link (&kept->wrapped)->data = NULL;
    }
  return TRUE;
}

static cl_mem
find_or_create (GoclMemory *root, GoclMemory *view, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autoptr (GBytes) key =
      g_bytes_new ((guint64[]){ view->origin, view->size, view->flags }, 3 * sizeof (guint64));
  GoclKeptRegions *kept = get_kept_locked (root);
  cl_mem handle = g_hash_table_lookup (kept->by_region, key);

  if (handle == NULL && keep_wrapped_locked (kept, error) &&
      (handle = create (root, view, error)) != NULL)
    {
      g_hash_table_insert (kept->by_region, g_steal_pointer (&key), handle);
      keep_locked (kept, handle);
    }
  if (handle == NULL || !gocl_cl_check (clRetainMemObject (handle), error, "create a sub-buffer"))
    return NULL;
  return handle;
}

static gboolean
create_view (GoclMemory *view, GError **error)
{
  GoclMemory *root = gocl_memory_get_root (view);

  view->handle = must_keep (view) ? find_or_create (root, view, error) : create (root, view, error);
  return view->handle != NULL;
}

static void
release_view (GoclMemory *view)
{
  GList *link = &((View *) view)->link;

  g_mutex_lock (&mutex);
  if (link->data != NULL)
    g_queue_unlink (&gocl_memory_get_root (view)->kept_regions->wrapped, link);
  g_mutex_unlock (&mutex);
  g_clear_pointer (&view->handle, clReleaseMemObject);
}

const GoclMemoryClass gocl_sub_buffer_class = {
  .instance_size = sizeof (View),
  .noun = "buffer",
  .create = create_view,
  .release = release_view,
};

void
gocl_sub_buffer_note_wrapped (GoclMemory *view)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  GList *link = &((View *) view)->link;

  if (!must_keep (view))
    return;
  link->data = view;
  g_queue_push_tail_link (&get_kept_locked (gocl_memory_get_root (view))->wrapped, link);
}

/* In such copies PoCL 3.1 crashes on a sub-buffer, and rusticl 22.3 forgets its origin. Both keep a
 * buffer and its parts as one, so using the whole disturbs no other part. */
cl_mem
gocl_sub_buffer_resolve (GoclMemory *buffer, gsize *offset)
{
  if (!gocl_has_quirk (buffer->context, GOCL_QUIRK_SUB_BUFFER_RECT_COPY))
    return buffer->handle;
  *offset += buffer->origin;
  return gocl_memory_get_root (buffer)->handle;
}
