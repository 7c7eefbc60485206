/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray's histogram. The edges of the bins are worked out here, in double precision, and made
 * into values of the array's own type, which every device compares exactly. */

#include "gocl/array/gocl-array-codegen.h"
#include "gocl/array/gocl-array-limits.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct
{
  GoclArrayOp operation;
  guint n_bins;
  gdouble low;
  gdouble high;
  gboolean is_local; /* each work-group counts in local memory first */
  guint8 *edges;     /* the driver reads it until the operation has ended */
} Histogram;

/* The values of a type are those from @least to below @limit. */
static void
get_bounds (const GoclScalar *type, gdouble *least, gdouble *limit)
{
  gboolean is_signed = type->kind == GOCL_SCALAR_SIGNED;

  if (type->kind == GOCL_SCALAR_REAL)
    {
      *least = type->size == 4 ? -FLT_MAX : -DBL_MAX;
      *limit = nextafter (-*least, INFINITY);
      return;
    }
  *limit = ldexp (1, 8 * (gint) type->size - is_signed);
  *least = is_signed ? -*limit : 0;
}

/* Stores @value, which is whole for an integer type, or the nearest one that the type has. */
static void
store (const GoclScalar *type, gdouble value, guint8 *data)
{
  gdouble least, limit;
  guint64 bits;

  get_bounds (type, &least, &limit);
  value = MAX (value, least);
  if (type->kind == GOCL_SCALAR_REAL)
    {
      gfloat single = (gfloat) CLAMP (value, -FLT_MAX, FLT_MAX);

      memcpy (data, type->size == 4 ? (gpointer) &single : &value, type->size);
      return;
    }

  if (value >= limit)
    bits = G_MAXUINT64 >> (64 - 8 * type->size + (type->kind == GOCL_SCALAR_SIGNED));
  else
    bits = value < 0 ? (guint64) (gint64) value : (guint64) value;
  memcpy (data, (guint8 *) &bits + (G_BYTE_ORDER == G_BIG_ENDIAN ? 8 - type->size : 0), type->size);
}

/* Sets the edges, and returns how many bins begin at a value that the type has. */
static cl_uint
find_edges (Histogram *self, const GoclScalar *type, gdouble limit)
{
  gdouble step = (self->high - self->low) / self->n_bins;
  cl_uint n;

  self->edges = g_realloc_n (self->edges, self->n_bins, type->size);
  for (n = 0; n < self->n_bins; n++)
    {
      gdouble distance = n * step, edge = distance + self->low;

      if (type->kind != GOCL_SCALAR_REAL)
        edge = ceil (edge);
      if (edge >= limit)
        break;
      store (type, edge, self->edges + (gsize) n * type->size);
    }
  return n;
}

static const GoclScalar *
get_guess_type (const GoclScalar *type)
{
  return type->kind == GOCL_SCALAR_REAL ? type : gocl_array_find_type (GOCL_SCALAR_REAL, 4);
}

static void
enqueue_histogram (GoclArrayOp *operation, cl_event *event)
{
  Histogram *self = (Histogram *) operation;
  const GoclScalar *type = gocl_array_op_get_input (operation, 0)->type.scalar;
  const GoclScalar *guess = get_guess_type (type);
  gboolean is_real = type->kind == GOCL_SCALAR_REAL;
  gdouble least, limit, scale = self->n_bins / (self->high - self->low);
  gdouble high = is_real ? self->high : floor (self->high);
  GoclSplit split = gocl_array_op_split (operation);
  GoclMemory *counts = operation->outputs[0];
  guint8 most[8], scale_data[8], offset[8];
  cl_uint n_edges;
  GoclMemory *edges;

  get_bounds (type, &least, &limit);
  n_edges = high >= least ? find_edges (self, type, limit) : 0;
  gocl_array_op_zero (operation, counts, n_edges == 0 ? event : NULL);
  if (n_edges == 0)
    return;

  edges = gocl_array_op_borrow (operation, (gsize) n_edges * type->size);
  if (operation->error == NULL)
    gocl_array_op_check (operation,
                         clEnqueueWriteBuffer (operation->queue, edges->handle, CL_FALSE, 0,
                                               edges->size, self->edges, 0, NULL,
                                               gocl_command_add_part (&operation->command)),
                         "write the edges of its bins");

  store (type, high, most);
  store (guess, scale, scale_data);
  store (guess, (MAX (is_real ? self->low : ceil (self->low), least) - self->low) * scale, offset);
  gocl_array_op_launch (
      operation, "histogram", split.groups, event, GOCL_UINT (operation->length),
      GOCL_UINT (split.span), GOCL_UINT (n_edges), gocl_argument_for_data (scale_data, guess->size),
      gocl_argument_for_data (offset, guess->size), GOCL_MEM (edges),
      gocl_argument_for_data (most, type->size), GOCL_MEM (counts),
      { .kind = GOCL_ARGUMENT_LOCAL, .size = sizeof (cl_uint) * (self->is_local ? n_edges : 1) });
}

