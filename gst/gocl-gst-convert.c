/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* goclconvert, which gives frames the format and the size that the next element asks for. */

#include "gst/gocl-gst-element.h"

G_DECLARE_FINAL_TYPE (GstGoclConvert, gocl_gst_convert, GOCL_GST, CONVERT, GoclGstElement)

struct _GstGoclConvert
{
  GoclGstElement parent_instance;
  gint filter; /* atomic */
};

G_DEFINE_FINAL_TYPE (GstGoclConvert, gocl_gst_convert, GOCL_GST_TYPE_ELEMENT)

enum
{
  PROP_FILTER = 1,
};

static guint
count_chroma_halvings (const GstVideoFormatInfo *format)
{
  return format->w_sub[1] + format->h_sub[1];
}

/* Each kind of loss outweighs all those after it. */
static guint
weigh_loss (const GstVideoFormatInfo *from, const GstVideoFormatInfo *to)
{
  const gboolean losses[] = {
    GST_VIDEO_FORMAT_INFO_IS_GRAY (to) && !GST_VIDEO_FORMAT_INFO_IS_GRAY (from),
    GST_VIDEO_FORMAT_INFO_HAS_ALPHA (from) && !GST_VIDEO_FORMAT_INFO_HAS_ALPHA (to),
    count_chroma_halvings (to) > count_chroma_halvings (from),
    to->depth[0] < from->depth[0],
    to->depth[0] != from->depth[0],
    GST_VIDEO_FORMAT_INFO_IS_YUV (to) != GST_VIDEO_FORMAT_INFO_IS_YUV (from),
    to != from,
  };
  guint weight = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (losses); i++)
    weight = 2 * weight + losses[i];
  return weight;
}

/* Returns the part of @candidates that has these fields. */
G_GNUC_NULL_TERMINATED static GstCaps *
narrow (GstCaps *candidates, const gchar *field, ...)
{
  g_autoptr (GstCaps) wanted = gst_caps_new_empty_simple ("video/x-raw");
  va_list values;

  va_start (values, field);
  gst_caps_set_simple_valist (wanted, field, values);
  va_end (values);
  gst_caps_set_features (wanted, 0, gst_caps_features_new_any ());
  return gst_caps_intersect_full (candidates, wanted, GST_CAPS_INTERSECT_FIRST);
}

static GstCaps *
choose_format (const GstVideoInfo *input, GstCaps *candidates)
{
  GstCaps *best = gst_caps_ref (candidates);
  guint least = G_MAXUINT;

  for (const GoclGstFormat *format = gocl_gst_formats; format->video != GST_VIDEO_FORMAT_UNKNOWN;
       format++)
    {
      const GstVideoFormatInfo *info = gst_video_format_get_info (format->video);
      g_autoptr (GstCaps) caps = narrow (candidates, "format", G_TYPE_STRING, info->name, NULL);

      if (!gst_caps_is_empty (caps) && weigh_loss (input->finfo, info) < least)
        {
          least = weigh_loss (input->finfo, info);
          gst_caps_replace (&best, caps);
        }
    }
  return gst_caps_make_writable (gst_caps_truncate (best));
}

static gint
fixate_side (GstStructure *output, const gchar *side, gdouble wanted)
{
  gint length = (gint) CLAMP (wanted + 0.5, 1, G_MAXINT);

  gst_structure_fixate_field_nearest_int (output, side, length);
  gst_structure_get_int (output, side, &length);
  return length;
}

static void
fixate_pixel_shape (GstStructure *output, gint numerator, gint denominator)
{
  if (gst_structure_has_field (output, "pixel-aspect-ratio"))
    gst_structure_fixate_field_nearest_fraction (output, "pixel-aspect-ratio", numerator,
                                                 denominator);
  else
    gst_structure_set (output, "pixel-aspect-ratio", GST_TYPE_FRACTION, numerator, denominator,
                       NULL);
}

/* The picture keeps its shape on the screen: by its size if that is free, or else by its pixels'. */
static void
choose_size (const GstVideoInfo *input, GstStructure *output)
{
  g_autoptr (GstStructure) trial = gst_structure_copy (output);
  gboolean is_given = gst_structure_has_field_typed (output, "width", G_TYPE_INT) &&
                      gst_structure_has_field_typed (output, "height", G_TYPE_INT);
  gint par_n = input->par_n, par_d = input->par_d, width, height;
  gdouble shape;

  gst_structure_get_fraction (output, "pixel-aspect-ratio", &par_n, &par_d);
  shape =
      (gdouble) input->width * input->par_n * par_d / input->height / input->par_d / MAX (par_n, 1);
  width = fixate_side (output, "width", shape * fixate_side (trial, "height", input->height));
  height = fixate_side (output, "height", width / shape);

  /* A side that was only rounded is no reason to change the pixels. */
  if ((is_given || ABS (width - height * shape) > MAX (shape, 1)) &&
      gst_util_fraction_multiply (input->width, input->height, height, width, &par_n, &par_d) &&
      gst_util_fraction_multiply (par_n, par_d, input->par_n, input->par_d, &par_n, &par_d))
    fixate_pixel_shape (output, par_n, par_d);
  else
    fixate_pixel_shape (output, input->par_n, input->par_d);
}

