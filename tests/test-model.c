/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Random programs of commands, on several queues, threads and main contexts, against a plain
 * sequential model. GOCL_TEST_OPERATIONS sets their total length. */

#include "support/support.h"

#include "gocl/memory/gocl-buffer-memory.h"

#include <unistd.h>

#define THREADS 3
#define QUEUES 3
#define PARTS 4
#define STEPS 100 /* of one program */

static const gchar *const source =
    "kernel void stir (global uint *x, uint stride, uint add) {"
    "  size_t i = get_global_id (0) * stride; x[i] = 3 * x[i] + add; }";

/* The buffer has PARTS parts, of which the first word counts. These are it and its sub-buffers. */
static const struct
{
  guint first, count;
} views[] = { { 0, PARTS }, { 0, 1 }, { 1, 1 }, { 2, 1 }, { 3, 1 }, { 0, 2 }, { 1, 2 }, { 2, 2 } };

typedef enum
{
  USER_EVENT,
  WRITE,
  LAUNCH,
  COPY,
  GRAPH,
  READ,
  ASYNC_READ,
} Kind;

typedef struct
{
  Kind kind;
  guint view, source; /* a copy or a graph goes from the view @source */
  guint repeat;       /* of a graph */
  guint32 value;
  gint wait; /* an earlier step, or -1 */

  GoclUserEvent *user_event;
  GoclEvent *event; /* NULL once dropped */
  GCancellable *cancellable;
  GAsyncResult *result;
  GoclEventStatus
      status; /* set when it is cancelled or a user event ends; otherwise by the model */
} Step;

typedef struct
{
  GRand *rand;
  guint64 n_programs;
  gsize part_size;
  GoclKernel *kernel;
  GoclGraph *graph;
  GoclBuffer *buffers[G_N_ELEMENTS (views)];
  Step steps[STEPS];

  guint32 values[PARTS];
  gboolean is_poisoned[PARTS];
} Actor;

static GoclQueue *queues[QUEUES];

static guint
pick (Actor *actor, guint n)
{
  return (guint) g_rand_int_range (actor->rand, 0, (gint32) n);
}

/* Sub-buffers are dropped and made anew, with commands pending on them. */
static GoclBuffer *
get_buffer (Actor *actor, guint view)
{
  g_autoptr (GError) error = NULL;

  if (view > 0 && pick (actor, 8) == 0)
    g_clear_object (&actor->buffers[view]);
  if (actor->buffers[view] == NULL)
    assert_ok (actor->buffers[view] = gocl_buffer_create_sub_buffer (
                   actor->buffers[0], 0, views[view].first * actor->part_size,
                   (gssize) (views[view].count * actor->part_size), &error));
  return actor->buffers[view];
}

static GBytes *
new_content (Actor *actor, const Step *step)
{
  gsize size = views[step->view].count * actor->part_size;
  guint32 *words = g_malloc0 (size);

  for (guint i = 0; i < views[step->view].count; i++)
    words[i * actor->part_size / 4] = step->value + i;
  return g_bytes_new_take (words, size);
}

/* Stirs one part, copies it over another, and stirs that. */
static GoclGraph *
build_graph (Actor *actor)
{
  g_autoptr (GoclGraphBuilder) builder = gocl_graph_builder_new (test_context ());
  const GoclSlot *from = gocl_slot ("from"), *to = gocl_slot ("to");
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_graph_builder_add_launch (builder, actor->kernel, test_one (), NULL,
                                            GOCL_ARGS (from, 0, gocl_slot ("add")), &error));
  assert_ok (
      gocl_graph_builder_add_copy (builder, GOCL_ARG (from), 0, GOCL_ARG (to), 0, -1, &error));
  assert_ok (gocl_graph_builder_add_launch (builder, actor->kernel, test_one (), NULL,
                                            GOCL_ARGS (to, 0, 1), &error));
  return gocl_graph_builder_build (builder, NULL);
}

