/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations on a picture that is already on the device: 4K on a GPU, and 12 megapixels on a CPU.
 * Each time runs from the call to the end of the wait. Results are checked at a sample of pixels
 * against plain C. The first row is the share of each time that the host and the launch take. */

#include "harness.h"

#include <math.h>

#define N_SAMPLES 40
#define STOPS (-0.25)

static gint width, height;
static const guint8 *pixels;
static GoclPicture *rgba, *nv12;

/* A channel of the result, from 0 to 255. */
typedef gdouble (*Reference) (gint x, gint y, gint channel, gdouble parameter);

typedef struct
{
  const gchar *name;
  const gchar *steps; /* with spaces between them */
  Reference reference;
  gdouble parameter;
  gdouble gpu_limit; /* in milliseconds on an H200, or 0 */
} Case;

static const Case *current;
static gchar **steps;

static gdouble
get (gint x, gint y, gint channel)
{
  return pixels[4 * ((gsize) CLAMP (y, 0, height - 1) * (gsize) width +
                     (gsize) CLAMP (x, 0, width - 1)) +
                (gsize) channel];
}

static gdouble
filter (gdouble x,
        gdouble y,
        gint channel,
        gdouble (*weigh) (gdouble),
        gdouble scale,
        gdouble lobes)
{
  gdouble sum = 0, total = 0, reach = lobes * scale;

  for (gint v = (gint) ceil (y - reach); v <= y + reach; v++)
    for (gint u = (gint) ceil (x - reach); u <= x + reach; u++)
      {
        gdouble weight = weigh (fabs (u - x) / scale) * weigh (fabs (v - y) / scale);

        sum += weight * get (u, v, channel);
        total += weight;
      }
  return sum / total;
}

static gdouble
gaussian (gdouble t)
{
  return exp (-t * t / 2);
}

static gdouble
lanczos (gdouble t)
{
  return t == 0 ? 1 : 3 * sin (G_PI * t) * sin (G_PI * t / 3) / (G_PI * G_PI * t * t);
}

static gdouble
triangle (gdouble t)
{
  return 1 - t;
}

static gdouble
box (gdouble t G_GNUC_UNUSED)
{
  return 1;
}

static gdouble
blur (gint x, gint y, gint channel, gdouble sigma)
{
  return filter (x, y, channel, gaussian, sigma, 3);
}

static gdouble
sharpen (gint x, gint y, gint channel, gdouble sigma)
{
  return 2 * get (x, y, channel) - blur (x, y, channel, sigma);
}

static gdouble
resize (gint x, gint y, gint channel, gdouble ratio)
{
  return filter ((x + 0.5) * ratio - 0.5, (y + 0.5) * ratio - 0.5, channel,
                 ratio == 3 ? box : lanczos, ratio, ratio == 3 ? 0.5 : 3);
}

static gdouble
rotate (gint x, gint y, gint channel, gdouble degrees)
{
  gdouble c = cos (degrees * G_PI / 180), s = sin (degrees * G_PI / 180);
  gdouble u = (width - 1) / 2.0, v = (height - 1) / 2.0;

  return filter (u + c * (x - u) + s * (y - v), v - s * (x - u) + c * (y - v), channel, triangle, 1,
                 1);
}

static gdouble
median (gint x, gint y, gint channel, gdouble parameter G_GNUC_UNUSED)
{
  gdouble values[25];

  for (gint i = 0; i < 25; i++)
    values[i] = get (x + i % 5 - 2, y + i / 5 - 2, channel);
  return bench_median (values, G_N_ELEMENTS (values));
}

static gdouble
decode (gint x, gint y, gint channel, gdouble parameter G_GNUC_UNUSED)
{
  static const gdouble weights[3][2] = { { 0, 1.7927 }, { -0.2132, -0.5329 }, { 2.1124, 0 } };
  const guint8 *chroma = pixels + (height + y / 2) * width + x / 2 * 2;

  return 1.1644 * (pixels[y * width + x] - 16) + weights[channel][0] * (chroma[0] - 128) +
         weights[channel][1] * (chroma[1] - 128);
}

static gdouble
expose (gint x, gint y, gint channel, gdouble n_times)
{
  gdouble value = get (x, y, channel);

  for (gint i = 0; i < n_times; i++)
    value = rint (value * exp2 (STOPS));
  return value;
}

static GoclPicture *
compute (void)
{
  GoclPicture *picture = g_object_ref (current->reference == decode ? nv12 : rgba);

  for (gchar **step = steps; *step != NULL; step++)
    {
      g_autoptr (GoclPicture) input = picture;

      /* The point operations are so brief that parsing their text would show. */
      CHECK (picture = g_str_equal (*step, "exposure")
                           ? gocl_picture_exposure (input, STOPS, &bench_error)
                           : gocl_picture_apply_text (input, *step, &bench_error));
    }
  CHECK (gocl_picture_wait_sync (picture, NULL, &bench_error));
  return picture;
}

