/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An element for an operation of pictures. Its class is made from the operation's description. */

#include "gst/gocl-gst-element.h"
#include "gst/gocl-gst-message.h"

typedef struct
{
  GoclGstElement parent_instance;

  /* The object's lock guards these. There is a GValue for each parameter. */
  GArray *properties;
  gboolean has_changed;

  /* The parameters that have a value, as the frames get them. They belong to the streaming thread. */
  GPtrArray *names;
  GArray *values;
} Operation;

typedef struct
{
  GoclGstElementClass parent_class;
  const gchar *operation;
  GPtrArray *parameters; /* the properties' descriptions */
} OperationClass;

static OperationClass *
get_class (gpointer self)
{
  return (OperationClass *) G_OBJECT_GET_CLASS (self);
}

static GArray *
new_values (void)
{
  GArray *values = g_array_new (FALSE, TRUE, sizeof (GValue));

  g_array_set_clear_func (values, (GDestroyNotify) g_value_unset);
  return values;
}

static GValue *
add_value (GArray *values, GType type)
{
  g_array_set_size (values, values->len + 1);
  return g_value_init (&g_array_index (values, GValue, values->len - 1), type);
}

/* The property of a lookup table names its file, which is read before the first frame that needs it. */
static gboolean
load_table (Operation *self, GError **error)
{
  GValue *value = self->values->len > 0 ? &g_array_index (self->values, GValue, 0) : NULL;
  g_autoptr (GFile) file = NULL;
  GoclTensor *table;

  if (!g_str_equal (get_class (self)->operation, "lut") || value == NULL ||
      !G_VALUE_HOLDS_STRING (value))
    return TRUE;
  file = g_file_new_for_commandline_arg (g_value_get_string (value));
  if ((table = gocl_picture_load_lut_sync (self->parent_instance.context, file, NULL, error)) ==
      NULL)
    return FALSE;
  g_value_unset (value);
  g_value_take_object (g_value_init (value, GOCL_TYPE_TENSOR), table);
  return TRUE;
}

static GoclPicture *
process (GoclGstElement *element,
         GoclPicture *picture,
         GstBuffer *frame G_GNUC_UNUSED,
         GError **error)
{
  Operation *self = (Operation *) element;

  if (!load_table (self, error))
    return NULL;
  return gocl_picture_apply (
      picture, get_class (self)->operation, (const gchar *const *) self->names->pdata,
      (const GValue *) (gpointer) self->values->data, self->values->len, error);
}

/* Applies the operation to a blank picture, which tells the result's size and computes nothing. */
static GoclPicture *
rehearse (GoclGstElement *element, const GstVideoInfo *input, GError **error)
{
  g_autoptr (GoclPicture) blank = gocl_picture_new_solid (
      element->context, GOCL_PIXEL_FORMAT_GRAY8, input->width, input->height, 0, 0, 0, 1, error);

  return blank != NULL ? process (element, blank, NULL, error) : NULL;
}

static GstCaps *
choose_caps (GoclGstElement *element, GstCaps *input, GstCaps *taken)
{
  g_autoptr (GstCaps) candidates = taken;
  g_autoptr (GstCaps) resized = gocl_gst_caps_move (input, GOCL_GST_ANYWHERE);
  g_autoptr (GoclPicture) result = NULL;
  g_autoptr (GError) error = NULL;
  GstVideoInfo info;

  if (!gocl_gst_element_open (element))
    return gst_caps_new_empty ();
  if (!gocl_gst_info_from_caps (&info, input, &error) ||
      (result = rehearse (element, &info, &error)) == NULL)
    {
      gocl_gst_post_error (GST_ELEMENT (element), error);
      return gst_caps_new_empty ();
    }
  gst_caps_set_simple (resized, "width", G_TYPE_INT, gocl_picture_get_width (result), "height",
                       G_TYPE_INT, gocl_picture_get_height (result), NULL);

  /* Caps without a colorimetry have the usual one for their size, which may be another one now. */
  if (GST_VIDEO_INFO_IS_YUV (&info) &&
      !gst_structure_has_field (gst_caps_get_structure (input, 0), "colorimetry"))
    {
      g_autofree gchar *name = gst_video_colorimetry_to_string (&info.colorimetry);
      g_autoptr (GstCaps) named = gst_caps_copy (resized);

      gst_caps_set_simple (named, "colorimetry", G_TYPE_STRING, name, NULL);
      resized = gst_caps_merge (g_steal_pointer (&named), resized);
    }
  return gst_caps_intersect_full (resized, candidates, GST_CAPS_INTERSECT_FIRST);
}

/* Returns whether there were new values. */
static gboolean
take_properties (Operation *self)
{
  GPtrArray *parameters = get_class (self)->parameters;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));

  if (!self->has_changed)
    return FALSE;
  self->has_changed = FALSE;
  g_ptr_array_set_size (self->names, 0);
  g_array_set_size (self->values, 0);
  for (guint i = 0; i < parameters->len; i++)
    {
      const GValue *value = &g_array_index (self->properties, GValue, i);

      if (g_value_fits_pointer (value) && g_value_peek_pointer (value) == NULL)
        continue;
      g_ptr_array_add (self->names, (gpointer) g_param_spec_get_name (parameters->pdata[i]));
      g_value_copy (value, add_value (self->values, G_VALUE_TYPE (value)));
    }
  return TRUE;
}

