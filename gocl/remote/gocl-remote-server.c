/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/remote/gocl-remote-server.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/remote/gocl-remote-proxy.h"
#include "gocl/remote/gocl-remote-registry.h"
#include "gocl/util/gocl-thread.h"

/* The driver has one connection for commands, and one on the next port for bulk data. */
#define N_PROXIES 2
#define PING_POLL (N_PROXIES * GOCL_PROXY_N_POLLS)

/* The longest sleep in milliseconds, so that a new timeout soon takes effect. */
#define MAX_SLEEP 500u

struct _GoclRemoteServer
{
  gchar *name;
  GSocketAddress *address; /* the one that answered */
  GSocket *sockets[N_PROXIES];
  GoclProxy *proxies[N_PROXIES];
  gint is_in_use; /* atomic */
  GError *loss;   /* atomic */
};

/* Asks a silent node whether it lives, without speaking its protocol: pocld closes a connection
 * whose client has nothing more to say. It does so during a long kernel too, and through a tunnel,
 * but not while it is frozen. */
typedef struct
{
  GSocket *socket;
  gboolean is_sent;
  gint64 last_heard;
  gint64 first_asked; /* since it was last heard, or 0 */
  gint64 last_asked;
} Ping;

static guint timeout; /* atomic */

void
gocl_remote_server_set_timeout (guint milliseconds)
{
  g_atomic_int_set (&timeout, milliseconds);
}

guint
gocl_remote_server_get_timeout (void)
{
  return g_atomic_int_get (&timeout);
}

static GSocket *
new_socket (GSocketAddress *address, GError **error)
{
  return g_socket_new (g_socket_address_get_family (address), G_SOCKET_TYPE_STREAM,
                       G_SOCKET_PROTOCOL_TCP, error);
}

/* Not by GSocketClient, which would ask for a proxy, and so reach a host that nobody named. */
static GoclRemoteServer *
connect_to (GInetAddress *host, guint port, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclRemoteServer) server = g_new0 (GoclRemoteServer, 1);

  server->address = g_inet_socket_address_new (host, port);
  for (guint i = 0; i < N_PROXIES; i++)
    {
      g_autoptr (GSocketAddress) address = g_inet_socket_address_new (host, port + i);

      server->sockets[i] = new_socket (address, error);
      if (server->sockets[i] == NULL ||
          !g_socket_connect (server->sockets[i], address, cancellable, error))
        {
          if (i > 0)
            g_prefix_error (error, "Its second port, %u: ", port + i);
          return NULL;
        }
    }
  return g_steal_pointer (&server);
}

GoclRemoteServer *
gocl_remote_server_connect (const gchar *host,
                            guint port,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (GResolver) resolver = g_resolver_get_default ();
  g_autolist (GInetAddress) hosts = g_resolver_lookup_by_name (resolver, host, cancellable, error);
  GoclRemoteServer *server = NULL;

  for (GList *link = hosts; server == NULL && link != NULL; link = link->next)
    server = connect_to (link->data, port, cancellable, link->next == NULL ? error : NULL);
  if (server != NULL)
    server->name = g_strdup_printf ("%s:%u", host, port);
  return server;
}

void
gocl_remote_server_free (GoclRemoteServer *server)
{
  for (guint i = 0; i < N_PROXIES; i++)
    g_clear_object (&server->sockets[i]);
  g_object_unref (server->address);
  g_free (server->name);
  g_free (server);
}

static void
hear (Ping *ping)
{
  ping->last_heard = g_get_monotonic_time ();
  ping->first_asked = 0;
}

static void
ask (GoclRemoteServer *server, Ping *ping, gint64 now)
{
  ping->last_asked = now;
  ping->is_sent = FALSE;
  ping->socket = new_socket (server->address, NULL);

  /* If this process has no descriptors left, the node is not to blame. */
  if (ping->socket == NULL)
    {
      hear (ping);
      return;
    }
  g_socket_set_blocking (ping->socket, FALSE);
  g_socket_connect (ping->socket, server->address, NULL, NULL);
}

