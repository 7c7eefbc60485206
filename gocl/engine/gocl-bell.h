/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the engine's threads wait for each other: briefly by polling, then asleep. */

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
  gint64 nap;
  /* For waits on a device. NVIDIA burns a core for as long as an event has a callback. */
  gboolean shuns_callbacks;
  /* What it waits for needs no core of the host. Yielding would add a tenth to a short launch. */
  gboolean keeps_core;
  /* The event's callback comes on time, and polling would take the core of whoever brings it. */
  gboolean trusts_callbacks;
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
} GoclVigil;

void gocl_vigil_begin (GoclVigil *vigil, GoclSpin *spin);

/* Polls @done for what is left of the spell, and returns whether it said yes. */
gboolean gocl_vigil_poll (GoclVigil *vigil, GoclSpinFunc done, gpointer data);

/* For when the wait is over. The next one learns from it. */
void gocl_vigil_end (GoclVigil *vigil);

static inline void
gocl_spin_pause (void)
{
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause ();
#endif
}

/* A counter of rings that one thread can wait on. Bells are reused and never freed, so ringing one
 * needs no reference: a driver's callback may come late, or never, and a stray ring is harmless. */
typedef struct _GoclBell GoclBell;

GoclBell *gocl_bell_acquire (void);
void gocl_bell_release (GoclBell *bell);
void gocl_bell_ring (GoclBell *bell);

/* Read the count, then check the condition, then wait with that count: no ring is missed. */
guint gocl_bell_count (GoclBell *bell);

/* @spin may be NULL. @deadline is monotonic time, or -1. */
void gocl_bell_wait (GoclBell *bell, guint count, GoclSpin *spin, gint64 deadline);
