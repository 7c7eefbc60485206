/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gtk/gocl-gtk.h"

/* Does gocl_gtk_texture_from_picture() in GDK_MEMORY_DEFAULT, which every renderer takes without a
 * conversion on GTK's thread. */
void gocl_gtk_frame_from_picture (GoclPicture *picture,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data);
