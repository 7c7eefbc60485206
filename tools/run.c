/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gocl run */

#include "arguments.h"
#include "build.h"
#include "npy.h"
#include "outputs.h"
#include "pictures.h"
#include "progress.h"

#include <string.h>
#include <unistd.h>

/* A smaller range is sliced only on request, since PoCL compiles a kernel again for its slices. */
#define MIN_SLICED_ITEMS 4096

typedef struct
{
  guint count;
  gdouble milliseconds;
  guint64 bytes;
} Total;

typedef struct
{
  /* From the command line. */
  const gchar *kernel_name; /* NULL: the only one */
  gchar **values;
  gchar **outputs;
  Extent global, local;
  gboolean is_profiled;
  gboolean is_checked;
  gboolean is_sliced; /* even if that is not known to be safe */
  gboolean is_whole;
  gboolean shows_progress;

  GoclQueue *queue;
  Total builds, transfers, kernels; /* since the last report */
} Run;

static gdouble
get_milliseconds (void)
{
  return (gdouble) g_get_monotonic_time () / 1e3;
}

/* Waits for a command that has just been issued, or refused, and adds its time to @total. With a
 * @label, it shows a progress bar. */
static gboolean
await_command (GoclEvent *event, const gchar *label, Total *total, GError **error)
{
  gdouble issued = get_milliseconds ();
  guint64 started, ended;

  if (event != NULL && label != NULL)
    progress_show (event, label);
  if (event == NULL || !gocl_event_wait_sync (event, NULL, error))
    return FALSE;

  /* The device has no times for a transfer that is staged in pieces. */
  total->count++;
  total->milliseconds += gocl_event_get_times (event, NULL, NULL, &started, &ended, NULL)
                             ? (gdouble) (ended - started) / 1e6
                             : get_milliseconds () - issued;
  return TRUE;
}

static gboolean
upload (Run *run, const Argument *argument, GError **error)
{
  g_autoptr (GoclEvent) event =
      argument->kind == ARGUMENT_IMAGE
          ? gocl_queue_write_image (run->queue, GOCL_IMAGE (argument->memory), NULL,
                                    argument->content, 0, 0, NULL, 0, error)
          : gocl_queue_write_buffer (run->queue, GOCL_BUFFER (argument->memory), 0,
                                     argument->content, NULL, 0, error);

  run->transfers.bytes += g_bytes_get_size (argument->content);
  return await_command (event, NULL, &run->transfers, error);
}

/* Replaces the argument's content with what the device has. */
static gboolean
download (Run *run, Argument *argument, GError **error)
{
  g_autoptr (GoclEvent) event =
      argument->kind == ARGUMENT_IMAGE
          ? gocl_queue_read_image (run->queue, GOCL_IMAGE (argument->memory), NULL, NULL, 0, error)
          : gocl_queue_read_buffer (run->queue, GOCL_BUFFER (argument->memory), 0, -1, NULL, 0,
                                    error);

  g_clear_pointer (&argument->content, g_bytes_unref);
  if (!await_command (event, NULL, &run->transfers, error) ||
      (argument->content = gocl_event_get_bytes (event, error)) == NULL)
    return FALSE;
  run->transfers.bytes += g_bytes_get_size (argument->content);
  return TRUE;
}

static gboolean
launch (Run *run, GoclKernel *kernel, const Extent *global, GError **error)
{
  g_autoptr (GoclRange) range = gocl_range_new (global->sizes, global->dims, error);
  g_autoptr (GoclEvent) event = NULL;
  gdouble n_items = 1;

  if (range == NULL || (run->local.dims > 0 &&
                        !gocl_range_set_local (range, run->local.sizes, run->local.dims, error)))
    return FALSE;
  for (gsize i = 0; i < global->dims; i++)
    n_items *= (gdouble) global->sizes[i];
  gocl_range_set_sliced (range, run->is_sliced || (!run->is_whole && n_items >= MIN_SLICED_ITEMS &&
                                                   gocl_kernel_is_sliceable (kernel)));

  event = gocl_queue_launch (run->queue, kernel, range, NULL, 0, error);
  return await_command (event, run->shows_progress ? gocl_kernel_get_name (kernel) : NULL,
                        &run->kernels, error);
}