static void
issue (Actor *actor, Step *step)
{
  GoclQueue *queue = queues[pick (actor, QUEUES)];
  GoclBuffer *buffer = get_buffer (actor, step->view);
  GoclEvent **wait = step->wait >= 0 ? &actor->steps[step->wait].event : NULL;
  gsize n = wait != NULL;
  guint32 stride = (guint32) actor->part_size / 4;
  g_autoptr (GoclRange) range = NULL;
  g_autoptr (GBytes) content = NULL;
  g_autoptr (GError) error = NULL;

  switch (step->kind)
    {
    case USER_EVENT:
      step->user_event = gocl_user_event_new ();
      step->event = g_object_ref (gocl_user_event_get_event (step->user_event));
      break;
    case WRITE:
      content = new_content (actor, step);
      assert_ok (step->event =
                     gocl_queue_write_buffer (queue, buffer, 0, content, wait, n, &error));
      break;
    case LAUNCH:
      range = gocl_range_new_1d (views[step->view].count);
      assert_ok (gocl_kernel_set_argument_buffer (actor->kernel, 0, buffer, &error));
      assert_ok (gocl_kernel_set_argument (actor->kernel, 1, 4, &stride, &error));
      assert_ok (gocl_kernel_set_argument (actor->kernel, 2, 4, &step->value, &error));
      assert_ok (step->event = gocl_queue_launch (queue, actor->kernel, range, wait, n, &error));
      break;
    case COPY:
      assert_ok (step->event = gocl_queue_copy_buffer (queue, get_buffer (actor, step->source), 0,
                                                       buffer, 0, -1, wait, n, &error));
      break;
    case GRAPH:
      assert_ok (step->event = gocl_queue_launch_graph (
                     queue, actor->graph, NULL,
                     GOCL_ARGS (get_buffer (actor, step->source), step->value, buffer),
                     step->repeat, wait, n, &error));
      break;
    case READ:
      assert_ok (step->event = gocl_queue_read_buffer (queue, buffer, 0, -1, wait, n, &error));
      break;
    case ASYNC_READ:
      step->cancellable = g_cancellable_new ();
      gocl_buffer_read (buffer, 0, -1, step->cancellable, test_store_result, &step->result);
      break;
    }
}

static gboolean
has_source (const Step *step)
{
  return step->kind == COPY || step->kind == GRAPH;
}

static void
add_step (Actor *actor, guint index)
{
  static const Kind kinds[] = { USER_EVENT, WRITE, WRITE, LAUNCH, LAUNCH,    LAUNCH,
                                COPY,       GRAPH, READ,  READ,   ASYNC_READ };
  Step *step = &actor->steps[index];
  gint wait = (gint) index - 1 - (gint) pick (actor, 20);

  *step = (Step){ .kind = kinds[pick (actor, G_N_ELEMENTS (kinds))],
                  .view = pick (actor, G_N_ELEMENTS (views)),
                  .value = g_rand_int (actor->rand),
                  .repeat = 1 + pick (actor, 4),
                  .wait = -1 };
  if (has_source (step))
    {
      step->view = 1 + pick (actor, PARTS);
      step->source = 1 + (step->view + pick (actor, PARTS - 1)) % PARTS;
    }
  if (step->kind != USER_EVENT && step->kind != ASYNC_READ && wait >= 0 &&
      actor->steps[wait].event != NULL && pick (actor, 2) == 0)
    step->wait = wait;
  issue (actor, step);
}

static void
end_user_event (Actor *actor, Step *step)
{
  gboolean succeeds = pick (actor, 8) > 0;

  if (succeeds)
    gocl_user_event_complete (step->user_event, NULL);
  g_clear_object (&step->user_event);
  step->status = succeeds ? GOCL_EVENT_STATUS_COMPLETE : GOCL_EVENT_STATUS_FAILED;
}

/* A command is cancelled only while its user event holds it, or if it is a read that nothing waits for, so
 * that the model knows what has run. */
