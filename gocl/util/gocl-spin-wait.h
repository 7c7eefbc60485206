/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When a waiting thread polls, and for how long, before it sleeps. */

#pragma once

#include <glib.h>

/* Remembers whether polling has paid off at one place, so that slow work is not polled for, and how
 * long the waits there take. Zero it to begin. It belongs to the thread that waits. */
typedef struct
{
  gboolean predicts; /* whether a wait may sleep first, and poll when it is about to end */
  guint skip;
  guint penalty;
  gint64 last_duration;
  gint64 sleep_time;
  /* For waits on a device. NVIDIA burns a core for as long as an event has a callback. */
  gboolean avoid_callbacks;
  /* What it waits for needs no core of the host. Yielding would add a tenth to a short launch. */
  gboolean spin_without_yield;
  /* The event's callback comes on time, and polling would take the core of whoever brings it. */
  gboolean callbacks_reliable;
} GoclSpin;

typedef gboolean (*GoclSpinFunc) (gpointer data);

/* Polls @done for at most GOCL_MAX_SPIN_TIME, and returns its last answer. */
gboolean gocl_spin (GoclSpin *spin, GoclSpinFunc done, gpointer data);

/* One wait, and its one spell of polling. Being woken takes longer than many kernels do, so where
 * waits take a steady time, the spell is put off until the end is near. */
typedef struct
{
  GoclSpin *spin;
  gint64 since;
  gint64 poll_from;  /* until then the thread sleeps */
  gint64 poll_until; /* 0 before the polling begins */
  guint n_polls;
  gboolean is_skipped;
} GoclSpinWait;

void gocl_spin_wait_begin (GoclSpinWait *spin_wait, GoclSpin *spin);

/* Polls @done for what is left of the spell, and returns whether it said yes. */
gboolean gocl_spin_wait_poll (GoclSpinWait *spin_wait, GoclSpinFunc done, gpointer data);

/* For when the wait is over. The next one learns from it. */
void gocl_spin_wait_end (GoclSpinWait *spin_wait);

static inline void
gocl_spin_pause (void)
{
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause ();
#endif
}
