/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/remote/gocl-pocl-preflight.h"

#include "gocl/util/gocl-helper-path.h"

#define DRIVER_HINT                                                                                \
  "Install PoCL 7 with its remote driver (pocl-remote), and set OCL_ICD_VENDORS to a folder that " \
  "lists no other PoCL"

/* From this version on, the driver has a pipe of its own where it used to poll descriptor 0. */
#define FIRST_VERSION_WITHOUT_STDIN 702

gchar **
gocl_preflight_set_devices (gchar **environment, const gchar *local, GPtrArray *parameters)
{
  g_autoptr (GString) devices = g_string_new (local);

  for (guint i = 0; i < parameters->len; i++)
    {
      g_autofree gchar *name = g_strdup_printf (GOCL_PARAMETERS_VARIABLE, i);

      g_string_append (devices, " remote");
      environment = g_environ_setenv (environment, name, parameters->pdata[i], TRUE);
    }

  /* Discovery would have the driver seek nodes that nobody named. */
  environment = g_environ_unsetenv (environment, "POCL_DISCOVERY");
  return g_environ_setenv (environment, "POCL_DEVICES", g_strchug (devices->str), TRUE);
}

/* Returns a line "DEVICES VERSION" for each PoCL. */
static gchar **
run_probe (const gchar *local, GPtrArray *parameters, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_auto (GStrv) environment = gocl_preflight_set_devices (g_get_environ (), local, parameters);
  g_autofree gchar *path = gocl_helper_path_new ("gocl-probe");
  g_autoptr (GSubprocess) probe = NULL;
  g_autofree gchar *output = NULL;

  /* To sort the platforms, the loader would start every other driver too. */
  g_subprocess_launcher_set_environ (launcher, environment);
  g_subprocess_launcher_setenv (launcher, "OCL_ICD_PLATFORM_SORT", "none", TRUE);
  probe = g_subprocess_launcher_spawn (launcher, error, path, NULL);
  if (probe == NULL)
    return NULL;

  if (!g_subprocess_communicate_utf8 (probe, NULL, cancellable, &output, NULL, error))
    g_subprocess_force_exit (probe);
  else if (!g_subprocess_get_successful (probe))
    gocl_fail (error, GOCL_ERROR_NO_DEVICE, "PoCL's remote driver crashed in a trial run");
  else
    return g_strsplit (g_strstrip (output), "\n", -1);
  return NULL;
}

/* Returns the number of devices, and the version as text. */
static guint
parse_line (const gchar *line, const gchar **version)
{
  gchar *end = NULL;
  guint n = (guint) g_ascii_strtoull (line, &end, 10);

  *version = *end == ' ' ? end + 1 : end;
  return n;
}

static gboolean
report_clash (gchar **lines, GError **error)
{
  const gchar *first, *second;

  parse_line (lines[0], &first);
  parse_line (lines[1], &second);
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "Remote nodes cannot be used while two copies of PoCL are installed (%s and "
                    "%s), as they crash each other. " DRIVER_HINT,
                    first, second);
}

gboolean
gocl_preflight_check_driver (gboolean *reads_stdin, GError **error)
{
  g_autoptr (GPtrArray) no_address = g_ptr_array_new ();
  g_auto (GStrv) lines = NULL;
  const gchar *version;
  gchar *minor = NULL;
  guint64 major;

  /* A remote device with no address makes the driver hide the CPU. Without the driver, it stays. */
  g_ptr_array_add (no_address, "");
  lines = run_probe ("cpu pthread", no_address, NULL, error);
  if (lines == NULL)
    return FALSE;
  if (lines[0] == NULL)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "Remote nodes need PoCL, which is not installed. " DRIVER_HINT);
  if (lines[1] != NULL)
    return report_clash (lines, error);
  if (parse_line (lines[0], &version) > 0)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "The installed PoCL %s has no remote driver. " DRIVER_HINT, version);

  major = g_ascii_strtoull (version, &minor, 10);
  *reads_stdin = 100 * major + (*minor == '.' ? g_ascii_strtoull (minor + 1, NULL, 10) : 0) <
                 FIRST_VERSION_WITHOUT_STDIN;
  return TRUE;
}

gboolean
gocl_preflight_check_node (GPtrArray *parameters, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) lines = run_probe ("", parameters, cancellable, NULL);
  const gchar *version;

  /* Try again, as the helper may have had the rare crash that gocl-pocl-writer-thread.h describes. */
  if (lines == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
    lines = run_probe ("", parameters, cancellable, error);
  if (lines == NULL)
    return FALSE;
  if (lines[0] != NULL && parse_line (lines[0], &version) == parameters->len)
    return TRUE;
  return gocl_fail (
      error, GOCL_ERROR_NO_DEVICE,
      "It lacks a device that was asked of it, or is no pocld of the driver's version");
}
