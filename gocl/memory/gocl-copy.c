/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-copy.h"

#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-allocator.h"
#include "gocl/memory/gocl-fill.h"
#include "gocl/memory/gocl-repack.h"
#include "gocl/memory/gocl-sub-buffer.h"
#include "gocl/memory/gocl-transfer.h"

#include <string.h>

typedef struct
{
  GoclCommand command;
  GoclFill fill; /* its buffer is held as an access */
  guint8 pattern[GOCL_MAX_PATTERN_SIZE];
} Fill;

/* A side that has no buffer is on the host. The buffers are held as accesses. */
typedef struct
{
  GoclCommand command;
  GoclBox box;
  GoclMemory *source;
  GoclMemory *target;
  gpointer host; /* NULL for a read that allocates its result */
} Copy;

typedef struct
{
  GoclCommand command;
  cl_mem_migration_flags flags;
} Migration;

static gboolean
enqueue_fill (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  GoclFill *fill = &((Fill *) command)->fill;

  return fill->size == 0 ||
         gocl_cl_check (gocl_fill_enqueue (fill, queue, event), error,
                        "fill %" G_GSIZE_FORMAT " bytes of a buffer", fill->size);
}

static gboolean
set_pattern (Fill *self, GBytes *pattern, GError **error)
{
  gsize size = g_bytes_get_size (pattern);

  if (size == 0 || size > GOCL_MAX_PATTERN_SIZE || (size & (size - 1)) != 0)
    return gocl_invalid (
        error, "The pattern has %" G_GSIZE_FORMAT " bytes, which is not a power of two up to %u",
        size, GOCL_MAX_PATTERN_SIZE);
  if (self->fill.offset % size != 0 || self->fill.size % size != 0)
    return gocl_invalid (error,
                         "The offset %" G_GSIZE_FORMAT " and the size %" G_GSIZE_FORMAT
                         " must be multiples of the pattern's %" G_GSIZE_FORMAT " bytes",
                         self->fill.offset, self->fill.size, size);

  memcpy (self->pattern, g_bytes_get_data (pattern, NULL), size);
  self->fill.pattern_size = size;
  return TRUE;
}

GoclCommand *
gocl_copy_new_fill (GoclWorker *worker,
                    GoclMemory *buffer,
                    gsize offset,
                    gssize size,
                    GBytes *pattern)
{
  static const GoclCommandClass klass = { .instance_size = sizeof (Fill),
                                          .noun = "fill",
                                          .enqueue = enqueue_fill };
  Fill *self = gocl_command_new (&klass, 1);
  GoclCommand *command = &self->command;

  self->fill = (GoclFill){
    .buffer = buffer, .offset = offset, .pattern = self->pattern, .command = command
  };
  if (gocl_command_assign_worker (command, worker, buffer) &&
      gocl_memory_resolve_range (buffer, offset, size, &self->fill.size,
                                 &command->validation_error))
    set_pattern (self, pattern, &command->validation_error);
  gocl_command_add_access (command, buffer, gocl_transfer_get_mode (TRUE, buffer, self->fill.size));
  command->size = self->fill.size;
  command->flags |= GOCL_COMMAND_STAYS_ON_DEVICE;
  return command;
}

/* It is right once a layout has been checked. */
static gsize
get_volume (const GoclBox *box)
{
  return box->size[0] * box->size[1] * box->size[2];
}

/* Within one cl_mem OpenCL wants equal pitches, which two sub-buffers need not have. */
static cl_int
copy_through_scratch (Copy *self,
                      const GoclBox *box,
                      cl_mem whole,
                      cl_command_queue queue,
                      cl_event *event)
{
  static const gsize origin[3];
  const GoclLayout *from = &box->source, *to = &box->target;
  cl_int status;
  cl_mem scratch =
      gocl_allocate_buffer (self->source->context, CL_MEM_READ_WRITE, get_volume (box), &status);

  if (status == CL_SUCCESS)
    status = clEnqueueCopyBufferRect (queue, whole, scratch, from->origin, origin, box->size,
                                      from->row_pitch, from->slice_pitch, 0, 0, 0, NULL,
                                      gocl_command_add_part (&self->command));
  if (status == CL_SUCCESS)
    status = clEnqueueCopyBufferRect (queue, scratch, whole, origin, to->origin, box->size, 0, 0,
                                      to->row_pitch, to->slice_pitch, 0, NULL, event);
  if (status != CL_SUCCESS)
    clFinish (queue);
  g_clear_pointer (&scratch, clReleaseMemObject);
  return status;
}

