/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compares the include resolver with clang's preprocessor, on generated trees of headers. */

#include "gocl/source/gocl-source-limits.h"
#include "gocl/source/gocl-translation-unit.h"
#include "support/programs.h"

#include <glib/gstdio.h>

#define N_HEADERS 6
#define N_FOLDERS 3

/* The first holds the main file, and the others are the search path. A header is in the last one,
 * and may have namesakes in the others. */
static const gchar *const folders[N_FOLDERS] = { "my kernels", "first", "o'last" };

#define CHOOSE(...)                                                                                \
  ((const gchar *const[]){                                                                         \
      __VA_ARGS__ })[pick (G_N_ELEMENTS (((const gchar *const[]){ __VA_ARGS__ })))]

static gint
pick (gint n)
{
  return g_test_rand_int_range (0, n);
}

/* Returns the output without its white space, or NULL if clang reports an error. */
static gchar *
preprocess (const gchar *path, const gchar *options)
{
  g_autofree gchar *command =
      g_strdup_printf ("clang -cc1 -x cl -E -P -w %s \"%s\"", options, path);
  g_autofree gchar *output = NULL, *messages = NULL;
  g_autoptr (GError) error = NULL;
  gchar *to;
  gint status;

  assert_ok (g_spawn_command_line_sync (command, &output, &messages, &status, &error));
  if (status != 0)
    {
      g_test_message ("%s", messages);
      return NULL;
    }
  to = output;
  for (const gchar *c = output; *c != '\0'; c++)
    if (!g_ascii_isspace (*c))
      *to++ = *c;
  *to = '\0';
  return g_steal_pointer (&output);
}

/* Includes only go to later headers, so that every tree ends. */
static void
append_include (GString *text, gint first)
{
  gint target = first + pick (N_HEADERS - first), other = first + pick (N_HEADERS - first);

  switch (pick (8))
    {
    case 0:
      g_string_append_printf (text, "#include <h%d.h>\n", target);
      break;
    case 1:
      g_string_append_printf (text, "#ifndef G%d\n#include \"h%d.h\"\n#endif\n", target, target);
      break;
    case 2:
      g_string_append_printf (text,
                              "#undef NAME\n#if %d\n#define NAME \"h%d.h\"\n#else\n"
                              "#define NAME <h%d.h>\n#endif\n#include %s\n",
                              pick (2), target, other, CHOOSE ("NAME", "ALIAS"));
      break;
    default:
      g_string_append_printf (text, "#include \"h%d.h\"\n", target);
    }
}

static void
append_macro_change (GString *text)
{
  gint guard = pick (N_HEADERS);

  switch (pick (5))
    {
    case 0:
      g_string_append_printf (text, "#undef G%d\n", guard);
      break;
    case 1:
      g_string_append_printf (text, "#define G%d\n", guard);
      break;
    case 2:
      g_string_append_printf (text, "_Pragma (\"pop_macro(\\\"G%d\\\")\")\n", guard);
      break;
    default:
      g_string_append_printf (text, "#pragma pop_macro (\"G%d\")\n", guard);
    }
}

static void
append_lines (GString *text, gint first, guint depth)
{
  for (gint n = 1 + pick (3); n > 0; n--)
    {
      gint choice = pick (20);

      if (choice < 11 && first < N_HEADERS)
        append_include (text, first);
      else if (choice < 15 && depth < 1)
        {
          g_string_append_printf (text, "#%s%d\n",
                                  CHOOSE ("if 0 * ", "if 1 + ", "ifdef G", "ifndef G"),
                                  pick (N_HEADERS));
          append_lines (text, first, depth + 1);
          g_string_append (text, CHOOSE ("#else\n", "#elif 1\n", "#elif 0\n"));
          append_lines (text, first, depth + 1);
          g_string_append (text, "#endif\n");
        }
      else if (choice == 15)
        append_macro_change (text);
      g_string_append_printf (text, "word%d at __LINE__;\n", pick (1000));
    }
}

static void
write_header (const gchar *path, gint number, gboolean is_last)
{
  g_autoptr (GString) text =
      g_string_new (CHOOSE ("", "", "", "#pragma once\n", "#if 0\n#pragma once\n#endif\n",
                            "#pragma OPENCL EXTENSION all : disable\n", "above __LINE__\n"));
  g_autofree gchar *guard =
      g_strdup_printf ("%s%d", is_last || pick (4) == 0 ? "G" : "WRAPPER", number);
  gboolean has_guard = pick (4) > 0;

  if (has_guard)
    g_string_append_printf (text, "#%s %s\n#define %s\n", CHOOSE ("ifndef", "if !defined"), guard,
                            guard);
  append_lines (text, number + 1, 0);
  if (!is_last)
    g_string_append_printf (text, "#include_next <h%d.h>\nafter __LINE__\n", number);
  else if (pick (4) == 0)
    g_string_append_printf (text, "#if __has_include_next (<h%d.h>)\nnext\n#endif\n", number);
  if (has_guard)
    g_string_append (text,
                     CHOOSE ("#endif\n", "#endif", "#else\nagain\n#endif\n", "#endif\nbelow\n"));
  test_write (path, text->str);
}

static gchar *
write_tree (void)
{
  GString *text = g_string_new ("#define ALIAS NAME\n");

  for (gint i = 0; i < N_HEADERS; i++)
    {
      for (gint k = 0; k < N_FOLDERS; k++)
        {
          g_autofree gchar *path = g_strdup_printf ("%s/h%d.h", folders[k], i);

          g_remove (path);
          if (k == N_FOLDERS - 1 || pick (6) == 0)
            write_header (path, i, k == N_FOLDERS - 1);
        }
      g_string_append_printf (text, "#pragma push_macro (\"G%d\")\n", i);
    }
  for (gint i = 0; i < 3; i++)
    append_lines (text, 0, 0);
  test_write ("my kernels/main.cl", text->str);
  return g_string_free (text, FALSE);
}

static void
test_expansion_is_what_clang_reads (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("my kernels/main.cl");
  guint n_rounds = g_test_thorough () ? 600 : 50, n_refused = 0;

  for (guint round = 0; round < n_rounds; round++)
    {
      g_autofree gchar *text = write_tree ();
      g_autofree gchar *options =
          g_strdup_printf ("-I first -I \"o'last\" -I first %s", CHOOSE ("", "", "-DG1", "-DG4"));
      GoclUnitInput input = { .text = text, .options = options, .file = file };
      g_autofree gchar *expected = preprocess (g_file_peek_path (file), options);
      g_autoptr (GoclTranslationUnit) unit = NULL;
      g_autoptr (GError) error = NULL;
      g_autofree gchar *got = NULL;

      g_assert_nonnull (expected);
      unit = gocl_translation_unit_new (&input, &error);
      /* A rare tree has so few guards that it passes the limit on a source's size. */
      if (g_error_matches (error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE) &&
          ++n_refused <= n_rounds / 10)
        continue;
      g_assert_no_error (error);
      /* Gocl has resolved every include, so clang gets no search path for the expansion. */
      g_assert_true (unit->is_cacheable);
      test_write ("elsewhere/expanded.cl", unit->text);
      got = preprocess ("elsewhere/expanded.cl", unit->options);
      g_assert_cmpstr (got, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/include-trees/expansion-is-what-clang-reads",
                   test_expansion_is_what_clang_reads);
  return g_test_run ();
}
