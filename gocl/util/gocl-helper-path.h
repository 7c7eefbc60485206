/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the programs that the library runs and the modules that it loads, in a folder beside it. */

#pragma once

#include <glib.h>

gchar *gocl_helper_path_new (const gchar *name);
