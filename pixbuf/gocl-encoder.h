/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes a pixbuf to a file, in the format that the file's name asks for. */

#pragma once

#include "pixbuf/gocl-pixbuf.h"

typedef struct _GoclEncoder GoclEncoder;

/* Checks the format and the names of @options, which are "KEY=VALUE". It touches no disk. */
GoclEncoder *gocl_encoder_new (GFile *file, const gchar *const *options, GError **error);
void gocl_encoder_free (GoclEncoder *self);

gboolean gocl_encoder_keeps_alpha (GoclEncoder *self);

/* Blocks. It calls @progress, which may be NULL, with an estimate that stays under 1. */
gboolean gocl_encoder_write (GoclEncoder *self,
                             GdkPixbuf *pixbuf,
                             GoclProgressFunc progress,
                             gpointer progress_data,
                             GCancellable *cancellable,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclEncoder, gocl_encoder_free)
