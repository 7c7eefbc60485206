/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-translation-unit.h"

#include "gocl/source/gocl-header.h"
#include "gocl/source/gocl-options.h"
#include "gocl/source/gocl-source-file.h"
#include "gocl/source/gocl-source-limits.h"

#include <string.h>

typedef struct
{
  GoclHeaders *headers;
  const gchar *options;
  GString *text;
  guint depth;
  GPtrArray *searchers; /* the headers that have an include which is left to the driver */

  /* Placing a guarded header again would be right, but headers that share headers would grow
   * exponentially. So one is left out where it is certain to be inactive: while the branch that it
   * was placed in is open. These are those headers, with a NULL where each branch begins. */
  GPtrArray *placed;

  /* The header that alone defines a macro, or NULL if it is also undefined or defined elsewhere. */
  GHashTable *owners;
} Expansion;

/* One placement of a header. */
typedef struct
{
  GoclHeaders *headers;
  GoclHeader *header;
  const gchar *name; /* with offset, what its own #line directives have set */
  guint offset;
  guint n_branches;    /* that are open */
  guint n_stale;       /* how many of those hold a #line, which the compiler may have skipped */
  guint n_transparent; /* 1 if the outermost is a trusted guard, which does not count as one */
} Frame;

static gboolean place (Expansion *self, GoclHeader *header, GError **error);

static gboolean
has_trusted_guard (Expansion *self, GoclHeader *header)
{
  gpointer owner;

  return header->guard != NULL && strstr (self->options, header->guard) == NULL &&
         (!g_hash_table_lookup_extended (self->owners, header->guard, NULL, &owner) ||
          owner == header);
}

static void
note_macro (Expansion *self, GoclHeader *header, const GoclDirective *directive)
{
  gpointer owner;
  gboolean is_sole = directive->kind == GOCL_DIRECTIVE_DEFINE &&
                     (!g_hash_table_lookup_extended (self->owners, directive->word, NULL, &owner) ||
                      owner == header);

  g_hash_table_insert (self->owners, directive->word, is_sole ? header : NULL);
}

static void
close_branch (Expansion *self)
{
  GoclHeader *header;

  while ((header = g_ptr_array_steal_index (self->placed, self->placed->len - 1)) != NULL)
    header->is_placed = FALSE;
}

/* Tells the compiler that what follows is the physical @line of the frame's header. */
static void
mark_line (Expansion *self, Frame *frame, guint line)
{
  g_string_append_printf (self->text, "#line %u \"", line + frame->offset);
  for (const gchar *c = frame->name; *c != '\0'; c++)
    if (*c == '"' || *c == '\\' || g_str_has_prefix (c, "??") || g_ascii_iscntrl (*c))
      g_string_append_printf (self->text, "\\%03o", (guchar) *c);
    else
      g_string_append_c (self->text, *c);
  g_string_append (self->text, "\"\n");
  frame->n_stale = frame->n_branches;
}

