/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The hand-over of textures between GL and OpenCL.
 *
 * An acquire or a release consists of up to four commands:
 *
 * 1. The copy has the caller's wait list, and moves the pixels of copied textures.
 * 2. The ownership transfer gives shared textures to the driver or takes them back. It runs even if
 *    the copy fails, so that the driver and Gocl always agree on who has a texture.
 * 3. The upload is a user event. The GL thread completes it when it has put the pixels into GL.
 * 4. The hand-over waits for the other three. The caller gets its event. */

#include "gocl/gocl-gl.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-thread-call.h"
#include "gocl/gl/gocl-gl-current.h"
#include "gocl/gl/gocl-gl-texture.h"
#include "gocl/util/gocl-host-pool.h"

#include <CL/cl_gl.h>

typedef struct
{
  GoclImage *image; /* held, for its signal */
  GoclImageMemory *memory;
  GBytes *pixels; /* or NULL if there is nothing to move */
} Item;

/* What the commands of one hand-over share. Refcounted. */
typedef struct
{
  gboolean is_release;
  guint n_items;
  Item items[];
} Batch;

/* A copy or an ownership transfer. */
typedef struct
{
  GoclCommand command;
  Batch *batch;
} Step;

typedef struct
{
  GoclCommand command;
  GoclCommand *copy;
} Handover;

typedef struct
{
  Batch *batch;
  GoclCommand *handover;
  GoclCommand *upload_event;
} Upload;

static void
clear_batch (gpointer data)
{
  Batch *batch = data;

  for (guint i = 0; i < batch->n_items; i++)
    {
      g_clear_pointer (&batch->items[i].pixels, g_bytes_unref);
      g_object_unref (batch->items[i].image);
    }
}

static void
unref_batch (Batch *batch)
{
  g_atomic_rc_box_release_full (batch, clear_batch);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Batch, unref_batch)

static gpointer
get_pixels (const Item *item)
{
  return (gpointer) g_bytes_get_data (item->pixels, NULL);
}

static gboolean
enqueue_copy (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Batch *batch = ((Step *) command)->batch;
  cl_int status = CL_SUCCESS;

  for (guint i = 0; status == CL_SUCCESS && i < batch->n_items; i++)
    if (batch->items[i].pixels != NULL)
      {
        if (*event != NULL)
          status = gocl_device_wait_and_release (queue, g_steal_pointer (event));
        if (status == CL_SUCCESS)
          status = gocl_image_memory_move_packed (
              batch->items[i].memory, batch->is_release, NULL, get_pixels (&batch->items[i]),
              command->worker->device->info->shares_host_memory != CL_FALSE, queue, event);
      }
  return gocl_cl_check (status, error, "copy the pixels of a GL texture");
}

/* After a transfer that failed, a texture is already where the next one would put it. */
static gboolean
enqueue_ownership_transfer (GoclCommand *command,
                            cl_command_queue queue,
                            cl_event *event,
                            GError **error)
{
  gboolean is_release = ((Step *) command)->batch->is_release;
  g_autofree cl_mem *handles = g_new (cl_mem, command->n_accesses);
  cl_uint n = 0;

  for (guint i = 0; i < command->n_accesses; i++)
    if (((GoclImageMemory *) command->accesses[i].memory)->is_with_driver == is_release)
      handles[n++] = command->accesses[i].memory->handle;
  if (n > 0 &&
      !gocl_cl_check ((is_release ? clEnqueueReleaseGLObjects
                                  : clEnqueueAcquireGLObjects) (queue, n, handles, 0, NULL, event),
                      error, "hand over GL textures"))
    return FALSE;

  for (guint i = 0; i < command->n_accesses; i++)
    ((GoclImageMemory *) command->accesses[i].memory)->is_with_driver = !is_release;
  return TRUE;
}

static void
clear_step (GoclCommand *command)
{
  unref_batch (((Step *) command)->batch);
}

