/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-device-list.h"

#include "gocl/engine/gocl-device-ops.h"
#include "gocl/remote/gocl-remote-registry.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"

#include <CL/cl_ext.h>
#include <string.h>

#define INSTALL_HINT                                                                               \
  "Install the OpenCL driver of your GPU, or PoCL (pocl-opencl-icd) to use the CPU"

GoclDeviceInfo *
gocl_device_list_query (cl_device_id id, GError **error)
{
  return gocl_device_info_query (id, gocl_remote_registry_locate (id), error);
}

static GPtrArray *
new_device_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_device_info_unref);
}

static gboolean
add_devices (GPtrArray *all, cl_platform_id platform, guint platform_index, GError **error)
{
  g_autofree cl_device_id *ids = NULL;
  cl_uint n = 0;
  cl_int status = clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 0, NULL, &n);

  if (status == CL_DEVICE_NOT_FOUND || (status == CL_SUCCESS && n == 0))
    return TRUE;

  ids = g_new0 (cl_device_id, n);
  if (status == CL_SUCCESS)
    status = clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, n, ids, NULL);
  if (!gocl_cl_check (status, error, "list the devices of platform %u", platform_index))
    return FALSE;

  /* A node that was lost between the two calls leaves a gap at the end. */
  for (guint i = 0; i < n && ids[i] != NULL; i++)
    {
      g_autoptr (GoclDeviceInfo) info = gocl_device_list_query (ids[i], error);

      if (info == NULL)
        return FALSE;
      info->platform_index = platform_index;
      if (info->server == NULL || info->ops->get_loss (info->server) == NULL)
        g_ptr_array_add (all, g_steal_pointer (&info));
    }
  return TRUE;
}

GPtrArray *
gocl_device_list_new (GError **error)
{
  /* PoCL reports no devices to a second thread while the first is still starting it. */
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autoptr (GPtrArray) all = new_device_list ();
  g_autoptr (GError) fault = NULL;
  cl_platform_id platforms[GOCL_MAX_PLATFORMS];
  cl_uint n = 0;
  cl_int status;

  /* Whatever follows needs the reaper, and a failure to start it can be reported here. */
  if (!gocl_reaper_start (error) || !gocl_remote_registry_start (error))
    return NULL;
  gocl_shutdown_expect_compiler ();

  status = clGetPlatformIDs (GOCL_MAX_PLATFORMS, platforms, &n);
  if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && n == 0))
    {
      g_set_error (error, GOCL_ERROR, GOCL_ERROR_NO_DEVICE,
                   "No OpenCL platform is installed. " INSTALL_HINT);
      return NULL;
    }
  if (!gocl_cl_check (status, error, "list the OpenCL platforms"))
    return NULL;

  /* One broken driver must not hide the others. */
  for (guint i = 0; i < MIN (n, GOCL_MAX_PLATFORMS); i++)
    add_devices (all, platforms[i], i, fault == NULL ? &fault : NULL);

  if (all->len > 0)
    return g_steal_pointer (&all);
  if (fault == NULL)
    gocl_remote_registry_check (&fault);
  g_set_error (error, GOCL_ERROR, GOCL_ERROR_NO_DEVICE,
               "No OpenCL platform has a usable device. %s",
               fault != NULL ? fault->message : INSTALL_HINT);
  return NULL;
}

static const gchar *
describe_type (cl_device_type type)
{
  if (type & CL_DEVICE_TYPE_GPU)
    return "GPU";
  if (type & CL_DEVICE_TYPE_ACCELERATOR)
    return "accelerator";
  return type & CL_DEVICE_TYPE_CPU ? "CPU" : "custom";
}

static void
report_no_match (GPtrArray *all, const gchar *wanted, gint platform_index, GError **error)
{
  g_autoptr (GString) text = g_string_new (wanted);
  g_autoptr (GError) left_out = NULL;

  if (platform_index >= 0)
    g_string_append_printf (text, " on platform %d", platform_index);
  g_string_append (text, ". The devices are:");
  for (guint i = 0; i < all->len; i++)
    {
      GoclDeviceInfo *info = all->pdata[i];

      g_string_append_printf (text, "\n  %u: %s (%s, platform %u: %s)", i, info->name,
                              describe_type (info->type), info->platform_index,
                              info->platform_name);
      if (info->address != NULL)
        g_string_append_printf (text, " at %s", info->address);
    }
  if (!gocl_remote_registry_check (&left_out))
    g_string_append_printf (text, "\n%s", left_out->message);
  g_set_error_literal (error, GOCL_ERROR, GOCL_ERROR_NO_DEVICE, text->str);
}

