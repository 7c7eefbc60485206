/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the test layers share. The ICD loader puts them between Gocl and a real driver. */

#pragma once

#include <CL/cl_layer.h>
#include <glib.h>

/* The layer or driver below. */
extern const cl_icd_dispatch *layer_next;

/* Each layer defines this, and sets the calls that it wraps. */
void layer_install (cl_icd_dispatch *calls);

/* Answers a query for information. */
cl_int layer_answer (gconstpointer answer, gsize size, gsize room, gpointer value, gsize *needed);
