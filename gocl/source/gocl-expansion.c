/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-expansion.h"

#include "gocl/source/gocl-macros.h"
#include "gocl/source/gocl-source-file.h"
#include "gocl/source/gocl-source-limits.h"

#include <string.h>

/* How many macros may stand for each other in the name of an include that Gocl resolves. */
#define MAX_ALIASES 4

typedef struct
{
  GoclHeaders *headers;
  const gchar *options;
  GString *text;
  GPtrArray *searchers;
  GoclMacros *macros;
  GHashTable *placed;      /* the set of headers that have been placed */
  GHashTable *name_macros; /* the set of macros that name an include */
  guint depth;
  gboolean has_pragma_operator;
  gboolean has_unnamed_pop; /* a pop_macro has no literal argument */
} Expansion;

/* One placement of a header. */
typedef struct
{
  Expansion *expansion;
  GoclFoundHeader found;
  const gchar *name; /* with offset, what its own #line directives have set */
  guint offset;
  guint n_branches; /* that are open */
  guint n_stale;    /* how many of those hold a #line, which the compiler may have skipped */
  gboolean has_open_question; /* the current directive has a __has_include that Gocl left open */
} Frame;

static gboolean place (Expansion *self, GoclFoundHeader found, GError **error);

/* Tells the compiler that what follows is the physical @line of the frame's header. */
static void
mark_line (Frame *frame, guint line)
{
  GString *text = frame->expansion->text;

  g_string_append_printf (text, "#line %u \"", line + frame->offset);
  for (const gchar *c = frame->name; *c != '\0'; c++)
    if (*c == '"' || *c == '\\' || g_str_has_prefix (c, "??") || g_ascii_iscntrl (*c))
      g_string_append_printf (text, "\\%03o", (guchar) *c);
    else
      g_string_append_c (text, *c);
  g_string_append (text, "\"\n");
  frame->n_stale = frame->n_branches;
}

