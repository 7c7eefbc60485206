/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pool on local devices. test-node-loss.c has it on nodes. */

#include "support/node-test.h"

static cl_device_id *unplugged;

/* Jobs that the test ends by hand. */
typedef struct
{
  GoclDevicePool *pool;
  GCancellable *cancellable;
  GPtrArray *jobs;
  guint n_results;
  GAsyncResult *result;
} Manual;

static void
hold_job (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job, Manual *manual)
{
  gocl_pool_job_defer (job);
  g_ptr_array_add (manual->jobs, g_object_ref (job));
}

static void
count_result (GoclDevicePool *pool G_GNUC_UNUSED, guint index, GBytes *bytes, Manual *manual)
{
  g_assert_null (bytes);
  g_assert_cmpuint (index, ==, manual->n_results);
  manual->n_results++;
}

static void
settle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

/* Over the same device twice, which the pool takes for two. */
static void
start_manual (Manual *manual, guint n_jobs, guint window)
{
  *manual = (Manual){
    .pool = gocl_device_pool_new ((GoclDevice *[]){ test_device (), test_device () }, 2, NULL),
    .cancellable = g_cancellable_new (),
    .jobs = g_ptr_array_new_with_free_func (g_object_unref),
  };
  g_object_set (manual->pool, "window", window, NULL);
  g_signal_connect (manual->pool, "job", G_CALLBACK (hold_job), manual);
  g_signal_connect (manual->pool, "result", G_CALLBACK (count_result), manual);
  gocl_device_pool_run (manual->pool, n_jobs, manual->cancellable, test_store_result,
                        &manual->result);
  g_assert_cmpuint (manual->jobs->len, ==, 0);
  settle ();
}

static void
succeed (Manual *manual, guint nth)
{
  g_assert_true (gocl_pool_job_return_bytes (manual->jobs->pdata[nth], NULL));
  settle ();
}

static void
fail_with (Manual *manual, guint nth, GoclError code)
{
  g_autoptr (GError) reason = g_error_new_literal (GOCL_ERROR, code, "no luck");

  g_assert_true (gocl_pool_job_return_error (manual->jobs->pdata[nth], reason));
  settle ();
}

static gboolean
finish_manual (Manual *manual, GError **error)
{
  return gocl_device_pool_run_finish (manual->pool, test_await (&manual->result), error);
}

static void
clear_manual (Manual *manual)
{
  g_object_unref (manual->pool);
  g_object_unref (manual->cancellable);
  g_object_unref (manual->result);
  g_ptr_array_unref (manual->jobs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Manual, clear_manual)

/* Two sub-devices, each in a context of its own. */
static GPtrArray *
open_halves (void)
{
  GoclDeviceInfo *info = gocl_device_get_info (test_device (), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) parts = NULL;
  GPtrArray *devices;

  if (gocl_device_info_get_max_sub_devices (info) < 2)
    {
      g_test_skip ("The device cannot be split in two");
      return NULL;
    }
  assert_ok (parts = gocl_device_info_partition_sync (info, (guint[]){ 1, 1 }, 2, NULL, &error));
  devices = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < parts->len; i++)
    {
      g_autoptr (GoclContext) context = NULL;

      assert_ok (context = gocl_context_new_for_devices_sync ((GoclDeviceInfo **) &parts->pdata[i],
                                                              1, NULL, &error));
      g_ptr_array_add (devices, gocl_context_get_device_by_index (context, 0, NULL));
    }
  return devices;
}

static void
count_by_device (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job, guint *counts)
{
  counts[gocl_pool_job_get_device_index (job)]++;
}

static void
test_sub_devices_share_a_batch (void)
{
  g_autoptr (GPtrArray) devices = open_halves ();
  g_auto (CheckedBatch) batch = { 0 };
  g_autoptr (GError) error = NULL;
  guint counts[2] = { 0 };

  if (devices == NULL)
    return;
  checked_batch_init (&batch, (GoclDevice **) devices->pdata, 2, 100);
  g_signal_connect (batch.pool, "job", G_CALLBACK (count_by_device), counts);
  assert_ok (gocl_device_pool_run_sync (batch.pool, 200, NULL, &error));
  g_assert_cmpuint (batch.n_results, ==, 200);
  g_assert_cmpuint (batch.n_starts, ==, 200);
  g_assert_cmpuint (MIN (counts[0], counts[1]), >, 0);
}

