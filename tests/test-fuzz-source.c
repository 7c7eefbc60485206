/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Seeded mutations of what gocl/source/, the log parser and the scan for structs read.
 * GOCL_TEST_FUZZ_ROUNDS sets how many. */

#include "gocl/program/gocl-struct-scan.h"
#include "gocl/source/gocl-binary-envelope.h"
#include "gocl/source/gocl-directive.h"
#include "gocl/source/gocl-line-map.h"
#include "gocl/source/gocl-options.h"
#include "gocl/source/gocl-source-file.h"
#include "gocl/source/gocl-translation-unit.h"
#include "support/support.h"

#include <stdlib.h>

static guint
count_rounds (void)
{
  const gchar *text = g_getenv ("GOCL_TEST_FUZZ_ROUNDS");

  return text != NULL ? (guint) strtoul (text, NULL, 10) : 2000;
}

static gsize
pick (gsize n)
{
  return (gsize) g_test_rand_int_range (0, (gint) n);
}

static gchar *
mutate (const gchar *sample)
{
  static const gchar *const pieces[] = { "\n",
                                         "\r",
                                         "\\",
                                         "\\\n",
                                         "\"",
                                         "'",
                                         "/*",
                                         "*/",
                                         "//",
                                         "#",
                                         " ",
                                         ":",
                                         "\xff",
                                         "{",
                                         "}",
                                         "(",
                                         ";",
                                         " struct ",
                                         "-I",
                                         "\n#endif\n",
                                         "\n#else\n",
                                         "\n#if 0\n",
                                         "\n#undef G\n",
                                         "\n#pragma once\n",
                                         "99999999999999999999" };
  GString *text = g_string_new (sample);

  for (gsize n = pick (6); n > 0; n--)
    {
      gsize at = pick (text->len + 1);
      gsize length = pick (12);

      if (g_test_rand_bit ())
        g_string_insert (text, (gssize) at, pieces[pick (G_N_ELEMENTS (pieces))]);
      else
        g_string_erase (text, (gssize) at, (gssize) MIN (length, text->len - at));
    }
  return g_string_free (text, FALSE);
}

static void
assert_directives_are_in_order (const gchar *text)
{
  g_autoptr (GArray) directives = gocl_directives_scan (text);
  gsize at = 0;
  guint line = 1;

  for (guint i = 0; i < directives->len; i++)
    {
      GoclDirective *directive = &g_array_index (directives, GoclDirective, i);

      g_assert_cmpuint (at, <=, directive->start);
      g_assert_cmpint (text[directive->start], ==, i + 1 < directives->len ? '#' : '\0');
      for (; at < directive->end; at++)
        line += text[at] == '\n';
      g_assert_cmpuint (line, ==, directive->next_line);
    }
}

static void
test_expansion_ends_and_repeats_itself (void)
{
  for (guint round = count_rounds (); round > 0; round--)
    {
      g_autoptr (GHashTable) headers =
          g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
      g_autofree gchar *raw = mutate ("#include \"a\"\n#if X\n#line 9 \"n\\\\m\"\n#include "
                                      "<b>\n#elif Y\n#endif\n#include \"b\"\n");
      g_autofree gchar *text = gocl_source_normalize (raw);
      GoclUnitInput input = { .text = text, .options = "", .headers = headers };
      g_autoptr (GoclTranslationUnit) unit = NULL, again = NULL;
      g_autoptr (GError) error = NULL;

      g_hash_table_insert (
          headers, "a",
          mutate ("#ifndef G\n#define G\n#include \"b\"\nchar c = '\"';\n#endif // G\n"));
      g_hash_table_insert (headers, "b", mutate ("#pragma once\n/* b */\n#include \"a\"\n"));
      assert_directives_are_in_order (text);
      assert_ok (unit = gocl_translation_unit_new (&input, &error));
      assert_ok (again = gocl_translation_unit_new (&input, &error));
      g_assert_true (gocl_translation_unit_equal (unit, again));
      g_assert_null (strchr (unit->text, '\r'));
      assert_directives_are_in_order (unit->text);
    }
}

static void
test_options_lose_nothing_but_folders (void)
{
  for (guint round = count_rounds (); round > 0; round--)
    {
      g_autofree gchar *options = mutate ("-DA=\"x y\" -I 'a b' -w -Ic\\ d -cl-mad-enable");
      g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
      g_autofree gchar *rest = gocl_options_take_folders (options, folders);
      const gchar *at = options;

      for (const gchar *c = rest; *c != '\0'; c++, at++)
        g_assert_nonnull (at = strchr (at, *c));
      if (folders->len == 0)
        g_assert_cmpstr (rest, ==, g_strstrip (options));
    }
}

