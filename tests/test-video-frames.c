/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pixels that GStreamer's elements give: formats, layouts, operations, and exchange with pictures. */

#include "support/video.h"

#include <gst/app/app.h>
#include <gst/controller/controller.h>

/* In 8 bits, videoconvert's arithmetic is off by up to 6. Like Gocl, this repeats chroma. */
#define REFERENCE                                                                                  \
  "videoconvert chroma-mode=none ! video/x-raw,format=ARGB64 ! videoconvert dither=none"

static void
assert_converts (const gchar *from, const gchar *to, gdouble tolerance)
{
  g_autoptr (GstSample) input = video_new_ramps (from);
  g_autoptr (GstSample) ours = video_process ("goclconvert", input, to);
  g_autoptr (GstSample) theirs = video_process (REFERENCE, input, to);
  gdouble difference = video_compare (ours, theirs);

  if (difference > tolerance)
    {
      g_test_message ("From %s to %s, a channel differs by %g", from, to, difference);
      g_test_fail ();
    }
}

/* A wrong matrix or range is off by 6 or more. */
static void
test_yuv_matches_videoconvert (void)
{
  static const gchar *const formats[] = { "NV12", "I420", "YV12", "YUY2", "P010_10LE" };
  static const gchar *const colorimetries[] = { "bt601", "bt709", "bt2020", "1:4:0:0", "1:3:0:0" };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (colorimetries); j++)
      {
        g_autofree gchar *yuv =
            g_strdup_printf (RAW ("%s") ",colorimetry=%s", formats[i], colorimetries[j]);

        assert_converts (yuv, RAW ("RGBA"), 3);
        assert_converts (RAW ("RGBA"), yuv, 2);
      }
  assert_converts (RAW ("NV12") ",colorimetry=bt601", RAW ("I420") ",colorimetry=bt709", 2);
}

static void
test_rgb_matches_videoconvert (void)
{
  assert_converts (RAW ("RGB"), RAW ("xBGR"), 0);
  assert_converts (RAW ("BGRA64_LE"), RAW ("BGR"), 1);
  assert_converts (RAW ("GRAY8"), RAW ("GRAY16_LE"), 1);
}

static GstSample *
new_sample (GoclPicture *picture, const gchar *text, GError **error)
{
  g_autoptr (GstCaps) caps = gst_caps_from_string (text);
  g_autoptr (GstBuffer) frame = gocl_gst_buffer_from_picture (picture, caps, error);

  return frame != NULL ? gst_sample_new (frame, caps, NULL, NULL) : NULL;
}

/* The name that a picture's format has, from where GStreamer says that each channel is. */
static gchar *
spell_format (const GstVideoFormatInfo *format)
{
  guint size = format->depth[0] / 8;
  g_autofree gchar *letters = g_strnfill ((gsize) format->pixel_stride[0] / size, 'x');

  for (guint i = 0; i < format->n_components; i++)
    letters[format->poffset[i] / size] = "rgba"[i];
  return g_strdup_printf ("%s%u", GST_VIDEO_FORMAT_INFO_IS_GRAY (format) ? "gray" : letters,
                          format->depth[0]);
}

