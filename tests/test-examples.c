/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs the C examples as a user would. */

#include "support/support.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <math.h>

#define WIDTH 131
#define HEIGHT 77

static GSubprocess *
start (const gchar *name, const gchar *first, const gchar *second, const gchar *third)
{
  g_autofree gchar *path = g_test_build_filename (G_TEST_BUILT, "..", "examples", name, NULL);
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  assert_ok (process =
                 g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE,
                                   &error, path, first, second, third, NULL));
  return process;
}

static void
assert_ends (GSubprocess *process, gint status, const gchar *out_pattern, const gchar *err_pattern)
{
  g_autofree gchar *out = NULL;
  g_autofree gchar *err = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, &err, &error));
  g_test_message ("%s%s", out, err);
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
  g_assert_true (g_pattern_match_simple (out_pattern, out));
  g_assert_true (g_pattern_match_simple (err_pattern, err));
  g_object_unref (process);
}

static void
test_hellos_print_the_result (void)
{
  assert_ends (start ("hello-sync", NULL, NULL, NULL), 0, "2,4,6\n", "");
  assert_ends (start ("hello-async", NULL, NULL, NULL), 0, "2,4,6\n", "");
}

/* One pass of the blur, in plain C. */
static void
blur_on_the_host (const guint8 *from, guint8 *to, gint step_x, gint step_y, gdouble sigma)
{
  gint radius = (gint) ceil (3 * sigma);

  for (gint at = 0; at < WIDTH * HEIGHT; at++)
    {
      gdouble sum[4] = { 0 }, total = 0;

      for (gint i = -radius; i <= radius; i++)
        {
          gint x = CLAMP (at % WIDTH + i * step_x, 0, WIDTH - 1),
               y = CLAMP (at / WIDTH + i * step_y, 0, HEIGHT - 1);
          const guint8 *pixel = from + 4 * (y * WIDTH + x);
          gdouble weight = exp (i * i / (-2 * sigma * sigma));

          for (gint c = 0; c < 4; c++)
            sum[c] += weight * pixel[3] * (c < 3 ? pixel[c] : 1);
          total += weight;
        }
      for (gint c = 0; c < 4; c++)
        to[4 * at + c] = (guint8) lrint (sum[c] / (c < 3 ? sum[3] : total));
    }
}

static void
test_blur_matches_a_plain_version (void)
{
  static guint8 between[4 * WIDTH * HEIGHT], expected[4 * WIDTH * HEIGHT];
  g_autoptr (GBytes) noise = test_random_bytes (sizeof expected);
  g_autoptr (GdkPixbuf) input =
      gdk_pixbuf_new_from_bytes (noise, GDK_COLORSPACE_RGB, TRUE, 8, WIDTH, HEIGHT, 4 * WIDTH);
  g_autoptr (GdkPixbuf) output = NULL;
  g_autoptr (GError) error = NULL;

  blur_on_the_host (g_bytes_get_data (noise, NULL), between, 1, 0, 2);
  blur_on_the_host (between, expected, 0, 1, 2);

  assert_ok (gdk_pixbuf_save (input, "a picture.png", "png", &error, NULL));
  assert_ends (start ("blur", "--sigma=2", "a picture.png", "out.png"), 0, "Blurred 131 x 77*",
               "*100%\n");
  assert_ok (output = gdk_pixbuf_new_from_file ("out.png", &error));
  for (gsize i = 0; i < sizeof expected; i++)
    g_assert_cmpint (ABS (gdk_pixbuf_read_pixels (output)[i] - expected[i]), <=, 1);
}

static void
test_blur_names_a_missing_picture (void)
{
  assert_ends (start ("blur", "missing.png", NULL, NULL), 1, "", "*missing.png*");
}

/* Interrupts a blur at its first report. Returns FALSE if it had ended before the signal came. */
static gboolean
interrupt_blur (void)
{
  g_autoptr (GSubprocess) process = NULL;
  g_autofree gchar *err = NULL;
  g_autoptr (GError) error = NULL;
  gchar first;

  g_unlink ("blurred.png");
  process = start ("blur", "--sigma=40", NULL, NULL);
  assert_ok (
      g_input_stream_read (g_subprocess_get_stderr_pipe (process), &first, 1, NULL, &error) == 1);
  g_subprocess_send_signal (process, SIGINT);
  assert_ok (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &err, &error));
  if (strstr (err, "100%") != NULL)
    return FALSE;

  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 128 + SIGINT);
  g_assert_nonnull (strstr (err, "ancelled"));
  g_assert_false (g_file_test ("blurred.png", G_FILE_TEST_EXISTS));
  return TRUE;
}

static void
test_blur_stops_at_ctrl_c (void)
{
  if (gocl_device_get_device_type (test_device ()) != GOCL_DEVICE_TYPE_CPU)
    {
      g_test_skip ("this device is done before a signal can arrive");
      return;
    }
  wait_until (interrupt_blur ());
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/examples/hellos-print-the-result", test_hellos_print_the_result);
  g_test_add_func ("/examples/blur-matches-a-plain-version", test_blur_matches_a_plain_version);
  g_test_add_func ("/examples/blur-names-a-missing-picture", test_blur_names_a_missing_picture);
  g_test_add_func ("/examples/blur-stops-at-ctrl-c", test_blur_stops_at_ctrl_c);
  return g_test_run ();
}
