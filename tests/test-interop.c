/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/faults.h"
#include "support/memory.h"

static Faults *faults;

static cl_event
new_user_event (void)
{
  return clCreateUserEvent (gocl_context_get_context (test_context ()), NULL);
}

static void
test_wrapped_handles_work_and_are_retained (void)
{
  cl_device_id id = gocl_device_get_id (test_device ());
  cl_context raw_context = clCreateContext (NULL, 1, &id, NULL, NULL, NULL);
  cl_command_queue raw_queue = clCreateCommandQueue (raw_context, id, 0, NULL);
  cl_mem raw_buffer = clCreateBuffer (raw_context, CL_MEM_COPY_HOST_PTR, 4, &(gint32){ 20 }, NULL);
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  gint32 value = 0;
  g_autoptr (GError) error = NULL;

  assert_ok (context = gocl_context_wrap_sync (raw_context, &error));
  assert_ok (queue = gocl_queue_wrap_sync (context, raw_queue, &error));
  assert_ok (x = gocl_buffer_wrap_sync (context, raw_buffer, &error));
  g_assert_true (gocl_queue_get_queue_sync (queue, NULL) == raw_queue);
  g_assert_cmpuint (gocl_buffer_get_size (x), ==, 4);
  assert_fails (gocl_queue_wrap_sync (test_context (), raw_queue, &error), INVALID_ARGUMENT,
                "another context");
  assert_fails (gocl_buffer_wrap_sync (test_context (), raw_buffer, &error), INVALID_ARGUMENT,
                "another context");
  clReleaseMemObject (raw_buffer);
  clReleaseCommandQueue (raw_queue);
  clReleaseContext (raw_context);

  program = test_build (context, "kernel void add (global int *x) { *x += 22; }");
  kernel = gocl_program_get_kernel (program, "add");
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_run_sync (kernel, queue, test_one (), NULL, &error));
  clEnqueueReadBuffer (raw_queue, raw_buffer, CL_TRUE, 0, 4, &value, 0, NULL, NULL);
  g_assert_cmpint (value, ==, 42);
}

static void
test_wrapped_image_has_its_shape_and_pixels (void)
{
  static const cl_image_desc shapes[] = {
    { .image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 24 },
    { .image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 8, .image_array_size = 3 },
    { .image_type = CL_MEM_OBJECT_IMAGE2D,
      .image_width = 6,
      .image_height = 4,
      .image_array_size = 2 },
    { .image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY,
      .image_width = 4,
      .image_height = 3,
      .image_array_size = 2 },
    { .image_type = CL_MEM_OBJECT_IMAGE3D, .image_width = 2, .image_height = 3, .image_depth = 4 },
  };
  g_autoptr (GBytes) pixels = test_random_bytes (96);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      cl_mem raw = clCreateImage (gocl_context_get_context (test_context ()),
                                  CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                  &(cl_image_format){ CL_RGBA, CL_UNSIGNED_INT8 }, &shapes[i],
                                  (gpointer) g_bytes_get_data (pixels, NULL), NULL);
      g_autoptr (GoclImage) image = NULL;
      g_autoptr (GBytes) found = NULL;

      assert_ok (image = gocl_image_wrap_sync (test_context (), raw, &error));
      assert_fails (gocl_buffer_wrap_sync (test_context (), raw, &error), INVALID_ARGUMENT,
                    "not a buffer");
      clReleaseMemObject (raw);
      g_assert_cmpuint (gocl_image_get_width (image), ==, shapes[i].image_width);
      g_assert_cmpuint (gocl_image_get_flags (image), ==, GOCL_BUFFER_FLAGS_READ_ONLY);
      assert_ok (found = gocl_image_read_sync (image, NULL, NULL, &error));
      g_assert_true (g_bytes_equal (found, pixels));
    }
  assert_fails (
      gocl_image_wrap_sync (test_context (), gocl_buffer_get_buffer_sync (x, NULL), &error),
      INVALID_ARGUMENT, "not an image");
}

static void
test_null_handles_are_errors (void)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_context_wrap_sync (NULL, &error), INVALID_ARGUMENT, "cl_context is null");
  assert_fails (gocl_queue_wrap_sync (test_context (), NULL, &error), INVALID_ARGUMENT, "null");
  assert_fails (gocl_buffer_wrap_sync (test_context (), NULL, &error), INVALID_ARGUMENT, "null");
  assert_fails (gocl_image_wrap_sync (test_context (), NULL, &error), INVALID_ARGUMENT, "null");
  assert_fails (gocl_event_wrap (NULL, &error), INVALID_ARGUMENT, "null");
}

