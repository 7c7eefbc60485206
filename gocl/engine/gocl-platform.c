/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-platform.h"

#include "gocl-device-wait.h"
#include "gocl-janitor.h"
#include "gocl-node-set.h"
#include "gocl-node.h"

#include <CL/cl_ext.h>
#include <string.h>

#define INSTALL_HINT                                                                               \
  "Install the OpenCL driver of your GPU, or PoCL (pocl-opencl-icd) to use the CPU"

#define FIELD(name, member)                                                                        \
  {                                                                                                \
    name, G_STRUCT_OFFSET (GoclDeviceInfo, member), G_SIZEOF_MEMBER (GoclDeviceInfo, member)       \
  }

typedef struct
{
  cl_device_info name;
  glong offset;
  gsize size;
} Field;

static const Field numbers[] = {
  FIELD (CL_DEVICE_PLATFORM, platform),
  FIELD (CL_DEVICE_TYPE, type),
  FIELD (CL_DEVICE_MAX_COMPUTE_UNITS, compute_units),
  FIELD (CL_DEVICE_MAX_CLOCK_FREQUENCY, clock_frequency),
  FIELD (CL_DEVICE_ADDRESS_BITS, address_bits),
  FIELD (CL_DEVICE_MEM_BASE_ADDR_ALIGN, base_alignment),
  FIELD (CL_DEVICE_GLOBAL_MEM_SIZE, global_memory_size),
  FIELD (CL_DEVICE_LOCAL_MEM_SIZE, local_memory_size),
  FIELD (CL_DEVICE_MAX_MEM_ALLOC_SIZE, max_allocation_size),
  FIELD (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, max_constant_size),
  FIELD (CL_DEVICE_MAX_WORK_GROUP_SIZE, max_work_group_size),
  FIELD (CL_DEVICE_MAX_WORK_ITEM_SIZES, max_work_item_sizes),
  FIELD (CL_DEVICE_HOST_UNIFIED_MEMORY, shares_host_memory),
  FIELD (CL_DEVICE_IMAGE_SUPPORT, supports_images),
};

static const Field texts[] = {
  FIELD (CL_DEVICE_NAME, name),
  FIELD (CL_DEVICE_VENDOR, vendor),
  FIELD (CL_DEVICE_VERSION, version),
  FIELD (CL_DEVICE_OPENCL_C_VERSION, c_version),
  FIELD (CL_DRIVER_VERSION, driver_version),
};

static void
release_device (gpointer id)
{
  clReleaseDevice (id);
}

/* A queue of PoCL 3.1 or 7.1 does not hold its sub-device, and the driver's threads may use and
 * release the queue at any time after Gocl has. So they would crash if the sub-device were released. */
static void
keep_device (gpointer id)
{
  static GHashTable *kept; /* the janitor's, for leak checkers to see */

  if (kept == NULL)
    kept = g_hash_table_new (NULL, NULL);
  g_hash_table_add (kept, id);
}

static void
clear_info (gpointer data)
{
  GoclDeviceInfo *info = data;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (G_STRUCT_MEMBER (gchar *, info, texts[i].offset));
  g_free (info->platform_name);
  g_free (info->address);
  g_strfreev (info->extensions);
  g_strfreev (info->quirk_names);
  if (info->owns_id)
    gocl_janitor_add (info->whole_id != NULL && gocl_has_quirk (info, GOCL_QUIRK_KEEP_SUB_DEVICES)
                          ? keep_device
                          : release_device,
                      info->id);
}

GoclDeviceInfo *
gocl_device_info_ref (GoclDeviceInfo *info)
{
  return g_atomic_rc_box_acquire (info);
}

void
gocl_device_info_unref (GoclDeviceInfo *info)
{
  g_atomic_rc_box_release_full (info, clear_info);
}

static guint
parse_version (const gchar *version)
{
  gchar *end = NULL;
  guint64 major;

  if (!g_str_has_prefix (version, "OpenCL "))
    return 0;
  major = g_ascii_strtoull (version + strlen ("OpenCL "), &end, 10);
  return (guint) (100 * major + (*end == '.' ? 10 * g_ascii_strtoull (end + 1, NULL, 10) : 0));
}