/* Answers a __has_include() of a literal name, since the driver cannot search where Gocl does. */
static gboolean
answer_question (const GMatchInfo *match, GString *result, gpointer data)
{
  Frame *frame = data;
  g_autofree gchar *question = g_match_info_fetch (match, 0);
  g_autofree gchar *name = g_match_info_fetch (match, 1);
  g_autofree gchar *word = g_strndup (name + 1, strlen (name) - 2);
  GoclDirective include = { .kind = *name == '<' ? GOCL_DIRECTIVE_INCLUDE_ANGLED
                                                 : GOCL_DIRECTIVE_INCLUDE,
                            .word = word };
  GoclHeader *header = gocl_headers_find (frame->headers, frame->header, &include);

  if (!g_error_matches (header->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_string_append (result, " 1 ");
  else /* The compiler has headers of its own. */
    g_string_append (result, *name == '<' ? question : " 0 ");
  return FALSE;
}

static void
copy_directive (Expansion *self, Frame *frame, const GoclDirective *directive)
{
  g_autofree gchar *text =
      g_strndup (frame->header->text + directive->start, directive->end - directive->start);
  g_autofree gchar *answered = NULL;

  if ((directive->kind == GOCL_DIRECTIVE_IF || directive->kind == GOCL_DIRECTIVE_ELSE) &&
      strstr (text, "__has_include") != NULL)
    {
      g_autoptr (GRegex) question = g_regex_new (
          "\\b__has_include[ \t]*\\([ \t]*(\"[^\"\n]+\"|<[^>\n]+>)[ \t]*\\)", G_REGEX_RAW, 0, NULL);

      answered = g_regex_replace_eval (question, text, -1, 0, 0, answer_question, frame, NULL);
    }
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

static gboolean
include (Expansion *self, Frame *frame, const GoclDirective *directive, GError **error)
{
  GoclHeader *header = gocl_headers_find (self->headers, frame->header, directive);

  if (g_error_matches (header->error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE))
    {
      g_propagate_error (error, g_error_copy (header->error));
      return FALSE;
    }

  /* The compiler has headers of its own. */
  if (directive->kind == GOCL_DIRECTIVE_INCLUDE_ANGLED &&
      g_error_matches (header->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    copy_directive (self, frame, directive);
  else if (header->error != NULL)
    put_error (self, header->error->message);
  else if (header->is_placed && (header->is_once || has_trusted_guard (self, header)))
    g_string_append_c (self->text, '\n');
  else if (header->n_open == GOCL_MAX_SELF_INCLUSION)
    {
      g_autofree gchar *message =
          g_strdup_printf ("'%s' includes itself. Give it an include guard", directive->word);

      put_error (self, message);
    }
  else if (self->depth == GOCL_MAX_INCLUDE_DEPTH)
    {
      g_set_error (error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE,
                   "%s:%u: includes are nested deeper than the limit of %u", frame->header->name,
                   directive->line, GOCL_MAX_INCLUDE_DEPTH);
      return FALSE;
    }
  else
    {
      self->depth++;
      g_string_append_c (self->text, '\n');
      if (!place (self, header, error))
        return FALSE;
      self->depth--;
    }

  mark_line (self, frame, directive->next_line);
  return TRUE;
}

/* For #else and #endif. An unbalanced one is the compiler's to report. */
static void
leave_branch (Expansion *self, Frame *frame, const GoclDirective *directive)
{
  gboolean is_stale = frame->n_stale >= frame->n_branches;

  if (frame->n_branches == 0)
    return;
  if (frame->n_branches > frame->n_transparent)
    close_branch (self);

  if (directive->kind == GOCL_DIRECTIVE_ELSE)
    g_ptr_array_add (self->placed, NULL);
  else
    frame->n_branches--;
  if (is_stale)
    mark_line (self, frame, directive->next_line);
}

/* Keeps track of a directive that is passed on as it is. */
static void
follow (Expansion *self, Frame *frame, const GoclDirective *directive)
{
  switch (directive->kind)
    {
    case GOCL_DIRECTIVE_IF:
      if (++frame->n_branches > frame->n_transparent)
        g_ptr_array_add (self->placed, NULL);
      break;
    case GOCL_DIRECTIVE_ELSE:
    case GOCL_DIRECTIVE_ENDIF:
      leave_branch (self, frame, directive);
      break;
    case GOCL_DIRECTIVE_DEFINE:
    case GOCL_DIRECTIVE_UNDEF:
      note_macro (self, frame->header, directive);
      break;
    case GOCL_DIRECTIVE_LINE:
      frame->offset = directive->number - directive->next_line;
      frame->name = directive->word != NULL ? directive->word : frame->name;
      break;
    case GOCL_DIRECTIVE_INCLUDE_UNKNOWN:
      g_ptr_array_add (self->searchers, frame->header);
      break;
    default:
      break;
    }
}

static gboolean
put_directive (Expansion *self, Frame *frame, const GoclDirective *directive, GError **error)
{
  GoclHeader *header = frame->header;

  if (directive->kind == GOCL_DIRECTIVE_INCLUDE || directive->kind == GOCL_DIRECTIVE_INCLUDE_ANGLED)
    return include (self, frame, directive, error);

  if (directive->kind == GOCL_DIRECTIVE_ONCE)
    {
      g_string_append_printf (self->text, "#define %s\n", header->once_macro);
      mark_line (self, frame, directive->next_line);
      header->is_once |= frame->n_branches <= frame->n_transparent;
    }
  else
    {
      copy_directive (self, frame, directive);
      follow (self, frame, directive);
    }
  return TRUE;
}

static gboolean
place (Expansion *self, GoclHeader *header, GError **error)
{
  Frame frame = { .headers = self->headers,
                  .header = header,
                  .name = header->name,
                  .n_transparent = has_trusted_guard (self, header) };
  gsize copied = 0;

  if (!header->is_placed)
    g_ptr_array_add (self->placed, header);
  header->is_placed = TRUE;
  header->n_open++;
  if (header->once_macro != NULL)
    g_string_append_printf (self->text, "#ifndef %s\n", header->once_macro);
  mark_line (self, &frame, 1);

  for (guint i = 0; i < header->directives->len; i++)
    {
      const GoclDirective *directive = &g_array_index (header->directives, GoclDirective, i);

      g_string_append_len (self->text, header->text + copied, directive->start - copied);
      copied = directive->end;
      if (!put_directive (self, &frame, directive, error) ||
          !gocl_source_check_size ("The program with its headers", self->text->len, error))
        return FALSE;
    }

  for (; frame.n_branches > frame.n_transparent; frame.n_branches--)
    close_branch (self);
  /* The empty line is for a backslash at the very end. */
  g_string_append (self->text, header->once_macro != NULL ? "\n\n#endif\n" : "\n\n");
  header->n_open--;
  return TRUE;
}

/* For includes that are left to the driver. It cannot be told of every folder. */
static gchar *
add_folder_options (Expansion *self, const gchar *options)
{
  g_autoptr (GPtrArray) folders =
      gocl_headers_list_folders (self->headers, gocl_headers_get_main (self->headers));
  GString *text = g_string_new (options);

  for (guint i = 0; i < self->searchers->len; i++)
    {
      GFile *folder = ((GoclHeader *) self->searchers->pdata[i])->folder;

      if (folder != NULL &&
          !g_ptr_array_find_with_equal_func (folders, folder, (GEqualFunc) g_file_equal, NULL))
        g_ptr_array_add (folders, g_object_ref (folder));
    }
  for (guint i = 0; i < folders->len; i++)
    {
      const gchar *path = g_file_peek_path (folders->pdata[i]);

      if (path != NULL && strpbrk (path, " \t\r\n\"'\\") == NULL &&
          g_file_test (path, G_FILE_TEST_IS_DIR))
        g_string_append_printf (text, " -I %s", path);
    }
  return g_string_free (text, FALSE);
}

static gboolean
mentions (const GoclTranslationUnit *unit, const gchar *word)
{
  return strstr (unit->text, word) != NULL || strstr (unit->options, word) != NULL;
}

GoclTranslationUnit *
gocl_translation_unit_new (const GoclUnitInput *input, GError **error)
{
  g_autoptr (GoclTranslationUnit) unit = g_atomic_rc_box_new0 (GoclTranslationUnit);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) placed = g_ptr_array_new ();
  g_autoptr (GPtrArray) searchers = g_ptr_array_new ();
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GoclHeaders) headers = NULL;
  Expansion self = {
    .text = g_string_new (NULL), .searchers = searchers, .placed = placed, .owners = owners
  };
  gboolean is_complete;

  unit->files = g_ptr_array_new_with_free_func (g_object_unref);
  self.options = unit->options = gocl_options_take_folders (input->options, folders);
  self.headers = headers = gocl_headers_new (input, folders, unit->files);
  unit->name = g_strdup (gocl_headers_get_main (headers)->name);
  is_complete = place (&self, gocl_headers_get_main (headers), error);
  unit->text = g_string_free (self.text, FALSE);
  if (!is_complete)
    return NULL;

  if (searchers->len > 0 || mentions (unit, "__has_embed") || mentions (unit, "__has_include") ||
      gocl_options_contain (unit->options, "-i") ||
      gocl_options_contain (unit->options, "--include"))
    {
      g_autofree gchar *options = unit->options;

      unit->options = add_folder_options (&self, options);
    }
  else
    unit->is_cacheable = !mentions (unit, "__DATE__") && !mentions (unit, "__TIME");
  return g_steal_pointer (&unit);
}

GoclTranslationUnit *
gocl_translation_unit_restore (const gchar *name, const gchar *text, const gchar *options)
{
  GoclTranslationUnit *unit = g_atomic_rc_box_new0 (GoclTranslationUnit);

  unit->name = g_strdup (name);
  unit->text = g_strdup (text);
  unit->options = g_strdup (options);
  unit->is_cacheable = TRUE;
  unit->files = g_ptr_array_new ();
  return unit;
}

static void
clear_unit (gpointer data)
{
  GoclTranslationUnit *unit = data;

  g_ptr_array_unref (unit->files);
  g_free (unit->options);
  g_free (unit->text);
  g_free (unit->name);
}

GoclTranslationUnit *
gocl_translation_unit_ref (GoclTranslationUnit *unit)
{
  return g_atomic_rc_box_acquire (unit);
}

void
gocl_translation_unit_unref (GoclTranslationUnit *unit)
{
  g_atomic_rc_box_release_full (unit, clear_unit);
}

gboolean
gocl_translation_unit_equal (const GoclTranslationUnit *unit, const GoclTranslationUnit *other)
{
  return strcmp (unit->options, other->options) == 0 && strcmp (unit->text, other->text) == 0;
}
