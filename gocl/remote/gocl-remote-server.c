/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/remote/gocl-remote-server.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/remote/gocl-remote-proxy.h"

/* The driver has one connection for commands, and one on the next port for bulk data. */
#define N_RELAYS 2
#define PING_POLL (N_RELAYS * GOCL_RELAY_N_POLLS)

/* The longest sleep in milliseconds, so that a new timeout soon takes effect. */
#define MAX_SLEEP 500u

struct _GoclNode
{
  gchar *name;
  GSocketAddress *address; /* the one that answered */
  GSocket *servers[N_RELAYS];
  GoclRelay *relays[N_RELAYS];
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
gocl_node_set_timeout (guint milliseconds)
{
  g_atomic_int_set (&timeout, milliseconds);
}

guint
gocl_node_get_timeout (void)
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
static GoclNode *
connect_to (GInetAddress *host, guint port, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclNode) node = g_new0 (GoclNode, 1);

  node->address = g_inet_socket_address_new (host, port);
  for (guint i = 0; i < N_RELAYS; i++)
    {
      g_autoptr (GSocketAddress) address = g_inet_socket_address_new (host, port + i);

      node->servers[i] = new_socket (address, error);
      if (node->servers[i] == NULL ||
          !g_socket_connect (node->servers[i], address, cancellable, error))
        {
          if (i > 0)
            g_prefix_error (error, "Its second port, %u: ", port + i);
          return NULL;
        }
    }
  return g_steal_pointer (&node);
}

GoclNode *
gocl_node_connect (const gchar *host, guint port, GCancellable *cancellable, GError **error)
{
  g_autoptr (GResolver) resolver = g_resolver_get_default ();
  g_autolist (GInetAddress) hosts = g_resolver_lookup_by_name (resolver, host, cancellable, error);
  GoclNode *node = NULL;

  for (GList *link = hosts; node == NULL && link != NULL; link = link->next)
    node = connect_to (link->data, port, cancellable, link->next == NULL ? error : NULL);
  if (node != NULL)
    node->name = g_strdup_printf ("%s:%u", host, port);
  return node;
}

void
gocl_node_free (GoclNode *node)
{
  for (guint i = 0; i < N_RELAYS; i++)
    g_clear_object (&node->servers[i]);
  g_object_unref (node->address);
  g_free (node->name);
  g_free (node);
}

static void
hear (Ping *ping)
{
  ping->last_heard = g_get_monotonic_time ();
  ping->first_asked = 0;
}

static void
ask (GoclNode *node, Ping *ping, gint64 now)
{
  ping->last_asked = now;
  ping->is_sent = FALSE;
  ping->socket = new_socket (node->address, NULL);

  /* A lack of descriptors here is no fault of the node. */
  if (ping->socket == NULL)
    {
      hear (ping);
      return;
    }
  g_socket_set_blocking (ping->socket, FALSE);
  g_socket_connect (ping->socket, node->address, NULL, NULL);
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

/* The time runs from the first question, so that a pause of this process is not held against it. */
static gboolean
is_frozen (GoclNode *node, Ping *ping, gint64 limit)
{
  gint64 now = g_get_monotonic_time ();
  gint64 interval = limit / 4;

  if (now - ping->last_heard < interval)
    return FALSE;
  if (ping->first_asked == 0)
    ping->first_asked = now;
  if (ping->socket == NULL && now - ping->last_asked >= interval)
    ask (node, ping, now);
  return ping->first_asked != 0 && now - ping->first_asked >= limit - interval;
}

/* Returns the cause of the node's loss. */
static gchar *
carry_traffic (GoclNode *node, Ping *ping)
{
  guint limit = 0;

  for (;;)
    {
      guint new_limit = gocl_node_get_timeout ();
      struct pollfd polls[PING_POLL + 1];
      gboolean is_heard = FALSE;

      for (gsize i = 0; new_limit != limit && i < N_RELAYS; i++)
        gocl_relay_set_timeout (node->relays[i], new_limit);
      limit = new_limit;

      for (gsize i = 0; i < N_RELAYS; i++)
        gocl_relay_prepare (node->relays[i], &polls[i * GOCL_RELAY_N_POLLS]);
      polls[PING_POLL] =
          (struct pollfd){ .fd = ping->socket != NULL ? g_socket_get_fd (ping->socket) : -1,
                           .events = ping->is_sent ? POLLIN : POLLOUT };
      if (poll (polls, G_N_ELEMENTS (polls), (gint) MIN (limit / 16, MAX_SLEEP)) < 0)
        continue;

      for (gsize i = 0; i < N_RELAYS; i++)
        if (!gocl_relay_pump (node->relays[i], &polls[i * GOCL_RELAY_N_POLLS], &is_heard))
          return g_strdup ("the connection was closed");
      if (is_heard)
        hear (ping);
      if (polls[PING_POLL].revents != 0)
        continue_ping (ping);
      else if (is_frozen (node, ping, limit * G_TIME_SPAN_MILLISECOND))
        return g_strdup_printf ("it has not answered for %u ms", limit);
    }
}

static gpointer
run (gpointer data)
{
  GoclNode *node = data;
  Ping ping = { .last_heard = g_get_monotonic_time () };
  g_autofree gchar *cause = carry_traffic (node, &ping);

  g_clear_object (&ping.socket);
  g_atomic_pointer_set (&node->loss, g_error_new (GOCL_ERROR, GOCL_ERROR_DEVICE_LOST,
                                                  "The node %s is lost: %s", node->name, cause));
  while (!g_atomic_int_get (&node->is_in_use))
    g_usleep (GOCL_MIN_NODE_TIMEOUT * G_TIME_SPAN_MILLISECOND);

  /* In this order, every command has failed before the driver calls it complete. */
  gocl_relay_cut (node->relays, N_RELAYS);
  gocl_loss_declare_node (node);
  gocl_relay_retire (node->relays, N_RELAYS);
  return NULL;
}

guint
gocl_node_start (GoclNode *node, GError **error)
{
  guint port = gocl_relay_open (node->servers, node->relays, N_RELAYS, error);

  if (port != 0)
    g_thread_unref (g_thread_new ("gocl-node", run, node));
  return port;
}

void
gocl_node_set_in_use (GoclNode *node)
{
  g_atomic_int_set (&node->is_in_use, TRUE);
}

const GError *
gocl_node_get_loss (GoclNode *node)
{
  return g_atomic_pointer_get (&node->loss);
}
