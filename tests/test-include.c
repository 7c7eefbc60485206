/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/programs.h"

#include <unistd.h>

static void
assert_first_error (GoclProgram *program,
                    const gchar *file,
                    guint line,
                    guint column,
                    const gchar *text)
{
  g_autoptr (GPtrArray) list = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_program_build_sync_full (program, NULL, &error), BUILD_PROGRAM, text);
  list = gocl_program_dup_diagnostics (program);
  g_assert_cmpuint (list->len, >, 0);
  g_assert_cmpint (gocl_diagnostic_get_severity (list->pdata[0]), ==, GOCL_SEVERITY_ERROR);
  if (!g_pattern_match_simple (file, gocl_diagnostic_get_file (list->pdata[0])))
    g_error ("The file is %s, not %s", gocl_diagnostic_get_file (list->pdata[0]), file);
  g_assert_cmpuint (gocl_diagnostic_get_line (list->pdata[0]), ==, line);
  g_assert_cmpuint (gocl_diagnostic_get_column (list->pdata[0]), ==, column);
}

static void
test_headers_are_sought_in_order (void)
{
  test_write (
      "my café/k.cl",
      "#include \"a.h\"\n#include <b.h>\n#include \"c.h\"\n#define VALUE (A + B + C)\n" PUT);
  test_write ("my café/a.h", "#include \"sub/inner.h\"");
  test_write ("my café/sub/inner.h", "#include \"near.h\"");
  test_write ("my café/sub/near.h", "\xef\xbb\xbf#define A \\\r\n100\r\n");
  test_write ("my café/b.h", "#error -I comes first for angle brackets");
  test_write ("the option/a.h", "#error the file's folder comes first");
  test_write ("the option/b.h", "#define B 20");
  test_write ("the path/b.h", "#error -I comes first");
  test_write ("the path/c.h", "#define C 3");
  g_setenv ("GOCL_KERNEL_PATH", "resource:///none::the path", TRUE);
  g_assert_cmpint (test_run_file ("my café/k.cl", "-I \"the option\""), ==, 123);
  g_unsetenv ("GOCL_KERNEL_PATH");
}

static void
test_compiler_decides_what_is_active (void)
{
  test_write ("once.h", "#pragma once\n#include \"guard.h\"\nconstant int once = 1;");
  test_write ("guard.h",
              "#ifndef G\n#define G\n#include \"once.h\"\nconstant int guard = 20;\n#endif");
  test_write (
      "odd.h",
      "#ifdef ODD\n#else\n#define ODD\n#include \"odd.h\"\nconstant int odd = 300;\n#endif");
  test_write ("twice.h", "+ 2000");
  g_assert_no_errno (symlink ("once.h", "link.h"));
  test_write ("active.cl",
              "#if 0\n#include \"missing.h\"\n#include \"once.h\"\n#endif\n"
              "#include \"once.h\"\n#include \"link.h\"\n#include \"guard.h\"\n#include \"odd.h\"\n"
              "constant int twice = 0\n#include \"twice.h\"\n#include \"twice.h\"\n;\n"
              "#define VALUE (once + guard + odd + twice + 10000 * __LINE__)\n" PUT);
  g_assert_cmpint (test_run_file ("active.cl", NULL), ==, 144321);
}

static void
test_include_of_a_macro_is_left_to_the_driver (void)
{
  test_write ("macro/k.cl", "#define NAME \"chosen.h\"\n#include NAME\n" PUT);
  test_write ("macro/chosen.h", "#define VALUE 6");
  g_assert_cmpint (test_run_file ("macro/k.cl", NULL), ==, 6);

  test_write ("macro/k.cl", "#include \"sub/a.h\"\n" PUT);
  test_write ("macro/sub/a.h", "#define NAME \"near.h\"\n#include NAME\n");
  test_write ("macro/sub/near.h", "#define VALUE 7");
  g_assert_cmpint (test_run_file ("macro/k.cl", NULL), ==, 7);
}

static void
test_messages_name_the_users_file_and_line (void)
{
  g_autoptr (GoclProgram) in_header = test_new_program ("\n#include \"é dir/bad.h\"\n");
  g_autoptr (GoclProgram) named =
      test_new_program ("\n\n#line 1 \"expression\"\n#include \"long.h\"\nconstant int a = c;");
  g_autoptr (GoclProgram) unnamed = test_new_program ("\r\rconstant int a = c;");
  g_autoptr (GoclProgram) after = NULL;

  test_write ("long.h", "\n\n\n\n\n\n");
  test_write ("é dir/bad.h", "#pragma once\r\n\r\nconstant int a = nothing;\r\n");
  test_write ("after.cl",
              "#include \"long.h\"\n#if 0\n#include \"long.h\"\n#endif\nconstant int a =  b;\n");
  after = test_load_program ("after.cl");
  assert_first_error (in_header, "/*/é dir/bad.h", 3, 18, "bad.h:3:18*nothing");
  assert_first_error (after, "/*/after.cl", 5, 19, "after.cl:5:19");
  assert_first_error (named, "expression", 2, 18, "expression:2:18");
  assert_first_error (unnamed, "<source>", 3, 18, "<source>:3:18");
}

