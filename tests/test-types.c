/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Typedefs, enums and structs as arguments, and the check of data against them. */

#include "layers/compiler.h"
#include "support/programs.h"

#include <string.h>

static const gchar source[] =
    "#define REAL float\n"
    "#define PACKED __attribute__ ((packed))\n"
    "#define HIDDEN(name) int name##_a; int name##_b;\n"
    "typedef REAL real; typedef ulong u64; typedef real triple[3]; typedef float3 point;\n"
    "typedef enum { BACK = -1, FORTH = 1 } Way; enum Mode { SLOW, FAST };\n"
    "#if 0\n typedef struct { char gone; } Light; isn't read\n#else\n"
    "typedef struct { point at; /* struct { */ uchar on; } Light;\n#endif\n"
    "struct Scene {\n"
    "  char tag; Light lights[2]; short grid[2][3], step; // int comment;\n"
    "#ifdef EXTRA\n  int extra;\n#endif\n"
    "  struct { triple rgb; Way way; } inner; union { int i; float f; };\n"
    "};\n"
    "typedef struct PACKED { uchar a; int b; } Tight; typedef struct { uchar a; int b; } Pair;\n"
    "typedef struct { int first; HIDDEN (x) int last; } Secret;\n"
    "typedef struct { float x, y; int id; } Dot;\n"
    "kernel void plain (global real *out, real r, u64 n, Way way, enum Mode mode, point p) {\n"
    "  out[0] = r; out[1] = n - 9007199254740992ul; out[2] = way; out[3] = mode; out[4] = p.z; }\n"
    "kernel void scene (global real *out, struct Scene s, Pair t) {\n"
    "  out[0] = s.tag; out[1] = s.lights[1].at.z + s.lights[0].on; out[2] = s.grid[1][2] + "
    "s.step;\n"
    "  out[3] = s.inner.rgb[2] * s.inner.way; out[4] = s.f + t.b; }\n"
    "kernel void pointers (global real *r, global float3 *v, global const float (*m)[4],\n"
    "  global Dot *dots, global u64 *n, global uchar3 *rgb, global float4 *q, global void *any,\n"
    "  global Secret *secret, local Light *lights, global Tight *tight) { }\n";

#define SCENE(light, last)                                                                         \
  "{'tag': <-3>, 'lights': <[{'at': <(1, 2, 3)>, 'on': <true>}, " light "]>, 'step': <100>, "      \
  "'grid': <[[1, 2, 3], [4, 5, 6]]>, 'inner': <([0.5, 1.5, 2.5], -1)>, " last "}"
#define LIGHT "{'on': <0>, 'at': <(4, 5, 6.5)>}"

static CompilerSwitches *compiler;

static gboolean
set_text (GoclKernel *kernel, const gchar *name, const gchar *text, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_take_variant (g_value_init (&value, G_TYPE_VARIANT),
                        g_variant_parse (NULL, text, NULL, NULL, NULL));
  g_assert_nonnull (g_value_get_variant (&value));
  return gocl_kernel_set_argument_by_name (kernel, name, &value, error);
}

/* Takes @boxed. */
static gboolean
set_boxed (GoclKernel *kernel, const gchar *name, GoclValue *boxed, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_take_boxed (g_value_init (&value, GOCL_TYPE_VALUE), boxed);
  return gocl_kernel_set_argument_by_name (kernel, name, &value, error);
}

