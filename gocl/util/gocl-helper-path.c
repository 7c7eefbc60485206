/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/util/gocl-helper-path.h"

#include <dlfcn.h>

gchar *
gocl_helper_path_new (const gchar *name)
{
  static const gchar anchor;
  Dl_info library = { .dli_fname = "" };
  g_autofree gchar *folder = NULL;

  dladdr (&anchor, &library);
  folder = g_path_get_dirname (library.dli_fname);
  return g_build_filename (folder, "gocl-1.0", name, NULL);
}
