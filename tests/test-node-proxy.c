/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A relay between sockets of this test, which stand for the driver and the node. */

#include "gocl/remote/gocl-remote-proxy.h"

#include <gio/gnetworking.h>
#include <sys/wait.h>
#include <unistd.h>

/* It is never freed. */
static GoclProxy *proxy;

static gboolean
is_readable (gint fd)
{
  return poll (&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, 0) > 0;
}

static void
pump (void)
{
  struct pollfd polls[GOCL_PROXY_N_POLLS];
  gboolean is_heard = FALSE;

  gocl_proxy_prepare (proxy, polls);
  g_assert_no_errno (poll (polls, GOCL_PROXY_N_POLLS, -1));
  g_assert_true (gocl_proxy_pump (proxy, polls, &is_heard));
}

static gint
connect_and_send (guint port, gchar byte)
{
  const struct sockaddr_in address = { .sin_family = AF_INET,
                                       .sin_port = g_htons (port),
                                       .sin_addr.s_addr = g_htonl (INADDR_LOOPBACK) };
  gint fd = socket (AF_INET, SOCK_STREAM, 0);

  g_assert_no_errno (connect (fd, (const struct sockaddr *) &address, sizeof address));
  g_assert_cmpint (write (fd, &byte, 1), ==, 1);
  return fd;
}

static void
assert_receives (gint fd, gchar expected)
{
  gchar byte = 0;

  while (!is_readable (fd))
    pump ();
  g_assert_cmpint (read (fd, &byte, 1), ==, 1);
  g_assert_cmpint (byte, ==, expected);
}

static void
test_only_this_process_reaches_the_node (void)
{
  g_autoptr (GSocket) server = NULL;
  g_autoptr (GError) error = NULL;
  gint ends[2], driver, status;
  guint port;
  GPid child;

  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, ends));
  server = g_socket_new_from_fd (ends[0], NULL);
  port = gocl_proxy_open (&server, &proxy, 1, &error);
  g_assert_no_error (error);

  /* The other process comes first, and its connection waits to be accepted. */
  child = fork ();
  g_assert_no_errno (child);
  if (child == 0)
    _exit (connect_and_send (port, 'x') < 0);
  g_assert_no_errno (waitpid (child, &status, 0));
  g_assert_cmpint (status, ==, 0);

  driver = connect_and_send (port, 'a');
  assert_receives (ends[1], 'a');
  g_assert_cmpint (write (ends[1], "b", 1), ==, 1);
  assert_receives (driver, 'b');
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/node-proxy/only-this-process-reaches-the-node",
                   test_only_this_process_reaches_the_node);
  return g_test_run ();
}