static void
disturb (Actor *actor, Step *step)
{
  if (step->user_event != NULL)
    end_user_event (actor, step);
  else if (step->kind == ASYNC_READ)
    g_cancellable_cancel (step->cancellable);
  else if (step->event != NULL && step->wait >= 0 && actor->steps[step->wait].user_event != NULL)
    {
      gocl_event_cancel (step->event);
      step->status = GOCL_EVENT_STATUS_CANCELLED;
    }
  else
    g_clear_object (&step->event);
}

static void
apply_graph_to_model (Actor *actor, const Step *step, gboolean fails)
{
  guint from = views[step->source].first, to = views[step->view].first;

  actor->is_poisoned[from] = actor->is_poisoned[to] = fails;
  for (guint i = 0; !fails && i < step->repeat; i++)
    {
      actor->values[from] = 3 * actor->values[from] + step->value;
      actor->values[to] = 3 * actor->values[from] + 1;
    }
}

static void
apply_to_model (Actor *actor, Step *step)
{
  guint first = views[step->view].first, end = first + views[step->view].count;
  gboolean fails = step->wait >= 0 && actor->steps[step->wait].status != GOCL_EVENT_STATUS_COMPLETE;

  if (step->status != GOCL_EVENT_STATUS_PENDING)
    return;
  if (has_source (step))
    fails |= actor->is_poisoned[views[step->source].first];
  for (guint i = first; !has_source (step) && step->kind != WRITE && i < end; i++)
    fails |= actor->is_poisoned[i];
  step->status = fails ? GOCL_EVENT_STATUS_FAILED : GOCL_EVENT_STATUS_COMPLETE;

  if (step->kind == GRAPH)
    {
      apply_graph_to_model (actor, step, fails);
      return;
    }
  for (guint i = first; step->kind < READ && i < end; i++)
    {
      actor->is_poisoned[i] = fails;
      if (!fails && step->kind == WRITE)
        actor->values[i] = step->value + i - first;
      else if (!fails && step->kind == LAUNCH)
        actor->values[i] = 3 * actor->values[i] + step->value;
      else if (!fails)
        actor->values[i] = actor->values[views[step->source].first];
    }
}

static void
check_content (Actor *actor, guint view, GBytes *bytes)
{
  const guint32 *words = g_bytes_get_data (bytes, NULL);

  for (guint i = 0; i < views[view].count; i++)
    g_assert_cmpuint (words[i * actor->part_size / 4], ==, actor->values[views[view].first + i]);
}

static void
check_step (Actor *actor, Step *step)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  if (step->kind == ASYNC_READ)
    {
      g_autoptr (GObject) buffer = g_async_result_get_source_object (test_await (&step->result));

      bytes = gocl_buffer_read_finish (GOCL_BUFFER (buffer), step->result, &error);
      if (bytes != NULL)
        g_assert_cmpint (step->status, ==, GOCL_EVENT_STATUS_COMPLETE);
      else if (g_cancellable_is_cancelled (step->cancellable))
        assert_cancelled (error);
      else
        g_assert_cmpint (step->status, ==, GOCL_EVENT_STATUS_FAILED);
    }
  else if (step->event != NULL)
    {
      gocl_event_wait_sync (step->event, NULL, NULL);
      g_assert_cmpint (gocl_event_get_status (step->event), ==, step->status);
      bytes = step->kind == READ ? gocl_event_get_bytes (step->event, NULL) : NULL;
    }

  if (bytes != NULL)
    check_content (actor, step->view, bytes);
  g_clear_object (&step->event);
  g_clear_object (&step->result);
  g_clear_object (&step->cancellable);
}

