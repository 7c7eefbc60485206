/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

#include <math.h>

static const gchar *const source = "typedef float real;\n"
                                   "typedef struct { int a; float b; int c[6]; } Pair;\n"
                                   "kernel void mixed (global float *out, float f, int i, uchar c, "
                                   "real r, Pair p, global const int *maybe, local float *room) {\n"
                                   "  room[0] = f; barrier (CLK_LOCAL_MEM_FENCE);\n"
                                   "  out[0] = room[0]; out[1] = i; out[2] = c; out[3] = r; out[4] "
                                   "= p.a + p.b + p.c[5]; out[5] = maybe ? *maybe : -1;\n"
                                   "}\n";

typedef struct
{
  gint32 a;
  gfloat b;
  gint32 c[6];
} Pair;

static gboolean
set_number (GoclKernel *kernel, const gchar *name, gdouble number, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), number);
  return gocl_kernel_set_argument_by_name (kernel, name, &value, error);
}

static gboolean
set_variant (GoclKernel *kernel, guint index, const gchar *text, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_take_variant (g_value_init (&value, G_TYPE_VARIANT),
                        g_variant_parse (NULL, text, NULL, NULL, NULL));
  return gocl_kernel_set_argument_value (kernel, index, &value, error);
}

static GBytes *
run_and_read (GoclKernel *kernel, GoclBuffer *out)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes;

  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  assert_ok (bytes = gocl_buffer_read_sync (out, 0, -1, NULL, &error));
  return bytes;
}

static void
test_values_follow_the_declaration (void)
{
  static const gfloat expected[] = { 2, -3, 255, 0.5F, 111, -1 };
  g_autoptr (GoclKernel) kernel = test_kernel (source, "mixed");
  g_autoptr (GoclBuffer) out = test_new_ints (6, 0);
  g_autoptr (GBytes) bytes = NULL;
  GValue values[8] = { G_VALUE_INIT };
  g_autoptr (GError) error = NULL;

  g_value_set_object (g_value_init (&values[0], GOCL_TYPE_BUFFER), out);
  g_value_set_int (g_value_init (&values[1], G_TYPE_INT), 2);
  g_value_set_double (g_value_init (&values[2], G_TYPE_DOUBLE), -3.0);
  g_value_set_int64 (g_value_init (&values[3], G_TYPE_INT64), 255);
  g_value_set_float (g_value_init (&values[4], G_TYPE_FLOAT), 0.5F);
  g_value_take_boxed (g_value_init (&values[5], G_TYPE_BYTES),
                      g_bytes_new (&(Pair){ 1, 10, { [5] = 100 } }, sizeof (Pair)));
  g_value_init (&values[6], G_TYPE_POINTER);
  g_value_take_boxed (g_value_init (&values[7], GOCL_TYPE_VALUE), gocl_value_new_local (16));
  assert_fails (gocl_kernel_set_arguments (kernel, values, 7, &error), INVALID_ARGUMENT,
                "'mixed' takes 8 arguments, not 7");
  assert_ok (gocl_kernel_set_arguments (kernel, values, 8, &error));

  /* A refused set changes none of them. */
  g_value_set_int (&values[1], 99);
  g_value_set_int64 (&values[3], 300);
  assert_fails (gocl_kernel_set_arguments (kernel, values, 8, &error), INVALID_ARGUMENT,
                "'mixed', argument 3 (uchar c): 300 is outside");

  bytes = run_and_read (kernel, out);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected,
                   sizeof expected);
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    g_value_unset (&values[i]);
}

