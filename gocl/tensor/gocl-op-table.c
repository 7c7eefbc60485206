/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-op-table.h"

#include <math.h>

typedef enum
{
  /* The type that the operands are converted to. By default it is their common type. */
  TO_FLOAT = 1 << 0,    /* integers become the smallest float that holds them */
  TO_DOUBLE = 1 << 1,   /* integers become float64 */
  TO_BOOL = 1 << 2,     /* all become bool */
  BOOL_TO_INT = 1 << 3, /* bool becomes int8 */
  SELECTS = 1 << 4,     /* the first becomes bool, and the others their common type */

  /* The type of the result. By default it is that of the operands. */
  GIVES_BOOL = 1 << 5,
  GIVES_REAL = 1 << 6,
  GIVES_COMPLEX = 1 << 7,

  COMPARES = 1 << 8, /* integers are compared exactly, whatever their types */
} Rules;

typedef struct
{
  const gchar *name;
  guint arity;
  Rules rules;
  const gchar
      *texts[GOCL_KIND_OTHER + 1]; /* by the kind of the operands; NULL if it is not taken */
} Op;

#define OP(id, ...) [GOCL_TENSOR_OP_##id] = { __VA_ARGS__ }

/* The texts for bool, signed, unsigned, real and complex operands. */
#define TEXTS(...)                                                                                 \
  {                                                                                                \
    __VA_ARGS__                                                                                    \
  }
#define INTEGERS(text) text, text, text
#define ORDERED(text) text, text, text, text
#define FLOATS(real, complex)                                                                      \
  {                                                                                                \
    NULL, NULL, NULL, real, complex                                                                \
  }

