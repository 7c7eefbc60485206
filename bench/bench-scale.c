/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Ten times the commands, buffers or waiters should cost about ten times the time. */

#include "harness.h"

static guint count, small;

/* Each kind holds all its work behind a gate, so that the engine has all of it at once. */
typedef GoclEvent *(*AddFunc) (GoclEvent *gate, GoclBuffer *shared, guint *pending);

static GoclEvent *
add_command (GoclEvent *gate, GoclBuffer *shared, guint *pending G_GNUC_UNUSED)
{
  return gocl_queue_read_buffer (bench.queue, shared, 0, -1, &gate, 1, &bench_error);
}

static GoclEvent *
add_buffer (GoclEvent *gate, GoclBuffer *shared G_GNUC_UNUSED, guint *pending)
{
  g_autoptr (GoclBuffer) own =
      gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &bench_error);

  return add_command (gate, own, pending);
}

static void
on_waited (GObject *event, GAsyncResult *result, gpointer pending)
{
  CHECK (gocl_event_wait_finish (GOCL_EVENT (event), result, &bench_error));
  (*(guint *) pending)--;
}

static GoclEvent *
add_waiter (GoclEvent *gate, GoclBuffer *shared G_GNUC_UNUSED, guint *pending)
{
  gocl_event_wait (gate, NULL, on_waited, pending);
  (*pending)++;
  return g_object_ref (gate);
}

static AddFunc add;

static gdouble
time_work (void)
{
  gdouble start = bench_now ();
  g_autoptr (GoclBuffer) shared =
      gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &bench_error);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) last = NULL;
  guint pending = 0;

  for (guint i = 0; i < count; i++)
    {
      g_clear_object (&last);
      CHECK (last = add (gocl_user_event_get_event (gate), shared, &pending));
    }
  gocl_user_event_complete (gate, NULL);
  CHECK (gocl_event_wait_sync (last, NULL, &bench_error));
  while (pending > 0)
    g_main_context_iteration (NULL, TRUE);
  return (bench_now () - start) / 1e3;
}

static gdouble
time_large (void)
{
  count = 10 * small;
  return time_work ();
}

static gdouble
time_small (void)
{
  count = small;
  return time_work ();
}

static void
compare (const gchar *name, AddFunc func, guint n)
{
  gdouble t[2];

  add = func;
  small = n;
  bench_compare ((BenchFunc[]){ time_large, time_small }, 2, 3, t);
  bench_report (name, "ms", t[0], t[1], AT_MOST, 15);
}

int
main (void)
{
  bench_start ("Growth");
  compare ("200,000 commands; 20,000", add_command, 20000);
  compare ("20,000 buffers; 2,000", add_buffer, 2000);
  compare ("200,000 waiters; 20,000", add_waiter, 20000);
  return 0;
}
