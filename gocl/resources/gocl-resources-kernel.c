/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The calls of GoclResources that give a kernel or a source. */

#include "gocl/gocl-resources.h"

#include "gocl/engine/gocl-task.h"
#include "gocl/resources/gocl-resources-request.h"

static GoclKernel *
get_kernel (GoclResources *self,
            GoclRequestKind kind,
            const gchar *input,
            const gchar *kernel_name,
            const gchar *options,
            GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_RESOURCES (self), NULL);

  command = gocl_request_start_kernel (self, kind, input, kernel_name, options);
  return gocl_command_wait_sync (command, NULL, error) ? g_steal_pointer (&command->result) : NULL;
}

static gpointer
finish (GoclResources *self, gpointer tag, GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (self, tag, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/* For a kernel that the resources hold too. */
static GoclKernel *
lend (GoclKernel *kernel)
{
  if (kernel != NULL)
    g_object_unref (kernel);
  return kernel;
}

/**
 * gocl_resources_get_kernel_with_opts: (rename-to gocl_resources_get_kernel)
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @options: (nullable): options for the OpenCL compiler
 * @error: return location for an error
 *
 * Finds a file, builds it and makes one of its kernels. It waits for the disk and the compiler.
 *
 * The file and its headers are read on each call, and built again only if their text or @options
 * differ. If the file is missing, the error is %GOCL_ERROR_LOAD_PROGRAM and lists where it was sought.
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_kernel_with_opts (GoclResources *self,
                                     const gchar *filename,
                                     const gchar *kernel,
                                     const gchar *options,
                                     GError **error)
{
  return get_kernel (self, GOCL_REQUEST_FILE, filename, kernel, options, error);
}

/**
 * gocl_resources_get_kernel:
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @error: return location for an error
 *
 * Like gocl_resources_get_kernel_with_opts(), without options.
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_kernel (GoclResources *self,
                           const gchar *filename,
                           const gchar *kernel,
                           GError **error)
{
  return get_kernel (self, GOCL_REQUEST_FILE, filename, kernel, NULL, error);
}

/**
 * gocl_resources_get_kernel_async:
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @options: (nullable): options for the OpenCL compiler
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it is ready
 * @user_data: data for @callback
 *
 * Like gocl_resources_get_kernel_with_opts(), on other threads.
 * Cancelling ends this request only, and not a build that it has begun.
 */
void
gocl_resources_get_kernel_async (GoclResources *self,
                                 const gchar *filename,
                                 const gchar *kernel,
                                 const gchar *options,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_RESOURCES (self));

  command = gocl_request_start_kernel (self, GOCL_REQUEST_FILE, filename, kernel, options);
  gocl_command_wait_async (command, self, gocl_resources_get_kernel_async, cancellable, callback,
                           user_data);
}

/**
 * gocl_resources_get_kernel_finish:
 * @self: the resources
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_resources_get_kernel_async().
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_kernel_finish (GoclResources *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_resources_get_kernel_async, result, error);
}

/**
 * gocl_resources_get_kernel_from_source_with_opts: (rename-to gocl_resources_get_kernel_from_source)
 * @self: the resources
 * @source: OpenCL C
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @options: (nullable): options for the OpenCL compiler
 * @error: return location for an error
 *
 * Builds a source, whose headers are sought in the search path, and makes one of its kernels. It waits
 * for the disk and the compiler.
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_kernel_from_source_with_opts (GoclResources *self,
                                                 const gchar *source,
                                                 const gchar *kernel,
                                                 const gchar *options,
                                                 GError **error)
{
  return get_kernel (self, GOCL_REQUEST_SOURCE, source, kernel, options, error);
}

/**
 * gocl_resources_get_kernel_from_source:
 * @self: the resources
 * @source: OpenCL C
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @error: return location for an error
 *
 * Like gocl_resources_get_kernel_from_source_with_opts(), without options.
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_kernel_from_source (GoclResources *self,
                                       const gchar *source,
                                       const gchar *kernel,
                                       GError **error)
{
  return get_kernel (self, GOCL_REQUEST_SOURCE, source, kernel, NULL, error);
}

/**
 * gocl_resources_get_kernel_from_source_async:
 * @self: the resources
 * @source: OpenCL C
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @options: (nullable): options for the OpenCL compiler
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it is ready
 * @user_data: data for @callback
 *
 * Like gocl_resources_get_kernel_from_source_with_opts(), on other threads.
 * Cancelling ends this request only, and not a build that it has begun.
 */
void
gocl_resources_get_kernel_from_source_async (GoclResources *self,
                                             const gchar *source,
                                             const gchar *kernel,
                                             const gchar *options,
                                             GCancellable *cancellable,
                                             GAsyncReadyCallback callback,
                                             gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_RESOURCES (self));

  command = gocl_request_start_kernel (self, GOCL_REQUEST_SOURCE, source, kernel, options);
  gocl_command_wait_async (command, self, gocl_resources_get_kernel_from_source_async, cancellable,
                           callback, user_data);
}