static gdouble
time_current (void)
{
  gdouble start = bench_now ();
  g_autoptr (GoclPicture) picture = compute ();

  return bench_now () - start;
}

static void
check_current (void)
{
  g_autoptr (GoclPicture) picture = compute ();
  g_autoptr (GBytes) bytes = gocl_picture_read_sync (picture, NULL, NULL, &bench_error);
  gint w = gocl_picture_get_width (picture), h = gocl_picture_get_height (picture);

  CHECK (bytes);
  for (gint i = 0; i < N_SAMPLES; i++)
    {
      gint x = i < 4 ? i % 2 * (w - 1) : g_random_int_range (0, w),
           y = i < 4 ? i / 2 * (h - 1) : g_random_int_range (0, h);
      gdouble expected = current->reference (x, y, i % 3, current->parameter);
      guint8 actual = ((const guint8 *) g_bytes_get_data (bytes, NULL))[4 * (y * w + x) + i % 3];

      bench_require (fabs (actual - CLAMP (expected, 0, 255)) <= 1.01, current->name);
    }
}

static void
make_pictures (void)
{
  gsize size = 4 * (gsize) width * (gsize) height;
  guint8 *data = g_malloc (size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  g_autoptr (GBytes) planes = g_bytes_new_from_bytes (bytes, 0, size * 3 / 8);

  /* Noise over stripes, so that a wide blur does not give a flat grey. */
  for (gsize i = 0; i < size; i++)
    data[i] =
        i % 4 == 3
            ? 255
            : (guint8) ((i * i * 2654435761u >> 20) % 128 + i / 4 % (gsize) width / 100 % 2 * 127);
  pixels = g_bytes_get_data (g_bytes_ref (bytes), NULL);
  CHECK (rgba = gocl_picture_new_from_bytes (bench.context, GOCL_PIXEL_FORMAT_RGBA8, width, height,
                                             0, bytes, &bench_error));
  CHECK (nv12 = gocl_picture_new_from_bytes (bench.context, GOCL_PIXEL_FORMAT_NV12, width, height,
                                             0, planes, &bench_error));
}

int
main (int argc, char **argv)
{
  g_autofree gchar *to_two_thirds = NULL;
  g_autofree gchar *to_a_third = NULL;
  gdouble one = 0, time = 0;

  bench_start ("Pictures");
  width = bench.is_gpu ? 3840 : 4002;
  height = bench.is_gpu ? 2160 : 3000;
  to_two_thirds = g_strdup_printf ("resize=%d", width * 2 / 3);
  to_a_third = g_strdup_printf ("resize=%d,filter=area", width / 3);
  make_pictures ();

  const Case cases[] = {
    { "Exposure of one pixel", "crop=0,0,1x1 exposure", expose, 1, 0 },
    { "Gaussian, sigma 2", "blur=2", blur, 2, 0.15 },
    { "Gaussian, sigma 8", "blur=8", blur, 8, 0.35 },
    { "Gaussian, sigma 32", "blur=32", blur, 32, 1 },
    { "Sharpen", "sharpen=1", sharpen, 1, 0 },
    { "Lanczos resize to two thirds", to_two_thirds, resize, 1.5, 0.25 },
    { "Area resize to a third", to_a_third, resize, 3, 0.032 },
    { "Rotation by 10 degrees", "rotate=10,false,edge=repeat", rotate, 10, 0.143 },
    { "Median 5x5", "median=2", median, 0, 0.66 },
    { "NV12 to RGBA", "convert=rgba8", decode, 0, 0.067 },
    { "Exposure", "exposure", expose, 1, 0 },
    { "Five point operations", "exposure exposure exposure exposure exposure", expose, 5, 0 },
  };

  for (current = cases; current < cases + G_N_ELEMENTS (cases); current++)
    {
      if (argc > 1 && !g_strv_contains ((const gchar *const *) argv + 1, current->steps))
        continue;
      one = time;
      g_strfreev (steps);
      steps = g_strsplit (current->steps, " ", -1);
      check_current ();
      bench_compare ((BenchFunc[]){ time_current }, 1, bench.is_gpu ? 51 : 5, &time);
      if (current->reference == expose && current->parameter > 1)
        bench_report ("Five point operations, against one", "ms", time / 1000, one / 1000, AT_MOST,
                      1.2);
      else if (bench.is_gpu && current->gpu_limit > 0)
        bench_report_limit (current->name, "us", time, current->gpu_limit * 1000);
      else
        g_print ("%-52s %9.2f %9s us\n", current->name, time, "");
    }
  return 0;
}
