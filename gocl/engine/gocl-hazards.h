/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which commands must precede which, by the memory they touch, and which memory holds no valid
 * content because a command failed. A memory is cut into segments at the edges of its views, so
 * disjoint views do not wait for each other. */

#pragma once

#include "gocl/engine/gocl-engine-types.h"
#include "gocl/engine/gocl-failure.h"

void gocl_hazards_init (GoclMemory *memory);
void gocl_hazards_init_view_locked (GoclMemory *view);

/* When the memory is freed. Segments that only a view kept apart are joined again. */
void gocl_hazards_clear (GoclMemory *memory);

/* Makes @command follow the earlier commands it conflicts with, and precede later ones. */
void gocl_hazards_enter_locked (GoclCommand *command);
void gocl_hazards_leave_locked (GoclCommand *command);

/* What @command should have written is invalid for later commands, until @failure has been told. */
void gocl_hazards_poison_locked (GoclCommand *command, GoclFailure *failure);

/* What @command overwrites is valid for later commands. */
void gocl_hazards_unpoison_locked (GoclCommand *command);

/* The failure that left memory invalid which @command needs, or NULL. */
GoclFailure *gocl_hazards_find_failure_locked (GoclCommand *command);