static void
test_every_rgb_format_has_its_channels_in_order (void)
{
  g_autoptr (GstElement) element =
      gst_object_ref_sink (gst_element_factory_make ("goclupload", NULL));
  g_autoptr (GstCaps) caps = gst_pad_get_pad_template_caps (element->srcpads->data);
  const GValue *names = gst_structure_get_value (gst_caps_get_structure (caps, 0), "format");
  g_autoptr (GoclPicture) blank =
      gocl_picture_new_solid (test_context (), GOCL_PIXEL_FORMAT_RGBA8, 33, 17, 0, 0, 0, 1, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (gst_value_list_get_size (names), ==, 22);
  for (guint i = 0; i < gst_value_list_get_size (names); i++)
    {
      const gchar *name = g_value_get_string (gst_value_list_get_value (names, i));
      const GstVideoFormatInfo *format =
          gst_video_format_get_info (gst_video_format_from_string (name));
      g_autofree gchar *text = g_strdup_printf (ON_DEVICE ("%s"), name);
      g_autofree gchar *expected = NULL;
      g_autoptr (GstSample) sample = NULL;
      g_autoptr (GoclPicture) picture = NULL;

      if (GST_VIDEO_FORMAT_INFO_IS_YUV (format))
        continue;
      expected = spell_format (format);
      assert_ok (sample = new_sample (blank, text, &error));
      assert_ok (picture = gocl_gst_picture_from_sample (sample, &error));
      g_assert_cmpstr (gocl_pixel_format_get_name (gocl_picture_get_format (picture)), ==,
                       expected);
    }
}

/* Copies an NV12 frame to (@x, @y) of a larger one with odd strides, whose planes are two memories. */
static GstSample *
embed (GstSample *sample, guint x, guint y)
{
  gsize offsets[GST_VIDEO_MAX_PLANES] = { 7, 2003 };
  gint strides[GST_VIDEO_MAX_PLANES] = { 61, 55 };
  g_autoptr (GstBuffer) frame = gst_buffer_append (gst_buffer_new_allocate (NULL, 2000, NULL),
                                                   gst_buffer_new_allocate (NULL, 1000, NULL));
  GstVideoCropMeta *crop;
  GstVideoInfo info;
  guint8 row[34];

  gst_video_info_from_caps (&info, gst_sample_get_caps (sample));
  gst_buffer_memset (frame, 0, 0x55, 3000);
  for (guint plane = 0; plane < 2; plane++)
    for (guint i = 0; i < (17 + plane) >> plane; i++)
      {
        gst_buffer_extract (gst_sample_get_buffer (sample),
                            info.offset[plane] + i * info.stride[plane], row, sizeof row);
        gst_buffer_fill (frame, offsets[plane] + ((y >> plane) + i) * strides[plane] + x, row,
                         sizeof row);
      }
  gst_buffer_add_video_meta_full (frame, 0, GST_VIDEO_FORMAT_NV12, x > 0 ? 50 : 33, y > 0 ? 30 : 17,
                                  2, offsets, strides);
  if (x > 0)
    {
      crop = gst_buffer_add_video_crop_meta (frame);
      *crop = (GstVideoCropMeta){ crop->meta, x, y, 33, 17 };
    }
  g_assert_cmpuint (gst_buffer_n_memory (frame), ==, 2);
  return gst_sample_new (frame, gst_sample_get_caps (sample), NULL, NULL);
}

static void
test_strides_and_crops_are_honoured (void)
{
  g_autoptr (GstSample) plain = video_new_ramps (RAW ("NV12"));
  g_autoptr (GstSample) expected = video_process ("goclconvert", plain, RAW ("RGBA"));

  for (guint shift = 0; shift <= 1; shift++)
    {
      g_autoptr (GstSample) input = embed (plain, 6 * shift, 4 * shift);
      g_autoptr (GstSample) result = video_process ("goclconvert", input, RAW ("RGBA"));

      g_assert_cmpfloat (video_compare (result, expected), ==, 0);
      g_assert_null (gst_buffer_get_video_crop_meta (gst_sample_get_buffer (result)));
    }
}

static void
test_a_round_trip_keeps_the_codes (void)
{
  g_autoptr (GstSample) input = video_new_ramps (RAW ("I420"));
  g_autoptr (GstSample) result = video_process ("goclupload ! gocldownload", input, NULL);

  g_assert_true (gst_sample_get_buffer (result) != gst_sample_get_buffer (input));
  g_assert_cmpfloat (video_compare (result, input), ==, 0);
}

/* Applies operations, with semicolons between them, to the picture of an RGBA sample. */
static GstSample *
apply (GstSample *input, const gchar *operations)
{
  g_auto (GStrv) texts = g_strsplit (operations, ";", -1);
  g_autoptr (GstSample) uploaded = video_process ("goclupload", input, NULL);
  g_autoptr (GoclPicture) picture = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree gchar *caps = NULL;

  assert_ok (picture = gocl_gst_picture_from_sample (uploaded, &error));
  for (gchar **text = texts; *text != NULL; text++)
    {
      g_autoptr (GoclPicture) last = picture;

      assert_ok (picture = gocl_picture_apply_text (last, *text, &error));
    }
  caps = g_strdup_printf ("video/x-raw,format=RGBA,width=%d,height=%d",
                          gocl_picture_get_width (picture), gocl_picture_get_height (picture));
  return new_sample (picture, caps, NULL);
}

static void
test_operations_match_pictures (void)
{
  static const gchar *const cases[][2] = {
    { "goclcolormatrix matrix=\"0 1 0  0 0 1  1 0 0\" ! goclblur sigma=1.5 ! goclflip "
      "direction=both",
      "color-matrix=0 1 0 0 0 1 1 0 0;blur=1.5;flip=both" },
    { "goclcrop x=3 y=2 width=21 height=9 ! goclorient orientation=6", "crop=3,2,21,9;orient=6" },
    { "goclconvert filter=nearest ! video/x-raw,width=66", "resize=66x34,nearest" },
  };
  g_autoptr (GstSample) input = video_new_ramps (RAW ("RGBA"));

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *description = g_strconcat (cases[i][0], " ! identity", NULL);
      g_autoptr (GstSample) result = video_process (description, input, "video/x-raw");
      g_autoptr (GstSample) expected = apply (input, cases[i][1]);

      g_assert_cmpfloat (video_compare (result, expected), ==, 0);
    }
}

