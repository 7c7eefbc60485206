/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints a line for each PoCL platform: the number of its devices, and its version. The library
 * runs it to try the remote driver and each node, where a hang or a crash does no harm. */

#include <CL/cl.h>
#include <stdio.h>
#include <string.h>
#include <sys/poll.h>
#include <sys/resource.h>
#include <threads.h>
#include <unistd.h>

#define MAX_PLATFORMS 64

/* Ends this process when nobody is left to read its output. */
static int
await_parent (void *data __attribute__ ((unused)))
{
  struct pollfd output = { .fd = STDOUT_FILENO };

  poll (&output, 1, -1);
  _exit (1);
}

int
main (void)
{
  const struct rlimit no_core = { 0, 0 };
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint n = 0;
  int silent[2];
  thrd_t thread;

  setrlimit (RLIMIT_CORE, &no_core);
  if (pipe (silent) != 0 || dup2 (silent[0], STDIN_FILENO) < 0 ||
      thrd_create (&thread, await_parent, NULL) != thrd_success)
    return 1;

  clGetPlatformIDs (MAX_PLATFORMS, platforms, &n);
  for (cl_uint i = 0; i < n && i < MAX_PLATFORMS; i++)
    {
      char version[1024] = "";
      const char *pocl;
      cl_uint n_devices = 0;

      clGetPlatformInfo (platforms[i], CL_PLATFORM_VERSION, sizeof version - 1, version, NULL);
      pocl = strstr (version, "PoCL ");
      if (pocl == NULL)
        continue;
      clGetDeviceIDs (platforms[i], CL_DEVICE_TYPE_ALL, 0, NULL, &n_devices);
      printf ("%u %.*s\n", n_devices, (int) strspn (pocl + 5, "0123456789."), pocl + 5);
    }

  /* Drivers are not asked to shut down, which could wait for a node. */
  _exit (fflush (stdout) == 0 ? 0 : 1);
}
