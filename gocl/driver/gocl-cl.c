/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/driver/gocl-cl.h"

#include <CL/cl_ext.h>

/* clang-format off */
#define CODE(status, code) { CL_##status, GOCL_ERROR_##code, "CL_" #status }

static const struct
{
  cl_int status;
  GoclError code;
  const gchar *name;
} codes[] = {
  CODE (SUCCESS, GENERAL),
  CODE (OUT_OF_RESOURCES, GENERAL),
  CODE (MAP_FAILURE, GENERAL),
  CODE (KERNEL_ARG_INFO_NOT_AVAILABLE, GENERAL),
  CODE (PROFILING_INFO_NOT_AVAILABLE, GENERAL),
  CODE (INVALID_PLATFORM, GENERAL),
  CODE (INVALID_DEVICE, GENERAL),
  CODE (INVALID_CONTEXT, GENERAL),
  CODE (INVALID_COMMAND_QUEUE, GENERAL),
  CODE (INVALID_PROGRAM, GENERAL),
  CODE (INVALID_KERNEL, GENERAL),
  CODE (INVALID_EVENT, GENERAL),
  CODE (INVALID_EVENT_WAIT_LIST, GENERAL),
  CODE (INVALID_OPERATION, GENERAL),
  CODE (EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, GENERAL),
  CODE (DEVICE_PARTITION_FAILED, GENERAL),
  CODE (DEVICE_NOT_FOUND, NO_DEVICE),
  CODE (PLATFORM_NOT_FOUND_KHR, NO_DEVICE),
  CODE (DEVICE_NOT_AVAILABLE, DEVICE_LOST),
  CODE (MEM_OBJECT_ALLOCATION_FAILURE, OUT_OF_MEMORY),
  CODE (OUT_OF_HOST_MEMORY, OUT_OF_MEMORY),
  CODE (COMPILER_NOT_AVAILABLE, UNSUPPORTED),
  CODE (LINKER_NOT_AVAILABLE, UNSUPPORTED),
  CODE (IMAGE_FORMAT_NOT_SUPPORTED, UNSUPPORTED),
  CODE (INVALID_QUEUE_PROPERTIES, UNSUPPORTED),
  CODE (INVALID_BUFFER_SIZE, TOO_LARGE),
  CODE (INVALID_IMAGE_SIZE, TOO_LARGE),
  CODE (INVALID_BINARY, CREATE_PROGRAM),
  CODE (BUILD_PROGRAM_FAILURE, BUILD_PROGRAM),
  CODE (COMPILE_PROGRAM_FAILURE, BUILD_PROGRAM),
  CODE (LINK_PROGRAM_FAILURE, BUILD_PROGRAM),
  CODE (INVALID_BUILD_OPTIONS, BUILD_PROGRAM),
  CODE (INVALID_COMPILER_OPTIONS, BUILD_PROGRAM),
  CODE (INVALID_LINKER_OPTIONS, BUILD_PROGRAM),
  CODE (INVALID_PROGRAM_EXECUTABLE, BUILD_PROGRAM),
  CODE (INVALID_KERNEL_NAME, CREATE_KERNEL),
  CODE (INVALID_KERNEL_DEFINITION, CREATE_KERNEL),
  CODE (MEM_COPY_OVERLAP, INVALID_ARGUMENT),
  CODE (IMAGE_FORMAT_MISMATCH, INVALID_ARGUMENT),
  CODE (MISALIGNED_SUB_BUFFER_OFFSET, INVALID_ARGUMENT),
  CODE (INVALID_VALUE, INVALID_ARGUMENT),
  CODE (INVALID_DEVICE_TYPE, INVALID_ARGUMENT),
  CODE (INVALID_HOST_PTR, INVALID_ARGUMENT),
  CODE (INVALID_MEM_OBJECT, INVALID_ARGUMENT),
  CODE (INVALID_IMAGE_FORMAT_DESCRIPTOR, INVALID_ARGUMENT),
  CODE (INVALID_IMAGE_DESCRIPTOR, INVALID_ARGUMENT),
  CODE (INVALID_SAMPLER, INVALID_ARGUMENT),
  CODE (INVALID_ARG_INDEX, INVALID_ARGUMENT),
  CODE (INVALID_ARG_VALUE, INVALID_ARGUMENT),
  CODE (INVALID_ARG_SIZE, INVALID_ARGUMENT),
  CODE (INVALID_KERNEL_ARGS, INVALID_ARGUMENT),
  CODE (INVALID_WORK_DIMENSION, INVALID_ARGUMENT),
  CODE (INVALID_WORK_GROUP_SIZE, INVALID_ARGUMENT),
  CODE (INVALID_WORK_ITEM_SIZE, INVALID_ARGUMENT),
  CODE (INVALID_GLOBAL_OFFSET, INVALID_ARGUMENT),
  CODE (INVALID_GLOBAL_WORK_SIZE, INVALID_ARGUMENT),
  CODE (INVALID_GL_OBJECT, INVALID_ARGUMENT),
  CODE (INVALID_MIP_LEVEL, INVALID_ARGUMENT),
  CODE (INVALID_PROPERTY, INVALID_ARGUMENT),
  CODE (INVALID_DEVICE_PARTITION_COUNT, INVALID_ARGUMENT),
  CODE (INVALID_PIPE_SIZE, INVALID_ARGUMENT),
  CODE (INVALID_DEVICE_QUEUE, INVALID_ARGUMENT),
  CODE (INVALID_SPEC_ID, INVALID_ARGUMENT),
  CODE (MAX_SIZE_RESTRICTION_EXCEEDED, INVALID_ARGUMENT),
};
/* clang-format on */

