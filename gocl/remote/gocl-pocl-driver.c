/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/remote/gocl-pocl-driver.h"

#include "gocl/remote/gocl-pocl-preflight.h"
#include "gocl/remote/gocl-pocl-writer-thread.h"
#include "gocl/remote/gocl-remote-server.h"
#include "gocl/util/gocl-thread.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define CL_DEVICE_REMOTE_SERVER_PORT_POCL 0x4504

/* The driver has the nodes connect to each other at the address after '#', and then the death of
 * one freezes the others. This address fails without any lookup, so no node knows another, and
 * gocl-coherence.h moves memory between them. */
#define NO_PEERS "#vsock:none"

#define POLL_TIME (10 * G_TIME_SPAN_MILLISECOND)
#define GRACE_TIME G_TIME_SPAN_SECOND

static gint stdin_fd; /* atomic */

/* Every cl_device_id of PoCL, once the driver has started. */
static GPtrArray *pocl_devices;

/* The writing end of a pipe never has input, and whoever reads it gets an error, not a wait. */
gboolean
gocl_pocl_driver_move_stdin (GError **error)
{
  gint ends[2];

  /* An inherited descriptor has no flags. So this one is closed, or was reused for another file. */
  if (fcntl (STDIN_FILENO, F_GETFD) != 0)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "The remote driver of this PoCL hangs if the standard input is closed. "
                      "Start the program with its input from /dev/null");
  if (pipe2 (ends, O_CLOEXEC | O_NONBLOCK) != 0)
    return gocl_fail (error, GOCL_ERROR_GENERAL, "Could not make a pipe: %s", g_strerror (errno));

  g_atomic_int_set (&stdin_fd, fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  dup2 (ends[1], STDIN_FILENO);
  close (ends[1]);
  return TRUE;
}

gint
gocl_pocl_driver_get_stdin (void)
{
  return g_atomic_int_get (&stdin_fd);
}

/* The local devices that PoCL would have had anyway. */
static gchar *
get_local_devices (void)
{
  const gchar *wanted = g_getenv ("POCL_DEVICES");
  GString *devices = g_string_new (wanted != NULL ? wanted : "cpu");

  g_string_replace (devices, "remote", "", 0);
  return g_string_free (devices, FALSE);
}

static gchar **
new_environment (GArray *devices)
{
  g_autoptr (GPtrArray) parameters = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar *local = get_local_devices ();

  for (guint i = 0; i < devices->len; i++)
    {
      GoclProxiedDevice *device = &g_array_index (devices, GoclProxiedDevice, i);

      g_ptr_array_add (parameters, g_strdup_printf ("127.0.0.1:%u/%u" NO_PEERS, device->proxy_port,
                                                    device->device));
    }
  return gocl_preflight_set_devices (g_get_environ (), local, parameters);
}

static void
add_devices (GPtrArray *ids, cl_platform_id platform)
{
  g_autofree gchar *version =
      gocl_cl_query_text (GOCL_QUERY_PLATFORM, platform, NULL, CL_PLATFORM_VERSION, NULL);
  cl_uint n = 0;

  if (version == NULL || strstr (version, "PoCL ") == NULL ||
      clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 0, NULL, &n) != CL_SUCCESS)
    return;
  g_ptr_array_set_size (ids, (gint) n);
  clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, n, (cl_device_id *) ids->pdata, NULL);
}

static gpointer
list_devices (gpointer data)
{
  g_autoptr (GAsyncQueue) done = data;
  GPtrArray *ids = g_ptr_array_new ();
  cl_platform_id platforms[GOCL_MAX_PLATFORMS];
  cl_uint n = 0;

  clGetPlatformIDs (GOCL_MAX_PLATFORMS, platforms, &n);
  for (guint i = 0; i < MIN (n, GOCL_MAX_PLATFORMS); i++)
    add_devices (ids, platforms[i]);
  g_async_queue_push (done, ids);
  return NULL;
}

static const GError *
find_loss (GArray *devices)
{
  const GError *loss = NULL;

  for (guint i = 0; loss == NULL && i < devices->len; i++)
    loss = gocl_remote_server_get_loss (g_array_index (devices, GoclProxiedDevice, i).server);
  return loss;
}

/* The driver starts on a separate thread, because it never returns if a node is lost meanwhile. */
static gboolean
await_driver (GArray *devices, GError **error)
{
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  const GError *loss = NULL;

  if (!gocl_thread_start (GOCL_DRIVER_THREAD_NAME, list_devices, g_async_queue_ref (done), error))
    {
      g_async_queue_unref (done);
      return FALSE;
    }
  while (pocl_devices == NULL && loss == NULL)
    {
      loss = find_loss (devices);
      pocl_devices = g_async_queue_timeout_pop (done, loss != NULL ? GRACE_TIME : POLL_TIME);
    }
  return pocl_devices != NULL ||
         gocl_fail (error, GOCL_ERROR_DEVICE_LOST,
                    "%s. OpenCL was starting just then, and cannot be used in this process",
                    loss->message);
}

/* Child processes must not inherit the addresses of the proxies. */
static void
restore_environment (const gchar *pocl_devices_value, guint n_devices)
{
  for (guint i = n_devices; i > 0; i--)
    {
      g_autofree gchar *name = g_strdup_printf (GOCL_PARAMETERS_VARIABLE, i - 1);

      g_unsetenv (name);
    }
  if (pocl_devices_value != NULL)
    g_setenv ("POCL_DEVICES", pocl_devices_value, TRUE);
  else
    g_unsetenv ("POCL_DEVICES");
}

gboolean
gocl_pocl_driver_start (GArray *devices, GError **error)
{
  /* Nothing is ever freed, and these keep it where leak checkers see it. */
  static gchar **volatile variables;
  static gchar **volatile array;
  g_autofree gchar *original = g_strdup (g_getenv ("POCL_DEVICES"));
  gboolean has_started;

  /* Adding a variable with setenv() may free the array that another thread is reading. So the
   * whole array is swapped. */
  variables = new_environment (devices);
  array = g_memdup2 (variables, (g_strv_length (variables) + 1) * sizeof *variables);
  g_atomic_pointer_set (&environ, array);
  has_started = await_driver (devices, error);
  restore_environment (original, devices->len);
  return has_started;
}

GPtrArray *
gocl_pocl_driver_find_devices (guint proxy_port)
{
  GPtrArray *ids = g_ptr_array_new ();

  for (guint i = 0; pocl_devices != NULL && i < pocl_devices->len; i++)
    {
      cl_uint port = 0;

      clGetDeviceInfo (pocl_devices->pdata[i], CL_DEVICE_REMOTE_SERVER_PORT_POCL, sizeof port,
                       &port, NULL);
      if (port == proxy_port)
        g_ptr_array_add (ids, pocl_devices->pdata[i]);
    }
  return ids;
}
