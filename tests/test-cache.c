/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/compiler.h"
#include "support/programs.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define SCRIPT "#define VALUE 77\n" PUT

static CompilerSwitches *compiler;
static const gchar *self_path;
static gchar **clean_environment;

/* Builds @source, checks its result, and tells whether it came from the cache, which it leaves warm. */
static gboolean
is_hit (const gchar *source, const gchar *options, gint32 expected)
{
  g_autoptr (GoclProgram) program = test_new_program (source);
  g_autoptr (GError) error = NULL;
  gint n = compiler->n_from_source;

  assert_ok (gocl_program_build_sync_full (program, options, &error));
  g_assert_cmpint (gocl_program_is_from_cache (program), ==, compiler->n_from_source == n);
  g_assert_cmpint (test_run_put (program), ==, expected);
  gocl_cache_flush_sync ();
  return gocl_program_is_from_cache (program);
}

static guint
count_entries (void)
{
  g_autoptr (GError) error = NULL;
  guint n;

  assert_ok (gocl_cache_measure_sync (&n, NULL, &error));
  return n;
}

static void
clear (void)
{
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_cache_clear_sync (&error));
  g_assert_cmpuint (count_entries (), ==, 0);
}

static void
test_any_change_is_a_miss (void)
{
  const gchar *source = "#include \"value.h\"\n" PUT;

  test_write ("value.h", "#define VALUE (10 + N)");
  g_assert_false (is_hit (source, "-DN=1", 11));
  g_assert_true (is_hit (source, "-DN=1", 11));
  g_assert_false (is_hit (source, "-DN=2", 12));
  test_write ("value.h", "#define VALUE (20 + N)");
  g_assert_false (is_hit (source, "-DN=2", 22));
  compiler->is_newer = TRUE;
  g_assert_false (is_hit (source, "-DN=2", 22));
  compiler->is_newer = FALSE;
  g_assert_true (is_hit (source, "-DN=2", 22));
}

static gchar *
describe (GoclProgram *program)
{
  g_autoptr (GoclKernel) kernel = gocl_program_get_kernel (program, "k");
  g_autofree gchar *log = gocl_program_dup_build_log (program);
  g_autoptr (GError) error = NULL;
  const guint8 byte = 0;
  gsize multiple;

  assert_ok (gocl_kernel_get_work_group_limits (kernel, NULL, NULL, &multiple, NULL, NULL, &error));

  /* Whether the size of a struct is known depends on the driver. */
  g_assert_false (gocl_kernel_set_argument (kernel, 0, 1, &byte, &error));
  return g_strdup_printf ("%s %s %zu %d", log, error->message, multiple,
                          gocl_kernel_set_argument (kernel, 1, 1, &byte, NULL));
}

static void
test_entry_keeps_declarations_and_warnings (void)
{
  const gchar *source =
      "#warning mind the gap\ntypedef struct { int a, b; } Pair;\n"
      "kernel void k (global int *x, Pair pair) {"
      "  local int a[4]; a[get_local_id (0)] = pair.b; barrier (CLK_LOCAL_MEM_FENCE); *x = a[0]; }";
  g_autoptr (GoclProgram) cold = test_build (test_context (), source);
  g_autoptr (GoclProgram) warm = NULL;
  g_autofree gchar *expected = describe (cold);
  g_autofree gchar *got = NULL;

  gocl_cache_flush_sync ();
  warm = test_build (test_context (), source);
  got = describe (warm);
  g_assert_true (gocl_program_is_from_cache (warm));
  g_assert_true (g_pattern_match_simple (
      test_is_on ("rusticl") ? "*global int*x*" : "*mind the gap*global int*x*", got));
  g_assert_cmpstr (got, ==, expected);
}

static void
test_damaged_or_rejected_entry_is_replaced (void)
{
  g_autofree gchar *folder = gocl_cache_dup_path ();
  g_autofree gchar *path = NULL;
  g_autoptr (GDir) dir = NULL;

  clear ();
  g_assert_false (is_hit (SCRIPT, NULL, 77));
  dir = g_dir_open (folder, 0, NULL);
  path = g_build_filename (folder, g_dir_read_name (dir), NULL);
  for (guint i = 0; i < 4; i++)
    {
      g_autofree gchar *data = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (path, &data, &size, NULL));
      if (i < 2)
        data[i == 0 ? 4 : g_test_rand_int_range (0, (gint) size)] ^= 2;
      g_assert_true (g_file_set_contents (path, data, i < 2 ? size : i == 2 ? size / 2 : 0, NULL));
      g_assert_false (is_hit (SCRIPT, NULL, 77));
      g_assert_true (is_hit (SCRIPT, NULL, 77));
    }

  compiler->rejects_binaries = TRUE;
  g_assert_false (is_hit (SCRIPT, NULL, 77));
  compiler->rejects_binaries = FALSE;
}

static void
test_it_can_be_turned_off (void)
{
  g_autoptr (GoclProgram) program = test_new_program (SCRIPT);

  is_hit (SCRIPT, NULL, 77);
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_assert_false (gocl_cache_is_enabled ());
  g_assert_false (is_hit (SCRIPT, NULL, 77));
  clear ();
  g_assert_false (is_hit (SCRIPT, NULL, 77));
  g_unsetenv ("GOCL_CACHE");

  g_object_set (program, "use-cache", FALSE, NULL);
  g_assert_true (gocl_program_build_sync (program, NULL));
  gocl_cache_flush_sync ();
  g_assert_cmpuint (count_entries (), ==, 0);
}

