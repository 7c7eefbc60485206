/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "progress.h"

#include <stdio.h>

#define BAR_WIDTH 30

void
progress_bar_draw (ProgressBar *bar, gdouble fraction)
{
  g_autofree gchar *filled = g_strnfill ((gsize) (BAR_WIDTH * fraction), '#');

  bar->is_drawn |= fraction < 1;
  if (bar->is_drawn)
    (void) fprintf (stderr, "\r%s [%-*s] %3d%%", bar->label, BAR_WIDTH, filled,
                    (gint) (100 * fraction));
}

void
progress_bar_end (ProgressBar *bar)
{
  if (bar->is_drawn)
    (void) fputc ('\n', stderr);
  bar->is_drawn = FALSE;
}

typedef struct
{
  ProgressBar bar;
  gboolean has_ended;
} Watch;

static void
draw (gdouble fraction, gpointer data)
{
  progress_bar_draw (&((Watch *) data)->bar, fraction);
}

static void
end (gpointer data)
{
  Watch *watch = data;

  progress_bar_end (&watch->bar);
  watch->has_ended = TRUE;
}

/* It runs a main context of its own, so that a watched file is not reloaded meanwhile. */
void
progress_show (GoclEvent *event, const gchar *label)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  Watch watch = { .bar.label = label };

  g_main_context_push_thread_default (context);
  gocl_event_watch_progress (event, draw, &watch, end);
  while (!watch.has_ended)
    g_main_context_iteration (context, TRUE);
  g_main_context_pop_thread_default (context);
}
