/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

#define MIB ((gsize) 1 << 20)

static GoclBuffer *
new_buffer (gsize size)
{
  g_autoptr (GError) error = NULL;
  GoclBuffer *buffer;

  assert_ok (buffer =
                 gocl_buffer_new (test_context (), GOCL_BUFFER_FLAGS_READ_WRITE, size, &error));
  return buffer;
}

static void
test_new_buffer_reads_as_zeros (void)
{
  static const gsize sizes[] = { 0, 1, 6, 4096, 4096, MIB + 3, MIB + 3 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GoclBuffer) buffer = new_buffer (sizes[i]);
      g_autoptr (GBytes) noise = test_random_bytes (sizes[i]);
      g_autoptr (GBytes) zeros = g_bytes_new_take (g_malloc0 (sizes[i]), sizes[i]);
      g_autoptr (GBytes) read = NULL;
      g_autoptr (GError) error = NULL;

      assert_ok (read = gocl_buffer_read_sync (buffer, 0, -1, NULL, &error));
      g_assert_true (g_bytes_equal (read, zeros));
      assert_ok (gocl_buffer_write_sync (buffer, 0, noise, NULL, &error));
    }
}

static void
test_parts_go_and_come_back (void)
{
  static const gsize sizes[] = { 1, 1000, 4 * MIB - 1, 4 * MIB, 37 * MIB + 13 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GoclBuffer) buffer = new_buffer (sizes[i] + 9);
      g_autoptr (GBytes) data = test_random_bytes (sizes[i]);
      g_autoptr (GAsyncResult) written = NULL;
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GBytes) read = NULL;
      g_autoptr (GError) error = NULL;

      gocl_buffer_write (buffer, 5, data, NULL, test_store_result, &written);
      gocl_buffer_read (buffer, 5, (gssize) sizes[i], NULL, test_store_result, &result);
      assert_ok (read = gocl_buffer_read_finish (buffer, test_await (&result), &error));
      assert_ok (gocl_buffer_write_finish (buffer, test_await (&written), &error));
      g_assert_true (g_bytes_equal (read, data));
      g_assert_cmpint (test_read_int (buffer), ==, 0);
    }
}

static void
test_host_memory_orders_its_transfers (void)
{
  g_autoptr (GBytes) data = test_random_bytes (5 * MIB);
  g_autoptr (GoclBuffer) from = gocl_buffer_new_from_bytes (test_context (), 0, data, NULL);
  g_autoptr (GoclBuffer) to = new_buffer (5 * MIB);
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclHostMemory) host = NULL;
  g_autoptr (GoclEvent) in = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) view = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  gocl_host_memory_new (test_context (), 5 * MIB, NULL, test_store_result, &result);
  assert_ok (host = gocl_host_memory_new_finish (test_await (&result), &error));
  view = gocl_host_memory_get_bytes (host);
  g_assert_true (g_bytes_get_data (view, NULL) == gocl_host_memory_get_data (host, NULL));

  assert_ok (in = gocl_queue_read_buffer_into (other, from, 0, host, 0, -1, NULL, 0, &error));
  assert_ok (gocl_buffer_write_from_sync (to, 0, host, NULL, &error));
  assert_ok (read = gocl_buffer_read_sync (to, 0, -1, NULL, &error));
  g_assert_true (g_bytes_equal (read, data));

  assert_fails (gocl_queue_read_buffer_into (other, from, 0, host, 5 * MIB, 1, NULL, 0, &error),
                INVALID_ARGUMENT, "outside the host memory");
  g_clear_object (&host);
  g_assert_true (g_bytes_equal (view, data));
}

static void
test_read_event_gives_its_bytes (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (2, 11);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GoclEvent) event = gocl_queue_read_buffer (test_queue (), x, 4, -1, &wait, 1, NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_event_get_bytes (event, &error), INVALID_ARGUMENT, "has not ended");
  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (event, NULL, &error));
  assert_ok (bytes = gocl_event_get_bytes (event, &error));
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &(gint32){ 11 }, 4);
  assert_fails (gocl_event_get_bytes (wait, &error), INVALID_ARGUMENT, "no data");
}

