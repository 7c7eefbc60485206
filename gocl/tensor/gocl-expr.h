/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Expressions: lazy n-dimensional values, of a few kinds. Tensors and pictures are handles on them.
 *
 * The value of an expression never changes, but evaluating one turns it into data, and drops its
 * operands. So everything here but reference counting needs a scope. Constructors return a reference
 * that belongs to the scope, never return NULL, and trust their arguments. */

#pragma once

#include "gocl/tensor/gocl-step.h"

typedef struct _GoclFusedKernel GoclFusedKernel;

typedef enum
{
  GOCL_EXPR_DATA,    /* stored, in row-major order */
  GOCL_EXPR_SCALAR,  /* the same number everywhere, which is an argument of the kernel */
  GOCL_EXPR_IOTA,    /* each element is its own flat index, as an int64 */
  GOCL_EXPR_VIEW,    /* elements of its operand, picked by strides */
  GOCL_EXPR_POINTER, /* the address of a storage; only an operand of an apply */
  GOCL_EXPR_APPLY,   /* OpenCL text, of the operands' elements at the same position */
  GOCL_EXPR_KERNEL,  /* a template that reads its operands at any positions */
} GoclExprKind;

/* See gocl_expr_new_kernel(). */
typedef struct
{
  const gchar *name;     /* for messages and the timeline */
  gsize parameters_size; /* of the struct that describes one operation */

  /* Sets the template, its arguments and its work size. It must not build expressions. */
  void (*configure) (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters);

  gboolean rereads; /* it reads each element several times, so only cheap operands are fused */
} GoclKernelExprClass;

struct _GoclExpr
{
  /* Fixed. */
  gatomicrefcount refs;
  const GoclElement *element;
  GoclShape shape;
  gint64 size;
  GoclExpr *older_in_scope;

  /* The rest is guarded by the scopes' lock. */
  GoclExprKind kind;
  guint weight;      /* at least the number of instructions that computing it takes */
  gboolean is_cheap; /* only loads, casts and index arithmetic: never worth storing */
  guint64 fused_in;  /* the serial of the last kernel that computed it without storing it, or 0 */
  GoclRecording *recording; /* of a storage that it depends on, or NULL; borrowed from that */

  GoclStorage *storage;             /* of data or a pointer */
  const gchar *text;                /* of an apply */
  const GoclKernelExprClass *klass; /* of a kernel */

  /* A scalar's number, a view's GoclStrides, an apply's definition, or a kernel's parameters. */
  gpointer details;

  guint n_operands;
  GoclExpr *operands[];
};

GoclExpr *gocl_expr_ref (GoclExpr *expr);
void gocl_expr_unref (GoclExpr *expr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclExpr, gocl_expr_unref)

/* For the calls below that take an array and its length. */
#define GOCL_EXPRS(...)                                                                            \
  (GoclExpr *[]){ __VA_ARGS__ }, (sizeof ((GoclExpr *[]){ __VA_ARGS__ }) / sizeof (GoclExpr *))

/* @storage is NULL only after an error. */
GoclExpr *gocl_expr_new_data (GoclScope *scope,
                              const GoclElement *element,
                              const GoclShape *shape,
                              GoclStorage *storage);

/* Data that is written from @bytes, which has the right size and is held until then. */
GoclExpr *gocl_expr_new_from_bytes (GoclScope *scope,
                                    const GoclElement *element,
                                    const GoclShape *shape,
                                    GBytes *bytes);

/* These have the rank 0. @number has the element's size, so its value and stored types must be the
 * same. A real that is too large for float16 or float32 becomes infinite, and an integer wraps. */
GoclExpr *gocl_expr_new_scalar (GoclScope *scope, const GoclElement *element, gconstpointer number);
GoclExpr *gocl_expr_new_integer (GoclScope *scope, const GoclElement *element, gint64 number);
GoclExpr *
gocl_expr_new_real (GoclScope *scope, const GoclElement *element, gdouble real, gdouble imaginary);

