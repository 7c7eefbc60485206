/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Calls of operations: from values or from text to checked operands. */

#include "gocl/picture/gocl-operation.h"

#include <math.h>
#include <string.h>

typedef struct
{
  const GoclOperation *operation;
  GoclOperand operands[GOCL_MAX_OPERANDS];
  GArray *lists[GOCL_MAX_OPERANDS];
  gboolean is_given[GOCL_MAX_OPERANDS];
  guint n_positional;
} Call;

static void
call_clear (Call *call)
{
  for (guint i = 0; i < GOCL_MAX_OPERANDS; i++)
    g_clear_pointer (&call->lists[i], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Call, call_clear)

static gboolean
refuse (const GoclOperation *operation,
        const GoclOperandInfo *info,
        const gchar *given,
        GError **error)
{
  g_autofree gchar *expected = gocl_operand_describe (info);

  return gocl_invalid (error, "In %s, '%s' must be %s, not %s", operation->name, info->name,
                       expected, given);
}

/* Returns the number that is wrong in *@wrong. */
static gboolean
is_in_range (const GoclOperandInfo *info, const GoclOperand *operand, gdouble *wrong)
{
  gdouble number = *wrong = operand->number;

  for (gsize i = 0; i < operand->length; i++)
    if (!(fabs (*wrong = operand->list[i]) <= G_MAXFLOAT))
      return FALSE;
  if (info->kind >= GOCL_OPERAND_LIST)
    return TRUE;
  if (info->kind != GOCL_OPERAND_REAL && (number != floor (number) || fabs (number) > G_MAXINT))
    return FALSE;
  if (info->kind == GOCL_OPERAND_ENUM)
    return gocl_enum_get_nick (info->get_enum (), (gint) number) != NULL;
  return number >= info->minimum && number <= info->maximum;
}

GoclPicture *
gocl_operation_run (const GoclOperation *operation,
                    GoclPicture *picture,
                    const GoclOperand *operands,
                    GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];
  GoclPictureValue value;
  GoclExpr *pixels;
  gdouble wrong;

  if (!gocl_picture_unwrap (picture, &scope, &value))
    return NULL;
  for (guint i = 0; operation->operands[i].name != NULL; i++)
    if (!is_in_range (&operation->operands[i], &operands[i], &wrong))
      {
        refuse (operation, &operation->operands[i],
                g_ascii_formatd (text, sizeof text, "%.10g", wrong), &scope.error);
        return NULL;
      }

  pixels = operation->func (&scope, &value, operands);
  if (scope.error != NULL)
    {
      scope.error->message[0] = g_ascii_tolower (scope.error->message[0]);
      g_prefix_error (&scope.error, "In %s, ", operation->name);
    }
  return gocl_picture_derive (&scope, &value, pixels);
}

gpointer
gocl_operand_peek (const GValue **value, GType type)
{
  while (G_VALUE_HOLDS (*value, G_TYPE_VALUE) && g_value_get_boxed (*value) != NULL)
    *value = g_value_get_boxed (*value);
  return G_VALUE_HOLDS (*value, type) ? g_value_peek_pointer (*value) : NULL;
}

static gboolean
parse_number (const gchar *text, gdouble *number)
{
  gchar *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && *end == '\0';
}

static gboolean
parse_list (const gchar *text, GArray *list)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n,:;", -1);
  gdouble number;

  for (gchar **word = words; *word != NULL; word++)
    if (parse_number (*word, &number))
      g_array_append_val (list, number);
    else if (**word != '\0')
      return FALSE;
  return TRUE;
}

static gboolean
parse_word (const GoclOperandInfo *info, const gchar *text, gdouble *number)
{
  g_autofree gchar *word = g_ascii_strdown (text, -1);
  g_autoptr (GEnumClass) values =
      info->get_enum != NULL ? g_type_class_ref (info->get_enum ()) : NULL;

  for (guint i = 0; values != NULL && i < values->n_values; i++)
    if (gocl_operation_name_equal (word, values->values[i].value_nick))
      {
        *number = values->values[i].value;
        return TRUE;
      }
  *number = g_str_equal (word, "true");
  if (info->kind == GOCL_OPERAND_BOOLEAN && (*number != 0 || g_str_equal (word, "false")))
    return TRUE;
  return values == NULL && parse_number (word, number);
}

