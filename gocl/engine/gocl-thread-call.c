/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-thread-call.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-lock.h"

/* The errands of one thread. It is held by the thread and by each errand. */
typedef struct
{
  /* Engine lock. */
  GQueue due;
  GoclBell *bell; /* of the thread's latest _sync wait; a stray ring is harmless */
  gboolean is_deserted;

  gboolean is_running; /* the thread's own */
} Desk;

/* The source wakes the main context. The errand holds a reference to itself until it has run. */
typedef struct
{
  GSource source;
  GMainContext *context;
  GoclWaiter waiter;
  Desk *desk;
  GoclCommand *command;
  GoclErrandFunc func;
  gpointer data;
} Errand;

static void desert (gpointer data);

static GPrivate own_desk = G_PRIVATE_INIT (desert);

/* A source's context must outlive every call on it. */
static Errand *
hold (Errand *errand)
{
  g_main_context_ref (errand->context);
  return (Errand *) g_source_ref (&errand->source);
}

static void
drop (Errand *errand)
{
  g_autoptr (GMainContext) context = errand->context;

  g_source_unref (&errand->source);
}

static void
run (Errand *errand, gboolean is_on_thread)
{
  g_autoptr (GoclCommand) command = errand->command;

  errand->func (command, is_on_thread, errand->data);
  g_source_destroy (&errand->source);
  drop (errand);
}

static void
run_due (Desk *desk, gboolean is_on_thread)
{
  /* An errand may call the application, which may wait in turn. */
  if (desk->is_running)
    return;

  desk->is_running = TRUE;
  for (;;)
    {
      Errand *errand;

      gocl_lock ();
      errand = g_queue_pop_head (&desk->due);
      gocl_unlock ();
      if (errand == NULL)
        break;
      run (errand, is_on_thread);
    }
  desk->is_running = FALSE;
}

static void
desert (gpointer data)
{
  Desk *desk = data;

  gocl_lock ();
  desk->is_deserted = TRUE;
  gocl_unlock ();
  run_due (desk, FALSE);
  g_atomic_rc_box_release (desk);
}

/* The context may be the global default one, and be run by another thread. */
static gboolean
dispatch (GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  Desk *desk = ((Errand *) source)->desk;

  if (desk == g_private_get (&own_desk))
    run_due (desk, TRUE);
  return G_SOURCE_REMOVE;
}

static void
finalize (GSource *source)
{
  g_atomic_rc_box_release (((Errand *) source)->desk);
}

static GSourceFuncs funcs = { .dispatch = dispatch, .finalize = finalize };

static void
run_deserted (gpointer errand)
{
  run (errand, FALSE);
}

static void
wake_context (gpointer errand)
{
  g_source_set_ready_time (errand, 0);
  drop (errand);
}

static void
notify_locked (GoclWaiter *waiter)
{
  Errand *errand = G_STRUCT_MEMBER_P (waiter, -G_STRUCT_OFFSET (Errand, waiter));
  Desk *desk = errand->desk;

  if (desk->is_deserted)
    {
      gocl_after_unlock (run_deserted, errand);
      return;
    }
  g_queue_push_tail (&desk->due, errand);
  gocl_after_unlock (wake_context, hold (errand));
  if (desk->bell != NULL)
    gocl_after_unlock ((GDestroyNotify) gocl_bell_ring, desk->bell);
}

void
gocl_errand_add (GoclCommand *command, GoclErrandFunc func, gpointer data)
{
  Errand *errand = (Errand *) g_source_new (&funcs, sizeof (Errand));

  if (g_private_get (&own_desk) == NULL)
    g_private_set (&own_desk, g_atomic_rc_box_new0 (Desk));

  errand->context = g_main_context_ref_thread_default ();
  errand->waiter.notify_locked = notify_locked;
  errand->desk = g_atomic_rc_box_acquire (g_private_get (&own_desk));
  errand->command = gocl_command_ref (command);
  errand->func = func;
  errand->data = data;
  g_source_set_static_name (&errand->source, "[gocl] errand");
  g_source_attach (&errand->source, errand->context);

  gocl_lock ();
  gocl_graph_add_waiter_locked (command, &errand->waiter);
  gocl_unlock ();
}

void
gocl_errands_run (GoclBell *bell)
{
  Desk *desk = g_private_get (&own_desk);

  if (G_LIKELY (desk == NULL))
    return;

  run_due (desk, TRUE);
  if (bell == NULL)
    return;

  /* Only now, since an errand may have waited with a bell of its own. */
  gocl_lock ();
  desk->bell = bell;
  if (desk->due.length > 0 && !desk->is_running)
    gocl_after_unlock ((GDestroyNotify) gocl_bell_ring, bell);
  gocl_unlock ();
}