static void
update (GoclGstElement *element)
{
  g_autoptr (GoclPicture) result = NULL;

  if (!take_properties ((Operation *) element) || element->context == NULL ||
      get_class (element)->parent_class.changed_fields == NULL)
    return;
  result = rehearse (element, &element->in_info, NULL);
  if (result == NULL || gocl_picture_get_width (result) != element->out_info.width ||
      gocl_picture_get_height (result) != element->out_info.height)
    gst_base_transform_reconfigure_src (GST_BASE_TRANSFORM (element));
}

/* A table belongs to the context, which may be another one at the next start. */
static gboolean
stop (GstBaseTransform *transform)
{
  Operation *self = (Operation *) transform;

  GST_OBJECT_LOCK (self);
  self->has_changed = TRUE;
  GST_OBJECT_UNLOCK (self);
  g_array_set_size (self->values, 0);
  return GST_BASE_TRANSFORM_CLASS (g_type_class_peek (GOCL_GST_TYPE_ELEMENT))->stop (transform);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (object));

  g_value_copy (&g_array_index (((Operation *) object)->properties, GValue, id - 1), value);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (object));
  Operation *self = (Operation *) object;

  g_value_copy (value, &g_array_index (self->properties, GValue, id - 1));
  self->has_changed = TRUE;
}

static void
finalize (GObject *object)
{
  Operation *self = (Operation *) object;

  g_array_unref (self->properties);
  g_ptr_array_unref (self->names);
  g_array_unref (self->values);
  G_OBJECT_CLASS (g_type_class_peek (GOCL_GST_TYPE_ELEMENT))->finalize (object);
}

/* A list becomes text, since a pipeline's description cannot give a GVariant. */
static GParamSpec *
make_property (const gchar *operation, GParamSpec *parameter)
{
  const gchar *name = g_param_spec_get_name (parameter);
  const gchar *summary = g_str_equal (operation, "lut") ? "The table's .cube file"
                                                        : g_param_spec_get_blurb (parameter);
  GParamSpec *property = parameter;

  if (G_IS_PARAM_SPEC_VARIANT (parameter))
    property = g_param_spec_string (name, name, summary, NULL, G_PARAM_READWRITE);
  property->flags |= GST_PARAM_MUTABLE_PLAYING;
  if (!G_IS_PARAM_SPEC_STRING (property) && !G_IS_PARAM_SPEC_OBJECT (property))
    property->flags |= GST_PARAM_CONTROLLABLE;
  return property;
}

static void
init_class (gpointer data, gpointer operation)
{
  static const gchar *const size_fields[] = { "width", "height", NULL };
  g_autoptr (GPtrArray) parameters = gocl_picture_operation_dup_parameters (operation);
  g_autofree gchar *name = g_strconcat ("OpenCL ", operation, NULL);
  GoclGstElementClass *element_class = data;
  GObjectClass *object_class = data;
  OperationClass *klass = data;

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  GST_BASE_TRANSFORM_CLASS (data)->stop = stop;
  element_class->update = update;
  element_class->process = process;
  if (!gocl_picture_operation_keeps_layout (operation))
    {
      element_class->changed_fields = size_fields;
      element_class->choose_caps = choose_caps;
    }

  klass->operation = operation;
  klass->parameters = g_ptr_array_new ();
  for (guint i = 0; i < parameters->len; i++)
    {
      g_ptr_array_add (klass->parameters, make_property (operation, parameters->pdata[i]));
      g_object_class_install_property (object_class, i + 1, klass->parameters->pdata[i]);
    }
  gocl_gst_element_class_describe (klass, name, "Filter/Effect/Video",
                                   gocl_picture_operation_get_summary (operation),
                                   GOCL_GST_ANYWHERE);
}

static void
init_instance (GTypeInstance *instance, gpointer klass)
{
  GPtrArray *parameters = ((OperationClass *) klass)->parameters;
  Operation *self = (Operation *) instance;

  self->properties = new_values ();
  self->has_changed = TRUE;
  self->names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  self->values = new_values ();
  for (guint i = 0; i < parameters->len; i++)
    g_param_value_set_default (
        parameters->pdata[i],
        add_value (self->properties, G_PARAM_SPEC_VALUE_TYPE (parameters->pdata[i])));
}

GType
gocl_gst_operation_get_type (const gchar *name, const gchar *operation)
{
  g_autofree gchar *type_name = g_strconcat ("Gst", name, NULL);
  const GTypeInfo info = {
    .class_size = sizeof (OperationClass),
    .class_init = init_class,
    .class_data = g_intern_string (operation),
    .instance_size = sizeof (Operation),
    .instance_init = init_instance,
  };
  GType type;

  type_name[3] = g_ascii_toupper (type_name[3]);
  type = g_type_from_name (type_name);
  return type != G_TYPE_INVALID
             ? type
             : g_type_register_static (GOCL_GST_TYPE_ELEMENT, type_name, &info, G_TYPE_FLAG_FINAL);
}
