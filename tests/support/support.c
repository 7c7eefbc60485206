/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

#include <dlfcn.h>
#include <string.h>

#define DEADLINE_SECONDS 120

static const gchar *const source =
    "kernel void advance (global int *x, int mul, int add) { x[0] = as_int ((uint) x[0] * mul + "
    "add); }\n"
    "kernel void slow (global int *x, int n) {\n"
    "  uint a = x[0];\n"
    "  for (int i = 0; i < n; i++) for (int j = 0; j < 1000; j++) a = a * a + (a >> 7) + j;\n"
    "  x[0] += 1 + (a == 0x9e3779b9);\n"
    "}\n";

void
test_assert_error (const gchar *where,
                   GError **error,
                   GQuark domain,
                   gint code,
                   const gchar *pattern)
{
  g_autofree gchar *glob = g_strconcat ("*", pattern, "*", NULL);

  if (*error == NULL)
    g_error ("%s: no error, where '%s' was expected", where, pattern);
  if (!g_error_matches (*error, domain, code) || !g_pattern_match_simple (glob, (*error)->message))
    g_error ("%s: expected code %d and '%s', got code %d and '%s'", where, code, pattern,
             (*error)->code, (*error)->message);
  g_clear_error (error);
}

void
test_keep_waiting (const gchar *where, const gchar *condition, gint64 since)
{
  if (g_get_monotonic_time () - since > DEADLINE_SECONDS * G_TIME_SPAN_SECOND)
    g_error ("%s: (%s) is still false after %d s", where, condition, DEADLINE_SECONDS);
  g_usleep (1000);
}

gpointer
test_load_layer (const gchar *name)
{
  g_autofree gchar *file = g_strconcat (name, ".so", NULL);
  g_autofree gchar *path = g_test_build_filename (G_TEST_BUILT, "layers", ".libs", file, NULL);
  const gchar *copy = g_getenv ("GOCL_TEST_LAYERS");
  const gchar *old = copy != NULL ? copy : g_getenv ("OPENCL_LAYERS");
  g_autofree gchar *layers =
      old != NULL && strstr (old, path) != NULL ? g_strdup (old) : g_strjoin (":", path, old, NULL);
  gpointer layer = dlopen (path, RTLD_NOW);

  if (layer == NULL)
    g_error ("%s", dlerror ());

  /* The loader cuts its variable at the first colon, in place, so a child process needs a copy. */
  g_setenv ("GOCL_TEST_LAYERS", layers, TRUE);
  g_setenv ("OPENCL_LAYERS", layers, TRUE);
  return dlsym (layer, "switches");
}

GoclQueue *
test_queue (void)
{
  static GoclQueue *queue;

  if (g_once_init_enter (&queue))
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GoclContext) context = NULL;
      g_autoptr (GoclDevice) device = NULL;

      assert_ok (context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
      assert_ok (device = gocl_context_get_device_by_index (context, 0, &error));
      g_test_message ("Device: %s", gocl_device_get_name (device));
      g_once_init_leave (&queue, gocl_device_get_default_queue (device));
    }
  return queue;
}

GoclDevice *
test_device (void)
{
  return gocl_queue_get_device (test_queue ());
}

GoclContext *
test_context (void)
{
  return gocl_device_get_context (test_device ());
}

gboolean
test_is_on (const gchar *platform)
{
  g_autofree gchar *name = NULL;

  g_object_get (test_device (), "platform-name", &name, NULL);
  return strstr (name, platform) != NULL;
}

gboolean
test_skip_on (const gchar *platform, const gchar *reason)
{
  if (!test_is_on (platform))
    return FALSE;
  g_test_skip_printf ("%s: %s", platform, reason);
  return TRUE;
}

