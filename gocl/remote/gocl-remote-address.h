/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The addresses of remote devices, as text. Nothing here touches the network or any state. */

#pragma once

#include <glib.h>

#define GOCL_DEFAULT_PORT 10998u
#define GOCL_MAX_HOST_LENGTH 253u

/* Entries in one list, and so the highest device number too. */
#define GOCL_MAX_REMOTES 256u

typedef struct
{
  gchar host[GOCL_MAX_HOST_LENGTH + 1]; /* in lower case */
  guint port;
  guint device;
} GoclAddress;

/* Reads "host[:port][/device]". @text may be any bytes. */
gboolean gocl_address_parse (const gchar *text, GoclAddress *address, GError **error);

/* An array of GoclAddress. An entry may hold several, parted by commas or white space. */
GArray *gocl_address_parse_list (const gchar *const *entries, GError **error);

/* "host:port/device". */
gchar *gocl_address_to_string (const GoclAddress *address);

gboolean gocl_address_has_same_node (const GoclAddress *a, const GoclAddress *b);
gboolean gocl_address_list_contains (GArray *list, const GoclAddress *address);