#define ANALYTIC(id, name)                                                                         \
  OP (id, #name, 1, TO_FLOAT, FLOATS (#name " ($0)", "gocl_c" #name "_$T ($0)"))
#define REAL_FUNCTION(id, name, arity) OP (id, #name, arity, TO_FLOAT, FLOATS (#name " ($*)", NULL))
#define ROUNDING(id, name) OP (id, #name, 1, 0, TEXTS (INTEGERS ("$0"), #name " ($0)"))
#define ORDERING(id, name, text) OP (id, name, 2, GIVES_BOOL | COMPARES, TEXTS (ORDERED (text)))

/* Integers are computed unsigned, where overflow is defined. Swapping the parts of a complex number
 * before and after turns a hyperbolic function that is odd into its circular one, and back. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join a name to its call. */
/* clang-format off */
static const Op ops[] = {
  OP (ABS, "abs", 1, GIVES_REAL, TEXTS ("$0", "abs ($0)", "$0", "fabs ($0)", "gocl_cabs_$T ($0)")),
  ANALYTIC (ACOS, acos),
  ANALYTIC (ACOSH, acosh),
  OP (ANGLE, "angle", 1, TO_FLOAT | GIVES_REAL, FLOATS ("atan2 (($T) 0, $0)", "atan2 ($0.y, $0.x)")),
  ANALYTIC (ASIN, asin),
  OP (ASINH, "asinh", 1, TO_FLOAT, FLOATS ("asinh ($0)", "gocl_casin_$T ($0.yx).yx")),
  OP (ATAN, "atan", 1, TO_FLOAT, FLOATS ("atan ($0)", "gocl_catanh_$T ($0.yx).yx")),
  ANALYTIC (ATANH, atanh),
  OP (BITWISE_INVERT, "bitwise_invert", 1, 0, TEXTS ("!$0", "~$0", "~$0")),
  REAL_FUNCTION (CBRT, cbrt, 1),
  ROUNDING (CEIL, ceil),
  OP (CONJ, "conj", 1, BOOL_TO_INT, TEXTS (ORDERED ("$0"), "($R) ($0.x, -$0.y)")),
  OP (COS, "cos", 1, TO_FLOAT, FLOATS ("cos ($0)", "gocl_ccosh_$T (($R) (-$0.y, $0.x))")),
  ANALYTIC (COSH, cosh),
  REAL_FUNCTION (ERF, erf, 1),
  ANALYTIC (EXP, exp),
  OP (EXP2, "exp2", 1, TO_FLOAT, FLOATS ("exp2 ($0)", "gocl_cexp_$T ($0 * ($T) 0.693147180559945309)")),
  ANALYTIC (EXPM1, expm1),
  ROUNDING (FLOOR, floor),
  OP (IMAG, "imag", 1, GIVES_REAL, TEXTS (ORDERED ("0"), "$0.y")),
  OP (ISFINITE, "isfinite", 1, GIVES_BOOL, TEXTS (INTEGERS ("1"), "isfinite ($0) != 0", "isfinite ($0.x) && isfinite ($0.y)")),
  OP (ISINF, "isinf", 1, GIVES_BOOL, TEXTS (INTEGERS ("0"), "isinf ($0) != 0", "isinf ($0.x) || isinf ($0.y)")),
  OP (ISNAN, "isnan", 1, GIVES_BOOL, TEXTS (INTEGERS ("0"), "$0 != $0", "$0.x != $0.x || $0.y != $0.y")),
  ANALYTIC (LOG, log),
  OP (LOG10, "log10", 1, TO_FLOAT, FLOATS ("log10 ($0)", "gocl_clog_$T ($0) / ($T) 2.30258509299404568")),
  ANALYTIC (LOG1P, log1p),
  OP (LOG2, "log2", 1, TO_FLOAT, FLOATS ("log2 ($0)", "gocl_clog_$T ($0) / ($T) 0.693147180559945309")),
  OP (LOGICAL_NOT, "logical_not", 1, TO_BOOL, TEXTS ("!$0")),
  OP (NEGATIVE, "negative", 1, 0, TEXTS (NULL, "-($U) $0", "-($U) $0", "-$0", "-$0")),
  OP (POSITIVE, "positive", 1, 0, TEXTS (NULL, "$0", "$0", "$0", "$0")),
  OP (REAL, "real", 1, GIVES_REAL, TEXTS (ORDERED ("$0"), "$0.x")),
  OP (RECIPROCAL, "reciprocal", 1, BOOL_TO_INT, TEXTS (NULL, "$0 == 1 || $0 == -1 ? $0 : 0", "$0 == 1", "1 / $0", "gocl_cdivide_$T (($R) (1, 0), $0)")),
  OP (ROUND, "round", 1, 0, TEXTS (INTEGERS ("$0"), "rint ($0)", "rint ($0)")),
  OP (SIGN, "sign", 1, 0, TEXTS (NULL, "($0 > 0) - ($0 < 0)", "$0 > 0", "$0 != $0 ? $0 : ($0 > 0) - ($0 < 0)", "gocl_csign_$T ($0)")),
  OP (SIGNBIT, "signbit", 1, GIVES_BOOL, TEXTS ("0", "$0 < 0", "0", "signbit ($0) != 0")),
  OP (SIN, "sin", 1, TO_FLOAT, FLOATS ("sin ($0)", "gocl_csinh_$T ($0.yx).yx")),
  ANALYTIC (SINH, sinh),
  ANALYTIC (SQRT, sqrt),
  OP (SQUARE, "square", 1, BOOL_TO_INT, TEXTS (INTEGERS ("($U) $0 * ($U) $0"), "$0 * $0", "gocl_cmultiply_$T ($0, $0)")),
  OP (TAN, "tan", 1, TO_FLOAT, FLOATS ("tan ($0)", "gocl_ctanh_$T ($0.yx).yx")),
  ANALYTIC (TANH, tanh),
  ROUNDING (TRUNC, trunc),

  OP (ADD, "add", 2, 0, TEXTS ("$0 | $1", "($U) $0 + ($U) $1", "$0 + $1", "$0 + $1", "$0 + $1")),
  REAL_FUNCTION (ATAN2, atan2, 2),
  OP (BITWISE_AND, "bitwise_and", 2, 0, TEXTS (INTEGERS ("$0 & $1"))),
  OP (BITWISE_LEFT_SHIFT, "bitwise_left_shift", 2, BOOL_TO_INT, TEXTS (INTEGERS ("($U) $1 < 8 * sizeof $0 ? ($U) $0 << $1 : 0"))),
  OP (BITWISE_OR, "bitwise_or", 2, 0, TEXTS (INTEGERS ("$0 | $1"))),
  OP (BITWISE_RIGHT_SHIFT, "bitwise_right_shift", 2, BOOL_TO_INT, TEXTS (INTEGERS ("($U) $1 < 8 * sizeof $0 ? $0 >> $1 : -($0 < 0)"))),
  OP (BITWISE_XOR, "bitwise_xor", 2, 0, TEXTS (INTEGERS ("$0 ^ $1"))),
  OP (COMPLEX, "complex", 2, TO_FLOAT | GIVES_COMPLEX, FLOATS ("($R) ($0, $1)", NULL)),
  REAL_FUNCTION (COPYSIGN, copysign, 2),
  OP (DIVIDE, "divide", 2, TO_DOUBLE, FLOATS ("$0 / $1", "gocl_cdivide_$T ($*)")),
  OP (EQUAL, "equal", 2, GIVES_BOOL | COMPARES, TEXTS (ORDERED ("$0 == $1"), "$0.x == $1.x && $0.y == $1.y")),
  OP (FLOOR_DIVIDE, "floor_divide", 2, BOOL_TO_INT, TEXTS (NULL, "gocl_floor_divide_signed_$T ($*)", "$1 != 0 ? $0 / $1 : 0", "gocl_floor_divide_$T ($*)")),
  ORDERING (GREATER, "greater", "$0 > $1"),
  ORDERING (GREATER_EQUAL, "greater_equal", "$0 >= $1"),
  OP (HYPOT, "hypot", 2, TO_FLOAT, FLOATS ("gocl_cabs_$T (($T2) ($*))", NULL)),
  ORDERING (LESS, "less", "$0 < $1"),
  ORDERING (LESS_EQUAL, "less_equal", "$0 <= $1"),
  OP (LOGADDEXP, "logaddexp", 2, TO_FLOAT, FLOATS ("gocl_logaddexp_$T ($*)", NULL)),
  OP (LOGICAL_AND, "logical_and", 2, TO_BOOL, TEXTS ("$0 & $1")),
  OP (LOGICAL_OR, "logical_or", 2, TO_BOOL, TEXTS ("$0 | $1")),
  OP (LOGICAL_XOR, "logical_xor", 2, TO_BOOL, TEXTS ("$0 ^ $1")),
  OP (MAXIMUM, "maximum", 2, 0, TEXTS (INTEGERS ("$0 > $1 ? $0 : $1"), "($0 > $1) | ($0 != $0) ? $0 : $1")),
  OP (MINIMUM, "minimum", 2, 0, TEXTS (INTEGERS ("$0 < $1 ? $0 : $1"), "($0 < $1) | ($0 != $0) ? $0 : $1")),
  OP (MULTIPLY, "multiply", 2, 0, TEXTS (INTEGERS ("($U) $0 * ($U) $1"), "$0 * $1", "gocl_cmultiply_$T ($*)")),
  REAL_FUNCTION (NEXTAFTER, nextafter, 2),
  OP (NOT_EQUAL, "not_equal", 2, GIVES_BOOL | COMPARES, TEXTS (ORDERED ("$0 != $1"), "$0.x != $1.x || $0.y != $1.y")),
  OP (POW, "pow", 2, BOOL_TO_INT, TEXTS (INTEGERS ("gocl_pow_integer_$T ($*)"), "pow ($*)", "gocl_cpow_$T ($*)")),
  OP (REMAINDER, "remainder", 2, BOOL_TO_INT, TEXTS (NULL, "gocl_remainder_signed_$T ($*)", "$1 != 0 ? $0 % $1 : 0", "gocl_remainder_$T ($*)")),
  OP (SUBTRACT, "subtract", 2, 0, TEXTS (NULL, "($U) $0 - ($U) $1", "$0 - $1", "$0 - $1", "$0 - $1")),

  OP (CLIP, "clip", 3, 0, TEXTS (ORDERED ("$1 != $1 || $2 != $2 ? $1 + $2 : $0 < $1 ? ($1 > $2 ? $2 : $1) : $0 > $2 ? $2 : $0"))),
  OP (WHERE, "where", 3, SELECTS, TEXTS (ORDERED ("$0 ? $1 : $2"), "$0 ? $1 : $2")),
};
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const Op *
find_op (GoclTensorOp op)
{
  return (guint) op < G_N_ELEMENTS (ops) ? &ops[op] : NULL;
}

const gchar *
gocl_op_get_text (GoclTensorOp op, GoclKind kind)
{
  return ops[op].texts[kind];
}

/**
 * gocl_tensor_op_get_name:
 * @op: an operation
 *
 * Gets the name that the Python array API standard has for @op, or else NumPy's. A binding can make a
 * method for each value of [enum@Gocl.TensorOp] from this and gocl_tensor_op_get_arity().
 *
 * Returns: (nullable): a name such as "floor_divide", or %NULL if @op is not an operation
 *
 * Since: 1.1
 */
const gchar *
gocl_tensor_op_get_name (GoclTensorOp op)
{
  return find_op (op) != NULL ? ops[op].name : NULL;
}

/**
 * gocl_tensor_op_get_arity:
 * @op: an operation
 *
 * Counts the operands of @op.
 *
 * Returns: 1, 2 or 3, or 0 if @op is not an operation
 *
 * Since: 1.1
 */
guint
gocl_tensor_op_get_arity (GoclTensorOp op)
{
  return find_op (op) != NULL ? ops[op].arity : 0;
}

/* The two kinds of integer rank the same. */
static GoclKind
get_level (GoclKind kind)
{
  return kind == GOCL_KIND_UNSIGNED ? GOCL_KIND_SIGNED : kind;
}

const GoclElement *
gocl_terms_promote (const GoclTerm *terms, guint n_terms)
{
  static const GoclDtype defaults[] = { GOCL_DTYPE_BOOL, GOCL_DTYPE_INT64, GOCL_DTYPE_UINT64,
                                        GOCL_DTYPE_FLOAT64, GOCL_DTYPE_COMPLEX128 };
  const GoclElement *common = GOCL_ELEMENT (BOOL);
  GoclKind weak = GOCL_KIND_BOOL;

  for (guint i = 0; i < n_terms; i++)
    if (terms[i].expr != NULL)
      common = gocl_element_promote (common, terms[i].expr->element);
    else
      weak = MAX (weak, terms[i].kind);

  if (get_level (weak) <= get_level (common->kind))
    return common;
  if (common->kind == GOCL_KIND_REAL)
    return gocl_element_promote (common, GOCL_ELEMENT (COMPLEX64));
  return gocl_element_get (defaults[weak]);
}

/* convert_char_sat() crashes the compiler of rusticl 22, and a direct cast to char in this expression
 * crashes that of rusticl 25. */
static GoclExpr *
saturate (GoclScope *scope, GoclExpr *real, const GoclElement *integer)
{
  GoclExpr *least = gocl_expr_new_identity (scope, integer, GOCL_TENSOR_OP_MAXIMUM);
  GoclExpr *most = gocl_expr_new_identity (scope, integer, GOCL_TENSOR_OP_MINIMUM);

  return gocl_expr_new_apply (scope, integer,
                              integer->size == 1
                                  ? "$0 != $0 ? 0 : $0 <= $1 ? $1 : $0 >= $2 ? $2 : (int) $0"
                                  : "$0 != $0 ? 0 : $0 <= $1 ? $1 : $0 >= $2 ? $2 : ($R) $0",
                              TRUE, GOCL_EXPRS (real, least, most));
}

GoclExpr *
gocl_expr_cast (GoclScope *scope, GoclExpr *expr, const GoclElement *element)
{
  GoclKind from = expr->element->kind;
  const gchar *text = "$0";

  if (expr->element == element)
    return expr;

  if (element->kind == GOCL_KIND_BOOL)
    text = from == GOCL_KIND_COMPLEX ? "$0.x != 0 || $0.y != 0" : "$0 != 0";
  else if (element->kind == GOCL_KIND_COMPLEX)
    text = from == GOCL_KIND_COMPLEX ? "convert_$R ($0)" : "($R) ($0, 0)";
  else if (from == GOCL_KIND_COMPLEX)
    gocl_scope_invalid (scope,
                        "The type %s does not take %s values: take their real part or their "
                        "magnitude first",
                        element->name, expr->element->name);
  else if (from == GOCL_KIND_REAL && gocl_element_is_integer (element))
    return saturate (scope, expr, element);
  return gocl_expr_new_apply (scope, element, text, TRUE, &expr, 1);
}

static gboolean
integer_fits (const GoclTerm *term, const GoclElement *element)
{
  gboolean is_signed = element->kind == GOCL_KIND_SIGNED;
  guint64 most = G_MAXUINT64 >> (64 - 8 * element->size + is_signed);

  if (term->kind == GOCL_KIND_SIGNED && term->integer < 0)
    return is_signed && (guint64) ~term->integer <= most;
  return (guint64) term->integer <= most;
}

GoclExpr *
gocl_term_convert (GoclScope *scope, const GoclTerm *term, const GoclElement *element)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];
  GoclTerm whole = *term;

  if (term->expr != NULL)
    return gocl_expr_cast (scope, term->expr, element);
  if (element->kind == GOCL_KIND_BOOL)
    return gocl_expr_new_integer (scope, element, term->real != 0 || term->imaginary != 0);
  if (term->kind == GOCL_KIND_COMPLEX && element->kind != GOCL_KIND_COMPLEX)
    gocl_scope_invalid (scope, "The type %s does not take a complex number", element->name);
  if (element->kind >= GOCL_KIND_REAL)
    return gocl_expr_new_real (scope, element, term->real, term->imaginary);

  if (term->kind >= GOCL_KIND_REAL)
    {
      gboolean is_in_range = term->real >= -0x1p63 && term->real < 0x1p64;

      whole.kind = term->real < 0 ? GOCL_KIND_SIGNED : GOCL_KIND_UNSIGNED;
      if (is_in_range)
        whole.integer = term->real < 0 ? (gint64) term->real : (gint64) (guint64) term->real;
      if (!is_in_range || term->real != trunc (term->real))
        gocl_scope_invalid (scope, "The type %s does not take %s, which is %s", element->name,
                            g_ascii_formatd (text, sizeof text, "%g", term->real),
                            is_in_range ? "not a whole number" : "outside the range");
    }
  if (!integer_fits (&whole, element))
    gocl_scope_invalid (scope, "The number %s is outside the range of %s",
                        g_ascii_formatd (text, sizeof text, "%.0f", term->real), element->name);
  return gocl_expr_new_integer (scope, element, whole.integer);
}