static cl_int
copy_rectangle (Copy *self, cl_command_queue queue, cl_event *event)
{
  GoclBox box = self->box;
  GoclLayout *from = &box.source, *to = &box.target;
  cl_mem source = gocl_sub_buffer_resolve (self->source, &from->origin[0]);
  cl_mem target = gocl_sub_buffer_resolve (self->target, &to->origin[0]);

  if (source == target && (source != self->source->handle || target != self->target->handle))
    return copy_through_scratch (self, &box, source, queue, event);
  return clEnqueueCopyBufferRect (queue, source, target, from->origin, to->origin, box.size,
                                  from->row_pitch, from->slice_pitch, to->row_pitch,
                                  to->slice_pitch, 0, NULL, event);
}

static const GoclLayout *
get_host_layout (Copy *self)
{
  return self->target == NULL ? &self->box.target : &self->box.source;
}

static gboolean
needs_repack (Copy *self)
{
  return gocl_repack_is_needed (self->command.worker->device->context, self->box.size,
                                get_host_layout (self));
}

static cl_int
move_box (Copy *self,
          gpointer host,
          const GoclLayout *there,
          cl_command_queue queue,
          cl_event *event)
{
  const GoclLayout *from = &self->box.source, *to = &self->box.target;
  const gsize *size = self->box.size;

  g_assert (self->source != NULL || self->target != NULL);
  if (self->source == NULL)
    return clEnqueueWriteBufferRect (queue, self->target->handle, CL_FALSE, to->origin,
                                     there->origin, size, to->row_pitch, to->slice_pitch,
                                     there->row_pitch, there->slice_pitch, host, 0, NULL, event);
  return clEnqueueReadBufferRect (queue, self->source->handle, CL_FALSE, from->origin,
                                  there->origin, size, from->row_pitch, from->slice_pitch,
                                  there->row_pitch, there->slice_pitch, host, 0, NULL, event);
}

static cl_int
enqueue_packed (gpointer data, cl_command_queue queue, gpointer packed, cl_event *event)
{
  return move_box (data, packed, &(GoclLayout){ 0 }, queue, event);
}

static cl_int
enqueue_with_host (Copy *self, cl_command_queue queue, cl_event *event)
{
  GoclPaddedTransfer padded = { .is_read = self->target == NULL,
                                .size = self->box.size,
                                .layout = get_host_layout (self),
                                .host = self->host,
                                .enqueue = enqueue_packed,
                                .data = self };

  if (needs_repack (self))
    return gocl_repack_transfer (self->command.worker->device->context, queue, &padded, event);
  return move_box (self, self->host, padded.layout, queue, event);
}

static cl_int
enqueue_box (Copy *self, cl_command_queue queue, cl_event *event)
{
  const GoclLayout *from = &self->box.source, *to = &self->box.target;
  const gsize *size = self->box.size;

  if (self->source == NULL || self->target == NULL)
    return enqueue_with_host (self, queue, event);
  if (size[1] == 1 && size[2] == 1)
    return clEnqueueCopyBuffer (queue, self->source->handle, self->target->handle,
                                gocl_layout_get_start (from), gocl_layout_get_start (to), size[0],
                                0, NULL, event);
  return copy_rectangle (self, queue, event);
}

static gboolean
enqueue_copy (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Copy *self = (Copy *) command;
  gsize volume = get_volume (&self->box);

  if (self->target == NULL && self->host == NULL &&
      (self->host = gocl_transfer_allocate_result (command, volume, error)) == NULL)
    return FALSE;
  return volume == 0 ||
         gocl_cl_check (enqueue_box (self, queue, event), error,
                        "%s %" G_GSIZE_FORMAT " bytes of a buffer", command->klass->noun, volume);
}

