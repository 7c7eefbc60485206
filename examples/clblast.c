/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A dense layer of a neural network: a Gocl kernel makes the matrices, CLBlast multiplies them, and
 * another kernel clamps the product at zero. All of it is issued at once, and nothing waits between.
 *
 *   cc clblast.c $(pkg-config --cflags --libs gocl-1.0 clblast)
 */

#include <gocl/gocl.h>

#include <clblast_c.h>

#define N ((gsize) 64)

static const gchar *source = "kernel void fill (global float *a, global float *b) {\n"
                             "  int i = get_global_id (0);\n"
                             "  a[i] = i % 7 - 3;\n"
                             "  b[i] = i % 5 - 2;\n"
                             "}\n"
                             "kernel void relu (global float *c) {\n"
                             "  c[get_global_id (0)] = max (c[get_global_id (0)], 0.0f);\n"
                             "}\n";

typedef struct
{
  gboolean is_done;
  GError *error;
} App;

/* Runs on the queue's thread, once the matrices are on their way. */
static gboolean
multiply (cl_command_queue queue,
          const cl_mem *reads,
          const cl_mem *writes,
          cl_event *event,
          gpointer data G_GNUC_UNUSED,
          GError **error)
{
  CLBlastStatusCode status =
      CLBlastSgemm (CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, N, N, N, 1,
                    reads[0], 0, N, reads[1], 0, N, 0, writes[0], 0, N, &queue, event);

  if (status != CLBlastSuccess)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "CLBlast reported %d", status);
  return status == CLBlastSuccess;
}

static gboolean
start_kernel (GoclProgram *program,
              const gchar *name,
              GoclBuffer **buffers,
              guint n,
              GError **error)
{
  g_autoptr (GoclKernel) kernel = gocl_program_get_kernel_full (program, name, error);
  g_autoptr (GoclRange) range = gocl_range_new_1d (N * N);

  if (kernel == NULL)
    return FALSE;
  for (guint i = 0; i < n; i++)
    if (!gocl_kernel_set_argument_buffer (kernel, i, buffers[i], error))
      return FALSE;
  gocl_kernel_run (kernel, NULL, range, NULL, NULL, NULL);
  return TRUE;
}

static void
on_read (GObject *c, GAsyncResult *result, gpointer data)
{
  App *app = data;
  g_autoptr (GBytes) bytes = gocl_buffer_read_finish (GOCL_BUFFER (c), result, &app->error);

  if (bytes != NULL)
    {
      const gfloat *values = g_bytes_get_data (bytes, NULL);
      gdouble sum = 0;

      for (gsize i = 0; i < N * N; i++)
        sum += values[i];
      g_print ("The outputs add up to %g\n", sum);
    }
  app->is_done = TRUE;
}

/* The shared buffers order the four commands, and carry any failure to the read. */
static void
start (GoclProgram *program, App *app)
{
  GoclContext *context = gocl_program_get_context (program);
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (context, 0, NULL);
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);
  g_autoptr (GoclBuffer) a = NULL, b = NULL, c = NULL;
  g_autoptr (GoclEvent) product = NULL;
  gsize size = N * N * sizeof (gfloat);

  if (!(a = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, size, &app->error)) ||
      !(b = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, size, &app->error)) ||
      !(c = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, size, &app->error)) ||
      !start_kernel (program, "fill", (GoclBuffer *[]){ a, b }, 2, &app->error))
    return;

  product = gocl_queue_enqueue_raw (queue, "SGEMM", (GoclBuffer *[]){ a, b }, 2, &c, 1, multiply,
                                    NULL, NULL, NULL, 0, &app->error);
  if (product != NULL && start_kernel (program, "relu", &c, 1, &app->error))
    gocl_buffer_read (c, 0, -1, NULL, on_read, app);
}

static void
on_built (GObject *program, GAsyncResult *result, gpointer data)
{
  App *app = data;

  if (gocl_program_build_finish (GOCL_PROGRAM (program), result, &app->error))
    start (GOCL_PROGRAM (program), app);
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
