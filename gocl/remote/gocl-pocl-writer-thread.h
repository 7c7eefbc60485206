/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The thread with which PoCL's remote driver sends a node its requests.
 *
 * After sending, it stores the time in the request, which lies on the stack of a caller that
 * returns as soon as the reply has come. If a busy machine holds the thread up for one round trip,
 * the store lands in whatever that stack holds by then. So no reply is passed on until the thread
 * has been seen asleep. */

#pragma once

#include <glib.h>

/* The name of the thread that starts the driver, which the driver's own threads inherit. */
#define GOCL_DRIVER_THREAD_NAME "gocl-driver"

typedef struct
{
  gint64 earlier; /* the driver's newest thread when it connected */
  gint stat;      /* the descriptor of its status file, or -1 until it has been found */
} GoclWriterThread;

/* Call this when the driver has connected. */
void gocl_writer_thread_init (GoclWriterThread *writer_thread);
void gocl_writer_thread_clear (GoclWriterThread *writer_thread);

/* Call this between receiving a reply and passing it on. */
void gocl_writer_thread_await (GoclWriterThread *writer_thread);
