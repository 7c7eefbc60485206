/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads the operands that callers give as GValues: tensors, and numbers with or without a type. */

#include "gocl/api/program/gocl-value-private.h"
#include "gocl/tensor/gocl-tensor-private.h"

static gboolean
read_number (GoclTerm *term, const GValue *value)
{
  GValue wide = G_VALUE_INIT;

  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value)))
    {
    case G_TYPE_BOOLEAN:
      term->integer = g_value_get_boolean (value) != FALSE;
      *term = (GoclTerm){ NULL, GOCL_KIND_BOOL, term->integer, (gdouble) term->integer, 0 };
      return TRUE;
    case G_TYPE_CHAR:
    case G_TYPE_INT:
    case G_TYPE_LONG:
    case G_TYPE_INT64:
      g_value_transform (value, g_value_init (&wide, G_TYPE_INT64));
      term->integer = g_value_get_int64 (&wide);
      *term = (GoclTerm){ NULL, GOCL_KIND_SIGNED, term->integer, (gdouble) term->integer, 0 };
      return TRUE;
    case G_TYPE_UCHAR:
    case G_TYPE_UINT:
    case G_TYPE_ULONG:
    case G_TYPE_UINT64:
      g_value_transform (value, g_value_init (&wide, G_TYPE_UINT64));
      term->integer = (gint64) g_value_get_uint64 (&wide);
      term->real = (gdouble) g_value_get_uint64 (&wide);
      term->kind = term->integer < 0 ? GOCL_KIND_UNSIGNED : GOCL_KIND_SIGNED;
      return TRUE;
    case G_TYPE_FLOAT:
    case G_TYPE_DOUBLE:
      term->real =
          G_VALUE_HOLDS_FLOAT (value) ? g_value_get_float (value) : g_value_get_double (value);
      term->kind = GOCL_KIND_REAL;
      return TRUE;
    default:
      return FALSE;
    }
}

static gboolean
read_variant (GoclTerm *term, GVariant *variant)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (g_variant_is_of_type (variant, G_VARIANT_TYPE ("(dd)")))
    {
      g_variant_get (variant, "(dd)", &term->real, &term->imaginary);
      term->kind = GOCL_KIND_COMPLEX;
      return TRUE;
    }
  if (!g_variant_type_is_basic (g_variant_get_type (variant)))
    return FALSE;
  g_dbus_gvariant_to_gvalue (variant, &value);
  return read_number (term, &value);
}

static gboolean
read_typed (GoclTerm *term, GoclScope *scope, const GoclValue *typed)
{
  const GoclElement *element;

  if (typed->kind != GOCL_VALUE_NUMBER || scope->state == NULL)
    return FALSE;
  element = gocl_element_for_number_type (typed->type);
  if (element->dtype == GOCL_DTYPE_FLOAT16)
    term->expr = gocl_expr_new_apply (
        scope, element, "vload_half (0, (const half *) &$0)", TRUE,
        GOCL_EXPRS (gocl_expr_new_scalar (scope, GOCL_ELEMENT (UINT16), typed->data)));
  else
    term->expr = gocl_expr_new_scalar (scope, element, typed->data);
  return TRUE;
}

/* Bindings may wrap a value once more. Returns the pointer that it holds, if it is of @type. */
static gpointer
peek (const GValue **value, GType type)
{
  while (G_VALUE_HOLDS (*value, G_TYPE_VALUE) && g_value_get_boxed (*value) != NULL)
    *value = g_value_get_boxed (*value);
  return G_VALUE_HOLDS (*value, type) ? g_value_peek_pointer (*value) : NULL;
}

gboolean
gocl_term_read (GoclTerm *term, GoclScope *scope, const GValue *value)
{
  gpointer held;

  *term = (GoclTerm){ 0 };
  if (!G_IS_VALUE (value))
    return gocl_scope_invalid (scope, "An operand is missing");
  if ((held = peek (&value, G_TYPE_OBJECT)) != NULL && GOCL_IS_TENSOR (held))
    return (term->expr = gocl_tensor_unwrap (held, scope)) != NULL;

  if (read_number (term, value) ||
      ((held = peek (&value, G_TYPE_VARIANT)) != NULL && read_variant (term, held)) ||
      ((held = peek (&value, GOCL_TYPE_VALUE)) != NULL && read_typed (term, scope, held)))
    return TRUE;
  held = peek (&value, G_TYPE_OBJECT);
  return gocl_scope_invalid (scope, "The operation does not take %s: it needs a tensor or a number",
                             held != NULL                   ? G_OBJECT_TYPE_NAME (held)
                             : G_VALUE_HOLDS_STRING (value) ? "a string"
                                                            : G_VALUE_TYPE_NAME (value));
}

gboolean
gocl_terms_read (GoclTerm *terms, GoclScope *scope, const GValue *values, gsize n_values)
{
  for (gsize i = 0; scope->state == NULL && i < n_values; i++)
    {
      const GValue *value = &values[i];
      gpointer held = peek (&value, G_TYPE_OBJECT);

      if (GOCL_IS_TENSOR (held) && gocl_tensor_unwrap (held, scope) == NULL)
        return FALSE;
    }
  if (scope->state == NULL)
    return gocl_scope_invalid (scope, "One operand at least must be a tensor");

  for (gsize i = 0; i < n_values; i++)
    if (!gocl_term_read (&terms[i], scope, &values[i]))
      return FALSE;
  return TRUE;
}
