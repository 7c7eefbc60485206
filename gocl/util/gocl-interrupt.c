/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-interrupt-private.h"

#define INTERVAL_MS 50

static _Thread_local GoclInterruptFunc interrupt_func;
static _Thread_local gpointer interrupt_data;

/**
 * gocl_set_interrupt_func: (skip)
 * @func: (nullable): the function, or %NULL for none
 * @user_data: data for @func
 *
 * Makes the blocking calls of this thread call @func about every 50 ms while they wait. If it
 * returns %TRUE, the call ends as if its #GCancellable had been cancelled.
 *
 * This is for language runtimes, such as Python's, that handle signals only on the thread that is
 * blocked. Other programs cancel a #GCancellable from another thread.
 *
 * Since: 1.1
 */
void
gocl_set_interrupt_func (GoclInterruptFunc func, gpointer user_data)
{
  interrupt_func = func;
  interrupt_data = user_data;
}

gboolean
gocl_interrupt_is_enabled (void)
{
  return interrupt_func != NULL;
}

/* The function may make blocking calls, whose bindings set and clear it in turn. */
static gboolean
ask (void)
{
  GoclInterruptFunc func = g_steal_pointer (&interrupt_func);
  gpointer data = interrupt_data;
  gboolean is_interrupted = func != NULL && func (data);

  gocl_set_interrupt_func (func, data);
  return is_interrupted;
}

gboolean
gocl_interrupt_poll (gint64 *deadline)
{
  gboolean is_interrupted = FALSE;

  if (interrupt_func == NULL)
    {
      *deadline = -1;
      return FALSE;
    }

  if (*deadline > 0)
    {
      if (g_get_monotonic_time () < *deadline)
        return FALSE;
      is_interrupted = ask ();
    }
  *deadline = g_get_monotonic_time () + INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
  return is_interrupted;
}

typedef struct
{
  GCancellable *given;
  gulong handler;
  GCancellable *own;
} Link;

static void
pass_on (GCancellable *given G_GNUC_UNUSED, gpointer own)
{
  g_cancellable_cancel (own);
}

static gboolean
on_interval (gpointer data)
{
  Link *link = data;

  if (ask ())
    g_cancellable_cancel (link->own);
  return G_SOURCE_CONTINUE;
}

static void
free_link (gpointer data)
{
  Link *link = data;

  g_cancellable_disconnect (link->given, link->handler);
  g_clear_object (&link->given);
  g_object_unref (link->own);
  g_free (link);
}

GCancellable *
gocl_interrupt_attach (GMainContext *context, GCancellable *cancellable)
{
  g_autoptr (GSource) source = NULL;
  Link *link;

  if (interrupt_func == NULL)
    return cancellable;

  link = g_new0 (Link, 1);
  link->own = g_cancellable_new ();
  if (g_set_object (&link->given, cancellable))
    link->handler = g_cancellable_connect (cancellable, G_CALLBACK (pass_on), link->own, NULL);

  source = g_timeout_source_new (INTERVAL_MS);
  g_source_set_static_name (source, "[gocl] interrupts");
  g_source_set_callback (source, on_interval, link, free_link);
  g_source_attach (source, context);
  return link->own;
}
