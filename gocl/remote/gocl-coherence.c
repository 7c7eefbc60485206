/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/remote/gocl-coherence.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-root-queue.h"
#include "gocl/util/gocl-host-pool.h"

#include <string.h>

/* Which devices hold the content of one memory, which owns this. The mutex is held from before the
 * content is copied to a command's device until the driver has the command. */
typedef struct
{
  GMutex mutex;
  GoclDeviceState *last_user; /* the only one that the driver surely takes to be up to date */
  guint8 holders[];           /* by device */
} Coherence;

static Coherence *
get_coherence (GoclMemory *memory)
{
  if (g_once_init_enter (&memory->coherence))
    g_once_init_leave (&memory->coherence,
                       g_malloc0 (sizeof (Coherence) + memory->context->n_devices));
  return memory->coherence;
}

/* Of an image; 0 where it has no such dimension. *@status keeps the first failure. */
static gsize
query_extent (cl_mem image, cl_image_info name, cl_int *status)
{
  gsize extent = 0;

  if (*status == CL_SUCCESS)
    *status = clGetImageInfo (image, name, sizeof extent, &extent, NULL);
  return extent;
}

/* Waits until it is done. The loss of a device ends the wait. */
static cl_int
transfer_all (GoclMemory *memory, cl_command_queue queue, gboolean is_read, gpointer host)
{
  const gsize origin[3] = { 0 };
  gsize region[3] = { 0, 1, 1 }, n = 1;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_mem handle = memory->handle;
  cl_event event = NULL;
  GoclRootQueue root_queue;
  cl_int status = clGetMemObjectInfo (handle, CL_MEM_TYPE, sizeof type, &type, NULL);

  if (type != CL_MEM_OBJECT_BUFFER)
    {
      cl_image_info last = type == CL_MEM_OBJECT_IMAGE3D ? CL_IMAGE_DEPTH : CL_IMAGE_ARRAY_SIZE;

      region[0] = query_extent (handle, CL_IMAGE_WIDTH, &status);
      if (type != CL_MEM_OBJECT_IMAGE1D_ARRAY)
        region[n++] = query_extent (handle, CL_IMAGE_HEIGHT, &status);
      region[n] = query_extent (handle, last, &status);
      region[1] = MAX (region[1], 1);
      region[2] = MAX (region[2], 1);
    }
  if (status != CL_SUCCESS)
    return status;

  if (type == CL_MEM_OBJECT_BUFFER && is_read)
    status = clEnqueueReadBuffer (queue, handle, CL_FALSE, 0, memory->size, host, 0, NULL, &event);
  else if (type == CL_MEM_OBJECT_BUFFER)
    status = clEnqueueWriteBuffer (queue, handle, CL_FALSE, 0, memory->size, host, 0, NULL, &event);
  else
    {
      status = gocl_root_queue_begin (&root_queue, memory->context, queue);
      if (status == CL_SUCCESS && is_read)
        status = clEnqueueReadImage (root_queue.queue, handle, CL_FALSE, origin, region, 0, 0, host,
                                     0, NULL, &event);
      else if (status == CL_SUCCESS)
        status = clEnqueueWriteImage (root_queue.queue, handle, CL_FALSE, origin, region, 0, 0,
                                      host, 0, NULL, &event);
      status = gocl_root_queue_end (&root_queue, status, &event);
    }
  return status == CL_SUCCESS ? gocl_device_wait_and_release (queue, event) : status;
}

/* Tells the driver that the copy on the queue's device is the latest, without moving any data. */
static cl_int
vouch (GoclMemory *memory, cl_command_queue queue)
{
  return clEnqueueMigrateMemObjects (queue, 1, &memory->handle,
                                     CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, NULL, NULL);
}

/* The driver may call a transfer complete that a dead node has cut short. */
static gboolean
check (cl_int status, GoclMemory *memory, GoclDeviceState *device, GError **error)
{
  if (gocl_device_loss_get (device) != NULL)
    status = CL_DEVICE_NOT_AVAILABLE;
  if (gocl_cl_check (status, error, "move a %s between devices", memory->klass->noun))
    return TRUE;
  gocl_device_loss_explain (device, error);
  return FALSE;
}

/* This uses a queue of its own, so that it does not wait for the other commands of @source. */
static gboolean
read_from (GoclDeviceState *source, GoclMemory *memory, gpointer host, GError **error)
{
  Coherence *coherence = memory->coherence;
  cl_int status;
  cl_command_queue queue =
      clCreateCommandQueue (memory->context->handle, source->info->id,
                            gocl_device_get_queue_properties (source->info), &status);

  if (status != CL_SUCCESS)
    return check (status, memory, source, error);
  if (coherence->last_user != source)
    status = vouch (memory, queue);
  if (status == CL_SUCCESS)
    {
      coherence->last_user = source;
      status = transfer_all (memory, queue, TRUE, host);
    }
  clReleaseCommandQueue (queue);
  return check (status, memory, source, error);
}

