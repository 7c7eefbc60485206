/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a build or a compile is asked for. */

#pragma once

#include "gocl/gocl-types.h"

/* Refcounted, and never changes once it is shared. */
typedef struct
{
  GPtrArray *devices; /* GoclDeviceState */
  gchar *options;
  gchar *directory; /* the working one at the time, which a reload keeps to */
  gboolean is_compile;
  GHashTable *headers; /* or NULL */
} GoclBuildRequest;

/* An empty @devices stands for all of @context's. @options may be NULL. */
GoclBuildRequest *gocl_build_request_new (GoclContext *context,
                                          GoclDevice **devices,
                                          gsize n_devices,
                                          const gchar *options,
                                          GError **error);
GoclBuildRequest *gocl_build_request_ref (GoclBuildRequest *request);
void gocl_build_request_unref (GoclBuildRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclBuildRequest, gocl_build_request_unref)
