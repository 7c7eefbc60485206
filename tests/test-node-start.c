/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Naming nodes, and what happens when they or the driver are not as they should be. */

#include "support/node-test.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define SYSTEM_POCL "/etc/OpenCL/vendors/pocl.icd"

static void
assert_computes (GoclDevice *device)
{
  g_auto (CheckedBatch) batch = { 0 };
  g_autoptr (GError) error = NULL;

  checked_batch_init (&batch, &device, 1, 10);
  assert_ok (gocl_device_pool_run_sync (batch.pool, 3, NULL, &error));
  g_assert_cmpuint (batch.n_results, ==, 3);
}

static void
assert_works (gint index)
{
  g_autoptr (GoclDevice) device = node_test_open (index);

  assert_computes (device);
}

static void
test_the_variable_names_devices_by_address (void)
{
  g_autofree gchar *remotes =
      g_strdup_printf ("%s/1, %s,%s", nodes_address (0), nodes_address (1), nodes_address (0));
  const gchar *expected[] = { NULL, "127.0.0.1:11000/1", "127.0.0.1:11000/0", "127.0.0.1:11010/0" };
  g_autoptr (GoclDevicePool) pool = NULL;
  g_autoptr (GError) error = NULL;

  nodes_start_full (0, 2, -1);
  nodes_start_full (1, 1, -1);
  nodes_await (0);
  nodes_await (1);
  g_setenv ("GOCL_REMOTES", remotes, TRUE);

  assert_ok (pool = gocl_device_pool_new_for_all_sync (NULL, &error));
  assert_ok (gocl_remotes_check (&error));
  g_assert_cmpuint (gocl_device_pool_get_num_devices (pool), ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (GoclDevice) device = gocl_device_pool_get_device_by_index (pool, i, NULL);

      g_assert_cmpstr (gocl_device_get_address (device), ==, expected[i]);
      assert_computes (device);
    }
  g_assert_null (g_getenv ("POCL_REMOTE0_PARAMETERS"));
}

static void
test_bad_nodes_are_reported_and_the_rest_works (void)
{
  g_autofree gchar *no_such_device = g_strconcat (nodes_address (2), "/5", NULL);
  const gchar *remotes[] = { nodes_address (3), nodes_address (1), no_such_device,
                             nodes_address (0), NULL };
  g_autoptr (GError) error = NULL;

  nodes_start (3);
  nodes_signal (1, SIGSTOP);
  assert_ok (gocl_remotes_set (remotes, &error));

  assert_works (0);
  assert_works (-1);
  assert_fails (gocl_remotes_check (&error), NO_DEVICE,
                "127.0.0.1:11030 cannot be used. Connection refused\n"
                "*127.0.0.1:11010 cannot be used. It did not answer within 10000 ms\n"
                "*127.0.0.1:11020 cannot be used. It lacks a device");
}

static void
test_the_command_shows_where_devices_live (void)
{
  g_autofree gchar *command = g_test_build_filename (G_TEST_BUILT, "..", "tools", "gocl", NULL);
  g_autofree gchar *remotes =
      g_strjoin (",", nodes_address (0), nodes_address (2), nodes_address (1), NULL);
  g_autofree gchar *output = NULL;
  g_autofree gchar *messages = NULL;
  g_autoptr (GError) error = NULL;
  gint status;

  nodes_start (2);
  g_setenv ("GOCL_REMOTES", remotes, TRUE);
  assert_ok (g_spawn_sync (NULL, (gchar *[]){ command, "devices", NULL }, NULL, 0, NULL, NULL,
                           &output, &messages, &status, &error));
  g_assert_cmpint (status, ==, 0);
  g_assert_true (g_pattern_match_simple ("0: *location  this machine\n"
                                         "*1: *location  127.0.0.1:11000/0\n"
                                         "*2: *location  127.0.0.1:11010/0\n*",
                                         output));
  g_assert_nonnull (strstr (messages, "127.0.0.1:11020 cannot be used"));
}

static void
test_a_late_change_is_refused (void)
{
  g_autoptr (GError) error = NULL;

  nodes_start (1);
  nodes_use (1);
  assert_works (0);
  nodes_use (1);
  assert_fails (gocl_remotes_set (NULL, &error), INVALID_ARGUMENT, "too late*first OpenCL call");
  assert_fails (gocl_remotes_set ((const gchar *[]){ nodes_address (1), NULL }, &error),
                INVALID_ARGUMENT, "too late");
}

static void
test_an_opencl_call_outside_gocl_fixes_the_nodes_too (void)
{
  g_autoptr (GError) error = NULL;
  cl_platform_id platform;
  cl_uint n;

  nodes_start (1);
  clGetPlatformIDs (1, &platform, NULL);
  clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 0, NULL, &n);
  nodes_use (1);
  assert_works (-1);
  assert_fails (gocl_remotes_check (&error), NO_DEVICE, "127.0.0.1:11000*too late");
}

