/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-binary.h"

#include "gocl/program/gocl-argument-types.h"
#include "gocl/source/gocl-binary-envelope.h"

#include <string.h>

/* A saved program may end with a record that has this in place of a device, and the types of its
 * arguments in place of a binary. Version 1.0 writes none, and passes over it when it reads. */
#define TYPES_RECORD "argument types"

enum
{
  FIELD_DEVICE,
  FIELD_TYPE,
  FIELD_OPTIONS,
  FIELD_SIGNATURES,
  FIELD_SIZES, /* of each kernel: the preferred multiple, and the required local size */
  FIELD_BINARY,
};

/* PoCL's remote driver has a format of its own, yet reports the name and version of the node's. */
gchar *
gocl_binary_describe_device (GoclDeviceState *device)
{
  return g_strdup_printf ("%s%s (%s, driver %s)", device->info->name,
                          gocl_has_quirk (device->info, GOCL_QUIRK_OWN_BINARY_FORMAT) ? " on a node"
                                                                                      : "",
                          device->info->platform_name, device->info->driver_version);
}

static GPtrArray *
new_records (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
}

/* A GBytes for each device that the driver lists. */
static GPtrArray *
fetch_binaries (cl_program program, guint max_devices, GError **error)
{
  g_autoptr (GPtrArray) binaries = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autofree gsize *sizes = g_new0 (gsize, max_devices);
  g_autofree gpointer *blocks = g_new0 (gpointer, max_devices);
  gsize used = 0;
  cl_int status = clGetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, max_devices * sizeof *sizes,
                                    sizes, &used);
  gsize n = MIN (used / sizeof *sizes, max_devices);

  for (gsize i = 0; status == CL_SUCCESS && i < n; i++)
    {
      blocks[i] = g_malloc0 (sizes[i]);
      g_ptr_array_add (binaries, g_bytes_new_take (blocks[i], sizes[i]));
    }
  if (status == CL_SUCCESS)
    status = clGetProgramInfo (program, CL_PROGRAM_BINARIES, n * sizeof *blocks, blocks, NULL);
  return gocl_cl_check (status, error, "get the binary of a program") ? g_steal_pointer (&binaries)
                                                                      : NULL;
}

static GVariant *
new_record (GoclBuild *build, GoclDeviceState *device, GBytes *binary)
{
  g_autofree gchar *description = gocl_binary_describe_device (device);
  GVariantBuilder signatures = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" GOCL_SIGNATURE_TYPE));
  GVariantBuilder sizes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(tttt)"));

  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclKernelState *state = build->kernels->pdata[i];
      const GoclKernelLimits *limits = &state->limits[device->index];

      g_variant_builder_add_value (&signatures, gocl_signature_serialize (state->signature));
      g_variant_builder_add (&sizes, "(tttt)", (guint64) limits->preferred_multiple,
                             (guint64) limits->required_size[0], (guint64) limits->required_size[1],
                             (guint64) limits->required_size[2]);
    }
  return g_variant_ref_sink (
      g_variant_new ("(su^ay@*a(tttt)@*)", description, build->type, build->options,
                     g_variant_builder_end (&signatures), &sizes,
                     g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, binary, TRUE)));
}

GPtrArray *
gocl_binary_fetch_records (GoclBuild *build, GPtrArray *devices, GError **error)
{
  g_autoptr (GPtrArray) records = new_records ();
  g_autoptr (GPtrArray) binaries = NULL;
  gsize size = 0;
  g_autofree cl_device_id *ids =
      gocl_cl_query (GOCL_QUERY_PROGRAM, build->handle, NULL, CL_PROGRAM_DEVICES, &size, error);

  if (ids == NULL || (binaries = fetch_binaries (build->handle, size / sizeof *ids, error)) == NULL)
    return NULL;

  /* PoCL 3 names all of the context's devices, but gives binaries only for those it has built for. */
  if (binaries->len < size / sizeof *ids && binaries->len == build->devices->len)
    {
      g_free (ids);
      ids = gocl_build_dup_device_ids (build->devices);
    }

  for (guint i = 0; i < devices->len; i++)
    {
      GoclDeviceState *device = devices->pdata[i];
      guint at = 0;

      while (at < binaries->len && ids[at] != device->info->id)
        at++;
      if (at == binaries->len || g_bytes_get_size (binaries->pdata[at]) == 0)
        {
          gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "The driver gives no binary for %s",
                     device->info->name);
          return NULL;
        }
      g_ptr_array_add (records, new_record (build, device, binaries->pdata[at]));
    }
  return g_steal_pointer (&records);
}

