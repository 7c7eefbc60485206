/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A progress bar on standard error. */

#pragma once

#include <gocl/gocl.h>

/* Starts as zeros, but for its label. */
typedef struct
{
  const gchar *label;
  gboolean is_drawn;
} ProgressBar;

/* Work that ends before the first report gets no bar. */
void progress_bar_draw (ProgressBar *bar, gdouble fraction);

/* Ends the bar's line, so that other text can follow. It may be drawn again. */
void progress_bar_end (ProgressBar *bar);

/* Shows the progress of @event under @label, and returns when it has ended, however it ends. */
void progress_show (GoclEvent *event, const gchar *label);
