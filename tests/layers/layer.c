/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layer.h"

#include <string.h>

const cl_icd_dispatch *layer_next;

cl_int
layer_answer (gconstpointer answer, gsize size, gsize room, gpointer value, gsize *needed)
{
  if (value != NULL && room < size)
    return CL_INVALID_VALUE;
  if (value != NULL)
    memcpy (value, answer, size);
  if (needed != NULL)
    *needed = size;
  return CL_SUCCESS;
}

cl_int CL_API_CALL
clGetLayerInfo (cl_layer_info name, size_t room, void *value, size_t *needed)
{
  cl_layer_api_version version = CL_LAYER_API_VERSION_100;

  return name == CL_LAYER_API_VERSION ? layer_answer (&version, sizeof version, room, value, needed)
                                      : CL_INVALID_VALUE;
}

cl_int CL_API_CALL
clInitLayer (cl_uint n_next,
             const cl_icd_dispatch *next,
             cl_uint *n_own,
             const cl_icd_dispatch **own)
{
  static cl_icd_dispatch calls;

  *n_own = MIN (n_next, sizeof calls / sizeof (gpointer));
  memcpy (&calls, next, *n_own * sizeof (gpointer));
  layer_next = next;
  layer_install (&calls);
  *own = &calls;
  return CL_SUCCESS;
}