static void
test_out_of_order_queue_is_refused (void)
{
  cl_command_queue raw = clCreateCommandQueue (gocl_context_get_context (test_context ()),
                                               gocl_device_get_id (test_device ()),
                                               CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  g_autoptr (GError) error = NULL;

  if (raw == NULL)
    {
      g_test_skip ("The device has no out-of-order queues");
      return;
    }
  assert_fails (gocl_queue_wrap_sync (test_context (), raw, &error), UNSUPPORTED, "out of order");
  clReleaseCommandQueue (raw);
}

static void
test_wrapped_event_of_an_unflushed_queue_orders_a_kernel (void)
{
  cl_command_queue raw = clCreateCommandQueue (gocl_context_get_context (test_context ()),
                                               gocl_device_get_id (test_device ()), 0, NULL);
  g_autoptr (GoclBuffer) x = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GoclEvent) wrapped = NULL;
  cl_event filled = NULL;
  g_autoptr (GError) error = NULL;

  clEnqueueFillBuffer (raw, gocl_buffer_get_buffer_sync (x, NULL), &(gint32){ 21 }, 4, 0, 4, 0,
                       NULL, &filled);
  assert_ok (wrapped = gocl_event_wrap (filled, &error));
  clReleaseEvent (filled);
  g_object_unref (test_step (NULL, x, 2, 0, wrapped));
  g_assert_cmpint (test_read_int (x), ==, 42);
  clReleaseCommandQueue (raw);
}

static guint
count_threads (void)
{
  g_autoptr (GDir) dir = g_dir_open ("/proc/self/task", 0, NULL);
  guint n = 0;

  while (dir != NULL && g_dir_read_name (dir) != NULL)
    n++;
  return n;
}

static void
test_many_wrapped_events_end_without_callbacks_or_threads (void)
{
  cl_event raw[200];
  GoclEvent *events[G_N_ELEMENTS (raw)];
  guint n_threads = (test_context (), count_threads ());
  g_autoptr (GError) error = NULL;

  faults->drop_callbacks = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (raw); i++)
    {
      raw[i] = new_user_event ();
      assert_ok (events[i] = gocl_event_wrap (raw[i], &error));
    }
  g_usleep (20000);
  g_assert_cmpuint (count_threads (), <, n_threads + G_N_ELEMENTS (raw) / 2);
  assert_status (events[0], PENDING);

  for (gsize i = 0; i < G_N_ELEMENTS (raw); i++)
    clSetUserEventStatus (raw[i], i % 2 == 0 ? CL_COMPLETE : CL_OUT_OF_RESOURCES);
  for (gsize i = 0; i < G_N_ELEMENTS (raw); i++)
    {
      if (i % 2 == 0)
        assert_ok (gocl_event_wait_sync (events[i], NULL, &error));
      else
        assert_fails (gocl_event_wait_sync (events[i], NULL, &error), GENERAL, "wrapped cl_event");
      g_object_unref (events[i]);
      clReleaseEvent (raw[i]);
    }
  faults->drop_callbacks = FALSE;
}