static gboolean
read_number (const GValue *value, gdouble *number)
{
  g_auto (GValue) plain = G_VALUE_INIT;
  g_auto (GValue) real = G_VALUE_INIT;
  GVariant *variant = gocl_operand_peek (&value, G_TYPE_VARIANT);

  if (variant != NULL && g_variant_type_is_basic (g_variant_get_type (variant)))
    {
      g_dbus_gvariant_to_gvalue (variant, &plain);
      value = &plain;
    }
  if (!G_IS_VALUE (value) || !g_value_type_transformable (G_VALUE_TYPE (value), G_TYPE_DOUBLE))
    return FALSE;
  g_value_transform (value, g_value_init (&real, G_TYPE_DOUBLE));
  *number = g_value_get_double (&real);
  return TRUE;
}

static gboolean
flatten (GVariant *variant, GArray *list)
{
  g_auto (GValue) value = G_VALUE_INIT;
  gdouble number;

  if (g_variant_is_of_type (variant, G_VARIANT_TYPE ("ad")))
    {
      gsize length;
      gconstpointer numbers = g_variant_get_fixed_array (variant, &length, sizeof number);

      g_array_append_vals (list, numbers, (guint) length);
      return TRUE;
    }
  if (g_variant_is_container (variant))
    {
      for (gsize i = 0; i < g_variant_n_children (variant); i++)
        {
          g_autoptr (GVariant) child = g_variant_get_child_value (variant, i);

          if (!flatten (child, list))
            return FALSE;
        }
      return TRUE;
    }
  g_dbus_gvariant_to_gvalue (variant, &value);
  if (!read_number (&value, &number))
    return FALSE;
  g_array_append_val (list, number);
  return TRUE;
}

static gboolean
read_operand (Call *call, guint index, const GValue *value)
{
  const GoclOperandInfo *info = &call->operation->operands[index];
  GoclOperand *operand = &call->operands[index];
  const gchar *text = gocl_operand_peek (&value, G_TYPE_STRING);
  GVariant *variant = gocl_operand_peek (&value, G_TYPE_VARIANT);
  GArray *list;

  operand->object = gocl_operand_peek (&value, G_TYPE_OBJECT);
  if (info->kind == GOCL_OPERAND_PICTURE)
    return GOCL_IS_PICTURE (operand->object);
  if (operand->object != NULL)
    return info->kind == GOCL_OPERAND_TABLE && GOCL_IS_TENSOR (operand->object);

  if (info->kind >= GOCL_OPERAND_LIST)
    {
      list = call->lists[index] = g_array_new (FALSE, FALSE, sizeof (gdouble));
      if (text != NULL ? !parse_list (text, list) : variant == NULL || !flatten (variant, list))
        return FALSE;
      operand->list = (const gdouble *) (gpointer) list->data;
      operand->length = list->len;
      return TRUE;
    }

  if (text != NULL)
    return parse_word (info, text, &operand->number);
  if (info->kind == GOCL_OPERAND_BOOLEAN && G_VALUE_HOLDS_BOOLEAN (value))
    operand->number = g_value_get_boolean (value) != FALSE;
  else if (info->kind == GOCL_OPERAND_ENUM && G_VALUE_HOLDS (value, info->get_enum ()))
    operand->number = g_value_get_enum (value);
  else
    return read_number (value, &operand->number);
  return TRUE;
}

static gchar *
describe_value (const GValue *value)
{
  const gchar *text = gocl_operand_peek (&value, G_TYPE_STRING);
  gpointer object = gocl_operand_peek (&value, G_TYPE_OBJECT);

  if (text != NULL)
    return g_strdup_printf ("'%s'", text);
  if (!G_IS_VALUE (value) || (g_value_fits_pointer (value) && g_value_peek_pointer (value) == NULL))
    return g_strdup ("nothing");
  return g_strconcat (
      "a ", object != NULL ? G_OBJECT_TYPE_NAME (object) : G_VALUE_TYPE_NAME (value), NULL);
}

/* @name is NULL for a positional value. */
static gboolean
refuse_unknown (const GoclOperation *operation, const gchar *name, GError **error)
{
  const GoclOperandInfo *infos = operation->operands;
  g_autoptr (GString) known = g_string_new (infos[0].name != NULL ? NULL : "nothing");

  for (guint i = 0; infos[i].name != NULL; i++)
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", infos[i].name);
  if (name != NULL)
    return gocl_invalid (error, "In %s, there is no parameter '%s'. It takes: %s", operation->name,
                         name, known->str);
  return gocl_invalid (error, "In %s, there are too many values. It takes: %s", operation->name,
                       known->str);
}

