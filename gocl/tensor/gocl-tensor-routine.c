/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations that another OpenCL library performs on evaluated tensors. */

#include "gocl/gocl-tensor-routine.h"

#include "gocl/program/gocl-job-cache.h"
#include "gocl/tensor/gocl-tensor-private.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"

#define MAX_OPERANDS 16u

typedef struct
{
  const GoclTensorRoutine *routine;
  gpointer handle;
  gsize scratch_size;
} Plan;

static gpointer
make_plan (GoclDeviceState *device, gconstpointer data, GBytes *parameters, GError **error)
{
  Plan plan = { .routine = data };

  gocl_shutdown_expect_compiler ();
  plan.handle =
      plan.routine->prepare (device->context->handle, device->info->id,
                             g_bytes_get_data (parameters, NULL), &plan.scratch_size, error);
  return plan.handle != NULL ? g_memdup2 (&plan, sizeof plan) : NULL;
}

static void
free_plan_now (gpointer data)
{
  g_autofree Plan *plan = data;

  if (plan->routine->free_plan != NULL)
    plan->routine->free_plan (plan->handle);
}

static void
free_plan (gpointer plan)
{
  gocl_reaper_add (free_plan_now, plan);
}

static gboolean
enqueue_routine (GoclStep *step,
                 GoclCommand *command,
                 cl_command_queue queue,
                 cl_event *event,
                 GError **error)
{
  Plan *plan = step->job->result;
  cl_mem buffers[MAX_OPERANDS + 2];

  if (plan->scratch_size > 0 && !gocl_step_take_scratch (step, plan->scratch_size, queue, error))
    return FALSE;
  for (guint i = 0; i < command->n_accesses; i++)
    buffers[i] = command->accesses[i].memory->handle;
  buffers[command->n_accesses] = step->scratch != NULL ? step->scratch->handle : NULL;
  if (plan->routine->enqueue (plan->handle, queue, buffers, error) &&
      (event == NULL || gocl_cl_check (clEnqueueMarkerWithWaitList (queue, 0, NULL, event), error,
                                       "await the %s", step->name)))
    return TRUE;

  /* Its first kernels may be running, on memory that is about to be given to others. */
  clFinish (queue);
  return FALSE;
}

GoclExpr *
gocl_expr_run_routine (GoclScope *scope,
                       const GoclTensorRoutine *routine,
                       gconstpointer parameters,
                       gsize parameters_size,
                       GoclExpr *const *operands,
                       guint n_operands,
                       const GoclElement *element,
                       const GoclShape *shape)
{
  static const GoclRecipe recipe = { make_plan, free_plan };
  g_autoptr (GoclStorage) result = gocl_storage_new (scope, element, shape);
  GoclStorage *inputs[MAX_OPERANDS];
  GoclDeviceState *device = NULL;
  GoclStep *step;

  for (guint i = 0; i < n_operands; i++)
    if ((inputs[i] = gocl_expr_evaluate (scope, operands[i])) != NULL &&
        (device == NULL || inputs[i]->recording != NULL))
      device = gocl_storage_get_device (inputs[i]);
  if (scope->error != NULL || gocl_shape_get_size (shape) == 0)
    return gocl_expr_new_data (scope, element, shape, result);

  step = g_atomic_rc_box_new (GoclStep);
  *step =
      (GoclStep){ .name = routine->name,
                  .enqueue = enqueue_routine,
                  .device = device,
                  .job = gocl_job_cache_get (device, &recipe, routine, parameters, parameters_size),
                  .size = (guint64) gocl_shape_get_size (shape) };
  gocl_step_issue (step, scope, inputs, n_operands, result, FALSE);
  return gocl_expr_new_data (scope, element, shape, result);
}

/**
 * gocl_tensor_new_from_routine: (skip)
 * @routine: the functions to call, which must stay valid until the process ends
 * @parameters: what its prepare function gets a copy of. They are compared byte by byte, so zero
 *   any padding.
 * @parameters_size: their size in bytes
 * @operands: (array length=n_operands): the tensors that it reads
 * @n_operands: how many there are, from 1 to 16
 * @dtype: the type of the result, or %GOCL_DTYPE_AUTO for that of the first operand
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @error: return location for an error
 *
 * Makes a tensor that another OpenCL library computes. The operands are evaluated, each into a
 * buffer of its own in row-major order. Order, failure, cancellation and recording work as for any
 * other operation. Nothing runs if the result is empty.
 *
 * A plan is made once for each device and each value of the parameters, and is kept with the
 * context.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_from_routine (const GoclTensorRoutine *routine,
                              gconstpointer parameters,
                              gsize parameters_size,
                              GoclTensor **operands,
                              gsize n_operands,
                              GoclDtype dtype,
                              const gint64 *shape,
                              gsize rank,
                              GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *exprs[MAX_OPERANDS];
  const GoclElement *element;
  GoclShape own;

  g_return_val_if_fail (routine != NULL, NULL);
  g_return_val_if_fail (routine->prepare != NULL, NULL);
  g_return_val_if_fail (routine->enqueue != NULL, NULL);
  g_return_val_if_fail (operands != NULL, NULL);
  g_return_val_if_fail (n_operands >= 1, NULL);
  g_return_val_if_fail (n_operands <= MAX_OPERANDS, NULL);

  for (gsize i = 0; i < n_operands; i++)
    if ((exprs[i] = gocl_tensor_unwrap (operands[i], &scope)) == NULL)
      return NULL;
  if ((element = gocl_scope_read_dtype (&scope, dtype, exprs[0]->element)) == NULL ||
      !gocl_scope_read_shape (&scope, shape, rank, &own))
    return NULL;
  return gocl_tensor_wrap (&scope,
                           gocl_expr_run_routine (&scope, routine, parameters, parameters_size,
                                                  exprs, (guint) n_operands, element, &own));
}
