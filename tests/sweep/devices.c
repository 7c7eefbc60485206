/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of platforms, devices, contexts and pools. */

#include "sweep.h"

static GoclDeviceInfo *
get_info (GoclContext *context)
{
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (context, 0, NULL);

  return gocl_device_get_info (device, NULL);
}

static guint
count_formats (GoclContext *context, GoclBufferFlags flags, GoclImageType type)
{
  g_autolist (GoclImageFormat) formats =
      gocl_context_get_image_formats (context, flags, type, NULL);

  return g_list_length (formats);
}

static gboolean
can_make_image (GoclContext *context, GoclImageType type)
{
  GoclImageFormat format = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_UNORM_INT8 };
  GoclImageDesc desc = { .type = type, .width = 2, .height = 2, .depth = 2, .array_size = 2 };
  g_autoptr (GoclImage) image = gocl_image_new (context, 0, &format, &desc, NULL, NULL);

  return image != NULL;
}

/* A question that the driver failed must not be taken for a no, which would last. */
static void
assert_lacks_nothing (GoclContext *context)
{
  GoclDeviceInfo *info = get_info (context), *known = get_info (test_context ());

  if (gocl_device_info_get_id (info) != gocl_device_info_get_id (known))
    return;
  g_assert_cmpint (gocl_device_info_supports_svm (info), ==, gocl_device_info_supports_svm (known));
  g_assert_cmpuint (gocl_device_info_get_max_sub_devices (info), ==,
                    gocl_device_info_get_max_sub_devices (known));
  for (GoclImageType type = 0; type <= GOCL_IMAGE_TYPE_IMAGE1D_BUFFER; type++)
    {
      g_assert_cmpint (can_make_image (context, type), ==, can_make_image (test_context (), type));
      for (GoclBufferFlags flags = 1; flags <= GOCL_BUFFER_FLAGS_READ_ONLY; flags <<= 1)
        g_assert_cmpuint (count_formats (context, flags, type), ==,
                          count_formats (test_context (), flags, type));
    }
}

static gboolean
use_context (GoclContext *context, GError **error)
{
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  g_autoptr (GoclBuffer) x = NULL;

  if (context == NULL)
    return FALSE;
  device =
      gocl_context_get_device_by_index (context, gocl_context_get_num_devices (context) - 1, NULL);
  queue = gocl_device_get_default_queue (device);
  x = gocl_buffer_new (context, 0, 4, NULL);
  return is_issued (
             gocl_queue_migrate_buffers (queue, &x, 1, GOCL_MIGRATE_FLAGS_NONE, NULL, 0, error)) &&
         check_buffer (x, 0, error);
}

static gboolean
open_a_context (GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclContext) context = NULL;

  gocl_context_new (GOCL_DEVICE_TYPE_DEFAULT, NULL, test_store_result, &result);
  context = gocl_context_new_finish (test_await (&result), error);
  if (context != NULL)
    assert_lacks_nothing (context);
  return use_context (context, error);
}

/* A platform whose driver fails is listed without devices, so as not to hide the others. */
static gboolean
list_platforms (GError **error)
{
  g_autoptr (GPtrArray) platforms = gocl_list_platforms_sync (NULL, error);
  g_autoptr (GPtrArray) infos = platforms != NULL ? gocl_list_devices_sync (NULL, error) : NULL;

  g_assert_true (infos == NULL || (platforms->len > 0 && infos->len > 0));
  return infos != NULL;
}

static const gchar *
prepare_parts (void)
{
  /* Gocl keeps PoCL's sub-devices for good. */
  faults->ignore_devices = test_is_on ("Portable");
  return gocl_device_info_get_max_sub_devices (get_info (test_context ())) < 2
             ? "The device cannot be partitioned in two"
             : NULL;
}

static gboolean
use_an_image (GoclContext *context, GError **error)
{
  g_autoptr (GoclImage) image = gocl_image_new_2d (
      context, GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_SIGNED_INT32, 1, 1, NULL, error);

  return image != NULL && check_ints (gocl_image_read_sync (image, NULL, NULL, error), 4, 0);
}

static gboolean
partition_a_device (GError **error)
{
  g_autoptr (GPtrArray) parts = gocl_device_info_partition_sync (get_info (test_context ()),
                                                                 (guint[]){ 1, 1 }, 2, NULL, error);
  g_autoptr (GoclContext) context = NULL, wrapped = NULL;

  if (parts == NULL || (context = gocl_context_new_for_devices_sync (
                            (GoclDeviceInfo **) parts->pdata, 2, NULL, error)) == NULL)
    return FALSE;
  g_assert_cmpuint (gocl_device_info_get_compute_units (get_info (context)), ==, 1);
  wrapped = gocl_context_wrap_sync (gocl_context_get_context (context), error);
  return wrapped != NULL && use_context (context, error) && use_context (wrapped, error) &&
         use_an_image (context, error);
}

static void
start_job (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, (gint32) gocl_pool_job_get_index (job));
  g_autoptr (GoclEvent) step = test_step (gocl_pool_job_get_queue (job), x, 2, 1, NULL);
  g_autoptr (GoclEvent) read =
      gocl_queue_read_buffer (gocl_pool_job_get_queue (job), x, 0, -1, &step, 1, NULL);

  g_assert_true (gocl_pool_job_return_event (job, read));
}

static void
check_result (GoclDevicePool *pool G_GNUC_UNUSED, guint index, GBytes *bytes, guint *n_results)
{
  g_assert_cmpuint (index, ==, (*n_results)++);
  check_ints (g_bytes_ref (bytes), 1, (gint32) (2 * index + 1));
}

static gboolean
share_out_jobs (GError **error)
{
  g_autoptr (GoclDevicePool) pool =
      gocl_device_pool_new ((GoclDevice *[]){ test_device (), test_device () }, 2, NULL);
  guint n_results = 0;
  gboolean ok;

  g_signal_connect (pool, "job", G_CALLBACK (start_job), NULL);
  g_signal_connect (pool, "result", G_CALLBACK (check_result), &n_results);
  ok = gocl_device_pool_run_sync (pool, 4, NULL, error);
  g_assert_true (!ok || n_results == 4);
  return ok;
}

const Scene device_scenes[] = {
  { .name = "contexts", .play = open_a_context },
  { .name = "platforms",
    .play = list_platforms,
    .only_calls = " clGetPlatformIDs clGetPlatformInfo clGetDeviceIDs " },
  { .name = "sub-devices",
    .play = partition_a_device,
    .prepare = prepare_parts,
    .own_calls = " clCreateSubDevices clRetainDevice clEnqueueMigrateMemObjects " },
  { .name = "device-pool", .play = share_out_jobs },
  { NULL },
};
