/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The table of operations on pictures, and the functions that it names. */

#pragma once

#include "gocl/picture/gocl-picture-private.h"

#define GOCL_MAX_OPERANDS 5

typedef enum
{
  GOCL_OPERAND_REAL,
  GOCL_OPERAND_INTEGER,
  GOCL_OPERAND_BOOLEAN,
  GOCL_OPERAND_ENUM,
  GOCL_OPERAND_LIST,
  GOCL_OPERAND_TABLE, /* a list or a tensor */
  GOCL_OPERAND_PICTURE,
} GoclOperandKind;

typedef struct
{
  const gchar *name;
  const gchar *summary;
  GoclOperandKind kind;
  gdouble minimum;
  gdouble maximum;
  gdouble
      fallback; /* the default; for a required parameter, the value that a property starts with */
  GType (*get_enum) (void);
} GoclOperandInfo;

/* The value of a parameter. It borrows its pointers. */
typedef struct
{
  gdouble number; /* of all kinds before the list */
  const gdouble *list;
  gsize length;
  gpointer object;
} GoclOperand;

/* Returns the new pixels, or NULL after an error. It may change the rest of @picture. Each operand is
 * within its range. An error begins with the parameter's name in quotes, or with "the". */
typedef GoclExpr *
GoclOperationFunc (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands);

typedef struct
{
  const gchar *name;
  const gchar *summary;
  GoclOperationFunc *func;
  gboolean keeps_layout;
  guint n_required;
  GoclOperandInfo operands[GOCL_MAX_OPERANDS + 1]; /* until one has no name */
} GoclOperation;

/* gocl-operation-table.c. The last has no name. */
extern const GoclOperation gocl_operations[];

/* gocl-operation.c */

const GoclOperation *gocl_operation_find (const gchar *name, GError **error);

/* Whether two names are equal if "_" counts as "-". */
gboolean gocl_operation_name_equal (const gchar *a, const gchar *b);

/* What a value may be, for messages: "a number from 0 to 1". */
gchar *gocl_operand_describe (const GoclOperandInfo *info);

/* gocl-operation-call.c */

/* Checks the operands, and applies the operation. */
GoclPicture *gocl_operation_run (const GoclOperation *operation,
                                 GoclPicture *picture,
                                 const GoclOperand *operands,
                                 GError **error);

/* Bindings may wrap a value once more. Returns the pointer that it holds, if it is of @type. */
gpointer gocl_operand_peek (const GValue **value, GType type);

/* gocl-picture-colors.c */
GoclOperationFunc gocl_pixels_change_format, gocl_pixels_expose, gocl_pixels_contrast,
    gocl_pixels_saturate, gocl_pixels_transform, gocl_pixels_apply_curve, gocl_pixels_apply_lut,
    gocl_pixels_decode_srgb, gocl_pixels_encode_srgb, gocl_pixels_composite;

/* gocl-picture-geometry.c */
GoclOperationFunc gocl_pixels_crop, gocl_pixels_flip, gocl_pixels_orient, gocl_pixels_rotate,
    gocl_pixels_warp;

/* gocl-picture-resample.c */
GoclOperationFunc gocl_pixels_resize, gocl_pixels_blur, gocl_pixels_sharpen;

/* gocl-picture-windows.c */
GoclOperationFunc gocl_pixels_box_blur, gocl_pixels_convolve, gocl_pixels_median,
    gocl_pixels_bilateral, gocl_pixels_erode, gocl_pixels_dilate, gocl_pixels_sobel;

/* For an operation: sets the error, and gives NULL. */
#define gocl_operation_refuse(scope, ...)                                                          \
  (gocl_scope_invalid ((scope), __VA_ARGS__), (GoclExpr *) NULL)

/* A float32 tensor of the numbers of a list. */
GoclExpr *gocl_expr_new_floats (GoclScope *scope, const gdouble *numbers, gsize length);
