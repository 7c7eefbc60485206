/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The gocl command with a node, whose driver takes descriptor 0. */

#include "support/node-test.h"

#define SOURCE "kernel void add (global uchar *x) { x[get_global_id (0)] += 1; }"

static void
assert_adds (const gchar *input, const gchar *source, const gchar *argument)
{
  g_autofree gchar *command = g_test_build_filename (G_TEST_BUILT, "..", "tools", "gocl", NULL);
  g_autoptr (GSubprocess) process = NULL;
  g_autofree gchar *output = NULL;
  g_autofree gchar *messages = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (process =
                 g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                       G_SUBPROCESS_FLAGS_STDERR_PIPE,
                                   &error, command, "run", source, argument, "-o", "x", NULL));
  assert_ok (g_subprocess_communicate_utf8 (process, input, NULL, &output, &messages, &error));
  g_assert_true (g_pattern_match_simple ("*add: 2 work-items*", messages));
  g_assert_cmpstr (output, ==, "98\n99\n");
  g_assert_true (g_subprocess_get_successful (process));
}

static void
test_standard_input_is_read (void)
{
  g_autoptr (GError) error = NULL;

  assert_ok (g_file_set_contents ("add.cl", SOURCE, -1, &error));
  nodes_start (1);
  g_setenv ("GOCL_REMOTES", nodes_address (0), TRUE);
  assert_adds ("ab", "add.cl", "x=/dev/stdin");
  assert_adds ("ab", "add.cl", "x=/dev/fd/0");
  assert_adds (SOURCE, "/dev/stdin", "x=97,98");
}

/* The blur has several passes and scratch memory, and the table is a second input. */
static void
test_a_picture_is_edited_on_a_node (void)
{
  g_autofree gchar *command = g_test_build_filename (G_TEST_BUILT, "..", "tools", "gocl", NULL);
  g_autofree gchar *bitmap = NULL;
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  gsize size;

  assert_ok (g_file_set_contents ("in.ppm", "P3 2 1 255 0 0 0 0 0 0 ", -1, &error));
  assert_ok (g_file_set_contents ("a.cube",
                                  "LUT_3D_SIZE 2\n0.2 0.4 0.6\n0 0 0\n0 0 0\n0 0 0\n"
                                  "0 0 0\n0 0 0\n0 0 0\n0 0 0\n",
                                  -1, &error));
  nodes_start (1);
  g_setenv ("GOCL_REMOTES", nodes_address (0), TRUE);
  assert_ok (process = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, &error, command, "picture",
                                         "--device", nodes_address (0), "in.ppm", "lut=a.cube",
                                         "blur=9", "crop=0,0,1x1", "-o", "out.bmp", NULL));
  assert_ok (g_subprocess_wait_check (process, NULL, &error));
  assert_ok (g_file_get_contents ("out.bmp", &bitmap, &size, &error));
  g_assert_cmpmem (bitmap + size - 4, 3, "\x99\x66\x33", 3);
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/command-nodes/standard-input-is-read", test_standard_input_is_read);
  node_test_add ("/command-nodes/a-picture-is-edited-on-a-node",
                 test_a_picture_is_edited_on_a_node);
  return g_test_run ();
}
