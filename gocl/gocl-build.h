/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One successful build of a program, with all that launches need to know of its kernels. It is read
 * from the driver on a job thread, so that getting and checking a kernel never waits. */

#pragma once

#include "engine/gocl-context-state.h"
#include "gocl-argument.h"
#include "gocl-signature.h"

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
} GoclEntryLimits;

/* A kernel function. It is part of its build, and shared by every GoclKernel of that name. */
typedef struct
{
  GoclBuild *build;
  GoclSignature *signature;
  GoclEntryLimits *limits; /* by the index of the device in the context */

  /* Setting arguments and enqueueing is one step, as clSetKernelArg() is not thread-safe. */
  GMutex mutex;
  cl_kernel handle;
  GoclArgument *applied; /* what the handle has, holding nothing: see gocl-launch.c */
} GoclEntry;

/* Refcounted, and never changes. */
struct _GoclBuild
{
  gatomicrefcount refs;
  GoclContextState *context;
  cl_program handle;
  GPtrArray *entries; /* GoclEntry, by name */
};

/* Compiles @source for all devices. Sets @log, on failure too. Waits for the driver. */
GoclBuild *gocl_build_new_from_source (GoclContextState *context,
                                       const gchar *source,
                                       const gchar *options,
                                       gchar **log,
                                       GError **error);

/* Takes the built program @handle, even on failure. Waits for the driver. */
GoclBuild *gocl_build_new_take (GoclContextState *context, cl_program handle, GError **error);

GoclBuild *gocl_build_ref (GoclBuild *build);
void gocl_build_unref (GoclBuild *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclBuild, gocl_build_unref)

gchar **gocl_build_dup_kernel_names (GoclBuild *build);

/* The error for a wrong name lists the right ones. */
GoclEntry *gocl_build_find_entry (GoclBuild *build, const gchar *name, GError **error);
