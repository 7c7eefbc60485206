/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-priority.h"

#include "gocl/engine/gocl-arbiter.h"

/**
 * gocl_get_io_priority:
 *
 * Gets what gocl_set_io_priority() has set on the calling thread.
 *
 * Returns: the priority, which is %G_PRIORITY_DEFAULT at first
 *
 * Since: 1.1
 */
gint
gocl_get_io_priority (void)
{
  return gocl_arbiter_get_thread_priority ();
}

/**
 * gocl_set_io_priority:
 * @priority: such as %G_PRIORITY_HIGH or %G_PRIORITY_LOW; a lower number is more urgent
 *
 * Sets the priority of all commands that the calling thread issues from now on. While it is
 * %G_PRIORITY_DEFAULT, a command gets the [property@Gocl.Queue:priority] of its queue.
 *
 * Of the commands that are ready for a device, the most urgent goes first. The commands that it waits
 * for inherit its priority, and the order of the commands that share memory is never changed.
 *
 * Returns: the priority that the thread had before, to restore it with
 *
 * Since: 1.1
 */
gint
gocl_set_io_priority (gint priority)
{
  gint previous = gocl_arbiter_get_thread_priority ();

  gocl_arbiter_set_thread_priority (priority);
  return previous;
}
