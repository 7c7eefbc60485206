/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The parts of gocl/source/ that need no driver. */

#include "gocl/source/gocl-disk-cache.h"
#include "gocl/source/gocl-line-map.h"
#include "gocl/source/gocl-options.h"
#include "gocl/source/gocl-source-limits.h"
#include "gocl/source/gocl-translation-unit.h"
#include "support/programs.h"

static GoclTranslationUnit *
expand (const gchar *text, GHashTable *headers, GError **error)
{
  GoclUnitInput input = { .text = text, .options = "", .headers = headers };

  return gocl_translation_unit_new (&input, error);
}

static GHashTable *
new_headers (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static guint
count (const gchar *text, const gchar *word)
{
  guint n = 0;

  for (; (text = strstr (text, word)) != NULL; text++)
    n++;
  return n;
}

static void
test_only_real_directives_are_followed (void)
{
  static const struct
  {
    const gchar *text;
    guint n;
  } cases[] = {
    { "#include \"h\"", 1 },
    { " /* a\n b */ # /* c */ include /* d */ <h> // e", 1 },
    { "#inc\\\nlude \\ \n\"h\"\n", 1 },
    { "#include\"h\"\n#include\"h\"", 2 },
    { "%:include \"h\"\n?\?=include \"h\"", 2 },
    { "#error it's\n#include \"h\"", 1 },
    { "a = \"/*\\\"\"; b = '\"';\n#include \"h\"", 1 },
    { "/*\n#include \"h\"\n*/", 0 },
    { "/*/\n#include \"h\"\n*/", 0 },
    { "// a \\\n#include \"h\"", 0 },
    { "#define A \\\n#include \"h\"", 0 },
    { "a /*\n*/ #include \"h\"", 0 },
  };
  g_autoptr (GHashTable) headers = new_headers ();

  g_hash_table_insert (headers, g_strdup ("h"), g_strdup ("placed"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GoclTranslationUnit) unit = expand (cases[i].text, headers, NULL);

      g_test_message ("Case %zu", i);
      g_assert_cmpuint (count (unit->text, "placed"), ==, cases[i].n);
    }
}

static void
test_headers_that_share_headers_are_placed_once (void)
{
  g_autoptr (GHashTable) headers = new_headers ();
  g_autoptr (GoclTranslationUnit) unit = NULL;

  for (guint i = 0; i < 60; i++)
    {
      g_autoptr (GString) body = g_string_new ("placed\n");

      for (guint j = i; j-- > 0;)
        g_string_append_printf (body, "#include \"%u\"\n", j);
      g_hash_table_insert (
          headers, g_strdup_printf ("%u", i),
          i % 3 == 0   ? g_strconcat ("#pragma once\n", body->str, NULL)
          : i % 3 == 1 ? g_strdup_printf ("#ifndef H%u\n#define H%u\n%s#endif", i, i, body->str)
                       : g_strdup_printf ("// c\n#if !defined (H%u)\n#define H%u\n%s#endif\n", i, i,
                                          body->str));
    }
  unit = expand ("#include \"59\"", headers, NULL);
  g_assert_cmpuint (count (unit->text, "placed"), ==, 60);
}

/* In each style, an @ stands for the number of the header, and a $ for its includes. */
static void
test_guards_of_every_style_keep_the_text_small (void)
{
  static const gchar *const styles[] = {
    "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#ifndef H@\n#define H@\n$#endif\n",
    "#ifndef H@\n#pragma x\n#define H@ 1\n$#else\n#warning again\n#endif\nint below;\n",
    "#ifdef _MSC_VER\n#pragma once\n#endif\n#ifndef H@\n$#define H@\n#endif\n",
    "#ifndef H@\n#define H@\n#pragma once\n$#endif\n#ifndef OTHER@\n#define OTHER@\n#endif\n",
  };

  for (gsize round = 0; round < 4 * G_N_ELEMENTS (styles); round++)
    {
      g_autoptr (GHashTable) headers = new_headers ();
      g_autoptr (GoclTranslationUnit) unit = NULL;
      g_autoptr (GError) error = NULL;
      gboolean descends = round % 2 == 1, tests_guards = round % 4 >= 2;

      for (guint i = 0; i < 40; i++)
        {
          gchar *name = g_strdup_printf ("%u", i);
          g_autoptr (GString) body = g_string_new ("placed\n");
          GString *text = g_string_new (styles[round / 4]);

          for (guint k = 0; k < i; k++)
            {
              guint other = descends ? i - 1 - k : k;

              if (tests_guards)
                g_string_append_printf (body, "#ifndef H%u\n", other);
              g_string_append_printf (body, "#include \"%u\"\n%s", other,
                                      tests_guards ? "#endif\n" : "");
            }
          g_string_replace (text, "@", name, 0);
          g_string_replace (text, "$", body->str, 0);
          g_hash_table_insert (headers, name, g_string_free (text, FALSE));
        }
      assert_ok (unit = expand ("#include \"39\"", headers, &error));
      g_assert_cmpuint (count (unit->text, "placed"), ==, 40);
    }
}

static void
test_runaway_includes_are_refused (void)
{
  g_autoptr (GHashTable) deep = new_headers ();
  g_autoptr (GHashTable) wide = new_headers ();
  g_autoptr (GoclTranslationUnit) unit = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i <= GOCL_MAX_INCLUDE_DEPTH; i++)
    {
      g_hash_table_insert (deep, g_strdup_printf ("%u", i),
                           i > 0 ? g_strdup_printf ("#include \"%u\"", i - 1) : g_strdup (""));
      g_hash_table_insert (wide, g_strdup_printf ("%u", i),
                           g_strdup_printf ("#include \"%u\"\n#include \"%u\"", i - 1, i - 1));
    }
  assert_ok (unit = expand ("#include \"199\"", deep, &error));
  g_assert_null (expand ("#include \"200\"", deep, &error));
  test_assert_error (G_STRLOC, &error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE,
                     "1:1: includes are nested*200");
  g_assert_null (expand ("#include \"60\"", wide, &error));
  test_assert_error (G_STRLOC, &error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE, "32 MiB");
}

