/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Input past a limit is refused within a cap on memory and on processor time, which the system
 * enforces. The input is so far past that taking it in would break a cap many times over. */

#include "support/caps.h"
#include "support/programs.h"
#include "support/spirv.h"

#include <unistd.h>

#define MAX_PENDING (1U << 21)
#define MAX_WAIT_LIST (1U << 20)

/* Makes a file of 64 GiB that takes no room, and begins as SPIR-V does. */
static GBytes *
map_huge_file (const gchar *path)
{
  g_autoptr (GMappedFile) file = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (g_file_set_contents (path, (const gchar *) spirv_module, sizeof spirv_module, &error));
  g_assert_no_errno (truncate (path, (off_t) 1 << 36));
  assert_ok (file = g_mapped_file_new (path, FALSE, &error));
  return g_mapped_file_get_bytes (file);
}

static void
test_source_past_its_size_is_refused (void)
{
  const guint n_parts = 1 << 16;
  g_autofree gchar *part = g_strnfill (MIB, ' ');
  g_autofree const gchar **parts = g_new (const gchar *, n_parts);
  g_autoptr (GBytes) huge = map_huge_file ("huge.h");
  g_autoptr (GoclProgram) includer = test_new_program ("#include \"huge.h\"");
  g_autoptr (GoclResources) resources = gocl_resources_new (NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < n_parts; i++)
    parts[i] = part;

  test_set_caps (256 * MIB);
  assert_fails (gocl_program_new_full (test_context (), parts, n_parts, &error), TOO_LARGE,
                "32 MiB");
  assert_fails (gocl_program_new_from_spirv (test_context (), huge, &error), TOO_LARGE, "32 MiB");
  assert_fails (gocl_program_new_from_file_sync_full (test_context (), "huge.h", &error), TOO_LARGE,
                "huge.h*32 MiB");
  assert_fails (gocl_resources_get_kernel_source (resources, "huge.h", &error), TOO_LARGE,
                "huge.h*32 MiB");
  assert_fails (gocl_program_build_sync_full (includer, NULL, &error), TOO_LARGE, "huge.h*32 MiB");
  test_lift_caps ();
}

static void
test_runaway_includes_are_refused (void)
{
  g_autoptr (GHashTable) headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GoclProgram) wide = test_new_program ("#include \"60\"");
  g_autoptr (GoclProgram) deep = test_new_program ("#include \"100000\"");
  g_autoptr (GError) error = NULL;

  /* Each includes the one before it twice, so the first would give 2^60 of them. */
  g_hash_table_insert (headers, g_strdup ("0"), g_strnfill (100, ';'));
  for (guint i = 1; i <= 100000; i++)
    g_hash_table_insert (headers, g_strdup_printf ("%u", i),
                         g_strdup_printf ("#include \"%u\"\n#include \"%u\"", i - 1, i - 1));

  test_set_caps (256 * MIB);
  assert_fails (gocl_program_compile_sync (wide, NULL, 0, NULL, headers, NULL, &error), TOO_LARGE,
                "32 MiB");
  assert_fails (gocl_program_compile_sync (deep, NULL, 0, NULL, headers, NULL, &error), TOO_LARGE,
                "nested*200");
  test_lift_caps ();
}

static void
test_large_values_are_refused (void)
{
  g_autoptr (GoclKernel) kernel =
      test_kernel ("typedef struct { int a; } S; kernel void k (S s) { }", "k");
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GBytes) huge = map_huge_file ("huge");
  gsize size;
  gconstpointer data = g_bytes_get_data (huge, &size);
  g_autoptr (GError) error = NULL;

  test_set_caps (64 * MIB);
  assert_fails (gocl_kernel_set_argument (kernel, 0, size, data, &error), INVALID_ARGUMENT,
                "bytes, not 68719476736");
  assert_fails (gocl_kernel_set_argument_int32 (kernel, 0, size / 4, (gint32 *) data, &error),
                INVALID_ARGUMENT, "too many");
  assert_fails (gocl_queue_fill_buffer (test_queue (), x, 0, -1, huge, NULL, 0, &error),
                INVALID_ARGUMENT, "pattern*128");
  test_lift_caps ();
}

