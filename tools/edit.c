/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gocl picture */

#include "build.h"
#include "pixbuf/gocl-pixbuf.h"
#include "progress.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct
{
  GoclContext *context;
  gchar **steps;
  gchar **save_options;
  GPtrArray *operands; /* for each step: the overlay or the table from its file, or NULL */
  gboolean shows_progress;

  ProgressBar bar;
  guint n_done;
  guint n_files;
} Edit;

/* A file to read, and the one to write. */
typedef struct
{
  gchar *input;
  gchar *output;
} Job;

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_free (job->input);
  g_free (job->output);
}

static GoclPicture *
load (Edit *edit, const gchar *path, GError **error)
{
  g_autofree gchar *input = tool_locate_input (path);
  g_autoptr (GFile) file = g_file_new_for_path (input);

  return gocl_pixbuf_load_sync (edit->context, file, NULL, error);
}

static GoclTensor *
load_table (Edit *edit, const gchar *path, GError **error)
{
  g_autofree gchar *input = tool_locate_input (path);
  g_autoptr (GFile) file = g_file_new_for_path (input);

  return gocl_picture_load_lut_sync (edit->context, file, NULL, error);
}

static void
drop_operand (gpointer operand)
{
  if (operand != NULL)
    g_object_unref (operand);
}

/* Reads the files that the steps name, once for all pictures. */
static gboolean
load_operands (Edit *edit, GError **error)
{
  for (gchar **step = edit->steps; *step != NULL; step++)
    {
      gboolean is_table = g_str_has_prefix (*step, "lut=");
      gpointer operand = NULL;

      if (is_table || g_str_has_prefix (*step, "composite="))
        {
          const gchar *value = strchr (*step, '=') + 1;
          g_autofree gchar *path = g_strndup (value, strcspn (value, is_table ? "" : ","));

          if (*path == '\0')
            return tool_misuse (error, "'%s' must name a file after '='", *step);
          operand = is_table ? (gpointer) load_table (edit, path, error) : load (edit, path, error);
          if (operand == NULL)
            return FALSE;
        }
      g_ptr_array_add (edit->operands, operand);
    }
  return TRUE;
}

/* @text is like "logo.png,10,20,opacity=0.5". The library's own syntax has no files. */
static GoclPicture *
composite (GoclPicture *picture, const gchar *text, GoclPicture *overlay, GError **error)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GArray) values = g_array_new (FALSE, TRUE, sizeof (GValue));

  g_array_set_clear_func (values, (GDestroyNotify) g_value_unset);
  g_array_set_size (values, g_strv_length (items));
  g_value_set_object (g_value_init (&g_array_index (values, GValue, 0), GOCL_TYPE_PICTURE),
                      overlay);
  for (guint i = 1; i < values->len; i++)
    {
      gchar *equals = strchr (items[i], '=');

      if (equals == NULL && names->len > 0)
        {
          tool_set_misuse (error, "In composite, '%s' needs a name, as the value before it has one",
                           items[i]);
          return NULL;
        }
      if (equals != NULL)
        {
          *equals = '\0';
          g_ptr_array_add (names, items[i]);
        }
      g_value_set_string (g_value_init (&g_array_index (values, GValue, i), G_TYPE_STRING),
                          equals != NULL ? equals + 1 : items[i]);
    }
  return gocl_picture_apply (picture, "composite", (const gchar *const *) names->pdata,
                             &g_array_index (values, GValue, 0), values->len, error);
}

static GoclPicture *
apply_steps (Edit *edit, GoclPicture *input, GError **error)
{
  GoclPicture *picture = g_object_ref (input);

  for (guint i = 0; picture != NULL && edit->steps[i] != NULL; i++)
    {
      g_autoptr (GoclPicture) before = picture;
      const gchar *step = edit->steps[i];
      gpointer operand = edit->operands->pdata[i];

      if (g_str_has_prefix (step, "map="))
        picture = gocl_picture_map (before, strchr (step, '=') + 1, NULL, NULL, 0, error);
      else if (GOCL_IS_PICTURE (operand))
        picture = composite (before, strchr (step, '=') + 1, operand, error);
      else if (GOCL_IS_TENSOR (operand))
        picture = gocl_picture_lut (before, operand, error);
      else
        picture = gocl_picture_apply_text (before, step, error);
    }
  return picture;
}

static void
on_progress (gdouble fraction, gpointer data)
{
  Edit *edit = data;

  progress_bar_draw (&edit->bar, (edit->n_done + fraction) / edit->n_files);
}

