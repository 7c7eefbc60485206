/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The YUV formats. Each U and V is repeated for its pixels when it is read, and is their mean when it
 * is written. */

#include "gocl/picture/gocl-pixel-kernel.h"

/* The operands of gocl_transform(). */
typedef struct
{
  gfloat columns[4][4];
  gfloat offset[4];
} Transform;

typedef struct
{
  gint planes[3][4]; /* see gocl_load_yuv_T() */
  gint depth[2];     /* the largest code, and what it is multiplied by in memory */
  Transform to_codes;
} Encoding;

/* What the codes of a layout are for Y from 0 to 1, and for U and V from -0.5 to 0.5. */
typedef struct
{
  gdouble red;
  gdouble green;
  gdouble blue;
  gdouble zeros[3];
  gdouble scales[3];
} Colorimetry;

static Colorimetry
get_colorimetry (const GoclPictureLayout *layout)
{
  static const gdouble weights[][2] = { [GOCL_YUV_MATRIX_BT601] = { 0.299, 0.114 },
                                        [GOCL_YUV_MATRIX_BT709] = { 0.2126, 0.0722 },
                                        [GOCL_YUV_MATRIX_BT2020] = { 0.2627, 0.0593 } };
  gdouble red = weights[layout->matrix][0], blue = weights[layout->matrix][1];
  gdouble unit = layout->format == GOCL_PIXEL_FORMAT_P010 ? 4 : 1;
  gboolean is_full = layout->range == GOCL_YUV_RANGE_FULL;
  gdouble luma = is_full ? 256 * unit - 1 : 219 * unit, chroma = is_full ? luma : 224 * unit;

  return (Colorimetry){ red,
                        1 - red - blue,
                        blue,
                        { is_full ? 0 : 16 * unit, 128 * unit, 128 * unit },
                        { luma, chroma, chroma } };
}

static Encoding
describe_planes (const GoclPictureLayout *layout)
{
  gint unit = (gint) gocl_pixel_type_get (layout->format)->component->size;
  gint at[GOCL_MAX_PLANES], strides[GOCL_MAX_PLANES];

  for (guint i = 0; i < GOCL_MAX_PLANES; i++)
    {
      at[i] = (gint) layout->offsets[i] / unit;
      strides[i] = (gint) layout->strides[i] / unit;
    }
  if (layout->format == GOCL_PIXEL_FORMAT_YUY2)
    return (Encoding){ .planes = { { at[0], strides[0], 2, 0 },
                                   { at[0] + 1, strides[0], 4, 0 },
                                   { at[0] + 3, strides[0], 4, 0 } },
                       .depth = { 255, 1 } };
  if (layout->format == GOCL_PIXEL_FORMAT_I420)
    return (Encoding){ .planes = { { at[0], strides[0], 1, 0 },
                                   { at[1], strides[1], 1, 1 },
                                   { at[2], strides[2], 1, 1 } },
                       .depth = { 255, 1 } };
  return (Encoding){ .planes = { { at[0], strides[0], 1, 0 },
                                 { at[1], strides[1], 2, 1 },
                                 { at[1] + 1, strides[1], 2, 1 } },
                     .depth = { unit == 1 ? 255 : 1023, unit == 1 ? 1 : 64 } };
}

static Transform
make_decoder (const GoclPictureLayout *layout, gint code_unit)
{
  Colorimetry c = get_colorimetry (layout);
  gdouble from_u = 2 * (1 - c.blue), from_v = 2 * (1 - c.red);
  gdouble columns[3][3] = { { 1, 1, 1 },
                            { 0, -from_u * c.blue / c.green, from_u },
                            { from_v, -from_v * c.red / c.green, 0 } };
  Transform transform = { 0 };

  for (guint in = 0; in < 3; in++)
    for (guint out = 0; out < 3; out++)
      {
        transform.columns[in][out] = (gfloat) (columns[in][out] / c.scales[in] / code_unit);
        transform.offset[out] -= (gfloat) (columns[in][out] / c.scales[in] * c.zeros[in]);
      }
  return transform;
}

