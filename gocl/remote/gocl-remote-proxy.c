/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/remote/gocl-remote-proxy.h"

#include "gocl/driver/gocl-cl.h"
#include "gocl/remote/gocl-pocl-writer-thread.h"

#include <errno.h>
#include <gio/gnetworking.h>
#include <linux/filter.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BUFFER_SIZE ((gsize) 256 * 1024)
#define MAX_MESSAGE_SIZE 1024 /* of one that carries no data */
#define PORT_ATTEMPTS 32
#define DESCRIPTORS "/proc/self/fd"
#define MAX_KEEPALIVE_TIME 32767u

/* In milliseconds: the silence that shows that the driver has finished writing, and the longest
 * wait for it to react. */
#define QUIET_TIME 100
#define REACTION_TIME 2000

/* Bytes that were received and are not yet sent on. */
typedef struct
{
  guint8 *data;
  gsize start;
  gsize end;
} Backlog;

/* Never freed: the driver keeps a connection to the listener until the process ends. */
struct _GoclProxy
{
  GSocket *listener;
  guint port;
  GSocket *server;
  gint driver; /* -1 until it has connected */
  Backlog to_server;
  Backlog to_driver;
  gboolean carries_requests; /* for which callers wait */
  GoclWriterThread writer_thread;
};

static GSocket *
listen_on (guint *port, GError **error)
{
  g_autoptr (GInetAddress) loopback = g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new (loopback, *port);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GSocket) listener =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

  if (listener == NULL || !g_socket_bind (listener, wanted, FALSE, error) ||
      !g_socket_listen (listener, error) ||
      (bound = g_socket_get_local_address (listener, error)) == NULL)
    return NULL;
  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  return g_steal_pointer (&listener);
}

static GPtrArray *
listen_in_a_row (guint n, guint *first_port, GError **error)
{
  g_autoptr (GPtrArray) listeners = g_ptr_array_new_with_free_func (g_object_unref);

  *first_port = 0;
  for (guint i = 0; i < n; i++)
    {
      guint port = MIN (*first_port + i, G_MAXUINT16);
      GSocket *listener = listen_on (&port, error);

      if (listener == NULL)
        return NULL;
      g_ptr_array_add (listeners, listener);
      *first_port = port - i;
    }
  return g_steal_pointer (&listeners);
}