#define gocl_expr_new_index(scope, number)                                                         \
  gocl_expr_new_integer ((scope), GOCL_ELEMENT (INT64), (number))

GoclExpr *gocl_expr_new_iota (GoclScope *scope, const GoclShape *shape);

/* Each element is its coordinate along @axis. */
GoclExpr *gocl_expr_new_coordinate (GoclScope *scope, const GoclShape *shape, guint axis);

/* @strides stay inside @expr. */
GoclExpr *gocl_expr_new_view (GoclScope *scope, GoclExpr *expr, const GoclStrides *strides);

/* Evaluates @expr. As an operand, the result is a "global const" pointer to its stored type. */
GoclExpr *gocl_expr_new_pointer (GoclScope *scope, GoclExpr *expr);

/* @text is static OpenCL C, in which these stand for something:
 *
 *   $0 to $9   an operand                  $T   the scalar type of the last operand
 *   $*         all operands, with commas   $U   uint, or ulong if the last operand has 8 bytes
 *   $R         the type of the result      $!   where gocl_check_index() reports a bad index
 *
 * It may call the functions in kernels/library/. The operands are broadcast, which may fail.
 * @is_cheap says that computing it again is faster than loading it. */
GoclExpr *gocl_expr_new_apply (GoclScope *scope,
                               const GoclElement *element,
                               const gchar *text,
                               gboolean is_cheap,
                               GoclExpr *const *operands,
                               guint n_operands);

/* Index arithmetic: a cheap int64. */
#define gocl_expr_new_arithmetic(scope, text, ...)                                                 \
  gocl_expr_new_apply ((scope), GOCL_ELEMENT (INT64), (text), TRUE, GOCL_EXPRS (__VA_ARGS__))

/* A user's @expression, in which names[k] stands for operands[k]. The compiler finds its errors. */
GoclExpr *gocl_expr_new_user (GoclScope *scope,
                              const GoclElement *element,
                              const gchar *expression,
                              const gchar *const *names,
                              GoclExpr *const *operands,
                              guint n_operands);

/* An operation with a template of its own, such as a blur. The element-wise steps before and after
 * it are fused into it. In the template, c is an array of Index with one coordinate for each axis:
 *
 *   source0 (c, false ARGUMENTS)   the element of operand 0 at c, which must be in range; and so on
 *   PUT (c, value)                 delivers the result at c; call it once for each element
 *
 * @parameters is copied. */
GoclExpr *gocl_expr_new_kernel (GoclScope *scope,
                                const GoclKernelExprClass *klass,
                                gconstpointer parameters,
                                const GoclElement *element,
                                const GoclShape *shape,
                                GoclExpr *const *operands,
                                guint n_operands);

/* An expression like @expr, which is not data or a pointer, of other @operands of the same shapes. */
GoclExpr *gocl_expr_new_like (GoclScope *scope, GoclExpr *expr, GoclExpr *const *operands);

/* Turns @expr into data. It holds @storage. */
void gocl_expr_set_storage (GoclExpr *expr, GoclStorage *storage);

/* gocl-expr-view.c: views and gathers. */

GoclExpr *gocl_expr_reshape (GoclScope *scope, GoclExpr *expr, const GoclShape *shape);
GoclExpr *gocl_expr_flatten (GoclScope *scope, GoclExpr *expr);
GoclExpr *gocl_expr_broadcast (GoclScope *scope, GoclExpr *expr, const GoclShape *shape);

/* The same for a caller's value, which may fail. Extra leading axes of length 1 are dropped. */
GoclExpr *gocl_expr_fit (GoclScope *scope, GoclExpr *expr, const GoclShape *shape);