static Transform
make_encoder (const GoclPictureLayout *layout)
{
  Colorimetry c = get_colorimetry (layout);
  gdouble luma[3] = { c.red, c.green, c.blue };
  Transform transform = { 0 };

  for (guint i = 0; i < 3; i++)
    {
      transform.columns[i][0] = (gfloat) (luma[i] * c.scales[0]);
      transform.columns[i][1] = (gfloat) (((i == 2) - luma[i]) / (2 * (1 - c.blue)) * c.scales[1]);
      transform.columns[i][2] = (gfloat) (((i == 0) - luma[i]) / (2 * (1 - c.red)) * c.scales[2]);
      transform.offset[i] = (gfloat) c.zeros[i];
    }
  return transform;
}

/* From the codes of one layout to those of another with the same matrix. */
static Transform
make_recoder (const GoclPictureLayout *from, const GoclPictureLayout *to)
{
  Colorimetry a = get_colorimetry (from), b = get_colorimetry (to);
  Transform transform = { 0 };

  for (guint i = 0; i < 3; i++)
    {
      transform.columns[i][i] =
          (gfloat) (b.scales[i] / a.scales[i] / describe_planes (from).depth[1]);
      transform.offset[i] = (gfloat) (b.zeros[i] - a.zeros[i] * b.scales[i] / a.scales[i]);
    }
  return transform;
}

void
gocl_yuv_decode (GoclPictureValue *value,
                 GoclScope *scope,
                 GoclExpr *pointer,
                 const GoclPictureLayout *layout)
{
  GoclShape shape = gocl_pixels_make_shape (layout->width, layout->height);
  Encoding encoding = describe_planes (layout);
  Transform decoder = make_decoder (layout, encoding.depth[1]);

  value->codes = gocl_expr_new_apply (
      scope, gocl_element_for_name ("float4"),
      pointer->element->size == 1 ? "gocl_load_yuv_uchar ($*)" : "gocl_load_yuv_ushort ($*)", TRUE,
      GOCL_EXPRS (pointer, gocl_expr_new_coordinate (scope, &shape, 0),
                  gocl_expr_new_coordinate (scope, &shape, 1),
                  gocl_expr_new_vector (scope, "int4", encoding.planes[0]),
                  gocl_expr_new_vector (scope, "int4", encoding.planes[1]),
                  gocl_expr_new_vector (scope, "int4", encoding.planes[2])));
  value->pixels = gocl_expr_new_apply (
      scope, &gocl_pixel_type_get (layout->format)->element, "gocl_transform ($*)", FALSE,
      GOCL_EXPRS (value->codes, gocl_expr_new_vector (scope, "float16", decoder.columns),
                  gocl_expr_new_vector (scope, "float4", decoder.offset)));
}

static void
configure_encoding (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Encoding *encoding = parameters;
  gint shift = encoding->planes[1][3];

  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_add (kernel, int4, "y_plane", encoding->planes[0]);
  gocl_pixel_kernel_add (kernel, int4, "u_plane", encoding->planes[1]);
  gocl_pixel_kernel_add (kernel, int4, "v_plane", encoding->planes[2]);
  gocl_pixel_kernel_add (kernel, int2, "depth", encoding->depth);
  gocl_pixel_kernel_add (kernel, float16, "columns", encoding->to_codes.columns);
  gocl_pixel_kernel_add (kernel, float4, "offset", encoding->to_codes.offset);
  gocl_pixel_kernel_visit (kernel, GOCL_VISITOR ("encode-yuv.cl"),
                           (gocl_pixels_get_width (expr->operands[0]) + 1) / 2,
                           (gocl_pixels_get_height (expr->operands[0]) + shift) >> shift, 4);
}

GoclExpr *
gocl_yuv_encode (const GoclPictureValue *value, GoclScope *scope, const GoclPictureLayout *layout)
{
  static const GoclKernelExprClass klass = { "encode YUV", sizeof (Encoding), configure_encoding,
                                             FALSE };
  const GoclElement *component = gocl_pixel_type_get (layout->format)->component;
  GoclShape shape = { 1, { (gint64) (gocl_picture_layout_get_size (layout) / component->size) } };
  gboolean has_codes = value->codes != NULL && value->layout.matrix == layout->matrix;
  Encoding encoding = describe_planes (layout);

  encoding.to_codes = has_codes ? make_recoder (&value->layout, layout) : make_encoder (layout);
  return gocl_expr_new_kernel (scope, &klass, &encoding, component, &shape,
                               has_codes ? &value->codes : &value->pixels, 1);
}
