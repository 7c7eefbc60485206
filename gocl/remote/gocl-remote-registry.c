/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/remote/gocl-remote-registry.h"

#include "gocl/remote/gocl-coherence.h"
#include "gocl/remote/gocl-pocl-driver.h"
#include "gocl/remote/gocl-pocl-preflight.h"
#include "gocl/remote/gocl-remote-address.h"
#include "gocl/remote/gocl-remote-server.h"
#include "gocl/util/gocl-thread.h"

#include <string.h>

/* A node, or the attempt to reach it. */
typedef struct
{
  GArray *addresses; /* of its devices */
  GCancellable *cancellable;
  GAsyncQueue *done;
  GoclRemoteServer *server;
  guint proxy_port;
  GError *failure;
  GPtrArray *ids;                /* in the order of the addresses */
  GoclRemoteLocation *locations; /* in the same order */
} Member;

static const GoclDeviceOps remote_ops = {
  .get_loss = gocl_remote_server_get_loss,
  .enqueue = gocl_coherence_enqueue,
  .note_new_memory = gocl_coherence_note_new,
};

/* The mutex guards these, and is never held while waiting. */
static GMutex mutex;
static GArray *chosen; /* GoclRemoteAddress, or NULL for those of GOCL_REMOTES */
static gboolean is_fixed;
static gboolean ignores_environment;
static gboolean uses_environment; /* the chosen addresses are those of GOCL_REMOTES */
static GPtrArray *members;        /* set once they have started, and fixed from then on */

/* Why OpenCL cannot be used at all. It belongs to the thread that starts. */
static GError *fatal;

static gboolean
have_same_addresses (GArray *a, GArray *b)
{
  for (guint i = 0; i < a->len; i++)
    if (!gocl_remote_address_list_contains (b, &g_array_index (a, GoclRemoteAddress, i)))
      return FALSE;
  return a->len == b->len;
}

gboolean
gocl_remote_registry_choose (const gchar *const *entries, GError **error)
{
  g_autoptr (GArray) addresses = gocl_remote_address_parse_list (entries, error);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (addresses == NULL)
    return FALSE;
  if (is_fixed)
    return have_same_addresses (addresses, chosen) ||
           gocl_invalid (error, "It is too late to change the remote nodes: they are fixed at the "
                                "process's first OpenCL call");

  g_clear_pointer (&chosen, g_array_unref);
  chosen = g_steal_pointer (&addresses);
  return TRUE;
}

gboolean
gocl_remote_registry_ignore_environment (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (is_fixed && uses_environment && chosen->len > 0)
    return gocl_invalid (error, "It is too late to ignore GOCL_REMOTES: its nodes were started at "
                                "the process's first OpenCL call");
  ignores_environment = TRUE;
  return TRUE;
}

void
gocl_remote_registry_set_timeout (guint milliseconds)
{
  gocl_remote_server_set_timeout (milliseconds);
}

gint
gocl_remote_registry_get_stdin (void)
{
  return gocl_pocl_driver_get_stdin ();
}

static GArray *
fix_addresses (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  const gchar *entries[] = { ignores_environment ? NULL : g_getenv ("GOCL_REMOTES"), NULL };

  if (!is_fixed)
    uses_environment = chosen == NULL;
  if (chosen == NULL)
    chosen = gocl_remote_address_parse_list (entries, error);
  if (chosen == NULL)
    g_prefix_error (error, "GOCL_REMOTES: ");
  is_fixed = chosen != NULL;
  return chosen;
}

/* No OpenCL call has been made, so the application can go on with other nodes, or none. */
static void
forget_addresses (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  g_clear_pointer (&chosen, g_array_unref);
  is_fixed = FALSE;
}

static gboolean
read_timeout (GError **error)
{
  const gchar *text = g_getenv ("GOCL_REMOTE_TIMEOUT");
  guint64 timeout = GOCL_DEFAULT_NODE_TIMEOUT;

  if (gocl_remote_server_get_timeout () != 0)
    return TRUE;
  if (text != NULL && *text != '\0' &&
      !g_ascii_string_to_unsigned (text, 10, GOCL_MIN_NODE_TIMEOUT, GOCL_MAX_NODE_TIMEOUT, &timeout,
                                   NULL))
    return gocl_invalid (error, "GOCL_REMOTE_TIMEOUT is not a number of milliseconds from %u to %u",
                         GOCL_MIN_NODE_TIMEOUT, GOCL_MAX_NODE_TIMEOUT);
  gocl_remote_server_set_timeout ((guint) timeout);
  return TRUE;
}

static const GoclRemoteAddress *
get_address (const Member *member, guint index)
{
  return &g_array_index (member->addresses, GoclRemoteAddress, index);
}

static void
add_to_member (GPtrArray *all, const GoclRemoteAddress *address)
{
  Member *member = NULL;

  for (guint i = 0; member == NULL && i < all->len; i++)
    if (gocl_remote_address_has_same_node (get_address (all->pdata[i], 0), address))
      member = all->pdata[i];
  if (member == NULL)
    {
      member = g_new0 (Member, 1);
      member->addresses = g_array_new (FALSE, FALSE, sizeof (GoclRemoteAddress));
      g_ptr_array_add (all, member);
    }
  g_array_append_vals (member->addresses, address, 1);
}

