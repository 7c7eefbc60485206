/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Once a transfer has reported its outcome, Gocl holds the caller's memory no more. So the caller can
 * unmap a video frame, say, as soon as it has dropped its own references. */

#include "support/support.h"

/* A release that races with the caller is late in about half of the tries. */
#define N_TRIES 100

static gint32 frame[4];
static gint is_released; /* atomic */

static void
release (gpointer data G_GNUC_UNUSED)
{
  g_atomic_int_set (&is_released, TRUE);
}

static GBytes *
lend_frame (void)
{
  g_atomic_int_set (&is_released, FALSE);
  return g_bytes_new_with_free_func (frame, sizeof frame, release, NULL);
}

typedef gboolean (*Transfer) (GoclBuffer *x,
                              GBytes *bytes,
                              GCancellable *cancellable,
                              GError **error);

static gboolean
read_into (GoclBuffer *x, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_over_bytes (test_context (), bytes, NULL);

  return gocl_buffer_read_into_sync (x, 0, host, cancellable, error);
}

static gboolean
write_from (GoclBuffer *x, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_over_bytes (test_context (), bytes, NULL);

  return gocl_buffer_write_from_sync (x, 0, host, cancellable, error);
}

static gboolean
write_bytes (GoclBuffer *x, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  return gocl_buffer_write_sync (x, 0, bytes, cancellable, error);
}

static gboolean
read_into_by_event (GoclBuffer *x, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_over_bytes (test_context (), bytes, NULL);
  g_autoptr (GoclEvent) event =
      gocl_queue_read_buffer_into (test_queue (), x, 0, host, 0, -1, NULL, 0, error);

  return event != NULL && gocl_event_wait_sync (event, cancellable, error);
}

static gboolean
write_image (GoclBuffer *x G_GNUC_UNUSED, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclImage) image = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                                   GOCL_CHANNEL_TYPE_FLOAT, 1, 1, NULL, error);

  return image != NULL && gocl_image_write_sync (image, NULL, bytes, cancellable, error);
}

/* With a cancellable, another thread does the work. */
static void
test_released_after_success (gconstpointer transfer)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclBuffer) x = test_new_ints (G_N_ELEMENTS (frame), 1);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < N_TRIES; i++)
    {
      GBytes *bytes = lend_frame ();

      assert_ok (((Transfer) transfer) (x, bytes, i % 2 == 0 ? NULL : cancellable, &error));
      g_bytes_unref (bytes);
      g_assert_true (g_atomic_int_get (&is_released));
    }
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel (cancellable);
  return NULL;
}

/* The cancelled command stays in the order of the buffer, behind a launch that is held back. */
static void
test_released_after_cancellation (gconstpointer transfer)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclBuffer) x = test_new_ints (G_N_ELEMENTS (frame), 1);
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (NULL, x, 1, 1, gocl_user_event_get_event (start));
  GThread *thread = g_thread_new ("canceller", cancel_soon, cancellable);
  GBytes *bytes = lend_frame ();
  g_autoptr (GError) error = NULL;

  g_assert_false (((Transfer) transfer) (x, bytes, cancellable, &error));
  assert_cancelled (error);
  g_bytes_unref (bytes);
  g_assert_true (g_atomic_int_get (&is_released));

  g_thread_join (thread);
  gocl_user_event_complete (start, NULL);
  g_assert_cmpint (test_read_int (x), ==, 2);
}

static void
test_pending_transfer_and_view_hold_the_memory (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (G_N_ELEMENTS (frame), 9);
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (start);
  GBytes *bytes = lend_frame ();
  GoclHostMemory *host = gocl_host_memory_new_over_bytes (test_context (), bytes, NULL);
  GBytes *view = gocl_host_memory_get_bytes (host);
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GError) error = NULL;

  g_bytes_unref (bytes);
  g_object_unref (host);
  g_assert_false (g_atomic_int_get (&is_released));

  host = gocl_host_memory_new_over_bytes (test_context (), view, NULL);
  assert_ok (read =
                 gocl_queue_read_buffer_into (test_queue (), x, 0, host, 0, -1, &wait, 1, &error));
  g_bytes_unref (view);
  g_object_unref (host);
  g_assert_false (g_atomic_int_get (&is_released));

  gocl_user_event_complete (start, NULL);
  assert_ok (gocl_event_wait_sync (read, NULL, &error));
  g_assert_cmpint (frame[3], ==, 9);
  g_assert_true (g_atomic_int_get (&is_released));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/borrow/released-after/read-into", read_into, test_released_after_success);
  g_test_add_data_func ("/borrow/released-after/write-from", write_from,
                        test_released_after_success);
  g_test_add_data_func ("/borrow/released-after/write", write_bytes, test_released_after_success);
  g_test_add_data_func ("/borrow/released-after/write-image", write_image,
                        test_released_after_success);
  g_test_add_data_func ("/borrow/released-after/event", read_into_by_event,
                        test_released_after_success);
  g_test_add_data_func ("/borrow/released-after-cancelled/read-into", read_into,
                        test_released_after_cancellation);
  g_test_add_data_func ("/borrow/released-after-cancelled/write", write_bytes,
                        test_released_after_cancellation);
  g_test_add_func ("/borrow/pending-transfer-and-view-hold-the-memory",
                   test_pending_transfer_and_view_hold_the_memory);
  return g_test_run ();
}
