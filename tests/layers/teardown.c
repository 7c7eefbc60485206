/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "teardown.h"

#include "layer.h"

#include <stdlib.h>

#define STEP_TIME (300 * G_TIME_SPAN_MILLISECOND)

TeardownSwitches switches;

static void
tear_down (void)
{
  if (g_atomic_int_get (&switches.is_compiling))
    g_error ("exit() has torn the compiler down while it was working");
}

static void
compile (void)
{
  g_assert_cmpint (atexit (tear_down), ==, 0);
  g_usleep (STEP_TIME);
  g_atomic_int_set (&switches.is_compiling, TRUE);
  g_usleep (STEP_TIME);
  g_atomic_int_set (&switches.is_compiling, FALSE);
}

static cl_int CL_API_CALL
build_program (cl_program program,
               cl_uint n,
               const cl_device_id *devices,
               const char *options,
               void (CL_CALLBACK *notify) (cl_program, void *),
               void *data)
{
  if (switches.compiles_in_builds)
    compile ();
  return layer_next->clBuildProgram (program, n, devices, options, notify, data);
}

static cl_int CL_API_CALL
launch (cl_command_queue queue,
        cl_kernel kernel,
        cl_uint dims,
        const size_t *offset,
        const size_t *global,
        const size_t *local,
        cl_uint n_wait,
        const cl_event *wait,
        cl_event *event)
{
  if (switches.compiles_in_launches)
    compile ();
  return layer_next->clEnqueueNDRangeKernel (queue, kernel, dims, offset, global, local, n_wait,
                                             wait, event);
}

static cl_int CL_API_CALL
get_program_info (cl_program program,
                  cl_program_info name,
                  size_t room,
                  void *value,
                  size_t *needed)
{
  const gchar *path = g_getenv (HOLD_BINARIES);

  if (name == CL_PROGRAM_BINARY_SIZES && path != NULL)
    {
      g_autofree gchar *mark = g_strconcat (path, "-asked", NULL);

      g_file_set_contents (mark, "", 0, NULL);
      while (g_file_test (path, G_FILE_TEST_EXISTS))
        g_usleep (10 * G_TIME_SPAN_MILLISECOND);
    }
  return layer_next->clGetProgramInfo (program, name, room, value, needed);
}

void
layer_install (cl_icd_dispatch *calls)
{
  calls->clBuildProgram = build_program;
  calls->clEnqueueNDRangeKernel = launch;
  calls->clGetProgramInfo = get_program_info;
}
