/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* goclfilter, which runs the user's expression or kernel on each frame. */

#include "gst/gocl-gst-element.h"
#include "gst/gocl-gst-kernel-file.h"

G_DECLARE_FINAL_TYPE (GstGoclFilter, gocl_gst_filter, GOCL_GST, FILTER, GoclGstElement)

/* Each may be NULL. */
typedef struct
{
  gchar *expression;
  gchar *location;
  gchar *kernel;
  GstStructure *arguments;
} Settings;

struct _GstGoclFilter
{
  GoclGstElement parent_instance;

  /* The object's lock guards these. */
  Settings settings;
  gboolean has_other_file;

  /* These belong to the streaming thread. */
  GoclGstKernelFile *file;
  guint64 n_frames;
};

G_DEFINE_FINAL_TYPE (GstGoclFilter, gocl_gst_filter, GOCL_GST_TYPE_ELEMENT)

enum
{
  PROP_EXPRESSION = 1,
  PROP_LOCATION,
  PROP_KERNEL,
  PROP_ARGUMENTS,
  N_PROPERTIES,
};

static void
settings_clear (Settings *settings)
{
  g_free (settings->expression);
  g_free (settings->location);
  g_free (settings->kernel);
  gst_clear_structure (&settings->arguments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Settings, settings_clear)

/* The copy always has arguments. Returns whether the file must be loaded again. */
static gboolean
copy_settings (GstGoclFilter *self, Settings *copy)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));
  const Settings *own = &self->settings;
  gboolean has_other_file = self->has_other_file;

  self->has_other_file = FALSE;
  copy->expression = g_strdup (own->expression);
  copy->location = g_strdup (own->location);
  copy->kernel = g_strdup (own->kernel);
  copy->arguments = own->arguments != NULL ? gst_structure_copy (own->arguments)
                                           : gst_structure_new_empty ("arguments");
  return has_other_file;
}

static gboolean
set_typed (GstStructure *arguments,
           const gchar *name,
           const gchar *type,
           const GValue *numbers,
           gsize n_numbers,
           GError **error)
{
  g_autoptr (GoclValue) value = gocl_value_new_vector (type, numbers, n_numbers, error);

  if (value == NULL)
    {
      g_prefix_error (error, "The argument '%s': ", name);
      return FALSE;
    }
  gst_structure_set (arguments, name, GOCL_TYPE_VALUE, value, NULL);
  return TRUE;
}

/* A kernel's declaration gives a vector its type. In an expression it has floats. */
static gboolean
convert_array (GstStructure *arguments, const gchar *name, gboolean is_for_kernel, GError **error)
{
  const GValue *array = gst_structure_get_value (arguments, name);
  guint length = gst_value_array_get_size (array);
  g_autofree GValue *items = g_new (GValue, length);
  g_autofree gchar *type = g_strdup_printf ("float%u", length);
  g_autoptr (GoclValue) list = NULL;

  for (guint i = 0; i < length; i++)
    items[i] = *gst_value_array_get_value (array, i);
  if (!is_for_kernel)
    return set_typed (arguments, name, type, items, length, error);
  list = gocl_value_new_list (items, length);
  gst_structure_set (arguments, name, GOCL_TYPE_VALUE, list, NULL);
  return TRUE;
}

/* Turns GStreamer's own types into those that Gocl takes. */
static gboolean
convert_arguments (GstStructure *arguments, gboolean is_for_kernel, GError **error)
{
  static const gchar *const given_names[] = { "time", "frame", "width", "height", NULL };

  for (gint i = 0; i < gst_structure_n_fields (arguments); i++)
    {
      g_autofree gchar *name = g_strdup (gst_structure_nth_field_name (arguments, (guint) i));
      gint numerator, denominator;

      if (g_strv_contains (given_names, name))
        {
          gocl_gst_invalid (error,
                            "The argument '%s' needs another name: time, frame, width and height "
                            "come from the video",
                            name);
          return FALSE;
        }
      if (gst_structure_get_fraction (arguments, name, &numerator, &denominator))
        gst_structure_set (arguments, name, G_TYPE_DOUBLE, (gdouble) numerator / denominator, NULL);
      else if (gst_structure_has_field_typed (arguments, name, GST_TYPE_ARRAY) &&
               !convert_array (arguments, name, is_for_kernel, error))
        return FALSE;
    }
  return TRUE;
}

/* The number follows from the time where it can, so that it is right after a seek or a drop. */
static void
add_time_and_number (GstGoclFilter *self, GstBuffer *frame, GstStructure *arguments)
{
  const GstVideoInfo *info = &self->parent_instance.in_info;
  GstClockTime time = gocl_gst_element_get_stream_time (&self->parent_instance, frame);
  guint64 number = self->n_frames++, period = (guint64) info->fps_d * GST_SECOND;

  if (info->fps_n > 0 && GST_CLOCK_TIME_IS_VALID (time))
    number = gst_util_uint64_scale_round (time, (guint64) info->fps_n, period);
  else if (!GST_CLOCK_TIME_IS_VALID (time))
    time = info->fps_n > 0 ? gst_util_uint64_scale (number, period, (guint64) info->fps_n) : 0;
  gst_structure_set (arguments, "time", G_TYPE_DOUBLE, (gdouble) time / GST_SECOND, "frame",
                     G_TYPE_INT, (gint) (number & G_MAXINT), NULL);
}

