/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_1_1
gint gocl_get_io_priority (void);
GOCL_AVAILABLE_IN_1_1
gint gocl_set_io_priority (gint priority);

G_END_DECLS
