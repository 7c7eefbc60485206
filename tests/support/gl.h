/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GL contexts without a window, for the tests of textures. */

#pragma once

#include "support.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

/* Makes a context of @api current, or marks the test as skipped and returns NULL. @share may be NULL. */
EGLContext test_gl_open (EGLenum api, EGLContext share);
void test_gl_close (EGLContext context);

/* NULL leaves the thread without one. */
void test_gl_use (EGLContext context);

/* A GL_RGBA8 texture of 4 x 4 pixels, all of whose bytes are @value. It stays bound. */
GLuint test_gl_new_texture (guint8 value);

GoclImage *test_gl_new_image (GoclContext *context, GLuint texture);

/* Issue the command for one image, after @wait, which may be NULL. */
GoclEvent *test_gl_acquire (GoclQueue *queue, GoclImage *image, GoclEvent *wait);
GoclEvent *test_gl_release (GoclQueue *queue, GoclImage *image, GoclEvent *wait);
