/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-user-event.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-scheduler.h"

/**
 * GoclUserEvent:
 *
 * The right to end an event, with which an application holds commands back.
 *
 * Dropping it unfinished fails its event, so that nothing waits for ever.
 */
struct _GoclUserEvent
{
  GObject parent_instance;
  GoclEvent *event;
};

G_DEFINE_FINAL_TYPE (GoclUserEvent, gocl_user_event, G_TYPE_OBJECT)

static void
gocl_user_event_finalize (GObject *object)
{
  GoclUserEvent *self = GOCL_USER_EVENT (object);

  gocl_scheduler_complete (
      gocl_event_get_command (self->event),
      g_error_new_literal (GOCL_ERROR, GOCL_ERROR_GENERAL,
                           "The user event was dropped before it was completed"));
  g_object_unref (self->event);
  G_OBJECT_CLASS (gocl_user_event_parent_class)->finalize (object);
}

static void
gocl_user_event_class_init (GoclUserEventClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_user_event_finalize;
}

static void
gocl_user_event_init (GoclUserEvent *self)
{
  g_autoptr (GoclCommand) user_event = gocl_scheduler_new_user_event ();

  self->event = gocl_event_new_for_command (user_event);
}

/**
 * gocl_user_event_new:
 *
 * Makes a user event. It belongs to no context.
 *
 * Returns: (transfer full): the user event
 */
GoclUserEvent *
gocl_user_event_new (void)
{
  return g_object_new (GOCL_TYPE_USER_EVENT, NULL);
}

/**
 * gocl_user_event_get_event:
 * @self: a user event
 *
 * Gets the event to wait for. Take a reference to use it after @self is dropped.
 *
 * Returns: (transfer none): the event
 */
GoclEvent *
gocl_user_event_get_event (GoclUserEvent *self)
{
  g_return_val_if_fail (GOCL_IS_USER_EVENT (self), NULL);

  return self->event;
}

/**
 * gocl_user_event_complete:
 * @self: a user event
 * @reason: (nullable): why it failed, or %NULL for success
 *
 * Ends the event.
 *
 * Returns: %FALSE if it had been completed or cancelled before
 */
gboolean
gocl_user_event_complete (GoclUserEvent *self, const GError *reason)
{
  g_return_val_if_fail (GOCL_IS_USER_EVENT (self), FALSE);

  return gocl_scheduler_complete (gocl_event_get_command (self->event),
                                  reason != NULL ? g_error_copy (reason) : NULL);
}
