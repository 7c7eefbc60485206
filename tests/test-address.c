/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-error.h"
#include "gocl/remote/gocl-remote-address.h"

#include <string.h>

static void
assert_reads_as (const gchar *text, const gchar *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *result = NULL;
  GoclRemoteAddress address;

  gocl_remote_address_parse (text, &address, &error);
  g_assert_no_error (error);
  result = gocl_remote_address_to_string (&address);
  g_assert_cmpstr (result, ==, expected);
}

static void
assert_refused (const gchar *text, GoclError code, const gchar *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (gocl_remote_address_parse_list ((const gchar *[]){ text, NULL }, &error));
  g_assert_error (error, GOCL_ERROR, (gint) code);
  g_assert_nonnull (strstr (error->message, cause));
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
}

static void
test_port_and_device_have_defaults (void)
{
  assert_reads_as ("Node-1.example", "node-1.example:10998/0");
  assert_reads_as ("a:1", "a:1/0");
  assert_reads_as ("a/255", "a:10998/255");
  assert_reads_as ("127.0.0.1:65534/3", "127.0.0.1:65534/3");
}

static void
test_a_bad_entry_is_refused_with_its_cause (void)
{
  static const gchar *const cases[][2] = {
    { ":1", "host is missing" }, { "a:", "port" },      { "a:0", "port" },
    { "a:65535", "port" },       { "a:-1", "port" },    { "a:18446744073709551617", "port" },
    { "a/", "device" },          { "a/256", "device" }, { "a/1:2", "follows" },
    { "a/0#b", "follows" },      { "a#b", "ASCII" },    { "n\xff", "ASCII" },
    { "::1", "IPv6" },           { "[::1]:5", "IPv6" }, { "vsock:2", "TCP" },
    { "a,A:10998/0", "twice" },
  };
  g_autofree gchar *long_host = g_strnfill (GOCL_MAX_HOST_LENGTH + 1, 'a');

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], GOCL_ERROR_INVALID_ARGUMENT, cases[i][1]);
  assert_refused (long_host, GOCL_ERROR_INVALID_ARGUMENT, "longer");
}

static void
test_a_list_is_parted_and_bounded (void)
{
  g_autoptr (GArray) list =
      gocl_remote_address_parse_list ((const gchar *[]){ " a, b/1\r\n", "", "c", NULL }, NULL);
  g_autoptr (GString) many = g_string_new (NULL);

  g_assert_cmpuint (list->len, ==, 3);
  g_assert_cmpstr (g_array_index (list, GoclRemoteAddress, 2).host, ==, "c");

  for (guint i = 0; i <= GOCL_MAX_REMOTES; i++)
    g_string_append_printf (many, "n%u,", i);
  assert_refused (many->str, GOCL_ERROR_TOO_LARGE, "256");
}

static void
test_what_is_accepted_reads_back_the_same (void)
{
  static const gchar alphabet[] = "aZ09.:/:/12#[\xc3";
  guint n_accepted = 0;

  for (guint i = 0; i < 20000; i++)
    {
      gchar text[9] = { 0 };
      g_autofree gchar *canonical = NULL;
      GoclRemoteAddress address;

      for (gint j = g_test_rand_int_range (0, sizeof text - 1); j >= 0; j--)
        text[j] = alphabet[g_test_rand_int_range (0, sizeof alphabet - 1)];
      if (!gocl_remote_address_parse (text, &address, NULL))
        continue;
      canonical = gocl_remote_address_to_string (&address);
      assert_reads_as (canonical, canonical);
      n_accepted++;
    }
  g_assert_cmpuint (n_accepted, >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/address/port-and-device-have-defaults", test_port_and_device_have_defaults);
  g_test_add_func ("/address/a-bad-entry-is-refused-with-its-cause",
                   test_a_bad_entry_is_refused_with_its_cause);
  g_test_add_func ("/address/a-list-is-parted-and-bounded", test_a_list_is_parted_and_bounded);
  g_test_add_func ("/address/what-is-accepted-reads-back-the-same",
                   test_what_is_accepted_reads_back_the_same);
  return g_test_run ();
}
