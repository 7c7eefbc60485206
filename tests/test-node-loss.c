/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Nodes that die or freeze. */

#include "support/node-test.h"

#include <signal.h>

#define N_PROCESSES 5
#define KILLS_PER_PROCESS 10
#define JOBS_PER_KILL 40
#define SEED 20261225u

#define BIG (64u << 20)

static const gchar source[] = "kernel void spin (volatile global int *x) { while (x[0] == 0); }";

/* A node with a kernel that never ends. */
typedef struct
{
  GoclDevice *device;
  GoclQueue *queue;
  GoclBuffer *buffer;
  GoclKernel *kernel;
  GError *loss; /* as signalled */
} Rig;

static void
on_lost (GoclDevice *device, GError *cause, Rig *rig)
{
  g_assert_true (gocl_device_is_lost (device));
  g_assert_null (rig->loss);
  rig->loss = g_error_copy (cause);
}

static void
init_rig (Rig *rig, guint n_nodes)
{
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GBytes) zeros = NULL;
  g_autoptr (GError) error = NULL;
  GoclContext *context;

  nodes_start (n_nodes);
  nodes_use (n_nodes);
  rig->device = node_test_open (0);
  rig->queue = gocl_device_get_default_queue (rig->device);
  g_signal_connect (rig->device, "lost", G_CALLBACK (on_lost), rig);

  context = gocl_device_get_context (rig->device);
  program = test_build (context, source);
  rig->kernel = gocl_program_get_kernel (program, "spin");
  assert_ok (rig->buffer = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, BIG, &error));
  assert_ok (gocl_kernel_set_argument_buffer (rig->kernel, 0, rig->buffer, &error));
  assert_ok (zeros = gocl_buffer_read_sync (rig->buffer, 0, 4, NULL, &error));
}

static void
clear_rig (Rig *rig)
{
  g_object_unref (rig->kernel);
  g_object_unref (rig->buffer);
  g_object_unref (rig->queue);
  g_object_unref (rig->device);
  g_clear_error (&rig->loss);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rig, clear_rig)

static GoclEvent *
spin (Rig *rig, GoclEvent *wait)
{
  return gocl_queue_launch (rig->queue, rig->kernel, test_one (), &wait, wait != NULL, NULL);
}

static void
assert_lost (GoclEvent *event, const gchar *pattern)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_event_wait_sync (event, NULL, &error), DEVICE_LOST, pattern);
}

static void
await_signal (Rig *rig)
{
  while (rig->loss == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_a_death_fails_every_command (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *never = gocl_user_event_get_event (gate);
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclEvent) running = NULL;
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GoclEvent) held = NULL;
  g_autoptr (GError) error = NULL;

  init_rig (&rig, 1);
  running = spin (&rig, NULL);
  read = gocl_queue_read_buffer (rig.queue, rig.buffer, 0, 4, NULL, 0, NULL);
  held = spin (&rig, never);
  test_await_submission (rig.queue);
  g_usleep (200 * G_TIME_SPAN_MILLISECOND);
  nodes_signal (0, SIGKILL);

  assert_lost (running, "127.0.0.1:11000 is lost");
  assert_lost (read, "127.0.0.1:11000 is lost");
  assert_lost (held, "127.0.0.1:11000 is lost");
  assert_fails (gocl_buffer_read_sync (rig.buffer, 0, 4, NULL, &error), DEVICE_LOST, "11000");
  assert_fails (gocl_remotes_check (&error), NO_DEVICE, "127.0.0.1:11000 is lost");
  await_signal (&rig);
  assert_gocl_error (rig.loss, DEVICE_LOST, "127.0.0.1:11000 is lost: the connection was closed");
}

static void
test_a_death_in_a_transfer_is_no_success (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GBytes) content = g_bytes_new_take (g_strnfill (BIG, 'x'), BIG);
  g_autoptr (GPtrArray) reads = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  init_rig (&rig, 1);
  assert_ok (gocl_buffer_write_sync (rig.buffer, 0, content, NULL, &error));
  for (guint i = 0; i < 4; i++)
    g_ptr_array_add (reads, gocl_queue_read_buffer (rig.queue, rig.buffer, 0, -1, NULL, 0, NULL));
  assert_ok (gocl_event_wait_sync (reads->pdata[0], NULL, &error));
  nodes_signal (0, SIGKILL);

  for (guint i = 0; i < reads->len; i++)
    if (gocl_event_wait_sync (reads->pdata[i], NULL, &error))
      {
        g_autoptr (GBytes) bytes = gocl_event_get_bytes (reads->pdata[i], NULL);

        g_assert_true (g_bytes_equal (bytes, content));
      }
    else
      assert_gocl_error (error, DEVICE_LOST, "11000");
}

static guint
count_descriptors (void)
{
  g_autoptr (GDir) descriptors = g_dir_open ("/proc/self/fd", 0, NULL);
  guint n = 0;

  while (g_dir_read_name (descriptors) != NULL)
    n++;
  return n;
}