static cl_program
create_program (GPtrArray *devices, const cl_device_id *ids, GPtrArray *records, cl_int *status)
{
  g_autoptr (GPtrArray) binaries = new_records ();
  g_autofree const guchar **blocks = g_new (const guchar *, devices->len);
  g_autofree gsize *sizes = g_new (gsize, devices->len);

  for (guint i = 0; i < devices->len; i++)
    {
      g_ptr_array_add (binaries, g_variant_get_child_value (records->pdata[i], FIELD_BINARY));
      blocks[i] = g_variant_get_fixed_array (binaries->pdata[i], &sizes[i], 1);
    }
  return clCreateProgramWithBinary (((GoclDeviceState *) devices->pdata[0])->context->handle,
                                    devices->len, ids, sizes, blocks, NULL, status);
}

/* For a binary's kernel, PoCL 7 gives a preferred multiple of 1, and a node no required size. */
static void
restore_sizes (GoclBuild *build, GoclDeviceState *device, GVariant *record)
{
  g_autoptr (GVariant) stored = g_variant_get_child_value (record, FIELD_SIZES);
  gsize n;
  const guint64 (*sizes)[4] = g_variant_get_fixed_array (stored, &n, sizeof *sizes);

  for (gsize i = 0; i < MIN (n, build->kernels->len); i++)
    {
      GoclKernelLimits *limits =
          &((GoclKernelState *) build->kernels->pdata[i])->limits[device->index];

      limits->preferred_multiple = sizes[i][0];
      for (guint j = 0; j < 3; j++)
        limits->required_size[j] = sizes[i][1 + j];
    }
}

GoclBuild *
gocl_binary_load_records (GPtrArray *devices, GPtrArray *records, GError **error)
{
  g_autofree cl_device_id *ids = gocl_build_dup_device_ids (devices);
  g_autoptr (GVariant) signatures = g_variant_get_child_value (records->pdata[0], FIELD_SIGNATURES);
  g_autoptr (GoclBuild) build = NULL;
  g_autofree gchar *options = NULL;
  GError *oom_error = NULL;
  cl_int status;
  cl_program program = create_program (devices, ids, records, &status);
  guint32 type;

  g_variant_get_child (records->pdata[0], FIELD_TYPE, "u", &type);
  g_variant_get_child (records->pdata[0], FIELD_OPTIONS, "^ay", &options);
  if (status == CL_SUCCESS)
    build = gocl_build_new (devices, program, type, options);
  if (status == CL_SUCCESS && type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    status = clBuildProgram (program, devices->len, ids, options, NULL, NULL);
  if (!gocl_cl_try (status, &oom_error))
    {
      if (gocl_cl_check_oom (oom_error, error))
        gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "The driver does not accept the binary (%s)",
                   gocl_cl_error_name (status));
      return NULL;
    }

  for (gsize i = 0; i < g_variant_n_children (signatures); i++)
    {
      g_autoptr (GVariant) stored = g_variant_get_child_value (signatures, i);
      GoclSignature *signature = gocl_signature_deserialize (stored);

      if (!gocl_build_add_kernel (build, signature->driver_name, signature, error))
        return NULL;
    }
  for (guint i = 0; i < devices->len; i++)
    restore_sizes (build, devices->pdata[i], records->pdata[i]);
  return g_steal_pointer (&build);
}