static void
test_mistakes_are_named_and_harmless (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3);
  g_autoptr (GBytes) data = test_random_bytes (8);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_buffer_write_sync (x, 12, data, NULL, &error), INVALID_ARGUMENT,
                "8 bytes at offset 12*16 bytes");
  assert_fails (gocl_buffer_write_sync (x, G_MAXSIZE - 3, data, NULL, &error), INVALID_ARGUMENT,
                "outside");
  assert_fails (gocl_buffer_read_sync (x, 17, -1, NULL, &error), INVALID_ARGUMENT, "outside");
  assert_fails (gocl_buffer_read_sync (x, 0, -2, NULL, &error), INVALID_ARGUMENT, "negative");
  assert_fails (gocl_buffer_new (test_context (), 0, G_MAXSIZE, &error), TOO_LARGE, "at most");
  assert_fails (gocl_host_memory_new_sync (test_context (), G_MAXSIZE, NULL, &error), TOO_LARGE,
                "at most");
  assert_fails (gocl_buffer_new (test_context (),
                                 GOCL_BUFFER_FLAGS_READ_ONLY | GOCL_BUFFER_FLAGS_WRITE_ONLY, 4,
                                 &error),
                INVALID_ARGUMENT, "flags");
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_close_lets_issued_commands_finish (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 4);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) step = test_step (NULL, x, 2, 0, gocl_user_event_get_event (gate));
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  gocl_buffer_read (x, 0, -1, NULL, test_store_result, &result);
  gocl_buffer_close (x);
  gocl_buffer_close (x);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), INVALID_ARGUMENT, "closed");
  assert_fails (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error), INVALID_ARGUMENT,
                "'advance', argument 0*closed");

  gocl_user_event_complete (gate, NULL);
  assert_ok (bytes = gocl_buffer_read_finish (x, test_await (&result), &error));
  g_assert_cmpint (*(const gint32 *) g_bytes_get_data (bytes, NULL), ==, 8);
}

static void
test_offsets_pass_four_gibibytes (void)
{
  const gsize offset = 4096 * MIB + 8;
  g_autoptr (GBytes) data = test_random_bytes (8);
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new (test_context (), 0, offset + 8, NULL);
  g_autoptr (GError) error = NULL;

  if (buffer == NULL)
    {
      g_test_skip ("the device has no buffers of 4 GiB");
      return;
    }
  assert_ok (gocl_buffer_write_sync (buffer, offset, data, NULL, &error));
  assert_ok (read = gocl_buffer_read_sync (buffer, offset, -1, NULL, &error));
  g_assert_true (g_bytes_equal (read, data));
  g_clear_pointer (&read, g_bytes_unref);
  assert_ok (read = gocl_buffer_read_sync (buffer, 8, 8, NULL, &error));
  g_assert_cmpuint (*(const guint64 *) g_bytes_get_data (read, NULL), ==, 0);
}

static void
test_impossible_host_allocation_is_an_error (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (gocl_allocate_bytes (G_MAXSIZE, &error));
  assert_gocl_error (error, OUT_OF_MEMORY, "host memory");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/buffer/new-buffer-reads-as-zeros", test_new_buffer_reads_as_zeros);
  g_test_add_func ("/buffer/parts-go-and-come-back", test_parts_go_and_come_back);
  g_test_add_func ("/buffer/host-memory-orders-its-transfers",
                   test_host_memory_orders_its_transfers);
  g_test_add_func ("/buffer/read-event-gives-its-bytes", test_read_event_gives_its_bytes);
  g_test_add_func ("/buffer/mistakes-are-named-and-harmless", test_mistakes_are_named_and_harmless);
  g_test_add_func ("/buffer/close-lets-issued-commands-finish",
                   test_close_lets_issued_commands_finish);
  g_test_add_func ("/buffer/offsets-pass-four-gibibytes", test_offsets_pass_four_gibibytes);
  g_test_add_func ("/buffer/impossible-host-allocation-is-an-error",
                   test_impossible_host_allocation_is_an_error);
  return g_test_run ();
}