static const GoclElement *
choose_operand_type (const Op *op, const GoclTerm *terms)
{
  guint first = (op->rules & SELECTS) != 0;
  const GoclElement *common = gocl_terms_promote (terms + first, op->arity - first);

  if (op->rules & TO_BOOL)
    return GOCL_ELEMENT (BOOL);
  if ((op->rules & BOOL_TO_INT) && common->kind == GOCL_KIND_BOOL)
    return GOCL_ELEMENT (INT8);
  if ((op->rules & TO_DOUBLE) && common->kind < GOCL_KIND_REAL)
    return GOCL_ELEMENT (FLOAT64);

  if ((op->rules & TO_FLOAT) && common->kind < GOCL_KIND_REAL)
    {
      const GoclElement *real = GOCL_ELEMENT (FLOAT16);

      for (guint i = 0; i < op->arity; i++)
        real = gocl_element_promote (real, terms[i].expr != NULL ? terms[i].expr->element : common);
      return real;
    }
  return common;
}

static const GoclElement *
choose_result_type (const Op *op, const GoclElement *operand)
{
  if (op->rules & GIVES_BOOL)
    return GOCL_ELEMENT (BOOL);
  if (op->rules & GIVES_COMPLEX)
    return gocl_element_promote (operand, GOCL_ELEMENT (COMPLEX64));
  return op->rules & GIVES_REAL ? gocl_element_get_real (operand) : operand;
}

