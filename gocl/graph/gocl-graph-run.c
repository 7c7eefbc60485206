/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways to run a GoclGraph. */

#include "gocl/graph/gocl-graph-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/graph/gocl-replay.h"

static GoclWorker *
get_worker (GoclGraph *self, GoclQueue *queue, GError **error)
{
  GoclContextState *context;
  GoclWorker *worker;

  if (self->context == NULL)
    {
      gocl_invalid (error, "The graph is empty: make one with a GoclGraphBuilder");
      return NULL;
    }

  context = gocl_context_get_state (self->context, NULL);
  worker = queue != NULL ? gocl_queue_get_worker (queue, error) : context->devices[0].worker;
  if (worker == NULL || worker->device->context == context)
    return worker;
  gocl_invalid (error, "The graph belongs to another context than the queue");
  return NULL;
}

/* Names the slot that is at fault, or all that the step uses if the error is about the whole. */
static void
prefix_error (const GoclGraphStep *step, guint index, const GoclOperand *at_fault, GError **error)
{
  g_autoptr (GString) slots = g_string_new (NULL);

  for (guint i = 0; i < step->n_operands; i++)
    if (step->operands[i].slot_name != NULL && (at_fault == NULL || at_fault == &step->operands[i]))
      g_string_append_printf (slots, ", slot '%s'", step->operands[i].slot_name);
  g_prefix_error (error, "Step %u of the graph%s: ", index, slots->str);
}

static GPtrArray *
bind_steps (GoclGraph *self, GoclWorker *worker, const GoclCallValues *given, GError **error)
{
  g_autofree const GValue **slots = gocl_graph_match_slots (self, given, error);
  g_autoptr (GPtrArray) commands = NULL;
  GoclBinding binding = { .worker = worker, .slots = slots };

  if (slots == NULL)
    return NULL;

  commands = g_ptr_array_new_full (self->steps->len, (GDestroyNotify) gocl_command_unref);
  for (guint i = 0; i < self->steps->len; i++)
    {
      GoclCommand *command = gocl_graph_step_bind (self->steps->pdata[i], &binding, error);

      if (command == NULL)
        {
          prefix_error (self->steps->pdata[i], i, binding.at_fault, error);
          return NULL;
        }
      g_ptr_array_add (commands, command);
    }
  return g_steal_pointer (&commands);
}

/* What a refused run may have been meant to write. If a value is missing or out of place, the
 * buffer in the place of an input may be the output. */
static GPtrArray *
find_outputs (GoclGraph *self, const GoclCallValues *given)
{
  g_autofree const GValue **slots = gocl_graph_match_slots (self, given, NULL);
  gboolean values_line_up = slots != NULL;
  GPtrArray *written = g_ptr_array_new ();

  for (guint i = 0; i < self->steps->len; i++)
    {
      const GoclGraphStep *step = self->steps->pdata[i];

      for (const GoclOperand *operand = step->operands; operand < step->operands + step->n_operands;
           operand++)
        {
          const GValue *value =
              operand->slot_name != NULL && slots != NULL ? slots[operand->slot] : NULL;

          if (operand->is_written)
            g_ptr_array_add (written,
                             value != NULL ? gocl_call_peek_memory (value) : operand->memory);
          if (value != NULL && gocl_call_is_misplaced (value, operand->kind))
            values_line_up = FALSE;
        }
    }

  if (!values_line_up)
    gocl_call_collect_memory (given, written);
  return written;
}

static GoclCommand *
new_run (GoclGraph *self, GoclQueue *queue, const GoclCallValues *given, guint repeat)
{
  GError *error = NULL;
  GoclWorker *worker = get_worker (self, queue, &error);
  GPtrArray *commands = worker != NULL ? bind_steps (self, worker, given, &error) : NULL;
  g_autoptr (GPtrArray) written = NULL;

  if (commands != NULL)
    return gocl_replay_new (worker, commands, commands->len, repeat, self->cost);

  written = find_outputs (self, given);
  return gocl_call_new_refused (error, written);
}

/**
 * gocl_graph_run:
 * @self: a graph
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each slot
 * @n_values: the length of @values
 * @repeat: how many times to run the steps; 0 only checks the values
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Runs the steps in order, @repeat times, as one command.
 *
 * A missing or wrong value and a closed buffer fail the run before any step, with an error that
 * names them. A long run can be cancelled between any two steps.
 *
 * Since: 1.1
 */
void
gocl_graph_run (GoclGraph *self,
                GoclQueue *queue,
                const gchar *const *names,
                const GValue *values,
                gsize n_values,
                guint repeat,
                GCancellable *cancellable,
                GAsyncReadyCallback callback,
                gpointer user_data)
{
  gocl_graph_run_full (self, queue, names, values, n_values, repeat, NULL, 0, cancellable, callback,
                       user_data);
}

/**
 * gocl_graph_run_full:
 * @self: a graph
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each slot
 * @n_values: the length of @values
 * @repeat: how many times to run the steps; 0 only checks the values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Like gocl_graph_run(), with a wait list. Finish it with gocl_graph_run_finish().
 *
 * Since: 1.1
 */
