/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-buffer.h>
#include <gocl/gocl-enums.h>
#include <gocl/gocl-event.h>
#include <gocl/gocl-image-desc.h>
#include <gocl/gocl-image-format.h>

G_BEGIN_DECLS

/**
 * GoclGLSharing:
 * @GOCL_GL_SHARING_NONE: the image is not that of a texture
 * @GOCL_GL_SHARING_NATIVE: the driver shares the texture's memory, by `cl_khr_gl_sharing`
 * @GOCL_GL_SHARING_COPY: Gocl copies the pixels when the image is acquired and released
 *
 * How an image is tied to a GL texture.
 */
typedef enum
{
  GOCL_GL_SHARING_NONE,
  GOCL_GL_SHARING_NATIVE,
  GOCL_GL_SHARING_COPY,
} GoclGLSharing;

#define GOCL_TYPE_IMAGE (gocl_image_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclImage, gocl_image, GOCL, IMAGE, GObject)

GOCL_AVAILABLE_IN_ALL
GoclImage *gocl_image_new (GoclContext *context,
                           GoclBufferFlags flags,
                           const GoclImageFormat *format,
                           const GoclImageDesc *desc,
                           GBytes *pixels,
                           GError **error);
GOCL_AVAILABLE_IN_ALL
GoclImage *gocl_image_new_2d (GoclContext *context,
                              GoclChannelOrder order,
                              GoclChannelType type,
                              gsize width,
                              gsize height,
                              GBytes *pixels,
                              GError **error);
GOCL_AVAILABLE_IN_ALL
GoclImage *gocl_image_new_over_bytes (GoclContext *context,
                                      GoclBufferFlags flags,
                                      const GoclImageFormat *format,
                                      const GoclImageDesc *desc,
                                      GBytes *storage,
                                      GError **error);
