/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fails each OpenCL call, at each place in turn, in scenes that together use every class. A scene
 * must then give the right result or a clear error, leak nothing, and work the next time. */

#include "layers/faults.h"
#include "support/support.h"

/* Polls have no fixed number, so a sweep of one call stops here. */
#define MAX_PLACES 40

static Faults *faults;

static const gchar *const calls[] = {
#define RETURNS_STATUS(name, parameters, arguments) #name,
#define RETURNS_OBJECT(type, name, parameters, arguments) #name,
#include "layers/calls.h"
};

static const gchar *const source =
    "kernel void twice (global int *x) { x[get_global_id (0)] *= 2; }";

/* Returns FALSE with an error, or asserts that its result is right. */
typedef gboolean (*Scene) (GError **error);

static gboolean
check_ints (GBytes *taken, gsize n, gint32 expected)
{
  g_autoptr (GBytes) bytes = taken;

  if (bytes == NULL)
    return FALSE;
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 4 * n);
  for (gsize i = 0; i < n; i += 1 + n / 64)
    g_assert_cmpint (((const gint32 *) g_bytes_get_data (bytes, NULL))[i], ==, expected);
  return TRUE;
}

/* Takes the event. */
static gboolean
is_issued (GoclEvent *event)
{
  g_autoptr (GoclEvent) taken = event;

  return taken != NULL;
}

static gboolean
double_21 (GoclKernel *kernel, GError **error)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 21);
  g_autoptr (GAsyncResult) ran = NULL;
  g_autoptr (GAsyncResult) read = NULL;

  if (!gocl_kernel_set_argument_buffer (kernel, 0, x, error))
    return FALSE;

  /* The read has the failure of the run, if there is one. */
  gocl_kernel_run (kernel, NULL, test_one (), NULL, test_store_result, &ran);
  gocl_buffer_read (x, 0, -1, NULL, test_store_result, &read);
  test_await (&ran);
  return check_ints (gocl_buffer_read_finish (x, test_await (&read), error), 1, 42);
}

static gboolean
open_a_context (GError **error)
{
  g_autoptr (GPtrArray) infos = gocl_list_devices_sync (NULL, error);
  g_autoptr (GoclContext) context =
      infos != NULL ? gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, error) : NULL;
  g_autoptr (GoclBuffer) x = context != NULL ? gocl_buffer_new (context, 0, 4, error) : NULL;

  return x != NULL && check_ints (gocl_buffer_read_sync (x, 0, -1, NULL, error), 1, 0);
}

static gboolean
build_and_run (GError **error)
{
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), (const gchar **) &source, 1);
  g_autoptr (GoclKernel) kernel = NULL;
  gboolean ok = gocl_program_build_sync_full (program, NULL, error) &&
                (kernel = gocl_program_get_kernel_full (program, "twice", error)) &&
                double_21 (kernel, error);

  gocl_cache_flush_sync ();
  return ok;
}

static gboolean
build_cold_and_run (GError **error)
{
  g_assert_true (gocl_cache_clear_sync (NULL));
  return build_and_run (error);
}

static gboolean
move_memory (GError **error)
{
  const gsize n = 1 << 20;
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
sample_an_image (GError **error)
{
  g_autoptr (GoclKernel) kernel = test_kernel (
      "kernel void pick (read_only image2d_t image, sampler_t sampler, global int *x) {"
      "  *x = read_imagei (image, sampler, (int2) (9, 9)).x; }",
      "pick");
  g_autoptr (GoclImage) image = gocl_image_new_2d (
      test_context (), GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_SIGNED_INT32, 2, 2, NULL, error);
  g_autoptr (GoclSampler) sampler = gocl_sampler_new (
      test_context (), FALSE, GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE, GOCL_FILTER_MODE_NEAREST, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);

  return image != NULL &&
         is_issued (
             gocl_queue_fill_image (test_queue (), image, NULL, 6, 6, 6, 6, NULL, 0, error)) &&
         gocl_kernel_set_argument_image (kernel, 0, image, error) &&
         gocl_kernel_set_argument_sampler (kernel, 1, sampler, error) &&
         gocl_kernel_set_argument_buffer (kernel, 2, x, error) &&
         gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, error) &&
         check_ints (gocl_buffer_read_sync (x, 0, -1, NULL, error), 1, 6) &&
         check_ints (gocl_image_read_sync (image, NULL, NULL, error), 16, 6);
}

static gboolean
chain_arrays (GError **error)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (100, 3);
  g_autoptr (GoclArray) x = gocl_array_new_for_buffer (buffer, "int", NULL);
  g_autoptr (GoclArray) mapped = gocl_array_map (x, "x + 99 - i", "int", error);
  g_autoptr (GoclArray) sorted = mapped != NULL ? gocl_array_sort (mapped, error) : NULL;
  g_autoptr (GoclArray) sum = sorted != NULL ? gocl_array_sum (sorted, "int", error) : NULL;

  return sum != NULL && check_ints (gocl_array_read_sync (sum, NULL, error), 1, 300 + 4950);
}

