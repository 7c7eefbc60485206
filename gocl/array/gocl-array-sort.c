/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray's radix sort. */

#include "gocl/array/gocl-array-codegen.h"

#define SWEEP_BITS 8
#define SWEEP_DIGITS (1u << SWEEP_BITS)

/* A status word of the one-sweep sort counts to 2^30, and padding counts too. */
#define MAX_SWEEP_LENGTH ((1u << 30) - (1u << 16))

/* What a work-item can keep in registers. */
#define MAX_KEYS_PER_ITEM 32u

/* The keys, then the values, which may be NULL. */
typedef struct
{
  GoclMemory *of[2];
} Pair;

/* Passes alternate between the result and a temporary, such that the last writes the result. */
typedef struct
{
  guint n_passes;
  Pair input;
  Pair targets[2];
} Route;

static Route
plan_route (GoclArrayOp *self, guint bits)
{
  guint key_size = gocl_array_op_get_input (self, 0)->type.scalar->size;
  Route route = { .n_passes = (guint) gocl_divide_up ((guint64) 8 * key_size, bits) };

  for (guint i = 0; i < self->inputs->len; i++)
    {
      route.input.of[i] = gocl_array_op_get_input (self, i)->memory;
      route.targets[0].of[i] = self->outputs[i];
      if (route.n_passes > 1)
        route.targets[1].of[i] = gocl_array_op_borrow (self, self->outputs[i]->size);
    }
  return route;
}

static Pair
get_target (const Route *route, guint pass)
{
  return route->targets[(route->n_passes - 1 - pass) % 2];
}

static Pair
get_source (const Route *route, guint pass)
{
  return pass == 0 ? route->input : get_target (route, pass - 1);
}

#define PASS_OPERANDS(from, to)                                                                    \
  GOCL_MEM ((from).of[0]), GOCL_MEM ((to).of[0]), GOCL_MEM ((from).of[1]), GOCL_MEM ((to).of[1])

static void
enqueue_sort (GoclArrayOp *self, cl_event *event)
{
  guint bits = self->tuning.sort_bits;
  GoclSplit split = gocl_array_op_split (self);
  Route route = plan_route (self, bits);
  cl_uint n_counts = split.groups << bits;
  GoclMemory *counts = gocl_array_op_borrow (self, n_counts * sizeof (cl_uint));
  GoclMemory *total = gocl_array_op_borrow (self, sizeof (cl_uint));

  for (guint pass = 0; pass < route.n_passes; pass++)
    {
      Pair from = get_source (&route, pass), to = get_target (&route, pass);

      gocl_array_op_launch (self, "count", split.groups, NULL, GOCL_UINT (self->length),
                            GOCL_UINT (split.span), GOCL_UINT (pass * bits), GOCL_MEM (counts),
                            GOCL_MEM (from.of[0]));
      gocl_array_op_launch (self, "spine", 1, NULL, GOCL_UINT (n_counts), GOCL_MEM (counts),
                            GOCL_MEM (total));
      gocl_array_op_launch (self, "scatter", split.groups,
                            pass + 1 == route.n_passes ? event : NULL, GOCL_UINT (self->length),
                            GOCL_UINT (split.span), GOCL_UINT (pass * bits), GOCL_MEM (counts),
                            PASS_OPERANDS (from, to));
    }
}

static void
enqueue_sweep (GoclArrayOp *self, cl_event *event)
{
  GoclSplit split = gocl_array_op_split (self);
  Route route = plan_route (self, SWEEP_BITS);
  cl_uint tiles = (cl_uint) MAX (gocl_divide_up (self->length, self->tile), 1);
  cl_uint n_status = tiles * SWEEP_DIGITS;
  gsize totals_size = sizeof (cl_uint) * route.n_passes * (SWEEP_DIGITS + 1);
  GoclMemory *totals = gocl_array_op_borrow (self, totals_size);
  GoclMemory *status[2];

  status[0] = gocl_array_op_borrow (self, n_status * sizeof (cl_uint));
  status[1] =
      route.n_passes > 1 ? gocl_array_op_borrow (self, n_status * sizeof (cl_uint)) : status[0];

  gocl_array_op_zero (self, totals, NULL);
  gocl_array_op_launch (self, "count_all", split.groups, NULL, GOCL_UINT (self->length),
                        GOCL_UINT (split.span), GOCL_MEM (totals), GOCL_MEM (status[0]),
                        GOCL_UINT (n_status), GOCL_MEM (route.input.of[0]));
  for (guint pass = 0; pass < route.n_passes; pass++)
    {
      Pair from = get_source (&route, pass), to = get_target (&route, pass);

      gocl_array_op_launch (self, "sweep", tiles, pass + 1 == route.n_passes ? event : NULL,
                            GOCL_UINT (self->length), GOCL_UINT (pass), GOCL_MEM (totals),
                            GOCL_MEM (status[pass % 2]), GOCL_MEM (status[1 - pass % 2]),
                            PASS_OPERANDS (from, to));
    }
}