static void
test_every_operation_is_an_element (void)
{
  g_auto (GStrv) operations = gocl_picture_list_operations ();

  for (gchar **operation = operations; *operation != NULL; operation++)
    {
      g_autoptr (GPtrArray) parameters = gocl_picture_operation_dup_parameters (*operation);
      g_autoptr (GString) name = g_string_new ("gocl");
      g_autoptr (GstElement) element = NULL;

      g_string_replace (g_string_append (name, *operation), "-", "", 0);
      element = gst_object_ref_sink (gst_element_factory_make (name->str, NULL));
      for (guint i = 0; !g_str_equal (*operation, "convert") && i < parameters->len; i++)
        {
          GParamSpec *parameter = parameters->pdata[i];
          GParamSpec *property =
              g_object_class_find_property (G_OBJECT_GET_CLASS (element), parameter->name);
          gboolean is_simple =
              !G_IS_PARAM_SPEC_VARIANT (parameter) && !G_IS_PARAM_SPEC_OBJECT (parameter);

          g_assert_nonnull (property);
          g_assert_cmpint ((property->flags & GST_PARAM_CONTROLLABLE) != 0, ==, is_simple);
        }
    }
}

static void
test_a_lookup_table_comes_from_its_file (void)
{
  g_autoptr (Rig) rig = rig_new ("gocllut table=negative.cube", RAW ("RGBA"), RAW ("RGBA"));

  g_assert_true (g_file_set_contents (
      "negative.cube", "LUT_3D_SIZE 2\n1 1 1\n0 1 1\n1 0 1\n0 0 1\n1 1 0\n0 1 0\n1 0 0\n0 0 0\n",
      -1, NULL));
  for (guint8 value = 20; value <= 40; value += 20)
    {
      g_autoptr (GstSample) result = rig_process (rig, video_new_flat (RAW ("RGBA"), value, 0));

      g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (result), 0), ==, 255 - value);
    }
}

