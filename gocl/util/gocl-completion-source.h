/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One GSource per main context, which makes the calls that other threads post to it. With a source
 * per completion, 100,000 of them stall a loop for over 100 ms. */

#pragma once

#include <glib.h>

typedef struct _GoclDispatcher GoclDispatcher;
typedef struct _GoclPost GoclPost;

struct _GoclPost
{
  GoclPost *next;
  void (*deliver) (GoclPost *post);
};

/* The dispatcher of @context, which the caller holds until its post is delivered.
 * With @is_soon
 * the loop polls for it briefly before it sleeps. */
GoclDispatcher *gocl_dispatcher_expect (GMainContext *context, gboolean is_soon);

void gocl_dispatcher_post_locked (GoclDispatcher *dispatcher, GoclPost *post);
