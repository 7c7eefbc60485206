/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Shapes, and the strided maps from coordinates to the flat indices of another tensor. */

#pragma once

#include "gocl/tensor/gocl-tensor-limits.h"

typedef struct
{
  guint rank;
  gint64 lengths[GOCL_MAX_RANK];
} GoclShape;

/* A set of axes, with one bit for each. */
typedef guint64 GoclAxes;

#define GOCL_AXIS(axis) ((GoclAxes) 1 << (axis))

/* The element at the coordinates c has the flat index offset + c[0] * steps[0] + ... */
typedef struct
{
  GoclShape shape;
  gint64 offset;
  gint64 steps[GOCL_MAX_RANK];
} GoclStrides;

/* The product of the lengths of the axes from @first, up to but not including @end. */
gint64 gocl_shape_count (const GoclShape *shape, guint first, guint end);

static inline gint64
gocl_shape_get_size (const GoclShape *shape)
{
  return gocl_shape_count (shape, 0, shape->rank);
}

gboolean gocl_shape_equal (const GoclShape *a, const GoclShape *b);

/* Widens @shape so that @other broadcasts to it too. Returns FALSE if the two do not match. */
gboolean gocl_shape_broadcast (GoclShape *shape, const GoclShape *other);

/* There must be room for the new axis. */
void gocl_shape_insert (GoclShape *shape, guint axis, gint64 length);
void gocl_shape_remove (GoclShape *shape, GoclAxes axes);

/* Room for the text of any shape. */
typedef struct
{
  gchar text[22 * GOCL_MAX_RANK + 4];
} GoclShapeText;

const gchar *gocl_shape_format (const GoclShape *shape, GoclShapeText *buffer);

/* "(2, 3)", as Python writes it. It is valid until the end of the enclosing block. */
#define GOCL_SHAPE_TEXT(shape) gocl_shape_format ((shape), &(GoclShapeText){ 0 })

/* Sets @strides to those of a whole tensor in row-major order. */
void gocl_strides_init (GoclStrides *strides, const GoclShape *shape);

/* Adds an axis at the end. There must be room for it. */
void gocl_strides_append (GoclStrides *strides, gint64 length, gint64 step);

/* Whether it visits consecutive indices, from its offset. */
gboolean gocl_strides_are_contiguous (const GoclStrides *strides);

/* Whether an axis visits one index several times. */
gboolean gocl_strides_repeat (const GoclStrides *strides);

/* For two maps of the same shape. */
gboolean gocl_strides_equal (const GoclStrides *a, const GoclStrides *b);

/* @outer leads to the flat indices of a view, which @inner leads from. Sets @result to the map that
 * takes both steps, or returns FALSE if strides cannot describe that. @result may be @outer. */
gboolean
gocl_strides_compose (const GoclStrides *outer, const GoclStrides *inner, GoclStrides *result);
