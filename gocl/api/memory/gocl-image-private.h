/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/memory/gocl-image-memory.h"

GoclImage *gocl_image_new_for_source (GoclContext *context,
                                      GoclBufferFlags flags,
                                      const GoclImageFormat *format,
                                      const GoclImageDesc *desc,
                                      const GoclImageSource *source,
                                      GError **error);

/* Fails for an empty object, but not for a closed one. */
GoclImageMemory *gocl_image_get_memory (GoclImage *self, GError **error);

/* Calls gocl_image_memory_add_access() for @queue, which may be NULL. Returns NULL if @command has a
 * validation error, whether from this call or from before. */
GoclImageMemory *gocl_image_add_access (GoclImage *self,
                                        GoclCommand *command,
                                        GoclQueue *queue,
                                        gboolean is_written,
                                        const GoclImageRegion *region,
                                        GoclImageBox *box);

/* These always return a command, which records any validation error. @queue may be NULL. */
GoclCommand *gocl_image_create_write_command (GoclImage *image,
                                              GoclQueue *queue,
                                              const GoclImageRegion *region,
                                              GBytes *bytes,
                                              gsize row_pitch,
                                              gsize slice_pitch);
GoclCommand *
gocl_image_create_read_command (GoclImage *image, GoclQueue *queue, const GoclImageRegion *region);
GoclCommand *gocl_image_create_host_transfer_command (GoclImage *image,
                                                      GoclQueue *queue,
                                                      gboolean is_read,
                                                      const GoclImageRegion *region,
                                                      GoclHostMemory *host,
                                                      gsize offset,
                                                      gsize row_pitch,
                                                      gsize slice_pitch);
GoclCommand *gocl_image_create_map_command (GoclImage *image,
                                            GoclQueue *queue,
                                            const GoclImageRegion *region,
                                            GoclMapFlags flags);
GoclCommand *gocl_image_create_copy_command (GoclQueue *queue,
                                             GoclImage *source,
                                             const GoclImageRegion *region,
                                             GoclImage *target,
                                             gsize x,
                                             gsize y,
                                             gsize z);
GoclCommand *gocl_image_create_fill_command (GoclQueue *queue,
                                             GoclImage *image,
                                             const GoclImageRegion *region,
                                             const gdouble color[4]);

gboolean gocl_image_emit_make_current (GoclImage *self);