static gboolean
set_data (GoclKernel *kernel,
          const gchar *name,
          const gchar *type,
          gconstpointer data,
          gsize size,
          GError **error)
{
  g_autoptr (GoclDataType) element = gocl_data_type_new (type, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return set_boxed (kernel, name, gocl_value_new_data (element, bytes, NULL), error);
}

static void
assert_result (GoclKernel *kernel, const gfloat expected[5])
{
  g_autoptr (GoclBuffer) out = test_new_ints (5, 0);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, out, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  assert_ok (bytes = gocl_buffer_read_sync (out, 0, -1, NULL, &error));
  for (guint i = 0; i < 5; i++)
    g_assert_cmpfloat (((const gfloat *) g_bytes_get_data (bytes, NULL))[i], ==, expected[i]);
}

static void
test_numbers_are_converted_for_typedefs_and_enums (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "plain");
  g_auto (GValue) bare = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  g_value_set_double (g_value_init (&bare, G_TYPE_DOUBLE), 2.5);
  assert_ok (gocl_kernel_set_argument_by_name (kernel, "r", &bare, &error));
  assert_ok (set_text (kernel, "n", "int64 9007199254740993", &error));
  assert_ok (set_text (kernel, "way", "-1.0", &error));
  assert_ok (set_text (kernel, "mode", "true", &error));
  assert_ok (set_text (kernel, "p", "[1, 2, 3]", &error));
  assert_result (kernel, (gfloat[]){ 2.5F, 1, -1, 1, 3 });

  /* An integer that states its type is converted too, whichever call passes it. */
  assert_ok (set_text (kernel, "r", "int32 2", &error));
  assert_result (kernel, (gfloat[]){ 2, 1, -1, 1, 3 });
  assert_ok (gocl_kernel_set_argument_int32 (kernel, 1, 1, &(gint32){ 3 }, &error));
  assert_result (kernel, (gfloat[]){ 3, 1, -1, 1, 3 });
  assert_ok (set_data (kernel, "r", "short", &(gint16){ -4 }, 2, &error));
  assert_ok (set_data (kernel, "p", "half", (guint16[]){ 0, 1, 0xc100 }, 6, &error));
  assert_result (kernel, (gfloat[]){ -4, 1, -1, 1, -2.5F });

  assert_fails (gocl_kernel_set_argument_by_name (kernel, "way", &bare, &error), INVALID_ARGUMENT,
                "(Way way): 2.5 is not a whole number");
  assert_fails (set_text (kernel, "n", "-1", &error), INVALID_ARGUMENT,
                "outside the range of ulong");
  assert_fails (set_data (kernel, "p", "double", (gdouble[]){ 1, 2 }, 16, &error), INVALID_ARGUMENT,
                "3 numbers, not 2");
}

static void
check_scene (GoclKernel *kernel)
{
  g_autoptr (GError) error = NULL;

  assert_ok (set_text (kernel, "s", SCENE (LIGHT, "'f': <0.25>"), &error));
  assert_ok (set_text (kernel, "t", "(1, 70000)", &error));
  assert_result (kernel, (gfloat[]){ -3, 7.5F, 106, -2.5F, 70000.25F });
}

static void
test_struct_is_made_of_its_members (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "scene");
  GValue members[2] = { G_VALUE_INIT };
  g_autoptr (GError) error = NULL;

  check_scene (kernel);
  g_value_set_int (g_value_init (&members[0], G_TYPE_INT), 8);
  g_value_set_double (g_value_init (&members[1], G_TYPE_DOUBLE), 9);
  assert_ok (set_boxed (kernel, "t", gocl_value_new_list (members, 2), &error));
  assert_result (kernel, (gfloat[]){ -3, 7.5F, 106, -2.5F, 9.25F });
  assert_ok (set_boxed (
      kernel, "t", gocl_value_new_struct ((const gchar *[]){ "b", "a", NULL }, members, 2, NULL),
      &error));
  assert_result (kernel, (gfloat[]){ -3, 7.5F, 106, -2.5F, 8.25F });
}

#define N_RANDOM_STRUCTS 6

/* Declares struct number @n, whose members may be earlier ones. @literals gets a GVariant text for it,
 * and @checks, for each number in it, a comparison in which '@' stands for the struct. */