/* Whether converting the two terms of a comparison to @common could change an integer. */
static gboolean
needs_exact_comparison (const GoclTerm *terms, const GoclElement *common)
{
  gboolean is_inexact = common->kind == GOCL_KIND_REAL;

  for (guint i = 0; i < 2; i++)
    {
      if ((terms[i].expr != NULL ? terms[i].expr->element->kind : terms[i].kind) >= GOCL_KIND_REAL)
        return FALSE;
      if (terms[i].expr == NULL && gocl_element_is_integer (common))
        is_inexact |= !integer_fits (&terms[i], common);
    }
  return is_inexact;
}

/* Compares the sign of the difference with 0. */
static GoclExpr *
compare_exactly (GoclScope *scope, GoclTensorOp op, const GoclTerm *terms)
{
  GoclExpr *wide[2], *sign;

  for (guint i = 0; i < 2; i++)
    wide[i] = terms[i].expr != NULL
                  ? terms[i].expr
                  : gocl_term_convert (scope, &terms[i], gocl_terms_promote (&terms[i], 1));
  sign = gocl_expr_new_apply (scope, GOCL_ELEMENT (INT8),
                              "($0 < 0) != ($1 < 0) ? ($0 < 0 ? -1 : 1) : ((ulong) $0 > (ulong) "
                              "$1) - ((ulong) $0 < (ulong) $1)",
                              FALSE, wide, 2);
  return gocl_expr_binary (scope, sign, op, gocl_expr_new_integer (scope, sign->element, 0));
}

