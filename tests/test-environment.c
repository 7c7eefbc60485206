/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GOCL_QUIRKS and GOCL_REMOTES. Each is read once, so each case has a process of its own. */

#include "support/support.h"

static gboolean
is_in_subprocess (const gchar *variable, const gchar *value)
{
  if (g_test_subprocess ())
    return g_setenv (variable, value, TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
  return FALSE;
}

static void
test_quirks_are_forced_on_and_off (void)
{
  g_autoptr (GPtrArray) devices = NULL;
  g_autoptr (GError) error = NULL;
  const gchar *const *quirks;

  if (!is_in_subprocess ("GOCL_QUIRKS",
                         "fill-reach-1gib, no-staging,-no-staging,-keep-sub-buffers"))
    return;
  assert_ok (devices = gocl_list_devices_sync (NULL, &error));
  quirks = gocl_device_info_get_quirks (devices->pdata[0]);
  g_assert_true (g_strv_contains (quirks, "fill-reach-1gib"));
  g_assert_false (g_strv_contains (quirks, "no-staging"));
  g_assert_false (g_strv_contains (quirks, "keep-sub-buffers"));
}

static void
test_an_unknown_quirk_is_named (void)
{
  g_autoptr (GError) error = NULL;

  if (!is_in_subprocess ("GOCL_QUIRKS", "callback-spins,-fill-reech"))
    return;
  g_assert_null (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
  g_assert_true (
      g_pattern_match_simple ("*'fill-reech'*not a quirk*fill-reach-1gib*", error->message));
}

/* The entry is malformed, so nothing is ever contacted. */
static void
test_a_host_can_refuse_remotes (void)
{
  g_autoptr (GError) error = NULL;

  if (!is_in_subprocess ("GOCL_REMOTES", ":not a node:"))
    return;
  g_assert_false (gocl_remotes_check (NULL) &&
                  gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL) != NULL);

  assert_ok (gocl_remotes_ignore_environment (&error));
  g_assert_nonnull (test_context ());
  assert_ok (gocl_remotes_check (&error));
  assert_ok (gocl_remotes_ignore_environment (&error));
  g_assert_cmpint (gocl_remotes_get_stdin (), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/environment/quirks-are-forced-on-and-off", test_quirks_are_forced_on_and_off);
  g_test_add_func ("/environment/an-unknown-quirk-is-named", test_an_unknown_quirk_is_named);
  g_test_add_func ("/environment/a-host-can-refuse-remotes", test_a_host_can_refuse_remotes);
  return g_test_run ();
}
