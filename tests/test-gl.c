/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Textures that are copied, with a real GL driver. Each test runs on OpenGL and on OpenGL ES. */

#include "support/gl.h"

#include <string.h>

static const gchar *const source =
    "kernel void invert (read_only image2d_t in, write_only image2d_t out) {\n"
    "  int2 at = (int2) (get_global_id (0), get_global_id (1));\n"
    "  write_imagef (out, at, 1 - read_imagef (in, at));\n"
    "}\n";

/* The context of the running test, and a texture of bytes of 10 with its image. */
static EGLenum api;
static EGLContext gl;
static GLuint texture;
static GoclImage *image;

static void
acquire (GoclImage *which)
{
  g_object_unref (test_gl_acquire (test_queue (), which, NULL));
}

static void
release_sync (GoclImage *which)
{
  g_autoptr (GoclEvent) event = test_gl_release (test_queue (), which, NULL);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_event_wait_sync (event, NULL, &error));
}

static void
fill (guint8 value)
{
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;
  gdouble x = value / 255.0;

  assert_ok (event =
                 gocl_queue_fill_image (test_queue (), image, NULL, x, x, x, x, NULL, 0, &error));
}

/* Acquires the image, fills it, and releases it after @wait. */
static GoclEvent *
paint (guint8 value, GoclEvent *wait)
{
  acquire (image);
  fill (value);
  return test_gl_release (test_queue (), image, wait);
}

static guint8
read_image (void)
{
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (read = gocl_image_read_sync (image, NULL, NULL, &error));
  return ((const guint8 *) g_bytes_get_data (read, NULL))[63];
}

/* The last byte of a texture, by GL alone. */
static guint8
read_texture (GLuint which)
{
  guint8 pixels[64] = { 0 };
  GLuint framebuffer;

  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, which, 0);
  glReadPixels (0, 0, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glDeleteFramebuffers (1, &framebuffer);
  return pixels[63];
}

static void
draw (guint8 value)
{
  guint8 pixels[64];

  memset (pixels, value, sizeof pixels);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static void
test_kernel_goes_from_texture_to_texture (void)
{
  GLuint result = test_gl_new_texture (0);
  g_autoptr (GoclImage) out = test_gl_new_image (test_context (), result);
  GoclImage *both[] = { image, out };
  g_autoptr (GoclKernel) kernel = test_kernel (source, "invert");
  g_autoptr (GoclRange) range = gocl_range_new_2d (4, 4);
  g_autoptr (GoclEvent) acquired = NULL;
  g_autoptr (GoclEvent) released = NULL;
  g_autoptr (GAsyncResult) ended = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (gocl_image_get_gl_sharing (image), ==, GOCL_GL_SHARING_COPY);
  assert_ok (gocl_kernel_set_argument_image (kernel, 0, image, &error));
  assert_ok (gocl_kernel_set_argument_image (kernel, 1, out, &error));
  assert_fails (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error), INVALID_ARGUMENT,
                "argument 0*is not acquired");

  assert_ok (acquired = gocl_queue_acquire_gl_objects (test_queue (), both, 2, NULL, 0, &error));
  gocl_kernel_run (kernel, NULL, range, NULL, NULL, NULL);
  assert_ok (released = gocl_queue_release_gl_objects (test_queue (), both, 2, NULL, 0, &error));
  gocl_event_wait (released, NULL, test_store_result, &ended);
  assert_ok (gocl_event_wait_finish (released, test_await (&ended), &error));
  g_assert_cmpuint (read_texture (result), ==, 245);
  g_assert_cmpuint (read_texture (texture), ==, 10);
}

static void
test_acquire_takes_its_snapshot_during_the_call (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) acquired =
      test_gl_acquire (test_queue (), image, gocl_user_event_get_event (gate));

  draw (20);
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpuint (read_image (), ==, 10);

  /* Nothing has written the image, so there is nothing to upload. */
  release_sync (image);
  g_assert_cmpuint (read_texture (texture), ==, 20);
}

static void
test_finish_covers_a_release (void)
{
  g_autoptr (GoclEvent) released = paint (51, NULL);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_assert_cmpuint (read_texture (texture), ==, 51);
}