/* If the hand-over was cancelled, the copy need not run. */
static void
clear_handover (GoclCommand *command)
{
  g_autoptr (GoclCommand) copy = ((Handover *) command)->copy;

  gocl_scheduler_cancel (copy);
}

static const GoclCommandClass copy_class = {
  .instance_size = sizeof (Step),
  .noun = "copy of a GL texture",
  .enqueue = enqueue_copy,
  .clear = clear_step,
};

static const GoclCommandClass ownership_class = {
  .instance_size = sizeof (Step),
  .noun = "hand-over of a GL texture",
  .enqueue = enqueue_ownership_transfer,
  .clear = clear_step,
};

static const GoclCommandClass handover_classes[] = {
  { .instance_size = sizeof (Handover), .noun = "acquire", .clear = clear_handover },
  { .instance_size = sizeof (Handover), .noun = "release", .clear = clear_handover },
};

/* In another context the same name may be another texture, so Gocl trusts another context only
 * if the application has made it current in the signal handler. */
static gboolean
make_current (const Item *item, GError **error)
{
  const GoclGLTexture *texture = &item->memory->texture;
  GoclGLCurrent current;
  gboolean is_vouched;

  if (gocl_gl_get_current (&current, NULL) && current.context == texture->context)
    return TRUE;

  is_vouched = gocl_image_emit_make_current (item->image);
  if (gocl_gl_get_current (&current, NULL) && (is_vouched || current.context == texture->context))
    return TRUE;
  return gocl_invalid (
      error,
      "The context of the GL texture %u is not current on this thread: make it current, "
      "if need be in a handler of the image's make-current signal",
      texture->name);
}

static gboolean
check_item (GoclImageMemory *image, GoclWorker *worker, gboolean is_release, GError **error)
{
  if (image->sharing == GOCL_GL_SHARING_NONE)
    return gocl_invalid (error, "The image is not that of a GL texture");
  if (image->memory.context != worker->device->context)
    return gocl_invalid (error, "The image belongs to another context than the queue");
  if (!gocl_memory_check_open (&image->memory, error))
    return FALSE;
  return g_atomic_int_get (&image->is_acquired) == is_release ||
         gocl_invalid (error, "The GL texture %u is %s", image->texture.name,
                       is_release ? "not acquired" : "acquired already");
}

static Batch *
new_batch (GoclWorker *worker,
           GoclImage **images,
           gsize n_images,
           gboolean is_release,
           GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (Batch) batch = g_atomic_rc_box_alloc0 (sizeof (Batch) + n_images * sizeof (Item));

  batch->is_release = is_release;
  for (gsize i = 0; i < n_images; i++)
    {
      GoclImageMemory *memory = NULL;

      if (!GOCL_IS_IMAGE (images[i]))
        gocl_invalid (error, "Item %" G_GSIZE_FORMAT " of the list is not an image", i);
      else if (!g_hash_table_add (seen, images[i]))
        gocl_invalid (error, "Item %" G_GSIZE_FORMAT " is in the list twice", i);
      else
        memory = gocl_image_get_memory (images[i], error);
      if (memory == NULL || !check_item (memory, worker, is_release, error))
        return NULL;
      batch->items[batch->n_items++] = (Item){ g_object_ref (images[i]), memory, NULL };
    }
  return g_steal_pointer (&batch);
}

static gboolean
prepare_acquire (Item *item, GError **error)
{
  GoclImageMemory *image = item->memory;

  /* Without cl_khr_gl_event, only this orders GL's work before the driver's. */
  if (image->sharing == GOCL_GL_SHARING_NATIVE)
    return make_current (item, error) && gocl_gl_texture_finish (&image->texture, error);

  /* Until a release has ended, the image is newer than the texture. One that has failed or was
   * cancelled counts until run_upload() has seen it. */
  gocl_thread_call_run_pending (NULL);
  if (g_atomic_int_get (&image->n_uploads) > 0)
    return TRUE;
  return make_current (item, error) &&
         (item->pixels = gocl_host_pool_alloc (image->memory.size, error)) != NULL &&
         gocl_gl_texture_move (&image->texture, TRUE, get_pixels (item), error);
}

