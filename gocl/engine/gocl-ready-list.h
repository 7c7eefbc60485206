/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The commands of one worker that wait only for their turn: the most urgent first, and those of one
 * priority in the order in which they were added. The engine lock guards it. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* Zero it to begin. */
typedef struct
{
  GQueue usual;      /* those of the default priority, which need no sorting */
  GSequence *others; /* or NULL */
  guint64 n_sorted;  /* how many have ever been added to those */
} GoclReadyList;

/* The priority of @command must not change while it is in the list. */
void gocl_ready_list_add (GoclReadyList *list, GoclCommand *command);

/* Returns FALSE if @command is in no list. */
gboolean gocl_ready_list_remove (GoclReadyList *list, GoclCommand *command);

/* Returns the first command, or NULL. */
GoclCommand *gocl_ready_list_peek (const GoclReadyList *list);

/* The list is empty. */
void gocl_ready_list_clear (GoclReadyList *list);
