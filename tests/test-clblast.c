/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/faults.h"
#include "support/memory.h"

#ifdef WITH_CLBLAST

#include <clblast_c.h>

#define N ((gsize) 64)

static Faults *faults;

static const gchar *const source =
    "kernel void fill (global float *a, global float *b) {\n"
    "  int i = get_global_id (0); a[i] = i % 7 - 3; b[i] = i % 5 - 2; }\n"
    "kernel void relu (global float *c) { c[get_global_id (0)] = max (c[get_global_id (0)], 0.0f); "
    "}";

/* Small whole numbers, so that the order of the sum does not matter. */
static gfloat
get_expected (gsize i)
{
  gint sum = 0;

  for (gsize k = 0; k < N; k++)
    sum += ((gint) ((i / N * N + k) % 7) - 3) * ((gint) ((k * N + i % N) % 5) - 2);
  return (gfloat) MAX (sum, 0);
}

static gboolean
multiply (cl_command_queue queue,
          const cl_mem *reads,
          const cl_mem *writes,
          cl_event *event,
          gpointer data G_GNUC_UNUSED,
          GError **error G_GNUC_UNUSED)
{
  return CLBlastSgemm (CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, N, N, N, 1,
                       reads[0], 0, N, reads[1], 0, N, 0, writes[0], 0, N, &queue,
                       event) == CLBlastSuccess;
}

/* The first kernel is held until all is issued, so a call that waited would never return. */
static void
test_sgemm_runs_between_two_kernels_with_no_wait (void)
{
  g_autoptr (GoclKernel) fill = test_kernel (source, "fill"), relu = test_kernel (source, "relu");
  g_autoptr (GoclBuffer) a = test_new_ints (N * N, 0), b = test_new_ints (N * N, 0),
                         c = test_new_ints (N * N, 0);
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclRange) range = gocl_range_new_1d (N * N);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (fill, 0, a, &error));
  assert_ok (gocl_kernel_set_argument_buffer (fill, 1, b, &error));
  assert_ok (gocl_kernel_set_argument_buffer (relu, 0, c, &error));

  faults->watched_thread = g_thread_self ();
  g_object_unref (gocl_queue_launch (test_queue (), fill, range, &wait, 1, NULL));
  g_object_unref (gocl_queue_enqueue_raw (other, "SGEMM", (GoclBuffer *[]){ a, b }, 2, &c, 1,
                                          multiply, NULL, NULL, NULL, 0, NULL));
  gocl_kernel_run (relu, NULL, range, NULL, NULL, NULL);
  gocl_buffer_read (c, 0, -1, NULL, test_store_result, &result);
  gocl_user_event_complete (gate, NULL);

  assert_ok (bytes = gocl_buffer_read_finish (c, test_await (&result), &error));
  g_assert_cmpint (faults->watched_calls, ==, 0);
  for (gsize i = 0; i < N * N; i++)
    g_assert_cmpfloat (((const gfloat *) g_bytes_get_data (bytes, NULL))[i], ==, get_expected (i));
}

static void
test_example_prints_the_right_sum (void)
{
  const gchar *argv[] = { g_test_get_filename (G_TEST_BUILT, "..", "examples", "clblast", NULL),
                          NULL };
  g_autofree gchar *output = NULL, *expected = NULL;
  g_autoptr (GError) error = NULL;
  gdouble sum = 0;
  gint status;

  for (gsize i = 0; i < N * N; i++)
    sum += get_expected (i);
  expected = g_strdup_printf ("The outputs add up to %g\n", sum);

  assert_ok (
      g_spawn_sync (NULL, (gchar **) argv, NULL, 0, NULL, NULL, &output, NULL, &status, &error));
  assert_ok (g_spawn_check_wait_status (status, &error));
  g_assert_cmpstr (output, ==, expected);
}

#else

static void
test_skip (void)
{
  g_test_skip ("CLBlast was not found by configure");
}

#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#ifdef WITH_CLBLAST
  faults = test_load_layer ("faults");
  g_test_add_func ("/clblast/sgemm-runs-between-two-kernels-with-no-wait",
                   test_sgemm_runs_between_two_kernels_with_no_wait);
  g_test_add_func ("/clblast/example-prints-the-right-sum", test_example_prints_the_right_sum);
#else
  g_test_add_func ("/clblast/sgemm-runs-between-two-kernels-with-no-wait", test_skip);
#endif
  return g_test_run ();
}
