/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-launch.h"

#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-image-memory.h"
#include "gocl/memory/gocl-shadow-image.h"
#include "gocl/program/gocl-guard.h"
#include "gocl/program/gocl-kernel-enqueue.h"
#include "gocl/program/gocl-range-limits.h"
#include "gocl/program/gocl-range-slices.h"

/* A measurement is shared among integer arguments that differ by less than a factor of eight. */
#define BITS_PER_COST 3

typedef struct
{
  GoclCommand command;
  GoclKernelState *state; /* its build is held */
  GoclArguments *arguments;
  GoclRange range;
  gboolean was_checked;           /* the context was in checked mode when the launch was issued */
  GoclRangeSlices slices;         /* if the command has steps */
  guint n_ranges_enqueued;        /* of the current slice */
  GoclShadowImage *shadow_images; /* by argument; NULL unless one is in use */
} Launch;

static gboolean
has_one_memory (Launch *self)
{
  guint n = 0;

  for (guint i = 0; i < self->arguments->length; i++)
    n += self->arguments->items[i].kind == GOCL_ARGUMENT_MEMORY ||
         self->arguments->items[i].kind == GOCL_ARGUMENT_IMAGE;
  return n == 1;
}

static gboolean
needs_shadow_image (Launch *self, guint index)
{
  const GoclArgument *argument = &self->arguments->items[index];

  return argument->kind == GOCL_ARGUMENT_IMAGE &&
         gocl_shadow_image_is_needed ((GoclImageMemory *) argument->memory, has_one_memory (self));
}

static gboolean
apply_shadow_image (Launch *self, guint index, GError **error)
{
  self->state->applied[index].kind = GOCL_ARGUMENT_UNSET;
  return gocl_cl_check (clSetKernelArg (self->state->handle, index, sizeof (cl_mem),
                                        &self->shadow_images[index].handle),
                        error, "set it") ||
         gocl_signature_prefix_error (self->state->signature, index, error);
}

static cl_int
enqueue_slice (Launch *self, cl_command_queue queue, cl_event *event)
{
  GoclCommand *command = &self->command;
  GoclRange ranges[GOCL_MAX_SLICE_RANGES];
  guint n = gocl_range_slices_get (&self->slices, &self->range, command->first_step,
                                   command->step_count, ranges);
  cl_int status = CL_SUCCESS;

  /* The worker tries a slice again after it has freed memory, and no range may then run twice. */
  for (guint i = self->n_ranges_enqueued; status == CL_SUCCESS && i < n; i++)
    {
      status = gocl_kernel_state_enqueue_locked (
          self->state, &ranges[i], queue, i + 1 < n ? gocl_command_add_part (command) : event);
      self->n_ranges_enqueued = status == CL_SUCCESS ? 0 : i;
    }

  /* The launches before one that failed must end before their arguments are released. */
  if (status != CL_SUCCESS && n > 1)
    clFinish (queue);
  return status;
}

static gboolean
enqueue_kernel (Launch *self, cl_command_queue queue, cl_event *event, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->state->mutex);
  cl_int status;

  for (guint i = 0; i < self->arguments->length; i++)
    if (G_UNLIKELY (self->shadow_images != NULL && self->shadow_images[i].handle != NULL)
            ? !apply_shadow_image (self, i, error)
            : !gocl_kernel_state_apply_locked (self->state, i, &self->arguments->items[i], error))
      return FALSE;

  status = self->command.n_steps > 0
               ? enqueue_slice (self, queue, event)
               : gocl_kernel_state_enqueue_locked (self->state, &self->range, queue, event);
  return status == CL_SUCCESS ||
         gocl_cl_check (status, error, "launch the kernel '%s'", self->state->signature->name);
}

static void
clear_shadow_images (Launch *self)
{
  for (guint i = 0; self->shadow_images != NULL && i < self->arguments->length; i++)
    gocl_shadow_image_clear (&self->shadow_images[i]);
  g_clear_pointer (&self->shadow_images, g_free);
}

