/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of handles that pass between Gocl and other OpenCL code. */

#include "sweep.h"

static gboolean
fill_with_sevens (cl_command_queue queue,
                  const cl_mem *reads G_GNUC_UNUSED,
                  const cl_mem *writes,
                  cl_event *event G_GNUC_UNUSED,
                  gpointer is_refused,
                  GError **error G_GNUC_UNUSED)
{
  sweep_pause ();
  g_assert_cmpint (clEnqueueFillBuffer (queue, *writes, &(gint32){ 7 }, 4, 0, 16, 0, NULL, NULL),
                   ==, CL_SUCCESS);
  sweep_resume ();
  return is_refused == NULL;
}

static GoclEvent *
fill_raw (GoclQueue *queue, GoclBuffer *x, gboolean is_refused, GError **error)
{
  return gocl_queue_enqueue_raw (queue, "sevens", NULL, 0, &x, 1, fill_with_sevens,
                                 GINT_TO_POINTER (is_refused), NULL, NULL, 0, error);
}

static gboolean
wrap_handles (GError **error)
{
  cl_context own = gocl_context_get_context (test_context ());
  g_autoptr (GoclBuffer) owner = test_new_ints (4, 0);
  cl_command_queue own_queue = gocl_queue_get_queue_sync (test_queue (), NULL);
  cl_mem own_buffer =
      check_buffer (owner, 0, error) ? gocl_buffer_get_buffer_sync (owner, error) : NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  g_autoptr (GoclBuffer) x = NULL;

  return own_buffer != NULL && (context = gocl_context_wrap_sync (own, error)) != NULL &&
         (queue = gocl_queue_wrap_sync (context, own_queue, error)) != NULL &&
         (x = gocl_buffer_wrap_sync (context, own_buffer, error)) != NULL &&
         is_issued (fill_raw (queue, x, FALSE, error)) && check_buffer (x, 7, error);
}

static gboolean
copy_within_a_wrapped_part (GError **error)
{
  g_autoptr (GoclBuffer) whole = test_new_ints (1032, 5);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, 4096, -1, NULL);
  g_autoptr (GoclRect) rect = gocl_rect_new (8, 2, 1);
  cl_mem handle = check_buffer (part, 5, error) ? gocl_buffer_get_buffer_sync (part, error) : NULL;
  g_autoptr (GoclBuffer) x =
      handle != NULL ? gocl_buffer_wrap_sync (test_context (), handle, error) : NULL;
  g_autoptr (GBytes) sixes = g_bytes_new ((gint32[]){ 6, 6, 6, 6 }, 16);

  gocl_rect_set_target (rect, 0, 2, 0, 0, 0);
  return x != NULL && gocl_buffer_write_sync (x, 0, sixes, NULL, error) &&
         is_issued (gocl_queue_copy_buffer_rect (test_queue (), x, x, rect, NULL, 0, error)) &&
         check_buffer (x, 6, error);
}

static gboolean
refuse_a_raw_command (GError **error)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 0);
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) refusal = NULL;

  if (!check_buffer (x, 0, error))
    return FALSE;
  event = fill_raw (test_queue (), x, TRUE, NULL);
  g_assert_false (gocl_event_wait_sync (event, NULL, &refusal));
  assert_gocl_error (refusal, GENERAL, "'sevens' failed");
  return TRUE;
}

static gboolean
wrap_events (GError **error)
{
  cl_event pending, ended;
  g_autoptr (GoclEvent) first = NULL, second = NULL;
  gboolean ok;

  sweep_pause ();
  pending = clCreateUserEvent (gocl_context_get_context (test_context ()), NULL);
  ended = clCreateUserEvent (gocl_context_get_context (test_context ()), NULL);
  clSetUserEventStatus (ended, CL_COMPLETE);
  sweep_resume ();

  /* One thread watches both, and must never be left waiting for the first. */
  ok = (first = gocl_event_wrap (pending, error)) != NULL &&
       (second = gocl_event_wrap (ended, error)) != NULL &&
       gocl_event_wait_sync (second, NULL, error);
  g_assert_true (first == NULL || gocl_event_get_status (first) != GOCL_EVENT_STATUS_COMPLETE);

  sweep_pause ();
  clSetUserEventStatus (pending, CL_COMPLETE);
  clReleaseEvent (pending);
  clReleaseEvent (ended);
  sweep_resume ();
  return first != NULL && gocl_event_wait_sync (first, NULL, ok ? error : NULL) && ok;
}

static gboolean
export_an_event (GError **error)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  cl_event handle =
      gocl_event_get_event_sync (gocl_user_event_get_event (gate), test_context (), error);
  cl_int status = CL_QUEUED;

  gocl_user_event_complete (gate, NULL);
  if (handle == NULL)
    return FALSE;
  sweep_pause ();
  wait_until (clGetEventInfo (handle, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                              NULL) != CL_SUCCESS ||
              status <= CL_COMPLETE);
  sweep_resume ();
  g_assert_cmpint (status, ==, CL_COMPLETE);
  return TRUE;
}

const Scene interop_scenes[] = {
  { .name = "wrapped-handles", .play = wrap_handles },
  { .name = "wrapped-parts", .play = copy_within_a_wrapped_part },
  { .name = "refused-raw-commands", .play = refuse_a_raw_command },
  { .name = "wrapped-events", .play = wrap_events },
  { .name = "exported-events", .play = export_an_event },
  { NULL },
};
