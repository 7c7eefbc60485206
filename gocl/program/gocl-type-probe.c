/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-type-probe.h"

#include "gocl/memory/gocl-allocator.h"
#include "gocl/program/gocl-reflection.h"
#include "gocl/program/gocl-struct-scan.h"

#include <string.h>

/* An array with more dimensions is one of opaque elements. */
#define MAX_DIMENSIONS 3

/* A source whose probe does not compile is tried at most this many times, with smaller probes. */
#define MAX_BUILDS 8

/* What the probe writes for each struct, member and name, in that order. All of it stays 0 for a
 * struct or a member that the preprocessor leaves out. */
typedef struct
{
  cl_uint offset;
  cl_uint alignment;
  cl_uint n_dimensions;
  cl_uint sizes[MAX_DIMENSIONS + 1]; /* of the whole, and of the elements at each depth */
  cl_uint number;                    /* see get_number_code(); 0 if the elements are not numbers */
  cl_uint structure;                 /* the index of their struct plus 1, or 0 */
} Answer;

/* GOCL_PEEL declares E as the element of the array T, or as T itself. An expression of array type is
 * classified as a pointer (5), and differs from a pointer in that a comma changes its type. Numbers
 * are replaced first, because some cannot be loaded or classified. */
static const gchar macros[] =
    "#define GOCL_IS __builtin_types_compatible_p\n"
    "#define GOCL_IF __builtin_choose_expr\n"
    "#define GOCL_PEEL(T, E) "
    "typedef __typeof__ (GOCL_IF (GOCL_NUMBER (T), 0, *(T *) 0)) E##_a; "
    "typedef __typeof__ (GOCL_IF (__builtin_classify_type (*(E##_a *) 0) == 5, *(E##_a *) 0, 0)) "
    "E##_b; "
    "enum { E##_is_inner = !GOCL_IS (E##_b, __typeof__ ((0, *(E##_b *) 0))) }; "
    "typedef __typeof__ (GOCL_IF (E##_is_inner, *(T *) 0, *(T (*)[1]) 0)[0]) E;\n"
    "#define GOCL_ANSWER(at, T, offset, alignment) { "
    "typedef __typeof__ (T) gocl_0; "
    "GOCL_PEEL (gocl_0, gocl_1) GOCL_PEEL (gocl_1, gocl_2) GOCL_PEEL (gocl_2, gocl_3) "
    "gocl_out[at] = offset; gocl_out[at + 1] = alignment; "
    "gocl_out[at + 2] = gocl_1_is_inner + gocl_2_is_inner + gocl_3_is_inner; "
    "gocl_out[at + 3] = sizeof (gocl_0); gocl_out[at + 4] = sizeof (gocl_1); "
    "gocl_out[at + 5] = sizeof (gocl_2); gocl_out[at + 6] = sizeof (gocl_3); "
    "gocl_out[at + 7] = GOCL_NUMBER (gocl_3); gocl_out[at + 8] = GOCL_STRUCTURE (gocl_3); }\n"
    "#define GOCL_MEMBER(at, S, m) "
    "GOCL_ANSWER (at, ((S *) 0)->m, __builtin_offsetof (S, m), __alignof__ (((S *) 0)->m))\n";

static const guint widths[] = { 1, 2, 3, 4, 8, 16 };

typedef struct
{
  GoclBuild *build;
  const GoclTranslationUnit *unit;
  GoclStructScan *scan;
  GHashTable *types;
  guint n_builds;
  gboolean has_failed;
  GError **oom_error;
} Probe;

static guint
get_number_code (gsize scalar_index, guint width)
{
  return (guint) scalar_index << 8 | width;
}