static gboolean
is_written (Launch *self, guint index)
{
  const GoclArgument *argument = &self->arguments->items[index];

  return (argument->kind == GOCL_ARGUMENT_MEMORY || argument->kind == GOCL_ARGUMENT_IMAGE) &&
         !self->state->signature->parameters[index].is_const;
}

/* The copy back would erase what the kernel writes there through another argument. */
static gboolean
check_sole_writer (Launch *self, guint index, GError **error)
{
  const GoclArgument *items = self->arguments->items;

  for (guint i = 0; i < self->arguments->length; i++)
    if (i != index && is_written (self, i) &&
        gocl_memory_overlaps (items[index].memory, items[i].memory))
      {
        gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                   "this driver gives the kernel a copy of the image, so argument %u cannot write "
                   "the same memory: make that one const, or write in two launches",
                   i);
        return gocl_signature_prefix_error (self->state->signature, index, error);
      }
  return TRUE;
}

static gboolean
enqueue_with_shadow_images (Launch *self, cl_command_queue queue, cl_event *event, GError **error)
{
  guint n = self->arguments->length;
  cl_int status = CL_SUCCESS;
  gboolean ok;

  for (guint i = 0; i < n; i++)
    if (needs_shadow_image (self, i) && is_written (self, i) && !check_sole_writer (self, i, error))
      return FALSE;

  /* A graph enqueues its launches repeatedly, and the earlier copies may still be in use. */
  if (self->shadow_images != NULL)
    {
      clFinish (queue);
      clear_shadow_images (self);
    }

  self->shadow_images = g_new0 (GoclShadowImage, n);
  for (guint i = 0; status == CL_SUCCESS && i < n; i++)
    if (needs_shadow_image (self, i))
      status = gocl_shadow_image_init (&self->shadow_images[i],
                                       (GoclImageMemory *) self->arguments->items[i].memory,
                                       has_one_memory (self), queue);
  ok = status == CL_SUCCESS && enqueue_kernel (self, queue, event, error);

  for (guint i = 0; ok && status == CL_SUCCESS && i < n; i++)
    if (self->shadow_images[i].handle != NULL && is_written (self, i))
      {
        cl_event *part = event != NULL ? gocl_command_add_part (&self->command) : NULL;

        if (part != NULL)
          *part = g_steal_pointer (event);
        else if (event != NULL)
          g_clear_pointer (event, clReleaseEvent);
        status = gocl_shadow_image_copy_back (&self->shadow_images[i], queue, event);
      }
  if (gocl_cl_check (status, error, "copy the image of a buffer for the kernel '%s'",
                     self->state->signature->name) &&
      ok)
    return TRUE;

  clFinish (queue);
  clear_shadow_images (self);
  return FALSE;
}

static gboolean
enqueue_unguarded (Launch *self, cl_command_queue queue, cl_event *event, GError **error)
{
  for (guint i = 0; i < self->arguments->length; i++)
    if (G_UNLIKELY (needs_shadow_image (self, i)))
      return enqueue_with_shadow_images (self, queue, event, error);
  return enqueue_kernel (self, queue, event, error);
}

typedef struct
{
  Launch *launch;
  cl_command_queue queue;
  cl_event *event;
} GuardedCall;

static gboolean
enqueue_substitutes (GoclArguments *substitutes, gpointer data, GError **error)
{
  const GuardedCall *call = data;
  GoclArguments *own = call->launch->arguments;
  gboolean ok;

  call->launch->arguments = substitutes;
  ok = enqueue_unguarded (call->launch, call->queue, call->event, error);
  call->launch->arguments = own;
  return ok;
}

