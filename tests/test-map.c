/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/faults.h"
#include "support/memory.h"

#include <string.h>

#define READ GOCL_MAP_FLAGS_READ
#define WRITE GOCL_MAP_FLAGS_WRITE
#define OVERWRITE GOCL_MAP_FLAGS_OVERWRITE

static Faults *faults;

/* In ints: one that is mapped as a copy, and one that a CPU maps in place and a GPU stages. */
static const gsize lengths[] = { 256, 2 << 20 };

static gint32 *
get_ints (GBytes *bytes)
{
  return (gint32 *) g_bytes_get_data (bytes, NULL);
}

static GBytes *
map (GoclBuffer *buffer, GoclMapFlags flags, gsize offset, gssize size)
{
  GBytes *bytes;
  g_autoptr (GError) error = NULL;

  assert_ok (bytes = gocl_buffer_map_sync (buffer, flags, offset, size, NULL, &error));
  return bytes;
}

static void
test_changes_reach_kernels_and_results_reach_the_host (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (GoclBuffer) x = test_new_ints (lengths[i], 3);
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GBytes) first = NULL, second = NULL;
      g_autoptr (GError) error = NULL;

      g_object_unref (test_step (NULL, x, 1, 1, NULL));
      gocl_buffer_map (x, READ | WRITE, 0, -1, NULL, test_store_result, &result);
      assert_ok (first = gocl_buffer_map_finish (x, test_await (&result), &error));
      g_assert_cmpuint (g_bytes_get_size (first), ==, 4 * lengths[i]);
      g_assert_cmpint (get_ints (first)[0], ==, 4);
      get_ints (first)[0] = 10;
      get_ints (first)[lengths[i] - 1] = 11;

      gocl_buffer_unmap (x, first, NULL, NULL, NULL);
      g_object_unref (test_step (NULL, x, 2, 0, NULL));
      second = map (x, READ, 0, -1);
      g_assert_cmpint (get_ints (second)[0], ==, 20);
      g_assert_cmpint (get_ints (second)[1], ==, 3);
      g_assert_cmpint (get_ints (second)[lengths[i] - 1], ==, 11);
    }
}

static void
test_disjoint_ranges_are_mapped_at_once (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (GoclBuffer) x = test_new_ints (lengths[i], 3);
      g_autoptr (GBytes) left = map (x, OVERWRITE, 4, 4), right = map (x, WRITE, 8, 8);
      g_autoptr (GBytes) none = map (x, WRITE, 8, 0), all = NULL;
      g_autoptr (GError) error = NULL;

      assert_fails (gocl_buffer_map_sync (x, READ, 12, 8, NULL, &error), INVALID_ARGUMENT,
                    "mapped for writing");
      get_ints (left)[0] = 5;
      get_ints (right)[1] = 6;
      assert_ok (gocl_buffer_unmap_sync (x, right, NULL, &error));
      assert_ok (gocl_buffer_unmap_sync (x, left, NULL, &error));
      assert_ok (all = gocl_buffer_read_sync (x, 0, 20, NULL, &error));
      g_assert_cmpmem (get_ints (all), 20, ((gint32[]){ 3, 5, 3, 6, 3 }), 20);
    }
}

static void
test_conflicting_commands_are_errors_until_the_unmap (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3);
  g_autoptr (GoclKernel) step = test_step_kernel (x, 1, 1);
  g_autoptr (GBytes) reading = map (x, READ, 0, -1), writing = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (test_read_int (x), ==, 3);
  assert_fails (gocl_kernel_run_sync (step, NULL, test_one (), NULL, &error), INVALID_ARGUMENT,
                "mapped for reading: unmap it first");
  assert_ok (gocl_buffer_unmap_sync (x, reading, NULL, &error));

  writing = map (x, WRITE, 0, -1);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), INVALID_ARGUMENT,
                "mapped for writing");
  assert_ok (gocl_buffer_unmap_sync (x, writing, NULL, &error));
  assert_ok (gocl_kernel_run_sync (step, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 4);
}

