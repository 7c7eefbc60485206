/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/driver/gocl-cl.h"
#include "gocl/gocl-error.h"

/* Takes @error, which is NULL after a success. */
void gocl_error_set_last (GError *error);

/* For an object that a script made with "new", which leaves it empty. Returns FALSE. */
gboolean gocl_error_not_constructed (gpointer object, const gchar *constructor, GError **error);