static cl_int
get_raw_status (cl_event event)
{
  cl_int status = CL_QUEUED;

  clGetEventInfo (event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
  return status;
}

static void
test_handle_of_an_event_ends_as_the_event_does (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0), y = test_new_ints (1, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *good = test_step (NULL, x, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) bad = test_step (NULL, y, 1, 1, gocl_user_event_get_event (gate));
  cl_event kept, failing;
  g_autoptr (GError) error = NULL;

  assert_ok (kept = gocl_event_get_event_sync (good, test_context (), &error));
  assert_ok (failing = gocl_event_get_event_sync (bad, test_context (), &error));
  g_assert_true (gocl_event_get_event_sync (good, test_context (), NULL) == kept);
  clRetainEvent (kept);
  g_object_unref (good);

  gocl_event_cancel (bad);
  wait_until (get_raw_status (failing) < 0);
  g_assert_cmpint (get_raw_status (kept), >, CL_COMPLETE);
  gocl_user_event_complete (gate, NULL);
  wait_until (get_raw_status (kept) == CL_COMPLETE);
  clReleaseEvent (kept);
}

typedef struct
{
  gboolean fails;
  gint n_calls;
  gint n_destroys;
} Calls;

static gboolean
copy_int (cl_command_queue queue,
          const cl_mem *reads,
          const cl_mem *writes,
          cl_event *event G_GNUC_UNUSED,
          gpointer data,
          GError **error)
{
  Calls *calls = data;

  g_atomic_int_inc (&calls->n_calls);
  g_assert_cmpint (clEnqueueCopyBuffer (queue, reads[0], writes[0], 0, 0, 4, 0, NULL, NULL), ==,
                   CL_SUCCESS);
  if (calls->fails)
    g_set_error_literal (error, GOCL_ERROR, GOCL_ERROR_OUT_OF_MEMORY, "no room");
  return !calls->fails;
}

static void
count_destroy (gpointer calls)
{
  g_atomic_int_inc (&((Calls *) calls)->n_destroys);
}

static GoclEvent *
raw_copy (GoclQueue *queue, GoclBuffer *to, GoclBuffer *from, Calls *calls, GError **error)
{
  return gocl_queue_enqueue_raw (queue, "copy", &from, 1, &to, 1, copy_int, calls, count_destroy,
                                 NULL, 0, error);
}

static void
test_raw_command_is_ordered_by_its_buffers (void)
{
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1),
                         y = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) cancelled = NULL;
  Calls calls = { 0 }, never = { 0 };

  g_object_unref (test_step (NULL, x, 0, 20, gocl_user_event_get_event (gate)));
  g_object_unref (raw_copy (other, y, x, &calls, NULL));
  g_object_unref (test_step (NULL, x, 0, 99, NULL));
  g_object_unref (test_step (NULL, y, 2, 2, NULL));
  cancelled = raw_copy (other, y, x, &never, NULL);
  gocl_event_cancel (cancelled);
  g_assert_cmpint (g_atomic_int_get (&calls.n_calls), ==, 0);

  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (y), ==, 42);
  g_assert_true (calls.n_calls == 1 && calls.n_destroys == 1);
  g_assert_true (never.n_calls == 0 && never.n_destroys == 1);
}

static void
test_failure_of_a_raw_command_reaches_its_readers (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1), y = test_new_ints (1, 2);
  Calls calls = { .fails = TRUE };
  g_autoptr (GError) error = NULL;

  g_object_unref (raw_copy (test_queue (), y, x, &calls, NULL));
  g_assert_cmpint (test_read_int (x), ==, 1);
  assert_fails (gocl_buffer_read_sync (y, 0, -1, NULL, &error), DEPENDENCY,
                "Command 'copy': no room");
  assert_fails (raw_copy (test_queue (), NULL, x, &calls, &error), INVALID_ARGUMENT,
                "Item 0 of the writes");
  g_assert_true (calls.n_calls == 1 && calls.n_destroys == 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");

  g_test_add_func ("/interop/wrapped-handles-work-and-are-retained",
                   test_wrapped_handles_work_and_are_retained);
  g_test_add_func ("/interop/wrapped-image-has-its-shape-and-pixels",
                   test_wrapped_image_has_its_shape_and_pixels);
  g_test_add_func ("/interop/null-handles-are-errors", test_null_handles_are_errors);
  g_test_add_func ("/interop/out-of-order-queue-is-refused", test_out_of_order_queue_is_refused);
  g_test_add_func ("/interop/wrapped-event-of-an-unflushed-queue-orders-a-kernel",
                   test_wrapped_event_of_an_unflushed_queue_orders_a_kernel);
  g_test_add_func ("/interop/many-wrapped-events-end-without-callbacks-or-threads",
                   test_many_wrapped_events_end_without_callbacks_or_threads);
  g_test_add_func ("/interop/handle-of-an-event-ends-as-the-event-does",
                   test_handle_of_an_event_ends_as_the_event_does);
  g_test_add_func ("/interop/raw-command-is-ordered-by-its-buffers",
                   test_raw_command_is_ordered_by_its_buffers);
  g_test_add_func ("/interop/failure-of-a-raw-command-reaches-its-readers",
                   test_failure_of_a_raw_command_reaches_its_readers);
  return g_test_run ();
}