static void
test_log_loses_the_spelling_of_macros (void)
{
  g_autofree gchar *log =
      gocl_line_map_translate ("", "error: k.cl:1:2 <Spelling=/a b.h:3:4>: no <Spelling=x\n"
                                   "error: k.cl:5:6 <Spelling=<scratch space>:7:8>: a > b\n");

  g_assert_cmpstr (log, ==, "error: k.cl:1:2: no <Spelling=x\nerror: k.cl:5:6: a > b\n");
}

static void
test_options_keep_all_but_their_folders (void)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree gchar *rest = gocl_options_take_folders (
      "-DA=\"x -Iy\"  -I a -I\"b c\" -I 'd e' -w -If\\ g -Io'neill", folders);
  const gchar *const expected[] = { "a", "b c", "d e", "f g", "o'neill", NULL };

  g_assert_cmpstr (rest, ==, "-DA=\"x -Iy\"     -w");
  g_assert_cmpstrv (folders->pdata, expected);
}

static void
test_places_that_ignore_line_are_translated (void)
{
  g_autofree gchar *log = gocl_line_map_translate (
      "a\n#line 7 \"x \\042y\\042.h\"\nb\nc\n#line 3\nd\n",
      "<kernel>:1:2: error\n<kernel>:4:1: note\n<kernel>:6: <kernel>:\ninput.cl:3: /input.cl:3");

  g_assert_cmpstr (
      log, ==,
      "<source>:1:2: error\nx \"y\".h:8:1: note\nx \"y\".h:3: <kernel>:\nx \"y\".h:7: /input.cl:3");
}

static void
test_logs_of_each_driver_are_parsed (void)
{
  g_autoptr (GPtrArray) list =
      gocl_diagnostic_parse_log ("The program does not build:\n"
                                 "error: /a b/é.cl:3:5 <Spelling=/v.h:1:15>: use of 'y': odd\n"
                                 "resource:///k.cl:12:1: warning: unused\n"
                                 "  int error; // note: not one\n"
                                 "  ^\n"
                                 "<source>:2:10: fatal error: 'x.h' file not found\n"
                                 "error: no place\n"
                                 "1 error generated.");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      GoclDiagnostic *item = list->pdata[i];

      g_string_append_printf (
          text, "%s|%u|%u|%d|%s\n",
          gocl_diagnostic_get_file (item) != NULL ? gocl_diagnostic_get_file (item) : "",
          gocl_diagnostic_get_line (item), gocl_diagnostic_get_column (item),
          gocl_diagnostic_get_severity (item), gocl_diagnostic_get_text (item));
    }
  g_assert_cmpstr (
      text->str, ==,
      "/a b/é.cl|3|5|2|use of 'y': odd\nresource:///k.cl|12|1|1|unused\n<source>|2|10|2|'x.h' file "
      "not found\n|0|0|2|no place\n");
}

