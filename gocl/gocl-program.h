/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

#define GOCL_TYPE_PROGRAM (gocl_program_get_type ())
G_DECLARE_FINAL_TYPE (GoclProgram, gocl_program, GOCL, PROGRAM, GObject)

GoclProgram *gocl_program_new (GoclContext *context, const gchar **sources, guint num_sources);
GoclProgram *gocl_program_new_full (GoclContext *context,
                                    const gchar **sources,
                                    guint num_sources,
                                    GError **error);

void gocl_program_new_from_file (GoclContext *context,
                                 GFile *file,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
GoclProgram *gocl_program_new_from_file_finish (GAsyncResult *result, GError **error);
GoclProgram *gocl_program_new_from_file_sync (GoclContext *context, const gchar *filename);
GoclProgram *
gocl_program_new_from_file_sync_full (GoclContext *context, const gchar *filename, GError **error);

void gocl_program_build (GoclProgram *self,
                         const gchar *options,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
gboolean gocl_program_build_finish (GoclProgram *self, GAsyncResult *result, GError **error);
gboolean gocl_program_build_sync (GoclProgram *self, const gchar *options);
gboolean gocl_program_build_sync_full (GoclProgram *self, const gchar *options, GError **error);
gchar *gocl_program_dup_build_log (GoclProgram *self);

GoclKernel *gocl_program_get_kernel (GoclProgram *self, const gchar *kernel_name);
GoclKernel *
gocl_program_get_kernel_full (GoclProgram *self, const gchar *kernel_name, GError **error);
gchar **gocl_program_dup_kernel_names (GoclProgram *self);

GoclContext *gocl_program_get_context (GoclProgram *self);
cl_program gocl_program_get_program (GoclProgram *self);

G_END_DECLS
