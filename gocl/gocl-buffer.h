/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-data-type.h>
#include <gocl/gocl-enums.h>
#include <gocl/gocl-host-memory.h>

G_BEGIN_DECLS

/**
 * GoclBufferFlags:
 * @GOCL_BUFFER_FLAGS_READ_WRITE: kernels read and write it; no flag means the same
 * @GOCL_BUFFER_FLAGS_WRITE_ONLY: kernels only write it
 * @GOCL_BUFFER_FLAGS_READ_ONLY: kernels only read it
 *
 * What kernels do with a memory. The host may always read and write it.
 */
typedef enum /*< flags >*/
{
  GOCL_BUFFER_FLAGS_READ_WRITE = 1 << 0,
  GOCL_BUFFER_FLAGS_WRITE_ONLY = 1 << 1,
  GOCL_BUFFER_FLAGS_READ_ONLY = 1 << 2,
} GoclBufferFlags;

#define GOCL_TYPE_BUFFER (gocl_buffer_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclBuffer, gocl_buffer, GOCL, BUFFER, GObject)

GOCL_AVAILABLE_IN_ALL
GoclBuffer *
gocl_buffer_new (GoclContext *context, GoclBufferFlags flags, gsize size, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclBuffer *gocl_buffer_new_from_bytes (GoclContext *context,
                                        GoclBufferFlags flags,
                                        GBytes *bytes,
                                        GError **error);
GOCL_AVAILABLE_IN_ALL
GoclBuffer *gocl_buffer_new_over_bytes (GoclContext *context,
                                        GoclBufferFlags flags,
                                        GBytes *bytes,
                                        GError **error);
GOCL_AVAILABLE_IN_ALL
GoclBuffer *
gocl_buffer_new_svm (GoclContext *context, GoclBufferFlags flags, gsize size, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclBuffer *gocl_buffer_create_sub_buffer (GoclBuffer *self,
                                           GoclBufferFlags flags,
                                           gsize offset,
                                           gssize size,
                                           GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_buffer_close (GoclBuffer *self);

GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_buffer_get_context (GoclBuffer *self);
GOCL_AVAILABLE_IN_ALL
gsize gocl_buffer_get_size (GoclBuffer *self);
GOCL_AVAILABLE_IN_ALL
GoclBufferFlags gocl_buffer_get_flags (GoclBuffer *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_is_closed (GoclBuffer *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_buffer_get_element_type (GoclBuffer *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_set_element_type (GoclBuffer *self, const gchar *type, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_buffer_dup_data_type (GoclBuffer *self);
GOCL_AVAILABLE_IN_1_1
void gocl_buffer_set_data_type (GoclBuffer *self, GoclDataType *element, gsize row_length);
GOCL_AVAILABLE_IN_ALL
cl_mem gocl_buffer_get_buffer_sync (GoclBuffer *self, GError **error);
GOCL_AVAILABLE_IN_ALL
guint64 gocl_buffer_get_svm_address_sync (GoclBuffer *self, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_write (GoclBuffer *self,
                        gsize offset,
                        GBytes *bytes,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_write_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_write_sync (GoclBuffer *self,
                                 gsize offset,
                                 GBytes *bytes,
                                 GCancellable *cancellable,
                                 GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_read (GoclBuffer *self,
                       gsize offset,
                       gssize size,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_buffer_read_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_buffer_read_sync (GoclBuffer *self,
                               gsize offset,
                               gssize size,
                               GCancellable *cancellable,
                               GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_write_from (GoclBuffer *self,
                             gsize offset,
                             GoclHostMemory *host,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_write_from_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_write_from_sync (GoclBuffer *self,
                                      gsize offset,
                                      GoclHostMemory *host,
                                      GCancellable *cancellable,
                                      GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_read_into (GoclBuffer *self,
                            gsize offset,
                            GoclHostMemory *host,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_read_into_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_read_into_sync (GoclBuffer *self,
                                     gsize offset,
                                     GoclHostMemory *host,
                                     GCancellable *cancellable,
                                     GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_fill (GoclBuffer *self,
                       gsize offset,
                       gssize size,
                       GBytes *pattern,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_fill_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_fill_sync (GoclBuffer *self,
                                gsize offset,
                                gssize size,
                                GBytes *pattern,
                                GCancellable *cancellable,
                                GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_copy_to (GoclBuffer *self,
                          gsize offset,
                          GoclBuffer *target,
                          gsize target_offset,
                          gssize size,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_copy_to_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_copy_to_sync (GoclBuffer *self,
                                   gsize offset,
                                   GoclBuffer *target,
                                   gsize target_offset,
                                   gssize size,
                                   GCancellable *cancellable,
                                   GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_map (GoclBuffer *self,
                      GoclMapFlags flags,
                      gsize offset,
                      gssize size,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_buffer_map_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_buffer_map_sync (GoclBuffer *self,
                              GoclMapFlags flags,
                              gsize offset,
                              gssize size,
                              GCancellable *cancellable,
                              GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_buffer_unmap (GoclBuffer *self,
                        GBytes *mapping,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_unmap_finish (GoclBuffer *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_buffer_unmap_sync (GoclBuffer *self,
                                 GBytes *mapping,
                                 GCancellable *cancellable,
                                 GError **error);

G_END_DECLS
