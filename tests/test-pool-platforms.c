/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pool over devices of different platforms. Mesa's is enabled to have a second one. */

#include "support/node-test.h"

static void
count_job (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job, guint *counts)
{
  counts[gocl_pool_job_get_device_index (job)]++;
}

static void
test_jobs_are_spread_over_two_platforms (void)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) platforms = NULL;
  g_auto (CheckedBatch) batch = { 0 };
  guint counts[2] = { 0 };
  g_autoptr (GError) error = NULL;

  assert_ok (platforms = gocl_list_platforms_sync (NULL, &error));
  for (guint i = 0; i < platforms->len && devices->len < 2; i++)
    {
      GPtrArray *infos = gocl_platform_info_get_devices (platforms->pdata[i]);
      g_autoptr (GoclContext) context = NULL;

      if (infos->len == 0)
        continue;
      assert_ok (context = gocl_context_new_for_devices_sync ((GoclDeviceInfo **) infos->pdata, 1,
                                                              NULL, &error));
      g_ptr_array_add (devices, gocl_context_get_device_by_index (context, 0, NULL));
    }
  if (devices->len < 2)
    {
      g_test_skip ("Only one platform has devices");
      return;
    }

  checked_batch_init (&batch, (GoclDevice **) devices->pdata, 2, 3);
  g_signal_connect (batch.pool, "job", G_CALLBACK (count_job), counts);
  assert_ok (gocl_device_pool_run_sync (batch.pool, 20, NULL, &error));
  g_assert_cmpuint (batch.n_results, ==, 20);
  g_assert_cmpuint (counts[0], >, 0);
  g_assert_cmpuint (counts[1], >, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("RUSTICL_ENABLE", "llvmpipe", FALSE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pool/jobs-are-spread-over-two-platforms",
                   test_jobs_are_spread_over_two_platforms);
  return g_test_run ();
}