static GoclPicture *
run_expression (GoclPicture *picture, const Settings *settings, GError **error)
{
  GstStructure *arguments = settings->arguments;
  guint length = (guint) gst_structure_n_fields (arguments);
  g_autofree const gchar **names = g_new0 (const gchar *, length + 1);
  g_autofree GValue *values = g_new (GValue, length);

  if (!set_typed (arguments, "frame", "int", gst_structure_get_value (arguments, "frame"), 1,
                  error))
    return NULL;
  for (guint i = 0; i < length; i++)
    {
      names[i] = gst_structure_nth_field_name (arguments, i);
      values[i] = *gst_structure_get_value (arguments, names[i]);
    }
  return gocl_picture_map (picture, settings->expression, names, values, length, error);
}

static GoclPicture *
run_kernel (GstGoclFilter *self, GoclPicture *picture, const Settings *settings, GError **error)
{
  if (self->file == NULL &&
      (self->file = gocl_gst_kernel_file_new (GST_ELEMENT (self), self->parent_instance.context,
                                              settings->location, settings->kernel, error)) == NULL)
    return NULL;
  gst_structure_set (settings->arguments, "width", G_TYPE_INT, gocl_picture_get_width (picture),
                     "height", G_TYPE_INT, gocl_picture_get_height (picture), NULL);
  return gocl_gst_kernel_file_run (self->file, picture, settings->arguments, error);
}

static GoclPicture *
process (GoclGstElement *element, GoclPicture *picture, GstBuffer *frame, GError **error)
{
  GstGoclFilter *self = GOCL_GST_FILTER (element);
  g_auto (Settings) settings = { 0 };

  if (copy_settings (self, &settings))
    g_clear_pointer (&self->file, gocl_gst_kernel_file_free);
  if (settings.expression == NULL && settings.location == NULL)
    {
      gocl_gst_invalid (error,
                        "The filter has no code: set its property 'expression' or 'location'");
      return NULL;
    }
  if (!convert_arguments (settings.arguments, settings.location != NULL, error))
    return NULL;
  add_time_and_number (self, frame, settings.arguments);
  return settings.location != NULL ? run_kernel (self, picture, &settings, error)
                                   : run_expression (picture, &settings, error);
}

static gboolean
stop (GstBaseTransform *transform)
{
  GstGoclFilter *self = GOCL_GST_FILTER (transform);

  g_clear_pointer (&self->file, gocl_gst_kernel_file_free);
  self->n_frames = 0;
  return GST_BASE_TRANSFORM_CLASS (gocl_gst_filter_parent_class)->stop (transform);
}

static gchar **
find_text (Settings *settings, guint id)
{
  return id == PROP_EXPRESSION ? &settings->expression
         : id == PROP_LOCATION ? &settings->location
                               : &settings->kernel;
}

static void
gocl_gst_filter_get_property (GObject *object,
                              guint id,
                              GValue *value,
                              GParamSpec *pspec G_GNUC_UNUSED)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (object));
  Settings *settings = &GOCL_GST_FILTER (object)->settings;

  if (id == PROP_ARGUMENTS)
    g_value_set_boxed (value, settings->arguments);
  else
    g_value_set_string (value, *find_text (settings, id));
}

static void
gocl_gst_filter_set_property (GObject *object,
                              guint id,
                              const GValue *value,
                              GParamSpec *pspec G_GNUC_UNUSED)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (object));
  GstGoclFilter *self = GOCL_GST_FILTER (object);
  Settings *settings = &self->settings;

  if (id == PROP_ARGUMENTS)
    {
      gst_clear_structure (&settings->arguments);
      settings->arguments = g_value_dup_boxed (value);
      return;
    }
  g_free (*find_text (settings, id));
  *find_text (settings, id) = g_value_dup_string (value);
  self->has_other_file = TRUE;

  /* Each of the two replaces the other, so that one step switches a filter that is playing. */
  if (id != PROP_KERNEL && g_value_get_string (value) != NULL)
    g_clear_pointer (find_text (settings, id == PROP_LOCATION ? PROP_EXPRESSION : PROP_LOCATION),
                     g_free);
}

static void
gocl_gst_filter_finalize (GObject *object)
{
  settings_clear (&GOCL_GST_FILTER (object)->settings);
  G_OBJECT_CLASS (gocl_gst_filter_parent_class)->finalize (object);
}

static void
gocl_gst_filter_class_init (GstGoclFilterClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPERTIES];

  object_class->get_property = gocl_gst_filter_get_property;
  object_class->set_property = gocl_gst_filter_set_property;
  object_class->finalize = gocl_gst_filter_finalize;
  GST_BASE_TRANSFORM_CLASS (klass)->stop = stop;
  GOCL_GST_ELEMENT_CLASS (klass)->process = process;

  properties[PROP_EXPRESSION] =
      g_param_spec_string ("expression", "expression",
                           "OpenCL C that gives the new pixel as a float4, from p, x, y, width, "
                           "height, time, frame and the arguments",
                           NULL, flags);
  properties[PROP_LOCATION] = g_param_spec_string (
      "location", "location",
      "An OpenCL C file to use in place of an expression. It is reloaded when it is saved", NULL,
      flags);
  properties[PROP_KERNEL] = g_param_spec_string (
      "kernel", "kernel", "The name of the kernel, if the file has several", NULL, flags);
  properties[PROP_ARGUMENTS] = g_param_spec_boxed (
      "arguments", "arguments",
      "Further values for the code, such as \"values,gain=1.5,tint=<1.0,0.9,0.8>\"",
      GST_TYPE_STRUCTURE, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  gocl_gst_element_class_describe (klass, "OpenCL filter", "Filter/Effect/Video",
                                   "Runs your own expression or kernel on each frame",
                                   GOCL_GST_ANYWHERE);
}

static void
gocl_gst_filter_init (GstGoclFilter *self G_GNUC_UNUSED)
{
}
