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

static void
store (gsize *location, gsize value)
{
  if (location != NULL)
    *location = value;
}

static void
get_layout (const GoclLayout *layout,
            gsize *x,
            gsize *y,
            gsize *z,
            gsize *row_pitch,
            gsize *slice_pitch)
{
  store (x, layout->origin[0]);
  store (y, layout->origin[1]);
  store (z, layout->origin[2]);
  store (row_pitch, layout->row_pitch);
  store (slice_pitch, layout->slice_pitch);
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

/**
 * gocl_rect_get_size:
 * @self: a rectangle
 * @width: (out) (optional): the bytes of a row
 * @height: (out) (optional): the rows of a slice
 * @depth: (out) (optional): the slices
 *
 * Gets the size of the box.
 *
 * Since: 1.1
 */
void
gocl_rect_get_size (const GoclRect *self, gsize *width, gsize *height, gsize *depth)
{
  g_return_if_fail (self != NULL);

  store (width, self->box.size[0]);
  store (height, self->box.size[1]);
  store (depth, self->box.size[2]);
}

/**
 * gocl_rect_get_source:
 * @self: a rectangle
 * @x: (out) (optional): the first byte in a row
 * @y: (out) (optional): the first row
 * @z: (out) (optional): the first slice
 * @row_pitch: (out) (optional): the bytes from one row to the next, or 0
 * @slice_pitch: (out) (optional): the bytes from one slice to the next, or 0
 *
 * Gets what gocl_rect_set_source() was given, or zeros if it was not called.
 *
 * Since: 1.1
 */
void
gocl_rect_get_source (const GoclRect *self,
                      gsize *x,
                      gsize *y,
                      gsize *z,
                      gsize *row_pitch,
                      gsize *slice_pitch)
{
  g_return_if_fail (self != NULL);

  get_layout (&self->box.source, x, y, z, row_pitch, slice_pitch);
}

/**
 * gocl_rect_get_target:
 * @self: a rectangle
 * @x: (out) (optional): the first byte in a row
 * @y: (out) (optional): the first row
 * @z: (out) (optional): the first slice
 * @row_pitch: (out) (optional): the bytes from one row to the next, or 0
 * @slice_pitch: (out) (optional): the bytes from one slice to the next, or 0
 *
 * Gets what gocl_rect_set_target() was given, or zeros if it was not called.
 *
 * Since: 1.1
 */
void
gocl_rect_get_target (const GoclRect *self,
                      gsize *x,
                      gsize *y,
                      gsize *z,
                      gsize *row_pitch,
                      gsize *slice_pitch)
{
  g_return_if_fail (self != NULL);

  get_layout (&self->box.target, x, y, z, row_pitch, slice_pitch);
}