/* Gocl releases objects on another thread, and keeps some for a moment to use them again. */
static void
await_references (gint most, const gchar *call, gint place)
{
  gint64 deadline = g_get_monotonic_time () + 30 * G_TIME_SPAN_SECOND;

  wait_until (g_atomic_int_get (&faults->references) <= most || g_get_monotonic_time () > deadline);
  if (g_atomic_int_get (&faults->references) > most)
    g_error ("After %s failed at places up to %d, the driver has %d references too many", call,
             place, faults->references - most);
}

static gint
count_settled_references (void)
{
  gint before;

  do
    {
      before = g_atomic_int_get (&faults->references);
      g_usleep (100000);
    }
  while (g_atomic_int_get (&faults->references) != before);
  return before;
}

/* Returns whether the scene came to that place. */
static gboolean
fail_once (Scene scene, const gchar *call, gint place)
{
  gboolean ok, is_reached;
  g_autoptr (GError) error = NULL;

  faults->fail_status = place % 2 == 0 ? CL_OUT_OF_RESOURCES : CL_OUT_OF_HOST_MEMORY;
  g_atomic_int_set (&faults->fail_skip, place);
  g_atomic_pointer_set (&faults->fail_call, call);
  ok = scene (&error);
  is_reached = g_atomic_pointer_exchange (&faults->fail_call, NULL) == NULL;

  if (ok != (error == NULL) ||
      (!ok && (!is_reached || error->domain != GOCL_ERROR || strlen (error->message) < 10)))
    g_error ("%s at place %d: the scene returned %d with '%s'", call, place, ok,
             error != NULL ? error->message : "no error");
  if (!ok)
    {
      g_clear_error (&error);
      if (!scene (&error))
        g_error ("After %s failed at place %d: %s", call, place, error->message);
    }
  return is_reached;
}

static void
sweep (Scene scene)
{
  gint references, n_faults = 0;
  g_autoptr (GError) error = NULL;

  assert_ok (scene (&error));
  assert_ok (scene (&error));
  references = count_settled_references ();

  /* One run tells which calls the scene makes at all. */
  memset (faults->seen, 0, sizeof faults->seen);
  assert_ok (scene (&error));
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      gint place = 0;

      while (g_atomic_int_get (&faults->seen[i]) && place < MAX_PLACES &&
             fail_once (scene, calls[i], place))
        place++;
      await_references (references, calls[i], place);
      n_faults += place;
    }
  g_test_message ("%d faults", n_faults);
  g_assert_cmpint (n_faults, >, 5);
}

static void
test_contexts (void)
{
  g_assert_nonnull (test_context ());
  sweep (open_a_context);
}

static void
test_cold_builds (void)
{
  sweep (build_cold_and_run);
}

static void
test_cached_builds (void)
{
  sweep (build_and_run);
}

static void
test_memory (void)
{
  sweep (move_memory);
}

static void
test_images (void)
{
  sweep (sample_an_image);
}

static void
test_arrays (void)
{
  sweep (chain_arrays);
}

static void
test_callbacks_that_cannot_be_trusted (void)
{
  gboolean *ways[] = { &faults->drop_callbacks, &faults->early_callbacks, &faults->late_callbacks,
                       &faults->lying_callbacks };

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
      g_autoptr (GoclKernel) slow = test_slow_kernel (x, 10);
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GError) error = NULL;

      *ways[i] = TRUE;
      gocl_kernel_run (slow, NULL, test_one (), NULL, test_store_result, &result);
      assert_ok (gocl_kernel_run_finish (slow, test_await (&result), &error));
      assert_ok (gocl_kernel_run_sync (slow, NULL, test_one (), NULL, &error));
      g_assert_cmpint (test_read_int (x), ==, 2);
      assert_ok (move_memory (&error));
      *ways[i] = FALSE;
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  faults->hide_shared_memory = TRUE;

  g_test_add_func ("/sweep/contexts", test_contexts);
  g_test_add_func ("/sweep/cold-builds", test_cold_builds);
  g_test_add_func ("/sweep/cached-builds", test_cached_builds);
  g_test_add_func ("/sweep/memory", test_memory);
  g_test_add_func ("/sweep/images", test_images);
  g_test_add_func ("/sweep/arrays", test_arrays);
  g_test_add_func ("/sweep/callbacks-that-cannot-be-trusted",
                   test_callbacks_that_cannot_be_trusted);
  return g_test_run ();
}
