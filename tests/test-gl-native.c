/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Textures that the driver shares, with a layer in the place of cl_khr_gl_sharing. */

#include "layers/gl-sharing.h"
#include "support/gl.h"

#include <string.h>

typedef struct
{
  EGLContext gl;
  GLuint texture;
  GoclQueue *queue;
  GoclImage *image;
} Fixture;

static GLSharing *layer;

static void
set_up (Fixture *self, gconstpointer refuses_context)
{
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GError) error = NULL;

  self->gl = test_gl_open (EGL_OPENGL_API, NULL);
  if (self->gl == NULL)
    return;

  /* The layer's pixels differ from GL's, to show which way they came. */
  *layer = (GLSharing){ .refuses_context = refuses_context != NULL };
  memset (layer->texture, 77, sizeof layer->texture);
  self->texture = test_gl_new_texture (10);
  assert_ok (context = gocl_context_new_for_gl_sync (NULL, &error));
  device = gocl_context_get_device_by_index (context, 0, NULL);
  self->queue = gocl_device_get_default_queue (device);
  self->image = test_gl_new_image (context, self->texture);
}

static void
tear_down (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  g_clear_object (&self->image);
  g_clear_object (&self->queue);
  g_clear_pointer (&self->gl, test_gl_close);
}

static guint8
read_image (GoclImage *image)
{
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (read = gocl_image_read_sync (image, NULL, NULL, &error));
  return *(const guint8 *) g_bytes_get_data (read, NULL);
}

static void
test_driver_shares_the_texture (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclEvent) released = NULL;
  g_autoptr (GError) error = NULL;

  if (self->gl == NULL)
    return;
  g_assert_cmpint (gocl_image_get_gl_sharing (self->image), ==, GOCL_GL_SHARING_NATIVE);
  g_assert_true (layer->gl_context == self->gl && layer->egl_display == eglGetCurrentDisplay ());

  g_object_unref (test_gl_acquire (self->queue, self->image, NULL));
  g_assert_cmpuint (read_image (self->image), ==, 77);
  g_assert_true (layer->target == GL_TEXTURE_2D && layer->level == 0 &&
                 layer->name == self->texture);

  /* The driver needs no help from this thread. */
  test_gl_use (NULL);
  g_object_unref (
      gocl_queue_fill_image (self->queue, self->image, NULL, 1, 1, 1, 1, NULL, 0, NULL));
  released = test_gl_release (self->queue, self->image, NULL);
  wait_until (gocl_event_get_status (released) != GOCL_EVENT_STATUS_PENDING);
  assert_ok (gocl_event_wait_sync (released, NULL, &error));
  g_assert_false (layer->is_acquired);
  g_assert_cmpuint (layer->texture[63], ==, 255);
}

static void
test_failure_and_cancellation_keep_the_driver_in_step (Fixture *self,
                                                       gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) acquired = NULL;
  g_autoptr (GoclEvent) released = NULL;
  g_autoptr (GError) error = NULL;

  if (self->gl == NULL)
    return;
  acquired = test_gl_acquire (self->queue, self->image, gocl_user_event_get_event (gate));
  gocl_event_cancel (acquired);
  g_assert_cmpuint (read_image (self->image), ==, 77);

  released = test_gl_release (self->queue, self->image, gocl_user_event_get_event (gate));
  g_clear_object (&gate);
  assert_fails (gocl_event_wait_sync (released, NULL, &error), DEPENDENCY, "The release depends");
  wait_until (!g_atomic_int_get (&layer->is_acquired));

  g_object_unref (test_gl_acquire (self->queue, self->image, NULL));
  g_assert_cmpuint (read_image (self->image), ==, 77);
}

static void
test_refused_context_falls_back_to_copying (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  if (self->gl == NULL)
    return;
  g_assert_cmpint (gocl_image_get_gl_sharing (self->image), ==, GOCL_GL_SHARING_COPY);
  g_object_unref (test_gl_acquire (self->queue, self->image, NULL));
  g_assert_cmpuint (read_image (self->image), ==, 10);
}

static void
test_texture_of_another_gl_context_is_copied (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclImage) image = NULL;
  EGLContext other;

  if (self->gl == NULL)
    return;
  other = test_gl_open (EGL_OPENGL_API, NULL);
  image = test_gl_new_image (gocl_image_get_context (self->image), test_gl_new_texture (20));
  g_assert_cmpint (gocl_image_get_gl_sharing (image), ==, GOCL_GL_SHARING_COPY);
  g_object_unref (test_gl_acquire (self->queue, image, NULL));
  g_assert_cmpuint (read_image (image), ==, 20);
  test_gl_close (other);
}