/* Nothing is waited for until all is issued, since hearing of a failure ends its spread. */
static void
run_program (Actor *actor)
{
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = 0; i < STEPS; i++)
    {
      add_step (actor, i);
      if (pick (actor, 2) == 0)
        disturb (actor, &actor->steps[i - pick (actor, MIN (i + 1, 16))]);
    }
  for (guint i = STEPS; i > 0; i--)
    if (actor->steps[i - 1].user_event != NULL)
      end_user_event (actor, &actor->steps[i - 1]);

  for (guint i = 0; i < STEPS; i++)
    {
      apply_to_model (actor, &actor->steps[i]);
      check_step (actor, &actor->steps[i]);
    }

  /* Each read tells of one failure that a dropped event kept to itself. */
  for (guint i = 0; i <= STEPS && bytes == NULL; i++)
    bytes = gocl_buffer_read_sync (actor->buffers[0], 0, -1, NULL, NULL);
  g_assert_nonnull (bytes);
  check_content (actor, 0, bytes);
  memset (actor->is_poisoned, 0, sizeof actor->is_poisoned);
}

static gpointer
act (gpointer data)
{
  Actor *actor = data;
  g_autoptr (GMainContext) context = g_main_context_new ();

  g_main_context_push_thread_default (context);
  for (guint64 i = 0; i < actor->n_programs; i++)
    run_program (actor);
  g_main_context_pop_thread_default (context);
  return NULL;
}

static void
run_actors (guint64 n_operations, gsize min_part_size)
{
  g_autofree Actor *actors = g_new0 (Actor, THREADS);
  GThread *threads[THREADS];
  guint alignment;

  g_object_get (test_device (), "base-alignment", &alignment, NULL);
  for (guint i = 0; i < QUEUES; i++)
    queues[i] = test_new_queue ();
  for (guint i = 0; i < THREADS; i++)
    {
      actors[i].rand = g_rand_new_with_seed ((guint32) g_test_rand_int ());
      actors[i].n_programs = n_operations / STEPS / THREADS + 1;
      actors[i].part_size = MAX (alignment, min_part_size);
      actors[i].kernel = test_kernel (source, "stir");
      actors[i].graph = build_graph (&actors[i]);
      actors[i].buffers[0] =
          gocl_buffer_new (test_context (), 0, PARTS * actors[i].part_size, NULL);
      threads[i] = g_thread_new ("actor", act, &actors[i]);
    }

  for (guint i = 0; i < THREADS; i++)
    {
      g_thread_join (threads[i]);
      for (gsize j = 0; j < G_N_ELEMENTS (views); j++)
        g_clear_object (&actors[i].buffers[j]);
      g_object_unref (actors[i].graph);
      g_object_unref (actors[i].kernel);
      g_rand_free (actors[i].rand);
    }
  for (guint i = 0; i < QUEUES; i++)
    g_object_unref (queues[i]);
}

static void
test_random_programs_match_the_sequential_model (void)
{
  const gchar *wanted = g_getenv ("GOCL_TEST_OPERATIONS");
  guint64 n_operations = wanted != NULL ? g_ascii_strtoull (wanted, NULL, 10) : 20000;

  for (guint tenth = 1; tenth <= 10; tenth++)
    {
      g_autofree gchar *statm = NULL;

      run_actors (n_operations / 10, 0);
      if (g_file_get_contents ("/proc/self/statm", &statm, NULL, NULL))
        g_test_message ("After %u%%: %" G_GUINT64_FORMAT " KiB resident", 10 * tenth,
                        g_ascii_strtoull (strchr (statm, ' '), NULL, 10) *
                            (guint64) sysconf (_SC_PAGESIZE) / 1024);
    }
}

/* On a CPU, a worker allocates these on the host while further commands are being issued. */
static void
test_large_buffers_match_it_too (void)
{
  for (guint i = 0; i < 3; i++)
    run_actors (1, GOCL_MIN_HOSTED_SIZE / PARTS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/model/random-programs-match-the-sequential-model",
                   test_random_programs_match_the_sequential_model);
  g_test_add_func ("/model/large-buffers-match-it-too", test_large_buffers_match_it_too);
  return g_test_run ();
}
