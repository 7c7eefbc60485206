/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-rect-private.h"

/**
 * GoclRect:
 *
 * A box of bytes to move, and where it lies on either side: see [method@Gocl.Queue.copy_buffer_rect].
 *
 * Widths, x and pitches count bytes; y counts rows and z slices. A side that is not set is packed and
 * starts at 0. The numbers are checked by the command that uses them.
 */
G_DEFINE_BOXED_TYPE (GoclRect, gocl_rect, gocl_rect_copy, gocl_rect_free)

/**
 * gocl_rect_new:
 * @width: the bytes of a row
 * @height: the rows of a slice
 * @depth: the slices: 1 for a flat rectangle
 *
 * Makes a rectangle that is packed on both sides.
 *
 * Returns: (transfer full): the rectangle
 */
GoclRect *
gocl_rect_new (gsize width, gsize height, gsize depth)
{
  return gocl_rect_copy (&(GoclRect){ .box.size = { width, height, depth } });
}

/**
 * gocl_rect_copy:
 * @self: a rectangle
 *
 * Copies a rectangle.
 *
 * Returns: (transfer full): the copy
 */
GoclRect *
gocl_rect_copy (const GoclRect *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_rect_free:
 * @self: (transfer full): a rectangle
 *
 * Frees a rectangle.
 */
void
gocl_rect_free (GoclRect *self)
{
  g_free (self);
}

/**
 * gocl_rect_set_source:
 * @self: a rectangle
 * @x: the first byte in a row
 * @y: the first row
 * @z: the first slice
 * @row_pitch: the bytes from one row to the next, or 0 for the width
 * @slice_pitch: the bytes from one slice to the next, a multiple of @row_pitch, or 0 for the height
 *   times that
 *
 * Says where the box lies in the memory that it comes from.
 */
void
gocl_rect_set_source (GoclRect *self, gsize x, gsize y, gsize z, gsize row_pitch, gsize slice_pitch)
{
  g_return_if_fail (self != NULL);

  self->box.source = (GoclLayout){ { x, y, z }, row_pitch, slice_pitch };
}

/**
 * gocl_rect_set_target:
 * @self: a rectangle
 * @x: the first byte in a row
 * @y: the first row
 * @z: the first slice
 * @row_pitch: the bytes from one row to the next, or 0 for the width
 * @slice_pitch: the bytes from one slice to the next, a multiple of @row_pitch, or 0 for the height
 *   times that
 *
 * Says where the box lies in the memory that it goes to.
 */
void
gocl_rect_set_target (GoclRect *self, gsize x, gsize y, gsize z, gsize row_pitch, gsize slice_pitch)
{
  g_return_if_fail (self != NULL);

  self->box.target = (GoclLayout){ { x, y, z }, row_pitch, slice_pitch };
}
