/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The timeline of a node, whose commands are timed by two clocks. */

#include "support/node-test.h"

#include <glib/gstdio.h>
#include <string.h>

/* Far more than the test may take, and far less than lies between the clocks. */
#define MARGIN ((gdouble) G_TIME_SPAN_DAY)

static gdouble
get_number (const gchar *line, const gchar *key)
{
  return g_ascii_strtod (strstr (line, key) + strlen (key), NULL);
}

/* A histogram is a fill and then kernels. */
static void
test_no_entry_spans_two_clocks (void)
{
  g_autofree gchar *folder = g_dir_make_tmp ("trace-XXXXXX", NULL);
  g_autofree gchar *path = g_build_filename (folder, "trace.json", NULL);
  g_autoptr (GBytes) content = g_bytes_new ((gint32[]){ 3, 1, 2 }, 3 * sizeof (gint32));
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GoclArray) array = NULL;
  g_autoptr (GoclArray) counts = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autofree gchar *text = NULL;
  g_auto (GStrv) lines = NULL;
  g_autoptr (GError) error = NULL;
  gdouble now = (gdouble) g_get_monotonic_time ();

  g_setenv ("GOCL_TRACE", path, TRUE);
  nodes_start (1);
  nodes_use (1);
  device = node_test_open (0);
  array = gocl_array_new_from_bytes (gocl_device_get_context (device), "int", content, NULL);
  assert_ok (counts = gocl_array_histogram (array, 4, 0, 4, &error));
  assert_ok (read = gocl_buffer_read_sync (gocl_array_get_buffer (counts), 0, -1, NULL, &error));

  assert_ok (g_file_get_contents (path, &text, NULL, &error));
  g_assert_nonnull (strstr (text, "\"histogram\""));
  lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    if (strstr (lines[i], "\"ph\":\"X\"") != NULL)
      {
        g_assert_cmpfloat_with_epsilon (get_number (lines[i], "\"started\":"), now, MARGIN);
        g_assert_cmpfloat_with_epsilon (get_number (lines[i], "\"ended\":"), now, MARGIN);
      }
  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_rmdir (folder));
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/node-times/no-entry-spans-two-clocks", test_no_entry_spans_two_clocks);
  return g_test_run ();
}
