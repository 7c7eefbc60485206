/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-resources.h"

/* Programs that one GoclResources keeps for equal requests. The least recently used go first. */
#define GOCL_MAX_KEPT_PROGRAMS 256u

struct _GoclResources
{
  GObject parent_instance;
  GoclDeviceType device_type;
  gint use_cache; /* atomic */

  GMutex open_mutex; /* held while the context is made; taken before the other */

  GMutex mutex; /* guards the rest, and is never held for long */
  gint platform_index;
  gchar **remotes;
  guint n_writes;     /* to those two */
  gboolean is_in_use; /* a call has needed the context, so they are fixed */
  GError *late_write; /* yet to be reported */
  GoclContext *context;
  GPtrArray *devices;
  GPtrArray *queues;

  gboolean search_working_directory;
  GPtrArray *paths;    /* absolute paths and URIs; ends with NULL */
  GQueue shared;       /* see gocl-resources-request.c */
  GHashTable *kernels; /* those of gocl_resources_get_cached_kernel() */
};

/* Every call that can fail begins with this. It reports a write that came too late. */
gboolean gocl_resources_begin (GoclResources *self, gboolean needs_context, GError **error);

/* Returns the context, making it if there is none. It waits for drivers, so it is for jobs. */
GoclContext *gocl_resources_open (GoclResources *self, GError **error);

void gocl_resources_free_shared (gpointer shared);