static gboolean
query_features (GoclDeviceInfo *info, GError **error)
{
  cl_device_svm_capabilities svm = 0;
  GError *shortage = NULL;

  if (info->version_number >= 120)
    gocl_cl_try (clGetDeviceInfo (info->id, CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
                                  sizeof info->max_sub_devices, &info->max_sub_devices, NULL),
                 &shortage);
  if (info->version_number >= 200)
    gocl_cl_try (clGetDeviceInfo (info->id, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL),
                 &shortage);
  info->supports_svm = (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;
  return gocl_cl_check_shortage (shortage, error);
}

static gboolean
find_whole (GoclDeviceInfo *info, GError **error)
{
  if (!gocl_has_quirk (info, GOCL_QUIRK_SUB_DEVICE_IMAGE_COMMANDS) &&
      !gocl_has_quirk (info, GOCL_QUIRK_KEEP_SUB_DEVICES))
    return TRUE;

  for (cl_device_id id = info->id, parent = NULL;; id = info->whole_id = parent)
    {
      cl_int status =
          clGetDeviceInfo (id, CL_DEVICE_PARENT_DEVICE, sizeof (cl_device_id), &parent, NULL);

      if (status != CL_SUCCESS || parent == NULL)
        return gocl_cl_check (status, error, "ask what %s is a part of", info->name);
    }
}

GoclDeviceInfo *
gocl_device_info_query (cl_device_id id, GError **error)
{
  g_autoptr (GoclDeviceInfo) info = g_atomic_rc_box_new0 (GoclDeviceInfo);
  g_autofree gchar *extensions = NULL;

  info->id = id;
  gocl_node_set_locate (info);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      gsize size = 0;
      g_autofree gpointer value =
          gocl_cl_query (GOCL_QUERY_DEVICE, id, NULL, numbers[i].name, &size, error);

      if (value == NULL)
        return NULL;
      memcpy (G_STRUCT_MEMBER_P (info, numbers[i].offset), value, MIN (size, numbers[i].size));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      gchar *text = gocl_cl_query_text (GOCL_QUERY_DEVICE, id, NULL, texts[i].name, error);

      if (text == NULL)
        return NULL;
      G_STRUCT_MEMBER (gchar *, info, texts[i].offset) = text;
    }

  extensions = gocl_cl_query_text (GOCL_QUERY_DEVICE, id, NULL, CL_DEVICE_EXTENSIONS, error);
  if (extensions == NULL)
    return NULL;
  info->platform_name =
      gocl_cl_query_text (GOCL_QUERY_PLATFORM, info->platform, NULL, CL_PLATFORM_NAME, error);
  if (info->platform_name == NULL)
    return NULL;

  info->extensions = g_regex_split_simple (" +", extensions, 0, 0);
  info->version_number = parse_version (info->version);
  info->base_alignment /= 8;
  if (!gocl_quirks_find (info->platform_name, info->driver_version, info->node != NULL,
                         &info->quirks, error))
    return NULL;
  info->quirk_names = gocl_quirks_dup_names (info->quirks);
  gocl_device_note_quirks (info);
  if (!gocl_has_quirk (info, GOCL_QUIRK_OVERSTATES_FEATURES) &&
      (!query_features (info, error) || !find_whole (info, error)))
    return NULL;
  return g_steal_pointer (&info);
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
      g_autoptr (GoclDeviceInfo) info = gocl_device_info_query (ids[i], error);

      if (info == NULL)
        return FALSE;
      info->platform_index = platform_index;
      if (info->node == NULL || gocl_node_get_loss (info->node) == NULL)
        g_ptr_array_add (all, g_steal_pointer (&info));
    }
  return TRUE;
}

GPtrArray *
gocl_platform_list_devices (GError **error)
{
  /* PoCL reports no devices to a second thread while the first is still starting it. */
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autoptr (GPtrArray) all = new_device_list ();
  g_autoptr (GError) fault = NULL;
  cl_platform_id platforms[GOCL_MAX_PLATFORMS];
  cl_uint n = 0;
  cl_int status;

  if (!gocl_node_set_start (error))
    return NULL;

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
    gocl_node_set_check (&fault);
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
  if (!gocl_node_set_check (&left_out))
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
    if (((GoclDeviceInfo *) all->pdata[i])->node != NULL)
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
      if (gocl_node_set_check (error))
        gocl_fail (error, GOCL_ERROR_NO_DEVICE, "No remote node has been named");
      return NULL;
    }

  chosen = new_device_list ();
  for (guint i = 0; i < all->len; i++)
    {
      GoclDeviceInfo *info = all->pdata[i];

      if (info->platform == remote->platform &&
          (info->node != NULL || type == CL_DEVICE_TYPE_DEFAULT || (info->type & type)))
        g_ptr_array_add (chosen, gocl_device_info_ref (info));
    }
  return chosen;
}

GPtrArray *
gocl_platform_choose_devices (GPtrArray *all,
                              cl_device_type type,
                              gint platform_index,
                              GError **error)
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
