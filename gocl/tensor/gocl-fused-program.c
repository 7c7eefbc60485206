/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-fused-program.h"

#include "gocl/engine/gocl-context-state.h"
#include "gocl/tensor/gocl-tensor-resources.h"

#include <string.h>

#define RESOURCES "/org/gocl/fused/"

/* Oclgrind prints a count of warnings in spite of -w. */
static const gchar preamble[] =
    "#pragma clang diagnostic ignored \"-Weverything\"\n"
    "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
    "#define GOCL_INLINE static inline __attribute__ ((always_inline))\n";

typedef struct
{
  GHashTable *library; /* from a function's name to its text */
  GHashTable *seen;    /* names */
  GString *source;
} Linker;

static gpointer
register_resources (gpointer data)
{
  tensor_register_resource ();
  return data;
}

/* Returns an empty text if there is no such resource. */
static gchar *
read_resource (const gchar *folder, const gchar *name)
{
  g_autofree gchar *path = g_strconcat (RESOURCES, folder, name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return g_strdup (bytes != NULL ? g_bytes_get_data (bytes, NULL) : "");
}

static gboolean
include_file (const GMatchInfo *match, GString *result, gpointer data G_GNUC_UNUSED)
{
  g_autofree gchar *name = g_match_info_fetch (match, 1);
  g_autofree gchar *text = read_resource ("", name);

  g_string_append_printf (result, "#line 1 \"%s\"\n%s", name, text);
  return FALSE;
}

static GHashTable *
read_library (void)
{
  GHashTable *library = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) files = g_resources_enumerate_children (RESOURCES "library/", 0, NULL);
  g_autoptr (GRegex) function = g_regex_new ("^[A-Za-z][^\n]*\n(gocl_\\w+) \\(.*?^}\n",
                                             G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);

  for (gchar **file = files; *file != NULL; file++)
    {
      g_autofree gchar *text = read_resource ("library/", *file);
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (function, text, 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL))
        g_hash_table_insert (library, g_match_info_fetch (match, 1), g_match_info_fetch (match, 0));
    }
  return library;
}

static gchar *
instantiate (const gchar *generic, const gchar *type)
{
  g_autoptr (GRegex) t = g_regex_new ("(?<![A-Za-z0-9])T(?=2?\\b)", 0, 0, NULL);
  g_autoptr (GRegex) u = g_regex_new ("\\bU\\b", 0, 0, NULL);
  g_autofree gchar *typed = g_regex_replace_literal (t, generic, -1, 0, type, 0, NULL);
  gboolean is_wide = g_str_has_suffix (type, "long") || g_str_equal (type, "double");

  return g_regex_replace_literal (u, typed, -1, 0, is_wide ? "ulong" : "uint", 0, NULL);
}

/* Returns the text of the function @name, or NULL if the library has none. */
static gchar *
find_function (Linker *linker, const gchar *name)
{
  const gchar *type = strrchr (name, '_') + 1;
  g_autofree gchar *generic_name = g_strdup_printf ("%.*sT", (gint) (type - name), name);
  const gchar *generic = g_hash_table_lookup (linker->library, generic_name);

  return generic != NULL ? instantiate (generic, type)
                         : g_strdup (g_hash_table_lookup (linker->library, name));
}

/* Appends the functions that @text names, each after those that it calls. */
static void
link_functions (Linker *linker, const gchar *text)
{
  for (const gchar *at = text; (at = strstr (at, "gocl_")) != NULL; at++)
    {
      gchar *name = g_strndup (at, strspn (at, G_CSET_a_2_z G_CSET_DIGITS "_"));
      g_autofree gchar *function = NULL;

      if (!g_hash_table_add (linker->seen, name) ||
          (function = find_function (linker, name)) == NULL)
        continue;
      link_functions (linker, function);
      g_string_append (linker->source, function);
    }
}

static gchar *
assemble (const gchar *generated)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (GRegex) include = g_regex_new ("^#include <gocl/(.+)>$", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) library = NULL;
  g_autofree gchar *text = NULL;
  GString *source = g_string_new (preamble);

  g_once (&once, register_resources, NULL);
  library = read_library ();
  text = g_regex_replace_eval (include, generated, -1, 0, 0, include_file, NULL, NULL);
  link_functions (&(Linker){ library, seen, source }, text);
  return g_string_free (g_string_append (source, text), FALSE);
}

/* Without this option a GPU's x / x need not be 1. */
static const gchar *
get_options (const GoclDeviceInfo *info)
{
  cl_device_fp_config config = 0;

  clGetDeviceInfo (info->id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof config, &config, NULL);
  return config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? "-w -cl-fp32-correctly-rounded-divide-sqrt"
                                                      : "-w";
}

static gpointer
build (GoclDeviceState *device, gconstpointer data G_GNUC_UNUSED, GBytes *text, GError **error)
{
  g_autofree gchar *source = assemble (g_bytes_get_data (text, NULL));

  return gocl_bare_kernels_build (device, source, get_options (device->info), error);
}

GoclCommand *
gocl_fused_program_get (GoclDeviceState *device, const GString *text)
{
  static const GoclRecipe recipe = { build, gocl_bare_kernels_free };

  return gocl_job_cache_get (device, &recipe, NULL, text->str, text->len + 1);
}
