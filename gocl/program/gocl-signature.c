/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-signature.h"

#include <string.h>

static void
clear_signature (gpointer data)
{
  GoclSignature *signature = data;

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      g_free (signature->parameters[i].name);
      g_free (signature->parameters[i].type_name);
      g_clear_pointer (&signature->parameters[i].data_type, gocl_data_type_unref);
    }
  g_free (signature->parameters);
  g_free (signature->name);
  g_free (signature->driver_name);
}

void
gocl_signature_unref (GoclSignature *signature)
{
  g_atomic_rc_box_release_full (signature, clear_signature);
}

/* Without argument info, the driver still reveals which arguments are pointers: only a pointer accepts
 * NULL, and a local one accepts nothing else. Gocl can then refuse raw bytes in place of a handle. */
static GoclParameterKind
probe_kind (cl_kernel kernel, guint index, GError **oom_error)
{
  cl_mem none = NULL;

  if (!gocl_cl_try (clSetKernelArg (kernel, index, sizeof none, NULL), oom_error))
    return GOCL_PARAMETER_VALUE;
  if (gocl_cl_try (clSetKernelArg (kernel, index, sizeof none, &none), oom_error))
    return GOCL_PARAMETER_GLOBAL;
  return GOCL_PARAMETER_LOCAL;
}

static GoclParameterKind
get_kind (const GoclParameter *parameter, cl_kernel_arg_address_qualifier address)
{
  const gchar *type_name = parameter->type_name != NULL ? parameter->type_name : "";

  if (strcmp (type_name, "sampler_t") == 0)
    return GOCL_PARAMETER_SAMPLER;
  if (parameter->access != CL_KERNEL_ARG_ACCESS_NONE && strchr (type_name, '*') == NULL)
    return GOCL_PARAMETER_IMAGE;

  switch (address)
    {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL:
      return GOCL_PARAMETER_GLOBAL;
    case CL_KERNEL_ARG_ADDRESS_CONSTANT:
      return GOCL_PARAMETER_CONSTANT;
    case CL_KERNEL_ARG_ADDRESS_LOCAL:
      return GOCL_PARAMETER_LOCAL;
    default:
      return GOCL_PARAMETER_VALUE;
    }
}

/* PoCL renames built-in functions with macros, which catch an argument "step" or a kernel "mix". */
static gchar *
dup_source_name (const gchar *name)
{
  return g_strdup (g_str_has_prefix (name, "_cl_") ? name + strlen ("_cl_") : name);
}

void
gocl_parameter_set_data_type (GoclParameter *parameter, GoclDataType *type)
{
  g_clear_pointer (&parameter->data_type, gocl_data_type_unref);
  parameter->data_type = type;
  parameter->type = type->number;
  if (parameter->kind == GOCL_PARAMETER_VALUE)
    parameter->size = type->size;
}

/* OpenCL's own scalars and vectors are known by name. gocl-type-probe.c finds the other types. */
static void
parse_type (GoclParameter *parameter)
{
  g_autofree gchar *base = g_strndup (parameter->type_name, strcspn (parameter->type_name, "*"));
  GoclNumberType number;

  if (gocl_number_type_parse (g_strchomp (base), &number))
    gocl_parameter_set_data_type (parameter, gocl_data_type_new_number (number));
}

/* NULL if the driver does not tell. */
static gchar *
query_text (cl_kernel kernel, guint index, cl_kernel_arg_info item, GError **oom_error)
{
  g_autofree gchar *text =
      gocl_cl_try_text (GOCL_QUERY_KERNEL_ARG, kernel, GUINT_TO_POINTER (index), item, oom_error);

  return text != NULL && *text != '\0' ? g_steal_pointer (&text) : NULL;
}

static gboolean
query_parameter (cl_kernel kernel, guint index, GoclParameter *parameter, GError **error)
{
  cl_kernel_arg_address_qualifier address = 0;
  cl_kernel_arg_type_qualifier qualifier = 0;
  GError *oom_error = NULL;
  g_autofree gchar *name = query_text (kernel, index, CL_KERNEL_ARG_NAME, &oom_error);
  g_autofree gchar *type_name = query_text (kernel, index, CL_KERNEL_ARG_TYPE_NAME, &oom_error);
  cl_int status = clGetKernelArgInfo (kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                                      sizeof address, &address, NULL);

  if (status == CL_SUCCESS)
    status = clGetKernelArgInfo (kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER,
                                 sizeof parameter->access, &parameter->access, NULL);
  if (status == CL_SUCCESS)
    status = clGetKernelArgInfo (kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifier,
                                 &qualifier, NULL);

  if (!gocl_cl_check_oom (g_steal_pointer (&oom_error), error))
    return FALSE;
  if (status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE || (status == CL_SUCCESS && address == 0))
    {
      parameter->kind = probe_kind (kernel, index, &oom_error);
      return gocl_cl_check_oom (oom_error, error);
    }
  if (!gocl_cl_check (status, error, "ask for argument %u of a kernel", index))
    return FALSE;

  /* SPIR-V need not have the name of an argument or of its type, but it has the qualifiers. They
   * are safer than probe_kind(), in which rusticl 26 crashes on an image. */
  parameter->name = name != NULL ? dup_source_name (name) : g_strdup_printf ("arg%u", index);
  parameter->type_name = g_steal_pointer (&type_name);
  parameter->kind =
      qualifier & CL_KERNEL_ARG_TYPE_PIPE ? GOCL_PARAMETER_PIPE : get_kind (parameter, address);
  if (parameter->kind == GOCL_PARAMETER_IMAGE)
    parameter->is_const = parameter->access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
  else if (parameter->kind != GOCL_PARAMETER_PIPE) /* Reading a pipe changes it. */
    parameter->is_const =
        parameter->kind == GOCL_PARAMETER_CONSTANT || (qualifier & CL_KERNEL_ARG_TYPE_CONST);

  if (parameter->type_name != NULL)
    parse_type (parameter);
  return TRUE;
}

