/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Gives the binary of a built GoclProgram. */

#include "gocl/api/program/gocl-program-job.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/program/gocl-binary.h"

typedef struct
{
  GoclBuild *build;
  GPtrArray *devices; /* GoclDeviceState, which the build keeps alive */
} Save;

static void
free_save (gpointer data)
{
  g_autofree Save *save = data;

  g_ptr_array_unref (save->devices);
  gocl_build_unref (save->build);
}

static gpointer
save_in_thread (gpointer data, GError **error)
{
  Save *save = data;
  GBytes *binary = gocl_binary_save (save->build, save->devices, error);

  if (binary == NULL)
    gocl_device_loss_explain_any (save->build->context, error);
  return binary;
}

static GoclCommand *
new_save_job (GoclProgram *self, GoclDevice **devices, gsize n_devices)
{
  GError *error = NULL;
  g_autoptr (GoclBuildRequest) request =
      gocl_program_new_build_request (self, devices, n_devices, NULL, &error);
  g_autoptr (GoclBuild) build = gocl_program_ref_any_build (self);
  Save *save;

  if (request != NULL && build == NULL)
    gocl_invalid (&error, "The program is not built, so it has no binary yet");
  if (request == NULL || build == NULL)
    return gocl_command_new_invalid (error);

  save = g_new (Save, 1);
  save->devices = g_ptr_array_ref (n_devices == 0 ? build->devices : request->devices);
  save->build = g_steal_pointer (&build);
  return gocl_host_job_new (save_in_thread, save, free_save, (GDestroyNotify) g_bytes_unref);
}

/**
 * gocl_program_save_binary:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): devices it is built for, or none for all
 * @n_devices: the length of @devices
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the bytes are ready
 * @user_data: data for @callback
 *
 * Gets the built executable, object or library as bytes for gocl_program_new_from_binary(). They hold
 * the driver's binary for each device, the kernels' declarations, a format version and a checksum.
 */
void
gocl_program_save_binary (GoclProgram *self,
                          GoclDevice **devices,
                          gsize n_devices,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_if_fail (GOCL_IS_PROGRAM (self));

  job = new_save_job (self, devices, n_devices);
  gocl_command_run_async (job, self, gocl_program_save_binary, cancellable, callback, user_data);
}

/**
 * gocl_program_save_binary_finish:
 * @self: a program
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_save_binary().
 *
 * Returns: (transfer full): the bytes, or %NULL on error
 */
GBytes *
gocl_program_save_binary_finish (GoclProgram *self, GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (self, gocl_program_save_binary, result, error);

  return job != NULL ? g_bytes_ref (job->result) : NULL;
}

/**
 * gocl_program_save_binary_sync:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): devices it is built for, or none for all
 * @n_devices: the length of @devices
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_program_save_binary().
 *
 * Returns: (transfer full): the bytes, or %NULL on error
 */
GBytes *
gocl_program_save_binary_sync (GoclProgram *self,
                               GoclDevice **devices,
                               gsize n_devices,
                               GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  job = new_save_job (self, devices, n_devices);
  return gocl_command_run_sync (job, cancellable, error) ? g_bytes_ref (job->result) : NULL;
}
