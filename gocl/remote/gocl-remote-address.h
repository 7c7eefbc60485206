/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The addresses of remote devices, as text. Nothing here touches the network or any state. */

#pragma once

#include <glib.h>

#define GOCL_DEFAULT_PORT 10998u
#define GOCL_MAX_HOST_LENGTH 253u

/* The most entries in one list, which is also the highest device number. */
#define GOCL_MAX_REMOTES 256u

typedef struct
{
  gchar host[GOCL_MAX_HOST_LENGTH + 1]; /* in lower case */
  guint port;
  guint device;
} GoclRemoteAddress;

/* Reads "host[:port][/device]". @text may be any bytes. */
gboolean gocl_remote_address_parse (const gchar *text, GoclRemoteAddress *address, GError **error);

/* An array of GoclRemoteAddress. An entry may hold several, separated by commas or white space. */
GArray *gocl_remote_address_parse_list (const gchar *const *entries, GError **error);

/* "host:port/device". */
gchar *gocl_remote_address_to_string (const GoclRemoteAddress *address);

gboolean gocl_remote_address_has_same_node (const GoclRemoteAddress *a, const GoclRemoteAddress *b);
gboolean gocl_remote_address_list_contains (GArray *list, const GoclRemoteAddress *address);
