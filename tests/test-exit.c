/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A process ends cleanly, whichever thread has used Gocl and whichever calls exit(). Each case runs in
 * a new process, and this one makes no OpenCL call before the last. */

#include "layers/teardown.h"
#include "support/programs.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define TIME_LIMIT (50 * G_TIME_SPAN_SECOND)

static TeardownSwitches *compiler;

static void
assert_clean_exit (const gchar *path)
{
  g_test_trap_subprocess (path, TIME_LIMIT, 0);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr ("");
}

static gpointer
build_and_run (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclProgram) program = test_build (test_context (), "#define VALUE 3\n" PUT);

  g_assert_cmpint (test_run_put (program), ==, 3);
  return NULL;
}

static gpointer
start_build (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclProgram) program = test_new_program ("#define VALUE 4\n" PUT);

  compiler->compiles_in_builds = TRUE;
  gocl_program_build (program, NULL, NULL, NULL, NULL);
  wait_until (g_atomic_int_get (&compiler->is_compiling));
  return NULL;
}

static gpointer
start_launch (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);

  compiler->compiles_in_launches = TRUE;
  gocl_kernel_run (kernel, NULL, test_one (), NULL, NULL, NULL);
  wait_until (g_atomic_int_get (&compiler->is_compiling));
  return NULL;
}

static void
test_only_another_thread (gconstpointer func)
{
  if (g_test_subprocess ())
    g_thread_join (g_thread_new ("user", (GThreadFunc) func, NULL));
  else
    assert_clean_exit (NULL);
}

static gpointer
call_exit (gpointer data G_GNUC_UNUSED)
{
  exit (0);
}

static void
test_another_thread_calls_exit (void)
{
  if (g_test_subprocess ())
    g_thread_join (g_thread_new ("quitter", call_exit, start_build (NULL)));
  else
    assert_clean_exit (NULL);
}

static void
build_and_end (gconstpointer source)
{
  g_object_unref (test_build (test_context (), source));
}

static void
build_and_end_once_asked (gconstpointer source)
{
  build_and_end (source);
  wait_until (g_file_test ("hold-asked", G_FILE_TEST_EXISTS));
}

#define EARLY_SOURCE "#define VALUE 5\n" PUT
#define LATE_SOURCE "#define VALUE 6\n" PUT

static void
assert_cached (const gchar *source, gint32 value)
{
  g_autoptr (GoclProgram) program = test_build (test_context (), source);

  g_assert_true (gocl_program_is_from_cache (program));
  g_assert_cmpint (test_run_put (program), ==, value);
}

static guint
count_entries (void)
{
  guint n = 0;

  g_assert_true (gocl_cache_measure_sync (&n, NULL, NULL));
  return n;
}

/* The layer holds the binaries back, as PoCL does for minutes with a large program. */
static void
test_exit_does_not_wait_for_the_cache (void)
{
  g_autofree gchar *hold = g_canonicalize_filename ("hold", NULL);

  if (!test_is_on ("Portable Computing Language"))
    {
      g_test_skip ("Only PoCL takes long to give a binary");
      return;
    }
  g_assert_true (gocl_cache_clear_sync (NULL));
  test_write (hold, "");
  g_setenv (HOLD_BINARIES, hold, TRUE);
  assert_clean_exit ("/exit/subprocess/while-the-entry-is-written");
  assert_clean_exit ("/exit/subprocess/before-the-entry-is-written");
  g_assert_no_errno (g_remove (hold));

  wait_until (count_entries () == 2);
  assert_cached (EARLY_SOURCE, 5);
  assert_cached (LATE_SOURCE, 6);
}

int
main (int argc, char **argv)
{
  g_unsetenv ("GOCL_CACHE");
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("teardown");

  g_test_add_data_func ("/exit/after-only-another-thread-has-used-gocl", build_and_run,
                        test_only_another_thread);
  g_test_add_data_func ("/exit/during-a-build-that-another-thread-started", start_build,
                        test_only_another_thread);
  g_test_add_data_func ("/exit/during-a-launch-that-another-thread-started", start_launch,
                        test_only_another_thread);
  g_test_add_func ("/exit/called-by-another-thread-during-a-build", test_another_thread_calls_exit);
  g_test_add_func ("/exit/does-not-wait-for-the-cache", test_exit_does_not_wait_for_the_cache);
  g_test_add_data_func ("/exit/subprocess/before-the-entry-is-written", EARLY_SOURCE,
                        build_and_end);
  g_test_add_data_func ("/exit/subprocess/while-the-entry-is-written", LATE_SOURCE,
                        build_and_end_once_asked);
  return g_test_run ();
}