static void
test_acquire_follows_a_pending_release (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) first = paint (51, gocl_user_event_get_event (gate));

  acquire (image);
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpuint (read_image (), ==, 51);
  fill (102);
  release_sync (image);
  g_assert_cmpint (gocl_event_get_status (first), ==, GOCL_EVENT_STATUS_COMPLETE);
  g_assert_cmpuint (read_texture (texture), ==, 102);
}

static void
test_any_sync_wait_uploads (void)
{
  g_autoptr (GoclEvent) released = paint (51, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclEvent) later = test_step (NULL, x, 2, 0, released);

  g_assert_cmpint (test_read_int (x), ==, 2);
  g_assert_cmpuint (read_texture (texture), ==, 51);
}

static void
test_failed_or_cancelled_release_leaves_the_texture (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) released = paint (51, gocl_user_event_get_event (gate));
  g_autoptr (GError) error = NULL;

  gocl_event_cancel (released);
  g_clear_object (&released);
  acquire (image);
  g_assert_cmpuint (read_image (), ==, 10);
  release_sync (image);

  released = paint (51, gocl_user_event_get_event (gate));
  g_clear_object (&gate);
  assert_fails (gocl_event_wait_sync (released, NULL, &error), DEPENDENCY, "The release depends");
  acquire (image);
  g_assert_cmpuint (read_image (), ==, 10);
  g_assert_cmpuint (read_texture (texture), ==, 10);
}

static gboolean
on_make_current (GoclImage *which G_GNUC_UNUSED, gpointer context)
{
  test_gl_use (context);
  return TRUE;
}

static void
test_hook_makes_a_context_current (void)
{
  g_autoptr (GoclEvent) released = paint (51, NULL);
  EGLContext sharing;
  g_autoptr (GError) error = NULL;

  test_gl_use (NULL);
  assert_fails (gocl_event_wait_sync (released, NULL, &error), INVALID_ARGUMENT,
                "is not current*make-current");
  assert_fails (gocl_queue_acquire_gl_objects (test_queue (), &image, 1, NULL, 0, &error),
                INVALID_ARGUMENT, "is not current");

  /* Gocl cannot tell that this one has the texture. */
  sharing = test_gl_open (api, gl);
  assert_fails (gocl_queue_acquire_gl_objects (test_queue (), &image, 1, NULL, 0, &error),
                INVALID_ARGUMENT, "is not current");

  g_signal_connect (image, "make-current", G_CALLBACK (on_make_current), sharing);
  test_gl_use (NULL);
  acquire (image);
  fill (102);
  test_gl_use (NULL);
  release_sync (image);
  g_assert_cmpuint (read_texture (texture), ==, 102);
  test_gl_close (sharing);
}

static gpointer
paint_and_wait (gpointer is_done)
{
  g_autoptr (GoclEvent) released = NULL;
  g_autoptr (GError) error = NULL;

  eglBindAPI (api);
  test_gl_use (gl);
  released = paint (51, NULL);
  /* Meanwhile the main thread runs the context that would do the upload. */
  g_usleep (50 * G_TIME_SPAN_MILLISECOND);
  assert_ok (gocl_event_wait_sync (released, NULL, &error));
  test_gl_use (NULL);
  g_atomic_int_set ((gint *) is_done, TRUE);
  g_main_context_wakeup (NULL);
  return NULL;
}

static gpointer
release_and_leave (gpointer wait)
{
  return test_gl_release (test_queue (), image, wait);
}

static void
test_only_the_releasing_thread_uploads (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) orphan = NULL;
  g_autoptr (GError) error = NULL;
  gint is_done = FALSE;
  GThread *thread;

  test_gl_use (NULL);
  thread = g_thread_new (NULL, paint_and_wait, &is_done);
  while (!g_atomic_int_get (&is_done))
    g_main_context_iteration (NULL, TRUE);
  g_thread_join (thread);
  test_gl_use (gl);
  g_assert_cmpuint (read_texture (texture), ==, 51);

  acquire (image);
  fill (102);
  orphan = g_thread_join (g_thread_new (NULL, release_and_leave, gocl_user_event_get_event (gate)));
  gocl_user_event_complete (gate, NULL);
  assert_fails (gocl_event_wait_sync (orphan, NULL, &error), INVALID_ARGUMENT,
                "thread that released");
}

