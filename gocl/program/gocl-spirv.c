/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-spirv.h"

#include "gocl/source/gocl-source-limits.h"

#include <CL/cl_ext.h>
#include <string.h>

#define MAGIC 0x07230203u
#define HEAD_WORDS 5

enum
{
  OP_CAPABILITY = 17,
  OP_FUNCTION = 54,
  OP_FUNCTION_END = 56,
  CAPABILITY_KERNEL = 6,
};

/* A module may have either byte order. */
static guint32
get_word (GBytes *spirv, gsize index)
{
  const guint8 *data = g_bytes_get_data (spirv, NULL);
  guint32 first, word;

  memcpy (&first, data, sizeof first);
  memcpy (&word, data + index * sizeof word, sizeof word);
  return first == MAGIC ? word : GUINT32_SWAP_LE_BE (word);
}

gboolean
gocl_spirv_check_head (GBytes *spirv, GError **error)
{
  gsize size = g_bytes_get_size (spirv);

  if (size < HEAD_WORDS * sizeof (guint32) || get_word (spirv, 0) != MAGIC)
    return gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "The data is not a SPIR-V module");
  if (size > GOCL_MAX_SOURCE_SIZE)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                      "The SPIR-V module is larger than the limit of %zu MiB",
                      GOCL_MAX_SOURCE_SIZE >> 20);
  return TRUE;
}

gboolean
gocl_spirv_check_body (GBytes *spirv, GError **error)
{
  gsize n = g_bytes_get_size (spirv) / sizeof (guint32);
  gsize at = HEAD_WORDS;
  gboolean is_for_opencl = FALSE;
  gboolean has_ended = FALSE;

  while (at < n)
    {
      guint length = get_word (spirv, at) >> 16;
      guint operation = get_word (spirv, at) & 0xffff;

      if (length == 0 || length > n - at)
        break;
      if (operation == OP_CAPABILITY && length == 2 &&
          get_word (spirv, at + 1) == CAPABILITY_KERNEL)
        is_for_opencl = TRUE;
      if (operation == OP_FUNCTION || operation == OP_FUNCTION_END)
        has_ended = operation == OP_FUNCTION_END;
      at += length;
    }

  if (at * sizeof (guint32) != g_bytes_get_size (spirv) || !has_ended)
    return gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM,
                      "The SPIR-V module is damaged or cut short");
  if (!is_for_opencl)
    return gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM,
                      "The SPIR-V module is not for OpenCL: it lacks the Kernel capability");
  return TRUE;
}

gboolean
gocl_spirv_check_device (GBytes *spirv, GoclDeviceInfo *info, GError **error)
{
  guint32 version = get_word (spirv, 1);
  g_autofree gchar *needed =
      g_strdup_printf ("SPIR-V_%u.%u", (version >> 16) & 0xff, (version >> 8) & 0xff);
  g_autofree gchar *list = NULL;
  g_auto (GStrv) known = NULL;
  GError *oom_error = NULL;

  if (info->version_number >= 210 ||
      g_strv_contains ((const gchar *const *) info->extensions, "cl_khr_il_program"))
    list = gocl_cl_try_text (GOCL_QUERY_DEVICE, info->id, NULL, CL_DEVICE_IL_VERSION, &oom_error);
  if (!gocl_cl_check_oom (oom_error, error))
    return FALSE;
  if (list == NULL || strstr (list, "SPIR-V") == NULL)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s does not take SPIR-V", info->name);

  /* Some drivers list only the latest version that they take. */
  known = g_strsplit (list, " ", -1);
  for (guint i = 0; known[i] != NULL; i++)
    if (g_str_has_prefix (known[i], "SPIR-V_") && strcmp (known[i], needed) >= 0)
      return TRUE;
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "The module is %s, but %s takes only %s", needed,
                    info->name, list);
}

cl_program
gocl_spirv_create_program (GoclContextState *context, GBytes *spirv, cl_int *status)
{
  GoclDeviceInfo *info = context->devices[0].info;
  clCreateProgramWithILKHR_fn create = clCreateProgramWithIL;

  if (info->version_number < 210)
    create = clGetExtensionFunctionAddressForPlatform (info->platform, "clCreateProgramWithILKHR");
  *status = CL_INVALID_OPERATION;
  return create != NULL ? create (context->handle, g_bytes_get_data (spirv, NULL),
                                  g_bytes_get_size (spirv), status)
                        : NULL;
}
