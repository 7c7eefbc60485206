/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gocl build */

#include "build.h"

static gchar *device_name;
static gchar *options;

const GOptionEntry build_entries[] = {
  [BUILD_DEVICE_ENTRY] = { "device", 'd', 0, G_OPTION_ARG_FILENAME, (gpointer) &device_name,
                           "An index from 'gocl devices', or part of a name", "DEVICE" },
  { "options", 0, 0, G_OPTION_ARG_FILENAME, (gpointer) &options,
    "Options for the compiler, such as '-DN=4 -Iinclude'", "OPTIONS" },
  G_OPTION_ENTRY_NULL,
};

/* The library names the variable that stands in for the option. */
static void
blame_option (GError *error)
{
  GString *message = g_string_new (error->message);

  g_string_replace (message, "GOCL_DEVICE=", "--device=", 1);
  g_free (error->message);
  error->message = g_string_free (message, FALSE);
}

GoclContext *
build_open_context (GError **error)
{
  GoclContext *context;

  /* No thread has been started yet. */
  if (device_name != NULL)
    g_setenv ("GOCL_DEVICE", device_name, TRUE);
  context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, error);
  if (context == NULL && device_name != NULL && error != NULL)
    blame_option (*error);
  return context;
}

GoclProgram *
build_load (const gchar *path, GError **error)
{
  g_autoptr (GoclContext) context = build_open_context (error);
  g_autofree gchar *input = NULL;

  if (context == NULL)
    return NULL;
  input = tool_locate_input (path);
  return gocl_program_new_from_file_sync_full (context, input, error);
}

void
build_print_warnings (GoclProgram *program)
{
  g_autoptr (GPtrArray) diagnostics = gocl_program_dup_diagnostics (program);

  tool_print_diagnostics (diagnostics);
}

gboolean
build_compile (GoclProgram *program, GError **error)
{
  if (!gocl_program_build_sync_full (program, options, error))
    return FALSE;
  build_print_warnings (program);
  return TRUE;
}

gchar *
build_describe_kernel (GoclKernel *kernel)
{
  GString *text = g_string_new (gocl_kernel_get_name (kernel));

  g_string_append_c (text, '(');
  for (guint i = 0; i < gocl_kernel_get_num_arguments (kernel); i++)
    {
      g_autofree gchar *declaration = gocl_kernel_dup_argument_declaration (kernel, i);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                              declaration != NULL ? declaration : "?");
    }
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

gboolean
command_build (gchar **words, GError **error)
{
  g_auto (GStrv) rest = tool_parse (words, "FILE", "Compiles a file, and lists its kernels.",
                                    build_entries, NULL, 1, error);
  g_autoptr (GoclProgram) program = NULL;
  g_auto (GStrv) names = NULL;

  if (rest == NULL)
    return FALSE;
  if (rest[0] == NULL)
    return tool_misuse (error, "Name the file to build");
  program = build_load (rest[0], error);
  if (program == NULL || !build_compile (program, error))
    return FALSE;

  names = gocl_program_dup_kernel_names (program);
  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autoptr (GoclKernel) kernel = gocl_program_get_kernel_full (program, names[i], error);
      g_autofree gchar *signature = kernel != NULL ? build_describe_kernel (kernel) : NULL;

      if (kernel == NULL)
        return FALSE;
      printf ("%s\n", signature);
    }

  /* A script may build a file so that the next command finds it in the cache. */
  gocl_cache_flush_sync ();
  return TRUE;
}