GOCL_AVAILABLE_IN_ALL
GoclImage *gocl_image_new_from_buffer (GoclBuffer *buffer,
                                       GoclBufferFlags flags,
                                       const GoclImageFormat *format,
                                       gsize width,
                                       GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_image_close (GoclImage *self);

GOCL_AVAILABLE_IN_ALL
gboolean gocl_image_is_closed (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_image_get_context (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
GoclBufferFlags gocl_image_get_flags (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
const GoclImageFormat *gocl_image_get_format (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
const GoclImageDesc *gocl_image_get_desc (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
gsize gocl_image_get_width (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
gsize gocl_image_get_height (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
gsize gocl_image_get_size (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
GoclGLSharing gocl_image_get_gl_sharing (GoclImage *self);
GOCL_AVAILABLE_IN_ALL
cl_mem gocl_image_get_image_sync (GoclImage *self, GError **error);

GOCL_AVAILABLE_IN_ALL
GList *gocl_context_get_image_formats (GoclContext *self,
                                       GoclBufferFlags flags,
                                       GoclImageType type,
                                       GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_image_write (GoclImage *self,
                       const GoclImageRegion *region,
                       GBytes *bytes,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_image_write_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_image_write_sync (GoclImage *self,
                                const GoclImageRegion *region,
                                GBytes *bytes,
                                GCancellable *cancellable,
                                GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_image_read (GoclImage *self,
                      const GoclImageRegion *region,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_image_read_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_image_read_sync (GoclImage *self,
                              const GoclImageRegion *region,
                              GCancellable *cancellable,
                              GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_image_write_from (GoclImage *self,
                            const GoclImageRegion *region,
                            GoclHostMemory *host,
                            gsize host_offset,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_write_from_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_write_from_sync (GoclImage *self,
                                     const GoclImageRegion *region,
                                     GoclHostMemory *host,
                                     gsize host_offset,
                                     GCancellable *cancellable,
                                     GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_image_read_into (GoclImage *self,
                           const GoclImageRegion *region,
                           GoclHostMemory *host,
                           gsize host_offset,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_read_into_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_read_into_sync (GoclImage *self,
                                    const GoclImageRegion *region,
                                    GoclHostMemory *host,
                                    gsize host_offset,
                                    GCancellable *cancellable,
                                    GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_image_fill (GoclImage *self,
                      const GoclImageRegion *region,
                      gdouble red,
                      gdouble green,
                      gdouble blue,
                      gdouble alpha,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_fill_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_fill_sync (GoclImage *self,
                               const GoclImageRegion *region,
                               gdouble red,
                               gdouble green,
                               gdouble blue,
                               gdouble alpha,
                               GCancellable *cancellable,
                               GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_image_copy_to (GoclImage *self,
                         const GoclImageRegion *region,
                         GoclImage *target,
                         gsize x,
                         gsize y,
                         gsize z,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_copy_to_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_copy_to_sync (GoclImage *self,
                                  const GoclImageRegion *region,
                                  GoclImage *target,
                                  gsize x,
                                  gsize y,
                                  gsize z,
                                  GCancellable *cancellable,
                                  GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_image_map (GoclImage *self,
                     const GoclImageRegion *region,
                     GoclMapFlags flags,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_image_map_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_image_map_sync (GoclImage *self,
                             const GoclImageRegion *region,
                             GoclMapFlags flags,
                             GCancellable *cancellable,
                             GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_image_unmap (GoclImage *self,
                       GBytes *mapping,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_image_unmap_finish (GoclImage *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean
gocl_image_unmap_sync (GoclImage *self, GBytes *mapping, GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_write_image (GoclQueue *self,
                                   GoclImage *image,
                                   const GoclImageRegion *region,
                                   GBytes *bytes,
                                   gsize row_pitch,
                                   gsize slice_pitch,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_read_image (GoclQueue *self,
                                  GoclImage *image,
                                  const GoclImageRegion *region,
                                  GoclEvent **wait,
                                  gsize n_wait,
                                  GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_write_image_from (GoclQueue *self,
                                        GoclImage *image,
                                        const GoclImageRegion *region,
                                        GoclHostMemory *host,
                                        gsize host_offset,
                                        gsize row_pitch,
                                        gsize slice_pitch,
                                        GoclEvent **wait,
                                        gsize n_wait,
                                        GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_read_image_into (GoclQueue *self,
                                       GoclImage *image,
                                       const GoclImageRegion *region,
                                       GoclHostMemory *host,
                                       gsize host_offset,
                                       gsize row_pitch,
                                       gsize slice_pitch,
                                       GoclEvent **wait,
                                       gsize n_wait,
                                       GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_map_image (GoclQueue *self,
                                 GoclImage *image,
                                 const GoclImageRegion *region,
                                 GoclMapFlags flags,
                                 GoclEvent **wait,
                                 gsize n_wait,
                                 GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_unmap_image (GoclQueue *self,
                                   GoclImage *image,
                                   GBytes *bytes,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_copy_image (GoclQueue *self,
                                  GoclImage *source,
                                  const GoclImageRegion *region,
                                  GoclImage *target,
                                  gsize x,
                                  gsize y,
                                  gsize z,
                                  GoclEvent **wait,
                                  gsize n_wait,
                                  GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_copy_image_to_buffer (GoclQueue *self,
                                            GoclImage *image,
                                            const GoclImageRegion *region,
                                            GoclBuffer *buffer,
                                            gsize offset,
                                            GoclEvent **wait,
                                            gsize n_wait,
                                            GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_copy_buffer_to_image (GoclQueue *self,
                                            GoclBuffer *buffer,
                                            gsize offset,
                                            GoclImage *image,
                                            const GoclImageRegion *region,
                                            GoclEvent **wait,
                                            gsize n_wait,
                                            GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_fill_image (GoclQueue *self,
                                  GoclImage *image,
                                  const GoclImageRegion *region,
                                  gdouble red,
                                  gdouble green,
                                  gdouble blue,
                                  gdouble alpha,
                                  GoclEvent **wait,
                                  gsize n_wait,
                                  GError **error);

GOCL_AVAILABLE_IN_ALL
gboolean
gocl_kernel_set_argument_image (GoclKernel *self, guint index, GoclImage *image, GError **error);

G_END_DECLS
