/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-layout.h"

/* *@sum += @a * @b, unless that overflows. */
static gboolean
add_product (gsize *sum, gsize a, gsize b)
{
  gsize product;

  return g_size_checked_mul (&product, a, b) && g_size_checked_add (sum, *sum, product);
}

static gboolean
refuse_overflow (const gchar *what, GError **error)
{
  return gocl_invalid (
      error,
      "The region lies outside %s: a size, an origin or a pitch is negative or far too large",
      what);
}

gboolean
gocl_layout_check (GoclLayout *layout,
                   const gsize size[3],
                   gsize available,
                   const gchar *what,
                   gsize *end,
                   GError **error)
{
  gsize slice_size, last = 0;

  if (layout->row_pitch == 0)
    layout->row_pitch = MAX (size[0], 1);
  if (layout->row_pitch < size[0])
    return gocl_invalid (error,
                         "The row pitch of %s, %" G_GSIZE_FORMAT
                         ", is less than a row of %" G_GSIZE_FORMAT " bytes",
                         what, layout->row_pitch, size[0]);

  if (!g_size_checked_mul (&slice_size, layout->row_pitch, MAX (size[1], 1)))
    return refuse_overflow (what, error);
  if (layout->slice_pitch == 0)
    layout->slice_pitch = slice_size;
  if (layout->slice_pitch < slice_size)
    return gocl_invalid (error,
                         "The slice pitch of %s, %" G_GSIZE_FORMAT
                         ", is less than a slice of %" G_GSIZE_FORMAT " bytes",
                         what, layout->slice_pitch, slice_size);
  if (layout->slice_pitch % layout->row_pitch != 0)
    return gocl_invalid (error,
                         "The slice pitch of %s, %" G_GSIZE_FORMAT
                         ", is not a multiple of its row pitch, %" G_GSIZE_FORMAT,
                         what, layout->slice_pitch, layout->row_pitch);
  if (layout->slice_pitch > G_MAXSSIZE)
    return refuse_overflow (what, error);

  if (!gocl_region_is_empty (size) &&
      !(g_size_checked_add (&last, layout->origin[0], size[0]) &&
        add_product (&last, layout->origin[1], layout->row_pitch) &&
        add_product (&last, size[1] - 1, layout->row_pitch) &&
        add_product (&last, layout->origin[2], layout->slice_pitch) &&
        add_product (&last, size[2] - 1, layout->slice_pitch) && last <= G_MAXSSIZE))
    return refuse_overflow (what, error);
  if (last > available)
    return gocl_invalid (error,
                         "The region needs %" G_GSIZE_FORMAT " bytes, but %s has %" G_GSIZE_FORMAT,
                         last, what, available);

  if (end != NULL)
    *end = last;
  return TRUE;
}

gsize
gocl_layout_get_start (const GoclLayout *layout)
{
  return layout->origin[0] + layout->origin[1] * layout->row_pitch +
         layout->origin[2] * layout->slice_pitch;
}

gboolean
gocl_region_check (const gsize origin[3],
                   const gsize size[3],
                   const gsize extent[3],
                   const gchar *what,
                   GError **error)
{
  static const gchar *const names[] = { "width", "height", "depth" };

  for (guint i = 0; i < 3; i++)
    if (origin[i] > extent[i] || size[i] > extent[i] - origin[i])
      return gocl_invalid (error,
                           "The region lies outside %s: it has a %s of %" G_GSSIZE_FORMAT
                           " from %" G_GSSIZE_FORMAT ", where there are %" G_GSIZE_FORMAT,
                           what, names[i], (gssize) size[i], (gssize) origin[i], extent[i]);
  return TRUE;
}
