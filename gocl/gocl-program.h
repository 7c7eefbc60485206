/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

#define GOCL_TYPE_PROGRAM (gocl_program_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclProgram, gocl_program, GOCL, PROGRAM, GObject)

GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new (GoclContext *context, const gchar **sources, guint num_sources);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new_full (GoclContext *context,
                                    const gchar **sources,
                                    guint num_sources,
                                    GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_program_new_from_file (GoclContext *context,
                                 GFile *file,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new_from_file_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new_from_file_sync (GoclContext *context, const gchar *filename);
GOCL_AVAILABLE_IN_ALL
GoclProgram *
gocl_program_new_from_file_sync_full (GoclContext *context, const gchar *filename, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new_from_binary (GoclContext *context, GBytes *binary, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new_from_spirv (GoclContext *context, GBytes *spirv, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_new_from_built_in_kernels (GoclContext *context,
                                                     const gchar *const *names,
                                                     GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_program_build (GoclProgram *self,
                         const gchar *options,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_build_finish (GoclProgram *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_build_sync (GoclProgram *self, const gchar *options);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_build_sync_full (GoclProgram *self, const gchar *options, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_program_build_for_devices (GoclProgram *self,
                                     GoclDevice **devices,
                                     gsize n_devices,
                                     const gchar *options,
                                     GCancellable *cancellable,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean
gocl_program_build_for_devices_finish (GoclProgram *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_build_for_devices_sync (GoclProgram *self,
                                              GoclDevice **devices,
                                              gsize n_devices,
                                              const gchar *options,
                                              GCancellable *cancellable,
                                              GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_program_compile (GoclProgram *self,
                           GoclDevice **devices,
                           gsize n_devices,
                           const gchar *options,
                           GHashTable *headers,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_compile_finish (GoclProgram *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_compile_sync (GoclProgram *self,
                                    GoclDevice **devices,
                                    gsize n_devices,
                                    const gchar *options,
                                    GHashTable *headers,
                                    GCancellable *cancellable,
                                    GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_program_link (GoclProgram **programs,
                        gsize n_programs,
                        GoclDevice **devices,
                        gsize n_devices,
                        const gchar *options,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_link_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclProgram *gocl_program_link_sync (GoclProgram **programs,
                                     gsize n_programs,
                                     GoclDevice **devices,
                                     gsize n_devices,
                                     const gchar *options,
                                     GCancellable *cancellable,
                                     GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_program_save_binary (GoclProgram *self,
                               GoclDevice **devices,
                               gsize n_devices,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_program_save_binary_finish (GoclProgram *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_program_save_binary_sync (GoclProgram *self,
                                       GoclDevice **devices,
                                       gsize n_devices,
                                       GCancellable *cancellable,
                                       GError **error);

GOCL_AVAILABLE_IN_ALL
gchar *gocl_program_dup_build_log (GoclProgram *self);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_program_dup_diagnostics (GoclProgram *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_program_is_from_cache (GoclProgram *self);

GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_program_get_kernel (GoclProgram *self, const gchar *kernel_name);
GOCL_AVAILABLE_IN_ALL
GoclKernel *
gocl_program_get_kernel_full (GoclProgram *self, const gchar *kernel_name, GError **error);
GOCL_AVAILABLE_IN_ALL
gchar **gocl_program_dup_kernel_names (GoclProgram *self);

GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_program_get_context (GoclProgram *self);
GOCL_AVAILABLE_IN_ALL
cl_program gocl_program_get_program (GoclProgram *self);

G_END_DECLS
