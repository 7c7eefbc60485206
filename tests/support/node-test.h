/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the tests of remote nodes and of the pool share. */

#pragma once

#include "nodes.h"
#include "support.h"

/* In place of g_test_init(). */
void node_test_init (int *argc, char ***argv);

/* A process has its nodes for life, so each such test runs in one of its own. */
void node_test_add (const gchar *path, GTestFunc func);

/* A device in a context of its own: that of server @index, or with -1 the local one. */
GoclDevice *node_test_open (gint index);

/* One context over @n such devices. */
GoclContext *node_test_open_together (const gint *indices, guint n);

/* A batch whose job i gives WORDS numbers that depend on i alone, after @rounds steps each. It
 * asserts that the results are right, and come once each and in order. */
typedef struct
{
  GoclDevicePool *pool;
  GPtrArray *kernels; /* by device */
  guint rounds;
  guint n_results;
  guint n_starts;
  guint n_repeats;
} CheckedBatch;

/* @batch must not move while it is in use. */
void checked_batch_init (CheckedBatch *batch, GoclDevice **devices, gsize n, guint rounds);
void checked_batch_clear (CheckedBatch *batch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CheckedBatch, checked_batch_clear)
