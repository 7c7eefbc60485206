/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "progress.h"

#include <stdio.h>

#define BAR_WIDTH 30

typedef struct
{
  const gchar *label;
  gboolean is_drawn;
  gboolean has_ended;
} Bar;

/* Work that ends before the first report gets no bar. */
static void
draw (gdouble fraction, gpointer data)
{
  Bar *bar = data;
  g_autofree gchar *filled = g_strnfill ((gsize) (BAR_WIDTH * fraction), '#');

  bar->is_drawn |= fraction < 1;
  if (bar->is_drawn)
    (void) fprintf (stderr, "\r%s [%-*s] %3d%%", bar->label, BAR_WIDTH, filled,
                    (gint) (100 * fraction));
}

static void
end (gpointer data)
{
  Bar *bar = data;

  if (bar->is_drawn)
    (void) fputc ('\n', stderr);
  bar->has_ended = TRUE;
}

/* It runs a main context of its own, so that a watched file is not reloaded meanwhile. */
void
progress_show (GoclEvent *event, const gchar *label)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  Bar bar = { .label = label };

  g_main_context_push_thread_default (context);
  gocl_event_watch_progress (event, draw, &bar, end);
  while (!bar.has_ended)
    g_main_context_iteration (context, TRUE);
  g_main_context_pop_thread_default (context);
}
