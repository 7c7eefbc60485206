/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One GSource per main context, which makes the calls that other threads post to it. With a source
 * per completion, 100,000 of them stall a loop for over 100 ms. */

#pragma once

#include <glib.h>

typedef struct _GoclCompletionSource GoclCompletionSource;
typedef struct _GoclCompletion GoclCompletion;

struct _GoclCompletion
{
  GoclCompletion *next;
  void (*deliver) (GoclCompletion *completion);
};

/* Returns the source of @context. The caller must hold @context until its completion is delivered.
 * With @is_soon, the loop polls for the completion briefly before it sleeps. */
GoclCompletionSource *gocl_completion_source_expect (GMainContext *context, gboolean is_soon);

void gocl_completion_source_post_locked (GoclCompletionSource *completions,
                                         GoclCompletion *completion);