static gboolean
prepare_release (Item *item, GError **error)
{
  GoclImageMemory *image = item->memory;

  if (image->sharing == GOCL_GL_SHARING_NATIVE ||
      !(g_atomic_int_get (&image->is_changed) || g_atomic_int_get (&image->is_exposed)))
    return TRUE;
  item->pixels = gocl_host_pool_alloc (image->memory.size, error);
  return item->pixels != NULL;
}

static GoclCommand *
new_step (const GoclCommandClass *klass, GoclWorker *worker, Batch *batch)
{
  Step *step = gocl_command_new (klass, batch->n_items);

  step->batch = g_atomic_rc_box_acquire (batch);
  gocl_command_set_worker (&step->command, worker);
  return &step->command;
}

static GoclCommand *
new_copy (GoclWorker *worker, Batch *batch)
{
  GoclCommand *copy = new_step (&copy_class, worker, batch);

  for (guint i = 0; i < batch->n_items; i++)
    {
      Item *item = &batch->items[i];
      gboolean is_fresh = !batch->is_release &&
                          (item->pixels != NULL || item->memory->sharing == GOCL_GL_SHARING_NATIVE);

      gocl_command_add_access (copy, &item->memory->memory,
                               is_fresh ? GOCL_ACCESS_WRITE_DISCARD : GOCL_ACCESS_READ_WRITE);
      if (item->pixels == NULL)
        continue;
      copy->flags |= GOCL_COMMAND_BLOCKS;
      copy->size += item->memory->memory.size;
    }
  return copy;
}

