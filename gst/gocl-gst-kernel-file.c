/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-kernel-file.h"

#include "gst/gocl-gst-memory.h"

struct _GoclGstKernelFile
{
  GstElement *element;
  GoclContext *context;
  GoclQueue *queue;
  gchar *path;
  gchar *name; /* or NULL */

  GoclKernel *kernel;
  GoclProgram *reloaded; /* a new version that has not been tried, or NULL */
  GoclBuffer *output;    /* or NULL before the first frame */

  /* The monitor reports to a main context that is run before each frame, as a pipeline need not have
   * a main loop. */
  GMainContext *main_context;
  GoclProgramMonitor *monitor;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclGstKernelFile, gocl_gst_kernel_file_free)

static const struct
{
  const gchar *type;
  GoclPixelFormat format;
} pixel_types[] = {
  { "uchar4*", GOCL_PIXEL_FORMAT_RGBA8 },
  { "ushort4*", GOCL_PIXEL_FORMAT_RGBA16 },
  { "float4*", GOCL_PIXEL_FORMAT_RGBA_FLOAT },
};

static void
warn (GoclGstKernelFile *self, const GError *error)
{
  GST_ELEMENT_WARNING (self->element, RESOURCE, SETTINGS, ("%s", error->message),
                       ("The last good version of %s goes on", self->path));
}

static void
on_reloaded (GoclGstKernelFile *self, GoclProgram *program)
{
  g_set_object (&self->reloaded, program);
}

static GoclKernel *
find_kernel (GoclGstKernelFile *self, GoclProgram *program, GError **error)
{
  g_auto (GStrv) names = gocl_program_dup_kernel_names (program);
  g_autofree gchar *list = g_strjoinv (", ", names);

  if (self->name != NULL || g_strv_length (names) == 1)
    return gocl_program_get_kernel_full (program, self->name != NULL ? self->name : names[0],
                                         error);
  if (names[0] == NULL)
    gocl_gst_invalid (error, "%s has no kernel", self->path);
  else
    gocl_gst_invalid (error, "%s has several kernels, so set the property 'kernel' to one of: %s",
                      self->path, list);
  return NULL;
}

GoclGstKernelFile *
gocl_gst_kernel_file_new (GstElement *element,
                          GoclContext *context,
                          const gchar *path,
                          const gchar *name,
                          GError **error)
{
  g_autoptr (GoclGstKernelFile) self = g_new0 (GoclGstKernelFile, 1);
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (context, 0, NULL);
  g_autoptr (GoclProgram) program = gocl_program_new_from_file_sync_full (context, path, error);

  self->element = element;
  self->context = g_object_ref (context);
  self->queue = gocl_device_get_default_queue (device);
  self->path = g_strdup (path);
  self->name = g_strdup (name);
  self->main_context = g_main_context_new ();
  if (program == NULL || !gocl_program_build_sync_full (program, NULL, error) ||
      (self->kernel = find_kernel (self, program, error)) == NULL)
    return NULL;

  g_main_context_push_thread_default (self->main_context);
  self->monitor = gocl_program_monitor_new (program, error);
  g_main_context_pop_thread_default (self->main_context);
  if (self->monitor == NULL)
    return NULL;
  g_signal_connect_swapped (self->monitor, "reloaded", G_CALLBACK (on_reloaded), self);
  g_signal_connect_swapped (self->monitor, "failed", G_CALLBACK (warn), self);
  return g_steal_pointer (&self);
}

static void
dispatch_reports (GoclGstKernelFile *self)
{
  while (g_main_context_iteration (self->main_context, FALSE))
    continue;
}

void
gocl_gst_kernel_file_free (GoclGstKernelFile *self)
{
  /* A report that is still waiting holds the main context. */
  g_clear_object (&self->monitor);
  dispatch_reports (self);
  g_main_context_unref (self->main_context);

  g_clear_object (&self->output);
  g_clear_object (&self->reloaded);
  g_clear_object (&self->kernel);
  g_object_unref (self->queue);
  g_object_unref (self->context);
  g_free (self->path);
  g_free (self->name);
  g_free (self);
}