static void
test_state_is_left_as_it_was (void)
{
  static const GLenum stores[] = { GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,
                                   GL_PACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT,  GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS };
  GLuint other = test_gl_new_texture (0), buffers[2], framebuffer;
  GLint value;

  glGenBuffers (2, buffers);
  glGenFramebuffers (1, &framebuffer);
  glBindBuffer (GL_PIXEL_PACK_BUFFER, buffers[0]);
  glBindBuffer (GL_PIXEL_UNPACK_BUFFER, buffers[1]);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  for (gsize i = 0; i < G_N_ELEMENTS (stores); i++)
    glPixelStorei (stores[i], 8);
  glEnable (0);

  acquire (image);
  g_assert_cmpuint (read_image (), ==, 10);
  fill (51);
  release_sync (image);

  const GLuint bindings[][2] = { { GL_TEXTURE_BINDING_2D, other },
                                 { GL_PIXEL_PACK_BUFFER_BINDING, buffers[0] },
                                 { GL_PIXEL_UNPACK_BUFFER_BINDING, buffers[1] },
                                 { GL_READ_FRAMEBUFFER_BINDING, framebuffer },
                                 { GL_DRAW_FRAMEBUFFER_BINDING, framebuffer } };

  g_assert_cmphex (glGetError (), ==, GL_INVALID_ENUM);
  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    {
      glGetIntegerv (bindings[i][0], &value);
      g_assert_cmpint (value, ==, bindings[i][1]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (stores); i++)
    {
      glGetIntegerv (stores[i], &value);
      g_assert_cmpint (value, ==, 8);
      glPixelStorei (stores[i], i % 4 == 0);
    }
  glDeleteBuffers (2, buffers);
  g_assert_cmpuint (read_texture (texture), ==, 51);
}

typedef struct
{
  GLenum target;
  GLint level;
  GLint size[3];
  GLenum internal_format;
  GLenum channels;
  GLenum type;
  gsize pixel_size;
} Kind;

static GLuint
new_texture (const Kind *kind, gconstpointer pixels)
{
  const GLint *size = kind->size;
  gboolean is_face = kind->target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y;
  GLenum target = is_face ? GL_TEXTURE_CUBE_MAP : kind->target;
  GLuint name;

  glGenTextures (1, &name);
  glBindTexture (target, name);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  if (target == GL_TEXTURE_1D)
    glTexImage1D (target, 0, (GLint) kind->internal_format, size[0], 0, kind->channels, kind->type,
                  pixels);
  else if (size[2] > 1)
    glTexImage3D (target, 0, (GLint) kind->internal_format, size[0], size[1], size[2], 0,
                  kind->channels, kind->type, pixels);
  else if (kind->level == 0 && !is_face)
    glTexImage2D (target, 0, (GLint) kind->internal_format, size[0], size[1], 0, kind->channels,
                  kind->type, pixels);
  else
    {
      glTexStorage2D (target, kind->level + 1, kind->internal_format, size[0] << kind->level,
                      size[1] << kind->level);
      glTexSubImage2D (kind->target, kind->level, 0, 0, size[0], size[1], kind->channels,
                       kind->type, pixels);
    }
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
  return name;
}

/* As floats of any width they are ordinary numbers, which GL must keep. */
static GBytes *
new_pixels (gsize size)
{
  guint8 *data = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    data[i] = (guint8) (g_test_rand_int_range (0x10, 0x70) | (g_test_rand_bit () ? 0x80 : 0));
  return g_bytes_new_take (data, size);
}

static void
assert_round_trip (const Kind *kind)
{
  gsize size = kind->pixel_size * (gsize) (kind->size[0] * kind->size[1] * kind->size[2]);
  g_autoptr (GBytes) first = new_pixels (size);
  g_autoptr (GBytes) second = new_pixels (size);
  GLuint name = new_texture (kind, g_bytes_get_data (first, NULL));
  g_autoptr (GError) error = NULL;

  /* A fresh image can have the second pixels only from the texture. */
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (GoclImage) fresh = gocl_image_new_from_gl_texture (
          test_context (), 0, kind->target, kind->level, name, &error);
      g_autoptr (GBytes) read = NULL;

      /* Every device has four channels, but not all have fewer, or signed normalized ones. */
      if (fresh == NULL && (kind->internal_format == GL_RGBA8_SNORM ||
                            (kind->channels != GL_RGBA && kind->channels != GL_RGBA_INTEGER)))
        {
          g_test_message ("%s", error->message);
          assert_gocl_error (error, UNSUPPORTED, "the nearest that works");
          return;
        }
      g_assert_no_error (error);
      acquire (fresh);
      assert_ok (read = gocl_image_read_sync (fresh, NULL, NULL, &error));
      g_assert_true (g_bytes_equal (read, round == 0 ? first : second));
      assert_ok (gocl_image_write_sync (fresh, NULL, second, NULL, &error));
      release_sync (fresh);
    }
}

