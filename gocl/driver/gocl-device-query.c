/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/driver/gocl-device-query.h"

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/util/gocl-reaper.h"

#include <string.h>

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
  static GHashTable *kept; /* the reaper's, for leak checkers to see */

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
    gocl_reaper_add (info->root_id != NULL && gocl_has_quirk (info, GOCL_QUIRK_KEEP_SUB_DEVICES)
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
  cl_bool has_pipes = info->version_number >= 200 && info->version_number < 300;
  GError *oom_error = NULL;

  if (info->version_number >= 120)
    gocl_cl_try (clGetDeviceInfo (info->id, CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
                                  sizeof info->max_sub_devices, &info->max_sub_devices, NULL),
                 &oom_error);
  if (info->version_number >= 200)
    gocl_cl_try (clGetDeviceInfo (info->id, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL),
                 &oom_error);
  info->supports_svm = (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;

  /* OpenCL 3.0 made pipes optional. */
  if (info->version_number >= 300)
    gocl_cl_try (
        clGetDeviceInfo (info->id, CL_DEVICE_PIPE_SUPPORT, sizeof has_pipes, &has_pipes, NULL),
        &oom_error);
  if (has_pipes)
    gocl_cl_try (clGetDeviceInfo (info->id, CL_DEVICE_PIPE_MAX_PACKET_SIZE,
                                  sizeof info->max_pipe_packet_size, &info->max_pipe_packet_size,
                                  NULL),
                 &oom_error);
  return gocl_cl_check_oom (oom_error, error);
}

static gboolean
find_root (GoclDeviceInfo *info, GError **error)
{
  if (!gocl_has_quirk (info, GOCL_QUIRK_SUB_DEVICE_IMAGE_COMMANDS) &&
      !gocl_has_quirk (info, GOCL_QUIRK_KEEP_SUB_DEVICES))
    return TRUE;

  for (cl_device_id id = info->id, parent = NULL;; id = info->root_id = parent)
    {
      cl_int status =
          clGetDeviceInfo (id, CL_DEVICE_PARENT_DEVICE, sizeof (cl_device_id), &parent, NULL);

      if (status != CL_SUCCESS || parent == NULL)
        return gocl_cl_check (status, error, "ask what %s is a part of", info->name);
    }
}

GoclDeviceInfo *
gocl_device_info_query (cl_device_id id, const GoclRemoteLocation *remote, GError **error)
{
  g_autoptr (GoclDeviceInfo) info = g_atomic_rc_box_new0 (GoclDeviceInfo);
  g_autofree gchar *extensions = NULL;

  info->id = id;
  if (remote != NULL)
    {
      info->server = remote->server;
      info->ops = remote->ops;
      info->address = g_strdup (remote->address);
    }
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
  if (!gocl_quirks_find (info->platform_name, info->driver_version, info->server != NULL,
                         &info->quirks, error))
    return NULL;
  info->quirk_names = gocl_quirks_dup_names (info->quirks);
  gocl_device_note_quirks (info);
  if (!gocl_has_quirk (info, GOCL_QUIRK_OVERSTATES_FEATURES) &&
      (!query_features (info, error) || !find_root (info, error)))
    return NULL;
  return g_steal_pointer (&info);
}
