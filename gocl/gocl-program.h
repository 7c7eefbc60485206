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

GoclProgram *gocl_program_new_from_binary (GoclContext *context, GBytes *binary, GError **error);
GoclProgram *gocl_program_new_from_spirv (GoclContext *context, GBytes *spirv, GError **error);
GoclProgram *gocl_program_new_from_built_in_kernels (GoclContext *context,
                                                     const gchar *const *names,
                                                     GError **error);

void gocl_program_build (GoclProgram *self,
                         const gchar *options,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
gboolean gocl_program_build_finish (GoclProgram *self, GAsyncResult *result, GError **error);
gboolean gocl_program_build_sync (GoclProgram *self, const gchar *options);
gboolean gocl_program_build_sync_full (GoclProgram *self, const gchar *options, GError **error);

void gocl_program_build_for_devices (GoclProgram *self,
                                     GoclDevice **devices,
                                     gsize n_devices,
                                     const gchar *options,
                                     GCancellable *cancellable,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);
gboolean
gocl_program_build_for_devices_finish (GoclProgram *self, GAsyncResult *result, GError **error);
gboolean gocl_program_build_for_devices_sync (GoclProgram *self,
                                              GoclDevice **devices,
                                              gsize n_devices,
                                              const gchar *options,
                                              GCancellable *cancellable,
                                              GError **error);

void gocl_program_compile (GoclProgram *self,
                           GoclDevice **devices,
                           gsize n_devices,
                           const gchar *options,
                           GHashTable *headers,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
gboolean gocl_program_compile_finish (GoclProgram *self, GAsyncResult *result, GError **error);
gboolean gocl_program_compile_sync (GoclProgram *self,
                                    GoclDevice **devices,
                                    gsize n_devices,
                                    const gchar *options,
                                    GHashTable *headers,
                                    GCancellable *cancellable,
                                    GError **error);

void gocl_program_link (GoclProgram **programs,
                        gsize n_programs,
                        GoclDevice **devices,
                        gsize n_devices,
                        const gchar *options,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GoclProgram *gocl_program_link_finish (GAsyncResult *result, GError **error);
GoclProgram *gocl_program_link_sync (GoclProgram **programs,
                                     gsize n_programs,
                                     GoclDevice **devices,
                                     gsize n_devices,
                                     const gchar *options,
                                     GCancellable *cancellable,
                                     GError **error);

void gocl_program_save_binary (GoclProgram *self,
                               GoclDevice **devices,
                               gsize n_devices,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
GBytes *gocl_program_save_binary_finish (GoclProgram *self, GAsyncResult *result, GError **error);
GBytes *gocl_program_save_binary_sync (GoclProgram *self,
                                       GoclDevice **devices,
                                       gsize n_devices,
                                       GCancellable *cancellable,
                                       GError **error);

gchar *gocl_program_dup_build_log (GoclProgram *self);
GPtrArray *gocl_program_dup_diagnostics (GoclProgram *self);
gboolean gocl_program_is_from_cache (GoclProgram *self);

GoclKernel *gocl_program_get_kernel (GoclProgram *self, const gchar *kernel_name);
GoclKernel *
gocl_program_get_kernel_full (GoclProgram *self, const gchar *kernel_name, GError **error);
gchar **gocl_program_dup_kernel_names (GoclProgram *self);

GoclContext *gocl_program_get_context (GoclProgram *self);
cl_program gocl_program_get_program (GoclProgram *self);

G_END_DECLS