static void
test_large_arrays_are_refused (void)
{
  const gsize n_names = 1 << 16;
  g_autoptr (GoclArray) x = gocl_array_new (test_context (), "int", 1, NULL);
  g_autofree const gchar **names = g_new0 (const gchar *, n_names + 1);
  g_autofree GValue *values = g_new0 (GValue, n_names);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < n_names; i++)
    {
      names[i] = "a";
      g_value_init (&values[i], G_TYPE_INT);
    }

  test_set_caps (64 * MIB);
  assert_fails (gocl_array_new (test_context (), "char", (gsize) 1 << 40, &error), TOO_LARGE, "");
  assert_fails (gocl_array_histogram (x, G_MAXUINT, 0, 1, &error), TOO_LARGE, "16777216");
  assert_fails (gocl_array_map_with (x, "x", NULL, names, values, n_names, &error), TOO_LARGE,
                "limit is 32");
  test_lift_caps ();
}

static void
test_too_many_remotes_are_refused (void)
{
  g_autoptr (GPtrArray) remotes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 500000; i++)
    g_ptr_array_add (remotes, g_strdup_printf ("n%u.invalid", i));

  test_set_caps (64 * MIB);
  assert_fails (gocl_remotes_set ((const gchar *const *) remotes->pdata, &error), TOO_LARGE,
                "remotes*256");
  test_lift_caps ();
}

static void
test_wait_list_may_reach_its_limit_but_not_pass_it (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 3);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autofree GoclEvent **wait = g_new (GoclEvent *, MAX_WAIT_LIST);
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < MAX_WAIT_LIST; i++)
    wait[i] = gocl_user_event_get_event (gate);

  test_set_caps (64 * MIB);

  /* Were these looked at, the test would read past the array. */
  assert_fails (gocl_queue_read_buffer (test_queue (), x, 0, -1, wait, MAX_WAIT_LIST + 1, &error),
                TOO_LARGE, "wait list*1048576");
  assert_fails (gocl_queue_read_buffer (test_queue (), x, 0, -1, wait, G_MAXSIZE, &error),
                TOO_LARGE, "wait list");
  test_lift_caps ();

  assert_ok (event = gocl_queue_read_buffer (test_queue (), x, 0, -1, wait, MAX_WAIT_LIST, &error));
  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (event, NULL, &error));
}

static void
test_too_many_pending_commands_are_refused (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 3);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GoclEvent) last = NULL;
  guint n = 1;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (test_read_int (x), ==, 3);
  for (GoclEvent *event;
       (event = gocl_queue_read_buffer (test_queue (), x, 0, 0, &wait, 1, &error)) != NULL; n++)
    {
      g_set_object (&last, event);
      g_object_unref (event);
      g_assert_cmpuint (n, <, MAX_PENDING);
    }
  assert_gocl_error (error, TOO_LARGE, "Too many commands*2097152");
  g_assert_cmpuint (n, ==, MAX_PENDING);

  /* Were these kept, they would need several times the cap. */
  test_set_caps (64 * MIB);
  for (guint i = 0; i < MAX_PENDING; i++)
    g_assert_null (gocl_queue_read_buffer (test_queue (), x, 0, 0, &wait, 1, NULL));
  test_lift_caps ();

  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (last, NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_memory_cap_is_enforced (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("ASan ends a process that is short of memory");
#else
  g_autofree gpointer within = NULL, past = NULL;

  test_set_caps (64 * MIB);
  within = g_try_malloc (48 * MIB);
  past = g_try_malloc (1024 * MIB);
  test_lift_caps ();
  g_assert_nonnull (within);
  g_assert_null (past);
#endif
}

int
main (int argc, char **argv)
{
  /* The process that writes the cache would inherit the caps. */
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/limits/memory-cap-is-enforced", test_memory_cap_is_enforced);
  g_test_add_func ("/limits/source-past-its-size-is-refused", test_source_past_its_size_is_refused);
  g_test_add_func ("/limits/runaway-includes-are-refused", test_runaway_includes_are_refused);
  g_test_add_func ("/limits/large-values-are-refused", test_large_values_are_refused);
  g_test_add_func ("/limits/large-arrays-are-refused", test_large_arrays_are_refused);
  g_test_add_func ("/limits/too-many-remotes-are-refused", test_too_many_remotes_are_refused);
  g_test_add_func ("/limits/wait-list-may-reach-its-limit-but-not-pass-it",
                   test_wait_list_may_reach_its_limit_but_not_pass_it);
  g_test_add_func ("/limits/too-many-pending-commands-are-refused",
                   test_too_many_pending_commands_are_refused);
  return g_test_run ();
}
