/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the library and its module for matrix products agree on. The two are built and installed
 * together, and the module does not link the library. */

#pragma once

#include <CL/cl.h>
#include <glib.h>

#define GOCL_GEMM_MODULE_FILE "gocl-clblast.so"
#define GOCL_GEMM_MODULE_SYMBOL "gocl_gemm_module"

/* Products of consecutive row-major matrices, each m by k times k by n. It has no padding, so it can
 * be compared byte by byte. */
typedef struct
{
  gsize m, n, k;
  gsize n_products;
  gsize a_step; /* elements from one left operand to the next, or 0 if all share one */
  gboolean is_double;
  gboolean is_complex;
} GoclGemmProblem;

/* The functions return an OpenCL status, or one of CLBlast's own. */
typedef struct
{
  /* Builds the kernels, which takes long the first time. Call @release once after each success. */
  cl_int (*prepare) (const GoclGemmProblem *problem,
                     cl_context context,
                     cl_device_id device,
                     gsize *scratch_size);

  /* @buffers are the two operands, the result and the scratch memory. */
  cl_int (*enqueue) (const GoclGemmProblem *problem, cl_command_queue queue, const cl_mem *buffers);

  void (*release) (void);
} GoclGemmModule;
