/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A build without libepoxy. */

#include "support/support.h"

static void
test_gl_calls_say_what_is_missing (void)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_context_new_for_gl_sync (NULL, &error), UNSUPPORTED, "without libepoxy");
  assert_fails (gocl_image_new_from_gl_texture (test_context (), 0, 0x0DE1, 0, 1, &error),
                UNSUPPORTED, "without libepoxy");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gl-absent/gl-calls-say-what-is-missing", test_gl_calls_say_what_is_missing);
  return g_test_run ();
}