/* Defines GOCL_NUMBER (T). A device has vectors of half and double only with their extensions. */
static void
append_number_macro (GString *text)
{
  gsize n;
  const GoclScalar *scalars = gocl_scalar_list (&n);
  g_autoptr (GString) sum = g_string_new ("#define GOCL_NUMBER(T) (");

  for (gsize i = 0; i < n; i++)
    {
      const GoclScalar *scalar = &scalars[i];
      gboolean is_optional = scalar->kind == GOCL_SCALAR_REAL && scalar->size != 4;
      guint code = get_number_code (i, 1);

      if (is_optional)
        g_string_append_printf (
            text, "#ifdef cl_khr_fp%u\n#pragma OPENCL EXTENSION cl_khr_fp%u : enable\n",
            8 * scalar->size, 8 * scalar->size);
      g_string_append_printf (text, "#define GOCL_NUMBER_%zu(T) GOCL_IS (T, %s) ? %u :", i,
                              scalar->name, code);
      for (gsize j = 1; j < G_N_ELEMENTS (widths); j++)
        g_string_append_printf (text, " GOCL_IS (T, %s%u) ? %u :", scalar->name, widths[j],
                                get_number_code (i, widths[j]));
      if (is_optional)
        g_string_append_printf (text, "\n#else\n#define GOCL_NUMBER_%zu(T)", i);
      if (is_optional && scalar->size == 2)
        g_string_append_printf (text, " GOCL_IS (T, half) ? %u :", code);
      g_string_append (text, is_optional ? "\n#endif\n" : "\n");

      /* A signed char is another type than a char, and a bool is held like a uchar. */
      if (scalar->size == 1)
        g_string_append_printf (sum, " GOCL_IS (T, %s) ? %u :",
                                scalar->kind == GOCL_SCALAR_SIGNED ? "signed char" : "bool", code);
      g_string_append_printf (sum, " GOCL_NUMBER_%zu (T)", i);
    }
  g_string_append_printf (text, "%s 0)\n", sum->str);
}

/* Defines GOCL_STRUCTURE (T). */
static void
append_structure_macro (GString *text, GArray *structs, guint n_structs)
{
  for (guint i = 0; i < n_structs; i++)
    {
      const GoclScannedStruct *found = &g_array_index (structs, GoclScannedStruct, i);

      g_string_append_printf (text,
                              "#ifdef " GOCL_MARKER_PREFIX
                              "%u\n#define GOCL_STRUCTURE_%u(T) + %u * GOCL_IS (T, %s)\n"
                              "#else\n#define GOCL_STRUCTURE_%u(T)\n#endif\n",
                              found->marker, i, i + 1, found->spelling, i);
    }
  g_string_append (text, "#define GOCL_STRUCTURE(T) 0");
  for (guint i = 0; i < n_structs; i++)
    g_string_append_printf (text, " GOCL_STRUCTURE_%u (T)", i);
  g_string_append_c (text, '\n');
}

/* The index in the probe's output of the next answer. */
static gsize
take_place (gsize *n_answers)
{
  return (*n_answers)++ * (sizeof (Answer) / sizeof (cl_uint));
}

static void
append_struct (GString *text, const GoclScannedStruct *found, gsize *n_answers)
{
  g_string_append_printf (
      text, "#ifdef " GOCL_MARKER_PREFIX "%u\nGOCL_ANSWER (%zu, %s, 0, __alignof__ (%s))\n",
      found->marker, take_place (n_answers), found->spelling, found->spelling);
  for (guint i = 0; i < found->members->len; i++)
    {
      const GoclScannedMember *member = &g_array_index (found->members, GoclScannedMember, i);

      g_string_append_printf (
          text, "#ifdef " GOCL_MARKER_PREFIX "%u\nGOCL_MEMBER (%zu, %s, %s)\n#endif\n",
          member->marker, take_place (n_answers), found->spelling, member->name);
    }
  g_string_append (text, "#endif\n");
}

