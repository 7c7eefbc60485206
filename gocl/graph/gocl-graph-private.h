/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-graph.h"
#include "gocl/graph/gocl-graph-step.h"

/* Nothing changes after construction. */
struct _GoclGraph
{
  GObject parent_instance;

  GoclContext *context; /* NULL unless a builder made it */
  GPtrArray *steps;
  GPtrArray *slot_names; /* interned, by index, and followed by NULL */
  guint n_slots;
  GoclCost *cost; /* a GAtomicRcBox, as runs outlive the graph */
};

/* A slot of a graph that is being built. */
typedef struct
{
  const gchar *name;
  GoclParameterKind kind;
} GoclGraphSlot;

/* Copies @steps, and the names of @slots, which holds GoclGraphSlot. */
GoclGraph *gocl_graph_new (GoclContext *context, GPtrArray *steps, GArray *slots);

/* Returns the value of each slot, in an array for g_free(). */
const GValue **
gocl_graph_match_slots (GoclGraph *self, const GoclCallValues *given, GError **error);