static gboolean
find_pixel_format (GoclKernel *kernel, guint index, GoclPixelFormat *format, GError **error)
{
  const gchar *type = index < gocl_kernel_get_num_arguments (kernel)
                          ? gocl_kernel_get_argument_type (kernel, index)
                          : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (pixel_types); i++)
    if (g_strcmp0 (type, pixel_types[i].type) == 0)
      {
        *format = pixel_types[i].format;
        return TRUE;
      }
  gocl_gst_invalid (error,
                    "The %s parameter of the kernel '%s' is the %s frame, and must point to "
                    "float4, uchar4 or ushort4",
                    index == 0 ? "first" : "second", gocl_kernel_get_name (kernel),
                    index == 0 ? "input" : "output");
  return FALSE;
}

static gboolean
set_object (GoclKernel *kernel, guint index, gpointer object, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init_from_instance (&value, object);
  return gocl_kernel_set_argument_value (kernel, index, &value, error);
}

static gboolean
set_named (GoclKernel *kernel, const GstStructure *arguments, GError **error)
{
  for (guint i = 2; i < gocl_kernel_get_num_arguments (kernel); i++)
    {
      const gchar *name = gocl_kernel_get_argument_name (kernel, i);
      const GValue *value = gst_structure_get_value (arguments, name);

      if (value == NULL)
        {
          gocl_gst_invalid (error,
                            "The kernel '%s' has the parameter '%s', but the property 'arguments' "
                            "gives it no value",
                            gocl_kernel_get_name (kernel), name);
          return FALSE;
        }
      if (!gocl_kernel_set_argument_value (kernel, i, value, error))
        return FALSE;
    }
  return TRUE;
}

static GoclPicture *
launch (GoclGstKernelFile *self,
        GoclKernel *kernel,
        GoclPicture *picture,
        const GstStructure *arguments,
        GError **error)
{
  gint width = gocl_picture_get_width (picture), height = gocl_picture_get_height (picture);
  g_autoptr (GoclRange) range = gocl_range_new_2d ((gsize) width, (gsize) height);
  g_autoptr (GoclPictureLayout) layout = NULL;
  g_autoptr (GoclPicture) input = NULL;
  g_autoptr (GoclEvent) event = NULL;
  GoclPixelFormat from, to;

  if (!find_pixel_format (kernel, 0, &from, error) || !find_pixel_format (kernel, 1, &to, error) ||
      !set_named (kernel, arguments, error) ||
      (layout = gocl_picture_layout_new (to, width, height, error)) == NULL ||
      (input = gocl_picture_convert (picture, from, error)) == NULL ||
      !set_object (kernel, 0, input, error) ||
      !gocl_gst_ensure_buffer (&self->output, self->context, gocl_picture_layout_get_size (layout),
                               error) ||
      !set_object (kernel, 1, self->output, error) ||
      (event = gocl_queue_launch (self->queue, kernel, range, NULL, 0, error)) == NULL)
    return NULL;
  return gocl_picture_new_from_buffer (self->output, layout, error);
}

/* A new version can build and still be wrong, as when it has a parameter that gets no value. */
static GoclPicture *
try_reloaded (GoclGstKernelFile *self, GoclPicture *picture, const GstStructure *arguments)
{
  g_autoptr (GoclProgram) program = g_steal_pointer (&self->reloaded);
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclKernel) kernel = find_kernel (self, program, &error);
  GoclPicture *result = kernel != NULL ? launch (self, kernel, picture, arguments, &error) : NULL;

  if (result == NULL)
    {
      warn (self, error);
      return NULL;
    }
  g_set_object (&self->kernel, kernel);
  GST_ELEMENT_INFO (self->element, RESOURCE, SETTINGS, ("Reloaded %s", self->path), (NULL));
  return result;
}

GoclPicture *
gocl_gst_kernel_file_run (GoclGstKernelFile *self,
                          GoclPicture *picture,
                          const GstStructure *arguments,
                          GError **error)
{
  GoclPicture *result;

  dispatch_reports (self);
  result = self->reloaded != NULL ? try_reloaded (self, picture, arguments) : NULL;
  return result != NULL ? result : launch (self, self->kernel, picture, arguments, error);
}
