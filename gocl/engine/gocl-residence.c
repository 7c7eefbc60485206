/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-residence.h"

#include "gocl-loss.h"
#include "gocl-memory.h"
#include "gocl-pool.h"
#include "gocl-worker.h"

#include <string.h>

/* Of an outermost memory, which frees it. The mutex guards it, from before a command's memory is
 * brought until the driver has the command. */
typedef struct
{
  GMutex mutex;
  GoclDeviceState *last_user; /* the only one that the driver surely takes to be up to date */
  guint8 holders[];           /* by device */
} Residence;

static GoclMemory *
get_root (GoclMemory *memory)
{
  while (memory->parent != NULL)
    memory = memory->parent;
  return memory;
}

static Residence *
get_residence (GoclMemory *root)
{
  if (g_once_init_enter (&root->residence))
    g_once_init_leave (&root->residence, g_malloc0 (sizeof (Residence) + root->context->n_devices));
  return root->residence;
}

/* Of an image; 0 where it has no such dimension. */
static gsize
query_extent (cl_mem image, cl_image_info name)
{
  gsize extent = 0;

  clGetImageInfo (image, name, sizeof extent, &extent, NULL);
  return extent;
}

/* Waits until it is done. The loss of a device ends the wait, as an error. */
static cl_int
transfer_all (GoclMemory *root, cl_command_queue queue, gboolean is_read, gpointer host)
{
  const gsize origin[3] = { 0 };
  gsize region[3] = { 0, 1, 1 }, n = 1;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_mem handle = root->handle;
  cl_event event = NULL;
  cl_int status;

  clGetMemObjectInfo (handle, CL_MEM_TYPE, sizeof type, &type, NULL);
  if (type != CL_MEM_OBJECT_BUFFER)
    {
      region[0] = query_extent (handle, CL_IMAGE_WIDTH);
      if (type != CL_MEM_OBJECT_IMAGE1D_ARRAY)
        region[n++] = MAX (query_extent (handle, CL_IMAGE_HEIGHT), 1);
      region[n] = MAX (query_extent (handle, type == CL_MEM_OBJECT_IMAGE3D ? CL_IMAGE_DEPTH
                                                                           : CL_IMAGE_ARRAY_SIZE),
                       1);
    }

  if (type == CL_MEM_OBJECT_BUFFER && is_read)
    status = clEnqueueReadBuffer (queue, handle, CL_FALSE, 0, root->size, host, 0, NULL, &event);
  else if (type == CL_MEM_OBJECT_BUFFER)
    status = clEnqueueWriteBuffer (queue, handle, CL_FALSE, 0, root->size, host, 0, NULL, &event);
  else if (is_read)
    status =
        clEnqueueReadImage (queue, handle, CL_FALSE, origin, region, 0, 0, host, 0, NULL, &event);
  else
    status =
        clEnqueueWriteImage (queue, handle, CL_FALSE, origin, region, 0, 0, host, 0, NULL, &event);
  return status == CL_SUCCESS ? gocl_device_wait_and_release (queue, event) : status;
}

/* Has the driver take the copy on the queue's device as the latest, and move nothing. */
static cl_int
vouch (GoclMemory *memory, cl_command_queue queue)
{
  return clEnqueueMigrateMemObjects (queue, 1, &memory->handle,
                                     CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, NULL, NULL);
}

static gboolean
check (cl_int status, GoclMemory *root, GoclDeviceState *device, GError **error)
{
  if (gocl_cl_check (status, error, "move a %s between devices", root->klass->noun))
    return TRUE;
  gocl_loss_explain (device, error);
  return FALSE;
}

/* On a queue of its own, so as not to wait for whatever else @source has to do. */
static gboolean
read_from (GoclDeviceState *source, GoclMemory *root, gpointer host, GError **error)
{
  Residence *residence = root->residence;
  cl_int status;
  cl_command_queue queue =
      clCreateCommandQueue (root->context->handle, source->info->id, 0, &status);

  if (status != CL_SUCCESS)
    return check (status, root, source, error);
  if (residence->last_user != source)
    status = vouch (root, queue);
  residence->last_user = source;
  if (status == CL_SUCCESS)
    status = transfer_all (root, queue, TRUE, host);
  clReleaseCommandQueue (queue);
  return check (status, root, source, error);
}

