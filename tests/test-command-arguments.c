/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Mutations of the words that "gocl run" parses. GOCL_TEST_FUZZ_ROUNDS sets how many. */

#include "config.h"

#include "support/support.h"
#include "tools/arguments.h"

#include <stdlib.h>
#include <string.h>

#define PICK(array) ((array)[g_test_rand_int_range (0, G_N_ELEMENTS (array))])

static guint64
get_rounds (void)
{
  const gchar *rounds = g_getenv ("GOCL_TEST_FUZZ_ROUNDS");

  return rounds != NULL ? g_ascii_strtoull (rounds, NULL, 10) : 5000;
}

/* No piece has a slash, so a word names no file outside the test's folder. */
static gchar *
mutate (const gchar *seed)
{
  static const gchar *const pieces[] = {
    "",
    ",",
    "=",
    ":",
    "x",
    "-",
    ".",
    "0",
    "7",
    " ",
    "\xff",
    "%s",
    "0x",
    "e99",
    "nan",
    "zeros:",
    "null",
    "float:",
    "int3:",
    ".png",
    "255",
    "4294967296",
    "9223372036854775807",
  };
  GString *text = g_string_new (seed);

  for (gint edits = g_test_rand_int_range (0, 3); edits > 0; edits--)
    {
      gint at = g_test_rand_int_range (0, (gint) text->len + 1);

      if ((gsize) at < text->len && g_test_rand_bit ())
        g_string_erase (text, at, 1);
      g_string_insert (text, at, PICK (pieces));
    }
  return g_string_free (text, FALSE);
}

static gchar *
print (GBytes *bytes, Element element)
{
  gchar *text;
  size_t size;
  FILE *stream = open_memstream (&text, &size);

  numbers_print (stream, bytes, element);
  g_assert_cmpint (fclose (stream), ==, 0);
  return g_strdelimit (g_strchomp (text), "\n", ',');
}

static void
test_printed_numbers_are_read_back_exactly (void)
{
  static const gchar *const types[] = { "char", "uchar3", "short",  "uint",
                                        "long", "ulong",  "float3", "double" };
  static const gchar *const seeds[] = { "1,2,3", "-128,127,0", "0.1,-0,1e-40", "0xff,1,2",
                                        "-9223372036854775808" };
  guint64 accepted = 0;

  for (guint64 round = 0; round < get_rounds (); round++)
    {
      Element element = element_parse (PICK (types));
      g_autofree gchar *text = mutate (PICK (seeds));
      g_autoptr (GVariant) numbers = numbers_parse (text);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) packed = numbers != NULL ? numbers_pack (numbers, element, &error) : NULL;
      g_autofree gchar *printed = packed != NULL ? print (packed, element) : NULL;
      g_autoptr (GVariant) reread = printed != NULL ? numbers_parse (printed) : NULL;
      g_autoptr (GBytes) repacked = NULL;

      g_assert_cmpint (error != NULL, ==, numbers != NULL && packed == NULL);
      if (packed == NULL)
        continue;
      g_assert_cmpuint (g_variant_n_children (reread), ==, g_variant_n_children (numbers));
      assert_ok (repacked = numbers_pack (reread, element, &error));
      g_assert_true (g_bytes_equal (packed, repacked));
      accepted++;
    }
  g_assert_cmpuint (accepted, >=, get_rounds () / 20);
}

static void
check_sizes (GArray *arguments)
{
  for (guint i = 0; i < arguments->len; i++)
    {
      Argument *argument = &g_array_index (arguments, Argument, i);
      gsize unit = MAX (argument->pixel_size, element_get_size (argument->element)), size;

      if (argument->memory == NULL || unit == 0)
        continue;
      g_assert_true (extent_measure (&argument->extent, unit, &size, NULL));
      g_assert_cmpuint (size, >, 0);
      g_assert_cmpuint (gocl_buffer_get_size (GOCL_BUFFER (argument->memory)), ==, size);
    }
}

static void
test_words_give_whole_buffers_or_an_error (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (
      "typedef float real;\n"
      "kernel void k (global float3 *a, global real *b, global uchar4 *c, real d, int2 size,\n"
      "               local int *e) { }",
      "k");
  guint64 accepted = 0;

  for (guint64 round = 0; round < get_rounds (); round++)
    {
      const gchar *words[] = { "a=1,2,3", "b=float:zeros:4", "c=zeros:2x2", "d=float:2.5", "e=16",
                               NULL,      "c=out.png",       "b",           NULL };
      gint changed = g_test_rand_int_range (0, 8);
      g_autofree gchar *word = mutate (words[changed] != NULL ? words[changed] : "size=1,2");
      const gchar *values[7] = { NULL };
      g_autoptr (GArray) arguments = NULL;
      g_autoptr (GError) error = NULL;
      Extent global = { 0 };

      words[changed] = word;
      memcpy ((gpointer) values, (gconstpointer) words, 6 * sizeof *words);
      arguments = arguments_read (kernel, (gchar **) values, (gchar **) words + 6, &global, &error);
      if (arguments == NULL || !arguments_set (arguments, kernel, &global, &error))
        {
          g_assert_nonnull (error);
          g_assert_nonnull (strstr (error->message, "rgument"));
          continue;
        }
      g_assert_no_error (error);
      g_assert_cmpuint (global.dims, >, 0);
      check_sizes (arguments);
      accepted++;
    }
  g_assert_cmpuint (accepted, >=, get_rounds () / 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/command/printed-numbers-are-read-back-exactly",
                   test_printed_numbers_are_read_back_exactly);
  g_test_add_func ("/command/words-give-whole-buffers-or-an-error",
                   test_words_give_whole_buffers_or_an_error);
  return g_test_run ();
}
