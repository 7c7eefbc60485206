/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Blurs a picture with blur.cl, showing progress. Ctrl-C stops it, and nothing is written then.
 *
 *   blur [--sigma=4] [--kernel=blur.cl] [PICTURE [OUTPUT]]
 *
 * Without a picture it draws one. The output is a PNG, by default blurred.png.
 */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib-unix.h>
#include <gocl/gocl.h>
#include <locale.h>

#ifndef EXAMPLES_DIR
#define EXAMPLES_DIR "."
#endif

typedef struct
{
  gdouble sigma;
  gchar *kernel_path;
  GdkPixbuf *picture; /* RGBA, with no padding between rows */
  GCancellable *cancellable;
  GoclQueue *queue;
  GoclProgram *program;
  guint n_passes_done;
  gboolean has_progress_bar;
  gint64 started;
  GBytes *result;
  GError *error;
} App;

static GdkPixbuf *
draw_picture (void)
{
  GdkPixbuf *picture = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 1024, 768);
  guint8 *pixel = gdk_pixbuf_get_pixels (picture);

  for (gint y = 0; y < 768; y++)
    for (gint x = 0; x < 1024; x++, pixel += 4)
      {
        pixel[0] = (x / 64 + y / 64) % 2 * 255;
        pixel[1] = ((x - 512) * (x - 512) + (y - 384) * (y - 384)) / 8192 % 2 * 200;
        pixel[2] = x / 4;
        pixel[3] = 255;
      }
  return picture;
}

static GdkPixbuf *
load_picture (const gchar *path, GError **error)
{
  g_autoptr (GdkPixbuf) loaded = gdk_pixbuf_new_from_file (path, error);
  g_autoptr (GdkPixbuf) upright =
      loaded != NULL ? gdk_pixbuf_apply_embedded_orientation (loaded) : NULL;

  return upright != NULL ? gdk_pixbuf_add_alpha (upright, FALSE, 0, 0, 0) : NULL;
}

static void
on_progress (gdouble fraction, gpointer data)
{
  static const gchar full[] = "##############################";
  App *app = data;
  gdouble done = (app->n_passes_done + fraction) / 2;

  g_printerr ("\rBlurring [%-30.*s] %3.0f%%", (gint) (30 * done), full, 100 * done);
  app->has_progress_bar = TRUE;
  app->n_passes_done += fraction == 1;
}

static void
on_read (GObject *buffer, GAsyncResult *result, gpointer data)
{
  App *app = data;

  app->result = gocl_buffer_read_finish (GOCL_BUFFER (buffer), result,
                                         app->error == NULL ? &app->error : NULL);
}

static void
cancel_event (GCancellable *cancellable G_GNUC_UNUSED, gpointer event)
{
  gocl_event_cancel (event);
}

static gboolean
start_pass (App *app, GoclKernel *kernel, GoclBuffer *from, GoclBuffer *to, gint32 *step)
{
  gint32 size[] = { gdk_pixbuf_get_width (app->picture), gdk_pixbuf_get_height (app->picture) };
  gfloat sigma = (gfloat) app->sigma;
  g_autoptr (GoclRange) range = gocl_range_new_2d (size[0], size[1]);
  GoclEvent *event;

  if (!gocl_kernel_set_argument_buffer (kernel, 0, from, &app->error) ||
      !gocl_kernel_set_argument_buffer (kernel, 1, to, &app->error) ||
      !gocl_kernel_set_argument_int32 (kernel, 2, 2, size, &app->error) ||
      !gocl_kernel_set_argument_int32 (kernel, 3, 2, step, &app->error) ||
      !gocl_kernel_set_argument (kernel, 4, sizeof sigma, &sigma, &app->error))
    return FALSE;

  /* In slices, the launch has progress to show, and stops as soon as it is cancelled. */
  gocl_range_set_sliced (range, TRUE);
  event = gocl_queue_launch (app->queue, kernel, range, NULL, 0, &app->error);
  if (event == NULL)
    return FALSE;
  gocl_event_watch_progress (event, on_progress, app, NULL);
  g_cancellable_connect (app->cancellable, G_CALLBACK (cancel_event), event, g_object_unref);
  return TRUE;
}

