/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-kernel-enqueue.h"

#include "gocl/memory/gocl-sampler-state.h"

static cl_int
set_argument (cl_kernel kernel, guint index, const GoclArgument *argument)
{
  switch (argument->kind)
    {
    case GOCL_ARGUMENT_MEMORY:
    case GOCL_ARGUMENT_IMAGE:
    case GOCL_ARGUMENT_PIPE:
      return clSetKernelArg (kernel, index, sizeof (cl_mem), &argument->memory->handle);
    case GOCL_ARGUMENT_SAMPLER:
      return clSetKernelArg (kernel, index, sizeof (cl_sampler),
                             &((GoclSamplerState *) argument->memory)->handle);
    case GOCL_ARGUMENT_NULL:
      return clSetKernelArg (kernel, index, sizeof (cl_mem), NULL);
    case GOCL_ARGUMENT_LOCAL:
      return clSetKernelArg (kernel, index, argument->size, NULL);
    default:
      return clSetKernelArg (kernel, index, argument->size,
                             argument->large != NULL ? g_bytes_get_data (argument->large, NULL)
                                                     : argument->small);
    }
}

/* rusticl 22.3 leaves some of the padding at the end of a struct out of its size. */
static cl_int
set_without_padding (cl_kernel kernel,
                     guint index,
                     const GoclArgument *argument,
                     const GoclDataType *type)
{
  GoclArgument shorter = *argument;
  cl_int status = CL_INVALID_ARG_SIZE;
  gsize least = gocl_data_type_get_unpadded_size (type);

  while (status == CL_INVALID_ARG_SIZE && shorter.size > least)
    {
      shorter.size--;
      status = set_argument (kernel, index, &shorter);
    }
  return status;
}

/* Most launches repeat most arguments. Memory is remembered by its id, so that nothing is held. */
gboolean
gocl_kernel_state_apply_locked (GoclKernelState *state,
                                guint index,
                                const GoclArgument *argument,
                                GError **error)
{
  GoclArgument *applied = &state->applied[index];
  guint64 first = argument->memory != NULL ? argument->memory->id : argument->small[0];
  cl_int status;

  if (applied->kind == argument->kind && applied->size == argument->size &&
      argument->large == NULL && applied->small[0] == first &&
      applied->small[1] == argument->small[1])
    return TRUE;

  status = set_argument (state->handle, index, argument);
  if (G_UNLIKELY (status == CL_INVALID_ARG_SIZE) && argument->kind == GOCL_ARGUMENT_DATA &&
      state->signature->parameters[index].data_type != NULL)
    status = set_without_padding (state->handle, index, argument,
                                  state->signature->parameters[index].data_type);
  *applied = (GoclArgument){ .kind = status == CL_SUCCESS ? argument->kind : GOCL_ARGUMENT_UNSET,
                             .size = argument->size,
                             .small = { first, argument->small[1] } };
  if (status == CL_SUCCESS)
    return TRUE;

  if (status == CL_INVALID_ARG_SIZE)
    gocl_invalid (error, "%" G_GSIZE_FORMAT " bytes is not the size of its type", argument->size);
  else
    gocl_cl_check (status, error, "set it");
  return gocl_signature_prefix_error (state->signature, index, error);
}

/* Passing an offset, even of zeros, costs NVIDIA 5% of a launch. */
static gboolean
has_offset (const GoclRange *range)
{
  return (range->offset[0] | range->offset[1] | range->offset[2]) != 0;
}

cl_int
gocl_kernel_state_enqueue_locked (GoclKernelState *state,
                                  const GoclRange *range,
                                  cl_command_queue queue,
                                  cl_event *event)
{
  return clEnqueueNDRangeKernel (queue, state->handle, range->dims,
                                 has_offset (range) ? range->offset : NULL, range->global,
                                 range->local[0] != 0 ? range->local : NULL, 0, NULL, event);
}

gboolean
gocl_kernel_state_enqueue (GoclKernelState *state,
                           const GoclArgument *arguments,
                           const GoclRange *range,
                           cl_command_queue queue,
                           cl_event *event,
                           GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&state->mutex);

  for (guint i = 0; i < state->signature->n_parameters; i++)
    if (!gocl_kernel_state_apply_locked (state, i, &arguments[i], error))
      return FALSE;
  return gocl_cl_check (gocl_kernel_state_enqueue_locked (state, range, queue, event), error,
                        "launch the kernel '%s'", state->signature->name);
}
