/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/driver/gocl-image-support.h"

#include <CL/cl_gl.h>

static gpointer
get_key (cl_mem_object_type type, cl_mem_flags access)
{
  return GUINT_TO_POINTER (type << 8 | access);
}

static void
lower_limit (cl_device_id device,
             cl_device_info name,
             gboolean is_first,
             gsize *limit,
             GError **oom_error)
{
  gsize value = 0;

  gocl_cl_try (clGetDeviceInfo (device, name, sizeof value, &value, NULL), oom_error);
  *limit = is_first ? value : MIN (*limit, value);
}

static void
add_device (GoclImageSupport *self, cl_device_id id, gboolean is_first, GError **oom_error)
{
  lower_limit (id, CL_DEVICE_IMAGE2D_MAX_WIDTH, is_first, &self->max_2d[0], oom_error);
  lower_limit (id, CL_DEVICE_IMAGE2D_MAX_HEIGHT, is_first, &self->max_2d[1], oom_error);
  lower_limit (id, CL_DEVICE_IMAGE3D_MAX_WIDTH, is_first, &self->max_3d[0], oom_error);
  lower_limit (id, CL_DEVICE_IMAGE3D_MAX_HEIGHT, is_first, &self->max_3d[1], oom_error);
  lower_limit (id, CL_DEVICE_IMAGE3D_MAX_DEPTH, is_first, &self->max_3d[2], oom_error);
  lower_limit (id, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, is_first, &self->max_array_size, oom_error);
  lower_limit (id, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, is_first, &self->max_buffer_size, oom_error);
}

static void
add_formats (GoclImageSupport *self,
             cl_context context,
             cl_mem_object_type type,
             cl_mem_flags access,
             GError **oom_error)
{
  g_autofree cl_image_format *formats = NULL;
  cl_uint n = 0;

  if (!gocl_cl_try (clGetSupportedImageFormats (context, access, type, 0, NULL, &n), oom_error) ||
      n == 0)
    return;
  formats = g_new0 (cl_image_format, n);
  if (gocl_cl_try (clGetSupportedImageFormats (context, access, type, n, formats, NULL), oom_error))
    g_hash_table_insert (self->formats, get_key (type, access),
                         g_bytes_new (formats, n * sizeof *formats));
}

static gpointer
find_gl_context (cl_context context, GError **oom_error)
{
  gsize size = 0;
  g_autofree cl_context_properties *properties = gocl_cl_try_query (
      GOCL_QUERY_CONTEXT, context, NULL, CL_CONTEXT_PROPERTIES, &size, oom_error);

  for (gsize i = 0; i + 1 < size / sizeof *properties; i += 2)
    if (properties[i] == CL_GL_CONTEXT_KHR)
      return (gpointer) properties[i + 1];
  return NULL;
}

GoclImageSupport *
gocl_image_support_query (cl_context context, GPtrArray *infos, GError **oom_error)
{
  GoclImageSupport *self = g_new0 (GoclImageSupport, 1);
  guint n_devices = 0;

  self->formats = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
  for (guint i = 0; i < infos->len; i++)
    {
      GoclDeviceInfo *info = infos->pdata[i];

      if (info->supports_images)
        add_device (self, info->id, n_devices++ == 0, oom_error);
    }
  if (n_devices == 0)
    return self;

  for (cl_uint type = CL_MEM_OBJECT_IMAGE2D; type <= CL_MEM_OBJECT_IMAGE1D_BUFFER; type++)
    for (cl_mem_flags access = CL_MEM_READ_WRITE; access <= CL_MEM_READ_ONLY; access <<= 1)
      add_formats (self, context, type, access, oom_error);
  self->gl_context = find_gl_context (context, oom_error);
  return self;
}

void
gocl_image_support_free (GoclImageSupport *support)
{
  g_hash_table_unref (support->formats);
  g_free (support);
}

const cl_image_format *
gocl_image_support_get_formats (const GoclImageSupport *support,
                                cl_mem_object_type type,
                                cl_mem_flags access,
                                gsize *n_formats)
{
  GBytes *formats = g_hash_table_lookup (support->formats, get_key (type, access));

  *n_formats = formats != NULL ? g_bytes_get_size (formats) / sizeof (cl_image_format) : 0;
  return formats != NULL ? g_bytes_get_data (formats, NULL) : NULL;
}
