/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Matrix products by CLBlast. This is a module, so that only programs that multiply large matrices
 * load CLBlast and the C++ runtime, and only after their OpenCL driver has loaded its own. */

#include "gocl/tensor/gocl-gemm-module.h"

#include <clblast_c.h>

#define PLAIN_OPERANDS CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo

/* Calls a macro with CLBlast's letter for the type of @problem, and with that type's one and zero. */
#define FOR_TYPE(problem, CALL)                                                                    \
  ((problem)->is_complex                                                                           \
       ? ((problem)->is_double ? CALL (Z, ((cl_double2){ { 1, 0 } }), ((cl_double2){ { 0, 0 } }))  \
                               : CALL (C, ((cl_float2){ { 1, 0 } }), ((cl_float2){ { 0, 0 } })))   \
       : ((problem)->is_double ? CALL (D, 1, 0) : CALL (S, 1, 0)))

/* The plans that exist, or are being made. */
static guint n_plans;
G_LOCK_DEFINE_STATIC (n_plans);

static cl_int
enqueue (const GoclGemmProblem *problem, cl_command_queue queue, const cl_mem *buffers)
{
  gsize m = problem->m, n = problem->n, k = problem->k;

#define MULTIPLY(letter, one, zero)                                                                \
  CLBlast##letter##gemmWithTempBuffer (PLAIN_OPERANDS, m, n, k, one, buffers[0], 0, k, buffers[1], \
                                       0, n, zero, buffers[2], 0, n, &queue, NULL, buffers[3])
#define MULTIPLY_BATCH(letter, one, zero)                                                          \
  CLBlast##letter##gemmStridedBatched (PLAIN_OPERANDS, m, n, k, one, buffers[0], 0, k,             \
                                       problem->a_step, buffers[1], 0, n, k *n, zero, buffers[2],  \
                                       0, n, m *n, problem->n_products, &queue, NULL)
  return problem->n_products == 1 ? FOR_TYPE (problem, MULTIPLY)
                                  : FOR_TYPE (problem, MULTIPLY_BATCH);
}

/* CLBlast builds all the kernels of a routine in its first call. Making that call here, with matrices
 * of one element, keeps the build out of the queue that other work shares. */
static cl_int
build_kernels (const GoclGemmProblem *problem, cl_context context, cl_command_queue queue)
{
  GoclGemmProblem tiny = *problem;
  cl_double2 zeros[2] = { 0 };
  cl_mem buffers[4] = { NULL };
  cl_int status = CL_SUCCESS;

  tiny.m = tiny.n = tiny.k = tiny.a_step = 1;
  tiny.n_products = MIN (problem->n_products, G_N_ELEMENTS (zeros));
  for (guint i = 0; i < 3 && status == CL_SUCCESS; i++)
    buffers[i] = clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, &status);
  if (status == CL_SUCCESS)
    status = enqueue (&tiny, queue, buffers);
  clFinish (queue);
  for (guint i = 0; buffers[i] != NULL; i++)
    clReleaseMemObject (buffers[i]);
  return status;
}

static cl_int
find_scratch_size (const GoclGemmProblem *problem, cl_command_queue queue, gsize *size)
{
  gsize m = problem->m, n = problem->n, k = problem->k;

#define MEASURE(letter, one, zero)                                                                 \
  CLBlast##letter##GemmTempBufferSize (PLAIN_OPERANDS, m, n, k, 0, k, 0, n, 0, n, &queue, size)
  return problem->n_products == 1 ? FOR_TYPE (problem, MEASURE) : CL_SUCCESS;
}

/* CLBlast's cache of programs would keep every context alive. It can only be emptied as a whole. */
static void
release (void)
{
  G_LOCK (n_plans);
  if (--n_plans == 0)
    CLBlastClearCache ();
  G_UNLOCK (n_plans);
}

static cl_int
prepare (const GoclGemmProblem *problem,
         cl_context context,
         cl_device_id device,
         gsize *scratch_size)
{
  cl_int status;
  cl_command_queue queue = clCreateCommandQueue (context, device, 0, &status);

  if (status != CL_SUCCESS)
    return status;
  G_LOCK (n_plans);
  n_plans++;
  G_UNLOCK (n_plans);

  status = build_kernels (problem, context, queue);
  if (status == CL_SUCCESS)
    status = find_scratch_size (problem, queue, scratch_size);
  clReleaseCommandQueue (queue);
  if (status != CL_SUCCESS)
    release ();
  return status;
}

__attribute__ ((visibility ("default")))
const GoclGemmModule gocl_gemm_module = { prepare, enqueue, release };
