/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

gboolean gocl_remotes_set (const gchar *const *remotes, GError **error);
gboolean gocl_remotes_set_timeout (guint milliseconds, GError **error);
gboolean gocl_remotes_check (GError **error);
gint gocl_remotes_get_stdin (void);

G_END_DECLS
