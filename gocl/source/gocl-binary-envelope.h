/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The envelope of stored binaries. Drivers crash on a damaged one, so none may reach them unchecked.
 * It is 4 bytes of magic, a version of 4 bytes, a SHA-256 of the rest, and a little-endian GVariant. */

#pragma once

#include <gio/gio.h>

/* Raise it whenever what is stored, or how a program is built, changes. */
#define GOCL_BINARY_ENVELOPE_VERSION 1u

GBytes *gocl_binary_envelope_wrap (GVariant *content);

/* Checks all that can be checked without reading the whole. */
gboolean gocl_binary_envelope_check_header (GBytes *bytes, GError **error);

GVariant *gocl_binary_envelope_unwrap (GBytes *bytes, const GVariantType *type, GError **error);
