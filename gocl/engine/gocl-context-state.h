/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the wrappers of one context share: the cl_context, its devices and their default queues. */

#pragma once

#include "gocl/driver/gocl-device-query.h"
#include "gocl/driver/gocl-event-wait.h"
#include "gocl/driver/gocl-image-support.h"
#include "gocl/engine/gocl-engine-types.h"

/* Part of its context, and valid as long as that is. */
struct _GoclDeviceState
{
  GoclContextState *context;
  guint index;
  GoclDeviceInfo *info;
  GoclWorker *worker; /* of the default queue */

  /* See gocl-trace.c, whose mutex guards it: when each clock was at 0, or 0 until that is known. */
  gdouble epochs[GOCL_N_CLOCKS];

  /* Engine lock; see gocl-device-loss.h. */
  GError *loss;        /* once it has been declared; read atomically without the lock */
  GHashTable *pending; /* its commands until they retire, if it is remote or lost; else NULL */
  GQueue watches;
};

/* Fixed once made. It refers to no memory, program or command, so all of those may hold it. */
struct _GoclContextState
{
  gatomicrefcount refs;
  cl_context handle;
  cl_command_queue service_queue; /* on the first device, for work that no command orders */
  GoclImageSupport *images;
  GData *data;                    /* see gocl_context_state_get_data() */
  guint64 max_allocation_size;    /* the least of the devices' */
  const GoclDeviceOps *coherence; /* if it has a remote device, and Gocl moves its memory */
  GoclQuirks quirks;              /* those of all its devices */
  gint is_checked;                /* atomic, and may change: see gocl-guard.h */
  guint n_devices;
  GoclDeviceState devices[];
};

/* Waits for the driver. @infos holds the GoclDeviceInfo of devices of one platform. */
GoclContextState *gocl_context_state_new (GPtrArray *infos, GError **error);

/* The same around an existing context, whose reference it takes, even on failure. */
GoclContextState *gocl_context_state_new_take (cl_context handle, GPtrArray *infos, GError **error);

GoclContextState *gocl_context_state_ref (GoclContextState *state);
void gocl_context_state_unref (GoclContextState *state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclContextState, gocl_context_state_unref)

/* The default queue of device @index, or of another if that one is lost. */
GoclWorker *gocl_context_state_get_worker (GoclContextState *state, guint index);

/* What a higher layer keeps per context, made by @create on first use. @key is static text. @destroy
 * is called on the reaper when the context goes, so the data must not hold the context. */
gpointer gocl_context_state_get_data (GoclContextState *state,
                                      const gchar *key,
                                      gpointer (*create) (GoclContextState *state),
                                      GDestroyNotify destroy);

/* Fails with GOCL_ERROR_TOO_LARGE if @size is more than one allocation may hold. */
gboolean gocl_context_state_check_size (GoclContextState *state,
                                        const gchar *what,
                                        guint64 size,
                                        GError **error);
