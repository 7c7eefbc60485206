/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/programs.h"

#include <glib/gstdio.h>
#include <unistd.h>

typedef struct
{
  GoclProgramMonitor *monitor;
  GoclProgram *program;
  GError *error;
} Heard;

static void
on_reloaded (Heard *heard, GoclProgram *program)
{
  g_assert_true (g_main_context_is_owner (g_main_context_default ()));
  g_assert_true (heard->program == NULL && heard->error == NULL);
  heard->program = g_object_ref (program);
}

static void
on_failed (Heard *heard, const GError *error)
{
  g_assert_true (heard->program == NULL && heard->error == NULL);
  heard->error = g_error_copy (error);
}

static void
watch (Heard *heard, GoclProgram *program)
{
  g_autoptr (GError) error = NULL;

  assert_ok (heard->monitor = gocl_program_monitor_new (program, &error));
  g_signal_connect_swapped (heard->monitor, "reloaded", G_CALLBACK (on_reloaded), heard);
  g_signal_connect_swapped (heard->monitor, "failed", G_CALLBACK (on_failed), heard);
}

static void
await_signal (Heard *heard)
{
  while (heard->program == NULL && heard->error == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static gint32
await_value (Heard *heard)
{
  g_autoptr (GoclProgram) program = NULL;

  await_signal (heard);
  g_assert_no_error (heard->error);
  program = g_steal_pointer (&heard->program);
  return test_run_put (program);
}

static void
assert_silence (Heard *heard)
{
  g_usleep (500000);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_true (heard->program == NULL && heard->error == NULL);
}

static void
test_each_edit_gives_a_program_or_an_error (void)
{
  g_autoptr (GoclProgram) program = NULL;
  Heard heard = { 0 };

  test_write ("k.cl", "#include \"v.h\"\n" PUT);
  test_write ("v.h", "#define VALUE (N + 1)");
  program = test_load_program ("k.cl");
  g_assert_true (gocl_program_build_sync (program, "-DN=10"));
  watch (&heard, program);

  test_write ("v.h", "#define VALUE (N + 2)");
  g_assert_cmpint (await_value (&heard), ==, 12);
  test_write ("v.h", "#define VALUE (N + 2)");
  assert_silence (&heard);

  test_write ("k.cl", "#include \"new.h\"\n" PUT);
  await_signal (&heard);
  assert_gocl_error (heard.error, BUILD_PROGRAM, "k.cl:1:*new.h");
  test_write ("new.h", "#define VALUE (N + 3)");
  g_assert_cmpint (await_value (&heard), ==, 13);

  g_assert_no_errno (g_remove ("k.cl"));
  await_signal (&heard);
  assert_gocl_error (heard.error, LOAD_PROGRAM, "k.cl");
  test_write ("k.cl", "#define VALUE 4\n" PUT);
  g_assert_cmpint (await_value (&heard), ==, 4);
  g_assert_cmpint (test_run_put (program), ==, 11);

  gocl_program_monitor_cancel (heard.monitor);
  g_assert_no_errno (g_remove ("k.cl"));
  assert_silence (&heard);
  g_object_unref (heard.monitor);
}

static void
test_broken_program_behind_a_link_can_be_watched (void)
{
  g_autoptr (GoclProgram) program = NULL;
  Heard heard = { 0 };

  test_write ("real/k.cl", PUT);
  g_assert_no_errno (symlink ("real/k.cl", "link.cl"));
  program = test_load_program ("link.cl");
  g_assert_false (gocl_program_build_sync (program, NULL));
  watch (&heard, program);
  g_clear_object (&program);
  assert_silence (&heard);
  test_write ("real/k.cl", "#define VALUE 5\n" PUT);
  g_assert_cmpint (await_value (&heard), ==, 5);

  test_write ("real/k.cl", "#define VALUE 6\n" PUT);
  g_object_unref (heard.monitor);
  assert_silence (&heard);
}

static void
test_it_needs_a_file_and_a_build (void)
{
  g_autoptr (GoclProgram) text = test_new_program (PUT);
  g_autoptr (GoclProgram) unbuilt = NULL;
  g_autoptr (GError) error = NULL;

  test_write ("unbuilt.cl", PUT);
  unbuilt = test_load_program ("unbuilt.cl");
  assert_fails (gocl_program_monitor_new (text, &error), INVALID_ARGUMENT, "from a file");
  assert_fails (gocl_program_monitor_new (unbuilt, &error), INVALID_ARGUMENT, "Build the program");
}

static void
test_folders_stay_where_they_were (void)
{
  g_autofree gchar *home = g_get_current_dir ();
  g_autoptr (GoclProgram) program = NULL;
  Heard heard = { 0 };

  test_write ("moving/k.cl", "#include \"a.h\"\n#include \"here.h\"\n" PUT);
  test_write ("option/a.h", "#define A 1");
  test_write ("here.h", "#define VALUE (A + 10)");
  program = test_load_program ("moving/k.cl");
  g_assert_true (gocl_program_build_sync (program, "-I option"));
  g_assert_no_errno (g_chdir ("moving"));
  watch (&heard, program);

  test_write ("../option/a.h", "#define A 2");
  g_assert_cmpint (await_value (&heard), ==, 12);
  g_object_unref (heard.monitor);
  g_assert_no_errno (g_chdir (home));
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/monitor/each-edit-gives-a-program-or-an-error",
                   test_each_edit_gives_a_program_or_an_error);
  g_test_add_func ("/monitor/broken-program-behind-a-link-can-be-watched",
                   test_broken_program_behind_a_link_can_be_watched);
  g_test_add_func ("/monitor/it-needs-a-file-and-a-build", test_it_needs_a_file_and_a_build);
  g_test_add_func ("/monitor/folders-stay-where-they-were", test_folders_stay_where_they_were);
  return g_test_run ();
}