static void
test_a_controller_sets_each_frame (void)
{
  g_autoptr (Rig) rig = rig_new ("goclexposure name=it", RAW ("RGBA"), RAW ("RGBA"));
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (rig->harness->element), "it");
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 0, 0);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 3 * PERIOD, 3);
  gst_object_add_control_binding (GST_OBJECT (element), gst_direct_control_binding_new_absolute (
                                                            GST_OBJECT (element), "stops", source));
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (GstSample) result = rig_process (rig, video_new_flat (RAW ("RGBA"), 20, i));

      g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (result), 0), ==, 20 << i);
    }
}

static void
test_samples_and_pictures_cross_a_pipeline (void)
{
  g_autoptr (GstElement) pipeline =
      video_new_pipeline ("appsrc name=in format=time caps=\"" ON_DEVICE (
          "RGBA") "\" ! goclexposure stops=1 ! appsink name=out sync=false");
  g_autoptr (GstElement) in = gst_bin_get_by_name (GST_BIN (pipeline), "in");
  g_autoptr (GstElement) out = gst_bin_get_by_name (GST_BIN (pipeline), "out");
  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (guint i = 0; i < 10; i++)
    {
      g_autoptr (GBytes) bytes =
          g_bytes_new_take (g_strnfill (4 * 33 * 17, (gchar) (10 * i)), 4 * 33 * 17);
      g_autoptr (GoclPicture) given = gocl_picture_new_from_bytes (
          test_context (), GOCL_PIXEL_FORMAT_RGBA8, 33, 17, 0, bytes, NULL);
      g_autoptr (GstSample) input = new_sample (given, ON_DEVICE ("RGBA"), NULL);
      g_autoptr (GstSample) result = NULL;
      g_autoptr (GoclPicture) closed = NULL;

      gocl_picture_close (given);
      g_assert_cmpint (gst_app_src_push_sample (GST_APP_SRC (in), input), ==, GST_FLOW_OK);
      result = gst_app_sink_try_pull_sample (GST_APP_SINK (out), 120 * GST_SECOND);
      assert_ok (closed = gocl_gst_picture_from_sample (result, &error));
      gocl_picture_close (closed);
      g_ptr_array_add (pictures, gocl_gst_picture_from_sample (result, NULL));
    }
  gst_element_set_state (pipeline, GST_STATE_NULL);

  /* The pool has used their frames again, and is gone now. */
  for (guint i = 0; i < pictures->len; i++)
    {
      g_autoptr (GBytes) bytes = NULL;

      assert_ok (bytes = gocl_picture_read_sync (pictures->pdata[i], NULL, NULL, &error));
      g_assert_cmpuint (*(const guint8 *) g_bytes_get_data (bytes, NULL), ==, 20 * i);
    }
}

static void
test_a_mapping_downloads_and_a_write_counts (void)
{
  g_autoptr (GstSample) input = video_new_ramps (RAW ("RGBA"));
  g_autoptr (GstSample) uploaded = video_process ("goclupload", input, NULL);
  g_autoptr (GstBuffer) part =
      gst_buffer_copy_region (gst_sample_get_buffer (uploaded), GST_BUFFER_COPY_MEMORY, 4, 4);
  g_autoptr (Rig) rig = rig_new ("gocldownload", ON_DEVICE ("RGBA"), NULL);
  GstBuffer *frame = gst_buffer_ref (gst_sample_get_buffer (uploaded));
  g_autoptr (GstSample) result = NULL;

  g_assert_cmpuint (video_get_byte (part, 0), ==, 172);
  gst_clear_buffer (&part);
  g_clear_pointer (&uploaded, gst_sample_unref);

  gst_buffer_memset (frame, 0, 1, 1);
  result = rig_process (rig, frame);
  g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (result), 0), ==, 1);
  g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (result), 4), ==, 172);
}