/* @name is NULL for the next positional value. */
static gboolean
call_add (Call *call, const gchar *name, const GValue *value, GError **error)
{
  const GoclOperation *operation = call->operation;
  const GoclOperandInfo *infos = operation->operands;
  g_autofree gchar *given = NULL;
  guint index = name != NULL ? 0 : call->n_positional;

  while (name != NULL && infos[index].name != NULL &&
         !gocl_operation_name_equal (name, infos[index].name))
    index++;
  if (infos[index].name == NULL)
    return refuse_unknown (operation, name, error);
  if (call->is_given[index])
    return gocl_invalid (error, "In %s, '%s' is given twice", operation->name, infos[index].name);

  call->is_given[index] = TRUE;
  call->n_positional += name == NULL;
  if (read_operand (call, index, value))
    return TRUE;
  given = describe_value (value);
  return refuse (operation, &infos[index], given, error);
}

static GoclPicture *
call_run (Call *call, GoclPicture *picture, GError **error)
{
  const GoclOperation *operation = call->operation;

  for (guint i = 0; operation->operands[i].name != NULL; i++)
    {
      if (call->is_given[i])
        continue;

      /* Either side is enough for a resize, which checks that itself. */
      if (i < operation->n_required && operation->func != gocl_pixels_resize)
        {
          gocl_invalid (error, "In %s, '%s' is missing", operation->name,
                        operation->operands[i].name);
          return NULL;
        }
      call->operands[i].number = operation->operands[i].fallback;
    }
  return gocl_operation_run (operation, picture, call->operands, error);
}

/**
 * gocl_picture_apply:
 * @self: a picture
 * @operation: a name from gocl_picture_list_operations()
 * @names: (array zero-terminated=1) (nullable): the parameters that the last of @values are for
 * @values: (array length=n_values) (nullable): values in the order of the parameters, and then the
 *   named ones
 * @n_values: how many there are
 * @error: return location for an error
 *
 * Applies an operation by its name. Parameters that are not given get their defaults.
 *
 * A number may have any numeric type, and an enumeration may be its nick. A list is a #GVariant of
 * numbers, which may be nested. Any of these may also be a string, as for gocl_picture_apply_text().
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_apply (GoclPicture *self,
                    const gchar *operation,
                    const gchar *const *names,
                    const GValue *values,
                    gsize n_values,
                    GError **error)
{
  g_auto (Call) call = { .operation = gocl_operation_find (operation, error) };
  gsize n_names = names != NULL ? g_strv_length ((gchar **) names) : 0;

  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  if (call.operation == NULL)
    return NULL;
  if (n_names > n_values)
    {
      gocl_invalid (error, "In %s, there are more names than values", call.operation->name);
      return NULL;
    }
  for (gsize i = 0, first_named = n_values - n_names; i < n_values; i++)
    if (!call_add (&call, i >= first_named ? names[i - first_named] : NULL, &values[i], error))
      return NULL;
  return call_run (&call, self, error);
}

/* Changes @item. */
static gboolean
call_add_text (Call *call, gchar *item, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;
  gchar *equals = strchr (item, '='), *times = strchr (item, 'x');

  if (equals == NULL && times != NULL && g_regex_match_simple ("^ *[0-9]+x[0-9]+ *$", item, 0, 0))
    {
      *times = '\0';
      return call_add_text (call, item, error) && call_add_text (call, times + 1, error);
    }
  if (equals != NULL)
    *equals = '\0';
  g_value_set_static_string (g_value_init (&value, G_TYPE_STRING),
                             g_strstrip (equals != NULL ? equals + 1 : item));
  return call_add (call, equals != NULL ? g_strstrip (item) : NULL, &value, error);
}

/**
 * gocl_picture_apply_text:
 * @self: a picture
 * @text: an operation with its parameters, such as "resize=1280x720,filter=cubic"
 * @error: return location for an error
 *
 * Applies an operation as a person writes it: its name, and after "=" the values with commas between
 * them. A value may start with the name of its parameter and "=". "1280x720" is two values. The
 * numbers of a list have spaces or colons between them.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_apply_text (GoclPicture *self, const gchar *text, GError **error)
{
  g_autofree gchar *valid = NULL;
  g_auto (GStrv) halves = NULL;
  g_auto (GStrv) items = NULL;
  g_auto (Call) call = { 0 };

  g_return_val_if_fail (text != NULL, NULL);

  /* Messages quote the text, which may come from a command line in any encoding. */
  valid = g_utf8_make_valid (text, -1);
  halves = g_strsplit (valid, "=", 2);
  if ((call.operation = gocl_operation_find (halves[0], error)) == NULL)
    return NULL;
  items = g_strsplit (halves[1] != NULL ? halves[1] : "", ",", -1);
  for (gchar **item = items; *item != NULL; item++)
    if (!call_add_text (&call, *item, error))
      return NULL;
  return call_run (&call, self, error);
}
