/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tool.h"

#include <locale.h>

/* Scripts rely on these. The manual page lists them. */
enum
{
  STATUS_SUCCESS,
  STATUS_FAILURE,
  STATUS_MISUSE,
  STATUS_BUILD_FAILED,
  STATUS_NO_DEVICE,
};

static const struct
{
  const gchar *name;
  gboolean (*run) (gchar **words, GError **error);
  const gchar *summary;
} commands[] = {
  { "devices", command_devices, "List the OpenCL devices" },
  { "build", command_build, "Compile a file, and list its kernels" },
  { "run", command_run, "Run a kernel on numbers, files or pictures" },
  { "picture", command_picture, "Resize, filter or convert pictures" },
  { "cache", command_cache, "Show or clear the cache of compiled programs" },
};

static void
print_usage (FILE *stream)
{
  (void) fputs ("Usage: gocl COMMAND [OPTION...]\n\n", stream);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    (void) fprintf (stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
  (void) fputs ("\nSee 'gocl COMMAND --help', and 'man gocl'.\n", stream);
}

static gboolean
dispatch (gchar **words, GError **error)
{
  gchar *ask_for_help[] = { words[1], (gchar *) "--help", NULL };

  if (g_str_equal (words[0], "--version"))
    {
      printf ("gocl %d.%d.%d\n", GOCL_MAJOR_VERSION, GOCL_MINOR_VERSION, GOCL_MICRO_VERSION);
      return TRUE;
    }
  if (g_str_equal (words[0], "help") && words[1] != NULL)
    words = ask_for_help;
  if (g_strv_contains ((const gchar *[]){ "--help", "-h", "help", NULL }, words[0]))
    {
      print_usage (stdout);
      return TRUE;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (words[0], commands[i].name))
      {
        g_autofree gchar *name = g_strconcat ("gocl ", words[0], NULL);

        g_set_prgname (name);
        return commands[i].run (words, error);
      }
  return tool_misuse (error, "There is no command '%s'; see 'gocl --help'", words[0]);
}

static int
get_status (const GError *error)
{
  if (error->domain == G_OPTION_ERROR ||
      g_error_matches (error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT) ||
      g_error_matches (error, GOCL_ERROR, GOCL_ERROR_CREATE_KERNEL))
    return STATUS_MISUSE;
  if (g_error_matches (error, GOCL_ERROR, GOCL_ERROR_BUILD_PROGRAM))
    return STATUS_BUILD_FAILED;
  return g_error_matches (error, GOCL_ERROR, GOCL_ERROR_NO_DEVICE) ? STATUS_NO_DEVICE
                                                                   : STATUS_FAILURE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  /* Numbers are read and printed in the same way everywhere. */
  (void) setlocale (LC_CTYPE, "");

  if (argc < 2)
    {
      print_usage (stderr);
      return STATUS_MISUSE;
    }
  if (dispatch (argv + 1, &error) && tool_flush (&error))
    return STATUS_SUCCESS;
  tool_print_error (error);
  return get_status (error);
}
