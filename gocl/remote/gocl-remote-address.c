/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/remote/gocl-remote-address.h"

#include "gocl/driver/gocl-cl.h"

#include <string.h>

#define HOST_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_"
#define SEPARATORS ", \t\r\n"
#define MAX_SHOWN_LENGTH 80

/* A node also listens on the port after its own. */
#define MAX_PORT (G_MAXUINT16 - 1)

static gboolean
refuse (const gchar *text, const gchar *cause, GError **error)
{
  g_autofree gchar *shown = g_utf8_make_valid (text, (gssize) strnlen (text, MAX_SHOWN_LENGTH));

  return gocl_invalid (error, "The remote '%s' is not of the form host[:port][/device]: %s", shown,
                       cause);
}

/* Reads the number after the character at *@text, and moves to its end. */
static gboolean
take_number (const gchar **text, guint min, guint max, guint *number)
{
  const gchar *digits = *text + 1;
  gsize length = strspn (digits, G_CSET_DIGITS);
  guint64 value = length > 0 ? g_ascii_strtoull (digits, NULL, 10) : G_MAXUINT64;

  *text = digits + length;
  *number = (guint) value;
  return value >= min && value <= max;
}

gboolean
gocl_remote_address_parse (const gchar *text, GoclRemoteAddress *address, GError **error)
{
  gsize length = strspn (text, HOST_CHARACTERS);
  const gchar *rest = text + length;

  *address = (GoclRemoteAddress){ .port = GOCL_DEFAULT_PORT };
  if (*text == '[' || strchr (text, ':') != strrchr (text, ':'))
    return refuse (text, "the remote driver takes no IPv6 number, so give a host name", error);
  if (*rest != '\0' && *rest != ':' && *rest != '/')
    return refuse (text, "a host has only ASCII letters, digits, '.', '-' and '_'", error);
  if (length == 0)
    return refuse (text, "the host is missing", error);
  if (length > GOCL_MAX_HOST_LENGTH)
    return refuse (text, "the host is longer than 253 characters", error);
  if (*rest == ':' && !take_number (&rest, 1, MAX_PORT, &address->port))
    return refuse (text, "the port is not a number from 1 to 65534", error);
  if (*rest == '/' && !take_number (&rest, 0, GOCL_MAX_REMOTES - 1, &address->device))
    return refuse (text, "the device is not a number from 0 to 255", error);
  if (*rest != '\0')
    return refuse (text, "something follows the number", error);

  for (gsize i = 0; i < length; i++)
    address->host[i] = g_ascii_tolower (text[i]);
  if (strcmp (address->host, "vsock") == 0)
    return refuse (text, "only TCP is supported", error);
  return TRUE;
}

static gboolean
append (GArray *list, const gchar *text, GError **error)
{
  GoclRemoteAddress address;

  if (!gocl_remote_address_parse (text, &address, error))
    return FALSE;
  if (gocl_remote_address_list_contains (list, &address))
    return gocl_invalid (error, "The remote %s:%u/%u is listed twice", address.host, address.port,
                         address.device);
  if (list->len == GOCL_MAX_REMOTES)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE, "There are too many remotes: the limit is %u",
                      GOCL_MAX_REMOTES);
  g_array_append_val (list, address);
  return TRUE;
}

GArray *
gocl_remote_address_parse_list (const gchar *const *entries, GError **error)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (GoclRemoteAddress));

  for (; entries != NULL && *entries != NULL; entries++)
    {
      g_auto (GStrv) parts = g_strsplit_set (*entries, SEPARATORS, -1);

      for (gchar **part = parts; *part != NULL; part++)
        if (**part != '\0' && !append (list, *part, error))
          return NULL;
    }
  return g_steal_pointer (&list);
}

gchar *
gocl_remote_address_to_string (const GoclRemoteAddress *address)
{
  return g_strdup_printf ("%s:%u/%u", address->host, address->port, address->device);
}

gboolean
gocl_remote_address_has_same_node (const GoclRemoteAddress *a, const GoclRemoteAddress *b)
{
  return a->port == b->port && strcmp (a->host, b->host) == 0;
}

gboolean
gocl_remote_address_list_contains (GArray *list, const GoclRemoteAddress *address)
{
  for (guint i = 0; i < list->len; i++)
    {
      const GoclRemoteAddress *other = &g_array_index (list, GoclRemoteAddress, i);

      if (gocl_remote_address_has_same_node (other, address) && other->device == address->device)
        return TRUE;
    }
  return FALSE;
}
