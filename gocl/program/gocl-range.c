/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-range-private.h"

#include "gocl/driver/gocl-cl.h"

#include <string.h>

/**
 * GoclRange:
 *
 * The work-items of a launch: a global size in one to three dimensions, with an optional local size
 * and offset. A range with a size of 0 is empty; launching it succeeds and does nothing.
 */
G_DEFINE_BOXED_TYPE (GoclRange, gocl_range, gocl_range_copy, gocl_range_free)

gboolean
gocl_range_check_signs (const gsize *sizes, gsize dims, const gchar *what, GError **error)
{
  for (gsize i = 0; i < dims; i++)
    if (sizes[i] > G_MAXSSIZE)
      return gocl_invalid (error, "The %s %" G_GSSIZE_FORMAT " is negative", what,
                           (gssize) sizes[i]);
  return TRUE;
}

static GoclRange *
new_range (guint dims, gsize x, gsize y, gsize z)
{
  return gocl_range_copy (&(GoclRange){ .dims = dims, .global = { x, y, z } });
}

/**
 * gocl_range_new:
 * @global: (array length=dims): the number of work-items in each dimension
 * @dims: 1, 2 or 3
 * @error: return location for an error
 *
 * Makes a range.
 *
 * Returns: (transfer full): the range, or %NULL on error
 */
GoclRange *
gocl_range_new (const gsize *global, gsize dims, GError **error)
{
  g_return_val_if_fail (global != NULL || dims == 0, NULL);

  if (dims < 1 || dims > 3)
    {
      gocl_invalid (error, "A range has 1 to 3 dimensions, not %" G_GSIZE_FORMAT, dims);
      return NULL;
    }
  if (!gocl_range_check_signs (global, dims, "global size", error))
    return NULL;
  return new_range ((guint) dims, global[0], dims > 1 ? global[1] : 1, dims > 2 ? global[2] : 1);
}

/**
 * gocl_range_new_1d:
 * @x: the number of work-items
 *
 * Makes a range of one dimension.
 *
 * Returns: (transfer full): the range
 */
GoclRange *
gocl_range_new_1d (gsize x)
{
  return new_range (1, x, 1, 1);
}

/**
 * gocl_range_new_2d:
 * @x: the width
 * @y: the height
 *
 * Makes a range of two dimensions.
 *
 * Returns: (transfer full): the range
 */
GoclRange *
gocl_range_new_2d (gsize x, gsize y)
{
  return new_range (2, x, y, 1);
}

/**
 * gocl_range_new_3d:
 * @x: the width
 * @y: the height
 * @z: the depth
 *
 * Makes a range of three dimensions.
 *
 * Returns: (transfer full): the range
 */
GoclRange *
gocl_range_new_3d (gsize x, gsize y, gsize z)
{
  return new_range (3, x, y, z);
}

/**
 * gocl_range_copy:
 * @self: a range
 *
 * Copies a range.
 *
 * Returns: (transfer full): the copy
 */
