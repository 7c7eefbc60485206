/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the benchmarks share: one device through Gocl and through raw OpenCL, and timing in turns. */

#pragma once

#include <gocl/gocl.h>
#include <time.h>

typedef struct
{
  GoclContext *context;
  GoclDevice *device;
  GoclQueue *queue;
  gboolean is_gpu;

  /* The same device, in a context of its own. */
  cl_device_id raw_device;
  cl_context raw_context;
  cl_command_queue raw_queue;
} Bench;

extern Bench bench;

/* These end the program on failure. CHECK takes a call whose last argument is &bench_error. */
extern GError *bench_error;
#define CHECK(call) bench_require (!!(call), G_STRLOC)
#define CHECK_CL(call) bench_require ((call) == CL_SUCCESS, G_STRLOC)
void bench_require (gboolean condition, const gchar *where);

void bench_start (const gchar *title);

/* In microseconds. */
gdouble bench_clock (clockid_t clock);
#define bench_now() bench_clock (CLOCK_MONOTONIC)

gdouble bench_median (gdouble *values, gsize n);

/* Does the work once, and returns its time in microseconds. */
typedef gdouble (*BenchFunc) (void);

/* Runs @n ways in turns, @rounds times after a warm-up, and gives the median of each. */
void bench_compare (const BenchFunc *ways, gsize n, guint rounds, gdouble *medians);

typedef enum
{
  AT_MOST,
  AT_LEAST,
} BenchBound;

/* Prints a row with Gocl's figure, the baseline's, their ratio and its target. */
void bench_report (const gchar *name,
                   const gchar *unit,
                   gdouble gocl,
                   gdouble baseline,
                   BenchBound bound,
                   gdouble target);

/* Prints a row with a figure that must not exceed @limit. */
void bench_report_limit (const gchar *name, const gchar *unit, gdouble value, gdouble limit);

GoclKernel *bench_build (const gchar *source, const gchar *name);
cl_kernel bench_build_raw (const gchar *source, const gchar *name);