static void
test_mistakes_are_errors (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3), y = test_new_ints (4, 3);
  g_autoptr (GBytes) bytes = map (x, WRITE, 0, -1), other = test_random_bytes (16);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_buffer_map_sync (y, 0, 0, -1, NULL, &error), INVALID_ARGUMENT, "flags");
  assert_fails (gocl_buffer_map_sync (y, READ | OVERWRITE, 0, -1, NULL, &error), INVALID_ARGUMENT,
                "flags");
  assert_fails (gocl_buffer_map_sync (y, READ, 8, 9, NULL, &error), INVALID_ARGUMENT, "outside");
  assert_fails (gocl_buffer_unmap_sync (y, bytes, NULL, &error), INVALID_ARGUMENT, "not a mapping");
  assert_fails (gocl_buffer_unmap_sync (x, other, NULL, &error), INVALID_ARGUMENT, "not a mapping");
  assert_ok (gocl_buffer_unmap_sync (x, bytes, NULL, &error));
  assert_fails (gocl_buffer_unmap_sync (x, bytes, NULL, &error), INVALID_ARGUMENT,
                "unmapped before");
}

static void
test_dropping_the_bytes_unmaps (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3);
  GBytes *bytes = map (x, WRITE, 0, -1);

  get_ints (bytes)[0] = 8;
  g_bytes_unref (bytes);
  g_assert_cmpint (test_read_int (x), ==, 8);
}

/* Takes @x, and returns bytes of it that have been unmapped, or not, before it was closed. */
static GBytes *
outlive (GoclBuffer *x, gboolean unmaps)
{
  GBytes *bytes = map (x, WRITE, 0, -1);
  g_autoptr (GError) error = NULL;

  if (unmaps)
    assert_ok (gocl_buffer_unmap_sync (x, bytes, NULL, &error));
  gocl_buffer_close (x);
  assert_fails (gocl_buffer_unmap_sync (x, bytes, NULL, &error), INVALID_ARGUMENT, "closed");
  g_object_unref (x);
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_usleep (50000);
  return bytes;
}

static void
test_bytes_outlive_unmap_and_close (void)
{
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (GBytes) bytes = outlive (test_new_ints (lengths[i / 2], 3), i % 2);

      memset (get_ints (bytes), 1, g_bytes_get_size (bytes));
      g_assert_cmpint (get_ints (bytes)[lengths[i / 2] - 1], ==, 0x01010101);
    }
}

/* The first int of @x is 3. */
static void
assert_survives_cancelled_maps (GoclBuffer *x)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GoclEvent) held =
      gocl_queue_map_buffer (test_queue (), x, OVERWRITE, 0, -1, &wait, 1, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), INVALID_ARGUMENT, "mapped");
  gocl_event_cancel (held);
  g_assert_cmpint (test_read_int (x), ==, 3);

  /* This one has succeeded, but is cancelled before its callback. */
  gocl_buffer_map (x, OVERWRITE, 0, -1, cancellable, test_store_result, &result);
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_buffer_map_finish (x, test_await (&result), &error));
  assert_cancelled (error);
  g_assert_cmpint (test_read_int (x), ==, 3);
  g_clear_object (&result);
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_map_that_does_not_succeed_leaves_the_buffer_free (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3);
  g_autoptr (GoclBuffer) shared = gocl_buffer_new_svm (test_context (), 0, 16, NULL);

  assert_survives_cancelled_maps (x);
  if (shared == NULL)
    return;
  g_object_unref (test_step (NULL, shared, 0, 3, NULL));
  assert_survives_cancelled_maps (shared);
}

static void
test_unmap_waits_for_its_wait_list (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GoclEvent) mapped =
      gocl_queue_map_buffer (test_queue (), x, WRITE, 0, -1, NULL, 0, NULL);
  g_autoptr (GoclEvent) unmapped = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_event_wait_sync (mapped, NULL, &error));
  assert_ok (bytes = gocl_event_get_bytes (mapped, &error));
  assert_ok (unmapped = gocl_queue_unmap_buffer (test_queue (), x, bytes, &wait, 1, &error));
  g_object_unref (test_step (NULL, x, 2, 0, NULL));
  get_ints (bytes)[0] = 21;
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 42);
}

