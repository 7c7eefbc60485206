/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* For the kernel expressions of pictures. Their templates start with kernels/pixel-access.cl, and run
 * in passes, so that they can be cancelled and overtaken. */

#pragma once

#include "gocl/picture/gocl-picture-private.h"
#include "gocl/tensor/gocl-fused-kernel.h"

#define GOCL_TEMPLATE(name) "#include <gocl/picture/" name ">\n"

/* The source of a kernel that calls the function visit() of a template for each position in a grid. */
#define GOCL_VISITOR(name)                                                                         \
  GOCL_TEMPLATE ("pixel-access.cl") GOCL_TEMPLATE (name) GOCL_TEMPLATE ("each-pixel.cl")

/* The start of the values of a pass of such a kernel. */
typedef struct
{
  gint grid[2];
  gint tile[2];
} GoclGrid;

/* Adds what pixel-access.cl needs. */
void gocl_pixel_kernel_begin (GoclFusedKernel *kernel, GoclExpr *expr);

/* Adds a parameter of an OpenCL type such as int2. The last argument points to its value. */
#define gocl_pixel_kernel_add(kernel, type, name, ...)                                             \
  gocl_fused_kernel_add_value ((kernel), #type, (name), (__VA_ARGS__), sizeof (cl_##type))

/* Sets the source, which is a GOCL_VISITOR. Passes follow. */
void gocl_pixel_kernel_set_visitor (GoclFusedKernel *kernel, const gchar *source);

/* Completes and adds @pass. @work is about how many pixels one visit reads. */
void gocl_pixel_kernel_add_grid (GoclFusedKernel *kernel,
                                 GoclFusedPass *pass,
                                 gint width,
                                 gint height,
                                 guint work);

/* Both, for a kernel of one pass. */
void gocl_pixel_kernel_visit (GoclFusedKernel *kernel,
                              const gchar *source,
                              gint width,
                              gint height,
                              guint work);

/* The work-groups in one step of a pass, if each reads about @work pixels. */
guint64 gocl_pixel_kernel_get_step (GoclFusedKernel *kernel, guint64 work);
