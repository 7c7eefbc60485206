/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-codegen.h"

#include "gocl/api/program/gocl-value-private.h"
#include "gocl/util/gocl-text.h"

#include <string.h>

#define PACK_SIZE 16

/* What a work-item can keep in registers. */
#define MAX_ELEMENTS_PER_ITEM 64

/* Spans end on cache lines, so that no two cores write the same one. */
#define CPU_TILE 64

gboolean
gocl_expression_check_name (const gchar *const *names, gsize index, GError **error)
{
  const gchar *name = names[index];

  if (*name == '\0' || g_ascii_isdigit (*name) ||
      name[strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] != '\0')
    return gocl_invalid (error, "'%s' cannot be a name: use letters, digits and underscores", name);
  if (gocl_number_type_parse (name, &(GoclNumberType){ 0 }))
    return gocl_invalid (error, "'%s' cannot be a name, as it is a type", name);
  if (strcmp (name, "x") == 0 || strcmp (name, "i") == 0 || g_str_has_prefix (name, "gocl_"))
    return gocl_invalid (error, "The name '%s' is taken: x is the element, and i its index", name);
  for (gsize i = 0; i < index; i++)
    if (strcmp (names[i], name) == 0)
      return gocl_invalid (error, "The name '%s' is given twice", name);
  return TRUE;
}

/* Bindings may wrap a value once more. */
static const GValue *
unwrap (const GValue *value)
{
  while (G_VALUE_HOLDS (value, G_TYPE_VALUE) && g_value_get_boxed (value) != NULL)
    value = g_value_get_boxed (value);
  return value;
}

static GoclArray *
get_array (const GValue *value)
{
  gpointer object = G_VALUE_HOLDS_OBJECT (value) ? g_value_get_object (value) : NULL;

  return GOCL_IS_ARRAY (object) ? object : NULL;
}

/* C's usual arithmetic conversions, for an @a of at least int. */
static const GoclScalar *
get_common_type (const GoclScalar *a, const GoclScalar *b)
{
  if (b == NULL)
    return a;
  if ((a->kind == GOCL_SCALAR_REAL) != (b->kind == GOCL_SCALAR_REAL))
    return a->kind == GOCL_SCALAR_REAL ? a : b;
  if (a->size != b->size)
    return a->size > b->size ? a : b;
  return a->kind == GOCL_SCALAR_UNSIGNED ? a : b;
}

static gboolean
read_number (GoclInput *input, const GValue *value, const GoclScalar *common, GError **error)
{
  const GoclValue *typed =
      G_VALUE_HOLDS (value, GOCL_TYPE_VALUE) ? g_value_get_boxed (value) : NULL;

  if (typed != NULL && typed->kind == GOCL_VALUE_NUMBER)
    {
      input->type = typed->type;
      memcpy (input->data, typed->data, typed->size);
      return TRUE;
    }
  if (!G_IS_VALUE (value) || !gocl_number_is_held (value))
    return gocl_invalid (error, "The value of '%s' is not a number or an array", input->name);

  if (!gocl_number_get_stated_type (value, &input->type))
    {
      if (G_VALUE_HOLDS_VARIANT (value) && g_variant_is_container (g_value_get_variant (value)))
        return gocl_invalid (
            error, "The value of '%s' is a list: make an array of it, or state its vector type",
            input->name);
      input->type = (GoclNumberType){ common, 1 };
    }
  if (gocl_number_convert (value, input->type, input->data, error))
    return TRUE;
  g_prefix_error (error,
                  "The value of '%s' needs a type of its own, from gocl_value_new() "
                  "(Gocl.typed() in a script): ",
                  input->name);
  return FALSE;
}

gboolean
gocl_array_op_add_named (GoclArrayOp *self,
                         const gchar *const *names,
                         const GValue *values,
                         gsize n_values,
                         const GoclScalar *result,
                         GError **error)
{
  const GoclScalar *common = get_common_type (gocl_array_find_type (GOCL_SCALAR_SIGNED, 4), result);
  guint n_names = names != NULL ? g_strv_length ((gchar **) names) : 0;

  if (n_names != n_values)
    return gocl_invalid (error, "The numbers of names, %u, and values, %" G_GSIZE_FORMAT ", differ",
                         n_names, n_values);

  for (gsize i = 0; i < n_values; i++)
    {
      GoclArray *array = get_array (unwrap (&values[i]));

      if (!gocl_expression_check_name (names, i, error) ||
          (array != NULL && !gocl_array_op_add_array (self, names[i], array, TRUE, error)))
        return FALSE;
    }
  for (guint i = 0; i < self->inputs->len; i++)
    common = get_common_type (common, gocl_array_op_get_input (self, i)->type.scalar);

  for (gsize i = 0; i < n_values; i++)
    {
      GoclInput input = { .kind = GOCL_INPUT_VALUE, .name = names[i] };
      const GValue *value = unwrap (&values[i]);

      if (get_array (value) != NULL)
        continue;
      if (!read_number (&input, value, common, error))
        return FALSE;
      g_array_append_val (self->inputs, input);
    }
  return TRUE;
}

