/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/gocl-kernel.h"
#include "gocl/program/gocl-build.h"

struct _GoclKernel
{
  GObject parent_instance;

  /* Fixed by construction. There is a state, whose build is held, or else an error. */
  GoclProgram *program;
  gchar *name;
  GoclKernelState *state;
  GError *error;

  GMutex mutex; /* guards the rest */
  GoclArguments *arguments;
  cl_kernel handle; /* the application's, made on request */
};

/* A kernel of @build, which @program has had and may have replaced since. */
GoclKernel *gocl_kernel_new_for_build (GoclProgram *program,
                                       GoclBuild *build,
                                       const gchar *name,
                                       GError **error);

/* Fails if the kernel was not found. */
GoclKernelState *gocl_kernel_get_state (GoclKernel *self, GError **error);

/* A launch with the arguments that are set now. @queue may be NULL. */
GoclCommand *
gocl_kernel_create_launch_command (GoclKernel *self, GoclQueue *queue, const GoclRange *range);
