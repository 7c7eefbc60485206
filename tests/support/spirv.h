/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A SPIR-V module for tests. */

#pragma once

#include <glib.h>

#define OP(code, length) ((length) << 16 | (code))

/* kernel void put (global int *x) { *x = 19; } */
/* clang-format off */
static const guint32 spirv_module[] = {
  0x07230203, 0x00010000, 0, 9, 0,
  OP (17, 2), 4,                  /* Capability Addresses */
  OP (17, 2), 6,                  /* Capability Kernel */
  OP (14, 3), 2, 2,               /* MemoryModel Physical64 OpenCL */
  OP (15, 4), 6, 1, 0x00747570,   /* EntryPoint Kernel %1 "put" */
  OP (19, 2), 2,                  /* %2 = TypeVoid */
  OP (21, 4), 3, 32, 0,           /* %3 = TypeInt 32 */
  OP (32, 4), 4, 5, 3,            /* %4 = TypePointer CrossWorkgroup %3 */
  OP (33, 4), 5, 2, 4,            /* %5 = TypeFunction %2 %4 */
  OP (43, 4), 3, 6, 19,           /* %6 = Constant %3 19 */
  OP (54, 5), 2, 1, 0, 5,         /* %1 = Function %2 %5 */
  OP (55, 3), 4, 7,               /* %7 = FunctionParameter %4 */
  OP (248, 2), 8,                 /* %8 = Label */
  OP (62, 3), 7, 6,               /* Store %7 %6 */
  OP (253, 1),                    /* Return */
  OP (56, 1),                     /* FunctionEnd */
};
/* clang-format on */