static void
test_warning_is_listed_once_at_its_present_line (void)
{
  if (test_skip_on ("rusticl", "It keeps no log of a good build"))
    return;
  for (guint line = 1; line <= 2; line++)
    {
      g_autoptr (GoclProgram) program =
          test_build (test_context (), &"\n#warning moved\nkernel void k (int n) { }"[2 - line]);
      g_autoptr (GPtrArray) list = gocl_program_dup_diagnostics (program);

      g_assert_cmpuint (list->len, ==, 1);
      g_assert_cmpint (gocl_diagnostic_get_severity (list->pdata[0]), ==, GOCL_SEVERITY_WARNING);
      g_assert_cmpuint (gocl_diagnostic_get_line (list->pdata[0]), ==, line);
    }
}

static void
test_unusable_header_is_an_error_at_its_line (void)
{
  g_autoptr (GoclProgram) missing = test_new_program ("\n#include \"absent.h\"");
  g_autoptr (GoclProgram) wide = test_new_program ("#include \"wide.h\"");
  g_autoptr (GoclProgram) endless = test_new_program ("#include \"self.h\"");

  g_assert_true (g_file_set_contents ("wide.h", "\xff\xfe#\0", 4, NULL));
  test_write ("self.h", "#include \"self.h\"");
  assert_first_error (missing, "<source>", 2, 2,
                      "Could not find 'absent.h'*/absent.h, */gocl/absent.h");
  assert_first_error (wide, "<source>", 1, 2, "wide.h*UTF-8");
  assert_first_error (endless, "*/self.h", 1, 2, "'self.h' includes itself");
}

static void
test_oversized_source_is_refused (void)
{
  g_autofree gchar *text = g_strnfill ((32 << 20) + 1, ' ');
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_program_new_full (test_context (), (const gchar **) &text, 1, &error),
                TOO_LARGE, "32 MiB");
}

static void
test_unreadable_file_is_named_once (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (gocl_program_new_from_file_sync_full (test_context (), "nope.cl", &error));
  g_assert_true (strstr (error->message, "nope.cl") == g_strrstr (error->message, "nope.cl"));
  assert_gocl_error (error, LOAD_PROGRAM, "Could not load */nope.cl: No such file");
}

static void
test_dots_follow_a_linked_folder (void)
{
  test_write ("real/kernels/k.cl", "#include \"../common.h\"\n" PUT);
  test_write ("real/common.h", "#define VALUE 2");
  test_write ("project/common.h", "#define VALUE 1");
  g_assert_no_errno (symlink ("../real/kernels", "project/kernels"));
  g_assert_cmpint (test_run_file ("project/kernels/k.cl", NULL), ==, 2);
  g_assert_cmpint (test_run_file ("project/kernels/../kernels/k.cl", NULL), ==, 2);
}

static void
test_option_without_its_value_is_refused (void)
{
  g_autoptr (GoclProgram) program = test_new_program (PUT);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_program_build_sync_full (program, "-DVALUE=1 -D", &error), BUILD_PROGRAM,
                "lacks its value");
  assert_fails (gocl_program_compile_sync (program, NULL, 0, "-I ", NULL, NULL, &error),
                BUILD_PROGRAM, "lacks its value");
}

static void
test_has_include_looks_where_include_does (void)
{
  test_write ("has some/k.cl", "#if __has_include (\"none.h\")\n#define VALUE 1\n"
                               "#elif __has_include(\"v.h\") && \\\n __has_include (<v.h>)\n"
                               "#include \"v.h\"\n#else\n#define VALUE 2\n#endif\n" PUT);
  test_write ("has some/v.h", "#define VALUE (10 * __LINE__)");
  g_assert_cmpint (test_run_file ("has some/k.cl", NULL), ==, 90);
}

static void
test_comment_does_not_outlast_its_header (void)
{
  g_autoptr (GoclProgram) program = test_new_program ("\n#include \"open.h\"\n/* */\n" PUT);

  test_write ("open.h", "/**/\n#define VALUE 1 /* one\n\n");
  assert_first_error (program, "<source>", 2, 2, "comment*line 2 of */open.h*not closed");
}

static void
test_error_in_a_macro_keeps_its_place (void)
{
  g_autoptr (GoclProgram) program =
      test_new_program ("#define V(x) no##x\nconstant int a = V (b);");

  assert_first_error (program, "<source>", 2, 18, "nob");
}

static void
test_macro_names_a_header_in_a_folder_with_a_space (void)
{
  test_write ("my kernels/six.h", "#pragma once\nconstant int six = 6;");
  test_write ("my kernels/ten.h", "constant int ten = 10;");
  test_write ("my kernels/k.cl", "#define H \"six.h\"\n#include H\n#include \"six.h\"\n"
                                 "#define TEXT(x) #x\n#include TEXT (ten.h)\n"
                                 "#define VALUE (six + ten)\n" PUT);
  g_assert_cmpint (test_run_file ("my kernels/k.cl", NULL), ==, 16);
}

