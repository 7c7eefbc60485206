/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of buffers, host memory, launches and arrays. */

#include "sweep.h"

static GoclContext *sharing_context;

static gboolean
launch_a_kernel (GError **error)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 21);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 2, 0);
  g_autoptr (GAsyncResult) ran = NULL;
  g_autoptr (GAsyncResult) read = NULL;

  /* This has no error to give, but keeps no failure either. */
  if (gocl_kernel_get_kernel (kernel) == NULL)
    g_assert_nonnull (gocl_kernel_get_kernel (kernel));

  /* The read has the failure of the run, if there is one. */
  gocl_kernel_run (kernel, NULL, test_one (), NULL, test_store_result, &ran);
  gocl_buffer_read (x, 0, -1, NULL, test_store_result, &read);
  test_await (&ran);
  return check_ints (gocl_buffer_read_finish (x, test_await (&read), error), 1, 42);
}

static gboolean
time_a_launch (GError **error)
{
  g_autoptr (GoclQueue) queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_PROFILING, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 21);
  g_autoptr (GoclEvent) event = test_step (queue, x, 2, 0, NULL);
  g_autoptr (GError) untimed = NULL;
  guint64 started, ended;

  if (!gocl_event_wait_sync (event, NULL, error))
    return FALSE;
  if (gocl_event_get_times (event, NULL, NULL, &started, &ended, &untimed))
    g_assert_cmpuint (started, <=, ended);
  else
    assert_gocl_error (untimed, UNSUPPORTED, "has no times");
  return check_buffer (x, 42, error);
}

static gboolean
move_memory (GError **error)
{
  const gsize n = 1024;
  g_autoptr (GoclQueue) queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_PROFILING, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (n, 5);
  g_autoptr (GoclBuffer) y = gocl_buffer_new (test_context (), 0, 8 * n, NULL);
  g_autoptr (GoclBuffer) half = gocl_buffer_create_sub_buffer (y, 0, 4 * n, -1, NULL);
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), 4 * n, NULL, error);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GBytes) seven = g_bytes_new (&(gint32){ 7 }, 4);

  return host != NULL &&
         is_issued (gocl_queue_copy_buffer (queue, x, 0, half, 0, -1, &wait, 1, error)) &&
         is_issued (gocl_queue_fill_buffer (queue, x, 0, -1, seven, NULL, 0, error)) &&
         is_issued (gocl_queue_barrier (queue, NULL, 0, error)) &&
         gocl_user_event_complete (gate, NULL) &&
         gocl_buffer_read_into_sync (half, 0, host, NULL, error) &&
         check_ints (gocl_host_memory_get_bytes (host), n, 5) &&
         check_ints (gocl_buffer_read_sync (x, 0, -1, NULL, error), n, 7) &&
         check_ints (gocl_buffer_map_sync (y, GOCL_MAP_FLAGS_READ, 0, 64, NULL, error), 16, 0);
}

static gboolean
pin_and_free (GError **error)
{
  GoclHostMemory *host = gocl_host_memory_new_sync (test_context (), 64, NULL, error);

  if (host == NULL)
    return FALSE;
  check_ints (gocl_host_memory_get_bytes (host), 16, 0);
  g_object_unref (host);
  sweep_await ("clEnqueueUnmapMemObject");
  return TRUE;
}

static gboolean
stage_transfers (GError **error)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1 << 20, 5);

  return check_buffer (x, 5, error);
}

static gboolean
move_rectangles (GError **error)
{
  const gint32 nines[4] = { 9, 9, 9, 9 };
  g_autoptr (GBytes) bytes = g_bytes_new (nines, sizeof nines);
  g_autoptr (GoclBuffer) x = test_new_ints (16, 1);
  g_autoptr (GoclBuffer) y = test_new_ints (16, 2);
  g_autoptr (GoclRect) in = gocl_rect_new (8, 2, 1), across = gocl_rect_new (8, 2, 1),
                       out = gocl_rect_new (8, 2, 1);
  GoclQueue *queue = test_queue ();

  gocl_rect_set_target (in, 4, 1, 0, 16, 0);
  gocl_rect_set_source (across, 4, 1, 0, 16, 0);
  gocl_rect_set_target (across, 8, 2, 0, 16, 0);
  gocl_rect_set_source (out, 8, 2, 0, 16, 0);
  return is_issued (gocl_queue_write_buffer_rect (queue, x, in, bytes, NULL, 0, error)) &&

         is_issued (gocl_queue_copy_buffer_rect (queue, x, y, across, NULL, 0, error)) &&
         check_ints (
             await_bytes (gocl_queue_read_buffer_rect (queue, y, out, NULL, 0, error), error), 4,
             9);
}

/* Takes @taken. */
static gboolean
write_through_a_mapping (GoclBuffer *taken, GError **error)
{
  g_autoptr (GoclBuffer) x = taken;
  g_autoptr (GBytes) mapping =
      gocl_buffer_map_sync (x, GOCL_MAP_FLAGS_READ | GOCL_MAP_FLAGS_WRITE, 0, 4, NULL, error);

  if (mapping == NULL)
    return FALSE;
  *(gint32 *) g_bytes_get_data (mapping, NULL) += 8;
  return gocl_buffer_unmap_sync (x, mapping, NULL, error) &&
         check_ints (gocl_buffer_read_sync (x, 0, 4, NULL, error), 1, 8);
}

