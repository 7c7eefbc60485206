/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-size-probe.h"

/* A required work-group size is a constant that can be read back without running anything. */
#define PROBE                                                                                      \
  "\nkernel __attribute__ ((reqd_work_group_size (sizeof (%s), 1, 1))) void gocl_probe_%u (int "   \
  "n) { }\n"

static gboolean
is_unchecked (GoclEntry *entry, guint index)
{
  static const guint8 zeros[2];
  const GoclParameter *parameter = &entry->signature->parameters[index];

  return parameter->kind == GOCL_PARAMETER_VALUE && parameter->type.scalar == NULL &&
         parameter->type_name != NULL &&
         clSetKernelArg (entry->handle, index, 1, zeros) == CL_SUCCESS &&
         clSetKernelArg (entry->handle, index, 2, zeros) == CL_SUCCESS;
}

static gsize
read_size (cl_program program, cl_device_id device, guint number)
{
  g_autofree gchar *name = g_strdup_printf ("gocl_probe_%u", number);
  cl_kernel kernel = clCreateKernel (program, name, NULL);
  gsize sizes[3] = { 0 };

  if (kernel != NULL)
    {
      clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof sizes,
                                sizes, NULL);
      clReleaseKernel (kernel);
    }
  return sizes[0];
}

void
gocl_size_probe_run (GoclBuild *build, const gchar *source, const gchar *options)
{
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (source);
  g_autofree gchar *quiet_options = g_strconcat ("-w ", options, NULL);
  cl_device_id device = build->context->devices[0].info->id;
  cl_program program;

  for (guint i = 0; i < build->entries->len; i++)
    {
      GoclEntry *entry = build->entries->pdata[i];

      for (guint j = 0; j < entry->signature->n_parameters; j++)
        if (is_unchecked (entry, j))
          {
            g_string_append_printf (text, PROBE, entry->signature->parameters[j].type_name,
                                    parameters->len);
            g_ptr_array_add (parameters, &entry->signature->parameters[j]);
          }
    }
  if (parameters->len == 0)
    return;

  program = clCreateProgramWithSource (build->context->handle, 1, (const gchar **) &text->str, NULL,
                                       NULL);
  if (program == NULL)
    return;
  if (clBuildProgram (program, 1, &device, quiet_options, NULL, NULL) == CL_SUCCESS)
    for (guint i = 0; i < parameters->len; i++)
      ((GoclParameter *) parameters->pdata[i])->size = read_size (program, device, i);
  clReleaseProgram (program);
}