static void
fixate_string (GstStructure *output, const gchar *field, const gchar *wanted)
{
  if (wanted != NULL && gst_structure_has_field (output, field))
    gst_structure_fixate_field_string (output, field, wanted);
  else if (wanted != NULL)
    gst_structure_set (output, field, G_TYPE_STRING, wanted, NULL);
}

/* A conversion keeps the primaries and the transfer function. Between YUV formats it keeps all. */
static void
choose_colorimetry (const GstVideoInfo *input, const GstStructure *given, GstStructure *output)
{
  GstVideoFormat format =
      gst_video_format_from_string (gst_structure_get_string (output, "format"));
  GstVideoFormatFlags family = GST_VIDEO_FORMAT_FLAG_YUV | GST_VIDEO_FORMAT_FLAG_RGB;
  g_autofree gchar *name = NULL;
  GstVideoInfo usual;

  if (!gst_video_info_set_format (&usual, format, (guint) input->width, (guint) input->height))
    return;
  if ((usual.finfo->flags & family) == (input->finfo->flags & family))
    {
      usual.colorimetry = input->colorimetry;
      fixate_string (output, "chroma-site", gst_structure_get_string (given, "chroma-site"));
    }
  usual.colorimetry.primaries = input->colorimetry.primaries;
  usual.colorimetry.transfer = input->colorimetry.transfer;

  /* Caps without a colorimetry have the usual one for their size, so it is named if that changes. */
  name = gst_video_colorimetry_to_string (&usual.colorimetry);
  if (gst_structure_has_field (given, "colorimetry") ||
      (GST_VIDEO_INFO_IS_YUV (input) && GST_VIDEO_INFO_IS_YUV (&usual)))
    fixate_string (output, "colorimetry", name);
}

static GstCaps *
choose_caps (GoclGstElement *element G_GNUC_UNUSED, GstCaps *input, GstCaps *taken)
{
  g_autoptr (GstCaps) candidates = taken;
  g_autoptr (GstCaps) anywhere = gocl_gst_caps_move (input, GOCL_GST_ANYWHERE);
  g_autoptr (GstCaps) unchanged =
      gst_caps_intersect_full (anywhere, candidates, GST_CAPS_INTERSECT_FIRST);
  g_autoptr (GstCaps) same_size = NULL;
  GstVideoInfo info;
  GstCaps *output;

  if (!gst_caps_is_empty (unchanged))
    return g_steal_pointer (&unchanged);
  if (!gst_video_info_from_caps (&info, input))
    return gst_caps_new_empty ();

  same_size =
      narrow (candidates, "width", G_TYPE_INT, info.width, "height", G_TYPE_INT, info.height, NULL);
  output = choose_format (&info, candidates);
  if (!gst_caps_is_empty (same_size) && !gst_caps_can_intersect (output, same_size))
    gst_caps_take (&output, choose_format (&info, same_size));
  choose_size (&info, gst_caps_get_structure (output, 0));
  choose_colorimetry (&info, gst_caps_get_structure (input, 0), gst_caps_get_structure (output, 0));
  return output;
}

static GoclPicture *
process (GoclGstElement *element,
         GoclPicture *picture,
         GstBuffer *frame G_GNUC_UNUSED,
         GError **error)
{
  const GstVideoInfo *from = &element->in_info, *to = &element->out_info;

  if (from->width == to->width && from->height == to->height)
    return g_object_ref (picture);
  return gocl_picture_resize (picture, to->width, to->height,
                              g_atomic_int_get (&GOCL_GST_CONVERT (element)->filter), error);
}

static void
gocl_gst_convert_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_FILTER)
    g_value_set_enum (value, g_atomic_int_get (&GOCL_GST_CONVERT (object)->filter));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_gst_convert_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_FILTER)
    g_atomic_int_set (&GOCL_GST_CONVERT (object)->filter, g_value_get_enum (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_gst_convert_class_init (GstGoclConvertClass *klass)
{
  static const gchar *const fields[] = { "format", "colorimetry",        "chroma-site", "width",
                                         "height", "pixel-aspect-ratio", NULL };
  GoclGstElementClass *element_class = GOCL_GST_ELEMENT_CLASS (klass);
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_gst_convert_get_property;
  object_class->set_property = gocl_gst_convert_set_property;
  GST_BASE_TRANSFORM_CLASS (klass)->passthrough_on_same_caps = TRUE;
  element_class->changed_fields = fields;
  element_class->choose_caps = choose_caps;
  element_class->process = process;

  g_object_class_install_property (
      object_class, PROP_FILTER,
      g_param_spec_enum ("filter", "filter", "How pixels are combined when the size changes",
                         GOCL_TYPE_RESIZE_FILTER, GOCL_RESIZE_FILTER_BILINEAR,
                         G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS |
                             GST_PARAM_MUTABLE_PLAYING));
  gocl_gst_element_class_describe (klass, "OpenCL converter", "Filter/Converter/Video/Scaler",
                                   "Converts the format and the size of frames", GOCL_GST_ANYWHERE);
}

static void
gocl_gst_convert_init (GstGoclConvert *self G_GNUC_UNUSED)
{
}
