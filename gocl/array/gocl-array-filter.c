/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray's filter: a scan of the predicate gives each kept element its place. */

#include "gocl/array/gocl-array-codegen.h"
#include "gocl/engine/gocl-device-ops.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"

static cl_uint
fetch_count (GoclArrayOp *self, GoclMemory *total)
{
  cl_uint count = 0;
  cl_event event = NULL;
  cl_int status;

  if (self->error != NULL)
    return 0;
  status = clEnqueueReadBuffer (self->queue, total->handle, CL_FALSE, 0, sizeof count, &count, 0,
                                NULL, &event);
  if (status == CL_SUCCESS)
    status = gocl_device_wait_and_release (self->queue, event);
  if (status == CL_SUCCESS)
    status = gocl_command_check_parts (&self->command);
  gocl_array_op_check (self, status, "count the elements to keep");
  return count;
}

/* The result is memory that nobody else knows of until the command has ended. */
static void
enqueue_filter (GoclArrayOp *self, cl_event *event)
{
  GoclDeviceState *device = gocl_array_op_get_device (self);
  GoclSplit split = gocl_array_op_split (self);
  GoclMemory *partials = gocl_array_op_borrow (self, split.groups * sizeof (cl_uint));
  GoclMemory *total = gocl_array_op_borrow (self, sizeof (cl_uint));
  g_autoptr (GoclMemory) result = NULL;
  cl_uint count;

  gocl_array_op_launch (self, "reduce", split.groups, NULL, GOCL_UINT (self->length),
                        GOCL_UINT (split.span), GOCL_MEM (partials));
  gocl_array_op_launch (self, "spine", 1, NULL, GOCL_UINT (split.groups), GOCL_MEM (partials),
                        GOCL_MEM (total));
  count = fetch_count (self, total);
  if (self->error != NULL)
    return;

  result = gocl_pooled_memory_new (
      device->context, (gsize) count * gocl_array_op_get_input (self, 0)->type.scalar->size);
  result->home = device->index;
  if (device->context->coherence != NULL)
    device->context->coherence->note_new_memory (result, device);
  if (gocl_memory_realize (result, self->queue, TRUE, &self->error) && count > 0)
    gocl_array_op_launch (self, "filter", split.groups, event, GOCL_UINT (self->length),
                          GOCL_UINT (split.span), GOCL_MEM (partials), GOCL_UINT (count),
                          GOCL_MEM (result));
  if (self->error == NULL)
    gocl_command_set_result (&self->command, g_steal_pointer (&result),
                             (GDestroyNotify) gocl_memory_unref);
}

static const GoclCommandClass filter_class = GOCL_ARRAY_OP_CLASS (GoclArrayOp, "filter");

static GoclCommand *
new_filter (GoclArray *self,
            const gchar *predicate,
            const gchar *const *names,
            const GValue *values,
            gsize n_values)
{
  GError *validation_error = NULL;
  g_autoptr (GoclArrayOp) filter =
      gocl_array_op_new (&filter_class, enqueue_filter, self, n_values, &validation_error);
  g_autoptr (GString) preamble = NULL;

  if (filter == NULL || !gocl_expression_check ("predicate", predicate, &validation_error) ||
      !gocl_array_op_add_named (filter, names, values, n_values, NULL, &validation_error))
    return gocl_command_new_invalid (validation_error);

  /* Enqueueing it waits for the count. */
  filter->command.flags = GOCL_COMMAND_BLOCKS;
  preamble = gocl_array_op_write_preamble (
      filter, &(GoclExpressions){ .type = gocl_array_find_type (GOCL_SCALAR_UNSIGNED, 4),
                                  .element = predicate,
                                  .is_predicate = TRUE,
                                  .tiling = filter->tuning.fold });
  g_string_append (preamble, "#define WANT_REDUCE\n#define WANT_SPINE\n#define WANT_FILTER\n"
                             "#define COMMUTATIVE\n");
  gocl_array_op_set_program (filter, preamble, gocl_array_op_get_files (filter));
  filter->command.prerequisite = gocl_command_ref (filter->program);
  return gocl_command_ref (&filter->command);
}

/* Either the array's cancellable or the call's cancels the filter. */
static gboolean
run_sync (GoclCommand *filter, GCancellable *of_array, GCancellable *of_call, GError **error)
{
  if (of_array == NULL || of_call == NULL)
    return gocl_command_run_sync (filter, of_array != NULL ? of_array : of_call, error);
  if (g_cancellable_set_error_if_cancelled (of_call, error) ||
      !gocl_scheduler_submit (filter, NULL, 0, GOCL_SUBMIT_DEFAULT, error))
    return FALSE;
  gocl_command_cancel_with (filter, of_array);
  gocl_command_cancel_with (filter, of_call);
  return gocl_command_wait_sync (filter, NULL, error);
}

static GoclArray *
take_result (GoclArray *self, GoclCommand *filter)
{
  return gocl_array_new_like (self, self->type, g_steal_pointer (&filter->result));
}

/**
 * gocl_array_filter:
 * @self: an array
 * @predicate: OpenCL C, of the element `x`, its index `i` and the @names
 * @names: (array zero-terminated=1) (nullable): names that @predicate uses
 * @values: (array length=n_values) (nullable): their values, as for gocl_array_map_with()
 * @n_values: how many there are, at most 32
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the result is ready
 * @user_data: data for @callback
 *
 * Keeps the elements for which @predicate is true, in their order. Unlike the other operations it
 * has a callback, because only the device can tell the length of the result.
 */
void
gocl_array_filter (GoclArray *self,
                   const gchar *predicate,
                   const gchar *const *names,
                   const GValue *values,
                   gsize n_values,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GoclCommand) filter = NULL;

  g_return_if_fail (GOCL_IS_ARRAY (self));
  g_return_if_fail (predicate != NULL);
  g_return_if_fail (values != NULL || n_values == 0);

  filter = new_filter (self, predicate, names, values, n_values);
  gocl_command_run_async (filter, self, gocl_array_filter, cancellable, callback, user_data);
  gocl_command_cancel_with (filter, self->cancellable);
}

/**
 * gocl_array_filter_finish:
 * @self: an array
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_array_filter().
 *
 * Returns: (transfer full): the new array, or %NULL on error
 */
GoclArray *
gocl_array_filter_finish (GoclArray *self, GAsyncResult *result, GError **error)
{
  GoclCommand *filter = gocl_command_finish (self, gocl_array_filter, result, error);

  return filter != NULL ? take_result (self, filter) : NULL;
}

/**
 * gocl_array_filter_sync:
 * @self: an array
 * @predicate: OpenCL C, of the element `x`, its index `i` and the @names
 * @names: (array zero-terminated=1) (nullable): names that @predicate uses
 * @values: (array length=n_values) (nullable): their values, as for gocl_array_map_with()
 * @n_values: how many there are, at most 32
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_array_filter().
 *
 * Returns: (transfer full): the new array, or %NULL on error
 */
GoclArray *
gocl_array_filter_sync (GoclArray *self,
                        const gchar *predicate,
                        const gchar *const *names,
                        const GValue *values,
                        gsize n_values,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GoclCommand) filter = NULL;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (predicate != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  filter = new_filter (self, predicate, names, values, n_values);
  return run_sync (filter, self->cancellable, cancellable, error) ? take_result (self, filter)
                                                                  : NULL;
}
