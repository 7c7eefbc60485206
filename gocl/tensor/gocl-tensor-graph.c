/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-tensor-graph.h"

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/tensor/gocl-tensor-private.h"
#include "gocl/tensor/gocl-tensor-replay.h"

/**
 * GoclTensorGraph:
 *
 * A recorded function of tensors, which runs again as one command, without building its expressions
 * anew. It suits the loop of a solver.
 *
 * Add the inputs, compute with them as with any tensors, and set the outputs. Other tensors and numbers
 * that the function uses are constants. A tensor that depends on an input has no value, so it cannot be
 * read, sorted or passed to a kernel. See [Tensors](tensors.html).
 *
 * Since: 1.1
 */
struct _GoclTensorGraph
{
  GObject parent_instance;
  GoclContext *context; /* fixed; NULL in a graph that a script made with "new" */

  /* The scopes' lock guards these. */
  GoclRecording *recording;
  GPtrArray *inputs;        /* GoclExpr, which are data */
  GPtrArray *outputs;       /* the same */
  GoclTensorReplay *replay; /* once the outputs are set */
};

G_DEFINE_FINAL_TYPE (GoclTensorGraph, gocl_tensor_graph, G_TYPE_OBJECT)

static void
gocl_tensor_graph_finalize (GObject *object)
{
  GoclTensorGraph *self = GOCL_TENSOR_GRAPH (object);

  g_clear_pointer (&self->replay, gocl_tensor_replay_free);
  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->outputs);
  g_clear_pointer (&self->recording, gocl_recording_unref);
  g_clear_object (&self->context);
  G_OBJECT_CLASS (gocl_tensor_graph_parent_class)->finalize (object);
}

static void
gocl_tensor_graph_class_init (GoclTensorGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_tensor_graph_finalize;
}

static void
gocl_tensor_graph_init (GoclTensorGraph *self)
{
  self->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_expr_unref);
  self->outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_expr_unref);
}

static gboolean
enter (GoclTensorGraph *self, GoclScope *scope, gboolean must_be_finished)
{
  if (self->context == NULL)
    return gocl_error_not_constructed (self, "gocl_tensor_graph_new", &scope->error);
  if (!gocl_scope_enter (scope, self->context))
    return FALSE;
  return (self->replay != NULL) == must_be_finished ||
         gocl_scope_invalid (scope, must_be_finished
                                        ? "The graph has no outputs yet"
                                        : "The graph has its outputs, so its recording has ended");
}

/**
 * gocl_tensor_graph_new:
 * @context: a context
 * @error: return location for an error
 *
 * Starts a recording.
 *
 * Returns: (transfer full): the graph, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensorGraph *
gocl_tensor_graph_new (GoclContext *context, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTensorGraph *self;

  if (!gocl_scope_enter (&scope, context))
    return NULL;
  self = g_object_new (GOCL_TYPE_TENSOR_GRAPH, NULL);
  self->context = g_object_ref (context);
  self->recording = gocl_recording_new (gocl_context_state_get_worker (scope.state, 0)->device);
  return self;
}

/**
 * gocl_tensor_graph_add_input:
 * @self: a graph without outputs
 * @dtype: the type of the elements
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @error: return location for an error
 *
 * Adds an input, and returns the tensor that stands for it in the recording.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_graph_add_input (GoclTensorGraph *self,
                             GoclDtype dtype,
                             const gint64 *shape,
                             gsize rank,
                             GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GoclStorage) storage = NULL;
  const GoclElement *element;
  GoclExpr *input;
  GoclShape own;

  g_return_val_if_fail (GOCL_IS_TENSOR_GRAPH (self), NULL);

  if (!enter (self, &scope, FALSE) ||
      (element = gocl_scope_read_dtype (&scope, dtype, NULL)) == NULL ||
      !gocl_scope_read_shape (&scope, shape, rank, &own) ||
      (storage = gocl_storage_new (&scope, element, &own)) == NULL)
    return NULL;
  gocl_storage_set_recording (storage, self->recording);
  input = gocl_expr_new_data (&scope, element, &own, storage);
  g_ptr_array_add (self->inputs, gocl_expr_ref (input));
  return gocl_tensor_wrap (&scope, input);
}

static GPtrArray *
list_storages (GPtrArray *exprs)
{
  GPtrArray *storages = g_ptr_array_new ();

  for (guint i = 0; i < exprs->len; i++)
    g_ptr_array_add (storages, ((GoclExpr *) exprs->pdata[i])->storage);
  return storages;
}

/* Each output needs a storage that the recording writes, and that is no other input's or output's. */
static GoclExpr *
make_output (GoclTensorGraph *self, GoclScope *scope, GoclExpr *expr)
{
  g_autoptr (GPtrArray) inputs = list_storages (self->inputs);
  g_autoptr (GPtrArray) outputs = list_storages (self->outputs);
  GoclStorage *storage = gocl_expr_evaluate (scope, expr);
  g_autoptr (GoclStorage) copy = NULL;

  if (storage == NULL ||
      (storage->recording == self->recording && !g_ptr_array_find (inputs, storage, NULL) &&
       !g_ptr_array_find (outputs, storage, NULL)))
    return expr;
  copy = gocl_storage_copy (storage, scope, self->recording);
  return gocl_expr_new_data (scope, expr->element, &expr->shape, copy);
}