static gboolean
process (Edit *edit, const Job *job, GoclPicture *input, GError **error)
{
  g_autoptr (GoclPicture) result = apply_steps (edit, input, error);
  g_autoptr (GFile) file = g_file_new_for_path (job->output);

  if (result == NULL)
    {
      g_prefix_error (error, "%s: ", job->input);
      return FALSE;
    }
  return gocl_pixbuf_save_sync (result, file, (const gchar *const *) edit->save_options,
                                edit->shows_progress ? on_progress : NULL, edit, NULL, error);
}

static void
store_result (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

static void
start_load (Edit *edit, const Job *job, GAsyncResult **result)
{
  g_autoptr (GFile) file = g_file_new_for_path (job->input);

  gocl_pixbuf_load (edit->context, file, NULL, store_result, (gpointer) result);
}

/* Decodes the next file while it works on one. A file that fails does not stop the others. */
static gboolean
process_all (Edit *edit, GArray *jobs, GError **error)
{
  GAsyncResult *next = NULL;
  guint n_failed = 0;

  edit->n_files = jobs->len;
  start_load (edit, &g_array_index (jobs, Job, 0), &next);
  for (; edit->n_done < jobs->len; edit->n_done++)
    {
      const Job *job = &g_array_index (jobs, Job, edit->n_done);
      g_autoptr (GoclPicture) input = NULL;
      g_autoptr (GError) failure = NULL;

      while (next == NULL)
        g_main_context_iteration (NULL, TRUE);
      input = gocl_pixbuf_load_finish (next, &failure);
      g_clear_object (&next);
      if (edit->n_done + 1 < jobs->len)
        start_load (edit, job + 1, &next);

      if (input == NULL || !process (edit, job, input, &failure))
        {
          progress_bar_end (&edit->bar);
          tool_print_error (failure);
          n_failed++;
        }
    }
  if (n_failed > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%u of %u pictures failed", n_failed,
                 jobs->len);
  return n_failed == 0;
}

static gint
compare_jobs (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Job *) a)->output, ((const Job *) b)->output);
}

/* The pictures directly in @folder. @format is the extension for all results, or NULL. */
static GArray *
list_jobs (const gchar *folder, const gchar *output, const gchar *format, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  g_autoptr (GArray) jobs = g_array_new (FALSE, FALSE, sizeof (Job));
  const gchar *name;

  if (dir == NULL)
    return NULL;
  g_array_set_clear_func (jobs, clear_job);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (name[0] != '.' && gocl_pixbuf_find_format (name) != NULL)
      {
        const gchar *extension = strrchr (name, '.') + 1;
        g_autofree gchar *renamed = g_strdup_printf ("%.*s%s", (gint) (extension - name), name,
                                                     format != NULL ? format : extension);
        Job job = { g_build_filename (folder, name, NULL),
                    g_build_filename (output, renamed, NULL) };

        g_array_append_val (jobs, job);
      }

  g_array_sort (jobs, compare_jobs);
  for (guint i = 1; i < jobs->len; i++)
    {
      const Job *job = &g_array_index (jobs, Job, i);

      if (compare_jobs (job - 1, job) == 0)
        {
          tool_set_misuse (error, "Both %s and %s would be saved as %s", job[-1].input, job->input,
                           job->output);
          return NULL;
        }
    }
  if (jobs->len > 0)
    return g_steal_pointer (&jobs);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "There is no picture in %s", folder);
  return NULL;
}

