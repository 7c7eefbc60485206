/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_ALL
gboolean gocl_remotes_set (const gchar *const *remotes, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_remotes_ignore_environment (GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_remotes_set_timeout (guint milliseconds, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_remotes_check (GError **error);
GOCL_AVAILABLE_IN_ALL
gint gocl_remotes_get_stdin (void);

G_END_DECLS