static gboolean
enqueue_launch (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Launch *self = (Launch *) command;

  if (gocl_range_is_empty (&self->range))
    return TRUE;
  if (G_LIKELY (!self->was_checked))
    return enqueue_unguarded (self, queue, event, error);

  if (gocl_guard_run (self->state->signature, self->arguments, &self->range, queue,
                      enqueue_substitutes, &(GuardedCall){ self, queue, event }, error))
    return TRUE;
  if (event != NULL)
    g_clear_pointer (event, clReleaseEvent);
  return FALSE;
}

static const gchar *
get_launch_name (GoclCommand *command)
{
  return ((Launch *) command)->state->signature->name;
}

static void
clear_launch (GoclCommand *command)
{
  Launch *self = (Launch *) command;

  clear_shadow_images (self);
  gocl_arguments_unref (self->arguments);
  gocl_build_unref (self->state->build);
}

static const GoclCommandClass launch_class = {
  .instance_size = sizeof (Launch),
  .noun = "kernel",
  .enqueue = enqueue_launch,
  .get_name = get_launch_name,
  .clear = clear_launch,
};

/* OpenCL leaves it undefined what a kernel reads of an image that it also writes. */
static gboolean
check_image (Launch *self, guint index, GError **error)
{
  const GoclParameter *parameters = self->state->signature->parameters;
  GoclMemory *memory = self->arguments->items[index].memory;

  for (guint i = 0; i < index; i++)
    if (self->arguments->items[i].memory == memory &&
        parameters[i].is_const != parameters[index].is_const)
      return gocl_invalid (
          error, "the image is argument %u too, and a kernel cannot read the image that it writes",
          i);
  return gocl_shadow_image_check ((GoclImageMemory *) memory, has_one_memory (self), error) &&
         gocl_image_memory_note_use ((GoclImageMemory *) memory, !parameters[index].is_const,
                                     error);
}

static gboolean
check_memory (Launch *self, guint index, GError **error)
{
  const GoclArgument *argument = &self->arguments->items[index];

  return gocl_memory_check_open (argument->memory, error) &&
         (argument->kind != GOCL_ARGUMENT_IMAGE || check_image (self, index, error));
}

static gboolean
check_arguments (Launch *self, const GoclDeviceInfo *info, GError **error)
{
  const GoclSignature *signature = self->state->signature;

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const GoclArgument *argument = &self->arguments->items[i];

      if (argument->kind == GOCL_ARGUMENT_UNSET)
        gocl_invalid (error, "it is not set");
      else if (argument->memory != NULL &&
               signature->parameters[i].kind == GOCL_PARAMETER_CONSTANT &&
               argument->memory->size > info->max_constant_size)
        gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                   "the buffer has %" G_GSIZE_FORMAT
                   " bytes, but constant memory on %s holds %" G_GUINT64_FORMAT,
                   argument->memory->size, info->name, (guint64) info->max_constant_size);
      else if (argument->memory == NULL || check_memory (self, i, error))
        continue;
      return gocl_signature_prefix_error (signature, i, error);
    }
  return TRUE;
}

/* PoCL aborts when local memory does not fit. */
static gboolean
check_local_memory (Launch *self,
                    const GoclKernelLimits *limits,
                    const GoclDeviceInfo *info,
                    GError **error)
{
  guint64 size = limits->local_memory_size;

  for (guint i = 0; i < self->arguments->length; i++)
    if (self->arguments->items[i].kind == GOCL_ARGUMENT_LOCAL)
      size += self->arguments->items[i].size;

  if (size <= info->local_memory_size)
    return TRUE;
  return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                    "It needs %" G_GUINT64_FORMAT
                    " bytes of local memory, but %s has %" G_GUINT64_FORMAT,
                    size, info->name, (guint64) info->local_memory_size);
}