/**
 * gocl_tensor_graph_set_outputs:
 * @self: a graph without outputs
 * @outputs: (array length=n_outputs): the results
 * @n_outputs: how many there are, at least one
 * @error: return location for an error
 *
 * Says what the function returns, and ends the recording.
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_graph_set_outputs (GoclTensorGraph *self,
                               GoclTensor **outputs,
                               gsize n_outputs,
                               GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);

  g_return_val_if_fail (GOCL_IS_TENSOR_GRAPH (self), FALSE);
  g_return_val_if_fail (outputs != NULL || n_outputs == 0, FALSE);

  if (!enter (self, &scope, FALSE))
    return FALSE;
  if (n_outputs == 0)
    return gocl_scope_invalid (&scope, "A graph needs an output");
  for (gsize i = 0; i < n_outputs && gocl_tensor_unwrap (outputs[i], &scope) != NULL; i++)
    g_ptr_array_add (self->outputs, gocl_expr_ref (make_output (self, &scope, outputs[i]->expr)));
  if (scope.error != NULL)
    {
      g_ptr_array_set_size (self->outputs, 0);
      return FALSE;
    }

  self->replay = gocl_tensor_replay_new (self->recording, list_storages (self->inputs),
                                         list_storages (self->outputs));
  return TRUE;
}

static gboolean
check_match (GoclScope *scope, const gchar *role, guint index, GoclExpr *given, GoclExpr *input)
{
  return (given->element == input->element && gocl_shape_equal (&given->shape, &input->shape)) ||
         gocl_scope_invalid (scope, "%s %u is %s %s, but input %u of the graph is %s %s", role,
                             index, given->element->name, GOCL_SHAPE_TEXT (&given->shape), index,
                             input->element->name, GOCL_SHAPE_TEXT (&input->shape));
}

static GoclStorage *
bind_input (GoclTensorGraph *self, GoclScope *scope, guint index, const GValue *value)
{
  GoclExpr *input = self->inputs->pdata[index], *given;
  GoclStorage *storage;
  GoclTerm term;

  if (!gocl_term_read (&term, scope, value))
    return NULL;
  given = term.expr != NULL
              ? term.expr
              : gocl_expr_broadcast (scope, gocl_term_convert (scope, &term, input->element),
                                     &input->shape);
  if (!check_match (scope, "Value", index, given, input))
    return NULL;
  storage = gocl_expr_evaluate (scope, given);
  return storage != NULL && gocl_storage_check_real (storage, scope, "A run of a graph") ? storage
                                                                                         : NULL;
}

/**
 * gocl_tensor_graph_run:
 * @self: a graph that has its outputs
 * @inputs: (array length=n_inputs) (nullable): for each input a number, or a tensor of its type and
 *   shape
 * @n_inputs: how many there are
 * @repeat: the number of rounds, at least 1
 * @error: return location for an error
 *
 * Issues the recorded function, and returns its results at once. With @repeat above 1 it runs that
 * often, and each output becomes the input at the same position for the next round. Further inputs
 * stay as they are.
 *
 * Returns: (transfer container) (element-type GoclTensor): the outputs of the last round, or %NULL
 *   on error
 *
 * Since: 1.1
 */
GPtrArray *
gocl_tensor_graph_run (GoclTensorGraph *self,
                       const GValue *inputs,
                       gsize n_inputs,
                       guint repeat,
                       GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GPtrArray) given = g_ptr_array_new ();
  g_autoptr (GPtrArray) results = g_ptr_array_new ();
  g_autoptr (GPtrArray) storages = NULL;

  g_return_val_if_fail (GOCL_IS_TENSOR_GRAPH (self), NULL);
  g_return_val_if_fail (inputs != NULL || n_inputs == 0, NULL);

  if (!enter (self, &scope, TRUE))
    return NULL;
  if (n_inputs != self->inputs->len)
    gocl_scope_invalid (&scope, "The graph has %u inputs, not %" G_GSIZE_FORMAT, self->inputs->len,
                        n_inputs);
  if (repeat == 0)
    gocl_scope_invalid (&scope, "A graph runs once at least");
  for (guint i = 0; repeat > 1 && i < MIN (self->inputs->len, self->outputs->len); i++)
    check_match (&scope, "Output", i, self->outputs->pdata[i], self->inputs->pdata[i]);
  for (guint i = 0; scope.error == NULL && i < n_inputs; i++)
    g_ptr_array_add (given, bind_input (self, &scope, i, &inputs[i]));

  for (guint i = 0; i < self->outputs->len; i++)
    {
      GoclExpr *output = self->outputs->pdata[i];
      g_autoptr (GoclStorage) storage = gocl_storage_new (&scope, output->element, &output->shape);

      g_ptr_array_add (results,
                       gocl_expr_new_data (&scope, output->element, &output->shape, storage));
    }
  storages = list_storages (results);
  gocl_tensor_replay_issue (self->replay, &scope, (GoclStorage **) given->pdata,
                            (GoclStorage **) storages->pdata, repeat);
  return gocl_tensor_wrap_all (&scope, (GoclExpr **) results->pdata, results->len);
}
