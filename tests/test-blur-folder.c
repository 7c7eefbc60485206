/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The example, over the local device, a node, and an address at which there is none. */

#include "support/node-test.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#define N_PICTURES 12

static guint32
get_colour (guint index)
{
  return (20 * index) << 24 | 0x4080ff;
}

/* A blur leaves a plain picture as it is, and each has a size and a colour of its own. */
static void
test_each_picture_keeps_its_name (void)
{
  g_autofree gchar *example =
      g_test_build_filename (G_TEST_BUILT, "..", "examples", "blur-folder", NULL);
  g_autofree gchar *remotes = g_strjoin (",", nodes_address (0), nodes_address (1), NULL);
  g_autofree gchar *folder = g_dir_make_tmp ("my pictures-XXXXXX", NULL);
  const gchar *argv[] = { example, folder, "out", NULL };
  g_autofree gchar *output = NULL;
  g_autofree gchar *messages = NULL;
  g_autoptr (GError) error = NULL;
  gint status;

  g_assert_no_errno (g_chdir (folder));
  g_file_set_contents ("notes.txt", "No picture", -1, NULL);
  for (guint i = 0; i < N_PICTURES; i++)
    {
      g_autoptr (GdkPixbuf) picture =
          gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 30 + (gint) i, 20);
      g_autofree gchar *name = g_strdup_printf ("café %u", i);

      gdk_pixbuf_fill (picture, get_colour (i));
      assert_ok (gdk_pixbuf_save (picture, name, "png", &error, NULL));
    }

  nodes_start (1);
  g_setenv ("GOCL_REMOTES", remotes, TRUE);
  assert_ok (g_spawn_sync (NULL, (gchar **) argv, NULL, 0, NULL, NULL, &output, &messages, &status,
                           &error));
  g_assert_cmpstr (output, ==, "Pictures blurred: 12. Devices: 2.\n");
  g_assert_true (g_pattern_match_simple ("*####] 100%*127.0.0.1:11010 cannot be used*", messages));
  g_assert_cmpint (status, ==, 0);

  for (guint i = 0; i < N_PICTURES; i++)
    {
      g_autofree gchar *name = g_strdup_printf ("out/café %u.png", i);
      g_autoptr (GdkPixbuf) picture = NULL;
      guint32 colour = GUINT32_TO_BE (get_colour (i));

      assert_ok (picture = gdk_pixbuf_new_from_file (name, &error));
      g_assert_cmpint (gdk_pixbuf_get_width (picture), ==, 30 + i);
      g_assert_cmpmem (gdk_pixbuf_read_pixels (picture), 4, &colour, 4);
    }
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/blur-folder/each-picture-keeps-its-name", test_each_picture_keeps_its_name);
  return g_test_run ();
}