static void
test_large_buffer_on_a_cpu_is_mapped_in_place (void)
{
  GoclDeviceInfo *info = gocl_device_get_info (test_device (), NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (lengths[1], 3);
  g_autoptr (GBytes) all = map (x, READ, 0, -1), part = map (x, READ, 400, 4);

  if (gocl_device_info_get_device_type (info) != GOCL_DEVICE_TYPE_CPU ||
      !gocl_device_info_shares_host_memory (info))
    g_test_skip ("The device is not a CPU that works in the host's memory");
  else
    g_assert_true (get_ints (part) == get_ints (all) + 100);
}

static void
note_freed (gpointer is_freed)
{
  g_atomic_int_set ((gint *) is_freed, TRUE);
}

static void
test_buffer_lives_in_the_memory_of_the_application (void)
{
  static const gchar source[] = "kernel void twice (global int16 *x) { *x *= 2; }";
  static _Alignas(4096) gint32 memory[64];

  /* The second is not aligned. */
  for (gsize first = 0; first < 2; first++)
    {
      static gint is_freed;
      GBytes *bytes = g_bytes_new_with_free_func (memory + first, 128, note_freed, &is_freed);
      GoclProgram *program = test_build (test_context (), source);
      GoclKernel *kernel = gocl_program_get_kernel (program, "twice");
      GoclBuffer *x;
      g_autoptr (GError) error = NULL;

      is_freed = FALSE;
      memory[first + 15] = 21;
      assert_ok (x = gocl_buffer_new_over_bytes (test_context (), 0, bytes, &error));
      g_bytes_unref (bytes);
      assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
      assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));

      bytes = map (x, WRITE, 0, -1);
      g_assert_true (get_ints (bytes) == memory + first);
      g_assert_cmpint (memory[first + 15], ==, 42);
      memory[first] = 9;
      g_bytes_unref (bytes);
      g_assert_cmpint (test_read_int (x), ==, 9);

      g_assert_false (g_atomic_int_get (&is_freed));

      /* rusticl's kernels hold their last arguments, so the program must go too. */
      g_object_unref (kernel);
      g_object_unref (program);
      g_object_unref (x);
      wait_until (g_atomic_int_get (&is_freed));
    }
}

static void
test_host_memory_is_the_applications_own (void)
{
  static gint32 memory[4];
  g_autoptr (GBytes) bytes = g_bytes_new_static (memory, sizeof memory);
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_over_bytes (test_context (), bytes, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (4, 7);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_buffer_read_into_sync (x, 0, host, NULL, &error));
  g_assert_cmpint (memory[3], ==, 7);
}

static void
test_device_with_its_own_memory_maps_a_copy (void)
{
  g_autoptr (GBytes) data = test_random_bytes (4 * lengths[1]), bytes = NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GError) error = NULL;

  faults->hide_shared_memory = TRUE;
  assert_ok (context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
  faults->hide_shared_memory = FALSE;

  x = gocl_buffer_new_from_bytes (context, 0, data, NULL);
  bytes = map (x, WRITE, 0, -1);
  g_assert_true (g_bytes_equal (bytes, data));
  get_ints (bytes)[lengths[1] - 1] ^= 1;
  assert_ok (gocl_buffer_unmap_sync (x, bytes, NULL, &error));
  assert_content (x, get_ints (bytes), 4 * lengths[1]);
}

static void
test_failed_unmap_fails_the_next_read (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 3);
  GBytes *bytes = map (x, WRITE, 0, -1);
  g_autoptr (GError) error = NULL;

  faults->fail_status = CL_OUT_OF_RESOURCES;
  faults->fail_call = "clEnqueueWriteBuffer";
  g_bytes_unref (bytes);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY, "unmap 16 bytes");
  g_assert_cmpint (test_read_int (x), ==, 3);
}

typedef struct Node
{
  struct Node *next;
  gint64 value;
} Node;

