/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-event-autorelease.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-lock.h"

/* Events let go in one dispatch. */
#define BATCH 1024

typedef struct
{
  GList link;
  GoclWaiter waiter;
  GoclEvent *event;
  gint depth; /* of the main loop that it was issued under */
} Kept;

/* One per thread, which alone uses it. */
typedef struct
{
  GQueue events; /* Kept, oldest first */
  GSource *source;
  GMainContext *context; /* the source's; only compared */
} Keeper;

static void free_keeper (gpointer data);

static GPrivate current_keeper = G_PRIVATE_INIT (free_keeper);

static void
free_kept (gpointer data)
{
  Kept *kept = data;

  g_object_unref (kept->event);
  g_free (kept);
}

static void
on_ended_locked (GoclWaiter *waiter)
{
  gocl_after_unlock (free_kept, G_STRUCT_MEMBER_P (waiter, -G_STRUCT_OFFSET (Kept, waiter)));
}

/* A pending event stays until it ends, whatever becomes of its thread. */
static void
let_go (Keeper *keeper, Kept *kept)
{
  GoclCommand *command = gocl_event_get_command (kept->event);

  g_queue_unlink (&keeper->events, &kept->link);

  gocl_lock ();
  gocl_graph_add_waiter_locked (command, &kept->waiter);
  gocl_unlock ();
}

static void
remove_source (Keeper *keeper)
{
  if (keeper->source != NULL)
    g_source_destroy (keeper->source);
  g_clear_pointer (&keeper->source, g_source_unref);
}

static void
free_keeper (gpointer data)
{
  Keeper *keeper = data;

  while (keeper->events.length > 0)
    let_go (keeper, g_queue_peek_head (&keeper->events));
  remove_source (keeper);
  g_free (keeper);
}

/* Whether a loop at @depth shows that the code which got the event has returned. */
static gboolean
has_returned (Kept *kept, gint depth)
{
  return depth < MAX (kept->depth, 1);
}

/* An event to let go. Another thread may run the same context, so the keeper is this thread's. */
static Kept *
find_work (GSource *source, gint depth)
{
  Keeper *keeper = g_private_get (&current_keeper);
  Kept *kept;

  if (keeper == NULL || keeper->source != source || keeper->events.length == 0)
    return NULL;

  /* The events of an outer loop must not hold up those of a nested one. */
  kept = g_queue_peek_head (&keeper->events);
  if (!has_returned (kept, depth))
    kept = g_queue_peek_tail (&keeper->events);
  if (!has_returned (kept, depth))
    return NULL;

  if (keeper->events.length <= GOCL_MAX_KEPT_EVENTS &&
      gocl_event_get_status (kept->event) == GOCL_EVENT_STATUS_PENDING)
    return NULL;
  return kept;
}

static gboolean
prepare (GSource *source, gint *timeout)
{
  *timeout = -1;
  return find_work (source, g_main_depth ()) != NULL;
}

static gboolean
dispatch (GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  Kept *kept;

  for (guint i = 0; i < BATCH && (kept = find_work (source, g_main_depth () - 1)) != NULL; i++)
    let_go (g_private_get (&current_keeper), kept);
  return G_SOURCE_CONTINUE;
}

static GSourceFuncs funcs = { .prepare = prepare, .dispatch = dispatch };

static void
follow_context (Keeper *keeper)
{
  GMainContext *context = g_main_context_get_thread_default ();

  if (keeper->source != NULL && keeper->context == context &&
      !g_source_is_destroyed (keeper->source))
    return;

  remove_source (keeper);
  keeper->context = context;
  keeper->source = g_source_new (&funcs, sizeof (GSource));
  g_source_set_static_name (keeper->source, "[gocl] kept events");
  g_source_attach (keeper->source, context);
}

void
gocl_event_keep (GoclEvent *event)
{
  Keeper *keeper = g_private_get (&current_keeper);
  Kept *kept = g_new (Kept, 1);

  if (keeper == NULL)
    {
      keeper = g_new0 (Keeper, 1);
      g_private_set (&current_keeper, keeper);
    }
  follow_context (keeper);

  *kept = (Kept){ .link.data = kept,
                  .waiter.notify_locked = on_ended_locked,
                  .event = event,
                  .depth = g_main_depth () };
  g_queue_push_tail_link (&keeper->events, &kept->link);
  if (kept->depth == 0 && keeper->events.length > GOCL_MAX_KEPT_EVENTS)
    let_go (keeper, g_queue_peek_head (&keeper->events));
}
