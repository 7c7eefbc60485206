/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* OpenCL's error codes and queries, in GLib's terms. */

#pragma once

#include "gocl/gocl-buffer.h"
#include "gocl/util/gocl-error-util.h"

#include <CL/cl.h>
#include <gio/gio.h>

/* The name of an OpenCL code, as static text. */
const gchar *gocl_cl_error_name (cl_int status);

/* Returns TRUE for CL_SUCCESS. Otherwise sets "Could not <action>: <cause>". */
gboolean gocl_cl_check (cl_int status, GError **error, const gchar *action, ...)
    G_GNUC_PRINTF (3, 4);

/* The same for a call that creates memory of @size bytes. @what is a noun with its article. */
gboolean gocl_cl_check_allocation (cl_int status, const gchar *what, gsize size, GError **error);

typedef enum
{
  GOCL_QUERY_PLATFORM,
  GOCL_QUERY_DEVICE,
  GOCL_QUERY_CONTEXT,
  GOCL_QUERY_PROGRAM,
  GOCL_QUERY_PROGRAM_BUILD, /* detail: a cl_device_id */
  GOCL_QUERY_KERNEL,
  GOCL_QUERY_KERNEL_ARG, /* detail: GUINT_TO_POINTER (index) */
} GoclQuery;

/* Asks for a value of unknown size. A NUL follows the result, so text can be used as it is.
 * Returns NULL on failure. @size may be NULL. */
gpointer gocl_cl_query (GoclQuery query,
                        gpointer object,
                        gpointer detail,
                        cl_uint name,
                        gsize *size,
                        GError **error);

/* The same, as valid UTF-8 without surrounding white space. */
gchar *gocl_cl_query_text (GoclQuery query,
                           gpointer object,
                           gpointer detail,
                           cl_uint name,
                           GError **error);

/* For calls that a driver refuses if it lacks a feature. A lack of memory says nothing about the feature, and
 * must not be taken for a no: the first one is put in *@oom_error, which may be set already.
 * They return FALSE or NULL for any failure. */
gboolean gocl_cl_try (cl_int status, GError **oom_error);
gpointer gocl_cl_try_query (GoclQuery query,
                            gpointer object,
                            gpointer detail,
                            cl_uint name,
                            gsize *size,
                            GError **oom_error);
gchar *gocl_cl_try_text (GoclQuery query,
                         gpointer object,
                         gpointer detail,
                         cl_uint name,
                         GError **oom_error);

/* Returns TRUE if @oom_error is NULL. Otherwise it moves to @error. */
gboolean gocl_cl_check_oom (GError *oom_error, GError **error);

/* Returns 0 for flags that contradict each other. */
cl_mem_flags gocl_buffer_flags_to_cl (GoclBufferFlags flags, GError **error);