static gboolean
contains (const gchar *name, const gchar *part)
{
  g_autofree gchar *lower_name = g_ascii_strdown (name, -1);
  g_autofree gchar *lower_part = g_ascii_strdown (part, -1);

  return strstr (lower_name, lower_part) != NULL;
}

/* A small number is an index. A larger one is part of a name, like "4090". */
static gboolean
is_named (GPtrArray *all, guint index, const gchar *choice)
{
  GoclDeviceInfo *info = all->pdata[index];
  guint64 number;

  if (g_ascii_string_to_unsigned (choice, 10, 0, MAX (all->len - 1, 99), &number, NULL))
    return number == index;
  return contains (info->name, choice) || contains (info->platform_name, choice) ||
         (info->address != NULL && contains (info->address, choice));
}

/* The matching devices of the first platform that has any, or NULL. */
static GPtrArray *
match (GPtrArray *all, cl_device_type type, gint platform_index, const gchar *choice)
{
  GPtrArray *chosen = NULL;

  for (guint i = 0; i < all->len; i++)
    {
      GoclDeviceInfo *info = all->pdata[i];

      if (!(info->type & type) ||
          (platform_index >= 0 && info->platform_index != (guint) platform_index) ||
          (choice != NULL && !is_named (all, i, choice)))
        continue;
      if (chosen == NULL)
        chosen = new_device_list ();
      g_ptr_array_add (chosen, gocl_device_info_ref (info));
      platform_index = (gint) info->platform_index;
    }
  return chosen;
}

static GPtrArray *
match_best (GPtrArray *all, gint platform_index)
{
  static const cl_device_type preferred[] = { CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR,
                                              CL_DEVICE_TYPE_CPU };
  GPtrArray *chosen = NULL;

  for (gsize i = 0; chosen == NULL && i < G_N_ELEMENTS (preferred); i++)
    chosen = match (all, preferred[i], platform_index, NULL);
  return chosen;
}

static GoclDeviceInfo *
find_remote (GPtrArray *all)
{
  for (guint i = 0; i < all->len; i++)
    if (((GoclDeviceInfo *) all->pdata[i])->server != NULL)
      return all->pdata[i];
  return NULL;
}

/* Every remote device, and the local ones of @type on their platform. */
static GPtrArray *
match_remotes (GPtrArray *all, cl_device_type type, GError **error)
{
  GoclDeviceInfo *remote = find_remote (all);
  GPtrArray *chosen;

  if (remote == NULL)
    {
      if (gocl_remote_registry_check (error))
        gocl_fail (error, GOCL_ERROR_NO_DEVICE, "No remote node has been named");
      return NULL;
    }

  chosen = new_device_list ();
  for (guint i = 0; i < all->len; i++)
    {
      GoclDeviceInfo *info = all->pdata[i];

      if (info->platform == remote->platform &&
          (info->server != NULL || type == CL_DEVICE_TYPE_DEFAULT || (info->type & type)))
        g_ptr_array_add (chosen, gocl_device_info_ref (info));
    }
  return chosen;
}

GPtrArray *
gocl_device_list_choose (GPtrArray *all, cl_device_type type, gint platform_index, GError **error)
{
  const gchar *choice = g_getenv ("GOCL_DEVICE");
  gboolean is_named_by_user = type == CL_DEVICE_TYPE_DEFAULT && choice != NULL && *choice != '\0';
  g_autofree gchar *wanted = NULL;
  g_autoptr (GPtrArray) chosen = NULL;

  if (platform_index == GOCL_PLATFORM_OF_REMOTES ||
      (platform_index == GOCL_PLATFORM_PREFER_REMOTES && !is_named_by_user &&
       find_remote (all) != NULL))
    return match_remotes (all, type, error);

  if (is_named_by_user)
    {
      g_autofree gchar *shown = g_utf8_make_valid (choice, -1);

      chosen = match (all, CL_DEVICE_TYPE_ALL, platform_index, choice);
      wanted = g_strdup_printf ("No device matches GOCL_DEVICE=%s", shown);
    }
  else if (type == CL_DEVICE_TYPE_DEFAULT || type == CL_DEVICE_TYPE_ALL)
    {
      chosen = match_best (all, platform_index);
      wanted = g_strdup ("There is no device");
    }
  else
    {
      chosen = match (all, type, platform_index, NULL);
      wanted = g_strdup_printf ("There is no %s device", describe_type (type));
    }

  if (chosen == NULL)
    {
      report_no_match (all, wanted, platform_index, error);
      return NULL;
    }
  if (type == CL_DEVICE_TYPE_ALL)
    return match (all, type, (gint) ((GoclDeviceInfo *) chosen->pdata[0])->platform_index, NULL);
  return g_steal_pointer (&chosen);
}