#define COPY_CLASS(name)                                                                           \
  {                                                                                                \
    .instance_size = sizeof (Copy), .noun = (name), .enqueue = enqueue_copy                        \
  }

static const GoclCommandClass copy_class = COPY_CLASS ("copy");
static const GoclCommandClass read_class = COPY_CLASS ("read");
static const GoclCommandClass write_class = COPY_CLASS ("write");

/* Adds @memory, which is the target if it @is_written, and checks that the box lies in it. */
static void
add_side (Copy *self, GoclMemory *memory, gboolean is_written, const gchar *what)
{
  GoclCommand *command = &self->command;

  if (command->validation_error == NULL)
    gocl_layout_check (is_written ? &self->box.target : &self->box.source, self->box.size,
                       memory->size, what, NULL, &command->validation_error);
  gocl_command_add_access (command, memory,
                           gocl_transfer_get_mode (is_written, memory, get_volume (&self->box)));
}

static Copy *
new_copy (GoclWorker *worker, GoclMemory *source, GoclMemory *target, const GoclBox *box)
{
  const GoclCommandClass *klass = &copy_class;
  Copy *self;

  if (source == NULL || target == NULL)
    klass = source != NULL ? &read_class : &write_class;
  self = gocl_command_new (klass, 2);
  self->box = *box;
  self->source = source;
  self->target = target;

  if (source != NULL)
    {
      gocl_command_assign_worker (&self->command, worker, source);
      add_side (self, source, FALSE, "the source buffer");
    }
  if (target != NULL)
    {
      if (self->command.validation_error == NULL)
        gocl_command_assign_worker (&self->command, worker, target);
      add_side (self, target, TRUE, "the target buffer");
    }
  if (klass != &copy_class)
    gocl_command_note_host_memory (&self->command);
  else
    self->command.flags |= GOCL_COMMAND_STAYS_ON_DEVICE;
  self->command.size = get_volume (box);
  return self;
}

static gsize
get_distance (gsize a, gsize b)
{
  return MAX (a, b) - MIN (a, b);
}

/* Whether the box meets its own copy that is @distance bytes away, with the same pitches. A distance
 * falls between two whole numbers of slices, and what is left between two of rows. */
static gboolean
meets_itself (const gsize size[3], const GoclLayout *layout, gsize distance)
{
  for (gsize z = distance / layout->slice_pitch, i = 0; i < 2 && z < size[2]; z++, i++)
    {
      gsize rest = get_distance (distance, z * layout->slice_pitch);

      for (gsize y = rest / layout->row_pitch, k = 0; k < 2 && y < size[1]; y++, k++)
        if (get_distance (rest, y * layout->row_pitch) < size[0])
          return TRUE;
    }
  return FALSE;
}

static gboolean
check_overlap (Copy *self, GError **error)
{
  const GoclBox *box = &self->box;
  gboolean is_row = box->size[1] == 1 && box->size[2] == 1;
  gsize distance = get_distance (self->source->origin + gocl_layout_get_start (&box->source),
                                 self->target->origin + gocl_layout_get_start (&box->target));

  if (gocl_region_is_empty (box->size) || !gocl_memory_overlaps (self->source, self->target))
    return TRUE;
  if (!is_row && (box->source.row_pitch != box->target.row_pitch ||
                  box->source.slice_pitch != box->target.slice_pitch))
    return gocl_invalid (error, "A copy within one buffer needs the same pitches on both sides");
  return !meets_itself (box->size, &box->source, distance) ||
         gocl_invalid (error, "The source and the target of the copy overlap");
}

GoclCommand *
gocl_copy_new_box (GoclWorker *worker, GoclMemory *source, GoclMemory *target, const GoclBox *box)
{
  Copy *self = new_copy (worker, source, target, box);

  if (self->command.validation_error == NULL)
    check_overlap (self, &self->command.validation_error);
  return &self->command;
}

