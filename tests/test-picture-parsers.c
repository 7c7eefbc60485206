/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lookup-table files and operations as text: what they accept, what they refuse, and seeded mutations.
 * GOCL_TEST_FUZZ_ROUNDS sets how many. Nothing here builds a kernel. */

#include "support/support.h"

#include <math.h>
#include <string.h>

#define PICK(array) ((array)[g_test_rand_int_range (0, G_N_ELEMENTS (array))])

#define ENTRIES "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 0.5\n"
#define PATH "été film.cube"

static const gfloat entries[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0,
                                  0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 0.5f };

static GoclTensor *
load (const gchar *text, gssize length, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (PATH);

  g_file_delete (file, NULL, NULL);
  g_assert_true (g_file_set_contents_full (PATH, text, length, 0, 0600, NULL));
  return gocl_picture_load_lut_sync (test_context (), file, NULL, error);
}

static void
test_cube_files_as_people_save_them (void)
{
  static const gchar *const texts[] = {
    "LUT_3D_SIZE 2\n" ENTRIES,
    "\xef\xbb\xbfTITLE \"\xe9t\xe9 #1\"\r\n# A comment\r\n\r\nlut_3d_size\t2 \r\n" ENTRIES "\n\n",
    "DOMAIN_MIN 0.0 0 -0\nLUT_3D_SIZE 2 # small\nDOMAIN_MAX 1 1.000 1e0\nLUT_3D_INPUT_RANGE 0 "
    "1\n" ENTRIES,
    "LUT_3D_SIZE 2\r 0\t0  0 \r1. 0 0\r0 +1 0\r1 1 0\r0 0 1\r1 0 1\r0 1 1\r1 1 .5",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GoclTensor) table = NULL;
      g_autoptr (GBytes) bytes = NULL;

      assert_ok (table = load (texts[i], -1, &error));
      assert_ok (bytes = gocl_tensor_read_sync (table, NULL, &error));
      g_assert_cmpuint (gocl_tensor_get_rank (table), ==, 4);
      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), entries,
                       sizeof entries);
    }
}

static void
test_cube_errors_name_the_line (void)
{
  static const gchar *const cases[][2] = {
    { "", "film.cube: it has no LUT_3D_SIZE" },
    { ENTRIES, "line 1, '0 0 0', comes before LUT_3D_SIZE" },
    { "LUT_3D_SIZE 3\n" ENTRIES, "ends after 8 of its 27 entries" },
    { "LUT_3D_SIZE 2\n" ENTRIES "1 1 1", "line 10*an entry more" },
    { "LUT_3D_SIZE 2\r\n\r\n0,5 0,5 0,5", "line 3, '0,5 0,5 0,5', must be three numbers" },
    { "LUT_3D_SIZE 2\n0 0", "three numbers" },
    { "LUT_3D_SIZE 2\n0 0 0 0", "three numbers" },
    { "LUT_3D_SIZE 2\n0 0-1", "three numbers" },
    { "LUT_3D_SIZE 2\n0 nan 1e39", "three numbers" },
    { "LUT_3D_SIZE 257", "from 2 to 256" },
    { "LUT_3D_SIZE 2.5", "from 2 to 256" },
    { "LUT_3D_SIZE 2\nLUT_3D_SIZE 2", "line 2*second time" },
    { "LUT_1D_SIZE 2", "only 3D tables" },
    { "DOMAIN_MAX 1 1 2", "'DOMAIN_MAX 1 1 2'*range 0 to 1" },
    { "LUT_IN_VIDEO_RANGE", "no keyword" },
  };
  g_autofree gchar *endless = g_strnfill (4097, '#');
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (load (cases[i][0], -1, &error), INVALID_ARGUMENT, cases[i][1]);
  assert_fails (load ("\xff\xfeL\0U\0", 6, &error), INVALID_ARGUMENT, "not text in ASCII or UTF-8");
  assert_fails (load (endless, -1, &error), TOO_LARGE, "line 1*4096 bytes");
}

static guint64
get_rounds (void)
{
  const gchar *rounds = g_getenv ("GOCL_TEST_FUZZ_ROUNDS");

  return rounds != NULL ? g_ascii_strtoull (rounds, NULL, 10) : 3000;
}