static gboolean
check (Launch *self, GoclDeviceState *device, GError **error)
{
  const gchar *name = self->state->signature->name;
  const GoclKernelLimits *limits;

  if (device->context != self->state->build->context)
    return gocl_invalid (error, "Kernel '%s' belongs to another context than the queue", name);
  if (!check_arguments (self, device->info, error))
    return FALSE;

  limits = &self->state->limits[device->index];
  if (limits->max_work_group_size == 0)
    return gocl_invalid (error, "Kernel '%s' is not built for %s", name, device->info->name);
  if (check_local_memory (self, limits, device->info, error) &&
      gocl_range_fit (&self->range, limits, device->info, error))
    return TRUE;
  g_prefix_error (error, "Kernel '%s': ", name);
  return FALSE;
}

static void
add_access (GoclCommand *command, const GoclParameter *parameter, const GoclArgument *argument)
{
  gboolean is_const = parameter->is_const || argument->kind == GOCL_ARGUMENT_SAMPLER;

  gocl_command_add_access (command, argument->memory,
                           is_const ? GOCL_ACCESS_READ : GOCL_ACCESS_READ_WRITE);
}

/* A launch may take much longer with another size, or with another number among its arguments. */
static guint64
hash_work (Launch *self)
{
  guint64 hash = self->command.size;

  for (guint i = 0; i < self->arguments->length; i++)
    {
      const GoclArgument *argument = &self->arguments->items[i];

      if (argument->kind == GOCL_ARGUMENT_DATA)
        hash = hash * 1000003 + (argument->large != NULL
                                     ? g_bytes_hash (argument->large)
                                     : argument->small[0] + 31 * argument->small[1]);
    }
  return hash;
}

/* An integer argument is often the length of a loop. So launches share their measurements only if their
 * integers have about the same number of bits. */
static GoclCost *
find_cost (Launch *self)
{
  guint n_bits = 0;

  for (guint i = 0; i < self->arguments->length; i++)
    {
      const GoclNumberType *type = &self->state->signature->parameters[i].type;

      if (type->width == 1 && type->scalar != NULL && type->scalar->kind != GOCL_SCALAR_REAL &&
          self->arguments->items[i].kind == GOCL_ARGUMENT_DATA)
        n_bits += g_bit_storage ((gulong) self->arguments->items[i].small[0]);
    }
  return &self->state->costs[n_bits / BITS_PER_COST % G_N_ELEMENTS (self->state->costs)];
}

/* A launch with guard zones or shadow images is not sliced, since each slice would copy them whole. */
static void
plan_slices (Launch *self, GoclDeviceState *device)
{
  if (!gocl_range_slices_check_kernel (self->state, &self->command.validation_error))
    return;
  for (guint i = 0; i < self->arguments->length; i++)
    if (self->was_checked || needs_shadow_image (self, i))
      return;
  self->command.n_steps = gocl_range_slices_init (
      &self->slices, &self->range, &self->state->limits[device->index], device->info);
}

GoclCommand *
gocl_launch_new (GoclWorker *worker,
                 GoclKernelState *state,
                 GoclArguments *arguments,
                 const GoclRange *range)
{
  Launch *self = gocl_command_new (&launch_class, arguments->length);

  gocl_build_ref (state->build);
  self->state = state;
  self->arguments = arguments;
  self->range = *range;
  self->was_checked = g_atomic_int_get (&state->build->context->is_checked);
  self->command.flags =
      GOCL_COMMAND_STAYS_ON_DEVICE | (self->was_checked ? GOCL_COMMAND_BLOCKS : 0);
  self->command.size = range->global[0] * range->global[1] * range->global[2];
  self->command.cost = find_cost (self);
  self->command.cost_key = hash_work (self);
  gocl_command_set_worker (&self->command, worker);

  for (guint i = 0; i < arguments->length; i++)
    if (arguments->items[i].memory != NULL)
      add_access (&self->command, &state->signature->parameters[i], &arguments->items[i]);

  if (check (self, worker->device, &self->command.validation_error) && range->is_sliced &&
      !gocl_range_is_empty (range))
    plan_slices (self, worker->device);
  return &self->command;
}
