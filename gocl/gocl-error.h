/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/engine/gocl-error-codes.h>

G_BEGIN_DECLS

GError *gocl_error_get_last (void);

G_END_DECLS
