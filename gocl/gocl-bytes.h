/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_ALL
GBytes *gocl_allocate_bytes (gsize size, GError **error);

G_END_DECLS