/* Takes the step for which the socket has become ready. */
static void
continue_ping (Ping *ping)
{
  gchar byte;

  if (!ping->is_sent)
    {
      ping->is_sent = g_socket_check_connect_result (ping->socket, NULL) &&
                      g_socket_shutdown (ping->socket, FALSE, TRUE, NULL);
      if (ping->is_sent)
        return;
    }
  else if (g_socket_receive (ping->socket, &byte, 1, NULL, NULL) == 0)
    hear (ping);
  g_clear_object (&ping->socket);
}

/* The time runs from the first ping, so that a pause of this process does not count as silence. */
static gboolean
is_frozen (GoclRemoteServer *server, Ping *ping, gint64 limit)
{
  gint64 now = g_get_monotonic_time ();
  gint64 interval = limit / 4;

  if (now - ping->last_heard < interval)
    return FALSE;
  if (ping->first_asked == 0)
    ping->first_asked = now;
  if (ping->socket == NULL && now - ping->last_asked >= interval)
    ask (server, ping, now);
  return ping->first_asked != 0 && now - ping->first_asked >= limit - interval;
}

/* Returns the cause of the node's loss. */
static gchar *
forward_traffic (GoclRemoteServer *server, Ping *ping)
{
  guint limit = 0;

  for (;;)
    {
      guint new_limit = gocl_remote_server_get_timeout ();
      struct pollfd polls[PING_POLL + 1];
      gboolean is_heard = FALSE;

      for (gsize i = 0; new_limit != limit && i < N_PROXIES; i++)
        gocl_proxy_set_timeout (server->proxies[i], new_limit);
      limit = new_limit;

      for (gsize i = 0; i < N_PROXIES; i++)
        gocl_proxy_prepare (server->proxies[i], &polls[i * GOCL_PROXY_N_POLLS]);
      polls[PING_POLL] =
          (struct pollfd){ .fd = ping->socket != NULL ? g_socket_get_fd (ping->socket) : -1,
                           .events = ping->is_sent ? POLLIN : POLLOUT };
      if (poll (polls, G_N_ELEMENTS (polls), (gint) MIN (limit / 16, MAX_SLEEP)) < 0)
        continue;

      for (gsize i = 0; i < N_PROXIES; i++)
        if (!gocl_proxy_pump (server->proxies[i], &polls[i * GOCL_PROXY_N_POLLS], &is_heard))
          return g_strdup ("the connection was closed");
      if (is_heard)
        hear (ping);
      if (polls[PING_POLL].revents != 0)
        continue_ping (ping);
      else if (is_frozen (server, ping, limit * G_TIME_SPAN_MILLISECOND))
        return g_strdup_printf ("it has not answered for %u ms", limit);
    }
}

static gpointer
run (gpointer data)
{
  GoclRemoteServer *server = data;
  Ping ping = { .last_heard = g_get_monotonic_time () };
  g_autofree gchar *cause = forward_traffic (server, &ping);

  g_clear_object (&ping.socket);
  g_atomic_pointer_set (&server->loss,
                        g_error_new (GOCL_ERROR, GOCL_ERROR_DEVICE_LOST, "The node %s is lost: %s",
                                     server->name, cause));
  while (!g_atomic_int_get (&server->is_in_use))
    g_usleep (GOCL_MIN_NODE_TIMEOUT * G_TIME_SPAN_MILLISECOND);

  /* In this order, every command has failed before the driver calls it complete. */
  gocl_proxy_cut (server->proxies, N_PROXIES);
  gocl_device_loss_declare_server (server);
  gocl_proxy_retire (server->proxies, N_PROXIES);
  return NULL;
}

guint
gocl_remote_server_start (GoclRemoteServer *server, GError **error)
{
  guint port = gocl_proxy_open (server->sockets, server->proxies, N_PROXIES, error);

  return port != 0 && gocl_thread_start ("gocl-node", run, server, error) ? port : 0;
}

void
gocl_remote_server_set_in_use (GoclRemoteServer *server)
{
  g_atomic_int_set (&server->is_in_use, TRUE);
}

const GError *
gocl_remote_server_get_loss (GoclRemoteServer *server)
{
  return g_atomic_pointer_get (&server->loss);
}
