/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scales three numbers on the default device, with blocking calls.
 *
 *   cc hello-sync.c $(pkg-config --cflags --libs gocl-1.0)
 */

#include <gocl/gocl.h>

static const gchar *source =
    "kernel void scale (global float *x, float by) { x[get_global_id (0)] *= by; }";

static GBytes *
scale (GBytes *numbers, gfloat by, GError **error)
{
  g_autoptr (GoclRange) range = gocl_range_new_1d (g_bytes_get_size (numbers) / sizeof (gfloat));
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GoclBuffer) x = NULL;

  if (!(context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, error)) ||
      !(program = gocl_program_new_full (context, &source, 1, error)) ||
      !gocl_program_build_sync_full (program, NULL, error) ||
      !(kernel = gocl_program_get_kernel_full (program, "scale", error)) ||
      !(x = gocl_buffer_new_from_bytes (context, GOCL_BUFFER_FLAGS_READ_WRITE, numbers, error)) ||
      !gocl_kernel_set_argument_buffer (kernel, 0, x, error) ||
      !gocl_kernel_set_argument (kernel, 1, sizeof by, &by, error) ||
      !gocl_kernel_run_sync (kernel, NULL, range, NULL, error))
    return NULL;

  return gocl_buffer_read_sync (x, 0, -1, NULL, error);
}

int
main (void)
{
  static const gfloat numbers[] = { 1, 2, 3 };
  g_autoptr (GBytes) input = g_bytes_new_static (numbers, sizeof numbers);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) output = scale (input, 2, &error);
  const gfloat *scaled;

  if (output == NULL)
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }

  scaled = g_bytes_get_data (output, NULL);
  g_print ("%g,%g,%g\n", scaled[0], scaled[1], scaled[2]);
  return 0;
}
