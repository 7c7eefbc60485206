/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/api/program/gocl-build-request.h"
#include "gocl/gocl-program.h"
#include "gocl/program/gocl-build.h"

struct _GoclProgram
{
  GObject parent_instance;
  GoclContext *context;
  gint use_cache; /* atomic */

  /* Fixed by its constructor, which sets one of the first five. */
  gchar *source;
  GBytes *binary;
  GBytes *spirv;
  gchar **built_in_kernels;
  GPtrArray *objects; /* GoclBuild */
  GFile *file;        /* of the source, or NULL */
  gchar **paths;      /* see gocl_source_list_folders() */

  GMutex mutex;     /* guards the rest */
  GoclBuild *build; /* the latest good one */

  /* These belong to the latest build, whether it succeeded or failed. */
  GoclBuildRequest *request;
  GoclTranslationUnit *unit;
  gchar *log;
};

/* Fails if @context is empty. The caller says what it is made from. */
GoclProgram *gocl_program_new_empty (GoclContext *context, GError **error);

/* Waits for the disk. */
GoclProgram *gocl_program_load (GoclContext *context, GFile *file, GError **error);

/* The latest successful build. Fails with GOCL_ERROR_CREATE_KERNEL if it is no executable. */
GoclBuild *gocl_program_ref_build (GoclProgram *self, GError **error);

/* The same, of any type, or NULL. */
GoclBuild *gocl_program_ref_any_build (GoclProgram *self);

/* The two steps of building a source, for a job that may want to skip the second. */
GoclTranslationUnit *
gocl_program_expand (GoclProgram *self, GoclBuildRequest *request, GError **error);
gboolean gocl_program_build_unit (GoclProgram *self,
                                  GoclBuildRequest *request,
                                  GoclTranslationUnit *unit,
                                  GError **error);
