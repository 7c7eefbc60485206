/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the engine's threads wait for each other: briefly by polling, then asleep. */

#pragma once

#include "gocl/util/gocl-spin-wait.h"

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
