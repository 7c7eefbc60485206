/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scales three numbers on the default device, without ever blocking the main loop.
 *
 *   cc hello-async.c $(pkg-config --cflags --libs gocl-1.0)
 */

#include <gocl/gocl.h>

static const gchar *source =
    "kernel void scale (global float *x, float by) { x[get_global_id (0)] *= by; }";
static const gfloat numbers[] = { 1, 2, 3 };

typedef struct
{
  gboolean is_done;
  GError *error;
} App;

static void
on_read (GObject *x, GAsyncResult *result, gpointer data)
{
  App *app = data;
  g_autoptr (GBytes) bytes = gocl_buffer_read_finish (GOCL_BUFFER (x), result, &app->error);

  if (bytes != NULL)
    {
      const gfloat *scaled = g_bytes_get_data (bytes, NULL);

      g_print ("%g,%g,%g\n", scaled[0], scaled[1], scaled[2]);
    }
  app->is_done = TRUE;
}

static void
on_built (GObject *object, GAsyncResult *result, gpointer data)
{
  App *app = data;
  GoclProgram *program = GOCL_PROGRAM (object);
  g_autoptr (GBytes) input = g_bytes_new_static (numbers, sizeof numbers);
  g_autoptr (GoclRange) range = gocl_range_new_1d (G_N_ELEMENTS (numbers));
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GoclBuffer) x = NULL;
  gfloat by = 2;

  if (!gocl_program_build_finish (program, result, &app->error) ||
      !(kernel = gocl_program_get_kernel_full (program, "scale", &app->error)) ||
      !(x = gocl_buffer_new_from_bytes (gocl_program_get_context (program),
                                        GOCL_BUFFER_FLAGS_READ_WRITE, input, &app->error)) ||
      !gocl_kernel_set_argument_buffer (kernel, 0, x, &app->error) ||
      !gocl_kernel_set_argument (kernel, 1, sizeof by, &by, &app->error))
    return;

  /* The read follows the kernel because they share a buffer, and reports its failure too. */
  gocl_kernel_run (kernel, NULL, range, NULL, NULL, NULL);
  gocl_buffer_read (x, 0, -1, NULL, on_read, app);
}

static void
on_context (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  App *app = data;
  g_autoptr (GoclContext) context = gocl_context_new_finish (result, &app->error);
  g_autoptr (GoclProgram) program = NULL;

  if (context != NULL && (program = gocl_program_new_full (context, &source, 1, &app->error)))
    gocl_program_build (program, NULL, NULL, on_built, app);
}

int
main (void)
{
  App app = { FALSE, NULL };

  gocl_context_new (GOCL_DEVICE_TYPE_DEFAULT, NULL, on_context, &app);
  while (!app.is_done && app.error == NULL)
    g_main_context_iteration (NULL, TRUE);

  if (app.error == NULL)
    return 0;
  g_printerr ("%s\n", app.error->message);
  g_error_free (app.error);
  return 1;
}
