/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-strides.h"

#include <string.h>

gint64
gocl_shape_count (const GoclShape *shape, guint first, guint end)
{
  gint64 count = 1;

  for (guint axis = first; axis < end; axis++)
    count *= shape->lengths[axis];
  return count;
}

gboolean
gocl_shape_equal (const GoclShape *a, const GoclShape *b)
{
  return a->rank == b->rank && memcmp (a->lengths, b->lengths, a->rank * sizeof (gint64)) == 0;
}

gboolean
gocl_shape_broadcast (GoclShape *shape, const GoclShape *other)
{
  while (shape->rank < other->rank)
    gocl_shape_insert (shape, 0, 1);

  for (guint axis = 0; axis < other->rank; axis++)
    {
      gint64 *length = &shape->lengths[shape->rank - other->rank + axis];

      if (*length == 1)
        *length = other->lengths[axis];
      else if (other->lengths[axis] != 1 && other->lengths[axis] != *length)
        return FALSE;
    }
  return TRUE;
}

void
gocl_shape_insert (GoclShape *shape, guint axis, gint64 length)
{
  for (guint i = shape->rank++; i > axis; i--)
    shape->lengths[i] = shape->lengths[i - 1];
  shape->lengths[axis] = length;
}

void
gocl_shape_remove (GoclShape *shape, GoclAxes axes)
{
  guint rank = 0;

  for (guint axis = 0; axis < shape->rank; axis++)
    if (!(axes & GOCL_AXIS (axis)))
      shape->lengths[rank++] = shape->lengths[axis];
  shape->rank = rank;
}

const gchar *
gocl_shape_format (const GoclShape *shape, GoclShapeText *buffer)
{
  gchar *end = g_stpcpy (buffer->text, "(");

  for (guint axis = 0; axis < shape->rank; axis++)
    end += g_snprintf (end, 23, "%s%" G_GINT64_FORMAT, axis > 0 ? ", " : "", shape->lengths[axis]);
  g_stpcpy (end, shape->rank == 1 ? ",)" : ")");
  return buffer->text;
}

void
gocl_strides_init (GoclStrides *strides, const GoclShape *shape)
{
  gint64 step = 1;

  strides->shape = *shape;
  strides->offset = 0;
  for (guint axis = shape->rank; axis-- > 0; step *= shape->lengths[axis])
    strides->steps[axis] = step;
}

void
gocl_strides_append (GoclStrides *strides, gint64 length, gint64 step)
{
  strides->steps[strides->shape.rank] = step;
  strides->shape.lengths[strides->shape.rank++] = length;
}

gboolean
gocl_strides_are_contiguous (const GoclStrides *strides)
{
  gint64 step = 1;

  for (guint axis = strides->shape.rank; axis-- > 0; step *= strides->shape.lengths[axis])
    if (strides->shape.lengths[axis] > 1 && strides->steps[axis] != step)
      return FALSE;
  return TRUE;
}

gboolean
gocl_strides_repeat (const GoclStrides *strides)
{
  for (guint axis = 0; axis < strides->shape.rank; axis++)
    if (strides->shape.lengths[axis] > 1 && strides->steps[axis] == 0)
      return TRUE;
  return FALSE;
}

gboolean
gocl_strides_equal (const GoclStrides *a, const GoclStrides *b)
{
  for (guint axis = 0; axis < a->shape.rank; axis++)
    if (a->shape.lengths[axis] > 1 && a->steps[axis] != b->steps[axis])
      return FALSE;
  return a->offset == b->offset;
}

/* Drops the axes of length 1, and joins neighbours that one step can walk. */
static void
collapse (const GoclStrides *strides, GoclStrides *result)
{
  result->shape.rank = 0;
  result->offset = strides->offset;
  for (guint axis = 0; axis < strides->shape.rank; axis++)
    {
      gint64 length = strides->shape.lengths[axis], step = strides->steps[axis];

      if (length == 1)
        continue;
      if (result->shape.rank > 0 && result->steps[result->shape.rank - 1] == length * step)
        length *= result->shape.lengths[--result->shape.rank];
      gocl_strides_append (result, length, step);
    }
}

static void
unravel (gint64 index, const GoclShape *shape, gint64 *coordinates)
{
  for (guint axis = shape->rank; axis-- > 0; index /= shape->lengths[axis])
    coordinates[axis] = index % shape->lengths[axis];
}

/* One step along an outer axis moves the inner coordinates by a fixed vector, provided that no inner
 * coordinate ever leaves its range and carries into its neighbour. Neither shape is empty. */
gboolean
gocl_strides_compose (const GoclStrides *outer, const GoclStrides *inner, GoclStrides *result)
{
  gint64 start[GOCL_MAX_RANK], next[GOCL_MAX_RANK], least[GOCL_MAX_RANK], most[GOCL_MAX_RANK];
  GoclStrides flat, composed;

  collapse (inner, &flat);
  unravel (outer->offset, &flat.shape, start);
  composed.shape = outer->shape;
  composed.offset = flat.offset;
  for (guint i = 0; i < flat.shape.rank; i++)
    {
      least[i] = most[i] = start[i];
      composed.offset += start[i] * flat.steps[i];
    }

  for (guint axis = 0; axis < outer->shape.rank; axis++)
    {
      gint64 n_steps = outer->shape.lengths[axis] - 1;

      composed.steps[axis] = 0;
      if (n_steps == 0)
        continue;
      unravel (outer->offset + outer->steps[axis], &flat.shape, next);
      for (guint i = 0; i < flat.shape.rank; i++)
        {
          gint64 move = next[i] - start[i];

          if (ABS (move) > flat.shape.lengths[i] / n_steps)
            return FALSE;
          *(move < 0 ? &least[i] : &most[i]) += move * n_steps;
          if (least[i] < 0 || most[i] >= flat.shape.lengths[i])
            return FALSE;
          composed.steps[axis] += move * flat.steps[i];
        }
    }
  *result = composed;
  return TRUE;
}
