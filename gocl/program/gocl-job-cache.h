/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the library prepares for its own operations, such as generated programs and FFT plans. Each is
 * made once by a job in the background, and is kept with its context until it is the oldest of many. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/program/gocl-build.h"

/* These are static, and compare by address. */
typedef struct
{
  /* Runs on a job thread. The result must not hold the context, which holds the cache. */
  gpointer (*make) (GoclDeviceState *device, gconstpointer data, GBytes *key, GError **error);
  GDestroyNotify free_result;
} GoclRecipe;

/* Returns the issued job that follows @recipe for a static @data and a copy of @key. It has ended
 * already if it ran before. A job that failed is tried again. */
GoclCommand *gocl_job_cache_get (GoclDeviceState *device,
                                 const GoclRecipe *recipe,
                                 gconstpointer data,
                                 gconstpointer key,
                                 gsize key_size);

/* A place for the measured time of the commands that use the result of @job. It lasts as long as @job. */
GoclCost *gocl_job_cache_get_cost (GoclCommand *job);

/* A kernel without its GoclBuild, which would hold the context. */
typedef struct
{
  GoclKernelState *state; /* its "build" is not valid */
  GPtrArray *states;      /* holds the state */
  const gchar *name;
  guint n_parameters;
} GoclBareKernel;

/* For a recipe: builds generated source that may contain a user's expressions, and returns an array of
 * GoclBareKernel. */
GArray *gocl_bare_kernels_build (GoclDeviceState *device,
                                 const gchar *source,
                                 const gchar *options,
                                 GError **error);
void gocl_bare_kernels_free (gpointer kernels);
const GoclBareKernel *gocl_bare_kernels_find (GArray *kernels, const gchar *name);