GoclQueue *
test_new_sub_device_queue (void)
{
  GoclDeviceInfo *whole = gocl_device_get_info (test_device (), NULL);
  g_autoptr (GPtrArray) parts = NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GError) error = NULL;

  if (gocl_device_info_get_max_sub_devices (whole) < 2)
    {
      g_test_skip ("The device cannot be partitioned");
      return NULL;
    }
  assert_ok (parts = gocl_device_info_partition_sync (whole, &(guint){ 1 }, 1, NULL, &error));
  assert_ok (context = gocl_context_new_for_devices_sync ((GoclDeviceInfo **) parts->pdata, 1, NULL,
                                                          &error));
  assert_ok (device = gocl_context_get_device_by_index (context, 0, &error));
  return gocl_device_get_default_queue (device);
}

GoclQueue *
test_new_queue (void)
{
  g_autoptr (GError) error = NULL;
  GoclQueue *queue;

  assert_ok (queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_NONE, &error));
  return queue;
}

GoclProgram *
test_build (GoclContext *context, const gchar *text)
{
  g_autoptr (GError) error = NULL;
  GoclProgram *program;

  assert_ok (program = gocl_program_new_full (context, &text, 1, &error));
  assert_ok (gocl_program_build_sync_full (program, NULL, &error));
  return program;
}

GoclKernel *
test_kernel (const gchar *text, const gchar *name)
{
  static GMutex mutex;
  static GHashTable *programs;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autoptr (GError) error = NULL;
  GoclKernel *kernel;

  if (programs == NULL)
    programs = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (programs, text))
    g_hash_table_insert (programs, g_strdup (text), test_build (test_context (), text));

  assert_ok (kernel =
                 gocl_program_get_kernel_full (g_hash_table_lookup (programs, text), name, &error));
  return kernel;
}

GoclBuffer *
test_new_ints (gsize n, gint32 value)
{
  gint32 *ints = g_new (gint32, n);
  g_autoptr (GBytes) bytes = g_bytes_new_take (ints, n * sizeof *ints);
  g_autoptr (GError) error = NULL;
  GoclBuffer *buffer;

  for (gsize i = 0; i < n; i++)
    ints[i] = value;
  assert_ok (buffer = gocl_buffer_new_from_bytes (test_context (), GOCL_BUFFER_FLAGS_READ_WRITE,
                                                  bytes, &error));
  return buffer;
}

gint32
test_read_int (GoclBuffer *buffer)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;

  assert_ok (bytes = gocl_buffer_read_sync (buffer, 0, sizeof (gint32), NULL, &error));
  return *(const gint32 *) g_bytes_get_data (bytes, NULL);
}

GBytes *
test_random_bytes (gsize size)
{
  guint32 *words = g_new (guint32, size / 4 + 1);
  guint32 state = (guint32) g_test_rand_int ();

  for (gsize i = 0; i <= size / 4; i++)
    {
      state = state * 1664525 + 1013904223;
      words[i] = state ^ (state >> 15);
    }
  return g_bytes_new_take (words, size);
}

GoclKernel *
test_step_kernel (GoclBuffer *x, gint32 mul, gint32 add)
{
  GoclKernel *kernel = test_kernel (source, "advance");
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_set_argument_int32 (kernel, 1, 1, &mul, &error));
  assert_ok (gocl_kernel_set_argument_int32 (kernel, 2, 1, &add, &error));
  return kernel;
}

GoclEvent *
test_step (GoclQueue *queue, GoclBuffer *x, gint32 mul, gint32 add, GoclEvent *wait)
{
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, mul, add);
  g_autoptr (GError) error = NULL;
  GoclEvent *event;

  assert_ok (event = gocl_queue_launch (queue != NULL ? queue : test_queue (), kernel, test_one (),
                                        &wait, wait != NULL, &error));
  return event;
}

static GoclKernel *
new_slow_kernel (GoclBuffer *x, gint32 rounds)
{
  GoclKernel *kernel = test_kernel (source, "slow");
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_set_argument_int32 (kernel, 1, 1, &rounds, &error));
  return kernel;
}