gboolean
gocl_expression_check (const gchar *role, const gchar *text, GError **error)
{
  if (!g_utf8_validate (text, -1, NULL))
    return gocl_invalid (error, "The %s is not valid UTF-8", role);
  if (text[strspn (text, " \t\r\n;")] == '\0')
    return gocl_invalid (error, "The %s is empty", role);
  return TRUE;
}

#define append gocl_text_append
#define spell GOCL_SPELL
#define spell_width(type) ((type).width > 1 ? spell ((type).width) : "")

/* The first semicolon keeps an error at the end on the text's own line, and the second is for a
 * text that ends in a comment. */
static void
append_body (GString *preamble, const gchar *role, const gchar *text)
{
  append (preamble, ") { return\n#line 1 \"", role, "\"\n", text, ";\n; }\n");
}

static void
append_element (GString *preamble, GoclArrayOp *self, const GoclExpressions *expressions)
{
  append (preamble, "#line 1 \"names\"\n",
          expressions->is_predicate ? "bool" : expressions->type->name, " gocl_element (long i");
  for (guint i = 0; i < self->inputs->len; i++)
    {
      GoclInput *input = gocl_array_op_get_input (self, i);

      append (preamble, ", ", input->type.scalar->name, spell_width (input->type), " ",
              input->name);
    }
  append_body (preamble, expressions->is_predicate ? "predicate" : "expression",
               expressions->element);
  g_string_append (preamble, "#define HAS_ELEMENT\n");
}

/* Returns the size of the largest element of an array. */
static guint
append_inputs (GString *preamble, GoclArrayOp *self)
{
  static const gchar *const kinds[] = {
    [GOCL_INPUT_ARRAY] = " ARRAY (",
    [GOCL_INPUT_ONE] = " ONE (",
    [GOCL_INPUT_VALUE] = " VALUE (",
  };
  guint largest = 1;

  g_string_append (preamble, "#define INPUTS(ARRAY, ONE, VALUE)");
  for (guint i = 0; i < self->inputs->len; i++)
    {
      GoclInput *input = gocl_array_op_get_input (self, i);

      append (preamble, kinds[input->kind], input->type.scalar->name, spell_width (input->type),
              ", p", spell (i), ")");
      if (input->kind == GOCL_INPUT_ARRAY)
        largest = MAX (largest, input->type.scalar->size);
    }
  return largest;
}

GString *
gocl_array_op_write_preamble (GoclArrayOp *self, const GoclExpressions *expressions)
{
  const gchar *type = expressions->type->name;
  GoclTiling tiling = expressions->tiling;
  GString *preamble = g_string_sized_new (1000);
  guint width;

  /* The caller's text comes first, where no macro of Gocl's can meet a name of theirs. */
  append (preamble, type, " gocl_combine (", type, " a, ", type, " b");
  append_body (preamble, "expression",
               expressions->combine != NULL ? expressions->combine : "a + b");
  append (preamble, type, " gocl_identity (void");
  append_body (preamble, "identity", expressions->combine != NULL ? expressions->identity : "0");
  if (expressions->element != NULL)
    append_element (preamble, self, expressions);

  width = append_inputs (preamble, self);
  width = PACK_SIZE / MAX (width, expressions->type->size);
  tiling.rows = MIN (tiling.rows, MAX_ELEMENTS_PER_ITEM / width);
  append (preamble, "\n#define T ", gocl_array_op_get_input (self, 0)->type.scalar->name,
          "\n#define R ", type, "\n#define ROWS ", spell (tiling.rows), "\n#define WIDTH ",
          spell (width), self->tuning.variant == GOCL_VARIANT_NVIDIA ? "\n#define NVIDIA\n" : "\n",
          expressions->type->kind == GOCL_SCALAR_REAL ? "#define FLOATING\n" : "");

  self->group = tiling.group;
  self->tile =
      self->tuning.variant == GOCL_VARIANT_CPU ? CPU_TILE : tiling.group * tiling.rows * width;
  return preamble;
}

const gchar *
gocl_array_op_get_files (GoclArrayOp *self)
{
  return self->tuning.variant == GOCL_VARIANT_CPU ? "common cpu" : "common group gpu";
}