/* Axis k of the result is order[k] of @expr. */
GoclExpr *gocl_expr_permute (GoclScope *scope, GoclExpr *expr, const guint *order);
GoclExpr *gocl_expr_move_axis (GoclScope *scope, GoclExpr *expr, guint from, guint to);
GoclExpr *gocl_expr_insert_axis (GoclScope *scope, GoclExpr *expr, guint axis);
GoclExpr *gocl_expr_slice (GoclScope *scope,
                           GoclExpr *expr,
                           guint axis,
                           gint64 start,
                           gint64 length,
                           gint64 step);
GoclExpr *gocl_expr_flip (GoclScope *scope, GoclExpr *expr, guint axis);

/* The elements of @expr at the flat @indices, which are in range. */
GoclExpr *gocl_expr_gather (GoclScope *scope, GoclExpr *expr, GoclExpr *indices);

/* The same for coordinates along @axis. @indices has the rank of @expr, and broadcasts with its other
 * axes; or it has the rank 1, and applies to every line. */
GoclExpr *gocl_expr_take (GoclScope *scope, GoclExpr *expr, GoclExpr *indices, guint axis);

/* A caller's @indices into @length elements, as int64 from 0. Negative ones count from the end, and
 * one that is out of range fails the kernel that uses it. */
GoclExpr *gocl_expr_check_indices (GoclScope *scope, GoclExpr *indices, gint64 length);

/* gocl-expr-store.c: evaluation. These issue commands. */

/* Returns the storage of @expr, which it holds, or NULL after an error. */
GoclStorage *gocl_expr_evaluate (GoclScope *scope, GoclExpr *expr);

/* Writes @values to @target at the flat indices @places, which have the same shape. Those that are
 * negative are skipped. Nothing else may hold @target, and the two expressions must not read it.
 * Unless @is_partial, what it does not write is undefined afterwards. */
void gocl_expr_store (GoclScope *scope,
                      GoclStorage *target,
                      GoclExpr *places,
                      GoclExpr *values,
                      gboolean is_partial);

/* The same for a part of @target, with @places that are all valid. @values is computed by this kernel,
 * even if it is a kernel expression or has been computed before. */
void
gocl_expr_evaluate_into (GoclScope *scope, GoclStorage *target, GoclExpr *places, GoclExpr *values);

/* Returns a command that reads the elements into a GBytes, or NULL after an error. */
GoclCommand *gocl_expr_new_read (GoclScope *scope, GoclExpr *expr);

/* The same into a new storage, all of which the places cover. */
GoclExpr *
gocl_expr_scatter (GoclScope *scope, const GoclShape *shape, GoclExpr *places, GoclExpr *values);

/* Evaluates as much of @expr as makes it a light operand. */
void gocl_expr_lighten (GoclScope *scope, GoclExpr *expr);

/* gocl-expr-reduce.c. @op is ADD, MULTIPLY, MINIMUM or MAXIMUM. These issue commands too. */

/* The reduced axes get the length 1. A sum of floats is divided by @divisor. */
GoclExpr *gocl_expr_reduce (GoclScope *scope,
                            GoclExpr *expr,
                            GoclTensorOp op,
                            GoclAxes axes,
                            gdouble divisor);
GoclExpr *gocl_expr_scan (GoclScope *scope, GoclExpr *expr, GoclTensorOp op, guint axis);

/* The scalar that leaves any other unchanged. */
GoclExpr *gocl_expr_new_identity (GoclScope *scope, const GoclElement *element, GoclTensorOp op);

/* gocl-expr-array.c: GoclArray's algorithms, on flattened expressions. */

/* Sorts stably. Sets @sorted_values unless @values is NULL. */
GoclExpr *
gocl_expr_sort_flat (GoclScope *scope, GoclExpr *keys, GoclExpr *values, GoclExpr **sorted_values);

/* Returns NULL if @expr does not suit the arrays' scan. */
GoclExpr *gocl_expr_try_array_sum_scan (GoclScope *scope, GoclExpr *expr);