static void
test_header_that_the_driver_finds_keeps_its_name (void)
{
  g_autoptr (GoclProgram) program = NULL;

  test_write ("a b/k.cl", "#define TEXT(x) #x\n#include TEXT (bad.h)\n");
  test_write ("a b/bad.h", "\nconstant int a = nothing;\n");
  program = test_load_program ("a b/k.cl");
  assert_first_error (program, "/*/a b/bad.h", 2, 18, "nothing");
}

static void
test_next_header_and_restored_guard_are_read (void)
{
  test_write ("next/one/v.h", "#ifndef ONE\n#define ONE\n+ 1\n#include_next <v.h>\n#endif");
  test_write ("next/two/v.h", "+ 20");
  test_write ("next/again.h", "#ifndef AGAIN\n#define AGAIN\n+ 300\n#endif");
  test_write ("next/k.cl", "constant int sum = 0\n#include <v.h>\n#pragma push_macro (\"AGAIN\")\n"
                           "#include \"again.h\"\n#pragma pop_macro (\"AGAIN\")\n"
                           "#include \"again.h\"\n;\n#define VALUE sum\n" PUT);
  g_assert_cmpint (test_run_file ("next/k.cl", "-I next/one -I next/two"), ==, 621);
}

static void
test_name_in_quotes_finds_the_compilers_own_header (void)
{
  gint32 value;

  test_write ("own.cl",
              "#if __has_include (<opencl-c-base.h>) != __has_include (\"opencl-c-base.h\")\n"
              "#define VALUE 0\n#elif __has_include (<opencl-c-base.h>)\n"
              "#include \"opencl-c-base.h\"\n#define VALUE 1\n"
              "#else\n#define VALUE 2\n#endif\n" PUT);
  /* Not every compiler has that header. */
  value = test_run_file ("own.cl", NULL);
  g_assert_true (value == 1 || (value == 2 && !test_is_on ("Intel")));
}

static void
test_option_defines_a_string (void)
{
  test_write ("the string.h", "#define FROM_HEADER 1");
  test_write ("string.cl", "#include HEADER\nconstant char text[] = A B C D E;\n"
                           "#define VALUE (FROM_HEADER + 10 * sizeof text + 1000 * (LAST) + "
                           "10000 * (text[3] == ' ' && text[4] == '\\\\'))\n" PUT);
  g_assert_cmpint (
      test_run_file ("string.cl",
                     "-DA=\"\\\"ab\\\"\" -DB='\"c \\\\\"' -D C=\\\"d\\\" '-DD=\"e  f\"' -DE=1 "
                     "-DE='\"g\"' -DLAST='\"x\"' -DLAST=2 -DHEADER='\"the string.h\"'"),
      ==, 12121);
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/include/headers-are-sought-in-order", test_headers_are_sought_in_order);
  g_test_add_func ("/include/compiler-decides-what-is-active",
                   test_compiler_decides_what_is_active);
  g_test_add_func ("/include/include-of-a-macro-is-left-to-the-driver",
                   test_include_of_a_macro_is_left_to_the_driver);
  g_test_add_func ("/include/messages-name-the-users-file-and-line",
                   test_messages_name_the_users_file_and_line);
  g_test_add_func ("/include/warning-is-listed-once-at-its-present-line",
                   test_warning_is_listed_once_at_its_present_line);
  g_test_add_func ("/include/unusable-header-is-an-error-at-its-line",
                   test_unusable_header_is_an_error_at_its_line);
  g_test_add_func ("/include/oversized-source-is-refused", test_oversized_source_is_refused);
  g_test_add_func ("/include/dots-follow-a-linked-folder", test_dots_follow_a_linked_folder);
  g_test_add_func ("/include/option-without-its-value-is-refused",
                   test_option_without_its_value_is_refused);
  g_test_add_func ("/include/unreadable-file-is-named-once", test_unreadable_file_is_named_once);
  g_test_add_func ("/include/has-include-looks-where-include-does",
                   test_has_include_looks_where_include_does);
  g_test_add_func ("/include/comment-does-not-outlast-its-header",
                   test_comment_does_not_outlast_its_header);
  g_test_add_func ("/include/error-in-a-macro-keeps-its-place",
                   test_error_in_a_macro_keeps_its_place);
  g_test_add_func ("/include/macro-names-a-header-in-a-folder-with-a-space",
                   test_macro_names_a_header_in_a_folder_with_a_space);
  g_test_add_func ("/include/header-that-the-driver-finds-keeps-its-name",
                   test_header_that_the_driver_finds_keeps_its_name);
  g_test_add_func ("/include/next-header-and-restored-guard-are-read",
                   test_next_header_and_restored_guard_are_read);
  g_test_add_func ("/include/name-in-quotes-finds-the-compilers-own-header",
                   test_name_in_quotes_finds_the_compilers_own_header);
  g_test_add_func ("/include/option-defines-a-string", test_option_defines_a_string);
  return g_test_run ();
}
