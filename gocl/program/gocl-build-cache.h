/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Builds from source, kept on disk with one entry for each kind of device.
 *
 * Entries are written once the compiler has been idle for a moment, or when the process exits. Most
 * drivers hand out a binary at once. PoCL first compiles every kernel, which can take minutes and
 * cannot be interrupted, so its entries are left to another process: see gocl-build-cache-helper.h. */

#pragma once

#include "gocl/program/gocl-build.h"

#define GOCL_CACHE_IDLE_TIME G_TIME_SPAN_SECOND

/* With this many builds waiting, they are written although the compiler is busy. */
#define GOCL_MAX_UNSAVED_BUILDS 64u

/* The key of a fact about @unit on @device, or NULL if that must not be cached. */
gchar *gocl_build_cache_make_key (const gchar *subject,
                                  const GoclTranslationUnit *unit,
                                  GoclDeviceState *device);

/* Returns NULL unless every device has an entry that the driver accepts. Then it replaces @log.
 * Waits for the disk and the driver. */
GoclBuild *gocl_build_cache_load (GPtrArray *devices, GoclTranslationUnit *unit, gchar **log);

/* Writes the entries of @build now, or in the background. */
void gocl_build_cache_save (GoclBuild *build, const gchar *log);
void gocl_build_cache_save_later (GoclBuild *build, const gchar *log);

/* The compiler is busy between these two. */
void gocl_build_cache_pause (void);
void gocl_build_cache_resume (void);

/* Writes the entries that are waiting, and waits for those that are being written. */
void gocl_build_cache_flush (void);
