/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One TCP connection of PoCL's remote driver, forwarded through this process: the driver connects to
 * a loopback port, and the bytes go on to the node unread.
 *
 * Left to itself, the driver mishandles a broken connection. It reports the commands in flight as
 * complete, then reconnects in a loop that burns a core and leaks a descriptor at each turn, until
 * the process has none left. Through a proxy, Gocl hears of the break first, and decides what the
 * driver sees. A proxy belongs to one thread. */

#pragma once

#include <gio/gio.h>
#include <poll.h>

/* The entries that one proxy takes in a call of poll(). */
#define GOCL_PROXY_N_POLLS 2

typedef struct _GoclProxy GoclProxy;

/* Makes @n proxies on consecutive loopback ports, for the connected sockets @servers, of which the
 * first is for requests. Returns the first port, or 0. */
guint gocl_proxy_open (GSocket *const *servers, GoclProxy **proxies, guint n, GError **error);

/* Has the connection break if the network drops it silently, as a firewall may. */
void gocl_proxy_set_timeout (GoclProxy *proxy, guint milliseconds);

void gocl_proxy_prepare (GoclProxy *proxy, struct pollfd polls[GOCL_PROXY_N_POLLS]);

/* Moves what can be moved, and sets @is_heard if the node has sent something. Returns FALSE once
 * the connection is broken. */
gboolean gocl_proxy_pump (GoclProxy *proxy,
                          const struct pollfd polls[GOCL_PROXY_N_POLLS],
                          gboolean *is_heard);

/* Drops the node, and waits until the driver has noticed. From then on it treats the node's devices
 * as unavailable, and touches no memory of their commands. @n is at least two. */
void gocl_proxy_cut (GoclProxy *const *proxies, guint n);

/* Call this after gocl_proxy_cut(). It makes the driver return from the calls that wait for the node, then leaves its
 * threads asleep for good. */
void gocl_proxy_retire (GoclProxy *const *proxies, guint n);
