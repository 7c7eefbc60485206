/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-worker.h"
#include "gocl/gocl-queue.h"

/* @worker is NULL for the queue of an empty device. */
GoclQueue *gocl_queue_new_for_worker (GoclDevice *device, GoclWorker *worker);

/* Fails for an empty queue. */
GoclWorker *gocl_queue_get_worker (GoclQueue *self, GError **error);
