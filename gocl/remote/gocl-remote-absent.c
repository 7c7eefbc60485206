/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The registry of a library that was configured with --disable-remote. It has no remote devices. */

#include "gocl/remote/gocl-remote-registry.h"

#include <string.h>

static gint ignores_environment; /* atomic */

static gboolean
names_a_node (const gchar *entry)
{
  return entry != NULL && entry[strspn (entry, ", \t\r\n")] != '\0';
}

gboolean
gocl_remote_registry_choose (const gchar *const *entries, GError **error)
{
  for (gsize i = 0; entries != NULL && entries[i] != NULL; i++)
    if (names_a_node (entries[i]))
      return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                        "Gocl was built without support for remote nodes");
  return gocl_remote_registry_ignore_environment (error);
}

gboolean
gocl_remote_registry_ignore_environment (GError **error G_GNUC_UNUSED)
{
  g_atomic_int_set (&ignores_environment, TRUE);
  return TRUE;
}

gboolean
gocl_remote_registry_start (GError **error G_GNUC_UNUSED)
{
  return TRUE;
}

gboolean
gocl_remote_registry_check (GError **error)
{
  if (g_atomic_int_get (&ignores_environment) || !names_a_node (g_getenv ("GOCL_REMOTES")))
    return TRUE;
  return gocl_fail (error, GOCL_ERROR_NO_DEVICE,
                    "GOCL_REMOTES is set, but Gocl was built without support for remote nodes");
}

const GoclRemoteLocation *
gocl_remote_registry_locate (cl_device_id id G_GNUC_UNUSED)
{
  return NULL;
}

void
gocl_remote_registry_set_timeout (guint milliseconds G_GNUC_UNUSED)
{
}

gint
gocl_remote_registry_get_stdin (void)
{
  return 0;
}
