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
} GoclRecipe;

/* An empty @devices stands for all of @context's. @options may be NULL. */
GoclRecipe *gocl_recipe_new (GoclContext *context,
                             GoclDevice **devices,
                             gsize n_devices,
                             const gchar *options,
                             GError **error);
GoclRecipe *gocl_recipe_ref (GoclRecipe *recipe);
void gocl_recipe_unref (GoclRecipe *recipe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclRecipe, gocl_recipe_unref)