/* Returns NULL if no texture is shared. */
static GoclCommand *
issue_ownership_transfer (GoclWorker *worker, Batch *batch)
{
  g_autoptr (GoclCommand) command = new_step (&ownership_class, worker, batch);

  for (guint i = 0; i < batch->n_items; i++)
    if (batch->items[i].memory->sharing == GOCL_GL_SHARING_NATIVE)
      gocl_command_add_access (command, &batch->items[i].memory->memory, GOCL_ACCESS_WRITE_PARTIAL);
  if (command->n_accesses == 0)
    return NULL;
  gocl_scheduler_submit (command, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
  return g_steal_pointer (&command);
}

static void
run_upload (GoclCommand *copy, gboolean is_on_thread, gpointer data)
{
  g_autofree Upload *upload = data;
  g_autoptr (Batch) batch = upload->batch;
  g_autoptr (GoclCommand) handover = upload->handover;
  g_autoptr (GoclCommand) upload_event = upload->upload_event;
  gboolean is_wanted =
      copy->outcome == GOCL_OUTCOME_SUCCEEDED && !gocl_command_is_published (handover);
  GError *error = NULL;

  if (is_wanted && !is_on_thread)
    gocl_invalid (&error, "The thread that released a GL texture ended before it could upload it");

  for (guint i = 0; i < batch->n_items; i++)
    {
      Item *item = &batch->items[i];

      if (item->pixels == NULL)
        continue;
      if (is_wanted && error == NULL && make_current (item, &error))
        gocl_gl_texture_move (&item->memory->texture, FALSE, get_pixels (item), &error);
      g_atomic_int_add (&item->memory->n_uploads, -1);
    }

  /* As the error of the user event, it would reach the caller quoted as that of a dependency. */
  if (error != NULL)
    gocl_scheduler_complete (handover, error);
  gocl_scheduler_complete (upload_event, NULL);
}

/* Records the new state of the images, and returns whether there are pixels to upload. */
static gboolean
commit (Batch *batch)
{
  gboolean has_upload = FALSE;

  for (guint i = 0; i < batch->n_items; i++)
    {
      Item *item = &batch->items[i];

      g_atomic_int_set (&item->memory->is_acquired, !batch->is_release);
      if (item->pixels != NULL && batch->is_release)
        {
          g_atomic_int_inc (&item->memory->n_uploads);
          has_upload = TRUE;
        }
      else if (item->pixels != NULL)
        g_atomic_int_set (&item->memory->is_changed, FALSE);
    }
  return has_upload;
}

/* Issues what follows @copy. */
static GoclEvent *
issue_rest (GoclWorker *worker, Batch *batch, GoclCommand *copy)
{
  Handover *self = gocl_command_new (&handover_classes[batch->is_release], 0);
  g_autoptr (GoclCommand) handover = &self->command;
  g_autoptr (GoclCommand) shared = issue_ownership_transfer (worker, batch);
  GoclCommand *upload_event = commit (batch) ? gocl_scheduler_new_user_event () : NULL;
  GoclCommand *parts[3] = { copy };
  gsize n_parts = 1;

  if (shared != NULL)
    parts[n_parts++] = shared;
  if (upload_event != NULL)
    parts[n_parts++] = upload_event;
  self->copy = gocl_command_ref (copy);
  gocl_scheduler_submit (handover, parts, n_parts, GOCL_SUBMIT_KEEP_ERROR, NULL);

  if (upload_event != NULL)
    {
      Upload upload = { g_atomic_rc_box_acquire (batch), gocl_command_ref (handover),
                        upload_event };
      g_autoptr (GoclCommand) place = gocl_command_new_marker (worker, FALSE);

      /* This marker waits only for the upload, and makes the queue's later markers wait for it too. */
      place->flags = 0;
      gocl_scheduler_submit (place, &upload_event, 1, GOCL_SUBMIT_KEEP_ERROR, NULL);

      gocl_thread_call_add (copy, run_upload, g_memdup2 (&upload, sizeof upload));
    }
  return gocl_event_new_for_command (handover);
}

static GoclEvent *
hand_over (GoclQueue *queue,
           GoclImage **images,
           gsize n_images,
           gboolean is_release,
           GoclEvent **wait,
           gsize n_wait,
           GError **error)
{
  GoclWorker *worker = gocl_queue_get_worker (queue, error);
  g_autoptr (Batch) batch =
      worker != NULL ? new_batch (worker, images, n_images, is_release, error) : NULL;
  g_autoptr (GoclEvent) copy = NULL;

  if (batch == NULL)
    return NULL;
  for (guint i = 0; i < batch->n_items; i++)
    if (!(is_release ? prepare_release : prepare_acquire) (&batch->items[i], error))
      return NULL;

  copy = gocl_event_submit (new_copy (worker, batch), wait, n_wait, error);
  return copy != NULL ? issue_rest (worker, batch, gocl_event_get_command (copy)) : NULL;
}

/**
 * gocl_queue_acquire_gl_objects:
 * @self: a queue
 * @images: (array length=n_images): images of GL textures
 * @n_images: the length of @images
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Gives textures to OpenCL. The images get the pixels that the textures have during this call,
 * which waits for GL's pending drawing; @wait holds up only the device's side.
 *
 * The images count as acquired from now on, even if the event fails or is cancelled.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_acquire_gl_objects (GoclQueue *self,
                               GoclImage **images,
                               gsize n_images,
                               GoclEvent **wait,
                               gsize n_wait,
                               GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (images != NULL || n_images == 0, NULL);

  return hand_over (self, images, n_images, FALSE, wait, n_wait, error);
}

/**
 * gocl_queue_release_gl_objects:
 * @self: a queue
 * @images: (array length=n_images): images of GL textures
 * @n_images: the length of @images
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Gives textures back to GL, after the commands issued so far that use their images. GL may use
 * them once the event has ended.
 *
 * Copied textures are uploaded by the calling thread, when it runs its thread-default main context
 * or is inside any `_sync` call of Gocl that waits; until then the event does not end. If the GL
 * context is not current at that time, [signal@Gocl.Image::make-current] asks for it.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_release_gl_objects (GoclQueue *self,
                               GoclImage **images,
                               gsize n_images,
                               GoclEvent **wait,
                               gsize n_wait,
                               GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (images != NULL || n_images == 0, NULL);

  return hand_over (self, images, n_images, TRUE, wait, n_wait, error);
}
