/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One successful build of a program, with all that launches need to know of its kernels. It is read
 * from the driver on a job thread, so that getting and checking a kernel never waits. */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/engine/gocl-cost.h"
#include "gocl/program/gocl-arguments.h"
#include "gocl/program/gocl-signature.h"
#include "gocl/source/gocl-translation-unit.h"

typedef struct _GoclBuild GoclBuild;

/* What a kernel allows on one device. */
typedef struct
{
  gsize max_work_group_size;  /* 0 if it is not built for the device */
  gsize required_size[3];     /* all 0 if it has none */
  cl_ulong local_memory_size; /* without that of its arguments */

  /* These are 0 if the driver does not tell. */
  gsize preferred_multiple;
  cl_ulong private_memory_size;
} GoclKernelLimits;

/* A kernel function. It is part of its build, and shared by every GoclKernel of that name. */
typedef struct
{
  GoclBuild *build;
  GoclSignature *signature;
  GoclKernelLimits *limits; /* by the index of the device in the context */
  const gchar *range_query; /* found on first need; see gocl-range-slices.c */
  GoclCost costs[16];       /* of its launches, by the magnitude of their integer arguments */

  /* Setting arguments and enqueueing is one step, as clSetKernelArg() is not thread-safe. */
  GMutex mutex;
  cl_kernel handle;
  GoclArgument *applied; /* what the handle has, holding nothing: see gocl-kernel-enqueue.c */
} GoclKernelState;

/* Refcounted, and never changes once it is shared. */
struct _GoclBuild
{
  gatomicrefcount refs;
  GoclContextState *context;
  GPtrArray *devices; /* the GoclDeviceState that it is for */
  cl_program handle;
  cl_program_binary_type type; /* only an executable has kernels; none for built-in kernels */
  gchar *options;              /* to build its binary with */
  GoclTranslationUnit *unit;   /* or NULL, if it is not made from source */
  gboolean is_from_cache;
  GPtrArray *kernels; /* GoclKernelState, by name */

  GMutex mutex; /* guards this, which gocl-reflection.c finds on demand */
  gchar *first_kernel;
};

/* Compiles @source for all devices, or takes it from the cache. Sets @log, on failure too. Waits
 * for the driver. */
GoclBuild *gocl_build_new_from_source (GoclContextState *context,
                                       const gchar *source,
                                       const gchar *options,
                                       gchar **log,
                                       GError **error);

/* Takes @handle, which is built for @devices. It has no kernels yet. */
GoclBuild *gocl_build_new (GPtrArray *devices,
                           cl_program handle,
                           cl_program_binary_type type,
                           const gchar *options);

/* Adds every kernel, or the one that the driver calls @name. That takes @signature; if it is NULL, the driver is asked for it.
 * Both wait for the driver. */
gboolean gocl_build_add_all_kernels (GoclBuild *build, GError **error);
gboolean gocl_build_add_kernel (GoclBuild *build,
                                const gchar *name,
                                GoclSignature *signature,
                                GError **error);

/* Sets three @sizes to the local size that @kernel requires, or to 0. */
cl_int gocl_build_query_required_size (cl_kernel kernel, const GoclDeviceInfo *info, gsize *sizes);

GoclDeviceState *gocl_build_get_first_device (GoclBuild *build);
gboolean gocl_build_is_for (GoclBuild *build, GoclDeviceState *device);

/* Whether it is an object or a library. */
gboolean gocl_build_is_linkable (GoclBuild *build);

GoclBuild *gocl_build_ref (GoclBuild *build);
void gocl_build_unref (GoclBuild *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclBuild, gocl_build_unref)

gchar **gocl_build_dup_kernel_names (GoclBuild *build);

/* The error for a wrong name lists the right ones. */
GoclKernelState *gocl_build_find_kernel (GoclBuild *build, const gchar *name, GError **error);

/* The ids of @devices, which holds GoclDeviceState. */
cl_device_id *gocl_build_dup_device_ids (GPtrArray *devices);

/* Adds a build that began at @start, and has just ended, to the timeline. */
void gocl_build_trace (GPtrArray *devices, const gchar *name, gsize size, gint64 start);
