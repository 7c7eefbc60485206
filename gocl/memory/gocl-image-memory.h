/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The inner state of an image, and what its commands share. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/gocl-image.h"
#include "gocl/memory/gocl-image-desc-private.h"
#include "gocl/memory/gocl-image-format-private.h"
#include "gocl/util/gocl-layout.h"

/* One level of a GL texture. */
typedef struct
{
  gpointer context; /* that was current when it was described; only compared */
  guint target;
  gint level;
  guint name;

  gint internal_format;
  gint size[3];
} GoclGLTexture;

typedef struct
{
  /* Its size is that of the packed pixels. It may have no handle: see gocl-shadow-image.h. */
  GoclMemory memory;

  /* Fixed. */
  GoclImageFormat format;
  GoclImageDesc desc; /* with pitches only over the application's own memory */
  gsize extent[3];
  gsize pixel_size;
  gboolean copies_storage; /* the driver gets its pixels, and not the memory itself */
  GoclGLSharing sharing;
  GoclGLTexture texture;

  /* Of a texture, as of the commands issued so far. Atomic. */
  gint is_acquired;
  gint is_changed; /* a command has written it since the texture last had the same pixels */
  gint n_uploads;  /* releases that have yet to reach the texture */
  gint is_exposed; /* the application has its handle, and may write it unseen */

  /* Whether the driver has acquired a shared texture. Only its hand-overs, which run in order, use it. */
  gboolean is_with_driver;
} GoclImageMemory;

/* A checked region. No size is 0 unless it is empty. */
typedef struct
{
  gsize origin[3];
  gsize size[3];
} GoclImageBox;

/* Where the pixels of an image are, if not in memory of its own. At most one is set. */
typedef struct
{
  GoclMemory *buffer;
  GBytes *storage;
} GoclImageSource;

/* Validates all its arguments. */
GoclImageMemory *gocl_image_memory_new (GoclContextState *context,
                                        GoclBufferFlags flags,
                                        const GoclImageFormat *format,
                                        const GoclImageDesc *desc,
                                        const GoclImageSource *source,
                                        GError **error);

/* A NULL @region is the whole image. */
gboolean gocl_image_memory_get_box (GoclImageMemory *self,
                                    const GoclImageRegion *region,
                                    GoclImageBox *box,
                                    GError **error);

/* Checks that the pixels of @box, with the pitches of @layout, fit in @available bytes, as
 * gocl_layout_check() does. The layers of a 1D array become rows. */
gboolean gocl_image_memory_check_layout (GoclImageMemory *self,
                                         const GoclImageBox *box,
                                         GoclLayout *layout,
                                         gsize available,
                                         const gchar *what,
                                         gsize *end,
                                         GError **error);

/* Call it for each use by a command. Fails for a texture that is not acquired. */
gboolean gocl_image_memory_note_use (GoclImageMemory *self, gboolean is_written, GError **error);

/* Makes @command read or write @region, sets its size, and fills in @box. @worker is as for
 * gocl_command_assign_worker(). Returns FALSE on a validation error, which @command records. */
gboolean gocl_image_memory_add_access (GoclImageMemory *self,
                                       GoclCommand *command,
                                       GoclWorker *worker,
                                       gboolean is_written,
                                       const GoclImageRegion *region,
                                       GoclImageBox *box);

/* See gocl-repack.h. */
gboolean gocl_image_memory_needs_repack (GoclImageMemory *self,
                                         const GoclImageBox *box,
                                         const GoclLayout *layout);

/* Enqueues the transfer of @box to or from @host, with the checked pitches of @layout. If that is
 * not @is_direct it may block, and then leaves @event NULL. One that needs packing blocks too. On
 * failure nothing is left running. */
cl_int gocl_image_memory_move (GoclImageMemory *self,
                               gboolean is_read,
                               const GoclImageBox *box,
                               const GoclLayout *layout,
                               gpointer host,
                               gboolean is_direct,
                               cl_command_queue queue,
                               cl_event *event);

/* The same for packed pixels. A NULL @box is the whole image. */
cl_int gocl_image_memory_move_packed (GoclImageMemory *self,
                                      gboolean is_read,
                                      const GoclImageBox *box,
                                      gpointer host,
                                      gboolean is_direct,
                                      cl_command_queue queue,
                                      cl_event *event);