/**
 * gocl_resources_get_kernel_from_source_finish:
 * @self: the resources
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_resources_get_kernel_from_source_async().
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_kernel_from_source_finish (GoclResources *self,
                                              GAsyncResult *result,
                                              GError **error)
{
  return finish (self, gocl_resources_get_kernel_from_source_async, result, error);
}

/**
 * gocl_resources_get_cached_kernel:
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @error: return location for an error
 *
 * Like gocl_resources_get_kernel(), but equal names give the same object, with the arguments that it
 * has, for the life of @self. The file is not read again.
 *
 * Returns: (transfer none): the kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_cached_kernel (GoclResources *self,
                                  const gchar *filename,
                                  const gchar *kernel,
                                  GError **error)
{
  return lend (get_kernel (self, GOCL_REQUEST_CACHED, filename, kernel, NULL, error));
}

/**
 * gocl_resources_get_cached_kernel_async:
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @kernel: (nullable): the name of a kernel, or %NULL for the first in the source
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it is ready
 * @user_data: data for @callback
 *
 * Like gocl_resources_get_cached_kernel(), on other threads.
 */
void
gocl_resources_get_cached_kernel_async (GoclResources *self,
                                        const gchar *filename,
                                        const gchar *kernel,
                                        GCancellable *cancellable,
                                        GAsyncReadyCallback callback,
                                        gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_RESOURCES (self));

  command = gocl_request_start_kernel (self, GOCL_REQUEST_CACHED, filename, kernel, NULL);
  gocl_command_wait_async (command, self, gocl_resources_get_cached_kernel_async, cancellable,
                           callback, user_data);
}

/**
 * gocl_resources_get_cached_kernel_finish:
 * @self: the resources
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_resources_get_cached_kernel_async().
 *
 * Returns: (transfer none): the kernel, or %NULL on error
 */
GoclKernel *
gocl_resources_get_cached_kernel_finish (GoclResources *self, GAsyncResult *result, GError **error)
{
  return lend (finish (self, gocl_resources_get_cached_kernel_async, result, error));
}

/**
 * gocl_resources_get_kernel_source:
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @error: return location for an error
 *
 * Finds a file and reads it. The text is valid UTF-8 with LF line breaks, and its `#include` lines
 * are left as they are. It waits for the disk.
 *
 * Returns: (transfer full): the text, or %NULL on error
 */
gchar *
gocl_resources_get_kernel_source (GoclResources *self, const gchar *filename, GError **error)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (GOCL_IS_RESOURCES (self), NULL);

  job = gocl_request_new_source_job (self, filename);
  return gocl_command_run_sync (job, NULL, error) ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_resources_get_kernel_source_async:
 * @self: the resources
 * @filename: (type filename): a file in the search path, an absolute path or a `resource://` URI
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it is ready
 * @user_data: data for @callback
 *
 * Like gocl_resources_get_kernel_source(), on another thread.
 */
void
gocl_resources_get_kernel_source_async (GoclResources *self,
                                        const gchar *filename,
                                        GCancellable *cancellable,
                                        GAsyncReadyCallback callback,
                                        gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_if_fail (GOCL_IS_RESOURCES (self));

  job = gocl_request_new_source_job (self, filename);
  gocl_command_run_async (job, self, gocl_resources_get_kernel_source_async, cancellable, callback,
                          user_data);
}

/**
 * gocl_resources_get_kernel_source_finish:
 * @self: the resources
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_resources_get_kernel_source_async().
 *
 * Returns: (transfer full): the text, or %NULL on error
 */
gchar *
gocl_resources_get_kernel_source_finish (GoclResources *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_resources_get_kernel_source_async, result, error);
}
