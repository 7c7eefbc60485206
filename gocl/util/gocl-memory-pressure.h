/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Frees the device memory that caches keep for reuse, when an allocation has failed. */

#pragma once

#include <glib.h>

/* Frees what a cache keeps, on a thread that may wait. Returns whether it kept anything. */
typedef gboolean (*GoclMemoryPressureFunc) (void);

/* For the rest of the process. Adding the same function again does nothing. */
void gocl_memory_pressure_add_handler (GoclMemoryPressureFunc func);

/* Returns whether memory was freed, so that trying again is worthwhile. */
gboolean gocl_memory_pressure_relieve (void);

/* Does the same if *@error is a lack of memory. If that frees any, it clears the error and returns
 * TRUE. */
gboolean gocl_memory_pressure_relieve_after (GError **error);