static void
test_wrong_exchanges_are_errors (void)
{
  g_autoptr (GoclPicture) blank =
      gocl_picture_new_solid (test_context (), GOCL_PIXEL_FORMAT_RGBA8, 4, 2, 0, 0, 0, 1, NULL);
  g_autoptr (GstSample) on_host = video_new_ramps (RAW ("RGBA"));
  g_autoptr (GstSample) empty = gst_sample_new (NULL, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_gst_picture_from_sample (on_host, &error), INVALID_ARGUMENT,
                "not on the device*goclupload");
  assert_fails (gocl_gst_picture_from_sample (empty, &error), INVALID_ARGUMENT,
                "The caps must give");
  assert_fails (new_sample (blank, RAW ("RGBA"), &error), INVALID_ARGUMENT, "33 x 17*4 x 2");
  assert_fails (new_sample (blank, "video/x-raw", &error), INVALID_ARGUMENT, "The caps must give");
  assert_fails (new_sample (blank, RAW ("Y444"), &error), UNSUPPORTED, "Y444");
  gocl_picture_close (blank);
  assert_fails (new_sample (blank, RAW ("RGBA"), &error), INVALID_ARGUMENT, "closed");
}

static void
test_wrong_frames_and_properties_are_errors (void)
{
  static const struct
  {
    const gchar *description, *caps;
    gsize size;
    const gchar *pattern;
  } cases[] = {
    { "goclblur", RAW ("RGBA"), 100, "needs 2244 bytes*100" },
    { "goclblur", RAW ("RGBA"), 0, "no bytes" },
    { "goclblur", RAW ("NV12") ",colorimetry=smpte240m", 1000, "smpte240m*videoconvert" },
    { "goclblur", "video/x-raw,format=GRAY8,width=20000,height=20000", 1, "too large*268435456" },
    { "goclcrop x=30 width=4", RAW ("RGBA"), 2244, "add up to 34" },
    { "goclcurves points=0,zero", RAW ("RGBA"), 2244, "'points' must be a list*zero" },
    { "gocllut table=absent.cube", RAW ("RGBA"), 2244, "absent.cube" },
    { "goclcomposite", RAW ("RGBA"), 2244, "'overlay' is missing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Rig) rig = rig_new (cases[i].description, cases[i].caps, NULL);

      g_assert_cmpint (
          gst_harness_push (rig->harness, gst_buffer_new_allocate (NULL, cases[i].size, NULL)), <,
          GST_FLOW_EOS);
      video_assert_message (rig->bus, GST_MESSAGE_ERROR, cases[i].pattern);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/video/yuv-matches-videoconvert", test_yuv_matches_videoconvert);
  g_test_add_func ("/video/rgb-matches-videoconvert", test_rgb_matches_videoconvert);
  g_test_add_func ("/video/every-rgb-format-has-its-channels-in-order",
                   test_every_rgb_format_has_its_channels_in_order);
  g_test_add_func ("/video/strides-and-crops-are-honoured", test_strides_and_crops_are_honoured);
  g_test_add_func ("/video/a-round-trip-keeps-the-codes", test_a_round_trip_keeps_the_codes);
  g_test_add_func ("/video/operations-match-pictures", test_operations_match_pictures);
  g_test_add_func ("/video/every-operation-is-an-element", test_every_operation_is_an_element);
  g_test_add_func ("/video/a-lookup-table-comes-from-its-file",
                   test_a_lookup_table_comes_from_its_file);
  g_test_add_func ("/video/a-controller-sets-each-frame", test_a_controller_sets_each_frame);
  g_test_add_func ("/video/samples-and-pictures-cross-a-pipeline",
                   test_samples_and_pictures_cross_a_pipeline);
  g_test_add_func ("/video/a-mapping-downloads-and-a-write-counts",
                   test_a_mapping_downloads_and_a_write_counts);
  g_test_add_func ("/video/wrong-exchanges-are-errors", test_wrong_exchanges_are_errors);
  g_test_add_func ("/video/wrong-frames-and-properties-are-errors",
                   test_wrong_frames_and_properties_are_errors);
  return video_run_tests ();
}