static void
test_targets_and_levels_round_trip (void)
{
  static const Kind kinds[] = {
    { .target = GL_TEXTURE_2D, .level = 2, .size = { 5, 3, 1 } },
    { .target = GL_TEXTURE_2D, .size = { 1500, 1000, 1 } },
    { .target = GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, .level = 1, .size = { 3, 3, 1 } },
    { .target = GL_TEXTURE_2D_ARRAY, .size = { 5, 3, 2 } },
    { .target = GL_TEXTURE_3D, .size = { 5, 3, 4 } },
    /* OpenGL ES lacks the rest. */
    { .target = GL_TEXTURE_1D, .size = { 5, 1, 1 } },
    { .target = GL_TEXTURE_1D_ARRAY, .size = { 5, 3, 1 } },
    { .target = GL_TEXTURE_RECTANGLE, .size = { 5, 3, 1 } },
  };

  for (gsize i = 0; i < (api == EGL_OPENGL_API ? G_N_ELEMENTS (kinds) : 5); i++)
    {
      Kind kind = kinds[i];

      kind.internal_format = GL_RGBA8;
      kind.channels = GL_RGBA;
      kind.type = GL_UNSIGNED_BYTE;
      kind.pixel_size = 4;
      assert_round_trip (&kind);

      kind.internal_format = GL_RGBA8_SNORM;
      kind.type = GL_BYTE;
      assert_round_trip (&kind);
    }
}

static const Kind rgba8 = { GL_TEXTURE_2D, 0, { 5, 3, 1 }, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4 };

static void
test_reversed_rows_do_not_reach_the_image (void)
{
  gboolean is_desktop = api == EGL_OPENGL_API;
  GLenum name = is_desktop ? GL_PACK_INVERT_MESA : GL_PACK_REVERSE_ROW_ORDER_ANGLE;
  GLint value = 0;

  if (!epoxy_has_gl_extension (is_desktop ? "GL_MESA_pack_invert"
                                          : "GL_ANGLE_pack_reverse_row_order"))
    {
      g_test_skip ("This GL cannot reverse rows");
      return;
    }
  glPixelStorei (name, 1);
  assert_round_trip (&rgba8);
  glGetIntegerv (name, &value);
  g_assert_cmpint (value, ==, 1);
}

static void
test_pixel_transfer_changes_no_pixel (void)
{
  static const GLenum names[] = { GL_RED_SCALE, GL_ALPHA_SCALE, GL_ALPHA_BIAS };
  EGLContext old;
  GLfloat value = 0;

  /* Without attributes it has the compatibility profile. */
  old = eglCreateContext (eglGetCurrentDisplay (), EGL_NO_CONFIG_KHR, gl, NULL);
  if (old == NULL)
    {
      g_test_skip ("This GL has no compatibility profile");
      return;
    }
  test_gl_use (old);
  g_signal_connect (image, "make-current", G_CALLBACK (on_make_current), old);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    glPixelTransferf (names[i], 0.5F);
  glPixelTransferi (GL_MAP_COLOR, GL_TRUE);

  acquire (image);
  g_assert_cmpuint (read_image (), ==, 10);
  fill (51);
  release_sync (image);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      glGetFloatv (names[i], &value);
      g_assert_cmpfloat (value, ==, 0.5);
    }
  glFinish ();
  test_gl_close (old);
  test_gl_use (gl);
  g_assert_cmpuint (read_texture (texture), ==, 51);
}