static gboolean
map_a_copy (GError **error)
{
  return write_through_a_mapping (test_new_ints (1, 0), error);
}

/* The other scenes have a device that claims to have memory of its own. */
static const gchar *
prepare_sharing (void)
{
  g_autoptr (GoclDevice) device = NULL;

  faults->hide_shared_memory = FALSE;
  sharing_context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  faults->hide_shared_memory = TRUE;
  device = gocl_context_get_device_by_index (sharing_context, 0, NULL);
  return gocl_device_info_shares_host_memory (gocl_device_get_info (device, NULL))
             ? NULL
             : "The device does not share the host's memory";
}

static gboolean
map_in_place (GError **error)
{
  gpointer data = g_aligned_alloc0 (1, 4096, 4096);
  g_autoptr (GBytes) own = g_bytes_new_with_free_func (data, 4096, g_aligned_free, data);

  return write_through_a_mapping (gocl_buffer_new_over_bytes (sharing_context, 0, own, NULL),
                                  error) &&
         write_through_a_mapping (gocl_buffer_new (sharing_context, 0, 1 << 22, NULL), error);
}

static const gchar *
prepare_svm (void)
{
  return gocl_device_info_supports_svm (gocl_device_get_info (test_device (), NULL))
             ? NULL
             : "The device has no shared virtual memory";
}

static gboolean
map_svm (GError **error)
{
  g_autoptr (GoclBuffer) x = gocl_buffer_new_svm (test_context (), 0, 64, NULL);

  return gocl_buffer_get_svm_address_sync (x, error) != 0 &&
         write_through_a_mapping (g_object_ref (x), error);
}

static gboolean
chain_arrays (GError **error)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (100, 3);
  g_autoptr (GoclArray) x = gocl_array_new_for_buffer (buffer, "int", NULL);
  g_autoptr (GoclArray) mapped = gocl_array_map (x, "x + 99 - i", "uchar", error);
  g_autoptr (GoclArray) sorted = mapped != NULL ? gocl_array_sort (mapped, error) : NULL;
  g_autoptr (GoclArray) sum = sorted != NULL ? gocl_array_sum (sorted, "int", error) : NULL;

  return sum != NULL && check_ints (gocl_array_read_sync (sum, NULL, error), 1, 300 + 4950);
}

static gboolean
filter_and_count (GError **error)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (100, 3);
  g_autoptr (GoclArray) x = gocl_array_new_for_buffer (buffer, "int", NULL);
  g_autoptr (GoclArray) kept = gocl_array_filter_sync (x, "i < 40", NULL, NULL, 0, NULL, error);
  g_autoptr (GoclArray) counts = kept != NULL ? gocl_array_histogram (kept, 1, 0, 10, error) : NULL;

  return counts != NULL && check_ints (gocl_array_read_sync (counts, NULL, error), 1, 40);
}

static gboolean
add_five (GoclContext *context, GError **error)
{
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new (context, 0, 4, NULL);
  g_autoptr (GoclArray) x = gocl_array_new_for_buffer (buffer, "int", NULL);
  g_autoptr (GoclArray) mapped = gocl_array_map (x, "x + 5", "int", error);

  return mapped != NULL && check_ints (gocl_array_read_sync (mapped, NULL, error), 1, 5);
}

/* A context keeps the programs of its arrays, but must not keep a failure to build one. */
static gboolean
build_for_an_array (GError **error)
{
  g_autoptr (GoclContext) context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  gboolean ok = add_five (context, error);

  sweep_stop ();
  g_assert_true (ok || add_five (context, NULL));
  gocl_cache_flush_sync ();
  return ok;
}

static const gchar *
prepare_pipes (void)
{
  GoclDeviceInfo *info = gocl_device_get_info (test_device (), NULL);

  return gocl_device_info_get_max_pipe_packet_size (info) > 0 ? NULL : "The device has no pipes";
}

static gboolean
make_a_pipe (GError **error)
{
  g_autoptr (GoclPipe) pipe = gocl_pipe_new (test_context (), sizeof (gint32), 16, error);

  return pipe != NULL && gocl_pipe_get_pipe_sync (pipe, error) != NULL;
}

const Scene memory_scenes[] = {
  { .name = "launches", .play = launch_a_kernel },
  { .name = "times", .play = time_a_launch },
  { .name = "memory", .play = move_memory },
  { .name = "pinning", .play = pin_and_free },
  { .name = "staging", .play = stage_transfers },
  { .name = "rectangles", .play = move_rectangles },
  { .name = "mapped-copies", .play = map_a_copy },
  { .name = "shared-memory",
    .play = map_in_place,
    .prepare = prepare_sharing,
    .own_calls = " clSetMemObjectDestructorCallback " },
  { .name = "svm", .play = map_svm, .prepare = prepare_svm, .own_calls = " clSVMAlloc " },
  { .name = "pipes",
    .play = make_a_pipe,
    .prepare = prepare_pipes,
    .own_calls = " clCreatePipe GoclPipe " },
  { .name = "arrays", .play = chain_arrays },
  { .name = "filters", .play = filter_and_count },
  { .name = "builds-of-arrays",
    .play = build_for_an_array,
    .only_calls = " clBuildProgram clCreateKernel clRetainKernel " },
  { NULL },
};
