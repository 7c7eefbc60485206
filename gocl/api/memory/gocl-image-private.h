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

/* gocl_image_memory_add_access() for a @queue, which may be NULL. Returns NULL on a mistake, and if
 * @command has one already. */
GoclImageMemory *gocl_image_add_access (GoclImage *self,
                                        GoclCommand *command,
                                        GoclQueue *queue,
                                        gboolean is_written,
                                        const GoclImageRegion *region,
                                        GoclBox *box);

GoclCommand *gocl_image_create_write_command (GoclImage *image,
                                              GoclQueue *queue,
                                              const GoclImageRegion *region,
                                              GBytes *bytes,
                                              gsize row_pitch,
                                              gsize slice_pitch);

gboolean gocl_image_emit_make_current (GoclImage *self);
