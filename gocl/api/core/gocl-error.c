/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-error-private.h"

static GPrivate last_error = G_PRIVATE_INIT ((GDestroyNotify) g_error_free);

/**
 * gocl_error_get_last:
 *
 * Tells why the latest call on this thread failed, of the four that have no #GError:
 * gocl_program_new(), gocl_program_new_from_file_sync(), gocl_program_build_sync() and
 * gocl_program_get_kernel().
 *
 * Returns: (transfer full) (nullable): a copy of the error, or %NULL if that call succeeded
 */
GError *
gocl_error_get_last (void)
{
  GError *error = g_private_get (&last_error);

  return error != NULL ? g_error_copy (error) : NULL;
}

void
gocl_error_set_last (GError *error)
{
  g_private_replace (&last_error, error);
}

gboolean
gocl_error_not_constructed (gpointer object, const gchar *constructor, GError **error)
{
  return gocl_invalid (error, "This %s is empty: make one with %s()", G_OBJECT_TYPE_NAME (object),
                       constructor);
}