static void
test_bad_settings_are_errors (void)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_remotes_set_timeout (0, &error), INVALID_ARGUMENT, "from 100");
  g_setenv ("GOCL_REMOTES", "127.0.0.1:port", TRUE);
  assert_fails (gocl_list_devices_sync (NULL, &error), INVALID_ARGUMENT, "GOCL_REMOTES*:port");
  g_setenv ("GOCL_REMOTES", nodes_address (0), TRUE);
  g_setenv ("GOCL_REMOTE_TIMEOUT", "soon", TRUE);
  assert_fails (gocl_list_devices_sync (NULL, &error), INVALID_ARGUMENT, "GOCL_REMOTE_TIMEOUT");
}

/* Lists the system's PoCL, with or without the one that has the remote driver. */
static void
choose_drivers (gboolean has_system, gboolean has_remote)
{
  g_autofree gchar *folder = g_dir_make_tmp ("vendors-XXXXXX", NULL);
  g_autofree gchar *remote = g_build_filename (g_getenv ("OCL_ICD_VENDORS"), "pocl.icd", NULL);
  g_autofree gchar *first = g_build_filename (folder, "system.icd", NULL);
  g_autofree gchar *second = g_build_filename (folder, "remote.icd", NULL);

  g_assert_true (!has_system || symlink (SYSTEM_POCL, first) == 0);
  g_assert_true (!has_remote || symlink (remote, second) == 0);
  g_setenv ("OCL_ICD_VENDORS", folder, TRUE);
}

static void
test_a_missing_pocl_is_an_error (void)
{
  g_autoptr (GError) error = NULL;

  choose_drivers (FALSE, FALSE);
  nodes_use (1);
  assert_fails (gocl_list_devices_sync (NULL, &error), UNSUPPORTED, "need PoCL*pocl-remote");
}

static void
check_missing_remote_driver (void)
{
  g_autoptr (GError) error = NULL;

  choose_drivers (TRUE, FALSE);
  nodes_use (1);
  assert_fails (gocl_list_devices_sync (NULL, &error), UNSUPPORTED, "has no remote driver");
  assert_works (-1);
}

static void
check_second_pocl (void)
{
  g_autoptr (GError) error = NULL;

  choose_drivers (TRUE, TRUE);
  nodes_use (1);
  assert_fails (gocl_list_devices_sync (NULL, &error), UNSUPPORTED, "two copies*OCL_ICD_VENDORS");
}

static void
skip_without_system_pocl (void)
{
  g_test_skip ("The system has no PoCL of its own");
}

/* Every other test has the null device there. */
static void
test_waiting_input_is_kept (void)
{
  gchar text[6] = "";
  gint ends[2];

  g_assert_no_errno (pipe (ends));
  g_assert_no_errno (dup2 (ends[0], STDIN_FILENO));
  g_assert_cmpint (write (ends[1], "hello", 5), ==, 5);
  close (ends[1]);

  nodes_start (1);
  nodes_use (1);
  assert_works (0);
  g_assert_cmpint (read (gocl_remotes_get_stdin (), text, 5), ==, 5);
  g_assert_cmpstr (text, ==, "hello");
}

static void
test_a_closed_input_works_or_is_an_error (void)
{
  g_autoptr (GPtrArray) all = NULL;
  g_autoptr (GError) error = NULL;

  nodes_start (1);
  nodes_use (1);
  close (STDIN_FILENO);
  all = gocl_list_devices_sync (NULL, &error);
  if (all != NULL)
    assert_works (0);
  else
    assert_gocl_error (error, UNSUPPORTED, "standard input is closed");
}

int
main (int argc, char **argv)
{
  gboolean has_pocl = g_file_test (SYSTEM_POCL, G_FILE_TEST_EXISTS);

  node_test_init (&argc, &argv);
  (has_pocl ? node_test_add : g_test_add_func) ("/node-start/a-missing-remote-driver-is-an-error",
                                                has_pocl ? check_missing_remote_driver
                                                         : skip_without_system_pocl);
  (has_pocl ? node_test_add : g_test_add_func) ("/node-start/a-second-pocl-is-an-error",
                                                has_pocl ? check_second_pocl
                                                         : skip_without_system_pocl);
  node_test_add ("/node-start/the-variable-names-devices-by-address",
                 test_the_variable_names_devices_by_address);
  node_test_add ("/node-start/bad-nodes-are-reported-and-the-rest-works",
                 test_bad_nodes_are_reported_and_the_rest_works);
  node_test_add ("/node-start/the-command-shows-where-devices-live",
                 test_the_command_shows_where_devices_live);
  node_test_add ("/node-start/a-late-change-is-refused", test_a_late_change_is_refused);
  node_test_add ("/node-start/an-opencl-call-outside-gocl-fixes-the-nodes-too",
                 test_an_opencl_call_outside_gocl_fixes_the_nodes_too);
  node_test_add ("/node-start/bad-settings-are-errors", test_bad_settings_are_errors);
  node_test_add ("/node-start/a-missing-pocl-is-an-error", test_a_missing_pocl_is_an_error);
  node_test_add ("/node-start/waiting-input-is-kept", test_waiting_input_is_kept);
  node_test_add ("/node-start/a-closed-input-works-or-is-an-error",
                 test_a_closed_input_works_or_is_an_error);
  return g_test_run ();
}