static void
store_loss (GoclDevice *device G_GNUC_UNUSED, GError *cause, GError **error)
{
  g_assert_null (*error);
  *error = g_error_copy (cause);
}

static void
test_the_jobs_of_an_unplugged_device_move (void)
{
  g_autoptr (GPtrArray) devices = open_halves ();
  g_auto (CheckedBatch) batch = { 0 };
  g_autoptr (GError) error = NULL;

  if (devices == NULL)
    return;
  checked_batch_init (&batch, (GoclDevice **) devices->pdata, 2, 100);
  g_signal_connect (devices->pdata[0], "lost", G_CALLBACK (store_loss), &error);
  g_atomic_pointer_set (unplugged, gocl_device_get_id (devices->pdata[0]));
  assert_ok (gocl_device_pool_run_sync (batch.pool, 20, NULL, &error));
  g_atomic_pointer_set (unplugged, NULL);

  g_assert_cmpuint (batch.n_results, ==, 20);
  g_assert_cmpuint (batch.n_repeats, ==, 1);
  g_assert_true (gocl_device_is_lost (devices->pdata[0]));
  g_assert_false (gocl_device_is_lost (devices->pdata[1]));
  settle ();
  assert_gocl_error (error, DEVICE_LOST, "driver has given it up");
}

static void
test_a_pool_over_all_devices_runs_again_and_again (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclDevicePool) all = NULL;
  g_autoptr (GoclDevice) device = NULL;
  g_auto (CheckedBatch) batch = { 0 };
  g_autoptr (GError) error = NULL;

  gocl_device_pool_new_for_all (NULL, test_store_result, &result);
  assert_ok (all = gocl_device_pool_new_for_all_finish (test_await (&result), &error));
  assert_ok (device = gocl_device_pool_get_device_by_index (all, 0, &error));
  checked_batch_init (&batch, (GoclDevice *[]){ device, test_device () }, 2, 3);
  for (guint n_jobs = 0; n_jobs < 4; n_jobs++)
    {
      batch.n_results = 0;
      assert_ok (gocl_device_pool_run_sync (batch.pool, n_jobs, NULL, &error));
      g_assert_cmpuint (batch.n_results, ==, n_jobs);
      g_assert_cmpfloat (gocl_device_pool_get_progress (batch.pool), ==, 1);
    }
}

static void
test_a_late_job_bounds_what_runs_ahead (void)
{
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;

  start_manual (&manual, 10, 5);
  for (guint i = 1; i < manual.jobs->len; i++)
    succeed (&manual, i);
  g_assert_cmpuint (manual.jobs->len, ==, 5);
  g_assert_cmpuint (manual.n_results, ==, 0);
  g_assert_cmpfloat (gocl_device_pool_get_progress (manual.pool), ==, 0.4);

  succeed (&manual, 0);
  g_assert_cmpuint (manual.n_results, ==, 5);
  for (guint i = 5; i < 10; i++)
    succeed (&manual, i);
  assert_ok (finish_manual (&manual, &error));
  g_assert_cmpuint (manual.n_results, ==, 10);
}

static void
test_no_device_gets_more_than_the_depth (void)
{
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;
  guint most = 0;

  start_manual (&manual, 100, 0);
  for (guint i = 0; i < 100; i++)
    {
      guint counts[2] = { 0 };

      for (guint j = i; j < manual.jobs->len; j++)
        count_by_device (NULL, manual.jobs->pdata[j], counts);
      most = MAX (most, MAX (counts[0], counts[1]));
      succeed (&manual, i);
    }
  g_assert_cmpuint (most, ==, 2);
  assert_ok (finish_manual (&manual, &error));
}

static void
test_cancelling_ends_the_batch_and_its_jobs (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *never = gocl_user_event_get_event (gate);
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;

  start_manual (&manual, 10, 0);
  gocl_pool_job_return_event (manual.jobs->pdata[0], never);
  settle ();
  g_cancellable_cancel (manual.cancellable);
  g_assert_false (finish_manual (&manual, &error));
  assert_cancelled (error);

  g_assert_cmpint (gocl_event_get_status (never), ==, GOCL_EVENT_STATUS_CANCELLED);
  g_assert_true (
      g_cancellable_is_cancelled (gocl_pool_job_get_cancellable (manual.jobs->pdata[1])));
  succeed (&manual, 1);
  g_assert_cmpuint (manual.jobs->len, ==, 2);
  g_assert_cmpuint (manual.n_results, ==, 0);
}

