/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-expr-gemm.h"

#include "gocl/tensor/gocl-gemm-module.h"
#include "gocl/tensor/gocl-tensor-private.h"
#include "gocl/util/gocl-helper-path.h"

#include <dlfcn.h>

/* Thin matrices would leave CLBlast's tiles mostly empty, and small products do not repay the seconds
 * that its kernels take to build. docs/reference/tensors.md states both limits. */
#define MIN_SIDE 16
#define MIN_MULTIPLICATIONS 0x1p24

typedef struct
{
  const GoclGemmModule *module;
  GoclGemmProblem problem;
} Plan;

/* Returns NULL if the module is not installed. */
static const gchar *
get_module_path (void)
{
  static const gchar *path;

  if (g_once_init_enter (&path))
    {
      g_autofree gchar *file = gocl_helper_path_new (GOCL_GEMM_MODULE_FILE);

      g_once_init_leave (&path,
                         g_intern_string (g_file_test (file, G_FILE_TEST_EXISTS) ? file : ""));
    }
  return *path != '\0' ? path : NULL;
}

/* It is never unloaded. */
static const GoclGemmModule *
load_module (GError **error)
{
  gpointer library = dlopen (get_module_path (), RTLD_NOW | RTLD_LOCAL);
  const GoclGemmModule *module = library != NULL ? dlsym (library, GOCL_GEMM_MODULE_SYMBOL) : NULL;

  if (module == NULL)
    gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "Could not load the module for matrix products: %s",
               dlerror ());
  return module;
}

static gpointer
prepare (cl_context context,
         cl_device_id device,
         gconstpointer parameters,
         gsize *scratch_size,
         GError **error)
{
  Plan plan = { load_module (error), *(const GoclGemmProblem *) parameters };

  if (plan.module == NULL ||
      !gocl_cl_check (plan.module->prepare (&plan.problem, context, device, scratch_size), error,
                      "prepare CLBlast's matrix product"))
    return NULL;
  return g_memdup2 (&plan, sizeof plan);
}

static gboolean
enqueue (gpointer data, cl_command_queue queue, const cl_mem *buffers, GError **error)
{
  const Plan *plan = data;

  return gocl_cl_check (plan->module->enqueue (&plan->problem, queue, buffers), error,
                        "run CLBlast's matrix product");
}

static void
free_plan (gpointer data)
{
  g_autofree Plan *plan = data;

  plan->module->release ();
}

static gboolean
is_worth_it (const GoclGemmProblem *problem)
{
  gdouble per_product = (gdouble) problem->m * (gdouble) problem->n * (gdouble) problem->k;

  return problem->m >= MIN_SIDE && problem->n >= MIN_SIDE && problem->k >= MIN_SIDE &&
         per_product * (gdouble) problem->n_products >= MIN_MULTIPLICATIONS;
}

static GoclShape
get_batch (const GoclExpr *matrices)
{
  GoclShape batch = matrices->shape;

  batch.rank -= 2;
  return batch;
}

static GoclShape
add_matrix_axes (GoclShape batch, gint64 rows, gint64 columns)
{
  gocl_shape_insert (&batch, batch.rank, rows);
  gocl_shape_insert (&batch, batch.rank, columns);
  return batch;
}

/* A single matrix is left as it is, since all products can share it. */
static GoclExpr *
broadcast_batch (GoclScope *scope, GoclExpr *x, const GoclShape *batch, gint64 rows, gint64 columns)
{
  GoclShape shape = add_matrix_axes (*batch, rows, columns);

  return x->size == rows * columns ? x : gocl_expr_broadcast (scope, x, &shape);
}

GoclExpr *
gocl_expr_try_gemm (GoclScope *scope, GoclExpr *a, GoclExpr *b)
{
  static const GoclTensorRoutine routine = { "matrix product", prepare, enqueue, free_plan };
  const GoclElement *element = a->element;
  GoclShape batch = get_batch (a), other_batch = get_batch (b), shape;
  gint64 m = a->shape.lengths[batch.rank], k = a->shape.lengths[batch.rank + 1];
  gint64 n = b->shape.lengths[other_batch.rank + 1];
  GoclGemmProblem problem = {
    .m = (gsize) m,
    .n = (gsize) n,
    .k = (gsize) k,
    .is_double = gocl_element_needs_doubles (element),
    .is_complex = element->kind == GOCL_KIND_COMPLEX,
  };

  if (scope->error != NULL || element->dtype < GOCL_DTYPE_FLOAT32 ||
      gocl_has_quirk (scope->state, GOCL_QUIRK_SLOW_CLBLAST))
    return NULL;
  gocl_shape_broadcast (&batch, &other_batch);
  shape = add_matrix_axes (batch, m, n);
  if (!gocl_scope_check_shape (scope, &shape))
    return NULL;

  /* With one right operand, the left ones are the rows of one tall matrix. */
  problem.n_products = (gsize) gocl_shape_get_size (&batch);
  if (gocl_shape_get_size (&other_batch) == 1)
    {
      problem.m *= problem.n_products;
      problem.n_products = 1;
    }
  else if (a->size != m * k)
    problem.a_step = (gsize) (m * k);
  if (!is_worth_it (&problem) || get_module_path () == NULL)
    return NULL;

  return gocl_expr_run_routine (scope, &routine, &problem, sizeof problem,
                                GOCL_EXPRS (broadcast_batch (scope, a, &batch, m, k),
                                            broadcast_batch (scope, b, &batch, k, n)),
                                element, &shape);
}
