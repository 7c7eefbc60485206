/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the table of operations tells programs and people. */

#include "gocl/picture/gocl-operation.h"

#define NUMBER_TEXT(number)                                                                        \
  g_ascii_formatd ((gchar[G_ASCII_DTOSTR_BUF_SIZE]){ 0 }, G_ASCII_DTOSTR_BUF_SIZE, "%g", (number))

gboolean
gocl_operation_name_equal (const gchar *a, const gchar *b)
{
  for (; *a != '\0' && (*a == *b || (*a == '_' && *b == '-')); a++)
    b++;
  return *a == *b;
}

const GoclOperation *
gocl_operation_find (const gchar *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  g_autofree gchar *list = NULL;

  for (const GoclOperation *operation = gocl_operations; name != NULL && operation->name != NULL;
       operation++)
    if (gocl_operation_name_equal (name, operation->name))
      return operation;
  names = gocl_picture_list_operations ();
  list = g_strjoinv (", ", names);
  gocl_invalid (error, "There is no operation '%s' on pictures. There are: %s",
                name != NULL ? name : "", list);
  return NULL;
}

static gchar *
describe_enum (GType type)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < values->n_values; i++)
    g_string_append_printf (text, "%s%s",
                            i == 0                     ? ""
                            : i + 1 < values->n_values ? ", "
                                                       : " or ",
                            values->values[i].value_nick);
  return g_string_free (text, FALSE);
}

gchar *
gocl_operand_describe (const GoclOperandInfo *info)
{
  switch (info->kind)
    {
    case GOCL_OPERAND_REAL:
    case GOCL_OPERAND_INTEGER:
      return g_strdup_printf ("a %snumber from %s to %s",
                              info->kind == GOCL_OPERAND_INTEGER ? "whole " : "",
                              NUMBER_TEXT (info->minimum), NUMBER_TEXT (info->maximum));
    case GOCL_OPERAND_BOOLEAN:
      return g_strdup ("true or false");
    case GOCL_OPERAND_ENUM:
      return describe_enum (info->get_enum ());
    case GOCL_OPERAND_LIST:
      return g_strdup ("a list of finite numbers");
    case GOCL_OPERAND_TABLE:
      return g_strdup ("a list of finite numbers, or a tensor");
    default:
      return g_strdup ("a picture");
    }
}

/**
 * gocl_picture_list_operations:
 *
 * Lists the operations that gocl_picture_apply() knows.
 *
 * Returns: (transfer full): their names, such as "box-blur"
 *
 * Since: 1.1
 */
gchar **
gocl_picture_list_operations (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const GoclOperation *operation = gocl_operations; operation->name != NULL; operation++)
    g_strv_builder_add (names, operation->name);
  return g_strv_builder_end (names);
}

/**
 * gocl_picture_operation_get_summary:
 * @operation: the name of an operation
 *
 * Gets one line that says what an operation does.
 *
 * Returns: (nullable): the line, or %NULL if there is no such operation
 *
 * Since: 1.1
 */
const gchar *
gocl_picture_operation_get_summary (const gchar *operation)
{
  const GoclOperation *found = gocl_operation_find (operation, NULL);

  return found != NULL ? found->summary : NULL;
}

/**
 * gocl_picture_operation_get_n_required:
 * @operation: the name of an operation
 *
 * Counts the parameters that a call must give. They come first.
 *
 * Returns: their number
 *
 * Since: 1.1
 */
guint
gocl_picture_operation_get_n_required (const gchar *operation)
{
  const GoclOperation *found = gocl_operation_find (operation, NULL);

  return found != NULL ? found->n_required : 0;
}

/**
 * gocl_picture_operation_keeps_layout:
 * @operation: the name of an operation
 *
 * Tells whether the result of an operation always has the size and the format of its input.
 *
 * Returns: whether it has
 *
 * Since: 1.1
 */
gboolean
gocl_picture_operation_keeps_layout (const gchar *operation)
{
  const GoclOperation *found = gocl_operation_find (operation, NULL);

  return found != NULL && found->keeps_layout;
}

static void
append_default (GString *text, const GoclOperandInfo *info)
{
  g_string_append (text, "; by default ");
  if (info->kind == GOCL_OPERAND_ENUM)
    g_string_append (text, gocl_enum_get_nick (info->get_enum (), (gint) info->fallback));
  else if (info->kind == GOCL_OPERAND_BOOLEAN)
    g_string_append (text, info->fallback != 0 ? "true" : "false");
  else
    g_string_append (text, NUMBER_TEXT (info->fallback));
}

/**
 * gocl_picture_operation_describe:
 * @operation: the name of an operation
 *
 * Writes the help for an operation: a line with its name and summary, and an indented line for each
 * parameter, with its range and its default.
 *
 * Returns: (transfer full) (nullable): the text, or %NULL if there is no such operation
 *
 * Since: 1.1
 */
gchar *
gocl_picture_operation_describe (const gchar *operation)
{
  const GoclOperation *found = gocl_operation_find (operation, NULL);
  GString *text;

  if (found == NULL)
    return NULL;
  text = g_string_new (NULL);
  g_string_append_printf (text, "%s: %s", found->name, found->summary);
  for (guint i = 0; found->operands[i].name != NULL; i++)
    {
      const GoclOperandInfo *info = &found->operands[i];
      g_autofree gchar *range = gocl_operand_describe (info);

      g_string_append_printf (text, "\n  %s: %s (%s", info->name, info->summary, range);
      if (i >= found->n_required)
        append_default (text, info);
      g_string_append_c (text, ')');
    }
  return g_string_free (text, FALSE);
}

static GParamSpec *
new_spec (const GoclOperandInfo *info)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  const gchar *name = info->name, *summary = info->summary;

  switch (info->kind)
    {
    case GOCL_OPERAND_REAL:
      return g_param_spec_double (name, name, summary, info->minimum, info->maximum, info->fallback,
                                  flags);
    case GOCL_OPERAND_INTEGER:
      return g_param_spec_int (name, name, summary, (gint) info->minimum, (gint) info->maximum,
                               (gint) info->fallback, flags);
    case GOCL_OPERAND_BOOLEAN:
      return g_param_spec_boolean (name, name, summary, info->fallback != 0, flags);
    case GOCL_OPERAND_ENUM:
      return g_param_spec_enum (name, name, summary, info->get_enum (), (gint) info->fallback,
                                flags);
    case GOCL_OPERAND_PICTURE:
      return g_param_spec_object (name, name, summary, GOCL_TYPE_PICTURE, flags);
    default:
      return g_param_spec_variant (name, name, summary, G_VARIANT_TYPE ("ad"), NULL, flags);
    }
}

/**
 * gocl_picture_operation_dup_parameters:
 * @operation: the name of an operation
 *
 * Describes the parameters of an operation, in their order. The descriptions are new, so a class may
 * install them as its properties. A list of numbers is a #GVariant of the type `ad`.
 *
 * Returns: (transfer container) (element-type GParamSpec) (nullable): the parameters, or %NULL if
 *   there is no such operation
 *
 * Since: 1.1
 */
GPtrArray *
gocl_picture_operation_dup_parameters (const gchar *operation)
{
  const GoclOperation *found = gocl_operation_find (operation, NULL);
  GPtrArray *specs;

  if (found == NULL)
    return NULL;
  specs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_param_spec_unref);
  for (const GoclOperandInfo *info = found->operands; info->name != NULL; info++)
    g_ptr_array_add (specs, g_param_spec_ref_sink (new_spec (info)));
  return specs;
}
