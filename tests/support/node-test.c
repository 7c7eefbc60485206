/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "node-test.h"

#define WORDS 256
#define MULTIPLIER 1664525u

static const gchar source[] = "kernel void churn (global uint *x, uint rounds) {"
                              "  uint v = x[get_global_id (0)];"
                              "  for (uint i = 0; i < rounds; i++) v = (v ^ v >> 7) * 1664525u + i;"
                              "  x[get_global_id (0)] = v; }";

static const gchar *reason_to_skip;

void
node_test_init (int *argc, char ***argv)
{
  reason_to_skip = nodes_enter_namespace ();
  g_test_init (argc, argv, NULL);
}

static void
run_apart (gconstpointer func)
{
  if (reason_to_skip != NULL)
    g_test_skip (reason_to_skip);
  else if (g_test_subprocess ())
    ((GTestFunc) func) ();
  else
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      g_test_trap_assert_stderr ("");
    }
}

void
node_test_add (const gchar *path, GTestFunc func)
{
  g_test_add_data_func (path, func, run_apart);
}

static GoclDeviceInfo *
find_device (GPtrArray *all, gint index)
{
  g_autofree gchar *wanted = index >= 0 ? g_strconcat (nodes_address (index), "/0", NULL) : NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < all->len; i++)
    if (g_strcmp0 (gocl_device_info_get_address (all->pdata[i]), wanted) == 0)
      return all->pdata[i];
  assert_ok (gocl_remotes_check (&error));
  g_assert_not_reached ();
}

GoclContext *
node_test_open_together (const gint *indices, guint n)
{
  g_autofree GoclDeviceInfo **infos = g_new (GoclDeviceInfo *, n);
  g_autoptr (GPtrArray) all = NULL;
  g_autoptr (GError) error = NULL;
  GoclContext *context;

  assert_ok (all = gocl_list_devices_sync (NULL, &error));
  for (guint i = 0; i < n; i++)
    infos[i] = find_device (all, indices[i]);
  assert_ok (context = gocl_context_new_for_devices_sync (infos, n, NULL, &error));
  return context;
}

GoclDevice *
node_test_open (gint index)
{
  g_autoptr (GoclContext) context = node_test_open_together (&index, 1);

  return gocl_context_get_device_by_index (context, 0, NULL);
}

static GoclEvent *
issue_job (CheckedBatch *batch, GoclPoolJob *job, GError **error)
{
  GoclDevice *device = gocl_pool_job_get_device (job);
  GoclKernel *kernel = batch->kernels->pdata[gocl_pool_job_get_device_index (job)];
  GoclQueue *queue = gocl_pool_job_get_queue (job);
  g_autoptr (GoclRange) range = gocl_range_new_1d (WORDS);
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GoclEvent) launch = NULL;
  g_autoptr (GBytes) input = NULL;
  guint32 words[WORDS];

  for (guint i = 0; i < WORDS; i++)
    words[i] = gocl_pool_job_get_index (job) * WORDS + i;
  input = g_bytes_new (words, sizeof words);
  buffer = gocl_buffer_new_from_bytes (gocl_device_get_context (device),
                                       GOCL_BUFFER_FLAGS_READ_WRITE, input, error);
  if (buffer == NULL || !gocl_kernel_set_argument_buffer (kernel, 0, buffer, error) ||
      !gocl_kernel_set_argument (kernel, 1, sizeof batch->rounds, &batch->rounds, error) ||
      (launch = gocl_queue_launch (queue, kernel, range, NULL, 0, error)) == NULL)
    return NULL;
  return gocl_queue_read_buffer (queue, buffer, 0, -1, NULL, 0, error);
}

static void
on_job (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job, gpointer data)
{
  CheckedBatch *batch = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclEvent) event = issue_job (batch, job, &error);

  g_assert_no_error (error);
  g_assert_true (gocl_pool_job_return_event (job, event));
  batch->n_starts++;
  batch->n_repeats += gocl_pool_job_get_attempt (job) > 0;
}

static void
on_result (GoclDevicePool *pool G_GNUC_UNUSED, guint index, GBytes *bytes, gpointer data)
{
  CheckedBatch *batch = data;
  guint32 words[WORDS];

  for (guint i = 0; i < WORDS; i++)
    words[i] = index * WORDS + i;
  for (guint round = 0; round < batch->rounds; round++)
    for (guint i = 0; i < WORDS; i++)
      words[i] = (words[i] ^ words[i] >> 7) * MULTIPLIER + round;

  g_assert_cmpuint (index, ==, batch->n_results);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), words, sizeof words);
  batch->n_results++;
}

void
checked_batch_init (CheckedBatch *batch, GoclDevice **devices, gsize n, guint rounds)
{
  g_autoptr (GError) error = NULL;

  *batch = (CheckedBatch){ .kernels = g_ptr_array_new_with_free_func (g_object_unref),
                           .rounds = rounds };
  assert_ok (batch->pool = gocl_device_pool_new (devices, n, &error));
  for (gsize i = 0; i < n; i++)
    {
      g_autoptr (GoclProgram) program = test_build (gocl_device_get_context (devices[i]), source);

      g_ptr_array_add (batch->kernels, gocl_program_get_kernel (program, "churn"));
    }
  g_signal_connect (batch->pool, "job", G_CALLBACK (on_job), batch);
  g_signal_connect (batch->pool, "result", G_CALLBACK (on_result), batch);
}

void
checked_batch_clear (CheckedBatch *batch)
{
  g_clear_object (&batch->pool);
  g_clear_pointer (&batch->kernels, g_ptr_array_unref);
}
