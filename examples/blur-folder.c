/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Blurs every picture in a folder, on all devices in reach, with a progress bar. Ctrl-C stops it.
 *
 *   GOCL_REMOTES=node1,node2 blur-folder [--sigma=4] FOLDER OUTPUT-FOLDER
 *
 * A picture NAME becomes NAME.png. A node that dies meanwhile costs time, but no picture.
 */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib-unix.h>
#include <gocl/gocl.h>
#include <locale.h>

#ifndef EXAMPLES_DIR
#define EXAMPLES_DIR "."
#endif

#define BAR_WIDTH 40

/* What is kept for each device of the pool. */
typedef struct
{
  GMutex mutex;
  GoclProgram *program; /* built by the first job */
} Station;

typedef struct
{
  gdouble sigma;
  const gchar *input;
  const gchar *output;
  gchar *source;
  GPtrArray *names;
  Station *stations;
  GThreadPool *threads;
  GCancellable *cancellable;
  gboolean has_ended;
  GError *error;
} App;

static GoclKernel *
get_kernel (App *app, GoclPoolJob *job, GError **error)
{
  Station *station = &app->stations[gocl_pool_job_get_device_index (job)];
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&station->mutex);

  if (station->program == NULL)
    {
      g_autoptr (GoclProgram) program =
          gocl_program_new_full (gocl_device_get_context (gocl_pool_job_get_device (job)),
                                 (const gchar *[]){ app->source }, 1, error);

      if (program == NULL || !gocl_program_build_sync_full (program, NULL, error))
        return NULL;
      station->program = g_steal_pointer (&program);
    }
  return gocl_program_get_kernel_full (station->program, "blur", error);
}

static gboolean
run_pass (GoclKernel *kernel,
          const GoclRange *range,
          GoclBuffer *from,
          GoclBuffer *to,
          gint32 *step,
          GoclPoolJob *job,
          GError **error)
{
  return gocl_kernel_set_argument_buffer (kernel, 0, from, error) &&
         gocl_kernel_set_argument_buffer (kernel, 1, to, error) &&
         gocl_kernel_set_argument_int32 (kernel, 3, 2, step, error) &&
         gocl_kernel_run_sync (kernel, gocl_pool_job_get_queue (job), range,
                               gocl_pool_job_get_cancellable (job), error);
}

static GdkPixbuf *
blur (App *app, GoclPoolJob *job, GdkPixbuf *picture, GError **error)
{
  GoclContext *context = gocl_device_get_context (gocl_pool_job_get_device (job));
  GCancellable *cancellable = gocl_pool_job_get_cancellable (job);
  gint32 size[] = { gdk_pixbuf_get_width (picture), gdk_pixbuf_get_height (picture) };
  gfloat sigma = (gfloat) app->sigma;
  g_autoptr (GoclRange) range = gocl_range_new_2d (size[0], size[1]);
  g_autoptr (GBytes) pixels = gdk_pixbuf_read_pixel_bytes (picture);
  g_autoptr (GoclKernel) kernel = get_kernel (app, job, error);
  g_autoptr (GoclBuffer) a = NULL;
  g_autoptr (GoclBuffer) b = NULL;
  g_autoptr (GBytes) result = NULL;

  if (kernel != NULL &&
      (a = gocl_buffer_new_from_bytes (context, GOCL_BUFFER_FLAGS_READ_WRITE, pixels, error)) &&
      (b = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, g_bytes_get_size (pixels),
                            error)) &&
      gocl_kernel_set_argument_int32 (kernel, 2, 2, size, error) &&
      gocl_kernel_set_argument (kernel, 4, sizeof sigma, &sigma, error) &&
      run_pass (kernel, range, a, b, (gint32[]){ 1, 0 }, job, error) &&
      run_pass (kernel, range, b, a, (gint32[]){ 0, 1 }, job, error) &&
      (result = gocl_buffer_read_sync (a, 0, -1, cancellable, error)))
    return gdk_pixbuf_new_from_bytes (result, GDK_COLORSPACE_RGB, TRUE, 8, size[0], size[1],
                                      4 * size[0]);
  return NULL;
}

static GdkPixbuf *
load (const gchar *path, GError **error)
{
  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_new_from_file (path, error);
  g_autoptr (GdkPixbuf) upright = NULL;

  if (stored == NULL)
    return NULL;
  upright = gdk_pixbuf_apply_embedded_orientation (stored);
  return gdk_pixbuf_add_alpha (upright, FALSE, 0, 0, 0);
}

/* Decoding and encoding take a thread anyway, so the job makes blocking calls on it. */
static void
run_job (gpointer item, gpointer data)
{
  App *app = data;
  g_autoptr (GoclPoolJob) job = item;
  const gchar *name = app->names->pdata[gocl_pool_job_get_index (job)];
  g_autofree gchar *path = g_build_filename (app->input, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) picture = load (path, &error);
  g_autoptr (GdkPixbuf) blurred = picture != NULL ? blur (app, job, picture, &error) : NULL;
  gchar *png;
  gsize size;

  if (blurred != NULL && gdk_pixbuf_save_to_buffer (blurred, &png, &size, "png", &error, NULL))
    {
      g_autoptr (GBytes) bytes = g_bytes_new_take (png, size);

      gocl_pool_job_return_bytes (job, bytes);
      return;
    }
  g_prefix_error (&error, "%s: ", name);
  gocl_pool_job_return_error (job, error);
}

