/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One command that enqueues a list of others, any number of times. Its accesses are the union of
 * theirs, so the scheduler orders it, and spreads its failure, like any other command's. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* Takes @steps, which holds valid commands for the device of @worker that are never issued. Each
 * must bear being enqueued repeatedly, and with a NULL event. The replay waits for their
 * prerequisites. @cost is a GAtomicRcBox, of which it takes a reference.
 *
 * Each of the @repeat rounds enqueues @round_length steps. If @steps holds more than one round, the
 * first runs once, and the others take turns. */
GoclCommand *gocl_replay_new (GoclWorker *worker,
                              GPtrArray *steps,
                              guint round_length,
                              guint repeat,
                              GoclCost *cost);
