/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the tests of programs share. */

#pragma once

#include "support.h"

/* A kernel "put" that stores the macro VALUE. */
#define PUT "kernel void put (global int *x) { *x = VALUE; }\n"

/* Makes its folders too. */
void test_write (const gchar *path, const gchar *text);

/* Runs a kernel whose one argument is an int buffer, and returns what it stores. @queue may be NULL. */
gint32 test_run_kernel (GoclKernel *kernel, GoclQueue *queue);

/* The same for the program's kernel "put". */
gint32 test_run_put (GoclProgram *program);

/* In the default context, and not built. */
GoclProgram *test_new_program (const gchar *source);
GoclProgram *test_load_program (const gchar *path);

/* Builds a file, and runs its kernel "put". */
gint32 test_run_file (const gchar *path, const gchar *options);