static void
test_refused_texture_is_copied (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclImage) image = NULL;

  if (self->gl == NULL)
    return;
  layer->refuses_texture = TRUE;
  image = test_gl_new_image (gocl_image_get_context (self->image), test_gl_new_texture (20));
  g_assert_cmpint (gocl_image_get_gl_sharing (image), ==, GOCL_GL_SHARING_COPY);
  g_object_unref (test_gl_acquire (self->queue, image, NULL));
  g_assert_cmpuint (read_image (image), ==, 20);
}

/* The layer answers with its image of 4 x 4 pixels and 4 bytes each, whatever the texture is. */
static void
test_texture_that_the_driver_gets_wrong_is_copied (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  static const GLint sizes_and_formats[][3] = { { 8, 4, GL_RGBA8 },
                                                { 4, 8, GL_RGBA8 },
                                                { 4, 4, GL_RGBA32F } };

  for (gsize i = 0; self->gl != NULL && i < G_N_ELEMENTS (sizes_and_formats); i++)
    {
      const GLint *row = sizes_and_formats[i];
      GLuint texture = test_gl_new_texture (0);
      g_autoptr (GoclImage) image = NULL;

      glTexImage2D (GL_TEXTURE_2D, 0, row[2], row[0], row[1], 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
      image = test_gl_new_image (gocl_image_get_context (self->image), texture);
      g_assert_cmpint (gocl_image_get_gl_sharing (image), ==, GOCL_GL_SHARING_COPY);
    }
}

static GoclGLSharing
open_and_get_sharing (Fixture *self, EGLContext current_meanwhile)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GError) error = NULL;

  gocl_context_new_for_gl (NULL, test_store_result, &result);
  test_gl_use (current_meanwhile);
  assert_ok (context = gocl_context_new_for_gl_finish (test_await (&result), &error));
  test_gl_use (self->gl);
  image = test_gl_new_image (context, self->texture);
  return gocl_image_get_gl_sharing (image);
}

static void
test_driver_is_asked_only_with_the_context_current (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  if (self->gl == NULL)
    return;
  g_assert_cmpint (open_and_get_sharing (self, self->gl), ==, GOCL_GL_SHARING_NATIVE);
  g_assert_cmpint (open_and_get_sharing (self, NULL), ==, GOCL_GL_SHARING_NATIVE);
  layer->refuses_context = TRUE;
  g_assert_cmpint (open_and_get_sharing (self, self->gl), ==, GOCL_GL_SHARING_COPY);
}

static void
test_opening_can_be_cancelled (Fixture *self, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  if (self->gl == NULL)
    return;
  gocl_context_new_for_gl (cancellable, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_context_new_for_gl_finish (test_await (&result), &error));
  assert_cancelled (error);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  layer = test_load_layer ("gl-sharing");

  g_test_add ("/gl-native/driver-shares-the-texture", Fixture, NULL, set_up,
              test_driver_shares_the_texture, tear_down);
  g_test_add ("/gl-native/failure-and-cancellation-keep-the-driver-in-step", Fixture, NULL, set_up,
              test_failure_and_cancellation_keep_the_driver_in_step, tear_down);
  g_test_add ("/gl-native/refused-context-falls-back-to-copying", Fixture, "refuse", set_up,
              test_refused_context_falls_back_to_copying, tear_down);
  g_test_add ("/gl-native/texture-of-another-gl-context-is-copied", Fixture, NULL, set_up,
              test_texture_of_another_gl_context_is_copied, tear_down);
  g_test_add ("/gl-native/refused-texture-is-copied", Fixture, NULL, set_up,
              test_refused_texture_is_copied, tear_down);
  g_test_add ("/gl-native/texture-that-the-driver-gets-wrong-is-copied", Fixture, NULL, set_up,
              test_texture_that_the_driver_gets_wrong_is_copied, tear_down);
  g_test_add ("/gl-native/driver-is-asked-only-with-the-context-current", Fixture, NULL, set_up,
              test_driver_is_asked_only_with_the_context_current, tear_down);
  g_test_add ("/gl-native/opening-can-be-cancelled", Fixture, NULL, set_up,
              test_opening_can_be_cancelled, tear_down);
  return g_test_run ();
}