static gssize
find_code (cl_int status)
{
  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    if (codes[i].status == status)
      return (gssize) i;
  return -1;
}

const gchar *
gocl_cl_error_name (cl_int status)
{
  gssize i = find_code (status);

  return i < 0 ? "unknown OpenCL error" : codes[i].name;
}

gboolean
gocl_cl_check (cl_int status, GError **error, const gchar *action, ...)
{
  g_autofree gchar *text = NULL;
  GoclError code;
  va_list arguments;
  gssize i;

  if (G_LIKELY (status == CL_SUCCESS))
    return TRUE;

  va_start (arguments, action);
  text = g_strdup_vprintf (action, arguments);
  va_end (arguments);

  i = find_code (status);
  code = i < 0 ? GOCL_ERROR_GENERAL : codes[i].code;
  return gocl_fail (error, code, "Could not %s: %s (%s, %d)", text,
                    code == GOCL_ERROR_OUT_OF_MEMORY ? "out of memory"
                                                     : "the driver reported an error",
                    gocl_cl_error_name (status), status);
}

gboolean
gocl_cl_check_allocation (cl_int status, const gchar *what, gsize size, GError **error)
{
  if (gocl_cl_check (status, error, "allocate %s of %" G_GSIZE_FORMAT " bytes", what, size))
    return TRUE;

  /* rusticl answers with this when an image does not fit. */
  if (status == CL_OUT_OF_RESOURCES && error != NULL)
    (*error)->code = GOCL_ERROR_OUT_OF_MEMORY;
  return FALSE;
}

static cl_int
ask (GoclQuery query,
     gpointer object,
     gpointer detail,
     cl_uint name,
     gsize size,
     gpointer value,
     gsize *needed)
{
  switch (query)
    {
    case GOCL_QUERY_PLATFORM:
      return clGetPlatformInfo (object, name, size, value, needed);
    case GOCL_QUERY_DEVICE:
      return clGetDeviceInfo (object, name, size, value, needed);
    case GOCL_QUERY_CONTEXT:
      return clGetContextInfo (object, name, size, value, needed);
    case GOCL_QUERY_PROGRAM:
      return clGetProgramInfo (object, name, size, value, needed);
    case GOCL_QUERY_PROGRAM_BUILD:
      return clGetProgramBuildInfo (object, detail, name, size, value, needed);
    case GOCL_QUERY_KERNEL:
      return clGetKernelInfo (object, name, size, value, needed);
    case GOCL_QUERY_KERNEL_ARG:
      return clGetKernelArgInfo (object, GPOINTER_TO_UINT (detail), name, size, value, needed);
    }
  return CL_INVALID_VALUE;
}

static gpointer
fetch (GoclQuery query, gpointer object, gpointer detail, cl_uint name, gsize *size, cl_int *status)
{
  g_autofree gpointer value = NULL;
  gsize needed = 0;

  *status = ask (query, object, detail, name, 0, NULL, &needed);
  if (*status == CL_SUCCESS)
    value = g_malloc0 (needed + 1);
  if (*status == CL_SUCCESS && needed > 0)
    *status = ask (query, object, detail, name, needed, value, NULL);
  if (*status != CL_SUCCESS)
    return NULL;

  if (size != NULL)
    *size = needed;
  return g_steal_pointer (&value);
}

static gchar *
take_text (gchar *taken)
{
  g_autofree gchar *text = taken;

  return text == NULL ? NULL : g_utf8_make_valid (g_strstrip (text), -1);
}

gpointer
gocl_cl_query (GoclQuery query,
               gpointer object,
               gpointer detail,
               cl_uint name,
               gsize *size,
               GError **error)
{
  cl_int status;
  gpointer value = fetch (query, object, detail, name, size, &status);

  gocl_cl_check (status, error, "ask the driver for item 0x%04x", name);
  return value;
}

gchar *
gocl_cl_query_text (GoclQuery query, gpointer object, gpointer detail, cl_uint name, GError **error)
{
  return take_text (gocl_cl_query (query, object, detail, name, NULL, error));
}

gboolean
gocl_cl_try (cl_int status, GError **oom_error)
{
  if ((status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES) && *oom_error == NULL)
    gocl_cl_check (status, oom_error, "get an answer from the driver");
  return status == CL_SUCCESS;
}

gpointer
gocl_cl_try_query (GoclQuery query,
                   gpointer object,
                   gpointer detail,
                   cl_uint name,
                   gsize *size,
                   GError **oom_error)
{
  cl_int status;
  gpointer value = fetch (query, object, detail, name, size, &status);

  gocl_cl_try (status, oom_error);
  return value;
}

gchar *
gocl_cl_try_text (GoclQuery query,
                  gpointer object,
                  gpointer detail,
                  cl_uint name,
                  GError **oom_error)
{
  return take_text (gocl_cl_try_query (query, object, detail, name, NULL, oom_error));
}

gboolean
gocl_cl_check_oom (GError *oom_error, GError **error)
{
  if (oom_error == NULL)
    return TRUE;
  g_propagate_error (error, oom_error);
  return FALSE;
}

cl_mem_flags
gocl_buffer_flags_to_cl (GoclBufferFlags flags, GError **error)
{
  if (flags == 0)
    return CL_MEM_READ_WRITE;
  if (flags == GOCL_BUFFER_FLAGS_READ_WRITE || flags == GOCL_BUFFER_FLAGS_WRITE_ONLY ||
      flags == GOCL_BUFFER_FLAGS_READ_ONLY)
    return flags;
  return gocl_invalid (error, "The flags 0x%x are not one of READ_WRITE, WRITE_ONLY and READ_ONLY",
                       flags);
}