/* The base level is set, and has no pixels. */
static void
test_incomplete_signed_texture_is_right_or_refused (void)
{
  g_autoptr (GBytes) pixels = new_pixels (60);
  g_autoptr (GoclImage) fresh = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;
  Kind kind = rgba8;
  GLuint name;

  kind.internal_format = GL_RGBA8_SNORM;
  kind.type = GL_BYTE;
  name = new_texture (&kind, g_bytes_get_data (pixels, NULL));
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  fresh = gocl_image_new_from_gl_texture (test_context (), 0, GL_TEXTURE_2D, 0, name, &error);
  if (fresh != NULL)
    event = gocl_queue_acquire_gl_objects (test_queue (), &fresh, 1, NULL, 0, &error);
  if (event == NULL)
    {
      assert_gocl_error (error, UNSUPPORTED, fresh != NULL ? "must be complete" : "the nearest");
      return;
    }
  assert_ok (read = gocl_image_read_sync (fresh, NULL, NULL, &error));
  g_assert_true (g_bytes_equal (read, pixels));
}

static void
test_formats_round_trip (void)
{
  static const GLenum formats[][4] = {
    { GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, 4 },
    { GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8 },
    { GL_RGBA32F, GL_RGBA, GL_FLOAT, 16 },
    { GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4 },
    { GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT, 8 },
    { GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16 },
    { GL_RGBA8_SNORM, GL_RGBA, GL_BYTE, 4 },
    { GL_R8_SNORM, GL_RED, GL_BYTE, 1 },
    { GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1 },
    { GL_R16F, GL_RED, GL_HALF_FLOAT, 2 },
    { GL_R32F, GL_RED, GL_FLOAT, 4 },
    { GL_R8I, GL_RED_INTEGER, GL_BYTE, 1 },
    { GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2 },
    { GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT, 4 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_test_message ("Format 0x%04X", formats[i][0]);
      assert_round_trip (&(Kind){ GL_TEXTURE_2D,
                                  0,
                                  { 5, 3, 1 },
                                  formats[i][0],
                                  formats[i][1],
                                  formats[i][2],
                                  formats[i][3] });
    }
  if (api == EGL_OPENGL_ES_API && epoxy_has_gl_extension ("GL_EXT_texture_format_BGRA8888"))
    assert_round_trip (
        &(Kind){ GL_TEXTURE_2D, 0, { 5, 3, 1 }, GL_BGRA, GL_BGRA, GL_UNSIGNED_BYTE, 4 });
}

static void
test_wrong_textures_are_refused (void)
{
  GLuint rgb = new_texture (
      &(Kind){ GL_TEXTURE_2D, 0, { 4, 4, 1 }, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3 }, NULL);
  GoclContext *context = test_context ();
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, 0, 777, &error),
                INVALID_ARGUMENT, "777 is not the name of a texture");
  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_3D, 0, texture, &error),
                INVALID_ARGUMENT, "another target");
  assert_fails (
      gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_CUBE_MAP, 0, texture, &error),
      UNSUPPORTED, "target 0x8513");
  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, 1, texture, &error),
                INVALID_ARGUMENT, "no pixels at level 1");
  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, -1, texture, &error),
                INVALID_ARGUMENT, "level -1");
  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, 99, texture, &error),
                INVALID_ARGUMENT, "level 99");
  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, 0, rgb, &error),
                UNSUPPORTED, "0x8051*GL_RGBA8");

  test_gl_use (NULL);
  assert_fails (gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, 0, texture, &error),
                INVALID_ARGUMENT, "No EGL or GLX context");
  assert_fails (gocl_context_new_for_gl_sync (NULL, &error), INVALID_ARGUMENT,
                "No EGL or GLX context");
}

