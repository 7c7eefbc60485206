/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hazard tracking: which commands must precede which, by the memory that they access, and which memory
 * is poisoned, meaning that it holds no valid content because a command failed. Commands on disjoint
 * views of one memory do not wait for each other. */

#pragma once

#include "gocl/engine/gocl-engine-types.h"
#include "gocl/engine/gocl-failure.h"

/* The state of one outermost memory and all its views. */
GoclHazards *gocl_hazards_new (void);
void gocl_hazards_free (GoclHazards *hazards);

/* For tests: into how many pieces pending commands and poisons divide the memory. */
guint gocl_hazards_count_segments_locked (GoclHazards *hazards);

/* Makes @command follow the earlier commands it conflicts with, and precede later ones. */
void gocl_hazards_enter_locked (GoclCommand *command);
void gocl_hazards_leave_locked (GoclCommand *command);

/* What @command should have written is invalid for later commands, until @failure is reported. */
void gocl_hazards_poison_locked (GoclCommand *command, GoclFailure *failure);

/* What @command overwrites is valid for later commands. */
void gocl_hazards_unpoison_locked (GoclCommand *command);

/* The failure that left memory invalid which @command needs, or NULL. */
GoclFailure *gocl_hazards_find_failure_locked (GoclCommand *command);
