/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A layer that lets one thread at a time into the driver. OpenCL requires drivers to be thread-safe,
 * but Oclgrind is not. */

#include "layer.h"

static GRecMutex mutex;

#define RETURNS_OBJECT(type, name, parameters, arguments)                                          \
  static type CL_API_CALL wrap_##name parameters                                                   \
  {                                                                                                \
    g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&mutex);                          \
    return layer_next->name arguments;                                                             \
  }
#define RETURNS_STATUS(name, parameters, arguments)                                                \
  RETURNS_OBJECT (cl_int, name, parameters, arguments)
#include "calls.h"
#include "references.h"
#undef RETURNS_STATUS
#undef RETURNS_OBJECT

void
layer_install (cl_icd_dispatch *calls)
{
#define RETURNS_STATUS(name, parameters, arguments) calls->name = wrap_##name;
#define RETURNS_OBJECT(type, name, parameters, arguments) calls->name = wrap_##name;
#include "calls.h"
#include "references.h"
}
