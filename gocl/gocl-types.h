/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gio/gio.h>
#include <gocl/gocl-opencl.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

/* The classes that refer to each other. */
typedef struct _GoclContext GoclContext;
typedef struct _GoclDevice GoclDevice;
typedef struct _GoclKernel GoclKernel;
typedef struct _GoclProgram GoclProgram;
typedef struct _GoclQueue GoclQueue;

G_END_DECLS
