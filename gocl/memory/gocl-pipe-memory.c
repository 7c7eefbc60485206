/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-pipe-memory.h"

static gboolean
create_pipe (GoclMemory *memory, GError **error)
{
  GoclPipeMemory *self = (GoclPipeMemory *) memory;
  cl_int status;

  memory->handle = clCreatePipe (memory->context->handle, 0, self->packet_size, self->max_packets,
                                 NULL, &status);
  return gocl_cl_check_allocation (status, "a pipe", memory->size, error);
}

static const GoclMemoryClass pipe_class = {
  .instance_size = sizeof (GoclPipeMemory),
  .noun = "pipe",
  .create = create_pipe,
};

static gboolean
check (GoclContextState *context, guint packet_size, guint max_packets, GError **error)
{
  for (guint i = 0; i < context->n_devices; i++)
    {
      const GoclDeviceInfo *info = context->devices[i].info;

      if (info->max_pipe_packet_size == 0)
        return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no pipes", info->name);
      if (packet_size > info->max_pipe_packet_size)
        return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                          "A packet of %u bytes is larger than the limit of %u on %s", packet_size,
                          info->max_pipe_packet_size, info->name);
    }
  if (packet_size == 0)
    return gocl_invalid (error, "The packets of a pipe cannot have a size of 0");
  if (max_packets == 0)
    return gocl_invalid (error, "A pipe needs room for at least one packet");
  /* OpenCL gives the sizes of a pipe in 32 bits, so their product could overflow in a driver. */
  if ((guint64) packet_size * max_packets > G_MAXINT32)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                      "A pipe must be smaller than 2 GiB, and %u packets of %u bytes are not",
                      max_packets, packet_size);
  return gocl_context_state_check_size (context, "A pipe", (guint64) packet_size * max_packets,
                                        error);
}

GoclPipeMemory *
gocl_pipe_memory_new (GoclContextState *context,
                      guint packet_size,
                      guint max_packets,
                      GError **error)
{
  GoclPipeMemory *self;

  if (!check (context, packet_size, max_packets, error))
    return NULL;
  self =
      gocl_memory_new (&pipe_class, context, CL_MEM_READ_WRITE, (gsize) packet_size * max_packets);
  self->packet_size = packet_size;
  self->max_packets = max_packets;
  return self;
}