static void
test_what_gocl_cannot_see_is_not_cached (void)
{
  clear ();
  g_assert_false (is_hit (PUT, "-DVALUE=sizeof(__TIME__)", 9));
  g_assert_cmpuint (count_entries (), ==, 0);

  /* A header that a macro names is seen, so a change to it is noticed. */
  test_write ("named.h", "#define VALUE 1");
  g_assert_false (is_hit ("#define NAME \"named.h\"\n#include NAME\n" PUT, NULL, 1));
  test_write ("named.h", "#define VALUE 2");
  g_assert_false (is_hit ("#define NAME \"named.h\"\n#include NAME\n" PUT, NULL, 2));
}

static void
test_entry_is_written_in_the_background (void)
{
  g_autoptr (GoclProgram) program = NULL;
  gint n;

  clear ();
  n = g_atomic_int_get (&compiler->n_fetches);
  program = test_build (test_context (), SCRIPT);
  g_assert_cmpint (g_atomic_int_get (&compiler->n_fetches), ==, n);
  wait_until (count_entries () == 1);
}

static void
test_unwritable_folder_costs_nothing (void)
{
  g_autofree gchar *folder = gocl_cache_dup_path ();
  gint n;

  /* Unlike a folder's mode, a file in its place stops root too. */
  clear ();
  n = compiler->n_fetches;
  g_rmdir (folder);
  test_write (folder, "");
  g_assert_false (is_hit (SCRIPT, NULL, 77));
  g_assert_false (is_hit (SCRIPT, NULL, 77));
  g_assert_cmpint (compiler->n_fetches, ==, n);
  g_assert_no_errno (g_remove (folder));
}

static int
run_script (gboolean fills_disk)
{
  g_autofree gchar *folder = gocl_cache_dup_path ();
  g_autoptr (GoclProgram) program = NULL;
  struct rlimit limit = { 100, 100 };

  /* A file in the folder's place stops a writer that comes before the disk is full. */
  if (fills_disk)
    {
      g_rmdir (folder);
      test_write (folder, "");
    }
  program = test_build (test_context (), SCRIPT);
  g_assert_cmpint (test_run_put (program), ==, 77);
  if (fills_disk)
    {
      /* The driver writes files of its own when it is first asked for a binary. */
      g_bytes_unref (gocl_program_save_binary_sync (program, NULL, 0, NULL, NULL));
      g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
      g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));
      g_assert_no_errno (g_remove (folder));
      gocl_cache_flush_sync ();
    }
  return 0;
}

static void
run_scripts (guint n, const gchar *mode)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  g_subprocess_launcher_set_environ (launcher, clean_environment);
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (children,
                       g_subprocess_launcher_spawn (launcher, &error, self_path, mode, NULL));
      g_assert_no_error (error);
    }
  for (guint i = 0; i < n; i++)
    assert_ok (g_subprocess_wait_check (children->pdata[i], NULL, &error));
}

static void
test_short_scripts_at_once_leave_it_warm (void)
{
  clear ();
  run_scripts (8, "script");
  wait_until (count_entries () == 1);
  g_assert_true (is_hit (SCRIPT, NULL, 77));
}

static void
test_full_disk_leaves_no_entry (void)
{
  clear ();
  run_scripts (1, "script-on-full-disk");
  g_assert_cmpuint (count_entries (), ==, 0);
}

int
main (int argc, char **argv)
{
  g_unsetenv ("GOCL_CACHE");
  self_path = argv[0];
  if (argc == 2 && strcmp (argv[1], "script") == 0)
    return run_script (FALSE);
  if (argc == 2 && strcmp (argv[1], "script-on-full-disk") == 0)
    return run_script (TRUE);
  clean_environment = g_get_environ ();
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("compiler");

  g_test_add_func ("/cache/any-change-is-a-miss", test_any_change_is_a_miss);
  g_test_add_func ("/cache/entry-keeps-declarations-and-warnings",
                   test_entry_keeps_declarations_and_warnings);
  g_test_add_func ("/cache/damaged-or-rejected-entry-is-replaced",
                   test_damaged_or_rejected_entry_is_replaced);
  g_test_add_func ("/cache/it-can-be-turned-off", test_it_can_be_turned_off);
  g_test_add_func ("/cache/what-gocl-cannot-see-is-not-cached",
                   test_what_gocl_cannot_see_is_not_cached);
  g_test_add_func ("/cache/entry-is-written-in-the-background",
                   test_entry_is_written_in_the_background);
  g_test_add_func ("/cache/unwritable-folder-costs-nothing", test_unwritable_folder_costs_nothing);
  g_test_add_func ("/cache/short-scripts-at-once-leave-it-warm",
                   test_short_scripts_at_once_leave_it_warm);
  g_test_add_func ("/cache/full-disk-leaves-no-entry", test_full_disk_leaves_no_entry);
  return g_test_run ();
}