/* Without @has_members, the source is left as it is, in case the scan has misread it. */
static gchar *
write_probe (Probe *probe, gchar **names, guint n_names, gboolean has_members, gsize *n_answers)
{
  GString *text = g_string_new (has_members ? probe->scan->text->str : probe->unit->text);
  guint n_structs = has_members ? probe->scan->structs->len : 0;

  g_string_append_printf (text, "\n\n%s", macros);
  append_number_macro (text);
  append_structure_macro (text, probe->scan->structs, n_structs);
  g_string_append (text, "__kernel void gocl_probe (__global unsigned *gocl_out) {\n");
  for (guint i = 0; i < n_structs; i++)
    append_struct (text, &g_array_index (probe->scan->structs, GoclScannedStruct, i), n_answers);
  for (guint i = 0; i < n_names; i++)
    g_string_append_printf (text, "GOCL_ANSWER (%zu, %s, 0, 0)\n", take_place (n_answers),
                            names[i]);
  g_string_append (text, "}\n");
  return g_string_free (text, FALSE);
}

/* Runs the probe's kernel on a queue of its own. @answers is zeroed. */
static cl_int
run_kernel (GoclBuild *build, cl_program program, Answer *answers, gsize size)
{
  const GoclDeviceInfo *info = gocl_build_get_first_device (build)->info;
  const gsize one = 1;
  cl_command_queue queue = NULL;
  cl_mem buffer = NULL;
  cl_int status;
  cl_kernel kernel = clCreateKernel (program, "gocl_probe", &status);

  if (status == CL_SUCCESS)
    buffer = gocl_allocate_buffer (build->context, CL_MEM_READ_WRITE, size, &status);
  if (status == CL_SUCCESS)
    queue = clCreateCommandQueue (build->context->handle, info->id,
                                  gocl_device_get_queue_properties (info), &status);
  if (status == CL_SUCCESS)
    status = clEnqueueWriteBuffer (queue, buffer, CL_TRUE, 0, size, answers, 0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = clSetKernelArg (kernel, 0, sizeof (cl_mem), &buffer);
  if (status == CL_SUCCESS)
    status = clEnqueueNDRangeKernel (queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = clEnqueueReadBuffer (queue, buffer, CL_TRUE, 0, size, answers, 0, NULL, NULL);

  if (queue != NULL)
    clFinish (queue);
  g_clear_pointer (&queue, clReleaseCommandQueue);
  g_clear_pointer (&buffer, clReleaseMemObject);
  g_clear_pointer (&kernel, clReleaseKernel);
  return status;
}

static void
unref_type (gpointer type)
{
  if (type != NULL)
    gocl_data_type_unref (type);
}

/* The type of a value, or of an array's innermost elements. */
static GoclDataType *
read_leaf (const Answer *answer, GPtrArray *structs)
{
  gsize n, size = answer->sizes[MAX_DIMENSIONS];
  const GoclScalar *scalars = gocl_scalar_list (&n);
  GoclNumberType number = { &scalars[MIN (answer->number >> 8, n - 1)], answer->number & 0xff };

  /* The sizes differ if the source has redefined the name of a built-in type. */
  if (answer->number != 0 && gocl_number_type_get_size (number) == size)
    return gocl_data_type_new_number (number);
  if (answer->structure - 1 < structs->len && structs->pdata[answer->structure - 1] != NULL)
    return gocl_data_type_ref (structs->pdata[answer->structure - 1]);
  return gocl_data_type_new_opaque ("unknown", size, NULL);
}

/* Returns NULL for a type of no size. */
static GoclDataType *
read_type (const Answer *answer, GPtrArray *structs)
{
  GoclDataType *type = read_leaf (answer, structs);

  for (guint i = MIN (answer->n_dimensions, MAX_DIMENSIONS); type != NULL && i > 0; i--)
    {
      g_autoptr (GoclDataType) element = type;

      type = gocl_data_type_new_array (element, answer->sizes[i - 1] / element->size, NULL);
    }
  return type;
}

/* Returns NULL if there are bytes that neither a member nor padding explains: a macro has declared
 * members that the scan did not see. */
static GoclDataType *
read_struct (const GoclScannedStruct *found, const Answer *answers, GPtrArray *structs)
{
  const gchar *name =
      strstr (found->spelling, " gocl_tag_") != NULL ? "the struct" : found->spelling;
  g_autoptr (GoclDataType) type = gocl_data_type_new_struct (name, answers[0].sizes[0], NULL);
  gsize end = 0;

  for (guint i = 0; type != NULL && i < found->members->len; i++)
    {
      const Answer *answer = &answers[1 + i];
      g_autoptr (GoclDataType) member = read_type (answer, structs);

      if (member == NULL)
        continue;
      if (answer->offset >= end + answer->alignment ||
          !gocl_data_type_add_member (type,
                                      g_array_index (found->members, GoclScannedMember, i).name,
                                      answer->offset, member, NULL))
        return NULL;
      end = MAX (end, answer->offset + member->size);
    }
  return type != NULL && end > 0 && type->size < end + answers[0].alignment
             ? g_steal_pointer (&type)
             : NULL;
}

static void
read_answers (Probe *probe,
              gchar **names,
              guint n_names,
              gboolean has_members,
              const Answer *answers)
{
  g_autoptr (GPtrArray) structs = g_ptr_array_new_with_free_func (unref_type);

  for (guint i = 0; has_members && i < probe->scan->structs->len; i++)
    {
      const GoclScannedStruct *found = &g_array_index (probe->scan->structs, GoclScannedStruct, i);

      g_ptr_array_add (structs, read_struct (found, answers, structs));
      answers += 1 + found->members->len;
    }
  for (guint i = 0; i < n_names; i++)
    {
      g_autoptr (GoclDataType) type = read_type (&answers[i], structs);

      if (type != NULL)
        g_hash_table_insert (probe->types, g_strdup (names[i]),
                             gocl_data_type_new_alias (type, names[i]));
    }
}

/* Returns FALSE if it is worth asking a smaller question. */
static gboolean
ask (Probe *probe, gchar **names, guint n_names, gboolean has_members)
{
  g_autofree gchar *text = NULL;
  g_autofree Answer *answers = NULL;
  gsize n_answers = 0;
  cl_program program;

  if (probe->has_failed || *probe->oom_error != NULL || probe->n_builds++ >= MAX_BUILDS)
    return TRUE;
  text = write_probe (probe, names, n_names, has_members, &n_answers);
  program =
      gocl_reflection_build_probe (probe->build, text, probe->unit->options, probe->oom_error);
  if (program == NULL)
    return FALSE;

  /* A node that is lost reports success, and leaves the zeros. */
  answers = g_new0 (Answer, n_answers);
  probe->has_failed =
      !gocl_cl_try (run_kernel (probe->build, program, answers, n_answers * sizeof *answers),
                    probe->oom_error) ||
      answers[n_answers - 1].sizes[0] == 0;
  clReleaseProgram (program);
  read_answers (probe, names, n_names, has_members, answers);
  return TRUE;
}

/* A name fails if its type is incomplete, or if only the driver can spell it. Halving the list finds
 * the others. */
static void
ask_by_halves (Probe *probe, gchar **names, guint n_names)
{
  if (ask (probe, names, n_names, TRUE))
    return;
  if (ask (probe, names, n_names, FALSE) || n_names == 1)
    return;
  ask_by_halves (probe, names, n_names / 2);
  ask_by_halves (probe, names + n_names / 2, n_names - n_names / 2);
}

gboolean
gocl_type_probe_run (GoclBuild *build,
                     const GoclTranslationUnit *unit,
                     GPtrArray *names,
                     GHashTable *types,
                     GError **oom_error)
{
  g_autoptr (GoclStructScan) scan = gocl_struct_scan_new (unit->text);
  Probe probe = { build, unit, scan, types, .oom_error = oom_error };

  ask_by_halves (&probe, (gchar **) names->pdata, names->len);
  return !probe.has_failed && *oom_error == NULL;
}