/* Everything is issued at once. The buffers put it in order. */
static void
on_built (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  App *app = data;
  GoclContext *context = gocl_program_get_context (app->program);
  g_autoptr (GBytes) pixels = gdk_pixbuf_read_pixel_bytes (app->picture);
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GoclBuffer) picture = NULL;
  g_autoptr (GoclBuffer) between = NULL;

  app->started = g_get_monotonic_time ();
  if (gocl_program_build_finish (app->program, result, &app->error) &&
      (kernel = gocl_program_get_kernel_full (app->program, "blur", &app->error)) &&
      (picture = gocl_buffer_new_from_bytes (context, GOCL_BUFFER_FLAGS_READ_WRITE, pixels,
                                             &app->error)) &&
      (between = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, g_bytes_get_size (pixels),
                                  &app->error)) &&
      start_pass (app, kernel, picture, between, (gint32[]){ 1, 0 }) &&
      start_pass (app, kernel, between, picture, (gint32[]){ 0, 1 }))
    gocl_buffer_read (picture, 0, -1, app->cancellable, on_read, app);
}

static void
on_loaded (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  App *app = data;

  app->program = gocl_program_new_from_file_finish (result, &app->error);
  if (app->program != NULL)
    gocl_program_build (app->program, NULL, app->cancellable, on_built, app);
}

static void
on_context (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  App *app = data;
  g_autoptr (GoclContext) context = gocl_context_new_finish (result, &app->error);
  g_autoptr (GFile) file =
      g_file_new_for_path (app->kernel_path != NULL ? app->kernel_path : EXAMPLES_DIR "/blur.cl");
  g_autoptr (GoclDevice) device = NULL;

  if (context == NULL)
    return;
  device = gocl_context_get_device_by_index (context, 0, NULL);
  app->queue = gocl_device_get_default_queue (device);
  gocl_program_new_from_file (context, file, app->cancellable, on_loaded, app);
}

static gboolean
on_interrupt (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gboolean
save (App *app, const gchar *path)
{
  gint width = gdk_pixbuf_get_width (app->picture), height = gdk_pixbuf_get_height (app->picture);
  g_autoptr (GdkPixbuf) blurred = gdk_pixbuf_new_from_bytes (app->result, GDK_COLORSPACE_RGB, TRUE,
                                                             8, width, height, 4 * width);
  GoclDevice *device = gocl_queue_get_device (app->queue);
  gdouble milliseconds = (gdouble) (g_get_monotonic_time () - app->started) / 1000;
  g_autofree gchar *name = g_filename_display_name (path);
  g_autofree gchar *png = NULL;
  gsize size;

  if (!gdk_pixbuf_save_to_buffer (blurred, &png, &size, "png", &app->error, NULL) ||
      !g_file_set_contents (path, png, (gssize) size, &app->error))
    return FALSE;
  g_print ("Blurred %d x %d pixels on %s in %.1f ms: %s\n", width, height,
           gocl_device_get_name (device), milliseconds, name);
  return TRUE;
}

static gboolean
run (App *app, int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "sigma", 's', 0, G_OPTION_ARG_DOUBLE, &app->sigma, "How far to blur, in pixels", "4" },
    { "kernel", 'k', 0, G_OPTION_ARG_FILENAME, &app->kernel_path, "The kernel's file", "blur.cl" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) options = g_option_context_new ("[PICTURE [OUTPUT]]");

  g_option_context_add_main_entries (options, entries, NULL);
  if (!g_option_context_parse (options, &argc, &argv, &app->error))
    return FALSE;
  if (argc > 3 || !(app->sigma >= 0.1 && app->sigma <= 1000))
    {
      g_set_error (&app->error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   "Usage: blur [--sigma=0.1 to 1000] [PICTURE [OUTPUT]]");
      return FALSE;
    }

  app->picture = argc > 1 ? load_picture (argv[1], &app->error) : draw_picture ();
  if (app->picture == NULL)
    return FALSE;

  g_unix_signal_add (SIGINT, on_interrupt, app->cancellable);
  gocl_context_new (GOCL_DEVICE_TYPE_DEFAULT, app->cancellable, on_context, app);
  while (app->result == NULL && app->error == NULL)
    g_main_context_iteration (NULL, TRUE);

  if (app->has_progress_bar)
    g_printerr ("\n");
  return app->error == NULL && save (app, argc > 2 ? argv[2] : "blurred.png");
}

int
main (int argc, char **argv)
{
  App app = { .sigma = 4, .cancellable = g_cancellable_new () };
  int status = 0;

  (void) setlocale (LC_ALL, "");
  if (!run (&app, argc, argv))
    {
      g_printerr ("%s\n", app.error->message);
      status = g_cancellable_is_cancelled (app.cancellable) ? 128 + SIGINT : 1;
    }

  g_clear_error (&app.error);
  g_clear_pointer (&app.result, g_bytes_unref);
  g_clear_object (&app.program);
  g_clear_object (&app.queue);
  g_clear_object (&app.picture);
  g_clear_object (&app.cancellable);
  g_free (app.kernel_path);
  return status;
}