static void
test_svm_pointers_mean_the_same_to_host_and_kernel (void)
{
  static const gchar source[] =
      "typedef struct Node { global struct Node *next; long value; } Node;\n"
      "kernel void sum (global long *all) {\n"
      "  global Node *first = (global Node *) all;\n"
      "  for (global Node *n = first->next; n != 0; n = n->next) first->value += n->value;\n"
      "  first[3].next = first + 2; }";
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclBuffer) plain = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GBytes) bytes = NULL;
  GoclBuffer *x = gocl_buffer_new_svm (test_context (), 0, 4 * sizeof (Node), &error);
  Node *nodes;

  if (!gocl_device_info_supports_svm (gocl_device_get_info (test_device (), NULL)))
    {
      assert_gocl_error (error, UNSUPPORTED, "no shared virtual memory");
      g_test_skip ("The device has no shared virtual memory");
      return;
    }
  assert_fails (gocl_buffer_get_svm_address_sync (plain, &error), INVALID_ARGUMENT, "not shared");

  bytes = map (x, WRITE, 0, -1);
  nodes = (Node *) g_bytes_get_data (bytes, NULL);
  g_assert_cmpuint (gocl_buffer_get_svm_address_sync (x, NULL), ==, GPOINTER_TO_SIZE (nodes));
  nodes[0] = (Node){ &nodes[2], 1 };
  nodes[2] = (Node){ &nodes[1], 10 };
  nodes[1].value = 100;
  g_clear_pointer (&bytes, g_bytes_unref);

  kernel = test_kernel (source, "sum");
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  bytes = map (x, READ, 0, -1);
  g_assert_cmpint (nodes[0].value, ==, 111);
  g_assert_cmpint (nodes[3].next->value, ==, 10);
  g_clear_pointer (&bytes, g_bytes_unref);

  bytes = outlive (x, TRUE);
  memset (nodes, 1, 4 * sizeof (Node));
  g_assert_cmpint (get_ints (bytes)[0], ==, 0x01010101);
}

static void
test_svm_is_allocated_while_earlier_blocks_are_freed (void)
{
  g_autoptr (GError) error = NULL;

  if (!gocl_device_info_supports_svm (gocl_device_get_info (test_device (), NULL)))
    {
      g_test_skip ("The device has no shared virtual memory");
      return;
    }
  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (GoclBuffer) x = gocl_buffer_new_svm (test_context (), 0, 64, NULL);

      assert_ok (gocl_buffer_get_svm_address_sync (x, &error));
      g_assert_cmpint (test_read_int (x), ==, 0);
    }
}

static void
test_overwrite_cancelled_before_its_callback_stores_nothing (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (4, 7);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_buffer_map (x, GOCL_MAP_FLAGS_OVERWRITE, 0, -1, cancellable, test_store_result, &result);
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_buffer_map_finish (x, test_await (&result), &error));
  assert_cancelled (error);
  g_clear_object (&result);
  g_assert_cmpint (test_read_int (x), ==, 7);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");

  g_test_add_func ("/map/changes-reach-kernels-and-results-reach-the-host",
                   test_changes_reach_kernels_and_results_reach_the_host);
  g_test_add_func ("/map/disjoint-ranges-are-mapped-at-once",
                   test_disjoint_ranges_are_mapped_at_once);
  g_test_add_func ("/map/conflicting-commands-are-errors-until-the-unmap",
                   test_conflicting_commands_are_errors_until_the_unmap);
  g_test_add_func ("/map/mistakes-are-errors", test_mistakes_are_errors);
  g_test_add_func ("/map/dropping-the-bytes-unmaps", test_dropping_the_bytes_unmaps);
  g_test_add_func ("/map/bytes-outlive-unmap-and-close", test_bytes_outlive_unmap_and_close);
  g_test_add_func ("/map/map-that-does-not-succeed-leaves-the-buffer-free",
                   test_map_that_does_not_succeed_leaves_the_buffer_free);
  g_test_add_func ("/map/unmap-waits-for-its-wait-list", test_unmap_waits_for_its_wait_list);
  g_test_add_func ("/map/large-buffer-on-a-cpu-is-mapped-in-place",
                   test_large_buffer_on_a_cpu_is_mapped_in_place);
  g_test_add_func ("/map/buffer-lives-in-the-memory-of-the-application",
                   test_buffer_lives_in_the_memory_of_the_application);
  g_test_add_func ("/map/svm-pointers-mean-the-same-to-host-and-kernel",
                   test_svm_pointers_mean_the_same_to_host_and_kernel);
  g_test_add_func ("/map/svm-is-allocated-while-earlier-blocks-are-freed",
                   test_svm_is_allocated_while_earlier_blocks_are_freed);
  g_test_add_func ("/map/host-memory-is-the-applications-own",
                   test_host_memory_is_the_applications_own);
  g_test_add_func ("/map/device-with-its-own-memory-maps-a-copy",
                   test_device_with_its_own_memory_maps_a_copy);
  g_test_add_func ("/map/failed-unmap-fails-the-next-read", test_failed_unmap_fails_the_next_read);
  g_test_add_func ("/map/overwrite-cancelled-before-its-callback-stores-nothing",
                   test_overwrite_cancelled_before_its_callback_stores_nothing);
  return g_test_run ();
}
