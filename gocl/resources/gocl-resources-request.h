/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The jobs behind the calls of GoclResources. Mistakes are recorded in the command. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/gocl-resources.h"

typedef enum
{
  GOCL_REQUEST_FILE,
  GOCL_REQUEST_CACHED, /* a file, whose kernel the resources keep */
  GOCL_REQUEST_SOURCE,
} GoclRequestKind;

/* Returns a command that is issued, and whose result is the kernel. */
GoclCommand *gocl_request_start_kernel (GoclResources *self,
                                        GoclRequestKind kind,
                                        const gchar *input,
                                        const gchar *kernel_name,
                                        const gchar *options);

/* Returns one that is not issued, and whose result is the text. */
GoclCommand *gocl_request_new_source_job (GoclResources *self, const gchar *filename);