/* Tries each holder in turn, local ones first as they are listed first. */
static GBytes *
fetch (GoclMemory *root, GError **error)
{
  Residence *residence = root->residence;
  g_autoptr (GBytes) content = gocl_pool_allocate (root->size, error);
  g_autoptr (GError) fault = NULL;

  for (guint i = 0; content != NULL && i < root->context->n_devices; i++)
    {
      GoclDeviceState *source = &root->context->devices[i];

      if (!residence->holders[i])
        continue;
      g_clear_error (&fault);
      if (gocl_loss_get (source) != NULL)
        fault = g_error_copy (gocl_loss_get (source));
      else if (read_from (source, root, (gpointer) g_bytes_get_data (content, NULL), &fault))
        return g_steal_pointer (&content);
    }

  if (fault != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&fault),
                                "The content of the %s is out of reach. ", root->klass->noun);
  return NULL;
}

static gboolean
bring (GoclMemory *root,
       gboolean needs_content,
       GoclDeviceState *device,
       cl_command_queue queue,
       GError **error)
{
  Residence *residence = root->residence;
  g_autoptr (GBytes) content = NULL;
  cl_int status;

  if (root->handle == NULL || residence->last_user == device)
    return TRUE;

  /* It was made ready with no command, which is done on the first device. */
  if (residence->last_user == NULL)
    {
      residence->last_user = &root->context->devices[0];
      residence->holders[0] = TRUE;
    }
  if (needs_content && !residence->holders[device->index] && root->size > 0 &&
      gocl_memory_is_ready (root) && (content = fetch (root, error)) == NULL)
    return FALSE;

  residence->last_user = device;
  status = vouch (root, queue);
  if (status == CL_SUCCESS && content != NULL)
    status = transfer_all (root, queue, FALSE, (gpointer) g_bytes_get_data (content, NULL));
  residence->holders[device->index] |= status == CL_SUCCESS && content != NULL;
  return check (status, root, device, error);
}

static gboolean
is_on_devices (GoclCommand *command, GoclMemory *memory)
{
  return memory->context == command->worker->device->context &&
         get_root (memory)->klass->create != NULL;
}

static gint
by_id (gconstpointer a, gconstpointer b)
{
  guint64 first = (*(GoclMemory *const *) a)->id, second = (*(GoclMemory *const *) b)->id;

  return (first > second) - (first < second);
}

/* In the order in which every thread locks them. */
static GPtrArray *
list_roots (GoclCommand *command)
{
  GPtrArray *roots = g_ptr_array_new ();

  for (guint i = 0; i < command->n_accesses; i++)
    {
      GoclMemory *root = get_root (command->accesses[i].memory);

      if (is_on_devices (command, root) && !g_ptr_array_find (roots, root, NULL))
        g_ptr_array_add (roots, root);
    }
  g_ptr_array_sort (roots, by_id);
  return roots;
}

/* How @command uses @root and its views. Overwriting a view only patches the whole. */
static GoclAccessMode
get_modes (GoclCommand *command, GoclMemory *root)
{
  GoclAccessMode modes = 0;

  for (guint i = 0; i < command->n_accesses; i++)
    {
      GoclAccess *access = &command->accesses[i];

      if (access->memory != root && access->mode == GOCL_ACCESS_OVERWRITE &&
          get_root (access->memory) == root)
        modes |= GOCL_ACCESS_PATCH;
      else if (get_root (access->memory) == root)
        modes |= access->mode;
    }
  return modes;
}

static gboolean
bring_all (GoclCommand *command, GPtrArray *roots, cl_command_queue queue, GError **error)
{
  for (guint i = 0; i < roots->len; i++)
    if (!bring (roots->pdata[i], get_modes (command, roots->pdata[i]) != GOCL_ACCESS_OVERWRITE,
                command->worker->device, queue, error))
      return FALSE;
  return TRUE;
}

static void
note_use (GoclMemory *root, GoclAccessMode modes, GoclDeviceState *device)
{
  Residence *residence = root->residence;

  if (modes & GOCL_ACCESS_WRITING)
    memset (residence->holders, 0, root->context->n_devices);
  residence->holders[device->index] = TRUE;
  residence->last_user = device;
}

gboolean
gocl_residence_enqueue (GoclCommand *command,
                        cl_command_queue queue,
                        GoclEnqueueFunc enqueue,
                        GError **error)
{
  g_autoptr (GPtrArray) roots = list_roots (command);
  gboolean ok;

  for (guint i = 0; i < roots->len; i++)
    g_mutex_lock (&get_residence (roots->pdata[i])->mutex);

  ok = bring_all (command, roots, queue, error) && enqueue (command, queue, error);

  for (guint i = 0; i < roots->len; i++)
    {
      if (ok)
        note_use (roots->pdata[i], get_modes (command, roots->pdata[i]), command->worker->device);
      g_mutex_unlock (&get_residence (roots->pdata[i])->mutex);
    }
  return ok;
}
