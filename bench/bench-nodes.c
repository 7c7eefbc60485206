/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pool over pocld servers of one core each, and what a command costs on a node. It needs
 * GOCL_TEST_POCL_PREFIX, as the tests of nodes do, and two idle cores. */

#include "harness.h"
#include "tests/support/nodes.h"

#define N_NODES 2
#define N_JOBS 40
#define WORDS 64
#define STEPS 280000u
#define ROUNDS 5
#define TRANSFER_SIZE ((gsize) 32 << 20)

/* @repeats slows a device down without changing its results. It runs in work-groups of one, as a
 * chain of dependent steps, whose time is steady. Vectorised over a group, its time swings by half
 * with whatever a virtual machine's neighbour does on the same core. */
static const gchar source[] =
    "kernel void churn (volatile global uint *x, uint first, uint steps, uint repeats) {"
    "  for (uint r = 0; r < repeats; r++) {"
    "    x[get_global_id (0)] = first + get_global_id (0);"
    "    uint v = x[get_global_id (0)];"
    "    for (uint i = 0; i < steps; i++) v = v * 1664525u + 1013904223u;"
    "    x[get_global_id (0)] = v; } }";

typedef struct
{
  GoclDevice *device;
  GoclKernel *kernel;
  GoclBuffer *buffer;
  guint repeats;
} Node;

static Node nodes[N_NODES];
static Node *members; /* of the running pool */
static guint steps = STEPS;
static guint32 factor, offset; /* all steps as one */
static guint n_results;

static void
set_steps (guint n)
{
  steps = n;
  factor = 1;
  offset = 0;
  for (guint i = 0; i < n; i++)
    {
      factor *= 1664525u;
      offset = offset * 1664525u + 1013904223u;
    }
}

static void
open_node (Node *node, GoclDeviceInfo *info)
{
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclProgram) program = NULL;

  CHECK (context = gocl_context_new_for_devices_sync (&info, 1, NULL, &bench_error));
  CHECK (program = gocl_program_new_full (context, (const gchar *[]){ source }, 1, &bench_error));
  CHECK (gocl_program_build_sync_full (program, NULL, &bench_error));
  CHECK (node->kernel = gocl_program_get_kernel_full (program, "churn", &bench_error));
  CHECK (node->buffer =
             gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, TRANSFER_SIZE, &bench_error));
  node->device = gocl_context_get_device_by_index (context, 0, NULL);
}

static void
on_job (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job)
{
  Node *node = &members[gocl_pool_job_get_device_index (job)];
  const guint numbers[] = { gocl_pool_job_get_index (job) * WORDS, steps, node->repeats };
  const gsize one = 1;
  g_autoptr (GoclRange) range = gocl_range_new_1d (WORDS);
  g_autoptr (GoclEvent) launch = NULL;
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GoclBuffer) buffer = NULL;
  GoclQueue *queue = gocl_pool_job_get_queue (job);

  CHECK (buffer =
             gocl_buffer_new (gocl_device_get_context (node->device), GOCL_BUFFER_FLAGS_READ_WRITE,
                              WORDS * sizeof (guint32), &bench_error));
  CHECK (gocl_kernel_set_argument_buffer (node->kernel, 0, buffer, &bench_error));
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    CHECK (
        gocl_kernel_set_argument (node->kernel, i + 1, sizeof (guint), &numbers[i], &bench_error));
  CHECK (gocl_range_set_local (range, &one, 1, &bench_error));
  CHECK (launch = gocl_queue_launch (queue, node->kernel, range, NULL, 0, &bench_error));
  CHECK (read = gocl_queue_read_buffer (queue, buffer, 0, -1, NULL, 0, &bench_error));
  gocl_pool_job_return_event (job, read);
}

static void
on_result (GoclDevicePool *pool G_GNUC_UNUSED, guint index, GBytes *bytes)
{
  const guint32 *words = g_bytes_get_data (bytes, NULL);

  CHECK (index == n_results++);
  for (guint i = 0; i < WORDS; i++)
    CHECK (words[i] == (index * WORDS + i) * factor + offset);
}

static gdouble
run_batch (guint first, guint n, guint slowness, guint n_jobs)
{
  GoclDevice *devices[] = { nodes[0].device, nodes[1].device };
  g_autoptr (GoclDevicePool) pool = gocl_device_pool_new (devices + first, n, NULL);
  gdouble start = bench_now ();

  members = nodes + first;
  nodes[0].repeats = 1;
  nodes[1].repeats = slowness;
  n_results = 0;
  g_signal_connect (pool, "job", G_CALLBACK (on_job), NULL);
  g_signal_connect (pool, "result", G_CALLBACK (on_result), NULL);
  CHECK (gocl_device_pool_run_sync (pool, n_jobs, NULL, &bench_error));
  CHECK (n_results == n_jobs);
  return bench_now () - start;
}

static gdouble
run_on_one (void)
{
  return run_batch (0, 1, 1, N_JOBS);
}

static gdouble
run_on_two (void)
{
  return run_batch (0, 2, 1, N_JOBS);
}

