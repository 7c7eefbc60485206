/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-context.h"

/* Elements that start at the same time, on different threads, must not each open a device. So the
 * default context is shared for as long as a GstContext that was made for it exists. */
G_LOCK_DEFINE_STATIC (shared);
static GoclContext *shared_context;
static guint n_shares;

/**
 * gocl_gst_wrap_context:
 * @context: a context
 *
 * Makes a `GstContext` for `gst_element_set_context()`. Set it on a pipeline before that starts, and
 * its elements use the first device of @context.
 *
 * Returns: (transfer full): the `GstContext`
 *
 * Since: 1.1
 */
GstContext *
gocl_gst_wrap_context (GoclContext *context)
{
  GstContext *wrapper;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  wrapper = gst_context_new (GOCL_GST_CONTEXT_TYPE, TRUE);
  gst_structure_set (gst_context_writable_structure (wrapper), "context", GOCL_TYPE_CONTEXT,
                     context, NULL);
  return wrapper;
}

static void
end_share (gpointer data G_GNUC_UNUSED, GstMiniObject *wrapper G_GNUC_UNUSED)
{
  G_LOCK (shared);
  if (--n_shares == 0)
    g_clear_object (&shared_context);
  G_UNLOCK (shared);
}

static GstContext *
share_default_context (GError **error)
{
  GstContext *wrapper = NULL;

  G_LOCK (shared);
  if (shared_context == NULL)
    {
      /* This fails if the application has started those nodes, which is its own choice. */
      gocl_remotes_ignore_environment (NULL);
      shared_context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, error);
    }
  if (shared_context != NULL)
    {
      wrapper = gocl_gst_wrap_context (shared_context);
      gst_mini_object_weak_ref (GST_MINI_OBJECT (wrapper), end_share, NULL);
      n_shares++;
    }
  G_UNLOCK (shared);
  return wrapper;
}

static gboolean
ask_neighbour (GstElement *element, GstPad *pad, gpointer query)
{
  GstContext *wrapper = NULL;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_context (query, &wrapper);
  if (wrapper != NULL)
    gst_element_set_context (element, wrapper);
  return wrapper == NULL;
}

static GstContext *
find_wrapper (GstElement *element, GError **error)
{
  g_autoptr (GstQuery) query = gst_query_new_context (GOCL_GST_CONTEXT_TYPE);
  GstContext *wrapper = gst_element_get_context (element, GOCL_GST_CONTEXT_TYPE);

  if (wrapper != NULL)
    return wrapper;
  if (gst_element_foreach_pad (element, ask_neighbour, query))
    gst_element_post_message (
        element, gst_message_new_need_context (GST_OBJECT (element), GOCL_GST_CONTEXT_TYPE));
  if ((wrapper = gst_element_get_context (element, GOCL_GST_CONTEXT_TYPE)) != NULL)
    return wrapper;

  if ((wrapper = share_default_context (error)) == NULL)
    return NULL;
  gst_element_set_context (element, wrapper);
  gst_element_post_message (
      element, gst_message_new_have_context (GST_OBJECT (element), gst_context_ref (wrapper)));
  return wrapper;
}

GoclContext *
gocl_gst_find_context (GstElement *element, GError **error)
{
  g_autoptr (GstContext) wrapper = find_wrapper (element, error);
  GoclContext *context = NULL;

  if (wrapper == NULL)
    return NULL;
  gst_structure_get (gst_context_get_structure (wrapper), "context", GOCL_TYPE_CONTEXT, &context,
                     NULL);
  if (context == NULL)
    g_set_error (error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
                 "The GstContext " GOCL_GST_CONTEXT_TYPE
                 " has no GoclContext in its field 'context'");
  return context;
}

gboolean
gocl_gst_answer_context_query (GstElement *element, GstQuery *query)
{
  g_autoptr (GstContext) wrapper = gst_element_get_context (element, GOCL_GST_CONTEXT_TYPE);
  const gchar *type;

  if (wrapper == NULL || !gst_query_parse_context_type (query, &type) ||
      !g_str_equal (type, GOCL_GST_CONTEXT_TYPE))
    return FALSE;
  gst_query_set_context (query, wrapper);
  return TRUE;
}
