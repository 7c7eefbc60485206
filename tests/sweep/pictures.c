/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of pictures. */

#include "sweep.h"

/* A wide blur has several passes and scratch memory, and a cancellable read evaluates a copy. */
static gboolean
blur_and_read (GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((gint32[]){ 0x30303030, 0x30303030 }, 8);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclPicture) picture =
      gocl_picture_new_from_bytes (test_context (), GOCL_PIXEL_FORMAT_GRAY8, 4, 2, 0, bytes, error);
  g_autoptr (GoclPicture) blurred =
      picture != NULL ? gocl_picture_blur (picture, 5.5, error) : NULL;

  return blurred != NULL &&
         check_ints (gocl_picture_read_sync (blurred, NULL, cancellable, error), 2, 0x30303030);
}

const Scene picture_scenes[] = {
  { .name = "pictures", .play = blur_and_read },
  { NULL },
};