static gboolean
make_output_folder (const gchar *folder, const gchar *output, GError **error)
{
  g_autofree gchar *from = realpath (folder, NULL);
  g_autofree gchar *to = realpath (output, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (output);

  if (g_strcmp0 (from, to) == 0)
    return tool_misuse (error, "The results would replace the pictures in %s; name another folder",
                        folder);
  return g_file_test (output, G_FILE_TEST_IS_DIR) ||
         g_file_make_directory_with_parents (file, NULL, error);
}

static gboolean
edit_folder (Edit *edit,
             const gchar *folder,
             const gchar *output,
             const gchar *format,
             GError **error)
{
  g_autoptr (GArray) jobs = list_jobs (folder, output, format, error);

  return jobs != NULL && make_output_folder (folder, output, error) &&
         process_all (edit, jobs, error);
}

static gboolean
edit_file (Edit *edit, gchar *path, gchar *output, GError **error)
{
  g_autoptr (GoclPicture) input = load (edit, path, error);

  edit->n_files = 1;
  return input != NULL && process (edit, &(Job){ path, output }, input, error);
}

/* A misspelt operation is reported once, and before any file is read. */
static gboolean
check_steps (Edit *edit, GError **error)
{
  g_auto (GStrv) operations = gocl_picture_list_operations ();

  for (gchar **step = edit->steps; *step != NULL; step++)
    {
      g_autofree gchar *name = g_strdelimit (g_strndup (*step, strcspn (*step, "=")), "_", '-');

      if (!g_str_has_prefix (*step, "map=") &&
          !g_strv_contains ((const gchar *const *) operations, name))
        return tool_misuse (error, "There is no operation '%s'; see 'gocl picture --help'", name);
    }
  return TRUE;
}

static gboolean
check_format (const gchar *extension, GError **error)
{
  g_autofree gchar *name = g_strconcat (".", extension, NULL);
  GdkPixbufFormat *format = gocl_pixbuf_find_format (name);

  return (strchr (extension, '.') == NULL && format != NULL &&
          gdk_pixbuf_format_is_writable (format)) ||
         tool_misuse (error,
                      "--format must be one that can be written, such as png or jpg, not '%s'",
                      extension);
}

static gchar *
describe_command (void)
{
  g_auto (GStrv) operations = gocl_picture_list_operations ();
  GString *text = g_string_new (
      "Applies operations to a picture, or to each in a folder.\n\n"
      "  gocl picture in.jpg blur=2 resize=1280x720 -o out.png\n"
      "  gocl picture in.jpg lut=film.cube composite=logo.png,10,10 -o out.jpg\n"
      "  gocl picture photos resize=800,filter=cubic sharpen -o small --format=jpg\n\n"
      "Values go by position or by name, with commas between them. The numbers of a list have\n"
      "colons between them. An overlay is a picture's file, and a table is a .cube file.\n\n"
      "Operations:\n");

  for (gchar **operation = operations; *operation != NULL; operation++)
    {
      g_autofree gchar *description = gocl_picture_operation_describe (*operation);

      g_string_append_printf (text, "\n%s\n", description);
    }
  g_string_append (
      text, "\nmap: Computes each pixel from p, x and y\n  as in 'map=(float4) (1 - p.xyz, p.w)'");
  return g_string_free (text, FALSE);
}

gboolean
command_picture (gchar **words, GError **error)
{
  Edit edit = { .shows_progress = isatty (STDERR_FILENO) };
  g_autofree gchar *output = NULL;
  g_autofree gchar *format = NULL;
  g_auto (GStrv) save_options = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer) &output,
      "The file to write, or the folder for a folder's results", "PATH" },
    { "format", 'f', 0, G_OPTION_ARG_FILENAME, (gpointer) &format,
      "The extension of a folder's results; by default each keeps its own", "EXTENSION" },
    { "save", 's', 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer) &save_options,
      "An option of the file format, such as quality=90", "KEY=VALUE" },
    { "progress", 0, 0, G_OPTION_ARG_NONE, &edit.shows_progress,
      "Show a progress bar, even without a terminal", NULL },
    build_entries[BUILD_DEVICE_ENTRY],
    G_OPTION_ENTRY_NULL,
  };
  g_autofree gchar *summary = describe_command ();
  g_auto (GStrv) rest = tool_parse (words, "FILE|FOLDER [OPERATION[=VALUE,...]...] -o PATH",
                                    summary, entries, NULL, G_MAXUINT, error);
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GPtrArray) operands = g_ptr_array_new_with_free_func (drop_operand);
  gboolean is_folder, is_done;

  if (rest == NULL)
    return FALSE;
  if (rest[0] == NULL || output == NULL)
    return tool_misuse (error, "Name a picture or a folder, and give -o for the result");
  is_folder = g_file_test (rest[0], G_FILE_TEST_IS_DIR);
  if (format != NULL && !is_folder)
    return tool_misuse (error, "--format is for a folder; a file's format is in its name");
  if (format != NULL && !check_format (format, error))
    return FALSE;

  edit.steps = rest + 1;
  if (!check_steps (&edit, error) || (context = build_open_context (error)) == NULL)
    return FALSE;
  edit.context = context;
  edit.save_options = save_options;
  edit.bar.label = rest[0];
  edit.operands = operands;
  if (!load_operands (&edit, error))
    return FALSE;

  is_done = is_folder ? edit_folder (&edit, rest[0], output, format, error)
                      : edit_file (&edit, rest[0], output, error);
  progress_bar_end (&edit.bar);
  return is_done;
}