static void
add_random_struct (GString *text, guint n, gchar **literals, gchar **checks)
{
  static const gchar *const scalars[] = { "char", "uchar", "short", "int", "ulong", "float" };
  static const guint widths[] = { 1, 1, 2, 3, 4, 8 };
  GString *literal = g_string_new ("{"), *check = g_string_new (NULL);

  g_string_append (text, "typedef struct {");
  for (gint i = g_test_rand_int_range (1, 5); i > 0; i--)
    {
      gint inner =
          n > 0 && g_test_rand_int_range (0, 4) == 0 ? g_test_rand_int_range (0, (gint) n) / 2 : -1;
      guint width = widths[g_test_rand_int_range (0, G_N_ELEMENTS (widths))];
      gint length = g_test_rand_int_range (1, 3);

      if (inner >= 0)
        g_string_append_printf (text, " S%d m%d[%d];", inner, i, length);
      else
        g_string_append_printf (text, " %s%.0u m%d[%d];",
                                scalars[g_test_rand_int_range (0, G_N_ELEMENTS (scalars))],
                                width > 1 ? width : 0, i, length);
      g_string_append_printf (literal, "'m%d': <[", i);
      for (gint j = 0; j < length; j++)
        {
          g_autofree gchar *path = g_strdup_printf ("@.m%d[%d]", i, j);
          g_autoptr (GString) part = g_string_new (inner >= 0 ? checks[inner] : "");

          g_string_append_printf (literal, "%s%s", j > 0 ? ", " : "",
                                  inner >= 0 ? literals[inner] : "[");
          for (guint k = 0; inner < 0 && k < width; k++)
            {
              gint number = g_test_rand_int_range (1, 128);

              g_string_append_printf (literal, "%d%s", number, k + 1 < width ? ", " : "]");
              if (width > 1)
                g_string_append_printf (part, " + (@.s%u != %d)", k, number);
              else
                g_string_append_printf (part, " + (@ != %d)", number);
            }
          g_string_replace (part, "@", path, 0);
          g_string_append (check, part->str);
        }
      g_string_append (literal, i > 1 ? "]>, " : "]>}");
    }
  g_string_append_printf (text, " } S%u;\n", n);
  literals[n] = g_string_free (literal, FALSE);
  checks[n] = g_string_free (check, FALSE);
}

static void
test_kernel_reads_what_was_packed (void)
{
  g_auto (GStrv) literals = g_new0 (gchar *, N_RANDOM_STRUCTS + 1);
  g_auto (GStrv) checks = g_new0 (gchar *, N_RANDOM_STRUCTS + 1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) body = g_string_new ("{ *n_wrong = 0");
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < N_RANDOM_STRUCTS; i++)
    add_random_struct (text, i, literals, checks);
  g_string_append (text, "kernel void k (global int *n_wrong");
  for (guint i = 0; i < N_RANDOM_STRUCTS; i++)
    {
      g_autofree gchar *name = g_strdup_printf ("p%u[0]", i);

      g_string_append_printf (text, ", global const S%u *p%u", i, i);
      g_string_replace (g_string_append (body, checks[i]), "@", name, 0);
    }
  g_string_append_printf (text, ") %s - 1; }", body->str);
  kernel = test_kernel (text->str, "k");

  for (guint i = 0; i < N_RANDOM_STRUCTS; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;
      g_autoptr (GBytes) bytes = NULL;
      g_autoptr (GoclBuffer) buffer = NULL;

      g_value_take_variant (g_value_init (&value, G_TYPE_VARIANT),
                            g_variant_parse (NULL, literals[i], NULL, NULL, NULL));
      assert_ok (bytes = gocl_data_type_pack (gocl_kernel_get_argument_data_type (kernel, 1 + i),
                                              &value, &error));
      assert_ok (buffer = gocl_buffer_new_from_bytes (test_context (), 0, bytes, &error));
      assert_ok (gocl_kernel_set_argument_buffer (kernel, 1 + i, buffer, &error));
    }
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, -1);
}