GoclExpr *
gocl_op_apply (GoclScope *scope, GoclTensorOp id, const GoclTerm *terms, gsize n_terms)
{
  const Op *op = find_op (id);
  const GoclElement *type;
  GoclExpr *operands[3];

  if (op == NULL || n_terms != op->arity)
    {
      if (op == NULL)
        gocl_scope_invalid (scope, "%d is not a GoclTensorOp", (gint) id);
      else
        gocl_scope_invalid (scope, "The operation %s has %u operand%s, not %" G_GSIZE_FORMAT,
                            op->name, op->arity, op->arity == 1 ? "" : "s", n_terms);
      return gocl_expr_new_index (scope, 0);
    }

  type = choose_operand_type (op, terms);
  if ((op->rules & COMPARES) && needs_exact_comparison (terms, type))
    return compare_exactly (scope, id, terms);
  if (op->texts[type->kind] == NULL)
    gocl_scope_invalid (scope, "The operation %s does not take %s", op->name, type->name);

  for (guint i = 0; i < op->arity; i++)
    operands[i] = gocl_term_convert (scope, &terms[i],
                                     i == 0 && (op->rules & SELECTS) ? GOCL_ELEMENT (BOOL) : type);

  if (id == GOCL_TENSOR_OP_POW && terms[1].expr == NULL && terms[1].imaginary == 0)
    {
      if (terms[1].real == 2)
        return gocl_expr_unary (scope, operands[0], GOCL_TENSOR_OP_SQUARE);
      if (terms[1].real < 0 && gocl_element_is_integer (type))
        gocl_scope_invalid (scope, "The operation pow does not take %s with a negative power",
                            type->name);
    }
  if (id == GOCL_TENSOR_OP_NEXTAFTER && type->dtype == GOCL_DTYPE_FLOAT16)
    return gocl_expr_new_apply (scope, type, "gocl_nextafter_half ($*)", FALSE, operands, 2);
  return gocl_expr_new_apply (scope, choose_result_type (op, type), op->texts[type->kind], FALSE,
                              operands, op->arity);
}

GoclExpr *
gocl_expr_unary (GoclScope *scope, GoclExpr *a, GoclTensorOp op)
{
  return gocl_op_apply (scope, op, &(GoclTerm){ .expr = a }, 1);
}

GoclExpr *
gocl_expr_binary (GoclScope *scope, GoclExpr *a, GoclTensorOp op, GoclExpr *b)
{
  return gocl_op_apply (scope, op, (GoclTerm[]){ { .expr = a }, { .expr = b } }, 2);
}