static const GoclCommandClass sort_class = GOCL_ARRAY_OP_CLASS (GoclArrayOp, "sort");

static void
define_types (GString *preamble, const GoclScalar *key, const GoclScalar *value)
{
  g_string_append_printf (preamble, "#define K %s\n",
                          gocl_array_find_type (GOCL_SCALAR_UNSIGNED, key->size)->name);
  if (value != NULL)
    g_string_append_printf (preamble, "#define V %s\n",
                            gocl_array_find_type (GOCL_SCALAR_UNSIGNED, value->size)->name);
  if (key->kind == GOCL_SCALAR_SIGNED)
    g_string_append (preamble, "#define SIGNED_KEYS\n");
  if (key->kind == GOCL_SCALAR_REAL)
    g_string_append (preamble, key->size == 4 ? "#define INFINITY_BITS 0x7f800000U\n"
                                              : "#define INFINITY_BITS 0x7ff0000000000000UL\n");
}

static void
set_program (GoclArrayOp *sort, const GoclScalar *key, const GoclScalar *value)
{
  const GoclArrayTuning *tuning = &sort->tuning;
  gboolean is_sweep = tuning->variant == GOCL_VARIANT_NVIDIA && sort->length <= MAX_SWEEP_LENGTH;
  GoclTiling tiling = !is_sweep       ? tuning->sort
                      : value != NULL ? tuning->sweep_pairs
                                      : tuning->sweep;
  guint pair_size = key->size + (value != NULL ? value->size : 0);
  guint keys = CLAMP (tiling.rows * 16 / pair_size, 1, MAX_KEYS_PER_ITEM);
  g_autoptr (GString) preamble = gocl_array_op_write_preamble (
      sort, &(GoclExpressions){ .type = gocl_array_find_type (GOCL_SCALAR_UNSIGNED, 4),
                                .tiling = tiling });

  define_types (preamble, key, value);
  g_string_append_printf (preamble, "#define BITS %u\n#define KEYS %u\n%s",
                          is_sweep ? SWEEP_BITS : tuning->sort_bits, keys,
                          is_sweep ? "" : "#define WANT_SPINE\n");
  if (tuning->variant == GOCL_VARIANT_CPU)
    {
      gocl_array_op_set_program (sort, preamble, "common cpu sort-key sort-cpu");
      return;
    }

  sort->tile = tiling.group * keys;
  sort->enqueue_kernels = is_sweep ? enqueue_sweep : enqueue_sort;
  gocl_array_op_set_program (sort, preamble,
                             is_sweep ? "common group sort-key sort-nvidia"
                                      : "common group sort-key sort-gpu");
}

/* @values may be NULL. */
static GoclArray *
sort_pairs (GoclArray *self, GoclArray *values, GoclArray **sorted_values, GError **error)
{
  g_autoptr (GoclArrayOp) sort = gocl_array_op_new (&sort_class, enqueue_sort, self, 1, error);
  g_autoptr (GoclArray) second = NULL;
  GoclArray *first;

  if (sort == NULL ||
      (values != NULL && !gocl_array_op_add_array (sort, "values", values, FALSE, error)))
    return NULL;
  set_program (sort, self->type, values != NULL ? values->type : NULL);

  /* Its temporaries are as large as its inputs. */
  sort->command.early_size += self->memory->size + (values != NULL ? values->memory->size : 0);

  first = gocl_array_op_add_output (sort, self, self->type, self->length, error);
  if (first != NULL && values != NULL)
    second = gocl_array_op_add_output (sort, self, values->type, values->length, error);
  if (values != NULL && second == NULL)
    g_clear_object (&first);

  first = gocl_array_op_submit (sort, first, error);
  if (first != NULL && values != NULL)
    *sorted_values = g_steal_pointer (&second);
  return first;
}

/**
 * gocl_array_sort:
 * @self: an array
 * @error: return location for an error
 *
 * Orders the elements from the least, as NumPy's stable sort does: the two zeros of a float are
 * equal, NaNs come last, and equal elements keep their order and their bits.
 *
 * Returns: (transfer full): the new array, or %NULL on error
 */
GoclArray *
gocl_array_sort (GoclArray *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return sort_pairs (self, NULL, NULL, error);
}

/**
 * gocl_array_sort_by_key:
 * @self: the keys
 * @values: an array of the same length, of any type
 * @sorted_values: (out) (transfer full): return location for the values in the order of their keys
 * @error: return location for an error
 *
 * Sorts as gocl_array_sort() does, and moves each value with its key. Values with equal keys keep
 * their order.
 *
 * Returns: (transfer full): the sorted keys, or %NULL on error
 */
GoclArray *
gocl_array_sort_by_key (GoclArray *self,
                        GoclArray *values,
                        GoclArray **sorted_values,
                        GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (GOCL_IS_ARRAY (values), NULL);
  g_return_val_if_fail (sorted_values != NULL, NULL);

  *sorted_values = NULL;
  return sort_pairs (self, values, sorted_values, error);
}