static gboolean
is_missing (const GoclHeader *header)
{
  return g_error_matches (header->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

/* The compiler has headers of its own, and C searches those for a name in quotes too. */
static gboolean
may_be_built_in (const gchar *name)
{
  return *name != '\0' && *name != '/' && strpbrk (name, ">:") == NULL;
}

/* Answers a __has_include() of a literal name, since the driver cannot search where Gocl does. */
static gboolean
answer_question (const GMatchInfo *match, GString *result, gpointer data)
{
  Frame *frame = data;
  g_autofree gchar *suffix = g_match_info_fetch (match, 1);
  g_autofree gchar *name = g_match_info_fetch (match, 2);
  GoclDirective include = { .is_next = *suffix != '\0' };

  if (name == NULL || *name == '\0')
    {
      g_string_append_printf (result, "__has_include%s", suffix);
      frame->has_open_question = TRUE;
      return FALSE;
    }

  gocl_directive_parse_include (&include, name);
  if (!is_missing (gocl_headers_find (frame->expansion->headers, frame->found, &include).header))
    g_string_append (result, " 1 ");
  else if (!include.is_next && may_be_built_in (include.word))
    {
      g_string_append_printf (result, "__has_include (<%s>)", include.word);
      frame->has_open_question |= include.is_angled;
    }
  else
    g_string_append (result, " 0 ");
  g_free (include.word);
  return FALSE;
}

static void
copy_directive (Frame *frame, const GoclDirective *directive)
{
  Expansion *self = frame->expansion;
  GoclHeader *header = frame->found.header;
  g_autofree gchar *text =
      g_strndup (header->text + directive->start, directive->end - directive->start);
  g_autofree gchar *answered = NULL;

  frame->has_open_question = strstr (text, "__has_include") != NULL;
  if (frame->has_open_question &&
      (directive->kind == GOCL_DIRECTIVE_IF || directive->kind == GOCL_DIRECTIVE_ELSE))
    {
      g_autoptr (GRegex) question = g_regex_new (
          "\\b__has_include(_next|)\\b(?:[ \t]*\\([ \t]*(\"[^\"\n]+\"|<[^>\n]+>)[ \t]*\\))?",
          G_REGEX_RAW, 0, NULL);

      frame->has_open_question = FALSE;
      answered = g_regex_replace_eval (question, text, -1, 0, 0, answer_question, frame, NULL);
    }
  if (frame->has_open_question || strstr (text, "__has_embed") != NULL)
    g_ptr_array_add (self->searchers, header);

  g_string_append (self->text, answered != NULL ? answered : text);
  if (self->text->str[self->text->len - 1] != '\n')
    g_string_append_c (self->text, '\n');
}

static void
put_error (Expansion *self, const gchar *message)
{
  g_autofree gchar *line = g_strdelimit (g_strdup (message), "\r\n", ' ');

  g_string_append_printf (self->text, "#error %s\n", line);
}

/* Takes the place of a branch that gocl-macros.c has found inactive. If that is ever wrong, as when
 * the compiler predefines a guard, the build fails instead of losing text. */
static void
put_omission (Expansion *self, const gchar *guard)
{
  g_string_append_printf (self->text,
                          "#error Gocl left out text because it took %s to be defined\n", guard);
}

static void
put_missing (Frame *frame, const GoclDirective *include, const gchar *message)
{
  Expansion *self = frame->expansion;

  g_string_append_printf (self->text, "#if __has_include (<%s>)\n", include->word);
  mark_line (frame, include->line);
  g_string_append_printf (self->text, "#include <%s>\n#else\n", include->word);
  mark_line (frame, include->line);
  put_error (self, message);
  g_string_append (self->text, "#endif\n");
}

/* The macro that is certain to make all of @header inactive, or NULL. */
static const gchar *
find_defined_guard (Expansion *self, GoclHeader *header)
{
  if (header->once_macro != NULL && gocl_macros_is_defined (self->macros, header->once_macro))
    return header->once_macro;
  if (header->guard != NULL && gocl_macros_is_defined (self->macros, header->guard))
    return header->guard;
  return NULL;
}

static gboolean
place_nested (Frame *frame, const GoclDirective *include, GoclFoundHeader found, GError **error)
{
  Expansion *self = frame->expansion;
  gboolean ok;

  if (self->depth == GOCL_MAX_INCLUDE_DEPTH)
    {
      g_set_error (error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE,
                   "%s:%u: includes are nested deeper than the limit of %u",
                   frame->found.header->name, include->line, GOCL_MAX_INCLUDE_DEPTH);
      return FALSE;
    }

  /* The same #include_next may mean another file the next time, so nothing is learned from it. */
  if (include->is_next)
    gocl_macros_begin_if (self->macros, NULL);
  self->depth++;
  g_string_append_c (self->text, '\n');
  ok = place (self, found, error);
  self->depth--;
  if (ok && include->is_next)
    gocl_macros_end_if (self->macros);
  return ok;
}

static gboolean
include_file (Frame *frame, const GoclDirective *include, GError **error)
{
  Expansion *self = frame->expansion;
  GoclFoundHeader found = gocl_headers_find (self->headers, frame->found, include);
  GoclHeader *header = found.header;
  const gchar *guard = find_defined_guard (self, header);

  if (g_error_matches (header->error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE))
    {
      g_propagate_error (error, g_error_copy (header->error));
      return FALSE;
    }

  if (is_missing (header) && may_be_built_in (include->word))
    put_missing (frame, include, header->error->message);
  else if (header->error != NULL)
    put_error (self, header->error->message);
  else if (guard != NULL)
    {
      g_string_append_printf (self->text, "#ifndef %s\n", guard);
      put_omission (self, guard);
      g_string_append (self->text, "#endif\n");
    }
  else if (header->n_open == GOCL_MAX_SELF_INCLUSION)
    {
      g_autofree gchar *message =
          g_strdup_printf ("'%s' includes itself. Give it an include guard", include->word);

      put_error (self, message);
    }
  else
    return place_nested (frame, include, found, error);
  return TRUE;
}

/* Resolves @directive, which includes the file that @macro names. A condition cannot compare
 * strings, so each definition of such a macro also sets GOCL_DEFINITION_<macro> to its own number.
 * That selects among the files. Whatever Gocl cannot resolve is left to the driver. */
static gboolean
include_macro (Frame *frame,
               const GoclDirective *directive,
               const gchar *macro,
               guint n_aliases,
               GError **error)
{
  Expansion *self = frame->expansion;
  const gchar *name = g_intern_string (macro);
  GPtrArray *definitions = gocl_macros_get_definitions (self->macros, name);
  /* A file that the driver includes may define the macro unseen. */
  guint n = definitions != NULL && self->searchers->len == 0 && n_aliases < MAX_ALIASES
                ? definitions->len
                : 0;
  gboolean needs_driver = n == 0 || strstr (self->options, name) != NULL;
  gboolean ok = TRUE;

  if (n > 0)
    g_hash_table_add (self->name_macros, (gpointer) name);
  g_string_append (self->text, "#if 0\n");
  for (guint i = 0; ok && i < n; i++)
    {
      GoclDirective include = { .is_next = directive->is_next, .line = directive->line };

      gocl_directive_parse_include (&include, ((GoclDirective *) definitions->pdata[i])->value);
      if (include.kind == GOCL_DIRECTIVE_INCLUDE_UNKNOWN)
        needs_driver = TRUE;
      else
        {
          g_string_append_printf (self->text, "#elif defined %s && GOCL_DEFINITION_%s == %u\n",
                                  name, name, i + 1);
          mark_line (frame, directive->line);
          gocl_macros_begin_if (self->macros, NULL);
          ok = include.kind == GOCL_DIRECTIVE_INCLUDE
                   ? include_file (frame, &include, error)
                   : include_macro (frame, directive, include.word, n_aliases + 1, error);
          gocl_macros_end_if (self->macros);
        }
      g_free (include.word);
    }

  g_string_append (self->text, "#else\n");
  mark_line (frame, directive->line);
  copy_directive (frame, directive);
  g_string_append (self->text, "#endif\n");
  if (needs_driver)
    g_ptr_array_add (self->searchers, frame->found.header);
  return ok;
}

static void
define (Frame *frame, const GoclDirective *directive)
{
  Expansion *self = frame->expansion;
  const gchar *name = directive->word;
  gboolean is_guard = *directive->value == '\0' || g_str_equal (directive->value, "1") ||
                      g_strcmp0 (frame->found.header->guard, name) == 0;
  guint index = gocl_macros_define (self->macros, name, directive, is_guard);

  if (!g_hash_table_contains (self->name_macros, name))
    return;
  g_string_append_printf (self->text, "#undef GOCL_DEFINITION_%s\n#define GOCL_DEFINITION_%s %u\n",
                          name, name, index + 1);
  mark_line (frame, directive->next_line);
}

/* For #else and #endif. An unbalanced one is the compiler's to report. */
static void
leave_branch (Frame *frame, const GoclDirective *directive)
{
  gboolean is_stale = frame->n_stale >= frame->n_branches;

  if (frame->n_branches == 0)
    return;
  if (directive->kind == GOCL_DIRECTIVE_ELSE)
    gocl_macros_begin_else (frame->expansion->macros);
  else
    {
      gocl_macros_end_if (frame->expansion->macros);
      frame->n_branches--;
    }
  if (is_stale)
    mark_line (frame, directive->next_line);
}

/* Keeps track of a directive that is passed on as it is. */
static void
follow (Frame *frame, const GoclDirective *directive)
{
  Expansion *self = frame->expansion;

  switch (directive->kind)
    {
    case GOCL_DIRECTIVE_IF:
      frame->n_branches++;
      gocl_macros_begin_if (self->macros, directive->word);
      break;
    case GOCL_DIRECTIVE_ELSE:
    case GOCL_DIRECTIVE_ENDIF:
      leave_branch (frame, directive);
      break;
    case GOCL_DIRECTIVE_DEFINE:
      define (frame, directive);
      break;
    case GOCL_DIRECTIVE_UNDEF:
      gocl_macros_undefine (self->macros, directive->word);
      break;
    case GOCL_DIRECTIVE_LINE:
      frame->offset = directive->number - directive->next_line;
      frame->name = directive->word != NULL ? directive->word : frame->name;
      break;
    case GOCL_DIRECTIVE_INCLUDE_UNKNOWN:
      g_ptr_array_add (self->searchers, frame->found.header);
      break;
    default:
      break;
    }
}

static gboolean
put_directive (Frame *frame, const GoclDirective *directive, GError **error)
{
  Expansion *self = frame->expansion;
  const gchar *once_macro = frame->found.header->once_macro;
  gboolean ok = TRUE;

  switch (directive->kind)
    {
    case GOCL_DIRECTIVE_INCLUDE:
      ok = include_file (frame, directive, error);
      break;
    case GOCL_DIRECTIVE_INCLUDE_MACRO:
      ok = include_macro (frame, directive, directive->word, 0, error);
      break;
    case GOCL_DIRECTIVE_ONCE:
      g_string_append_printf (self->text, "#define %s\n", once_macro);
      gocl_macros_define (self->macros, once_macro, directive, FALSE);
      break;
    default:
      copy_directive (frame, directive);
      follow (frame, directive);
      return TRUE;
    }
  mark_line (frame, directive->next_line);
  return ok;
}

/* A pop_macro may stand in a #pragma, or in a _Pragma() anywhere in the code. There, macros can also
 * put its argument together, and then any macro may be restored. */
static void
find_restored_macros (Expansion *self, GoclHeader *header)
{
  for (const gchar *at = header->text; (at = strstr (at, "pop_macro")) != NULL;)
    {
      g_autofree gchar *name = NULL;

      at += strlen ("pop_macro");
      at += strspn (at, " \t(\\\"");
      name = g_strndup (at, strcspn (at, "\\\"\n"));
      if (at[-1] == '"' && *name != '\0')
        gocl_macros_restore (self->macros, g_intern_string (name));
      else
        self->has_unnamed_pop = TRUE;
    }
  self->has_pragma_operator |= strstr (header->text, "_Pragma") != NULL;
  if (self->has_unnamed_pop && self->has_pragma_operator)
    gocl_macros_restore (self->macros, NULL);
}

/* Copies the header's text. With @is_repeated, it leaves out branches that are certain to be inactive. */
static gboolean
put_text (Frame *frame, gboolean is_repeated, GError **error)
{
  Expansion *self = frame->expansion;
  GoclHeader *header = frame->found.header;
  const GoclDirective *all = (const GoclDirective *) header->directives->data;
  gsize copied = 0;

  for (guint i = 0; i < header->directives->len; i++)
    {
      const GoclDirective *directive = &all[i];

      g_string_append_len (self->text, header->text + copied, directive->start - copied);
      copied = directive->end;
      if (!put_directive (frame, directive, error) ||
          !gocl_source_check_size ("The program with its headers", self->text->len, error))
        return FALSE;

      if (is_repeated && directive->branch_end > 0 && directive->word != NULL &&
          gocl_macros_is_defined (self->macros, directive->word))
        {
          put_omission (self, directive->word);
          mark_line (frame, all[directive->branch_end].line);
          copied = all[directive->branch_end].start;
          i = directive->branch_end - 1;
        }
    }
  return TRUE;
}

static gboolean
place (Expansion *self, GoclFoundHeader found, GError **error)
{
  GoclHeader *header = found.header;
  Frame frame = { .expansion = self, .found = found, .name = header->name };
  gboolean is_repeated = !g_hash_table_add (self->placed, header);
  /* If #pragma once makes this placement inactive, an earlier one has defined the same macros. That
   * does not hold while the earlier one is still open. */
  gboolean is_uncertain = header->once_macro != NULL && header->n_open > 0;

  if (!is_repeated)
    find_restored_macros (self, header);
  if (header->once_macro != NULL)
    g_string_append_printf (self->text, "#ifndef %s\n", header->once_macro);
  if (is_uncertain)
    gocl_macros_begin_if (self->macros, NULL);
  mark_line (&frame, 1);

  header->n_open++;
  if (!put_text (&frame, is_repeated, error))
    return FALSE;
  header->n_open--;

  for (guint i = 0; i < frame.n_branches + is_uncertain; i++)
    gocl_macros_end_if (self->macros);
  /* The empty line is for a backslash at the very end. */
  g_string_append (self->text, header->once_macro != NULL ? "\n\n#endif\n" : "\n\n");
  return TRUE;
}

gboolean
gocl_expand (GoclHeaders *headers,
             GoclHeader *prelude,
             const gchar *options,
             GString *text,
             GPtrArray *searchers,
             GError **error)
{
  g_autoptr (GHashTable) name_macros = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_known;

  /* A macro is defined before it turns out to name an include, so a pass that finds a new one is
   * repeated. */
  do
    {
      g_autoptr (GoclMacros) macros = gocl_macros_new (options);
      g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
      Expansion self = { .headers = headers,
                         .options = options,
                         .text = g_string_truncate (text, 0),
                         .searchers = searchers,
                         .macros = macros,
                         .placed = placed,
                         .name_macros = name_macros };

      n_known = g_hash_table_size (name_macros);
      g_ptr_array_set_size (searchers, 0);
      if ((prelude != NULL && !place (&self, (GoclFoundHeader){ .header = prelude }, error)) ||
          !place (&self, (GoclFoundHeader){ .header = gocl_headers_get_main (headers) }, error))
        return FALSE;
    }
  while (g_hash_table_size (name_macros) > n_known);
  return TRUE;
}
