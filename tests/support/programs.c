/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "programs.h"

void
test_write (const gchar *path, const gchar *text)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  assert_ok (g_file_set_contents_full (
      path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
      &error));
}

gint32
test_run_kernel (GoclKernel *kernel, GoclQueue *queue)
{
  GoclContext *context = gocl_program_get_context (gocl_kernel_get_program (kernel));
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (x = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, sizeof (gint32), &error));
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_run_sync (kernel, queue, test_one (), NULL, &error));
  return test_read_int (x);
}

gint32
test_run_put (GoclProgram *program)
{
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (kernel = gocl_program_get_kernel_full (program, "put", &error));
  return test_run_kernel (kernel, NULL);
}

GoclProgram *
test_new_program (const gchar *source)
{
  g_autoptr (GError) error = NULL;
  GoclProgram *program;

  assert_ok (program = gocl_program_new_full (test_context (), &source, 1, &error));
  return program;
}

GoclProgram *
test_load_program (const gchar *path)
{
  g_autoptr (GError) error = NULL;
  GoclProgram *program;

  assert_ok (program = gocl_program_new_from_file_sync_full (test_context (), path, &error));
  return program;
}

gint32
test_run_file (const gchar *path, const gchar *options)
{
  g_autoptr (GoclProgram) program = test_load_program (path);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_program_build_sync_full (program, options, &error));
  return test_run_put (program);
}
