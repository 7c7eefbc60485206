/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stands for gl.c in a build without GL. */

#include "sweep.h"

static const gchar *
prepare_gl (void)
{
  return "Gocl is built without libepoxy";
}

const Scene gl_scenes[] = {
  { .name = "gl", .prepare = prepare_gl, .own_calls = GL_CALLS },
  { NULL },
};
