/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints why the tests cannot run kernels here, or nothing if they can. It asks OpenCL directly, so
 * that a fault in Gocl cannot make the tests skip. */

#include <CL/cl.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

int
main (void)
{
  cl_platform_id platforms[64];
  cl_uint n_platforms = 0;
  gboolean found = FALSE;

  clGetPlatformIDs (G_N_ELEMENTS (platforms), platforms, &n_platforms);
  for (gsize i = 0; !found && i < MIN (n_platforms, G_N_ELEMENTS (platforms)); i++)
    {
      cl_device_id device;

      found = clGetDeviceIDs (platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS;
    }

  if (!found)
    printf ("%s. Install the driver of your GPU, or PoCL (pocl-opencl-icd) to use the CPU\n",
            n_platforms == 0 ? "No OpenCL driver is installed" : "No OpenCL driver has a device");

  /* Skip the exit handlers, where a sanitizer would report what the drivers leak. */
  _exit (fflush (stdout) != 0);
}
