/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One pocld server, and the thread that forwards its traffic and notices when it dies or freezes.
 * A node that has been started is never freed, since the driver never forgets it. */

#pragma once

#include "gocl/driver/gocl-device-query.h"

/* How long any node may leave Gocl without an answer, in milliseconds. 0 until it is set. */
void gocl_remote_server_set_timeout (guint timeout);
guint gocl_remote_server_get_timeout (void);

/* Waits for the network. */
GoclRemoteServer *gocl_remote_server_connect (const gchar *host,
                                              guint port,
                                              GCancellable *cancellable,
                                              GError **error);

/* For a node that has not been started. */
void gocl_remote_server_free (GoclRemoteServer *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclRemoteServer, gocl_remote_server_free)

/* Returns the loopback port at which the driver reaches it, or 0. */
guint gocl_remote_server_start (GoclRemoteServer *server, GError **error);

/* Says that the driver has started. Before that, it must not learn of a loss. */
void gocl_remote_server_set_in_use (GoclRemoteServer *server);

/* Why the node is lost, or NULL. It is set before the driver knows, and never changes. */
const GError *gocl_remote_server_get_loss (GoclRemoteServer *server);
