/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gocl devices */

#include "tool.h"

/* Raised when a member of the JSON changes its meaning or goes away. */
#define JSON_VERSION 1

static const gchar *
get_type_name (GoclDeviceInfo *info)
{
  GoclDeviceType type = gocl_device_info_get_device_type (info);

  if (type == GOCL_DEVICE_TYPE_CPU)
    return "cpu";
  return type == GOCL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

static void
print_text (guint index, GoclDeviceInfo *info)
{
  const gchar *address = gocl_device_info_get_address (info);
  g_autofree gchar *memory =
      g_format_size_full (gocl_device_info_get_global_memory_size (info), G_FORMAT_SIZE_IEC_UNITS);
  g_autofree gchar *quirks = g_strjoinv (", ", (gchar **) gocl_device_info_get_quirks (info));

  printf ("%s%u: %s%s\n", index > 0 ? "\n" : "", index, gocl_device_info_get_name (info),
          gocl_device_info_is_default (info) ? " (default)" : "");
  printf ("   type      %s, %u compute units, %s\n", get_type_name (info),
          gocl_device_info_get_compute_units (info), memory);
  printf ("   location  %s\n", address != NULL ? address : "this machine");
  printf ("   platform  %s, driver %s\n", gocl_device_info_get_platform_name (info),
          gocl_device_info_get_driver_version (info));
  printf ("   version   %s\n", gocl_device_info_get_version (info));
  printf ("   quirks    %s\n", *quirks != '\0' ? quirks : "none");
}

static void
print_json_string (const gchar *text)
{
  g_autofree gchar *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  printf (valid != NULL ? "\"" : "null");
  if (valid == NULL)
    return;
  for (const guchar *c = (const guchar *) valid; *c != '\0'; c++)
    printf (*c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
  printf ("\"");
}

static void
print_json_list (const gchar *name, const gchar *const *items)
{
  printf (",\n   \"%s\": [", name);
  for (gsize i = 0; items[i] != NULL; i++)
    {
      printf ("%s", i > 0 ? ", " : "");
      print_json_string (items[i]);
    }
  printf ("]");
}

static void
print_json_device (guint index, GoclDeviceInfo *info)
{
  const gchar *texts[][2] = {
    { "name", gocl_device_info_get_name (info) },
    { "type", get_type_name (info) },
    { "address", gocl_device_info_get_address (info) },
    { "vendor", gocl_device_info_get_vendor (info) },
    { "platform", gocl_device_info_get_platform_name (info) },
    { "version", gocl_device_info_get_version (info) },
    { "driver_version", gocl_device_info_get_driver_version (info) },
  };
  const struct
  {
    const gchar *name;
    guint64 value;
  } numbers[] = {
    { "compute_units", gocl_device_info_get_compute_units (info) },
    { "global_memory_size", gocl_device_info_get_global_memory_size (info) },
    { "local_memory_size", gocl_device_info_get_local_memory_size (info) },
    { "max_allocation_size", gocl_device_info_get_max_allocation_size (info) },
    { "max_work_group_size", gocl_device_info_get_max_work_group_size (info) },
  };

  printf ("%s\n  {\"index\": %u, \"default\": %s", index > 0 ? "," : "", index,
          gocl_device_info_is_default (info) ? "true" : "false");
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      printf (",\n   \"%s\": ", texts[i][0]);
      print_json_string (texts[i][1]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    printf (",\n   \"%s\": %" G_GUINT64_FORMAT, numbers[i].name, numbers[i].value);
  printf (",\n   \"images\": %s", gocl_device_info_supports_images (info) ? "true" : "false");
  print_json_list ("extensions", gocl_device_info_get_extensions (info));
  print_json_list ("quirks", gocl_device_info_get_quirks (info));
  printf ("}");
}

gboolean
command_devices (gchar **words, GError **error)
{
  gboolean is_json = FALSE, has_default = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &is_json, "Print JSON", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) rest =
      tool_parse (words, NULL, "Lists the OpenCL devices.", entries, NULL, 0, error);
  g_autoptr (GPtrArray) devices = NULL;
  g_autoptr (GError) remote_error = NULL;

  if (rest == NULL)
    return FALSE;
  devices = gocl_list_devices_sync (NULL, error);

  if (is_json)
    printf ("{\"version\": %d, \"devices\": [", JSON_VERSION);
  for (guint i = 0; devices != NULL && i < devices->len; i++)
    {
      (is_json ? print_json_device : print_text) (i, devices->pdata[i]);
      has_default |= gocl_device_info_is_default (devices->pdata[i]);
    }
  if (is_json)
    printf ("]}\n");

  if (devices == NULL)
    return FALSE;
  if (!gocl_remotes_check (&remote_error))
    tool_print_error (remote_error);
  if (!has_default)
    (void) fputs ("gocl: There is no default, since GOCL_DEVICE matches no device\n", stderr);
  return TRUE;
}
