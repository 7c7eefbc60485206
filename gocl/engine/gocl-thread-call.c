/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-thread-call.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-lock.h"

/* The pending calls of one thread. It is held by the thread and by each call. */
typedef struct
{
  /* Engine lock. */
  GQueue due;
  GoclEventCount
      *event_count; /* of the thread's latest _sync wait; a stray notification is harmless */
  gboolean is_deserted;

  gboolean is_running; /* the thread's own */
} Desk;

/* The source wakes the main context. The call holds a reference to itself until it has run. */
typedef struct
{
  GSource source;
  GMainContext *context;
  GoclWaiter waiter;
  Desk *desk;
  GoclCommand *command;
  GoclThreadCallFunc func;
  gpointer data;
} ThreadCall;

static void desert (gpointer data);

static GPrivate own_desk = G_PRIVATE_INIT (desert);

/* A source's context must outlive every call on it. */
static ThreadCall *
hold (ThreadCall *call)
{
  g_main_context_ref (call->context);
  return (ThreadCall *) g_source_ref (&call->source);
}

static void
drop (ThreadCall *call)
{
  g_autoptr (GMainContext) context = call->context;

  g_source_unref (&call->source);
}

static void
run (ThreadCall *call, gboolean is_on_thread)
{
  g_autoptr (GoclCommand) command = call->command;

  call->func (command, is_on_thread, call->data);
  g_source_destroy (&call->source);
  drop (call);
}

static void
run_due (Desk *desk, gboolean is_on_thread)
{
  /* A call may run code of the application, which may wait in turn. */
  if (desk->is_running)
    return;

  desk->is_running = TRUE;
  for (;;)
    {
      ThreadCall *call;

      gocl_lock ();
      call = g_queue_pop_head (&desk->due);
      gocl_unlock ();
      if (call == NULL)
        break;
      run (call, is_on_thread);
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
  Desk *desk = ((ThreadCall *) source)->desk;

  if (desk == g_private_get (&own_desk))
    run_due (desk, TRUE);
  return G_SOURCE_REMOVE;
}

static void
finalize (GSource *source)
{
  g_atomic_rc_box_release (((ThreadCall *) source)->desk);
}

static GSourceFuncs funcs = { .dispatch = dispatch, .finalize = finalize };

static void
run_deserted (gpointer call)
{
  run (call, FALSE);
}

static void
wake_context (gpointer call)
{
  g_source_set_ready_time (call, 0);
  drop (call);
}

static void
notify_locked (GoclWaiter *waiter)
{
  ThreadCall *call = G_STRUCT_MEMBER_P (waiter, -G_STRUCT_OFFSET (ThreadCall, waiter));
  Desk *desk = call->desk;

  if (desk->is_deserted)
    {
      gocl_after_unlock (run_deserted, call);
      return;
    }
  g_queue_push_tail (&desk->due, call);
  gocl_after_unlock (wake_context, hold (call));
  if (desk->event_count != NULL)
    gocl_after_unlock ((GDestroyNotify) gocl_event_count_notify, desk->event_count);
}

void
gocl_thread_call_add (GoclCommand *command, GoclThreadCallFunc func, gpointer data)
{
  ThreadCall *call = (ThreadCall *) g_source_new (&funcs, sizeof (ThreadCall));

  if (g_private_get (&own_desk) == NULL)
    g_private_set (&own_desk, g_atomic_rc_box_new0 (Desk));

  call->context = g_main_context_ref_thread_default ();
  call->waiter.notify_locked = notify_locked;
  call->desk = g_atomic_rc_box_acquire (g_private_get (&own_desk));
  call->command = gocl_command_ref (command);
  call->func = func;
  call->data = data;
  g_source_set_static_name (&call->source, "[gocl] thread call");
  g_source_attach (&call->source, call->context);

  gocl_lock ();
  gocl_scheduler_add_waiter_locked (command, &call->waiter);
  gocl_unlock ();
}

void
gocl_thread_call_run_pending (GoclEventCount *event_count)
{
  Desk *desk = g_private_get (&own_desk);

  if (G_LIKELY (desk == NULL))
    return;

  run_due (desk, TRUE);
  if (event_count == NULL)
    return;

  /* This is set last, since a call may have waited with an event count of its own. */
  gocl_lock ();
  desk->event_count = event_count;
  if (desk->due.length > 0 && !desk->is_running)
    gocl_after_unlock ((GDestroyNotify) gocl_event_count_notify, event_count);
  gocl_unlock ();
}