static void
test_wrong_member_is_named (void)
{
  static const gchar *const cases[][3] = {
    { "s", SCENE ("{'on': <256>, 'at': <(4, 5, 6)>}", "'i': <1>"),
      "at lights[1].on: 256 is outside" },
    { "s", SCENE ("{'on': <1>, 'at': <(4, 5)>}", "'i': <1>"),
      "lights[1].at: it takes 3 numbers, not 2" },
    { "s", SCENE ("{'on': <1>}", "'i': <1>"), "at lights[1]: the member 'at' is missing" },
    { "s", SCENE (LIGHT "," LIGHT, "'i': <1>"), "at lights: it takes 2 elements, not 3" },
    { "s", SCENE (LIGHT, "'i': <1>, 'f': <1>"), "'i' and 'f' share their bytes" },
    { "s", SCENE (LIGHT, "'extra': <1>"),
      "no member 'extra'*tag, lights, grid, step, inner, i, f" },
    { "t", "{'a': 1, 'a': 2}", "'a' is given twice" },
    { "t", "(1, 2, 3)", "3 values are too many" },
    { "t", "(1, 'two')", "at b: it takes numbers" },
    { "t", "true", "it takes the members a, b, not a number" },
  };
  g_autoptr (GoclKernel) kernel = test_kernel (source, "scene");
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (set_text (kernel, cases[i][0], cases[i][1], &error), INVALID_ARGUMENT,
                  cases[i][2]);
}

static void
test_kernel_tells_the_layout (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "pointers");
  GoclDataType *matrix = gocl_kernel_get_argument_data_type (kernel, 2);
  GoclDataType *secret = gocl_kernel_get_argument_data_type (kernel, 8);
  GoclDataType *light = gocl_kernel_get_argument_data_type (kernel, 9);
  g_autoptr (GoclDataType) dots =
      gocl_data_type_new_array (gocl_kernel_get_argument_data_type (kernel, 3), 2, NULL);
  g_auto (GValue) list = G_VALUE_INIT;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (gocl_data_type_get_name (light), ==, "Light");
  g_assert_cmpuint (gocl_data_type_get_size (light), ==, 32);
  g_assert_cmpuint (gocl_data_type_get_length (light), ==, 2);
  g_assert_cmpstr (gocl_data_type_get_member_name (light, 1), ==, "on");
  g_assert_cmpuint (gocl_data_type_get_member_offset (light, 1), ==, 16);
  g_assert_cmpstr (gocl_data_type_get_name (gocl_data_type_get_member_type (light, 0)), ==,
                   "float3");
  g_assert_null (gocl_data_type_get_member_type (light, 2));
  g_assert_cmpuint (gocl_data_type_get_length (matrix), ==, 4);
  g_assert_cmpstr (gocl_data_type_get_scalar (gocl_data_type_get_element (matrix)), ==, "float");
  g_assert_null (gocl_kernel_get_argument_data_type (kernel, 7));
  g_assert_cmpuint (
      gocl_data_type_get_member_offset (gocl_kernel_get_argument_data_type (kernel, 10), 1), ==, 1);
  assert_fails (gocl_data_type_check_data (light, dots, 0, 24, &error), INVALID_ARGUMENT,
                "12 bytes, but Light has 32");

  /* A macro has declared some of its members, and a part of them would be misleading. */
  g_assert_cmpint (gocl_data_type_get_kind (secret), ==, GOCL_DATA_KIND_OPAQUE);
  g_assert_cmpuint (gocl_data_type_get_size (secret), ==, 16);

  g_value_set_variant (g_value_init (&list, G_TYPE_VARIANT),
                       g_variant_new_parsed ("[(1, 2, 0), (3, 4, 0)]"));
  assert_ok (bytes = gocl_data_type_pack (dots, &list, &error));
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                   ((gfloat[]){ 1, 2, 0, 3, 4, 0 }), 24);
}

/* A number's name, or a record such as "12 x:0:float y:4:float", which begins with its size. */
static GoclDataType *
parse_type (const gchar *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " :", -1);
  GoclDataType *type;

  if (!g_ascii_isdigit (*text))
    return gocl_data_type_new (text, NULL);
  if (words[1] == NULL)
    return gocl_data_type_new_opaque ("dates", g_ascii_strtoull (text, NULL, 10), NULL);
  type = gocl_data_type_new_struct ("records", g_ascii_strtoull (text, NULL, 10), NULL);
  for (guint i = 1; words[i] != NULL; i += 3)
    {
      g_autoptr (GoclDataType) before = type;
      g_autoptr (GoclDataType) member = gocl_data_type_new (words[i + 2], NULL);

      type = gocl_data_type_with_member (before, words[i],
                                         g_ascii_strtoull (words[i + 1], NULL, 10), member, NULL);
    }
  return type;
}

