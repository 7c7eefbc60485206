/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-event-autorelease.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-lock.h"

/* The most events that one dispatch releases. */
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
} Autorelease;

static void free_autorelease (gpointer data);

static GPrivate current_autorelease = G_PRIVATE_INIT (free_autorelease);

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
let_go (Autorelease *autorelease, Kept *kept)
{
  GoclCommand *command = gocl_event_get_command (kept->event);

  g_queue_unlink (&autorelease->events, &kept->link);

  gocl_lock ();
  gocl_scheduler_add_waiter_locked (command, &kept->waiter);
  gocl_unlock ();
}

static void
remove_source (Autorelease *autorelease)
{
  if (autorelease->source != NULL)
    g_source_destroy (autorelease->source);
  g_clear_pointer (&autorelease->source, g_source_unref);
}

static void
free_autorelease (gpointer data)
{
  Autorelease *autorelease = data;

  while (autorelease->events.length > 0)
    let_go (autorelease, g_queue_peek_head (&autorelease->events));
  remove_source (autorelease);
  g_free (autorelease);
}

/* Whether a loop at @depth shows that the code which got the event has returned. */
static gboolean
has_returned (Kept *kept, gint depth)
{
  return depth < MAX (kept->depth, 1);
}

/* The next event to release, or NULL. Another thread may run the same main context, so only the
 * calling thread's events are considered. */
static Kept *
find_work (GSource *source, gint depth)
{
  Autorelease *autorelease = g_private_get (&current_autorelease);
  Kept *kept;

  if (autorelease == NULL || autorelease->source != source || autorelease->events.length == 0)
    return NULL;

  /* The events of an outer loop must not hold up those of a nested one. */
  kept = g_queue_peek_head (&autorelease->events);
  if (!has_returned (kept, depth))
    kept = g_queue_peek_tail (&autorelease->events);
  if (!has_returned (kept, depth))
    return NULL;

  if (autorelease->events.length <= GOCL_MAX_KEPT_EVENTS &&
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
    let_go (g_private_get (&current_autorelease), kept);
  return G_SOURCE_CONTINUE;
}

static GSourceFuncs funcs = { .prepare = prepare, .dispatch = dispatch };

static void
follow_context (Autorelease *autorelease)
{
  GMainContext *context = g_main_context_get_thread_default ();

  if (autorelease->source != NULL && autorelease->context == context &&
      !g_source_is_destroyed (autorelease->source))
    return;

  remove_source (autorelease);
  autorelease->context = context;
  autorelease->source = g_source_new (&funcs, sizeof (GSource));
  g_source_set_static_name (autorelease->source, "[gocl] kept events");
  g_source_attach (autorelease->source, context);
}

void
gocl_event_keep (GoclEvent *event)
{
  Autorelease *autorelease = g_private_get (&current_autorelease);
  Kept *kept = g_new (Kept, 1);

  if (autorelease == NULL)
    {
      autorelease = g_new0 (Autorelease, 1);
      g_private_set (&current_autorelease, autorelease);
    }
  follow_context (autorelease);

  *kept = (Kept){ .link.data = kept,
                  .waiter.notify_locked = on_ended_locked,
                  .event = event,
                  .depth = g_main_depth () };
  g_queue_push_tail_link (&autorelease->events, &kept->link);
  if (kept->depth == 0 && autorelease->events.length > GOCL_MAX_KEPT_EVENTS)
    let_go (autorelease, g_queue_peek_head (&autorelease->events));
}