static void
add_types_record (GoclBuild *build, GPtrArray *records)
{
  g_autoptr (GVariant) types = g_variant_ref_sink (gocl_argument_types_serialize (build));
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (types);

  if (g_variant_n_children (types) > 0)
    g_ptr_array_add (records,
                     g_variant_ref_sink (g_variant_new (
                         "(su^aya" GOCL_SIGNATURE_TYPE "a(tttt)@*)", TYPES_RECORD, 0, "", NULL,
                         NULL, g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE))));
}

static void
restore_types (GoclBuild *build, GVariant *all)
{
  g_autoptr (GVariant) last = g_variant_get_child_value (all, g_variant_n_children (all) - 1);
  g_autoptr (GVariant) content = g_variant_get_child_value (last, FIELD_BINARY);
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (content);
  g_autoptr (GVariant) types = NULL;
  const gchar *description;

  g_variant_get_child (last, FIELD_DEVICE, "&s", &description);
  if (strcmp (description, TYPES_RECORD) != 0)
    return;
  types = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (GOCL_ARGUMENT_TYPES_TYPE), bytes, FALSE));
  gocl_argument_types_restore (build, types);
}

GBytes *
gocl_binary_save (GoclBuild *build, GPtrArray *devices, GError **error)
{
  g_autoptr (GPtrArray) records = NULL;
  g_autoptr (GVariant) all = NULL;

  if (build->type == CL_PROGRAM_BINARY_TYPE_NONE)
    {
      gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "Built-in kernels have no binary");
      return NULL;
    }
  for (guint i = 0; i < devices->len; i++)
    if (!gocl_build_is_for (build, devices->pdata[i]))
      {
        gocl_invalid (error, "The program is not built for %s",
                      ((GoclDeviceState *) devices->pdata[i])->info->name);
        return NULL;
      }

  records = gocl_binary_fetch_records (build, devices, error);
  if (records == NULL)
    return NULL;
  add_types_record (build, records);
  all = g_variant_ref_sink (g_variant_new_array (NULL, (GVariant **) records->pdata, records->len));
  return gocl_binary_envelope_wrap (all);
}

static GVariant *
find_record (GVariant *all, GoclDeviceState *device, GError **error)
{
  g_autofree gchar *wanted = gocl_binary_describe_device (device);
  g_autoptr (GString) others = g_string_new (NULL);

  for (gsize i = 0; i < g_variant_n_children (all); i++)
    {
      g_autoptr (GVariant) record = g_variant_get_child_value (all, i);
      g_autofree gchar *description = NULL;

      g_variant_get_child (record, FIELD_DEVICE, "s", &description);
      if (strcmp (description, wanted) == 0)
        return g_steal_pointer (&record);
      if (strcmp (description, TYPES_RECORD) != 0)
        g_string_append_printf (others, "%s%s", i > 0 ? " and " : "", description);
    }
  gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "The binary is for %s, not for %s", others->str,
             wanted);
  return NULL;
}

GoclBuild *
gocl_binary_load (GPtrArray *devices, GBytes *bytes, GError **error)
{
  g_autoptr (GPtrArray) records = new_records ();
  gint64 start = g_get_monotonic_time ();
  GoclBuild *build;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GVariant) all =
      gocl_binary_envelope_unwrap (bytes, G_VARIANT_TYPE ("a" GOCL_RECORD_TYPE), &cause);

  if (all == NULL)
    {
      gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "%s", cause->message);
      return NULL;
    }
  for (guint i = 0; i < devices->len; i++)
    {
      GVariant *record = find_record (all, devices->pdata[i], error);

      if (record == NULL)
        return NULL;
      g_ptr_array_add (records, record);
    }
  build = gocl_binary_load_records (devices, records, error);
  if (build != NULL)
    restore_types (build, all);
  gocl_build_trace (devices, "binary", g_bytes_get_size (bytes), start);
  return build;
}