static void
test_a_dead_node_costs_nothing_and_the_others_work (void)
{
  g_auto (Rig) rig = { 0 };
  g_auto (CheckedBatch) batch = { 0 };
  g_autoptr (GoclDevice) other = NULL;
  g_autoptr (GoclDevice) local = NULL;
  g_autoptr (GError) error = NULL;
  guint n_descriptors;
  clock_t cpu_time;

  init_rig (&rig, 2);
  n_descriptors = count_descriptors ();
  nodes_signal (0, SIGKILL);
  await_signal (&rig);

  cpu_time = clock ();
  g_usleep (G_TIME_SPAN_SECOND);
  g_assert_cmpint (clock () - cpu_time, <, CLOCKS_PER_SEC / 5);
  g_assert_cmpuint (count_descriptors (), <, n_descriptors + 5);

  other = node_test_open (1);
  local = node_test_open (-1);
  checked_batch_init (&batch, (GoclDevice *[]){ other, local }, 2, 10);
  assert_ok (gocl_device_pool_run_sync (batch.pool, 20, NULL, &error));
  g_assert_cmpuint (batch.n_repeats, ==, 0);
}

/* Neither a kernel nor idleness makes a node talk, so only its answers to questions keep it. */
static void
test_a_freeze_times_out_but_a_long_kernel_does_not (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GoclEvent) running = NULL;
  g_autoptr (GError) error = NULL;

  init_rig (&rig, 2);
  running = spin (&rig, NULL);
  assert_ok (gocl_remotes_set_timeout (3000, &error));
  g_usleep (5 * G_TIME_SPAN_SECOND);
  assert_ok (gocl_remotes_check (&error));
  g_assert_cmpint (gocl_event_get_status (running), ==, GOCL_EVENT_STATUS_PENDING);

  nodes_signal (0, SIGSTOP);
  assert_lost (running, "127.0.0.1:11000 is lost: it has not answered for 3000 ms");

  /* It stays lost. */
  nodes_signal (0, SIGCONT);
  assert_fails (gocl_buffer_read_sync (rig.buffer, 0, 4, NULL, &error), DEVICE_LOST, "11000");
}

/* Each of these waits inside a call of the driver, where no event can be polled. */
static void
test_a_freeze_ends_builds_allocations_and_writes (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GBytes) content = g_bytes_new_take (g_malloc0 (BIG), BIG);
  g_autoptr (GoclQueue) queue = NULL;
  g_autoptr (GoclEvent) write = NULL;
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GoclBuffer) fresh = NULL;
  g_autoptr (GAsyncResult) built = NULL;
  g_autoptr (GError) error = NULL;
  GoclContext *context;

  init_rig (&rig, 1);
  context = gocl_device_get_context (rig.device);
  assert_ok (queue = gocl_queue_new (rig.device, GOCL_QUEUE_FLAGS_NONE, &error));
  assert_ok (gocl_queue_get_queue_sync (queue, &error));
  nodes_signal (0, SIGSTOP);
  assert_ok (gocl_remotes_set_timeout (1000, &error));

  write = gocl_queue_write_buffer (queue, rig.buffer, 0, content, NULL, 0, NULL);
  program = gocl_program_new (context, (const gchar *[]){ "kernel void k (global int *x) {}" }, 1);
  gocl_program_build (program, NULL, NULL, test_store_result, &built);
  assert_ok (fresh = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &error));

  assert_fails (gocl_buffer_read_sync (fresh, 0, -1, NULL, &error), DEVICE_LOST, "not answered");
  assert_lost (write, "not answered");
  assert_fails (gocl_program_build_finish (program, test_await (&built), &error), DEVICE_LOST, "");
}

static void
test_builds_on_a_dead_node_name_it (void)
{
  g_auto (Rig) rig = { 0 };
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GoclProgram) fresh = NULL;
  g_autoptr (GoclProgram) loaded = NULL;
  g_autoptr (GError) error = NULL;
  GoclContext *context;

  init_rig (&rig, 1);
  context = gocl_device_get_context (rig.device);
  assert_ok (binary = gocl_program_save_binary_sync (gocl_kernel_get_program (rig.kernel), NULL, 0,
                                                     NULL, &error));
  nodes_signal (0, SIGKILL);
  assert_fails (gocl_buffer_read_sync (rig.buffer, 0, 4, NULL, &error), DEVICE_LOST, "");

  fresh = gocl_program_new (context, (const gchar *[]){ "kernel void k (global int *x) {}" }, 1);
  assert_fails (gocl_program_build_sync_full (fresh, NULL, &error), DEVICE_LOST, ":11000 is lost");
  assert_fails (gocl_program_compile_sync (fresh, NULL, 0, NULL, NULL, NULL, &error), DEVICE_LOST,
                ":11000 is lost");
  assert_ok (loaded = gocl_program_new_from_binary (context, binary, &error));
  assert_fails (gocl_program_build_sync_full (loaded, NULL, &error), DEVICE_LOST, ":11000 is lost");
}