static void
clear_histogram (GoclCommand *command)
{
  g_clear_pointer (&((Histogram *) command)->edges, g_free);
  gocl_array_op_clear (command);
}

static const GoclCommandClass histogram_class = {
  .instance_size = sizeof (Histogram),
  .noun = "histogram",
  .category = "array",
  .enqueue = gocl_array_op_enqueue,
  .clear = clear_histogram,
};

static gboolean
check_bins (guint n_bins, gdouble low, gdouble high, GError **error)
{
  if (n_bins == 0)
    return gocl_invalid (error, "A histogram needs at least one bin");
  if (n_bins > GOCL_MAX_ARRAY_BINS)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE, "%u bins are too many: the limit is %u", n_bins,
                      GOCL_MAX_ARRAY_BINS);
  if (!(low < high) || !isfinite (high - low))
    return gocl_invalid (error, "The range of a histogram must be finite and rise, unlike %g to %g",
                         low, high);
  return TRUE;
}

/**
 * gocl_array_histogram:
 * @self: an array
 * @n_bins: the number of bins, from 1 to 2^24
 * @low: where the first bin begins
 * @high: where the last one ends
 * @error: return location for an error
 *
 * Counts the elements in bins of equal width, as `numpy.histogram` does. A bin includes its lower
 * edge, and the last one @high too. Elements outside the range, and NaNs, are not counted.
 *
 * Returns: (transfer full): an array of @n_bins `uint`, or %NULL on error
 */
GoclArray *
gocl_array_histogram (GoclArray *self, guint n_bins, gdouble low, gdouble high, GError **error)
{
  const GoclScalar *count_type = gocl_array_find_type (GOCL_SCALAR_UNSIGNED, 4);
  g_autoptr (GoclArrayOp) operation = NULL;
  g_autoptr (GString) preamble = NULL;
  Histogram *histogram;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  operation = gocl_array_op_new (&histogram_class, enqueue_histogram, self, 0, error);
  if (operation == NULL || !check_bins (n_bins, low, high, error))
    return NULL;

  histogram = (Histogram *) operation;
  histogram->n_bins = n_bins;
  histogram->low = low;
  histogram->high = high;
  histogram->is_local = n_bins * sizeof (cl_uint) <=
                        gocl_array_op_get_device (operation)->info->local_memory_size / 2;

  preamble = gocl_array_op_write_preamble (
      operation, &(GoclExpressions){ .type = count_type, .tiling = operation->tuning.fold });
  g_string_append_printf (preamble, "#define GUESS %s\n%s", get_guess_type (self->type)->name,
                          histogram->is_local ? "#define IN_LOCAL_MEMORY\n" : "");
  if (self->type->kind != GOCL_SCALAR_REAL)
    g_string_append_printf (preamble, "#define UNSIGNED %s\n",
                            gocl_array_find_type (GOCL_SCALAR_UNSIGNED, self->type->size)->name);
  gocl_array_op_set_program (operation, preamble, "common histogram");
  return gocl_array_op_submit (
      operation, gocl_array_op_add_output (operation, self, count_type, n_bins, error), error);
}