static gboolean
prepare_output (Run *run,
                GPtrArray *files,
                GArray *arguments,
                const Argument *argument,
                GError **error)
{
  g_autoptr (GoclTensor) tensor = NULL;
  g_autoptr (GBytes) content = NULL;

  if (*argument->output == '\0')
    {
      numbers_print (stdout, argument->content, argument->element);
      return tool_flush (error);
    }
  if (npy_is_named (argument->output))
    {
      tensor = npy_wrap (gocl_device_get_context (gocl_queue_get_device (run->queue)), arguments,
                         argument, error);
      return tensor != NULL && outputs_prepare_tensor (files, argument->output, tensor, error);
    }
  content = picture_is_named (argument->output)
                ? picture_encode (argument->output, argument->content, argument->pixel_size,
                                  &argument->extent, error)
                : g_bytes_ref (argument->content);
  return content != NULL && outputs_prepare (files, argument->output, content, error);
}

static GoclKernel *
choose_kernel (Run *run, GoclProgram *program, GError **error)
{
  g_auto (GStrv) names = gocl_program_dup_kernel_names (program);
  g_autofree gchar *list = g_strjoinv (", ", names);

  if (run->kernel_name != NULL || g_strv_length (names) == 1)
    return gocl_program_get_kernel_full (
        program, run->kernel_name != NULL ? run->kernel_name : names[0], error);
  if (names[0] == NULL)
    tool_set_misuse (error, "The file has no kernel");
  else
    tool_set_misuse (error, "Name one of the file's kernels: %s", list);
  return NULL;
}

static void
report (Run *run, GoclKernel *kernel, const Extent *global)
{
  g_autoptr (GString) size = g_string_new (NULL);

  for (gsize i = 0; i < global->dims; i++)
    g_string_append_printf (size, "%s%zu", i > 0 ? "x" : "", global->sizes[i]);
  (void) fprintf (stderr, "%s: %s work-items in %.3f ms on %s\n", gocl_kernel_get_name (kernel),
                  size->str, run->kernels.milliseconds,
                  gocl_device_get_name (gocl_queue_get_device (run->queue)));
  if (!run->is_profiled)
    return;

  if (run->builds.count > 0)
    (void) fprintf (stderr, "builds    %3u %12.3f ms\n", run->builds.count,
                    run->builds.milliseconds);
  (void) fprintf (stderr, "transfers %3u %12.3f ms  %" G_GUINT64_FORMAT " bytes\n",
                  run->transfers.count, run->transfers.milliseconds, run->transfers.bytes);
  (void) fprintf (stderr, "kernels   %3u %12.3f ms\n", run->kernels.count,
                  run->kernels.milliseconds);
}

static gboolean
run_program (Run *run, GoclProgram *program, GError **error)
{
  g_autoptr (GoclKernel) kernel = choose_kernel (run, program, error);
  g_autoptr (GPtrArray) files = outputs_new ();
  g_autoptr (GArray) arguments = NULL;
  Extent global = run->global;

  if (kernel != NULL)
    arguments = arguments_read (kernel, run->values, run->outputs, &global, error);
  if (arguments == NULL || !arguments_set (arguments, kernel, &global, error))
    return FALSE;

  for (guint i = 0; i < arguments->len; i++)
    {
      Argument *argument = &g_array_index (arguments, Argument, i);

      if (argument->content != NULL && !upload (run, argument, error))
        return FALSE;
    }
  if (!launch (run, kernel, &global, error))
    return FALSE;
  for (guint i = 0; i < arguments->len; i++)
    {
      Argument *argument = &g_array_index (arguments, Argument, i);

      if (argument->output != NULL && !(download (run, argument, error) &&
                                        prepare_output (run, files, arguments, argument, error)))
        return FALSE;
    }
  if (!outputs_commit (files, error))
    return FALSE;
  report (run, kernel, &global);
  return TRUE;
}

static void
on_reloaded (GoclProgramMonitor *monitor G_GNUC_UNUSED, GoclProgram *program, gpointer data)
{
  Run *run = data;
  g_autoptr (GError) error = NULL;

  run->builds = run->transfers = run->kernels = (Total){ 0 };
  build_print_warnings (program);
  if (!run_program (run, program, &error))
    tool_print_error (error);
}