/* The time limit of the test would end a hang. */
static void
test_exit_does_not_wait_for_a_frozen_node (void)
{
  static Rig rig;
  g_autoptr (GoclEvent) running = NULL;
  g_autoptr (GError) error = NULL;

  init_rig (&rig, 1);
  assert_ok (gocl_remotes_set_timeout (86400000, &error));
  nodes_signal (0, SIGSTOP);
  running = spin (&rig, NULL);
  g_usleep (100 * G_TIME_SPAN_MILLISECOND);
  g_assert_cmpint (gocl_event_get_status (running), ==, GOCL_EVENT_STATUS_PENDING);
}

/* Kills a node a little after it has been given its nth job. */
typedef struct
{
  guint node;
  gint n_jobs_before;
  gulong delay;
  GThread *thread;
} Killer;

static gpointer
kill_later (gpointer data)
{
  Killer *killer = data;

  g_usleep (killer->delay);
  nodes_signal (killer->node, SIGKILL);
  return NULL;
}

static void
count_down (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job G_GNUC_UNUSED, Killer *killer)
{
  if (killer->n_jobs_before-- == 0)
    killer->thread = g_thread_new (NULL, kill_later, killer);
}

/* In one context the victim comes first, so that the input of every job passes through it. */
static GPtrArray *
open_pair (gint victim, gboolean is_one_context)
{
  const gint indices[] = { victim, KILLS_PER_PROCESS };
  g_autoptr (GoclContext) context = is_one_context ? node_test_open_together (indices, 2) : NULL;
  GPtrArray *devices = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < 2; i++)
    g_ptr_array_add (devices, is_one_context ? gocl_context_get_device_by_index (context, i, NULL)
                                             : node_test_open (indices[i]));
  return devices;
}

static void
check_kills (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED + g_str_hash (g_test_get_path ()));
  g_autoptr (GError) error = NULL;
  guint n_repeats = 0;

  nodes_start (KILLS_PER_PROCESS + 1);
  nodes_use (KILLS_PER_PROCESS + 1);
  assert_ok (gocl_remotes_set_timeout (60000, &error));

  for (guint i = 0; i < KILLS_PER_PROCESS; i++)
    {
      Killer killer = { i, g_rand_int_range (rand, 0, JOBS_PER_KILL * 3 / 4),
                        g_rand_int_range (rand, 0, 2000), NULL };
      g_autoptr (GPtrArray) pair = open_pair ((gint) i, i % 2 == 1);
      g_auto (CheckedBatch) batch = { 0 };

      checked_batch_init (&batch, (GoclDevice **) pair->pdata, 2, 2000);
      g_signal_connect (batch.pool, "job", G_CALLBACK (count_down), &killer);
      assert_ok (gocl_device_pool_run_sync (batch.pool, JOBS_PER_KILL, NULL, &error));
      g_thread_join (killer.thread);

      g_assert_cmpuint (batch.n_results, ==, JOBS_PER_KILL);
      g_assert_cmpuint (batch.n_starts, ==, JOBS_PER_KILL + batch.n_repeats);
      g_assert_false (gocl_device_is_lost (pair->pdata[1]));
      n_repeats += batch.n_repeats;
    }
  g_assert_cmpuint (n_repeats, >, 0);
}

static void
add_kills (void)
{
  for (guint i = 0; i < N_PROCESSES; i++)
    {
      g_autofree gchar *path =
          g_strdup_printf ("/node-loss/a-batch-survives-a-kill/%u-to-%u", i * KILLS_PER_PROCESS + 1,
                           (i + 1) * KILLS_PER_PROCESS);

      node_test_add (path, check_kills);
    }
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  add_kills ();
  node_test_add ("/node-loss/a-death-fails-every-command", test_a_death_fails_every_command);
  node_test_add ("/node-loss/a-death-in-a-transfer-is-no-success",
                 test_a_death_in_a_transfer_is_no_success);
  node_test_add ("/node-loss/a-dead-node-costs-nothing-and-the-others-work",
                 test_a_dead_node_costs_nothing_and_the_others_work);
  node_test_add ("/node-loss/a-freeze-times-out-but-a-long-kernel-does-not",
                 test_a_freeze_times_out_but_a_long_kernel_does_not);
  node_test_add ("/node-loss/a-freeze-ends-builds-allocations-and-writes",
                 test_a_freeze_ends_builds_allocations_and_writes);
  node_test_add ("/node-loss/builds-on-a-dead-node-name-it", test_builds_on_a_dead_node_name_it);
  node_test_add ("/node-loss/exit-does-not-wait-for-a-frozen-node",
                 test_exit_does_not_wait_for_a_frozen_node);
  return g_test_run ();
}
