/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* goclfilter: expressions, kernel files and their arguments. */

#include "support/video.h"

#define RGBA RAW ("RGBA")
#define LAST_PIXEL (4 * (33 * 17 - 1))

#define HEAD "kernel void paint (global const uchar4 *in, global uchar4 *out"
#define AT "int i = get_global_id (1) * get_global_size (0) + get_global_id (0);\n"

/* The last pixel of what a flat frame of 10 becomes, as 0xRRGGBBAA. */
static guint32
process (Rig *rig, guint number)
{
  g_autoptr (GstSample) result = rig_process (rig, video_new_flat (RGBA, 10, number));
  guint32 pixel;

  gst_buffer_extract (gst_sample_get_buffer (result), LAST_PIXEL, &pixel, sizeof pixel);
  return GUINT32_FROM_BE (pixel);
}

static void
save (const gchar *path, const gchar *source)
{
  g_autoptr (GError) error = NULL;

  assert_ok (g_file_set_contents (path, source, -1, &error));
}

static void
test_an_expression_gets_the_time_and_its_arguments (void)
{
  g_autoptr (Rig) rig = rig_new ("goclfilter name=it", RGBA, RGBA);

  rig_set (rig, "expression",
           "(float4) (p.x * gain, (float3) (time * 10, frame % 100, pair.y + x + y) / 255)");
  rig_set (rig, "arguments", "values,gain=2,pair=<1,2>");
  g_assert_cmphex (process (rig, 0), ==, 0x14000032);
  rig_set (rig, "arguments", "values,gain=3/2,pair=<1.5,3.0>");
  g_assert_cmphex (process (rig, 125), ==, 0x0f321933);
}

/* The file is as an editor on Windows saves it, and the kernel reads floats and writes 16 bits. */
static void
test_a_kernel_gets_its_parameters_by_name (void)
{
  g_autoptr (Rig) rig = rig_new ("goclfilter name=it kernel=second", RGBA, RGBA);

  save ("caf\303\251 filter.cl",
        "\357\273\277kernel void first (global int *x) { }\r\n"
        "kernel void second (global const float4 *in, global ushort4 *out,\r\n"
        "                    int2 pair, int frame, int height, float time, int width) {\r\n"
        "  int i = get_global_id (1) * width + get_global_id (0);\r\n"
        "  out[i] = convert_ushort4_rte (257 * (float4) (in[i].x * 255 * pair.x, time, frame, "
        "height)); }\r\n");
  rig_set (rig, "location", "caf\303\251 filter.cl");
  rig_set (rig, "arguments", "values,pair=<3,0>");
  g_assert_cmphex (process (rig, 50), ==, 0x1e023211);
  rig_set (rig, "arguments", "values,pair=<4,0>");
  g_assert_cmphex (process (rig, 75), ==, 0x28034b11);
}

/* Messages about the file come with the frames. Until one has, they are as @expected. */
static gboolean
has_message (Rig *rig, guint32 expected)
{
  guint32 pixel = process (rig, 0);
  g_autoptr (GstMessage) message =
      gst_bus_pop_filtered (rig->bus, GST_MESSAGE_WARNING | GST_MESSAGE_INFO);

  if (message == NULL || GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING)
    g_assert_cmphex (pixel, ==, expected);
  return message != NULL && gst_bus_post (rig->bus, g_steal_pointer (&message));
}

static void
test_the_last_good_kernel_goes_on (void)
{
  g_autoptr (Rig) rig = rig_new ("goclfilter location=live.cl", RGBA, RGBA);

  save ("live.cl", HEAD ") {\n" AT "out[i] = in[i] + (uchar) 1; }");
  g_assert_cmphex (process (rig, 0), ==, 0x0b0b0b0b);

  save ("live.cl", HEAD ") {\n" AT "out[i] = oops; }");
  wait_until (has_message (rig, 0x0b0b0b0b));
  video_assert_message (rig->bus, GST_MESSAGE_WARNING, "live.cl:3:*oops");

  save ("live.cl", HEAD ", int gain) { }");
  wait_until (has_message (rig, 0x0b0b0b0b));
  video_assert_message (rig->bus, GST_MESSAGE_WARNING, "'gain'*no value");

  save ("live.cl", HEAD ") {\n" AT "out[i] = in[i] + (uchar) 2; }");
  wait_until (has_message (rig, 0x0b0b0b0b));
  gst_message_unref (video_await (rig->bus, GST_MESSAGE_INFO));
  g_assert_cmphex (process (rig, 0), ==, 0x0c0c0c0c);
}

static void
test_mistakes_are_errors_on_the_bus (void)
{
  static const gchar *const cases[][2] = {
    { "goclfilter", "no code*'expression' or 'location'" },
    { "goclfilter expression=oops ! goclflip", "expression*oops" },
    { "goclfilter expression=p arguments=values,time=1", "'time' needs another name" },
    { "goclfilter expression=p arguments=values,gain=high", "'gain' must be a number" },
    { "goclfilter expression=p arguments=\"values,five=<1,2,3,4,5>\"", "'five'*float5" },
    { "goclfilter location=absent.cl", "absent.cl" },
    { "goclfilter location=wrong.cl", "several kernels*paint" },
    { "goclfilter location=wrong.cl kernel=other", "'other'" },
    { "goclfilter location=wrong.cl kernel=lone", "second parameter*'lone'*uchar4" },
    { "goclfilter location=wrong.cl kernel=writer", "declare the pointer const" },
    { "goclfilter location=wrong.cl kernel=paint arguments=values,n=300", "300 is outside" },
  };

  save ("wrong.cl", HEAD ", uchar n) { }\n"
                         "kernel void lone (global const uchar4 *in) { }\n"
                         "kernel void writer (global uchar4 *in, global uchar4 *out) { }");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Rig) rig = rig_new (cases[i][0], RGBA, RGBA);

      gst_harness_push (rig->harness, video_new_flat (RGBA, 0, 0));
      video_assert_message (rig->bus, GST_MESSAGE_ERROR, cases[i][1]);
      wait_until (gst_harness_push (rig->harness, video_new_flat (RGBA, 0, 1)) == GST_FLOW_ERROR);
      g_assert_cmpuint (gst_harness_buffers_received (rig->harness), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/video/an-expression-gets-the-time-and-its-arguments",
                   test_an_expression_gets_the_time_and_its_arguments);
  g_test_add_func ("/video/a-kernel-gets-its-parameters-by-name",
                   test_a_kernel_gets_its_parameters_by_name);
  g_test_add_func ("/video/the-last-good-kernel-goes-on", test_the_last_good_kernel_goes_on);
  g_test_add_func ("/video/mistakes-are-errors-on-the-bus", test_mistakes_are_errors_on_the_bus);
  return video_run_tests ();
}