static gchar *
mutate (const gchar *seed)
{
  static const gchar *const pieces[] = {
    "",   ",", "=",  ":",  "x",   "-",   ".",     "0",     "7",     " ",     "#",          "\n",
    "\r", "é", "%s", "0x", "e38", "nan", "e-300", "65535", "width", "TITLE", "4294967296",
  };
  GString *text = g_string_new (seed);

  for (gint edits = g_test_rand_int_range (0, 4); edits > 0; edits--)
    {
      gint at = g_test_rand_int_range (0, (gint) strlen (seed) - 3);

      if (g_test_rand_bit ())
        at = (gint) text->len - at;
      if ((gsize) at < text->len && g_test_rand_bit ())
        g_string_erase (text, at, 1);
      g_string_insert (text, at, PICK (pieces));
    }
  return g_string_free (text, FALSE);
}

static void
test_a_mutated_cube_is_a_table_or_an_error (void)
{
  guint64 n_accepted = 0;

  for (guint64 round = 0; round < get_rounds (); round++)
    {
      g_autofree gchar *text = mutate ("TITLE \"a\"\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\n" ENTRIES);
      g_autoptr (GError) error = NULL;
      g_autoptr (GoclTensor) table = load (text, -1, &error);
      g_autoptr (GBytes) bytes = NULL;

      if (table == NULL)
        {
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
          assert_gocl_error (error, INVALID_ARGUMENT, "film.cube: ");
          continue;
        }
      n_accepted++;
      assert_ok (bytes = gocl_tensor_read_sync (table, NULL, &error));
      g_assert_cmpuint (g_bytes_get_size (bytes), ==, sizeof entries);
      for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
        g_assert_true (isfinite (((const gfloat *) g_bytes_get_data (bytes, NULL))[i]));
    }
  g_assert_cmpuint (n_accepted, >, get_rounds () / 10);
}

static void
test_a_mutated_operation_is_a_picture_or_an_error (void)
{
  static const gchar *const seeds[] = {
    "resize=1280x720,filter=cubic",
    "resize=height=3,filter=area",
    "crop=1,2,30x20",
    "rotate=33.5,expand=true,edge=repeat",
    "warp=1:0.5:0:0:1:0:0.01:0:1,40x30",
    "blur=sigma=25.5",
    "sharpen=1,2,0.1",
    "convolve=1:2:1:2:4:2,3,0.5",
    "curves=0:0:0.5:0.7:1:1,red",
    "color-matrix=1:0:0:0:1:0:0:0:1",
    "convert=gray-alpha16",
    "bilateral=3,0.1",
    ("lut=" ENTRIES),
  };
  g_autoptr (GoclPicture) picture =
      gocl_picture_new_solid (test_context (), GOCL_PIXEL_FORMAT_RGB8, 640, 480, 1, 0, 0, 1, NULL);
  guint64 n_accepted = 0;

  for (guint64 round = 0; round < get_rounds (); round++)
    {
      g_autofree gchar *text = mutate (PICK (seeds));
      g_autoptr (GError) error = NULL;
      g_autoptr (GoclPicture) result = gocl_picture_apply_text (picture, text, &error);

      if (result == NULL)
        {
          g_assert_true (error->domain == GOCL_ERROR);
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
          g_assert_true (g_str_has_prefix (error->message, "In ") ||
                         g_str_has_prefix (error->message, "There is no operation"));
          continue;
        }
      n_accepted++;
      assert_ok (gocl_picture_check_size (gocl_picture_get_width (result),
                                          gocl_picture_get_height (result), &error));
    }
  g_assert_cmpuint (n_accepted, >, get_rounds () / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/picture-parsers/cube-files-as-people-save-them",
                   test_cube_files_as_people_save_them);
  g_test_add_func ("/picture-parsers/cube-errors-name-the-line", test_cube_errors_name_the_line);
  g_test_add_func ("/picture-parsers/a-mutated-cube-is-a-table-or-an-error",
                   test_a_mutated_cube_is_a_table_or_an_error);
  g_test_add_func ("/picture-parsers/a-mutated-operation-is-a-picture-or-an-error",
                   test_a_mutated_operation_is_a_picture_or_an_error);
  return g_test_run ();
}
