/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the engine's threads wait for each other: briefly by polling, then asleep. */

#pragma once

#include "gocl/util/gocl-spin-wait.h"

/* A counter of notifications that one thread can wait on. Eventcounts are reused and never freed, so
 * notifying one needs no reference: a driver's callback may come late, or never, and a spurious
 * notification is harmless. */
typedef struct _GoclEventCount GoclEventCount;

GoclEventCount *gocl_event_count_acquire (void);
void gocl_event_count_release (GoclEventCount *event_count);
void gocl_event_count_notify (GoclEventCount *event_count);

/* Read the count, then check the condition, then wait with that count: no notification is
 * missed. */
guint gocl_event_count_prepare_wait (GoclEventCount *event_count);

/* @spin may be NULL. @deadline is monotonic time, or -1. */
void
gocl_event_count_wait (GoclEventCount *event_count, guint count, GoclSpin *spin, gint64 deadline);