void
gocl_graph_run_full (GoclGraph *self,
                     GoclQueue *queue,
                     const gchar *const *names,
                     const GValue *values,
                     gsize n_values,
                     guint repeat,
                     GoclEvent **wait,
                     gsize n_wait,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_GRAPH (self));
  g_return_if_fail (queue == NULL || GOCL_IS_QUEUE (queue));
  g_return_if_fail (values != NULL || n_values == 0);
  g_return_if_fail (wait != NULL || n_wait == 0);

  command = new_run (self, queue, &(GoclCallValues){ names, values, n_values }, repeat);
  gocl_call_add_wait_list (command, wait, n_wait);
  gocl_command_run_async (command, self, gocl_graph_run, cancellable, callback, user_data);
}

/**
 * gocl_graph_run_finish:
 * @self: a graph
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_graph_run() or gocl_graph_run_full().
 *
 * Returns: whether all steps ran
 *
 * Since: 1.1
 */
gboolean
gocl_graph_run_finish (GoclGraph *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_graph_run, result, error) != NULL;
}

/**
 * gocl_graph_run_full_finish:
 * @self: a graph
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_graph_run_full(), exactly as gocl_graph_run_finish() does.
 *
 * Returns: whether all steps ran
 *
 * Since: 1.1
 */
gboolean
gocl_graph_run_full_finish (GoclGraph *self, GAsyncResult *result, GError **error)
{
  return gocl_graph_run_finish (self, result, error);
}

/**
 * gocl_graph_run_sync:
 * @self: a graph
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each slot
 * @n_values: the length of @values
 * @repeat: how many times to run the steps; 0 only checks the values
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_graph_run().
 *
 * Returns: whether all steps ran
 *
 * Since: 1.1
 */
gboolean
gocl_graph_run_sync (GoclGraph *self,
                     GoclQueue *queue,
                     const gchar *const *names,
                     const GValue *values,
                     gsize n_values,
                     guint repeat,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_GRAPH (self), FALSE);
  g_return_val_if_fail (queue == NULL || GOCL_IS_QUEUE (queue), FALSE);
  g_return_val_if_fail (values != NULL || n_values == 0, FALSE);

  command = new_run (self, queue, &(GoclCallValues){ names, values, n_values }, repeat);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_graph_issue:
 * @self: a graph
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each slot
 * @n_values: the length of @values
 * @repeat: how many times to run the steps; 0 only checks the values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 *
 * Like gocl_graph_run_full(), but it gives an event, which has failed if a value is wrong.
 *
 * Returns: (transfer full): the run's event, never %NULL
 *
 * Since: 1.1
 */
GoclEvent *
gocl_graph_issue (GoclGraph *self,
                  GoclQueue *queue,
                  const gchar *const *names,
                  const GValue *values,
                  gsize n_values,
                  guint repeat,
                  GoclEvent **wait,
                  gsize n_wait)
{
  g_return_val_if_fail (GOCL_IS_GRAPH (self), NULL);
  g_return_val_if_fail (queue == NULL || GOCL_IS_QUEUE (queue), NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  return gocl_event_issue (
      new_run (self, queue, &(GoclCallValues){ names, values, n_values }, repeat), wait, n_wait);
}

/**
 * gocl_queue_launch_graph:
 * @self: a queue
 * @graph: a graph
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each slot
 * @n_values: the length of @values
 * @repeat: how many times to run the steps; 0 only checks the values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Issues a run of @graph, as gocl_graph_run() describes it.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 *
 * Since: 1.1
 */
GoclEvent *
gocl_queue_launch_graph (GoclQueue *self,
                         GoclGraph *graph,
                         const gchar *const *names,
                         const GValue *values,
                         gsize n_values,
                         guint repeat,
                         GoclEvent **wait,
                         gsize n_wait,
                         GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_GRAPH (graph), NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  return gocl_event_submit (
      new_run (graph, self, &(GoclCallValues){ names, values, n_values }, repeat), wait, n_wait,
      error);
}

/**
 * gocl_graph_refuse_run:
 * @self: a graph
 * @message: why the run was refused
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): the run's values, with 0 for those that could not be
 *   converted
 * @n_values: the length of @values
 *
 * For language bindings: gocl_event_new_refused() for the outputs of a run of the graph.
 *
 * Returns: (transfer full): an event that has failed with %GOCL_ERROR_INVALID_ARGUMENT
 *
 * Since: 1.1
 */
GoclEvent *
gocl_graph_refuse_run (GoclGraph *self,
                       const gchar *message,
                       const gchar *const *names,
                       const GValue *values,
                       gsize n_values)
{
  g_autoptr (GPtrArray) written = NULL;

  g_return_val_if_fail (GOCL_IS_GRAPH (self), NULL);
  g_return_val_if_fail (message != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  written = find_outputs (self, &(GoclCallValues){ names, values, n_values });
  return gocl_call_refuse (message, written);
}
