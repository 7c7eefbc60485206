/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-repack.h"

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/util/gocl-host-pool.h"

#include <string.h>

gboolean
gocl_repack_is_needed (GoclContextState *context, const gsize size[3], const GoclLayout *layout)
{
  return gocl_has_quirk (context, GOCL_QUIRK_IGNORES_HOST_PITCH) &&
         ((size[1] > 1 && layout->row_pitch != size[0]) ||
          (size[2] > 1 && layout->slice_pitch != size[0] * size[1]));
}

static void
copy_rows (const GoclPaddedTransfer *transfer, guint8 *packed)
{
  const GoclLayout *layout = transfer->layout;
  const gsize *size = transfer->size;
  guint8 *first = transfer->host + gocl_layout_get_start (layout);

  for (gsize z = 0; z < size[2]; z++)
    for (gsize y = 0; y < size[1]; y++, packed += size[0])
      {
        guint8 *row = first + z * layout->slice_pitch + y * layout->row_pitch;

        memcpy (transfer->is_read ? row : packed, transfer->is_read ? packed : row, size[0]);
      }
}

/* The driver calls a read complete that a loss has cut short. Its command has failed by then, and
 * the application has its memory back. */
static cl_int
check_device (GoclContextState *context, cl_command_queue queue)
{
  cl_device_id id = NULL;
  cl_int status = clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &id, NULL);

  for (guint i = 0; i < context->n_devices; i++)
    if (context->devices[i].info->id == id && gocl_device_loss_get (&context->devices[i]) != NULL)
      return CL_DEVICE_NOT_AVAILABLE;
  return status;
}

cl_int
gocl_repack_transfer (GoclContextState *context,
                      cl_command_queue queue,
                      const GoclPaddedTransfer *transfer,
                      cl_event *event)
{
  const gsize *size = transfer->size;
  g_autoptr (GBytes) copy = gocl_host_pool_alloc (size[0] * size[1] * size[2], NULL);
  guint8 *packed;
  cl_int status;

  if (copy == NULL)
    return CL_OUT_OF_HOST_MEMORY;
  packed = (guint8 *) g_bytes_get_data (copy, NULL);
  if (!transfer->is_read)
    copy_rows (transfer, packed);

  status = transfer->enqueue (transfer->data, queue, packed, event);
  if (status != CL_SUCCESS)
    return status;
  status = gocl_device_flush_and_wait (queue, *event);
  if (status == CL_SUCCESS)
    status = check_device (context, queue);

  if (status != CL_SUCCESS)
    g_clear_pointer (event, clReleaseEvent);
  else if (transfer->is_read)
    copy_rows (transfer, packed);
  return status;
}