static void
test_diagnostics_quote_their_log (void)
{
  for (guint round = count_rounds (); round > 0; round--)
    {
      g_autofree gchar *text = mutate ("#line 7 \"caf\\303\\251.h\"\na\n#line 1\nb\n");
      g_autofree gchar *raw =
          mutate ("<kernel>:2:3: error: a\nwarning: k.cl:4:5 <Spelling=h:1:2>: b\nnote: c\n");
      g_autofree gchar *log = gocl_line_map_translate (text, raw);
      g_autoptr (GPtrArray) list = gocl_diagnostic_parse_log (log);

      g_assert_true (g_utf8_validate (log, -1, NULL));
      for (guint i = 0; i < list->len; i++)
        {
          const gchar *file = gocl_diagnostic_get_file (list->pdata[i]);
          const gchar *message = gocl_diagnostic_get_text (list->pdata[i]);

          g_assert_true (g_utf8_validate (message, -1, NULL) && strstr (log, message) != NULL);
          g_assert_true (file == NULL ||
                         (g_utf8_validate (file, -1, NULL) && strstr (log, file) != NULL));
        }
    }
}

static void
test_no_changed_seal_opens (void)
{
  g_autoptr (GVariant) value =
      g_variant_ref_sink (g_variant_new_parsed ("('key', <[b'binary', b'']>)"));
  g_autoptr (GBytes) sealed = gocl_binary_envelope_wrap (value);
  gsize size = g_bytes_get_size (sealed);

  for (guint round = count_rounds (); round > 0; round--)
    {
      guint8 *data = g_memdup2 (g_bytes_get_data (sealed, NULL), size);
      g_autoptr (GBytes) bytes = g_bytes_new_take (data, g_test_rand_bit () ? size : pick (size));
      g_autoptr (GVariant) opened = NULL;

      for (gsize n = pick (3); n > 0; n--)
        data[pick (size)] = (guint8) pick (256);
      opened = gocl_binary_envelope_unwrap (bytes, g_variant_get_type (value), NULL);
      g_assert_cmpint (opened != NULL, ==, g_bytes_equal (bytes, sealed));
      g_assert_true (opened == NULL || g_variant_equal (opened, value));
    }
}

static void
assert_is_marked (const GoclStructScan *scan, guint marker, const gchar *name)
{
  g_autofree gchar *line = g_strdup_printf ("\n#define " GOCL_MARKER_PREFIX "%u\n%s", marker, name);

  g_assert_nonnull (strstr (scan->text->str, line));
}

static void
test_scanned_structs_have_their_markers (void)
{
  static const gchar sample[] =
      "#define PACKED __attribute__ ((packed))\n"
      "typedef struct { int a, b[3]; /* } */ } Pair;\n"
      "struct PACKED Outer { struct { float x; } inner; union { int i; };\n"
      "#ifdef G\n  Pair pair;\n#endif\n  char c; };\n"
      "kernel void f (struct Outer o, global Pair *p) { p->a = '}'; }\n";
  guint n_members = 0;

  for (guint round = count_rounds (); round > 0; round--)
    {
      g_autofree gchar *source = mutate (sample);
      g_autoptr (GoclStructScan) scan = gocl_struct_scan_new (source);

      for (guint i = 0; i < scan->structs->len; i++)
        {
          GoclScannedStruct *found = &g_array_index (scan->structs, GoclScannedStruct, i);

          assert_is_marked (scan, found->marker, "");
          for (guint k = 0; k < found->members->len; k++, n_members++)
            assert_is_marked (scan, g_array_index (found->members, GoclScannedMember, k).marker,
                              g_array_index (found->members, GoclScannedMember, k).name);
        }
    }
  g_assert_cmpuint (n_members, >, count_rounds ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/fuzz-source/expansion-ends-and-repeats-itself",
                   test_expansion_ends_and_repeats_itself);
  g_test_add_func ("/fuzz-source/options-lose-nothing-but-folders",
                   test_options_lose_nothing_but_folders);
  g_test_add_func ("/fuzz-source/diagnostics-quote-their-log", test_diagnostics_quote_their_log);
  g_test_add_func ("/fuzz-source/no-changed-seal-opens", test_no_changed_seal_opens);
  g_test_add_func ("/fuzz-source/scanned-structs-have-their-markers",
                   test_scanned_structs_have_their_markers);
  return g_test_run ();
}
