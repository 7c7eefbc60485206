/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Host memory for results. A transfer into fresh pages is ten times slower than into used ones, so
 * large blocks are kept for a moment after they are freed. */

#pragma once

#include <glib.h>

/* @size bytes with undefined content, aligned for any OpenCL type, for the caller to fill. */
GBytes *gocl_host_pool_alloc (gsize size, GError **error);

/* For when the host has run out of memory: frees the blocks that are kept, and waits for the reaper to
 * free what the application has dropped. */
void gocl_host_pool_free_unused (void);