GoclSignature *
gocl_signature_query (cl_kernel kernel, const gchar *driver_name, GError **error)
{
  g_autoptr (GoclSignature) signature = g_atomic_rc_box_new0 (GoclSignature);
  cl_uint n = 0;

  signature->name = dup_source_name (driver_name);
  signature->driver_name = g_strdup (driver_name);
  if (!gocl_cl_check (clGetKernelInfo (kernel, CL_KERNEL_NUM_ARGS, sizeof n, &n, NULL), error,
                      "count the arguments of the kernel '%s'", signature->name))
    return NULL;

  signature->parameters = g_new0 (GoclParameter, n);
  signature->n_parameters = n;
  for (guint i = 0; i < n; i++)
    if (!query_parameter (kernel, i, &signature->parameters[i], error))
      return NULL;
  return g_steal_pointer (&signature);
}

GVariant *
gocl_signature_serialize (const GoclSignature *signature)
{
  GVariantBuilder parameters = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(umsmstbu)"));

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const GoclParameter *parameter = &signature->parameters[i];

      g_variant_builder_add (&parameters, "(umsmstbu)", parameter->kind, parameter->name,
                             parameter->type_name, (guint64) parameter->size, parameter->is_const,
                             parameter->access);
    }
  return g_variant_new (GOCL_SIGNATURE_TYPE, signature->driver_name, &parameters);
}

GoclSignature *
gocl_signature_deserialize (GVariant *variant)
{
  GoclSignature *signature = g_atomic_rc_box_new0 (GoclSignature);
  g_autoptr (GVariant) parameters = NULL;

  g_variant_get (variant, "(s@*)", &signature->driver_name, &parameters);
  signature->name = dup_source_name (signature->driver_name);
  signature->n_parameters = g_variant_n_children (parameters);
  signature->parameters = g_new0 (GoclParameter, signature->n_parameters);
  for (guint i = 0; i < signature->n_parameters; i++)
    {
      GoclParameter *parameter = &signature->parameters[i];
      guint32 kind;
      guint64 size;

      g_variant_get_child (parameters, i, "(umsmstbu)", &kind, &parameter->name,
                           &parameter->type_name, &size, &parameter->is_const, &parameter->access);
      parameter->kind = kind;
      parameter->size = size;
      if (parameter->type_name != NULL)
        parse_type (parameter);
    }
  return signature;
}

gchar *
gocl_parameter_to_string (const GoclParameter *parameter)
{
  const gchar *qualifiers = "";
  gint length;

  if (parameter->type_name == NULL)
    return NULL;

  if (parameter->kind == GOCL_PARAMETER_GLOBAL)
    qualifiers = parameter->is_const ? "global const " : "global ";
  else if (parameter->kind == GOCL_PARAMETER_CONSTANT)
    qualifiers = "constant ";
  else if (parameter->kind == GOCL_PARAMETER_LOCAL)
    qualifiers = "local ";
  else if (parameter->kind == GOCL_PARAMETER_IMAGE &&
           parameter->access == CL_KERNEL_ARG_ACCESS_READ_WRITE)
    qualifiers = "read_write ";
  else if (parameter->kind == GOCL_PARAMETER_IMAGE)
    qualifiers = parameter->is_const ? "read_only " : "write_only ";
  else if (parameter->kind == GOCL_PARAMETER_PIPE)
    qualifiers = parameter->access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? "write_only pipe "
                                                                      : "read_only pipe ";

  length = (gint) strcspn (parameter->type_name, "*");
  return g_strdup_printf ("%s%.*s %s%s", qualifiers, length, parameter->type_name,
                          parameter->type_name + length, parameter->name);
}

gboolean
gocl_signature_prefix_error (const GoclSignature *signature, guint index, GError **error)
{
  g_autofree gchar *declaration = gocl_parameter_to_string (&signature->parameters[index]);

  if (declaration != NULL)
    g_prefix_error (error, "Kernel '%s', argument %u (%s): ", signature->name, index, declaration);
  else
    g_prefix_error (error, "Kernel '%s', argument %u: ", signature->name, index);
  return FALSE;
}