static void
test_wrong_hand_overs_are_refused (void)
{
  g_autoptr (GoclImage) plain = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                                   GOCL_CHANNEL_TYPE_FLOAT, 1, 1, NULL, NULL);
  GoclImage *twice[] = { image, image }, *mixed[] = { image, plain };
  GoclQueue *queue = test_queue ();
  g_autoptr (GoclEvent) released = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_queue_acquire_gl_objects (queue, twice, 2, NULL, 0, &error), INVALID_ARGUMENT,
                "twice");
  assert_fails (gocl_queue_acquire_gl_objects (queue, mixed, 2, NULL, 0, &error), INVALID_ARGUMENT,
                "not that of a GL texture");
  assert_fails (gocl_queue_release_gl_objects (queue, &image, 1, NULL, 0, &error), INVALID_ARGUMENT,
                "not acquired");
  assert_fails (gocl_image_read_sync (image, NULL, NULL, &error), INVALID_ARGUMENT, "not acquired");
  acquire (image);
  assert_fails (gocl_queue_acquire_gl_objects (queue, &image, 1, NULL, 0, &error), INVALID_ARGUMENT,
                "acquired already");

  fill (51);
  released = test_gl_release (queue, image, NULL);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, 64, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  assert_fails (gocl_event_wait_sync (released, NULL, &error), INVALID_ARGUMENT,
                "changed its size");
  assert_fails (gocl_queue_acquire_gl_objects (queue, &image, 1, NULL, 0, &error), INVALID_ARGUMENT,
                "changed its size");
  glDeleteTextures (1, &texture);
  assert_fails (gocl_queue_acquire_gl_objects (queue, &image, 1, NULL, 0, &error), INVALID_ARGUMENT,
                "not the name of a texture");
}

static void
test_context_for_gl_takes_textures (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  g_autoptr (GError) error = NULL;

  gocl_context_new_for_gl (NULL, test_store_result, &result);
  assert_ok (context = gocl_context_new_for_gl_finish (test_await (&result), &error));
  device = gocl_context_get_device_by_index (context, 0, NULL);
  queue = gocl_device_get_default_queue (device);
  g_object_unref (image);
  image = test_gl_new_image (context, texture);
  g_test_message ("Sharing: %s",
                  gocl_image_get_gl_sharing (image) == GOCL_GL_SHARING_COPY ? "copy" : "native");

  g_object_unref (test_gl_acquire (queue, image, NULL));
  g_assert_cmpuint (read_image (), ==, 10);
}

typedef struct
{
  EGLenum api;
  GTestFunc func;
} Case;

static void
run_case (gconstpointer data)
{
  const Case *self = data;

  api = self->api;
  gl = test_gl_open (api, NULL);
  if (gl == NULL)
    return;
  texture = test_gl_new_texture (10);
  image = test_gl_new_image (test_context (), texture);
  self->func ();
  g_clear_object (&image);
  test_gl_close (gl);
}

static void
add (const gchar *name, GTestFunc func)
{
  for (guint is_es = 0; is_es < 2; is_es++)
    {
      g_autofree gchar *path = g_strconcat (is_es ? "/gles/" : "/gl/", name, NULL);
      Case self = { is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API, func };

      g_test_add_data_func_full (path, g_memdup2 (&self, sizeof self), run_case, g_free);
    }
}

int
main (int argc, char **argv)
{
  static const Case compatible = { EGL_OPENGL_API, test_pixel_transfer_changes_no_pixel };

  g_test_init (&argc, &argv, NULL);
  add ("kernel-goes-from-texture-to-texture", test_kernel_goes_from_texture_to_texture);
  add ("acquire-takes-its-snapshot-during-the-call",
       test_acquire_takes_its_snapshot_during_the_call);
  add ("acquire-follows-a-pending-release", test_acquire_follows_a_pending_release);
  add ("finish-covers-a-release", test_finish_covers_a_release);
  add ("any-sync-wait-uploads", test_any_sync_wait_uploads);
  add ("failed-or-cancelled-release-leaves-the-texture",
       test_failed_or_cancelled_release_leaves_the_texture);
  add ("hook-makes-a-context-current", test_hook_makes_a_context_current);
  add ("only-the-releasing-thread-uploads", test_only_the_releasing_thread_uploads);
  add ("state-is-left-as-it-was", test_state_is_left_as_it_was);
  add ("targets-and-levels-round-trip", test_targets_and_levels_round_trip);
  add ("formats-round-trip", test_formats_round_trip);
  add ("reversed-rows-do-not-reach-the-image", test_reversed_rows_do_not_reach_the_image);
  add ("incomplete-signed-texture-is-right-or-refused",
       test_incomplete_signed_texture_is_right_or_refused);
  g_test_add_data_func ("/gl/pixel-transfer-changes-no-pixel", &compatible, run_case);
  add ("wrong-textures-are-refused", test_wrong_textures_are_refused);
  add ("wrong-hand-overs-are-refused", test_wrong_hand_overs_are_refused);
  add ("context-for-gl-takes-textures", test_context_for_gl_takes_textures);
  return g_test_run ();
}