static void
test_mistakes_name_kernel_and_argument (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "mixed");
  g_autoptr (GoclContext) foreign = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclBuffer) alien = gocl_buffer_new (foreign, 0, 4, NULL);
  g_autoptr (GoclBuffer) out = test_new_ints (6, 0);
  guint64 raw = 1;
  g_autoptr (GError) error = NULL;

  assert_fails (set_number (kernel, "i", 2.5, &error), INVALID_ARGUMENT,
                "'mixed'*(int i): 2.5 is not a whole");
  assert_fails (set_number (kernel, "i", NAN, &error), INVALID_ARGUMENT, "(int i)");
  assert_fails (set_number (kernel, "i", 2147483648.0, &error), INVALID_ARGUMENT,
                "2147483648 is outside");
  assert_fails (set_number (kernel, "c", -1, &error), INVALID_ARGUMENT,
                "-1 is outside the range of uchar");
  assert_fails (set_number (kernel, "f", 1e39, &error), INVALID_ARGUMENT,
                "outside the range of float");
  assert_fails (set_number (kernel, "out", 1, &error), INVALID_ARGUMENT,
                "out): it takes a buffer, not a number");
  assert_fails (set_number (kernel, "room", 16, &error), INVALID_ARGUMENT,
                "local memory, not a number");
  assert_fails (set_number (kernel, "nope", 1, &error), INVALID_ARGUMENT, "'nope'*out, f, i, c");
  assert_fails (set_variant (kernel, 1, "[1, 2]", &error), INVALID_ARGUMENT, "1 number, not 2");
  assert_fails (set_variant (kernel, 1, "'1'", &error), INVALID_ARGUMENT, "takes numbers");
  assert_fails (gocl_kernel_set_argument (kernel, 0, sizeof raw, &raw, &error), INVALID_ARGUMENT,
                "not raw bytes");
  assert_fails (gocl_kernel_set_argument (kernel, 1, sizeof raw, &raw, &error), INVALID_ARGUMENT,
                "4 bytes, not 8");
  assert_fails (gocl_kernel_set_argument (kernel, 8, sizeof raw, &raw, &error), INVALID_ARGUMENT,
                "no argument 8");
  assert_fails (gocl_kernel_set_argument (kernel, 0, 8, NULL, &error), INVALID_ARGUMENT,
                "not local memory");
  assert_fails (gocl_kernel_set_argument_buffer (kernel, 1, out, &error), INVALID_ARGUMENT,
                "not a buffer");
  assert_fails (gocl_kernel_set_argument_buffer (kernel, 0, alien, &error), INVALID_ARGUMENT,
                "another context");

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, out, &error));
  assert_fails (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error), INVALID_ARGUMENT,
                "'mixed', argument 1 (float f): it is not set");
  assert_ok (gocl_buffer_set_element_type (out, "double", &error));
  assert_fails (gocl_kernel_set_argument_buffer (kernel, 0, out, &error), INVALID_ARGUMENT,
                "holds double, not float");
}

static void
test_struct_of_the_wrong_size_is_an_error (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (
      "typedef struct { int a[100]; } S; kernel void k (global int *x, S s) { *x = s.a[99]; }",
      "k");
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  gint32 ints[100] = { [99] = 6 };
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_fails (gocl_kernel_set_argument (kernel, 1, 4, ints, &error) &&
                    gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error),
                INVALID_ARGUMENT, "'k', argument 1");
  assert_ok (gocl_kernel_set_argument_int32 (kernel, 1, 100, ints, &error));
  bytes = run_and_read (kernel, x);
  g_assert_cmpint (test_read_int (x), ==, 6);
}

/* Passes the type's extremes in each width, and compares them in the kernel with literals. */
static void
check_type (const gchar *type,
            const gchar *least,
            const gchar *most,
            const gchar *c_least,
            const gchar *c_most)
{
  static const guint widths[] = { 1, 2, 3, 4, 8, 16 };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GoclBuffer) out = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  g_string_printf (
      text,
      "#define T(n) %s##n\n#define OK(v, last) (v.s0 == %s && v.last == %s)\n"
      "kernel void k (global int *out, %s a, T(2) b, T(3) c, T(4) d, T(8) e, T(16) f) {\n"
      "  if (a == %s && OK (b, s1) && OK (c, s2) && OK (d, s3) && OK (e, s7) && OK (f, sf)) *out = "
      "6; }",
      type, c_least, c_most, type, c_most);
  kernel = test_kernel (text->str, "k");
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, out, &error));

  for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      g_string_assign (text, "[");
      for (guint j = 1; j < widths[i]; j++)
        g_string_append_printf (text, "<%s>, ", j == 1 ? least : "1");
      g_string_append_printf (text, "<%s>]", most);
      assert_ok (set_variant (kernel, i + 1, text->str, &error));
    }
  bytes = run_and_read (kernel, out);
  g_assert_cmpint (test_read_int (out), ==, 6);
}

