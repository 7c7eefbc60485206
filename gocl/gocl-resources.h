/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-device.h>
#include <gocl/gocl-error.h>

G_BEGIN_DECLS

/**
 * GOCL_RESOURCES_ERROR:
 *
 * Another name for %GOCL_ERROR.
 */
#define GOCL_RESOURCES_ERROR (gocl_resources_error_quark ())

/**
 * GoclResourcesError:
 * @GOCL_RESOURCES_ERROR_GENERAL: %GOCL_ERROR_GENERAL
 * @GOCL_RESOURCES_ERROR_LOAD_PROGRAM: %GOCL_ERROR_LOAD_PROGRAM
 * @GOCL_RESOURCES_ERROR_CREATE_PROGRAM: %GOCL_ERROR_CREATE_PROGRAM
 * @GOCL_RESOURCES_ERROR_BUILD_PROGRAM: %GOCL_ERROR_BUILD_PROGRAM
 * @GOCL_RESOURCES_ERROR_CREATE_KERNEL: %GOCL_ERROR_CREATE_KERNEL
 *
 * Other names for the first codes of [error@Gocl.Error].
 */
typedef enum
{
  GOCL_RESOURCES_ERROR_GENERAL,
  GOCL_RESOURCES_ERROR_LOAD_PROGRAM,
  GOCL_RESOURCES_ERROR_CREATE_PROGRAM,
  GOCL_RESOURCES_ERROR_BUILD_PROGRAM,
  GOCL_RESOURCES_ERROR_CREATE_KERNEL,
} GoclResourcesError;

/**
 * GOCL_RESOURCES_CHECK_CLERR:
 * @error: an OpenCL code, which is evaluated once
 *
 * Warns, with the file and the line, unless @error is `CL_SUCCESS`.
 */
#define GOCL_RESOURCES_CHECK_CLERR(error)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    int gocl_status_ = (error);                                                                    \
    if (gocl_status_ != CL_SUCCESS)                                                                \
      g_warning ("%s: OpenCL error: %s", G_STRLOC, gocl_resources_clerr (gocl_status_));           \
  }                                                                                                \
  G_STMT_END

/**
 * GOCL_RESOURCES_CHECK_AND_SET:
 * @error: an OpenCL code, which is evaluated once
 * @g_error_loc: return location for an error
 *
 * Sets %GOCL_RESOURCES_ERROR_GENERAL, with the file and the line, unless @error is `CL_SUCCESS`.
 *
 * Returns: %TRUE if there was no error
 */
#define GOCL_RESOURCES_CHECK_AND_SET(error, g_error_loc)                                           \
  gocl_resources_check_status ((error), G_STRLOC, (g_error_loc))

#define GOCL_TYPE_RESOURCES (gocl_resources_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclResources, gocl_resources, GOCL, RESOURCES, GObject)

GOCL_AVAILABLE_IN_ALL
GoclResources *gocl_resources_new (GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_resources_new_async (GoclDeviceType device_type,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclResources *gocl_resources_new_finish (GAsyncResult *result, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_resources_add_path (GoclResources *self, const gchar *path);

GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_resources_get_kernel (GoclResources *self,
                                       const gchar *filename,
                                       const gchar *kernel,
                                       GError **error);
GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_resources_get_kernel_with_opts (GoclResources *self,
                                                 const gchar *filename,
                                                 const gchar *kernel,
                                                 const gchar *options,
                                                 GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_resources_get_kernel_async (GoclResources *self,
                                      const gchar *filename,
                                      const gchar *kernel,
                                      const gchar *options,
                                      GCancellable *cancellable,
                                      GAsyncReadyCallback callback,
                                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclKernel *
gocl_resources_get_kernel_finish (GoclResources *self, GAsyncResult *result, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_resources_get_kernel_from_source (GoclResources *self,
                                                   const gchar *source,
                                                   const gchar *kernel,
                                                   GError **error);
GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_resources_get_kernel_from_source_with_opts (GoclResources *self,
                                                             const gchar *source,
                                                             const gchar *kernel,
                                                             const gchar *options,
                                                             GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_resources_get_kernel_from_source_async (GoclResources *self,
                                                  const gchar *source,
                                                  const gchar *kernel,
                                                  const gchar *options,
                                                  GCancellable *cancellable,
                                                  GAsyncReadyCallback callback,
                                                  gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_resources_get_kernel_from_source_finish (GoclResources *self,
                                                          GAsyncResult *result,
                                                          GError **error);

GOCL_AVAILABLE_IN_ALL
GoclKernel *gocl_resources_get_cached_kernel (GoclResources *self,
                                              const gchar *filename,
                                              const gchar *kernel,
                                              GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_resources_get_cached_kernel_async (GoclResources *self,
                                             const gchar *filename,
                                             const gchar *kernel,
                                             GCancellable *cancellable,
                                             GAsyncReadyCallback callback,
                                             gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclKernel *
gocl_resources_get_cached_kernel_finish (GoclResources *self, GAsyncResult *result, GError **error);

GOCL_AVAILABLE_IN_ALL
gchar *
gocl_resources_get_kernel_source (GoclResources *self, const gchar *filename, GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_resources_get_kernel_source_async (GoclResources *self,
                                             const gchar *filename,
                                             GCancellable *cancellable,
                                             GAsyncReadyCallback callback,
                                             gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gchar *
gocl_resources_get_kernel_source_finish (GoclResources *self, GAsyncResult *result, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_resources_get_context (GoclResources *self);
GOCL_AVAILABLE_IN_ALL
GList *gocl_resources_get_devices (GoclResources *self);
GOCL_AVAILABLE_IN_ALL
GList *gocl_resources_get_cmd_queues (GoclResources *self);
GOCL_AVAILABLE_IN_ALL
GList *gocl_resources_get_gpu_nodes (GoclResources *self);
GOCL_AVAILABLE_IN_ALL
GList *gocl_resources_get_remote_nodes (GoclResources *self);

GOCL_AVAILABLE_IN_ALL
const gchar *gocl_resources_clerr (int error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_resources_check_status (int status, const gchar *where, GError **error);
GOCL_AVAILABLE_IN_ALL
GQuark gocl_resources_error_quark (void);

G_END_DECLS
