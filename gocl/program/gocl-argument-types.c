/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-argument-types.h"

#include "gocl/program/gocl-build-cache.h"
#include "gocl/program/gocl-type-probe.h"
#include "gocl/source/gocl-disk-cache.h"

#include <string.h>

/* The name of what @parameter is or points to, if a probe can tell more about it. Drivers write a
 * pointer to an array as "float[4]*" or "float (*)[4]", some with its address space. */
static gchar *
dup_unknown_name (const GoclParameter *parameter)
{
  g_autoptr (GRegex) pointer = NULL;
  g_autofree gchar *name = NULL;

  if (parameter->data_type != NULL || parameter->type_name == NULL ||
      parameter->kind == GOCL_PARAMETER_IMAGE || parameter->kind == GOCL_PARAMETER_SAMPLER)
    return NULL;

  pointer = g_regex_new ("\\(\\*\\)|\\*$|\\b(__global|__constant|__local|const|volatile)\\b",
                         G_REGEX_RAW, 0, NULL);
  name = g_strstrip (g_regex_replace_literal (pointer, parameter->type_name, -1, 0, "", 0, NULL));
  return strcmp (name, "void") != 0 && strcmp (name, "queue_t") != 0 && strchr (name, '*') == NULL
             ? g_steal_pointer (&name)
             : NULL;
}

/* Of the objects of a linked program, only one that mentions a kernel can have defined it. */
static gboolean
may_declare (const GoclBuild *build,
             const GoclTranslationUnit *unit,
             const GoclSignature *signature)
{
  g_autofree gchar *pattern = g_strdup_printf ("\\bvoid\\s+%s\\s*\\(", signature->name);

  return unit == build->unit || g_regex_match_simple (pattern, unit->text, G_REGEX_RAW, 0);
}

/* Adds each parameter of an unknown type to @parameters, and the name of that type to @names. */
static void
list_unknown (GoclBuild *build,
              const GoclTranslationUnit *unit,
              GPtrArray *parameters,
              GPtrArray *names)
{
  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclSignature *signature = ((GoclKernelState *) build->kernels->pdata[i])->signature;

      for (guint j = 0; j < signature->n_parameters; j++)
        {
          g_autofree gchar *name = dup_unknown_name (&signature->parameters[j]);

          if (name == NULL || !may_declare (build, unit, signature))
            continue;
          g_ptr_array_add (parameters, &signature->parameters[j]);
          g_ptr_array_add (names, g_steal_pointer (&name));
        }
    }
}

/* Returns whether the result is worth keeping. */
static gboolean
probe (GoclBuild *build,
       const GoclTranslationUnit *unit,
       GPtrArray *parameters,
       GPtrArray *names,
       GError **oom_error)
{
  g_autoptr (GHashTable) types = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify) gocl_data_type_unref);
  g_autoptr (GPtrArray) distinct = g_ptr_array_new ();
  gboolean is_final;

  for (guint i = 0; i < names->len; i++)
    if (!g_ptr_array_find_with_equal_func (distinct, names->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (distinct, names->pdata[i]);
  is_final = gocl_type_probe_run (build, unit, distinct, types, oom_error);

  for (guint i = 0; i < parameters->len; i++)
    {
      GoclDataType *type = g_hash_table_lookup (types, names->pdata[i]);

      if (type != NULL)
        gocl_parameter_set_data_type (parameters->pdata[i], gocl_data_type_ref (type));
    }
  return is_final;
}

void
gocl_argument_types_find (GoclBuild *build,
                          const GoclTranslationUnit *unit,
                          gboolean use_cache,
                          GError **oom_error)
{
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GVariant) stored = NULL;
  g_autofree gchar *key = NULL;

  list_unknown (build, unit, parameters, names);
  if (parameters->len == 0)
    return;

  if (use_cache)
    key = gocl_build_cache_make_key ("argument types", unit, gocl_build_get_first_device (build));
  if (key != NULL)
    stored = gocl_disk_cache_read (key, G_VARIANT_TYPE (GOCL_ARGUMENT_TYPES_TYPE));
  if (stored != NULL)
    gocl_argument_types_restore (build, stored);
  else if (probe (build, unit, parameters, names, oom_error) && key != NULL)
    gocl_disk_cache_write (key, gocl_argument_types_serialize (build));
}

GVariant *
gocl_argument_types_serialize (GoclBuild *build)
{
  GVariantBuilder found = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (GOCL_ARGUMENT_TYPES_TYPE));

  for (guint i = 0; i < build->kernels->len; i++)
    {
      const GoclSignature *signature = ((GoclKernelState *) build->kernels->pdata[i])->signature;

      for (guint j = 0; j < signature->n_parameters; j++)
        {
          const GoclDataType *type = signature->parameters[j].data_type;

          if (type != NULL && !type->is_built_in)
            g_variant_builder_add (&found, "(suv)", signature->name, j,
                                   gocl_data_type_serialize (type));
        }
    }
  return g_variant_builder_end (&found);
}

void
gocl_argument_types_restore (GoclBuild *build, GVariant *stored)
{
  GVariantIter iter;
  const gchar *name;
  GVariant *variant;
  guint32 index;

  g_variant_iter_init (&iter, stored);
  while (g_variant_iter_loop (&iter, "(&suv)", &name, &index, &variant))
    {
      GoclKernelState *state = gocl_build_find_kernel (build, name, NULL);
      g_autoptr (GoclDataType) type = gocl_data_type_deserialize (variant);

      if (state != NULL && type != NULL && index < state->signature->n_parameters)
        gocl_parameter_set_data_type (&state->signature->parameters[index],
                                      g_steal_pointer (&type));
    }
}
