/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-image.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_ALL
void gocl_context_new_for_gl (GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_context_new_for_gl_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_context_new_for_gl_sync (GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
GoclImage *gocl_image_new_from_gl_texture (GoclContext *context,
                                           GoclBufferFlags flags,
                                           guint target,
                                           gint miplevel,
                                           guint texture,
                                           GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_acquire_gl_objects (GoclQueue *self,
                                          GoclImage **images,
                                          gsize n_images,
                                          GoclEvent **wait,
                                          gsize n_wait,
                                          GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_release_gl_objects (GoclQueue *self,
                                          GoclImage **images,
                                          gsize n_images,
                                          GoclEvent **wait,
                                          gsize n_wait,
                                          GError **error);

G_END_DECLS