static void
test_a_failed_job_fails_the_batch (void)
{
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;

  start_manual (&manual, 10, 0);
  fail_with (&manual, 1, GOCL_ERROR_TOO_LARGE);
  g_assert_false (gocl_pool_job_return_bytes (manual.jobs->pdata[1], NULL));
  assert_fails (finish_manual (&manual, &error), TOO_LARGE, "Job 1 failed on *: no luck");
}

static void
test_losing_every_device_fails_the_batch (void)
{
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;

  start_manual (&manual, 10, 0);
  fail_with (&manual, 0, GOCL_ERROR_DEVICE_LOST);
  succeed (&manual, 1);
  g_assert_cmpuint (gocl_pool_job_get_index (manual.jobs->pdata[2]), ==, 0);
  g_assert_cmpuint (gocl_pool_job_get_attempt (manual.jobs->pdata[2]), ==, 1);
  g_assert_cmpuint (gocl_pool_job_get_device_index (manual.jobs->pdata[2]), ==, 1);
  fail_with (&manual, 2, GOCL_ERROR_DEVICE_LOST);
  assert_fails (finish_manual (&manual, &error), DEVICE_LOST, "no device left. no luck");
}

static void
test_a_job_can_end_a_stream (void)
{
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;

  start_manual (&manual, G_MAXUINT, 0);
  succeed (&manual, 1);
  gocl_pool_job_return_end (manual.jobs->pdata[2]);
  settle ();
  succeed (&manual, 0);
  assert_ok (finish_manual (&manual, &error));
  g_assert_cmpuint (manual.n_results, ==, 2);
  g_assert_cmpfloat (gocl_device_pool_get_progress (manual.pool), ==, 1);
}

static void
test_mistakes_are_errors (void)
{
  g_autoptr (GoclDevicePool) bare = g_object_new (GOCL_TYPE_DEVICE_POOL, NULL);
  g_autoptr (GoclDevicePool) unheard =
      gocl_device_pool_new ((GoclDevice *[]){ test_device () }, 1, NULL);
  g_auto (Manual) manual = { 0 };
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_device_pool_new (NULL, 0, &error), INVALID_ARGUMENT, "at least one");
  assert_fails (gocl_device_pool_run_sync (bare, 1, NULL, &error), INVALID_ARGUMENT,
                "gocl_device_pool_new");
  assert_fails (gocl_device_pool_get_device_by_index (unheard, 1, &error), INVALID_ARGUMENT,
                "the pool has 1");
  assert_fails (gocl_device_pool_run_sync (unheard, 1, NULL, &error), INVALID_ARGUMENT,
                "No handler");

  start_manual (&manual, 1, 0);
  assert_fails (gocl_device_pool_run_sync (manual.pool, 1, NULL, &error), INVALID_ARGUMENT,
                "still running");
  g_ptr_array_set_size (manual.jobs, 0);
  assert_fails (finish_manual (&manual, &error), INVALID_ARGUMENT, "dropped");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  unplugged = test_load_layer ("unplug");
  g_test_add_func ("/device-pool/sub-devices-share-a-batch", test_sub_devices_share_a_batch);
  g_test_add_func ("/device-pool/the-jobs-of-an-unplugged-device-move",
                   test_the_jobs_of_an_unplugged_device_move);
  g_test_add_func ("/device-pool/a-pool-over-all-devices-runs-again-and-again",
                   test_a_pool_over_all_devices_runs_again_and_again);
  g_test_add_func ("/device-pool/a-late-job-bounds-what-runs-ahead",
                   test_a_late_job_bounds_what_runs_ahead);
  g_test_add_func ("/device-pool/no-device-gets-more-than-the-depth",
                   test_no_device_gets_more_than_the_depth);
  g_test_add_func ("/device-pool/cancelling-ends-the-batch-and-its-jobs",
                   test_cancelling_ends_the_batch_and_its_jobs);
  g_test_add_func ("/device-pool/a-failed-job-fails-the-batch", test_a_failed_job_fails_the_batch);
  g_test_add_func ("/device-pool/losing-every-device-fails-the-batch",
                   test_losing_every_device_fails_the_batch);
  g_test_add_func ("/device-pool/a-job-can-end-a-stream", test_a_job_can_end_a_stream);
  g_test_add_func ("/device-pool/mistakes-are-errors", test_mistakes_are_errors);
  return g_test_run ();
}