static void
test_every_type_carries_its_extremes (void)
{
  check_type ("char", "-128", "127", "CHAR_MIN", "CHAR_MAX");
  check_type ("uchar", "0", "255.0", "0", "UCHAR_MAX");
  check_type ("short", "-32768", "32767", "SHRT_MIN", "SHRT_MAX");
  check_type ("ushort", "0", "65535", "0", "USHRT_MAX");
  check_type ("int", "-2147483648", "2147483647", "INT_MIN", "INT_MAX");
  check_type ("uint", "0", "4294967295.0", "0", "UINT_MAX");
  check_type ("long", "int64 -9223372036854775808", "int64 9223372036854775807", "LONG_MIN",
              "LONG_MAX");
  check_type ("ulong", "0", "uint64 18446744073709551615", "0", "ULONG_MAX");
  check_type ("float", "-2", "0.1", "-2.0f", "0.1f");
  if (gocl_device_has_extension (test_device (), "cl_khr_fp64"))
    check_type ("double", "-1e300", "0.1", "-1e300", "0.1");
}

/* Few devices take a half argument, so it travels as a stated value in a typedef of its size. */
static void
test_half_rounds_to_nearest_even (void)
{
  static const struct
  {
    gdouble number;
    gint32 bits;
  } cases[] = {
    { 0, 0 },          { -0.0, 0x8000 },   { 1, 0x3c00 },    { -2.5, 0xc100 },     { 0.1, 0x2e66 },
    { 65519, 0x7bff }, { 2049, 0x6800 },   { 2051, 0x6802 }, { 2047.9, 0x6800 },   { 0x1p-24, 1 },
    { 0x1p-25, 0 },    { 0x1p-14, 0x400 }, { 1e-300, 0 },    { INFINITY, 0x7c00 },
  };
  g_autoptr (GoclKernel) kernel =
      test_kernel ("typedef ushort bits; kernel void k (global int *x, bits b) { *x = b; }", "k");
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_auto (GValue) number = G_VALUE_INIT;
  g_auto (GValue) typed = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  g_value_init (&number, G_TYPE_DOUBLE);
  g_value_init (&typed, GOCL_TYPE_VALUE);
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_value_set_double (&number, cases[i].number);
      g_value_take_boxed (&typed, gocl_value_new ("half", &number, NULL));
      assert_ok (gocl_kernel_set_argument_value (kernel, 1, &typed, &error));
      g_bytes_unref (run_and_read (kernel, x));
      g_assert_cmphex (test_read_int (x), ==, cases[i].bits);
    }

  g_value_set_double (&number, 65520);
  assert_fails (gocl_value_new ("half", &number, &error), INVALID_ARGUMENT,
                "outside the range of half");
  assert_fails (gocl_value_new ("float5", &number, &error), INVALID_ARGUMENT, "'float5'");
}

static void
test_launch_keeps_the_arguments_it_was_issued_with (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 10, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GError) error = NULL;

  for (gint32 digit = 1; digit <= 5; digit++)
    {
      assert_ok (gocl_kernel_set_argument (kernel, 2, sizeof digit, &digit, &error));
      g_object_unref (gocl_queue_launch (test_queue (), kernel, test_one (), &wait, 1, NULL));
    }
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, NULL, &error));
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 12345);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/arguments/values-follow-the-declaration", test_values_follow_the_declaration);
  g_test_add_func ("/arguments/mistakes-name-kernel-and-argument",
                   test_mistakes_name_kernel_and_argument);
  g_test_add_func ("/arguments/struct-of-the-wrong-size-is-an-error",
                   test_struct_of_the_wrong_size_is_an_error);
  g_test_add_func ("/arguments/every-type-carries-its-extremes",
                   test_every_type_carries_its_extremes);
  g_test_add_func ("/arguments/half-rounds-to-nearest-even", test_half_rounds_to_nearest_even);
  g_test_add_func ("/arguments/launch-keeps-the-arguments-it-was-issued-with",
                   test_launch_keeps_the_arguments_it_was_issued_with);
  return g_test_run ();
}