static gpointer
reach (gpointer data)
{
  Member *member = data;
  g_autoptr (GPtrArray) parameters = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GoclRemoteServer) server =
      gocl_remote_server_connect (get_address (member, 0)->host, get_address (member, 0)->port,
                                  member->cancellable, &member->failure);

  for (guint i = 0; i < member->addresses->len; i++)
    g_ptr_array_add (parameters, gocl_remote_address_to_string (get_address (member, i)));
  if (server != NULL &&
      gocl_preflight_check_node (parameters, member->cancellable, &member->failure) &&
      (member->proxy_port = gocl_remote_server_start (server, &member->failure)) != 0)
    member->server = g_steal_pointer (&server);

  g_async_queue_push (member->done, member);
  return NULL;
}

/* Contacts all nodes in parallel, so that the timeout holds for any number of nodes. */
static void
reach_all (GPtrArray *all)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  g_autofree GThread **threads = g_new (GThread *, all->len);
  guint timeout = gocl_remote_server_get_timeout ();
  gint64 deadline = g_get_monotonic_time () + timeout * G_TIME_SPAN_MILLISECOND;

  for (guint i = 0; i < all->len; i++)
    {
      Member *member = all->pdata[i];

      member->cancellable = cancellable;
      member->done = done;
      threads[i] = gocl_thread_new ("gocl-reach", reach, member, &member->failure);
      if (threads[i] == NULL)
        g_async_queue_push (done, member);
    }
  for (guint i = 0; i < all->len; i++)
    g_async_queue_timeout_pop (done, MAX (deadline - g_get_monotonic_time (), 0));
  g_cancellable_cancel (cancellable);

  for (guint i = 0; i < all->len; i++)
    {
      Member *member = all->pdata[i];

      g_clear_pointer (&threads[i], g_thread_join);
      if (g_error_matches (member->failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_clear_error (&member->failure);
          gocl_fail (&member->failure, GOCL_ERROR_NO_DEVICE, "It did not answer within %u ms",
                     timeout);
        }
    }
}

static gboolean
start_driver (GPtrArray *all, GError **error)
{
  g_autoptr (GArray) devices = g_array_new (FALSE, FALSE, sizeof (GoclProxiedDevice));

  for (guint i = 0; i < all->len; i++)
    {
      Member *member = all->pdata[i];

      /* A node that died while the others were being contacted would keep the driver from starting. */
      if (member->server == NULL || gocl_remote_server_get_loss (member->server) != NULL)
        continue;
      for (guint j = 0; j < member->addresses->len; j++)
        g_array_append_vals (devices,
                             &(GoclProxiedDevice){ member->server, member->proxy_port,
                                                   get_address (member, j)->device },
                             1);
    }
  return devices->len == 0 || gocl_pocl_driver_start (devices, error);
}

static void
collect_devices (Member *member)
{
  member->locations = g_new (GoclRemoteLocation, member->addresses->len);
  for (guint i = 0; i < member->addresses->len; i++)
    member->locations[i] =
        (GoclRemoteLocation){ member->server, &remote_ops,
                              gocl_remote_address_to_string (get_address (member, i)) };

  member->ids = gocl_pocl_driver_find_devices (member->proxy_port);
  if (member->ids->len != member->addresses->len &&
      gocl_remote_server_get_loss (member->server) == NULL)
    gocl_invalid (&member->failure, "It was named too late: the remote nodes are fixed at the "
                                    "process's first OpenCL call, which was made outside Gocl");
  gocl_remote_server_set_in_use (member->server);
}

static gboolean
start (GArray *addresses, GPtrArray *all, GError **error)
{
  gboolean reads_stdin = FALSE;

  if (!read_timeout (error) || !gocl_preflight_check_driver (&reads_stdin, error) ||
      (reads_stdin && !gocl_pocl_driver_move_stdin (error)))
    {
      forget_addresses ();
      return FALSE;
    }

  for (guint i = 0; i < addresses->len; i++)
    add_to_member (all, &g_array_index (addresses, GoclRemoteAddress, i));
  reach_all (all);
  if (!start_driver (all, &fatal))
    return TRUE;

  for (guint i = 0; i < all->len; i++)
    if (((Member *) all->pdata[i])->server != NULL)
      collect_devices (all->pdata[i]);
  return TRUE;
}

static GPtrArray *
get_members (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  return members;
}

gboolean
gocl_remote_registry_start (GError **error)
{
  if (get_members () == NULL)
    {
      g_autoptr (GPtrArray) all = g_ptr_array_new ();
      GArray *addresses = fix_addresses (error);

      if (addresses == NULL || (addresses->len > 0 && !start (addresses, all, error)))
        return FALSE;
      g_mutex_lock (&mutex);
      members = g_steal_pointer (&all);
      g_mutex_unlock (&mutex);
    }

  if (fatal != NULL)
    g_propagate_error (error, g_error_copy (fatal));
  return fatal == NULL;
}

gboolean
gocl_remote_registry_check (GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GPtrArray *all = get_members ();

  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      Member *member = all->pdata[i];

      if (member->failure != NULL)
        g_string_append_printf (text, "The node %s:%u cannot be used. %s\n",
                                get_address (member, 0)->host, get_address (member, 0)->port,
                                member->failure->message);
      else if (gocl_remote_server_get_loss (member->server) != NULL)
        g_string_append_printf (text, "%s\n",
                                gocl_remote_server_get_loss (member->server)->message);
    }
  return text->len == 0 || gocl_fail (error, GOCL_ERROR_NO_DEVICE, "%s", g_strchomp (text->str));
}

const GoclRemoteLocation *
gocl_remote_registry_locate (cl_device_id id)
{
  GPtrArray *all = get_members ();

  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      Member *member = all->pdata[i];
      guint index;

      if (member->ids != NULL && g_ptr_array_find (member->ids, id, &index))
        return &member->locations[index];
    }
  return NULL;
}