static gboolean
is_stored (const gchar *key)
{
  g_autoptr (GVariant) value = gocl_disk_cache_read (key, G_VARIANT_TYPE_STRING);

  /* File times are coarser than the clock. */
  g_usleep (20000);
  return value != NULL;
}

static void
test_least_recently_used_entry_goes_first (void)
{
  g_autofree gchar *text = g_strnfill (300000, 'x');
  g_auto (GStrv) keys = g_strsplit ("a b c d", " ", -1);
  g_autofree gchar *folder = gocl_disk_cache_dup_path ();
  g_autofree gchar *temporary = NULL;
  guint64 size;
  guint n;

  g_setenv ("GOCL_CACHE_SIZE", "1", TRUE);
  for (guint i = 0; i < 4; i++)
    {
      g_autofree gchar *name = keys[i];

      keys[i] = gocl_disk_cache_make_key ((const gchar *const[]){ name, NULL });
      gocl_disk_cache_write (keys[i], g_variant_new_string (text));
      g_assert_true (is_stored (keys[i]) && is_stored (keys[0]));
    }
  g_assert_false (is_stored (keys[1]));
  g_assert_true (is_stored (keys[2]));

  /* A writer's temporary file is no entry yet. */
  temporary = g_strconcat (folder, "/", keys[1], ".X1Y2Z3", NULL);
  g_assert_true (g_file_set_contents (temporary, "", 0, NULL));
  g_assert_true (gocl_disk_cache_measure (&n, &size, NULL));
  g_assert_cmpuint (n, ==, 3);
  g_assert_cmpuint (size, <, 1 << 20);
}

static void
test_given_header_includes_its_neighbour (void)
{
  g_autoptr (GHashTable) headers = new_headers ();
  g_autoptr (GoclTranslationUnit) unit = NULL;

  g_hash_table_insert (headers, g_strdup ("d/h"), g_strdup ("#include \"i\"\n#include \"../j\""));
  g_hash_table_insert (headers, g_strdup ("d/i"), g_strdup ("placed"));
  g_hash_table_insert (headers, g_strdup ("i"), g_strdup ("wrong"));
  g_hash_table_insert (headers, g_strdup ("j"), g_strdup ("placed"));
  unit = expand ("#include \"d/h\"", headers, NULL);
  g_assert_cmpuint (count (unit->text, "placed"), ==, 2);
}

static void
test_text_that_reads_other_files_is_not_cached (void)
{
  const gchar *texts[] = { "#embed \"d\"", "#if __has_embed (\"d\")\n#endif", "%:include NAME",
                           "#if __has_include (NAME)\n#endif", "#if __has_include (<d>)\n#endif" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GoclTranslationUnit) unit = expand (texts[i], NULL, NULL);

      g_test_message ("%s", texts[i]);
      g_assert_false (unit->is_cacheable);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/source/only-real-directives-are-followed",
                   test_only_real_directives_are_followed);
  g_test_add_func ("/source/headers-that-share-headers-are-placed-once",
                   test_headers_that_share_headers_are_placed_once);
  g_test_add_func ("/source/guards-of-every-style-keep-the-text-small",
                   test_guards_of_every_style_keep_the_text_small);
  g_test_add_func ("/source/runaway-includes-are-refused", test_runaway_includes_are_refused);
  g_test_add_func ("/source/options-keep-all-but-their-folders",
                   test_options_keep_all_but_their_folders);
  g_test_add_func ("/source/places-that-ignore-line-are-translated",
                   test_places_that_ignore_line_are_translated);
  g_test_add_func ("/source/logs-of-each-driver-are-parsed", test_logs_of_each_driver_are_parsed);
  g_test_add_func ("/source/least-recently-used-entry-goes-first",
                   test_least_recently_used_entry_goes_first);
  g_test_add_func ("/source/log-loses-the-spelling-of-macros",
                   test_log_loses_the_spelling_of_macros);
  g_test_add_func ("/source/given-header-includes-its-neighbour",
                   test_given_header_includes_its_neighbour);
  g_test_add_func ("/source/text-that-reads-other-files-is-not-cached",
                   test_text_that_reads_other_files_is_not_cached);
  return g_test_run ();
}
