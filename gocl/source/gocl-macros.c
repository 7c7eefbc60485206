/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-macros.h"

#include <string.h>

typedef struct
{
  const gchar *name;
  GPtrArray *definitions; /* GoclDirective */
  GPtrArray *implied;     /* the Macros that the branch of its definition defines too */
  gboolean is_tracked;
  gboolean is_defined;
  gboolean was_undefined;
  gboolean was_restored;
} Macro;

/* An open #if. */
typedef struct
{
  guint n_defined; /* the lengths of the two lists where its current branch began */
  guint n_guards;
  Macro *tested; /* the X of "#ifndef X", or NULL */
  gboolean in_else;
} Conditional;

struct _GoclMacros
{
  const gchar *options;
  GHashTable *by_name;
  GArray *conditionals;
  GPtrArray *defined; /* the Macros that are certain to be defined, oldest first */
  GPtrArray *guards; /* those of them that are include guards, defined directly in an open branch */
  gboolean may_restore_any;
};

static void
free_macro (gpointer data)
{
  Macro *macro = data;

  g_ptr_array_unref (macro->definitions);
  g_ptr_array_unref (macro->implied);
  g_free (macro);
}

GoclMacros *
gocl_macros_new (const gchar *options)
{
  GoclMacros *self = g_new (GoclMacros, 1);

  *self = (GoclMacros){
    .options = options,
    .by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_macro),
    .conditionals = g_array_new (FALSE, FALSE, sizeof (Conditional)),
    .defined = g_ptr_array_new (),
    .guards = g_ptr_array_new (),
  };
  return self;
}

void
gocl_macros_free (GoclMacros *self)
{
  g_ptr_array_unref (self->guards);
  g_ptr_array_unref (self->defined);
  g_array_unref (self->conditionals);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

static Macro *
get_macro (GoclMacros *self, const gchar *name)
{
  Macro *macro = g_hash_table_lookup (self->by_name, name);

  if (macro != NULL)
    return macro;
  macro = g_new (Macro, 1);
  *macro =
      (Macro){ .name = name, .definitions = g_ptr_array_new (), .implied = g_ptr_array_new () };
  g_hash_table_insert (self->by_name, (gpointer) name, macro);
  return macro;
}

static gboolean
is_stable (GoclMacros *self, Macro *macro)
{
  return !macro->was_undefined && !macro->was_restored && !self->may_restore_any;
}

/* Returns FALSE if that was known already. */
static gboolean
mark_defined (GoclMacros *self, Macro *macro)
{
  if (macro->is_defined)
    return FALSE;
  macro->is_defined = TRUE;
  g_ptr_array_add (self->defined, macro);
  return TRUE;
}

static void
mark_defined_with_implied (GoclMacros *self, Macro *first)
{
  guint next = self->defined->len;

  for (mark_defined (self, first); next < self->defined->len; next++)
    {
      Macro *macro = self->defined->pdata[next];

      if (macro->definitions->len == 1 && is_stable (self, macro) &&
          strstr (self->options, macro->name) == NULL)
        for (guint i = 0; i < macro->implied->len; i++)
          mark_defined (self, macro->implied->pdata[i]);
    }
}

gboolean
gocl_macros_is_defined (GoclMacros *self, const gchar *name)
{
  Macro *macro = get_macro (self, name);

  macro->is_tracked = TRUE;
  return macro->is_defined && is_stable (self, macro);
}

void
gocl_macros_begin_if (GoclMacros *self, const gchar *undefined)
{
  Conditional conditional = { .n_defined = self->defined->len, .n_guards = self->guards->len };

  if (undefined != NULL && !gocl_macros_is_defined (self, undefined))
    conditional.tested = get_macro (self, undefined);
  g_array_append_val (self->conditionals, conditional);
}

static Conditional *
end_branch (GoclMacros *self)
{
  Conditional *conditional =
      &g_array_index (self->conditionals, Conditional, self->conditionals->len - 1);

  if (!conditional->in_else && conditional->tested != NULL && !conditional->tested->is_defined)
    conditional->tested = NULL;

  for (guint i = conditional->n_defined; i < self->defined->len; i++)
    {
      ((Macro *) self->defined->pdata[i])->is_defined = FALSE;
      for (guint k = conditional->n_guards; k < self->guards->len; k++)
        g_ptr_array_add (((Macro *) self->guards->pdata[k])->implied, self->defined->pdata[i]);
    }
  g_ptr_array_set_size (self->defined, (gint) conditional->n_defined);
  g_ptr_array_set_size (self->guards, (gint) conditional->n_guards);
  return conditional;
}

void
gocl_macros_begin_else (GoclMacros *self)
{
  end_branch (self)->in_else = TRUE;
}

void
gocl_macros_end_if (GoclMacros *self)
{
  Macro *tested = end_branch (self)->tested;

  g_array_set_size (self->conditionals, self->conditionals->len - 1);
  if (tested != NULL)
    mark_defined_with_implied (self, tested);
}

guint
gocl_macros_define (GoclMacros *self,
                    const gchar *name,
                    const GoclDirective *directive,
                    gboolean is_guard)
{
  Macro *macro = get_macro (self, name);
  guint index;

  if (macro->is_tracked && mark_defined (self, macro) && is_guard)
    g_ptr_array_add (self->guards, macro);
  if (g_ptr_array_find (macro->definitions, directive, &index))
    return index;
  g_ptr_array_add (macro->definitions, (gpointer) directive);
  return macro->definitions->len - 1;
}

void
gocl_macros_undefine (GoclMacros *self, const gchar *name)
{
  get_macro (self, name)->was_undefined = TRUE;
}

void
gocl_macros_restore (GoclMacros *self, const gchar *name)
{
  if (name != NULL)
    get_macro (self, name)->was_restored = TRUE;
  else
    self->may_restore_any = TRUE;
}

GPtrArray *
gocl_macros_get_definitions (GoclMacros *self, const gchar *name)
{
  Macro *macro = get_macro (self, name);

  return macro->was_restored || self->may_restore_any ? NULL : macro->definitions;
}