/* Tries each device that has the content. Local devices are listed first, and so are preferred. */
static GBytes *
fetch (GoclMemory *memory, GError **error)
{
  Coherence *coherence = memory->coherence;
  g_autoptr (GBytes) content = gocl_host_pool_alloc (memory->size, error);
  g_autoptr (GError) fault = NULL;

  for (guint i = 0; content != NULL && i < memory->context->n_devices; i++)
    {
      GoclDeviceState *source = &memory->context->devices[i];

      if (!coherence->holders[i])
        continue;
      g_clear_error (&fault);
      if (gocl_device_loss_get (source) != NULL)
        fault = g_error_copy (gocl_device_loss_get (source));
      else if (read_from (source, memory, (gpointer) g_bytes_get_data (content, NULL), &fault))
        return g_steal_pointer (&content);
    }

  if (fault != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&fault),
                                "The content of the %s is out of reach. ", memory->klass->noun);
  return NULL;
}

static gboolean
bring (GoclMemory *memory,
       gboolean needs_content,
       GoclDeviceState *device,
       cl_command_queue queue,
       GError **error)
{
  Coherence *coherence = memory->coherence;
  g_autoptr (GBytes) content = NULL;
  cl_int status;

  if (memory->handle == NULL ||
      (coherence->last_user == device && coherence->holders[device->index]))
    return TRUE;

  /* Memory that was initialized without a command is on the first device. */
  if (coherence->last_user == NULL)
    {
      coherence->last_user = &memory->context->devices[0];
      coherence->holders[0] = TRUE;
    }
  if (needs_content && !coherence->holders[device->index] && memory->size > 0 &&
      gocl_memory_is_ready (memory) && (content = fetch (memory, error)) == NULL)
    return FALSE;

  status = vouch (memory, queue);
  if (status == CL_SUCCESS)
    coherence->last_user = device;
  if (status == CL_SUCCESS && content != NULL)
    status = transfer_all (memory, queue, FALSE, (gpointer) g_bytes_get_data (content, NULL));
  coherence->holders[device->index] |= status == CL_SUCCESS && content != NULL;
  return check (status, memory, device, error);
}

static gboolean
is_on_devices (GoclCommand *command, GoclMemory *memory)
{
  return memory->context == command->worker->device->context && memory->klass->create != NULL;
}

static gint
by_id (gconstpointer a, gconstpointer b)
{
  guint64 first = (*(GoclMemory *const *) a)->id, second = (*(GoclMemory *const *) b)->id;

  return (first > second) - (first < second);
}

/* Every thread locks them in this order, which prevents a deadlock. */
static GPtrArray *
list_memories (GoclCommand *command)
{
  GPtrArray *memories = g_ptr_array_new ();

  for (guint i = 0; i < command->n_accesses; i++)
    {
      GoclMemory *memory = command->accesses[i].memory;

      if (is_on_devices (command, memory) && !g_ptr_array_find (memories, memory, NULL))
        g_ptr_array_add (memories, memory);
    }
  g_ptr_array_sort (memories, by_id);
  return memories;
}

static GoclAccessMode
get_modes (GoclCommand *command, GoclMemory *memory)
{
  GoclAccessMode modes = 0;

  for (guint i = 0; i < command->n_accesses; i++)
    if (command->accesses[i].memory == memory)
      modes |= command->accesses[i].mode;
  return modes;
}

/* PoCL 7.1 crashes on sub-buffers, or gives them the wrong content, even on a single node. */
static gboolean
refuse_views (GoclCommand *command, GError **error)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (command->accesses[i].memory->parent != NULL &&
        gocl_has_quirk (command->worker->device->context, GOCL_QUIRK_NO_SUB_BUFFERS))
      return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                        "A sub-buffer, or an image over a buffer, cannot be used in a context that "
                        "has a remote device");
  return TRUE;
}

static gboolean
bring_all (GoclCommand *command, GPtrArray *memories, cl_command_queue queue, GError **error)
{
  for (guint i = 0; i < memories->len; i++)
    if (!bring (memories->pdata[i],
                get_modes (command, memories->pdata[i]) != GOCL_ACCESS_WRITE_DISCARD ||
                    (command->flags & GOCL_COMMAND_MAY_STOP_EARLY),
                command->worker->device, queue, error))
      return FALSE;
  return TRUE;
}

static void
note_use (GoclMemory *memory, GoclAccessMode modes, GoclDeviceState *device)
{
  Coherence *coherence = memory->coherence;

  if (modes & GOCL_ACCESS_WRITING)
    memset (coherence->holders, 0, memory->context->n_devices);
  coherence->holders[device->index] = TRUE;
  coherence->last_user = device;
}

void
gocl_coherence_note_new (GoclMemory *memory, GoclDeviceState *device)
{
  get_coherence (memory);
  note_use (memory, GOCL_ACCESS_WRITE_DISCARD, device);
}

gboolean
gocl_coherence_enqueue (GoclCommand *command,
                        cl_command_queue queue,
                        GoclEnqueueFunc enqueue,
                        GError **error)
{
  g_autoptr (GPtrArray) memories = list_memories (command);
  gboolean ok;

  for (guint i = 0; i < memories->len; i++)
    g_mutex_lock (&get_coherence (memories->pdata[i])->mutex);

  ok = refuse_views (command, error) && bring_all (command, memories, queue, error) &&
       enqueue (command, queue, error);

  for (guint i = 0; i < memories->len; i++)
    {
      if (ok)
        note_use (memories->pdata[i], get_modes (command, memories->pdata[i]),
                  command->worker->device);
      g_mutex_unlock (&get_coherence (memories->pdata[i])->mutex);
    }
  return ok;
}