static void
send_at_once (gint fd)
{
  const gint yes = 1;

  setsockopt (fd, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
}

guint
gocl_proxy_open (GSocket *const *servers, GoclProxy **proxies, guint n, GError **error)
{
  g_autoptr (GPtrArray) listeners = NULL;
  g_autoptr (GDir) descriptors = g_dir_open (DESCRIPTORS, 0, error);
  guint port = 0;

  if (descriptors == NULL)
    return 0;
  for (guint i = 1; listeners == NULL && i <= PORT_ATTEMPTS; i++)
    listeners = listen_in_a_row (n, &port, i == PORT_ATTEMPTS ? error : NULL);
  if (listeners == NULL)
    return 0;

  for (guint i = 0; i < n; i++)
    {
      proxies[i] = g_new (GoclProxy, 1);
      *proxies[i] = (GoclProxy){ .listener = g_object_ref (listeners->pdata[i]),
                                 .port = port + i,
                                 .server = g_object_ref (servers[i]),
                                 .driver = -1,
                                 .carries_requests = i == 0,
                                 .writer_thread.stat = -1,
                                 .to_server.data = g_malloc (BUFFER_SIZE),
                                 .to_driver.data = g_malloc (BUFFER_SIZE) };
      send_at_once (g_socket_get_fd (servers[i]));
    }
  return port;
}

void
gocl_proxy_set_timeout (GoclProxy *proxy, guint milliseconds)
{
  gint seconds = (gint) CLAMP (milliseconds / 4000, 1, MAX_KEEPALIVE_TIME);

  g_socket_set_keepalive (proxy->server, TRUE);
  g_socket_set_option (proxy->server, IPPROTO_TCP, TCP_KEEPIDLE, seconds, NULL);
  g_socket_set_option (proxy->server, IPPROTO_TCP, TCP_KEEPINTVL, seconds, NULL);

  /* Wait twice as long, so that the ping detects a frozen node first, with a better message. */
  g_socket_set_option (proxy->server, IPPROTO_TCP, TCP_USER_TIMEOUT, (gint) (2 * milliseconds),
                       NULL);
}

/* A listener that is deaf neither accepts nor refuses connections, so a client waits. */
static void
set_deaf (GoclProxy *proxy, gboolean is_deaf)
{
  static struct sock_filter drop_all = BPF_STMT (BPF_RET | BPF_K, 0);
  const struct sock_fprog program = { 1, &drop_all };

  setsockopt (g_socket_get_fd (proxy->listener), SOL_SOCKET,
              is_deaf ? SO_ATTACH_FILTER : SO_DETACH_FILTER, &program, sizeof program);
}

/* A socket of this process that connects to @proxy from @port, in network order or 0 for any. */
static gint
find_own_client (GoclProxy *proxy, in_port_t port)
{
  g_autoptr (GDir) descriptors = g_dir_open (DESCRIPTORS, 0, NULL);
  const in_addr_t loopback = g_htonl (INADDR_LOOPBACK);
  const gchar *name;

  while (descriptors != NULL && (name = g_dir_read_name (descriptors)) != NULL)
    {
      gint fd = (gint) g_ascii_strtoll (name, NULL, 10);
      struct sockaddr_in own = { 0 }, peer = { 0 };
      socklen_t size = sizeof peer;

      /* Unlike getpeername(), this answers while the socket is still connecting. */
      if (getsockopt (fd, SOL_SOCKET, SO_PEERNAME, &peer, &size) == 0 &&
          peer.sin_family == AF_INET && peer.sin_addr.s_addr == loopback &&
          peer.sin_port == g_htons (proxy->port) &&
          getsockname (fd, (struct sockaddr *) &own, &size) == 0 &&
          (port == 0 || own.sin_port == port))
        return fd;
    }
  return -1;
}

/* Another process must not reach the node through this one. */
static void
accept_driver (GoclProxy *proxy)
{
  struct sockaddr_in peer = { 0 };
  socklen_t size = sizeof peer;
  gint fd = accept4 (g_socket_get_fd (proxy->listener), (struct sockaddr *) &peer, &size,
                     SOCK_CLOEXEC | SOCK_NONBLOCK);

  if (fd < 0)
    return;
  if (peer.sin_addr.s_addr != g_htonl (INADDR_LOOPBACK) ||
      find_own_client (proxy, peer.sin_port) < 0)
    {
      close (fd);
      return;
    }

  proxy->driver = fd;
  send_at_once (proxy->driver);
  set_deaf (proxy, TRUE);
  if (proxy->carries_requests)
    gocl_writer_thread_init (&proxy->writer_thread);
}

static gboolean
is_empty (const Backlog *backlog)
{
  return backlog->start == backlog->end;
}

static struct pollfd
poll_for (gint fd, const Backlog *from_it, const Backlog *to_it)
{
  return (struct pollfd){ .fd = fd,
                          .events = (gshort) ((is_empty (from_it) ? POLLIN : 0) |
                                              (is_empty (to_it) ? 0 : POLLOUT)) };
}

void
gocl_proxy_prepare (GoclProxy *proxy, struct pollfd polls[GOCL_PROXY_N_POLLS])
{
  polls[0] = poll_for (g_socket_get_fd (proxy->server), &proxy->to_driver, &proxy->to_server);
  polls[1] = poll_for (proxy->driver >= 0 ? proxy->driver : g_socket_get_fd (proxy->listener),
                       &proxy->to_server, &proxy->to_driver);
}

static gboolean
may_retry (void)
{
  return errno == EAGAIN || errno == EINTR;
}

/* On the connection for bulk data, both ends hold a small write back until the one before it has
 * been acknowledged, which the kernel would put off for 40 ms. On the one for requests, their
 * buffers of 4 KiB do that to a large write, such as an image's pixels. The setting does not last. */
static void
acknowledge_at_once (gint fd)
{
  const gint yes = 1;

  setsockopt (fd, IPPROTO_TCP, TCP_QUICKACK, &yes, sizeof yes);
}

static gboolean
take_in (const struct pollfd *from, Backlog *backlog)
{
  gssize n;

  if (from->revents & (POLLERR | POLLHUP))
    return FALSE;
  if (!(from->revents & POLLIN))
    return TRUE;

  n = recv (from->fd, backlog->data, BUFFER_SIZE, 0);
  backlog->start = 0;
  backlog->end = MAX (n, 0);
  return n > 0 || (n < 0 && may_retry ());
}

static gboolean
pass_on (Backlog *backlog, gint to)
{
  gssize n;

  if (is_empty (backlog))
    return TRUE;

  n = send (to, backlog->data + backlog->start, backlog->end - backlog->start, MSG_NOSIGNAL);
  backlog->start += MAX (n, 0);
  return n >= 0 || may_retry ();
}

gboolean
gocl_proxy_pump (GoclProxy *proxy,
                 const struct pollfd polls[GOCL_PROXY_N_POLLS],
                 gboolean *is_heard)
{
  gsize received[GOCL_PROXY_N_POLLS];

  if (proxy->driver < 0)
    {
      if (polls[1].revents != 0)
        accept_driver (proxy);
      return polls[0].revents == 0;
    }

  /* Room to send is a sign of life too, since the node must have read something. */
  *is_heard |= polls[0].revents != 0;
  if (!take_in (&polls[1], &proxy->to_server) || !pass_on (&proxy->to_server, polls[0].fd) ||
      !take_in (&polls[0], &proxy->to_driver))
    return FALSE;

  received[0] = proxy->to_driver.end;
  received[1] = proxy->to_server.end;
  for (guint i = 0; i < GOCL_PROXY_N_POLLS; i++)
    if ((polls[i].revents & POLLIN) && (!proxy->carries_requests || received[i] > MAX_MESSAGE_SIZE))
      acknowledge_at_once (polls[i].fd);
  if (proxy->carries_requests && (polls[0].revents & POLLIN))
    gocl_writer_thread_await (&proxy->writer_thread);
  return pass_on (&proxy->to_driver, proxy->driver);
}

/* Discards what the driver sends, until it hangs up or has sent nothing for @milliseconds. */
static void
discard (GoclProxy *const *proxies, guint n, gint milliseconds)
{
  g_autofree struct pollfd *polls = g_new0 (struct pollfd, n);
  guint n_open = 0;

  for (guint i = 0; i < n; i++)
    {
      polls[i] = (struct pollfd){ .fd = proxies[i]->driver, .events = POLLIN };
      n_open += polls[i].fd >= 0;
    }

  while (n_open > 0 && TEMP_FAILURE_RETRY (poll (polls, n, milliseconds)) > 0)
    for (guint i = 0; i < n; i++)
      if (polls[i].revents != 0 &&
          recv (polls[i].fd, proxies[i]->to_server.data, BUFFER_SIZE, 0) <= 0)
        {
          polls[i].fd = -1;
          n_open--;
        }
}

static void
hang_up (GoclProxy *proxy)
{
  if (proxy->driver >= 0)
    shutdown (proxy->driver, SHUT_WR);
  discard (&proxy, 1, REACTION_TIME);
}

static void
await_reader (GoclProxy *proxy)
{
  gint fd = find_own_client (proxy, 0), unread = 0;

  for (guint waited = 0; waited < REACTION_TIME && ioctl (fd, FIONREAD, &unread) == 0 && unread > 0;
       waited++)
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

void
gocl_proxy_cut (GoclProxy *const *proxies, guint n)
{
  for (guint i = 0; i < n; i++)
    g_socket_close (proxies[i]->server, NULL);

  /* The driver spins for ever on a command that it could not write to the end. */
  await_reader (proxies[0]);
  discard (proxies, n, QUIET_TIME);
  for (guint i = 1; i < n; i++)
    hang_up (proxies[i]);
}

/* A failed attempt to reconnect makes the driver give up all that is in flight, on any connection.
 * It costs the driver a descriptor. */
static void
fail_attempt (GoclProxy *proxy)
{
  for (guint waited = 0; proxy->driver >= 0 && waited < REACTION_TIME; waited++)
    {
      gint attempt = find_own_client (proxy, 0);

      if (attempt >= 0 && shutdown (attempt, SHUT_RDWR) == 0)
        return;
      g_usleep (G_TIME_SPAN_MILLISECOND);
    }
}

static gboolean
has_late_request (GoclProxy *proxy)
{
  struct pollfd input = { .fd = proxy->driver, .events = POLLIN };

  if (TEMP_FAILURE_RETRY (poll (&input, 1, REACTION_TIME)) <= 0 ||
      recv (proxy->driver, proxy->to_server.data, BUFFER_SIZE, 0) <= 0)
    return FALSE;
  discard (&proxy, 1, QUIET_TIME);
  gocl_writer_thread_await (&proxy->writer_thread);
  return TRUE;
}

/* The driver allocates and frees under a lock, so each call that it gives up may let another
 * through, which can be given up only if it could be sent. So the connection for requests goes
 * last. The final attempts to reconnect succeed, and wait for ever for a greeting. */
void
gocl_proxy_retire (GoclProxy *const *proxies, guint n)
{
  do
    fail_attempt (proxies[n - 1]);
  while (has_late_request (proxies[0]));
  hang_up (proxies[0]);
  fail_attempt (proxies[0]);

  for (guint i = 0; i < n; i++)
    {
      set_deaf (proxies[i], FALSE);
      gocl_writer_thread_clear (&proxies[i]->writer_thread);
      if (proxies[i]->driver >= 0)
        close (proxies[i]->driver);
      g_clear_pointer (&proxies[i]->to_server.data, g_free);
      g_clear_pointer (&proxies[i]->to_driver.data, g_free);
    }
}
