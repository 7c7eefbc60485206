/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the names of structs and of their members in OpenCL C, so that gocl-type-probe.c can ask the
 * compiler about them. It evaluates no condition and expands no macro. Instead it adds a #define at
 * each struct and member, which tells the probe whether the compiler has seen that one. */

#pragma once

#include <glib.h>

/* Followed by a marker's number, this is the name of its macro. */
#define GOCL_MARKER_PREFIX "GOCL_SEEN_"

typedef struct
{
  gchar *name;
  guint marker;
} GoclScannedMember;

typedef struct
{
  gchar *spelling; /* "struct Point" */
  guint marker;
  GArray *members; /* GoclScannedMember */
} GoclScannedStruct;

typedef struct
{
  /* The source with the markers, with a tag for each struct that had none, and with empty kernels,
   * which compile faster. */
  GString *text;
  GArray *structs; /* GoclScannedStruct; each comes after those that it contains */
} GoclStructScan;

GoclStructScan *gocl_struct_scan_new (const gchar *source);
void gocl_struct_scan_free (GoclStructScan *scan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclStructScan, gocl_struct_scan_free)