static void
on_failed (GoclProgramMonitor *monitor G_GNUC_UNUSED, const GError *error)
{
  tool_print_error (error);
}

static gboolean
run_file (Run *run, const gchar *path, gboolean is_watched, GError **error)
{
  g_autoptr (GoclProgram) program = build_load (path, error);
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  g_autoptr (GoclProgramMonitor) monitor = NULL;
  g_autoptr (GError) failure = NULL;
  gdouble start = get_milliseconds ();
  gboolean is_built;

  if (program != NULL)
    device = gocl_context_get_device_by_index (gocl_program_get_context (program), 0, error);
  if (device == NULL ||
      (queue = gocl_queue_new (device, GOCL_QUEUE_FLAGS_PROFILING, error)) == NULL)
    return FALSE;
  run->queue = queue;
  if (run->is_checked)
    gocl_context_set_checked (gocl_program_get_context (program), TRUE);

  is_built = build_compile (program, is_watched ? &failure : error);
  run->builds = (Total){ .count = 1, .milliseconds = get_milliseconds () - start };
  if (!is_watched)
    return is_built && run_program (run, program, error);

  /* Made before the first run, so that a save during that is seen. */
  monitor = gocl_program_monitor_new (program, error);
  if (monitor == NULL)
    return FALSE;
  g_signal_connect (monitor, "reloaded", G_CALLBACK (on_reloaded), run);
  g_signal_connect (monitor, "failed", G_CALLBACK (on_failed), NULL);
  if (!is_built || !run_program (run, program, &failure))
    tool_print_error (failure);
  (void) fprintf (stderr, "Watching %s; press Ctrl-C to stop\n", path);
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}

gboolean
command_run (gchar **words, GError **error)
{
  Run run = { .shows_progress = isatty (STDERR_FILENO) };
  gboolean is_watched = FALSE;
  g_autofree gchar *global = NULL;
  g_autofree gchar *local = NULL;
  g_auto (GStrv) outputs = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer) &outputs,
      "Save an argument after the run, or print it", "NAME[=FILE]" },
    { "global", 'g', 0, G_OPTION_ARG_FILENAME, (gpointer) &global,
      "The work-items, as 1024 or 640x480; by default those of the input", "SIZE" },
    { "local", 'l', 0, G_OPTION_ARG_FILENAME, (gpointer) &local, "The size of a work-group",
      "SIZE" },
    { "slices", 0, 0, G_OPTION_ARG_NONE, &run.is_sliced,
      "Launch in slices, even if the source does not prove that safe", NULL },
    { "whole", 0, 0, G_OPTION_ARG_NONE, &run.is_whole, "Never launch in slices", NULL },
    { "progress", 0, 0, G_OPTION_ARG_NONE, &run.shows_progress,
      "Show a progress bar, even without a terminal", NULL },
    { "check", 0, 0, G_OPTION_ARG_NONE, &run.is_checked,
      "Fail if the kernel writes outside a buffer", NULL },
    { "watch", 'w', 0, G_OPTION_ARG_NONE, &is_watched, "Run again when the source is saved", NULL },
    { "profile", 'p', 0, G_OPTION_ARG_NONE, &run.is_profiled,
      "Print the totals of builds, transfers and kernels", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) rest = tool_parse (
      words, "FILE [KERNEL] [NAME=VALUE...]",
      "Runs a kernel. A value is numbers (1,2,3), a raw file, a picture, or zeros:SIZE.\n\n"
      "  gocl run scale.cl x=1,2,3 by=2 -o x\n"
      "  gocl run invert.cl from=photo.jpg -o to=negative.png",
      entries, build_entries, G_MAXUINT, error);

  if (rest == NULL || (global != NULL && !extent_parse (global, &run.global, error)) ||
      (local != NULL && !extent_parse (local, &run.local, error)))
    return FALSE;
  if (rest[0] == NULL)
    return tool_misuse (error, "Name the file to run");

  if (run.is_sliced && run.is_whole)
    return tool_misuse (error, "Give --slices or --whole, but not both");

  run.outputs = outputs;
  run.values = rest + 1;
  if (*run.values != NULL && strchr (*run.values, '=') == NULL)
    run.kernel_name = *run.values++;
  return run_file (&run, rest[0], is_watched, error);
}