static void
test_buffer_is_checked_against_the_pointer (void)
{
  static const struct
  {
    const gchar *argument, *element;
    gsize n_rows, row_length;
    const gchar *refusal;
  } cases[] = {
    { "r", "float", 5, 3, NULL },
    { "r", "float2", 5, 0, NULL },
    { "r", "uchar", 5, 3, NULL },
    { "r", "8 a:0:int b:4:float", 5, 0, NULL },
    { "r", "double", 5, 0, "(global real ?r): the buffer holds double, not float" },
    { "r", "int", 5, 0, "holds int, not float" },
    { "r", "8 a:0:double", 5, 0, "holds records, not float" },
    { "r", "8", 5, 0, "holds dates, not float" },
    { "n", "long", 5, 0, NULL },
    { "n", "uint", 6, 0, "holds uint, not ulong" },
    { "v", "float", 3, 4, NULL },
    { "v", "float", 12, 0, NULL },
    { "v", "float", 1, 3, NULL },
    { "v", "float3", 5, 0, NULL },
    { "v", "uchar", 5, 3, NULL },
    { "v", "float", 5, 3, "in threes, but a float3 takes 16 bytes" },
    { "v", "float", 4, 3, "in threes" },
    { "v", "float", 15, 0, "in threes" },
    { "v", "12 x:0:float y:4:float z:8:float", 4, 0, "have 12 bytes, but float3 has 16" },
    { "rgb", "uchar", 4, 3, "a uchar3 takes 4 bytes" },
    { "q", "float", 4, 3, NULL },
    { "q", "float", 5, 3, "rows of 3 numbers, but float4 has room for 4" },
    { "m", "float", 5, 4, NULL },
    { "m", "double", 5, 4, "holds double, not float" },
    { "m", "float", 4, 3, "rows of 3 numbers" },
    { "dots", "12 x:0:float y:4:float id:8:uint", 5, 0, NULL },
    { "dots", "12 at:0:float2 number:8:int", 5, 0, NULL },
    { "dots", "float", 5, 3, NULL },
    { "dots", "double", 6, 0, "holds double, but Dot has no such member" },
    { "dots", "16 x:0:float y:4:float id:8:long", 3, 0, "have 16 bytes, but Dot has 12" },
    { "dots", "12 y:0:float x:4:float id:8:int", 5, 0, "'y' at byte 0, but Dot has it at byte 4" },
    { "dots", "12 x:0:float y:4:float id:8:float", 5, 0,
      "float at byte 8, where the member 'id' has int" },
    { "any", "double", 5, 3, NULL },
    { "secret", "double", 5, 3, NULL },
    { "secret", "8 first:0:int last:4:int", 4, 0, "have 8 bytes, but Secret has 16" },
  };
  g_autoptr (GoclKernel) kernel = test_kernel (source, "pointers");
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GoclDataType) element = parse_type (cases[i].element);
      gsize size =
          gocl_data_type_get_size (element) * cases[i].n_rows * MAX (cases[i].row_length, 1);
      g_autoptr (GoclBuffer) buffer = gocl_buffer_new (test_context (), 0, size, NULL);
      guint index = (guint) gocl_kernel_find_argument (kernel, cases[i].argument, NULL);

      g_test_message ("%s for %s", cases[i].element, cases[i].argument);
      gocl_buffer_set_data_type (buffer, element, cases[i].row_length);
      if (cases[i].refusal == NULL)
        assert_ok (gocl_kernel_set_argument_buffer (kernel, index, buffer, &error));
      else
        assert_fails (gocl_kernel_set_argument_buffer (kernel, index, buffer, &error),
                      INVALID_ARGUMENT, cases[i].refusal);
    }
}

