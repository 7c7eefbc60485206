/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-binary-envelope.h"

#include <string.h>

#define MAGIC "GOCL"
#define DIGEST_SIZE 32

typedef struct
{
  gchar magic[4];
  guint32 version;
  guint8 digest[DIGEST_SIZE];
} Head;

static void
compute_digest (gconstpointer data, gsize size, guint8 digest[DIGEST_SIZE])
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize room = DIGEST_SIZE;

  g_checksum_update (checksum, data, (gssize) size);
  g_checksum_get_digest (checksum, digest, &room);
}

static GVariant *
swap_if_big_endian (GVariant *value)
{
  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (value) : g_variant_ref (value);
}

GBytes *
gocl_binary_envelope_wrap (GVariant *content)
{
  g_autoptr (GVariant) stored = swap_if_big_endian (content);
  gsize size = g_variant_get_size (stored);
  Head *head = g_malloc (sizeof (Head) + size);

  *head = (Head){ .magic = MAGIC, .version = GUINT32_TO_LE (GOCL_BINARY_ENVELOPE_VERSION) };
  g_variant_store (stored, head + 1);
  compute_digest (head + 1, size, head->digest);
  return g_bytes_new_take (head, sizeof (Head) + size);
}

static gboolean
read_head (GBytes *bytes, Head *head, GError **error)
{
  gconstpointer data = g_bytes_get_region (bytes, sizeof (Head), 0, 1);

  if (data == NULL || memcmp (data, MAGIC, sizeof head->magic) != 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   "The data is not a binary that Gocl has saved");
      return FALSE;
    }

  memcpy (head, data, sizeof (Head));
  if (GUINT32_FROM_LE (head->version) == GOCL_BINARY_ENVELOPE_VERSION)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               "The binary has format %u, but this Gocl reads format %u",
               GUINT32_FROM_LE (head->version), GOCL_BINARY_ENVELOPE_VERSION);
  return FALSE;
}

gboolean
gocl_binary_envelope_check_header (GBytes *bytes, GError **error)
{
  Head head;

  return read_head (bytes, &head, error);
}

GVariant *
gocl_binary_envelope_unwrap (GBytes *bytes, const GVariantType *type, GError **error)
{
  g_autoptr (GBytes) rest = NULL;
  g_autoptr (GVariant) stored = NULL;
  guint8 digest[DIGEST_SIZE];
  Head head;

  if (!read_head (bytes, &head, error))
    return NULL;

  rest = g_bytes_new_from_bytes (bytes, sizeof head, g_bytes_get_size (bytes) - sizeof head);
  compute_digest (g_bytes_get_data (rest, NULL), g_bytes_get_size (rest), digest);
  if (memcmp (digest, head.digest, sizeof digest) != 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   "The binary is damaged or cut short: its checksum is wrong");
      return NULL;
    }

  stored = g_variant_ref_sink (g_variant_new_from_bytes (type, rest, FALSE));
  return swap_if_big_endian (stored);
}