GoclCommand *
gocl_copy_new (GoclWorker *worker,
               GoclMemory *source,
               gsize source_offset,
               GoclMemory *target,
               gsize target_offset,
               gssize size)
{
  GoclBox box = { .size = { 0, 1, 1 },
                  .source.origin[0] = source_offset,
                  .target.origin[0] = target_offset };
  GError *validation_error = NULL;
  Copy *self;

  if (!gocl_memory_resolve_range (source, source_offset, size, &box.size[0], &validation_error))
    g_prefix_error (&validation_error, "The source of the copy: ");
  else if (!gocl_memory_check_range (target, target_offset, box.size[0], &validation_error))
    g_prefix_error (&validation_error, "The target of the copy: ");
  else
    return gocl_copy_new_box (worker, source, target, &box);

  /* It still stands for a write of the target, so that what needs that fails too. */
  self = gocl_command_new (&copy_class, 1);
  self->command.validation_error = validation_error;
  gocl_command_add_access (&self->command, target, GOCL_ACCESS_WRITE_PARTIAL);
  return &self->command;
}

GoclCommand *
gocl_copy_new_box_write (GoclWorker *worker, GoclMemory *buffer, const GoclBox *box, GBytes *bytes)
{
  Copy *self = new_copy (worker, NULL, buffer, box);

  self->command.borrowed = g_bytes_ref (bytes);
  self->host = (gpointer) g_bytes_get_data (bytes, NULL);
  if (self->command.validation_error == NULL)
    gocl_layout_check (&self->box.source, box->size, g_bytes_get_size (bytes), "the data", NULL,
                       &self->command.validation_error);
  if (self->command.validation_error == NULL && needs_repack (self))
    self->command.flags |= GOCL_COMMAND_BLOCKS;
  return &self->command;
}

GoclCommand *
gocl_copy_new_box_read (GoclWorker *worker, GoclMemory *buffer, const GoclBox *box)
{
  Copy *self = new_copy (worker, buffer, NULL, box);

  self->box.target = (GoclLayout){ 0 };
  if (self->command.validation_error == NULL)
    gocl_layout_check (&self->box.target, box->size, G_MAXSIZE, "the result", NULL,
                       &self->command.validation_error);
  return &self->command;
}

GoclCommand *
gocl_copy_new_box_with_host (GoclWorker *worker,
                             gboolean is_read,
                             GoclMemory *buffer,
                             const GoclBox *box,
                             GoclMemory *host)
{
  Copy *self = new_copy (worker, is_read ? buffer : NULL, is_read ? NULL : buffer, box);

  self->command.flags |= GOCL_COMMAND_BLOCKS | GOCL_COMMAND_BORROWS_HOST;
  self->host = host->host;
  add_side (self, host, is_read, "the host memory");
  return &self->command;
}

static gboolean
enqueue_migration (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  GoclDeviceState *device = command->worker->device;
  g_autofree cl_mem *handles = NULL;

  /* There is nowhere to move to, and rusticl 22.3 crashes in the call. */
  if (command->n_accesses == 0 ||
      (device->context->n_devices == 1 && (device->info->type & CL_DEVICE_TYPE_CPU) &&
       device->info->address == NULL))
    return TRUE;

  handles = g_new (cl_mem, command->n_accesses);
  for (guint i = 0; i < command->n_accesses; i++)
    handles[i] = command->accesses[i].memory->handle;
  return gocl_cl_check (clEnqueueMigrateMemObjects (queue, command->n_accesses, handles,
                                                    ((Migration *) command)->flags, 0, NULL, event),
                        error, "migrate buffers to %s", device->info->name);
}

GoclCommand *
gocl_copy_new_migration (GoclWorker *worker,
                         GoclMemory **buffers,
                         guint n_buffers,
                         cl_mem_migration_flags flags)
{
  static const GoclCommandClass klass = { .instance_size = sizeof (Migration),
                                          .noun = "migration",
                                          .enqueue = enqueue_migration };
  Migration *self = gocl_command_new (&klass, n_buffers);

  self->flags = flags;
  gocl_command_set_worker (&self->command, worker);

  /* OpenCL leaves a migration undefined if another queue uses the buffer meanwhile. */
  for (guint i = 0;
       i < n_buffers && gocl_command_assign_worker (&self->command, worker, buffers[i]); i++)
    gocl_command_add_access (&self->command, buffers[i],
                             flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED
                                 ? GOCL_ACCESS_WRITE_PARTIAL
                                 : GOCL_ACCESS_READ_WRITE);
  return &self->command;
}