static void
on_job (GoclDevicePool *pool G_GNUC_UNUSED, GoclPoolJob *job, App *app)
{
  gocl_pool_job_defer (job);
  g_thread_pool_push (app->threads, g_object_ref (job), NULL);
}

static void
on_result (GoclDevicePool *pool G_GNUC_UNUSED, guint index, GBytes *png, App *app)
{
  g_autofree gchar *name = g_strconcat (app->names->pdata[index], ".png", NULL);
  g_autofree gchar *path = g_build_filename (app->output, name, NULL);

  if (!g_file_set_contents (path, g_bytes_get_data (png, NULL), (gssize) g_bytes_get_size (png),
                            &app->error))
    g_cancellable_cancel (app->cancellable);
}

static void
on_progress (GoclDevicePool *pool)
{
  gdouble progress = gocl_device_pool_get_progress (pool);
  g_autofree gchar *bar = g_strnfill ((gsize) (progress * BAR_WIDTH), '#');

  g_printerr ("\r[%-*s] %3.0f%%", BAR_WIDTH, bar, 100 * progress);
}

static void
on_ended (GObject *pool, GAsyncResult *result, gpointer data)
{
  App *app = data;

  gocl_device_pool_run_finish (GOCL_DEVICE_POOL (pool), result,
                               app->error == NULL ? &app->error : NULL);
  app->has_ended = TRUE;
}

static gboolean
on_interrupt (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gint
by_name (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (*(gchar *const *) a, *(gchar *const *) b);
}

static gboolean
list_pictures (App *app)
{
  g_autoptr (GDir) folder = g_dir_open (app->input, 0, &app->error);
  const gchar *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree gchar *path = g_build_filename (app->input, name, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
          gdk_pixbuf_get_file_info (path, NULL, NULL) != NULL)
        g_ptr_array_add (app->names, g_strdup (name));
    }
  g_ptr_array_sort (app->names, by_name);
  return folder != NULL;
}

static gboolean
make_output_folder (App *app)
{
  g_autoptr (GFile) folder = g_file_new_for_path (app->output);

  return g_file_test (app->output, G_FILE_TEST_IS_DIR) ||
         g_file_make_directory_with_parents (folder, NULL, &app->error);
}

static gboolean
blur_all (App *app, GoclDevicePool *pool)
{
  guint n_devices = gocl_device_pool_get_num_devices (pool);
  g_autofree Station *stations = g_new0 (Station, n_devices);
  g_autoptr (GError) absent = NULL;

  app->stations = stations;
  app->threads = g_thread_pool_new (run_job, app, -1, FALSE, NULL);
  g_signal_connect (pool, "job", G_CALLBACK (on_job), app);
  g_signal_connect (pool, "result", G_CALLBACK (on_result), app);
  g_signal_connect (pool, "notify::progress", G_CALLBACK (on_progress), NULL);
  g_unix_signal_add (SIGINT, on_interrupt, app->cancellable);

  gocl_device_pool_run (pool, app->names->len, app->cancellable, on_ended, app);
  while (!app->has_ended)
    g_main_context_iteration (NULL, TRUE);
  g_printerr ("\n");

  g_thread_pool_free (app->threads, FALSE, TRUE);
  for (guint i = 0; i < n_devices; i++)
    g_clear_object (&stations[i].program);
  if (!gocl_remotes_check (&absent))
    g_printerr ("%s\n", absent->message);
  if (app->error == NULL)
    g_print ("Pictures blurred: %u. Devices: %u.\n", app->names->len, n_devices);
  return app->error == NULL;
}

static gboolean
run (App *app, int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "sigma", 's', 0, G_OPTION_ARG_DOUBLE, &app->sigma, "How far to blur, in pixels", "4" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) options = g_option_context_new ("FOLDER OUTPUT-FOLDER");
  g_autoptr (GoclDevicePool) pool = NULL;

  g_option_context_add_main_entries (options, entries, NULL);
  if (!g_option_context_parse (options, &argc, &argv, &app->error))
    return FALSE;
  if (argc != 3 || !(app->sigma >= 0.1 && app->sigma <= 1000))
    {
      g_set_error (&app->error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   "Usage: blur-folder [--sigma=0.1 to 1000] FOLDER OUTPUT-FOLDER");
      return FALSE;
    }

  app->input = argv[1];
  app->output = argv[2];
  return list_pictures (app) &&
         g_file_get_contents (EXAMPLES_DIR "/blur.cl", &app->source, NULL, &app->error) &&
         (pool = gocl_device_pool_new_for_all_sync (NULL, &app->error)) != NULL &&
         make_output_folder (app) && blur_all (app, pool);
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  App app = { .sigma = 4, .names = names, .cancellable = cancellable };
  gboolean ok;

  (void) setlocale (LC_ALL, "");
  ok = run (&app, argc, argv);
  if (!ok)
    g_printerr ("blur-folder: %s\n", app.error->message);
  g_clear_error (&app.error);
  g_free (app.source);
  return ok ? 0 : 1;
}