GoclRange *
gocl_range_copy (const GoclRange *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_range_free:
 * @self: (transfer full): a range
 *
 * Frees a range. Launches have their own copy.
 */
void
gocl_range_free (GoclRange *self)
{
  g_free (self);
}

static gboolean
check_part (GoclRange *self, const gsize *sizes, gsize dims, const gchar *what, GError **error)
{
  if (dims != self->dims)
    return gocl_invalid (error, "The %s has %" G_GSIZE_FORMAT " dimensions, but the range has %u",
                         what, dims, self->dims);
  return gocl_range_check_signs (sizes, dims, what, error);
}

/**
 * gocl_range_set_local:
 * @self: a range
 * @local: (array length=dims): the size of a work-group in each dimension, or all 0
 * @dims: the range's number of dimensions
 * @error: return location for an error
 *
 * Sets the size of the work-groups. It must divide the global size and fit the kernel and the
 * device, which is checked at each launch. Without one, or with all 0, the kernel's
 * `reqd_work_group_size` is used, or else the driver chooses.
 *
 * Returns: whether it was set
 */
gboolean
gocl_range_set_local (GoclRange *self, const gsize *local, gsize dims, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (local != NULL || dims == 0, FALSE);

  if (!check_part (self, local, dims, "local size", error))
    return FALSE;
  for (gsize i = 1; i < dims; i++)
    if ((local[i] == 0) != (local[0] == 0))
      return gocl_invalid (error, "A local size must be 0 in all dimensions or in none");

  memcpy (self->local, local, dims * sizeof *local);
  return TRUE;
}

/**
 * gocl_range_set_offset:
 * @self: a range
 * @offset: (array length=dims): the first global id in each dimension
 * @dims: the range's number of dimensions
 * @error: return location for an error
 *
 * Sets where `get_global_id()` starts counting.
 *
 * Returns: whether it was set
 */
gboolean
gocl_range_set_offset (GoclRange *self, const gsize *offset, gsize dims, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (offset != NULL || dims == 0, FALSE);

  if (!check_part (self, offset, dims, "offset", error))
    return FALSE;
  memcpy (self->offset, offset, dims * sizeof *offset);
  return TRUE;
}

/**
 * gocl_range_set_sliced:
 * @self: a range
 * @sliced: whether to launch it in slices
 *
 * Makes launches over the range run in slices of a few milliseconds. Such a launch reports its
 * progress, stops promptly when it is cancelled, and lets other work reach the device meanwhile.
 *
 * Each slice is a launch of its own with an offset. So the kernel must find its work by
 * `get_global_id()` alone: `get_global_size()`, `get_group_id()` and `get_num_groups()` describe the
 * slice, and not the whole range. A launch is refused if the source shows that the kernel uses one of
 * them. See also gocl_kernel_is_sliceable().
 *
 * Since: 1.1
 */
void
gocl_range_set_sliced (GoclRange *self, gboolean sliced)
{
  g_return_if_fail (self != NULL);

  self->is_sliced = sliced != FALSE;
}

/**
 * gocl_range_get_sliced:
 * @self: a range
 *
 * Gets what gocl_range_set_sliced() has set.
 *
 * Returns: whether launches over the range run in slices
 *
 * Since: 1.1
 */
gboolean
gocl_range_get_sliced (const GoclRange *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->is_sliced;
}

/**
 * gocl_range_get_dims:
 * @self: a range
 *
 * Gets its number of dimensions.
 *
 * Returns: 1, 2 or 3
 *
 * Since: 1.1
 */
guint
gocl_range_get_dims (const GoclRange *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->dims;
}

/**
 * gocl_range_get_global:
 * @self: a range
 * @dimension: a dimension, from 0
 *
 * Gets the global size in one dimension.
 *
 * Returns: the number of work-items, which is 1 in a dimension that the range does not have
 *
 * Since: 1.1
 */
gsize
gocl_range_get_global (const GoclRange *self, guint dimension)
{
  g_return_val_if_fail (self != NULL, 0);

  return dimension < self->dims ? self->global[dimension] : 1;
}

/**
 * gocl_range_get_local:
 * @self: a range
 * @dimension: a dimension, from 0
 *
 * Gets the size of a work-group in one dimension.
 *
 * Returns: the number of work-items, or 0 if none is set for that dimension
 *
 * Since: 1.1
 */
gsize
gocl_range_get_local (const GoclRange *self, guint dimension)
{
  g_return_val_if_fail (self != NULL, 0);

  return dimension < self->dims ? self->local[dimension] : 0;
}

/**
 * gocl_range_get_offset:
 * @self: a range
 * @dimension: a dimension, from 0
 *
 * Gets the first global id in one dimension.
 *
 * Returns: the offset, which is 0 unless one is set for that dimension
 *
 * Since: 1.1
 */
gsize
gocl_range_get_offset (const GoclRange *self, guint dimension)
{
  g_return_val_if_fail (self != NULL, 0);

  return dimension < self->dims ? self->offset[dimension] : 0;
}
