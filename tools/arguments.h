/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the words NAME=VALUE of "gocl run" mean for each argument of a kernel. */

#pragma once

#include "numbers.h"

typedef enum
{
  ARGUMENT_VALUE,
  ARGUMENT_BUFFER,
  ARGUMENT_IMAGE,
  ARGUMENT_LOCAL,
  ARGUMENT_SAMPLER,
} ArgumentKind;

typedef struct
{
  const gchar *name;
  ArgumentKind kind;
  GoclDataType *declared; /* the kernel's, or NULL if it is not known */
  Element element;        /* as declared, or as stated */
  gchar *stated_type;     /* what came before a colon, or NULL */
  const gchar *text;      /* its value, or NULL */
  const gchar *output;    /* a path, "" for standard output, or NULL */

  /* Of a buffer or an image. */
  GBytes *content;  /* NULL for zeros */
  Extent extent;    /* in pixels if there is a pixel size, else in elements */
  gsize pixel_size; /* 0 unless it holds a picture */
  GObject *memory;
  GoclTensor *tensor; /* what its .npy file holds, or NULL */
} Argument;

/* Matches @values and @outputs, which the result borrows from, to the kernel's arguments, and reads
 * the input files. If @global has no size, it gets that of the inputs. Returns Arguments. */
GArray *arguments_read (GoclKernel *kernel,
                        gchar **values,
                        gchar **outputs,
                        Extent *global,
                        GError **error);

/* Makes the buffers and images, still without their content, and sets the kernel's arguments. */
gboolean
arguments_set (GArray *arguments, GoclKernel *kernel, const Extent *global, GError **error);