static gint64
time_slow_kernel (gint32 rounds)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = new_slow_kernel (x, rounds);
  g_autoptr (GError) error = NULL;
  gint64 least = G_MAXINT64;

  for (guint i = 0; i < 3; i++)
    {
      gint64 start = g_get_monotonic_time ();

      assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
      least = MIN (least, g_get_monotonic_time () - start);
    }
  return least;
}

GoclKernel *
test_slow_kernel (GoclBuffer *x, guint milliseconds)
{
  static gdouble rounds_per_millisecond;

  for (gint32 rounds = 1; rounds_per_millisecond == 0 && !test_is_on ("rusticl"); rounds *= 4)
    {
      gint64 time = time_slow_kernel (rounds);

      if (time > 10000)
        rounds_per_millisecond = 1000.0 * rounds / (gdouble) time;
    }
  return new_slow_kernel (x, (gint32) (1 + milliseconds * rounds_per_millisecond));
}

cl_event
test_plug (GoclQueue *queue)
{
  cl_command_queue raw = gocl_queue_get_queue_sync (queue, NULL);
  cl_event plug;

  if (test_skip_on ("Oclgrind", "it runs commands inside clFlush(), where a user event would hang"))
    return NULL;
  plug = clCreateUserEvent (gocl_context_get_context (test_context ()), NULL);
  g_assert_cmpint (clEnqueueBarrierWithWaitList (raw, 1, &plug, NULL), ==, CL_SUCCESS);
  return plug;
}

void
test_unplug (cl_event plug)
{
  g_assert_cmpint (clSetUserEventStatus (plug, CL_COMPLETE), ==, CL_SUCCESS);
  clReleaseEvent (plug);
}

/* A measurement lasts 50 ms. */
void
test_expire_measurements (void)
{
  g_usleep (60000);
}

static gboolean
raise_flag (cl_command_queue queue G_GNUC_UNUSED,
            const cl_mem *reads G_GNUC_UNUSED,
            const cl_mem *writes G_GNUC_UNUSED,
            cl_event *event G_GNUC_UNUSED,
            gpointer flag,
            GError **error G_GNUC_UNUSED)
{
  g_atomic_int_set ((gint *) flag, TRUE);
  return TRUE;
}

void
test_await_submission (GoclQueue *queue)
{
  gint flag = FALSE;

  g_object_unref (gocl_queue_enqueue_raw (queue, "flag", NULL, 0, NULL, 0, raise_flag, &flag, NULL,
                                          NULL, 0, NULL));
  wait_until (g_atomic_int_get (&flag));
}

/* A queue runs in order whatever is free to start, so a command on fresh memory comes last. */
void
test_drain (GoclQueue *queue)
{
  GoclContext *context = gocl_device_get_context (gocl_queue_get_device (queue));
  g_autoptr (GoclBuffer) fresh = NULL;
  g_autoptr (GoclEvent) last = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (fresh = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &error));
  assert_ok (last = gocl_queue_read_buffer (queue, fresh, 0, -1, NULL, 0, &error));
  assert_ok (gocl_event_wait_sync (last, NULL, &error));
}

const GoclRange *
test_one (void)
{
  static GoclRange *one;

  if (g_once_init_enter (&one))
    g_once_init_leave (&one, gocl_range_new_1d (1));
  return one;
}

void
test_store_result (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  GAsyncResult **stored = data;

  g_assert_null (*stored);
  *stored = g_object_ref (result);
}

static gboolean
miss_deadline (gpointer data G_GNUC_UNUSED)
{
  g_error ("An operation has not called back after %d s", DEADLINE_SECONDS);
  return G_SOURCE_REMOVE;
}

GAsyncResult *
test_await (GAsyncResult **result)
{
  GMainContext *context = g_main_context_get_thread_default ();
  g_autoptr (GSource) deadline = g_timeout_source_new_seconds (DEADLINE_SECONDS);

  g_source_set_callback (deadline, miss_deadline, NULL, NULL);
  g_source_attach (deadline, context);
  while (*result == NULL)
    g_main_context_iteration (context, TRUE);
  g_source_destroy (deadline);
  return *result;
}
