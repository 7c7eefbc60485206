/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "nodes.h"

#include <gocl/gocl.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_NODES 64
#define FIRST_PORT 11000
#define PORTS_PER_NODE 10
#define SERVER_NICENESS 5

static gchar *pocld; /* set only inside the namespace */
static GPid pids[MAX_NODES];

static gboolean
raise_loopback (void)
{
  struct ifreq request = { .ifr_name = "lo", .ifr_flags = IFF_UP };
  gint fd = socket (AF_INET, SOCK_DGRAM, 0);
  gboolean is_up = ioctl (fd, SIOCSIFFLAGS, &request) == 0;

  close (fd);
  return is_up;
}

/* An ordinary user needs a user namespace too, and stays who they are in it. */
static gboolean
unshare_as_user (void)
{
  g_autofree gchar *user = g_strdup_printf ("%u %u 1", getuid (), getuid ());
  g_autofree gchar *group = g_strdup_printf ("%u %u 1", getgid (), getgid ());
  const gchar *files[][2] = { { "/proc/self/setgroups", "deny" },
                              { "/proc/self/uid_map", user },
                              { "/proc/self/gid_map", group } };
  gboolean ok = unshare (CLONE_NEWUSER | CLONE_NEWNET) == 0;

  for (gsize i = 0; ok && i < G_N_ELEMENTS (files); i++)
    ok = g_file_set_contents_full (files[i][0], files[i][1], -1, G_FILE_SET_CONTENTS_NONE, 0, NULL);
  return ok;
}

const gchar *
nodes_enter_namespace (void)
{
  const gchar *prefix = g_getenv ("GOCL_TEST_POCL_PREFIX");
  g_autofree gchar *server = NULL;
  g_autofree gchar *vendors = NULL;

  if (prefix == NULL || *prefix == '\0')
    return "GOCL_TEST_POCL_PREFIX does not name an installation of pocl-remote and pocl-cpu";
  server = g_build_filename (prefix, "bin", "pocld", NULL);
  if (!g_file_test (server, G_FILE_TEST_IS_EXECUTABLE))
    return "GOCL_TEST_POCL_PREFIX has no bin/pocld";
  if ((unshare (CLONE_NEWNET) != 0 && !unshare_as_user ()) || !raise_loopback ())
    return "A network namespace cannot be made here";

  pocld = g_steal_pointer (&server);
  vendors = g_build_filename (prefix, "etc", "OpenCL", "vendors", NULL);
  g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  g_unsetenv ("OPENCL_LAYERS");
  g_unsetenv ("GOCL_DEVICE");
  g_unsetenv ("GOCL_REMOTES");
  return NULL;
}

static void
set_up_server (gpointer data)
{
  gint core = *(gint *) data;
  cpu_set_t cores;

  prctl (PR_SET_PDEATHSIG, SIGKILL);
  sched_getaffinity (0, sizeof cores, &cores);
  for (gint i = 0, n_seen = 0; core >= 0 && i < CPU_SETSIZE; i++)
    if (CPU_ISSET (i, &cores) && n_seen++ != core)
      CPU_CLR (i, &cores);
  sched_setaffinity (0, sizeof cores, &cores);

  /* On a machine of its own, it would not keep the client from its cores. */
  if (core >= 0)
    setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + SERVER_NICENESS);
}

static guint
get_port (guint index)
{
  return FIRST_PORT + PORTS_PER_NODE * index;
}

void
nodes_start_full (guint index, guint n_devices, gint core)
{
  g_autofree gchar *port = g_strdup_printf ("%u", get_port (index));
  g_autoptr (GString) devices = g_string_new ("cpu");
  const gchar *argv[] = { pocld, "-a", "127.0.0.1", "-p", port, NULL };
  g_auto (GStrv) environment = g_get_environ ();
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (pocld);
  for (guint i = 1; i < n_devices; i++)
    g_string_append (devices, " cpu");
  environment = g_environ_setenv (environment, "POCL_DEVICES", devices->str, TRUE);
  environment = g_environ_setenv (environment, "POCL_CPU_MAX_CU_COUNT", "1", TRUE);
  environment = g_environ_setenv (environment, "POCLD_ALLOW_CLIENT_RECONNECT", "1", TRUE);

  g_spawn_async (NULL, (gchar **) argv, environment,
                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                     G_SPAWN_STDERR_TO_DEV_NULL,
                 set_up_server, &core, &pids[index], &error);
  g_assert_no_error (error);
}

void
nodes_await (guint index)
{
  g_autoptr (GSocketAddress) address =
      g_inet_socket_address_new_from_string ("127.0.0.1", get_port (index) + 1);

  for (;;)
    {
      g_autoptr (GSocket) socket =
          g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);

      if (g_socket_connect (socket, address, NULL, NULL))
        return;
      g_usleep (5 * G_TIME_SPAN_MILLISECOND);
    }
}

void
nodes_start (guint n)
{
  for (guint i = 0; i < n; i++)
    nodes_start_full (i, 1, -1);
  for (guint i = 0; i < n; i++)
    nodes_await (i);
}

const gchar *
nodes_address (guint index)
{
  g_autofree gchar *address = g_strdup_printf ("127.0.0.1:%u", get_port (index));

  return g_intern_string (address);
}

void
nodes_use (guint n)
{
  const gchar *remotes[MAX_NODES + 1] = { NULL };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < n; i++)
    remotes[i] = nodes_address (i);
  gocl_remotes_set (remotes, &error);
  g_assert_no_error (error);
}

void
nodes_signal (guint index, gint signal_number)
{
  siginfo_t change;

  g_assert_cmpint (pids[index], >, 0);
  g_assert_no_errno (kill (pids[index], signal_number));
  if (signal_number != SIGCONT)
    g_assert_no_errno (TEMP_FAILURE_RETRY (waitid (
        P_PID, pids[index], &change, WNOWAIT | (signal_number == SIGSTOP ? WSTOPPED : WEXITED))));
}