/* A quarter of the jobs, scaled up. */
static gdouble
run_on_slow (void)
{
  return 4 * run_batch (1, 1, 4, N_JOBS / 4);
}

static gdouble
run_on_fast_and_slow (void)
{
  return run_batch (0, 2, 4, N_JOBS);
}

static void
measure_pool (void)
{
  const BenchFunc ways[] = { run_on_one, run_on_two, run_on_slow, run_on_fast_and_slow };
  gdouble ms[G_N_ELEMENTS (ways)];

  set_steps (STEPS);
  bench_compare (ways, G_N_ELEMENTS (ways), ROUNDS, ms);
  for (gsize i = 0; i < G_N_ELEMENTS (ms); i++)
    ms[i] /= 1000;

  bench_report ("Jobs a second, two nodes against one", "1/s", 1000 * N_JOBS / ms[1],
                1000 * N_JOBS / ms[0], AT_LEAST, 1.8);
  bench_report ("Fast and slow node against the ideal split", "ms", ms[3],
                1 / (1 / ms[0] + 1 / ms[2]), AT_MOST, 1.1);
  g_print ("%-52s %9.2f\n", "  how much slower the slow node is", ms[2] / ms[0]);
}

static gdouble
time_read (gssize size)
{
  gdouble start = bench_now ();
  g_autoptr (GBytes) bytes = NULL;

  CHECK (bytes = gocl_buffer_read_sync (nodes[0].buffer, 0, size, NULL, &bench_error));
  return bench_now () - start;
}

/* Data both ways, as a job has it. */
static gdouble
time_exchange (GBytes *content)
{
  gdouble start = bench_now ();

  CHECK (gocl_buffer_write_sync (nodes[0].buffer, 0, content, NULL, &bench_error));
  time_read ((gssize) g_bytes_get_size (content));
  return bench_now () - start;
}

static void
measure_costs (void)
{
  g_autoptr (GBytes) content = g_bytes_new_take (g_strnfill (TRANSFER_SIZE, 'x'), TRANSFER_SIZE);
  g_autoptr (GBytes) copy = NULL;
  g_autoptr (GBytes) small = g_bytes_new_from_bytes (content, 0, 1024);
  gdouble trips[1000], exchanges[100], writes[ROUNDS], reads[ROUNDS], cpu_time;
  const gdouble mib = (gdouble) TRANSFER_SIZE / (1 << 20);
  const guint n_jobs = 2000;

  for (guint i = 0; i < ROUNDS; i++)
    {
      writes[i] = bench_now ();
      CHECK (gocl_buffer_write_sync (nodes[0].buffer, 0, content, NULL, &bench_error));
      writes[i] = bench_now () - writes[i];
      reads[i] = time_read (-1);
    }
  CHECK (copy = gocl_buffer_read_sync (nodes[0].buffer, 0, -1, NULL, &bench_error));
  CHECK (g_bytes_equal (copy, content));
  for (gsize i = 0; i < G_N_ELEMENTS (trips); i++)
    trips[i] = time_read (4);

  for (gsize i = 0; i < G_N_ELEMENTS (exchanges); i++)
    exchanges[i] = time_exchange (small);

  set_steps (1);
  cpu_time = bench_clock (CLOCK_PROCESS_CPUTIME_ID);
  run_batch (0, 2, 1, n_jobs);
  cpu_time = bench_clock (CLOCK_PROCESS_CPUTIME_ID) - cpu_time;

  g_print ("%-52s %9.2f us\n", "Round trip of a small read",
           bench_median (trips, G_N_ELEMENTS (trips)));
  g_print ("%-52s %9.2f us\n", "A small write, then a read",
           bench_median (exchanges, G_N_ELEMENTS (exchanges)));
  g_print ("%-52s %9.2f MiB/s\n", "Write to a node", 1e6 * mib / bench_median (writes, ROUNDS));
  g_print ("%-52s %9.2f MiB/s\n", "Read from a node", 1e6 * mib / bench_median (reads, ROUNDS));
  g_print ("%-52s %9.2f us\n", "The client's processor time for an empty job", cpu_time / n_jobs);
}

int
main (void)
{
  const gchar *reason = nodes_enter_namespace ();
  g_autoptr (GPtrArray) all = NULL;

  if (reason != NULL || g_get_num_processors () < N_NODES)
    {
      g_print ("\nRemote nodes: skipped. %s\n", reason != NULL ? reason : "It takes two cores");
      return 0;
    }

  for (guint i = 0; i < N_NODES; i++)
    {
      nodes_start_full (i, 1, (gint) i);
      nodes_await (i);
    }
  nodes_use (N_NODES);
  bench_start ("Remote nodes over loopback");
  CHECK (gocl_remotes_check (&bench_error));
  CHECK (all = gocl_list_devices_sync (NULL, &bench_error));
  for (guint i = 0; i < N_NODES; i++)
    open_node (&nodes[i], all->pdata[all->len - N_NODES + i]);

  measure_pool ();
  measure_costs ();
  return 0;
}
