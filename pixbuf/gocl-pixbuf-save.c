/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From a picture to a file: the device computes it, and then a thread encodes it. */

#include "pixbuf/gocl-encoder.h"
#include "pixbuf/gocl-pixbuf-private.h"

#define REPORT_INTERVAL_MS 50

/* The share of the progress that computing the picture has. Encoding has the rest. */
#define DEVICE_SHARE 0.5

/* The caller's thread owns this. While the other thread encodes, it has the encoder and the pixbuf. */
typedef struct
{
  gchar *name;
  GoclEncoder *encoder;
  GoclPicture *picture; /* until it has been read */
  GdkPixbuf *pixbuf;

  GoclProgressFunc progress;
  gpointer progress_data;
  GDestroyNotify progress_destroy;
  GSource *timer;
  gdouble reported;
  gint encoded_permille; /* atomic */
} Save;

static void
clear_save (Save *save)
{
  if (save->timer != NULL)
    g_source_destroy (save->timer);
  g_clear_pointer (&save->timer, g_source_unref);
  if (save->progress_destroy != NULL)
    save->progress_destroy (save->progress_data);
  g_clear_object (&save->pixbuf);
  g_clear_object (&save->picture);
  g_clear_pointer (&save->encoder, gocl_encoder_free);
  g_free (save->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Save, clear_save)

static GoclPicture *
put_on_white (GoclPicture *picture, GError **error)
{
  g_autoptr (GoclPicture) white = gocl_picture_new_solid (
      gocl_picture_get_context (picture), GOCL_PIXEL_FORMAT_RGB8, gocl_picture_get_width (picture),
      gocl_picture_get_height (picture), 1, 1, 1, 1, error);
  g_autoptr (GoclPicture) flat =
      white != NULL
          ? gocl_picture_composite (white, picture, 0, 0, GOCL_BLEND_MODE_NORMAL, 1, error)
          : NULL;

  if (flat == NULL)
    return NULL;
  return gocl_picture_with_icc_profile (flat, gocl_picture_get_icc_profile (picture), error);
}

static gboolean
prepare (Save *save, GoclPicture *picture, GFile *file, const gchar *const *options, GError **error)
{
  g_autoptr (GoclPicture) prepared = NULL;

  save->name = g_file_get_parse_name (file);
  save->encoder = gocl_encoder_new (file, options, error);
  if (save->encoder == NULL || (prepared = gocl_pixbuf_prepare (picture, error)) == NULL)
    return FALSE;

  if (gocl_pixel_format_has_alpha (gocl_picture_get_format (prepared)) &&
      !gocl_encoder_keeps_alpha (save->encoder))
    save->picture = put_on_white (prepared, error);
  else
    save->picture = g_steal_pointer (&prepared);
  return save->picture != NULL;
}

static void
report (Save *save, gdouble fraction)
{
  if (save->progress == NULL || fraction <= save->reported)
    return;
  save->reported = fraction;
  save->progress (fraction, save->progress_data);
}

static void
report_encoding (gdouble fraction, gpointer data)
{
  Save *save = data;
  gdouble total = DEVICE_SHARE + (1 - DEVICE_SHARE) * fraction;

  if (total >= save->reported + 0.01)
    report (save, total);
}

static gboolean
conclude (Save *save, gboolean is_saved, GError **error)
{
  if (is_saved)
    report (save, 1);
  else
    g_prefix_error (error, "Cannot save %s: ", save->name);
  return is_saved;
}

/**
 * gocl_pixbuf_save_sync:
 * @picture: a picture of any format
 * @file: the file, whose extension chooses the format
 * @options: (nullable) (array zero-terminated=1): options of the format, such as `quality=90`
 * @progress: (nullable) (scope call) (closure progress_data): called on this thread, once the picture has been computed
 * @progress_data: data for @progress
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_pixbuf_save().
 *
 * Returns: whether the file was written
 *
 * Since: 1.1
 */
gboolean
gocl_pixbuf_save_sync (GoclPicture *picture,
                       GFile *file,
                       const gchar *const *options,
                       GoclProgressFunc progress,
                       gpointer progress_data,
                       GCancellable *cancellable,
                       GError **error)
{
  g_auto (Save) save = { .progress = progress, .progress_data = progress_data };

  g_return_val_if_fail (GOCL_IS_PICTURE (picture), FALSE);
  g_return_val_if_fail (G_IS_FILE (file), FALSE);

  if (prepare (&save, picture, file, options, error))
    save.pixbuf = gocl_pixbuf_from_picture_sync (save.picture, cancellable, error);
  g_clear_object (&save.picture);
  if (save.pixbuf == NULL)
    return conclude (&save, FALSE, error);

  report (&save, DEVICE_SHARE);
  return conclude (&save,
                   gocl_encoder_write (save.encoder, save.pixbuf,
                                       progress != NULL ? report_encoding : NULL, &save,
                                       cancellable, error),
                   error);
}

static gboolean
on_timer (gpointer data)
{
  Save *save = data;

  if (save->picture != NULL)
    report (save, DEVICE_SHARE * gocl_picture_get_progress (save->picture));
  else
    report_encoding (g_atomic_int_get (&save->encoded_permille) / 1000.0, save);
  return G_SOURCE_CONTINUE;
}

static void
note_encoding (gdouble fraction, gpointer data)
{
  Save *save = data;

  g_atomic_int_set (&save->encoded_permille, (gint) (1000 * fraction));
}

/* Takes @task and @error, which is NULL for success. A script's progress function is released here,
 * on its own thread, and not by whichever thread drops the task last. */
static void
end (GTask *task, GError *error)
{
  Save *save = g_task_get_task_data (task);
  gboolean is_saved = conclude (save, error == NULL, &error);

  clear_save (save);
  if (is_saved)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
  g_object_unref (task);
}

static void
write_in_thread (GTask *task,
                 gpointer source G_GNUC_UNUSED,
                 gpointer data,
                 GCancellable *cancellable)
{
  Save *save = data;
  GError *error = NULL;

  if (gocl_encoder_write (save->encoder, save->pixbuf,
                          save->progress != NULL ? note_encoding : NULL, save, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  GError *error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  end (data, error);
}

static void
on_read (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  GTask *task = data;
  Save *save = g_task_get_task_data (task);
  g_autoptr (GTask) writing = NULL;
  GError *error = NULL;

  g_clear_object (&save->picture);
  save->pixbuf = gocl_pixbuf_from_picture_finish (result, &error);
  if (save->pixbuf == NULL)
    {
      end (task, error);
      return;
    }

  report (save, DEVICE_SHARE);
  writing = g_task_new (NULL, g_task_get_cancellable (task), on_written, task);
  g_task_set_check_cancellable (writing, FALSE);
  g_task_set_task_data (writing, save, NULL);
  g_task_run_in_thread (writing, write_in_thread);
}

/**
 * gocl_pixbuf_save:
 * @picture: a picture of any format
 * @file: the file, whose extension chooses the format
 * @options: (nullable) (array zero-terminated=1): options of the format, such as `quality=90`
 * @progress: (nullable) (scope notified) (closure progress_data) (destroy progress_destroy): called in the thread-default main context
 * @progress_data: data for @progress
 * @progress_destroy: (nullable): frees @progress_data
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async) (closure user_data): called when the file has been written
 * @user_data: data for @callback
 *
 * Computes a picture, and saves it in sRGB with 8 bits for each channel. PNG, JPEG and TIFF get its
 * ICC profile. For a format without alpha, the picture is put on white.
 *
 * The file is replaced in one step at the end. If the call fails or is cancelled, an existing file
 * is as it was.
 *
 * Since: 1.1
 */
void
gocl_pixbuf_save (GoclPicture *picture,
                  GFile *file,
                  const gchar *const *options,
                  GoclProgressFunc progress,
                  gpointer progress_data,
                  GDestroyNotify progress_destroy,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  GError *error = NULL;
  GTask *task;
  Save *save;

  g_return_if_fail (GOCL_IS_PICTURE (picture));
  g_return_if_fail (G_IS_FILE (file));

  save = g_new (Save, 1);
  *save = (Save){ .progress = progress,
                  .progress_data = progress_data,
                  .progress_destroy = progress_destroy };
  task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_pixbuf_save);
  g_task_set_task_data (task, save, g_free);

  /* Once the file has been replaced, the call has succeeded, however late it is cancelled. */
  g_task_set_check_cancellable (task, FALSE);
  if (!prepare (save, picture, file, options, &error))
    {
      end (task, error);
      return;
    }

  if (progress != NULL)
    {
      save->timer = g_timeout_source_new (REPORT_INTERVAL_MS);
      g_source_set_static_name (save->timer, "[gocl] progress of a save");
      g_source_set_callback (save->timer, on_timer, save, NULL);
      g_source_attach (save->timer, g_task_get_context (task));
    }
  gocl_pixbuf_read (save->picture, cancellable, on_read, task);
}

/**
 * gocl_pixbuf_save_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_pixbuf_save().
 *
 * Returns: whether the file was written
 *
 * Since: 1.1
 */
gboolean
gocl_pixbuf_save_finish (GAsyncResult *result, GError **error)
{
  return gocl_pixbuf_check_result (result, gocl_pixbuf_save, error) &&
         g_task_propagate_boolean (G_TASK (result), error);
}