static void
test_impossible_type_is_an_error (void)
{
  g_autoptr (GoclDataType) number = gocl_data_type_new ("int", NULL);
  g_autoptr (GoclDataType) record = parse_type ("8 a:0:int");
  g_autoptr (GBytes) odd = g_bytes_new ("abcde", 5);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_data_type_new ("real", &error), INVALID_ARGUMENT, "'real' is not");
  assert_fails (gocl_data_type_new_array (number, 0, &error), INVALID_ARGUMENT, "0 elements");
  assert_fails (gocl_data_type_new_array (number, G_MAXSIZE, &error), INVALID_ARGUMENT,
                "-1 elements");
  assert_fails (gocl_data_type_new_struct ("S", 0, &error), INVALID_ARGUMENT, "0 bytes");
  assert_fails (gocl_data_type_with_member (record, "a", 4, number, &error), INVALID_ARGUMENT,
                "already");
  assert_fails (gocl_data_type_with_member (record, "b", 5, number, &error), INVALID_ARGUMENT,
                "outside");
  assert_fails (gocl_data_type_with_member (number, "b", 0, number, &error), INVALID_ARGUMENT,
                "not a struct");
  assert_fails (gocl_value_new_data (number, odd, &error), INVALID_ARGUMENT, "5 bytes");
  assert_fails (gocl_value_new_struct ((const gchar *[]){ "a", NULL }, NULL, 0, &error),
                INVALID_ARGUMENT, "not 1 for 0");
}

static void
test_types_are_cached_and_saved (void)
{
  g_autoptr (GoclKernel) first = test_kernel (source, "scene");
  g_autoptr (GoclProgram) cached = NULL;
  g_autoptr (GoclProgram) loaded = NULL;
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GError) error = NULL;
  gint n;

  gocl_cache_flush_sync ();
  n = compiler->n_from_source;
  cached = test_build (test_context (), source);
  assert_ok (binary = gocl_program_save_binary_sync (cached, NULL, 0, NULL, &error));
  assert_ok (loaded = gocl_program_new_from_binary (test_context (), binary, &error));
  assert_ok (gocl_program_build_sync_full (loaded, NULL, &error));
  g_assert_cmpint (compiler->n_from_source, ==, n);

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GoclKernel) kernel =
          gocl_program_get_kernel_full (i == 0 ? cached : loaded, "scene", NULL);

      check_scene (kernel);
    }
}

static void
test_built_in_types_need_no_probe (void)
{
  gint n = compiler->n_from_source;

  g_object_unref (test_kernel (
      "typedef struct { int a; } S; kernel void k (global void *x, float4 y) { }", "k"));
  g_assert_cmpint (compiler->n_from_source, ==, n + 1);
}

static void
test_incomplete_type_leaves_the_others_known (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel ("typedef struct Handle Handle; typedef short word;\n"
                                               "kernel void k (global Handle *h, word w) { }",
                                               "k");

  g_assert_null (gocl_kernel_get_argument_data_type (kernel, 0));
  g_assert_cmpstr (gocl_data_type_get_scalar (gocl_kernel_get_argument_data_type (kernel, 1)), ==,
                   "short");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("compiler");

  g_test_add_func ("/types/numbers-are-converted-for-typedefs-and-enums",
                   test_numbers_are_converted_for_typedefs_and_enums);
  g_test_add_func ("/types/struct-is-made-of-its-members", test_struct_is_made_of_its_members);
  g_test_add_func ("/types/kernel-reads-what-was-packed", test_kernel_reads_what_was_packed);
  g_test_add_func ("/types/wrong-member-is-named", test_wrong_member_is_named);
  g_test_add_func ("/types/kernel-tells-the-layout", test_kernel_tells_the_layout);
  g_test_add_func ("/types/buffer-is-checked-against-the-pointer",
                   test_buffer_is_checked_against_the_pointer);
  g_test_add_func ("/types/impossible-type-is-an-error", test_impossible_type_is_an_error);
  g_test_add_func ("/types/types-are-cached-and-saved", test_types_are_cached_and_saved);
  g_test_add_func ("/types/built-in-types-need-no-probe", test_built_in_types_need_no_probe);
  g_test_add_func ("/types/incomplete-type-leaves-the-others-known",
                   test_incomplete_type_leaves_the_others_known);
  return g_test_run ();
}
