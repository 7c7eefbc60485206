/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

GBytes *gocl_allocate_bytes (gsize size, GError **error);

G_END_DECLS
