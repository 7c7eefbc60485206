/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each operation against plain C, on seeded data, at lengths around the edges of packs, tiles and
 * spans. /own is the device's own variant. /cpu and /gpu run on any device, with so few and small
 * work-groups that short arrays take every path. /nvidia runs on Intel's CPU runtime, where sub-group
 * functions replace the inline assembly. A build takes most of a second, so each operation
 * gets a few types; "-m thorough" gives it all. */

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/array/gocl-array-tuning.h"
#include "support/arrays.h"

#include <math.h>

typedef void (*Check) (const gchar *type, gsize length);

typedef struct
{
  Check check;
  const gchar *variant;
  const gchar *type;
} Case;

static void
check_map (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = numbers_new_small (type, length, 0, 100);
  g_autoptr (Numbers) y = numbers_new_small ("short", length, -100, 100);
  g_autoptr (Numbers) expected = numbers_new (type, length);
  g_autoptr (GoclArray) array = numbers_upload (x);
  g_autoptr (GError) error = NULL;
  GValue values[2] = { G_VALUE_INIT, G_VALUE_INIT };
  gint k = g_test_rand_int_range (1, 100);

  for (gsize i = 0; i < length; i++)
    numbers_set (expected, i, numbers_get (x, i) * k + numbers_get (y, i) + (gint) (i % 1000));

  g_value_set_int (g_value_init (&values[0], G_TYPE_INT), k);
  g_value_take_object (g_value_init (&values[1], GOCL_TYPE_ARRAY), numbers_upload (y));
  assert_array (gocl_array_map_with (array, "x * k + y + i % 1000", NULL,
                                     (const gchar *const[]){ "k", "y", NULL }, values, 2, &error),
                expected);
  g_value_unset (&values[1]);
}

static void
check_sum (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = numbers_new_small (type, length, -3, 3);
  g_autoptr (Numbers) expected = numbers_new (type, 1);
  g_autoptr (GoclArray) array = numbers_upload (x);
  g_autoptr (GError) error = NULL;
  guint64 sum = 0;

  for (gsize i = 0; i < length; i++)
    sum += x->type->kind == GOCL_SCALAR_REAL ? (guint64) (gint64) numbers_get (x, i)
                                             : numbers_get_bits (x, i);
  numbers_set (expected, 0, (gint64) sum);
  assert_array (gocl_array_sum (array, NULL, &error), expected);
}

static void
check_dot (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = numbers_new_small (type, length, 0, 127);
  g_autoptr (Numbers) y = numbers_new_small ("int", length, -(1 << 30), 1 << 30);
  g_autoptr (Numbers) expected = numbers_new ("long", 1);
  g_autoptr (GoclArray) first = numbers_upload (x);
  g_autoptr (GoclArray) second = numbers_upload (y);
  g_autoptr (GError) error = NULL;
  gint64 sum = 0;

  for (gsize i = 0; i < length; i++)
    sum += (gint64) numbers_get (x, i) * (gint64) numbers_get (y, i);
  numbers_set_bits (expected, 0, sum);
  assert_array (gocl_array_dot (first, second, "long", &error), expected);
}

static void
check_extremes (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = numbers_new_awkward (type, MAX (length, 1));
  g_autoptr (GoclArray) array = NULL;
  g_autoptr (GError) error = NULL;
  gsize kept = g_test_rand_int_range (0, (gint) x->length);

  /* One awkward value among plain ones, so that each element can decide the result. */
  for (gsize i = 0; i < x->length; i++)
    if (i != kept)
      numbers_set (x, i, g_test_rand_int_range (5, 100));
  array = numbers_upload (x);

  for (guint is_max = 0; is_max < 2; is_max++)
    {
      g_autoptr (GoclArray) result = NULL;
      g_autoptr (Numbers) found = NULL;
      long double best = numbers_get (x, kept);

      for (gsize i = 0; i < x->length; i++)
        if (is_max ? numbers_get (x, i) > best : numbers_get (x, i) < best)
          best = numbers_get (x, i);
      assert_ok (result = (is_max ? gocl_array_max : gocl_array_min) (array, &error));
      found = numbers_download (result);

      /* A device may flush a subnormal number to zero. */
      g_assert_true (isnan (best) ? isnan (numbers_get (found, 0))
                                  : numbers_get (found, 0) == best ||
                                        fabsl (numbers_get (found, 0) - best) < 0x1p-126);
    }
}

/* An operation that does not commute. For integers it composes the maps v -> v * high + low, of the
 * halves of an element; for reals it keeps the last that is not zero. */
typedef struct
{
  gchar expression[300];
  gchar identity[30];
  Numbers *input;
  Numbers *folds; /* of the first 0, 1, ... elements */
} Fold;

static Fold
new_fold (const gchar *type, gsize length)
{
  Fold fold = { "b != 0 ? b : a", "0", numbers_new_awkward (type, length),
                numbers_new (type, length + 1) };
  guint half = 4 * fold.input->type->size;
  guint64 one = G_GUINT64_CONSTANT (1) << half, low = one - 1;

  if (fold.input->type->kind == GOCL_SCALAR_REAL)
    {
      for (gsize i = 0; i < length; i++)
        {
          gint value = g_test_rand_int_range (0, 300) == 0 ? (gint) i + 1 : 0;

          numbers_set (fold.input, i, value);
          numbers_set (fold.folds, i + 1, value != 0 ? value : numbers_get (fold.folds, i));
        }
      return fold;
    }

  g_snprintf (fold.identity, sizeof fold.identity, "1UL << %u", half);
  g_snprintf (fold.expression, sizeof fold.expression,
              "((ulong) a >> %u) * ((ulong) b >> %u) << %u"
              " | ((ulong) a * ((ulong) b >> %u) + (ulong) b) & ((1UL << %u) - 1)",
              half, half, half, half, half);
  numbers_set_bits (fold.folds, 0, one);
  for (gsize i = 0; i < length; i++)
    {
      /* With odd factors no element's effect dies out. */
      guint64 a = numbers_get_bits (fold.folds, i), b = numbers_get_bits (fold.input, i) | one;

      numbers_set_bits (fold.input, i, b);
      numbers_set_bits (fold.folds, i + 1,
                        (a >> half) * (b >> half) << half | ((a * (b >> half) + b) & low));
    }
  return fold;
}

static void
check_fold (const gchar *type, gsize length, gsize skipped, gboolean is_scan)
{
  Fold fold = new_fold (type, length);
  g_autoptr (Numbers) input = fold.input;
  g_autoptr (Numbers) folds = fold.folds;
  Numbers expected = { folds->type, is_scan ? length : 1,
                       folds->data + skipped * folds->type->size };
  g_autoptr (GoclArray) array = numbers_upload (input);
  g_autoptr (GError) error = NULL;

  assert_array (is_scan
                    ? gocl_array_scan (array, fold.expression, fold.identity, skipped > 0, &error)
                    : gocl_array_reduce (array, fold.expression, fold.identity, &error),
                &expected);
}

static void
check_reduce (const gchar *type, gsize length)
{
  check_fold (type, length, length, FALSE);
}

static void
check_inclusive_scan (const gchar *type, gsize length)
{
  check_fold (type, length, 1, TRUE);
}

static void
check_exclusive_scan (const gchar *type, gsize length)
{
  check_fold (type, length, 0, TRUE);
}

/* Sums @x, whose elements are not negative, and compares with sums of doubles. */
static void
check_running_sums (const Numbers *x, gboolean inclusive)
{
  g_autoptr (GoclArray) array = numbers_upload (x);
  g_autoptr (GoclArray) result = gocl_array_scan (array, "a + b", "0", inclusive, NULL);
  g_autoptr (Numbers) sums = numbers_download (result);
  const gfloat *input = (const gfloat *) x->data, *output = (const gfloat *) sums->data;
  gdouble exact = 0;

  for (gsize i = 0; i < x->length; i++)
    {
      exact += inclusive ? input[i] : i > 0 ? input[i - 1] : 0;
      if (fabs (output[i] - exact) > 2e-5 * exact || (i > 0 && output[i] < output[i - 1]))
        g_error ("Sum %zu of %zu is %.9g after %.9g, and should be %.9g", i, x->length, output[i],
                 i > 0 ? output[i - 1] : 0, exact);
    }
}

/* The longest case is made longer still, so that a single accumulator would be 1% off. */
static void
check_float_scan (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = numbers_new (type, length > 1 << 18 ? length << 4 : length);
  gfloat *values = (gfloat *) x->data;

  for (gsize i = 0; i < x->length; i++)
    values[i] = 0.1F;
  check_running_sums (x, TRUE);

  /* Sums that are grouped differently fall where the next element is small. */
  for (gsize i = 0; i < x->length; i++)
    values[i] = (gfloat) fmax (g_test_rand_double_range (-1, 1), 0);
  check_running_sums (x, TRUE);
  check_running_sums (x, FALSE);
}

static void
check_filter (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = numbers_new_small (type, length, 0, 99);
  g_autoptr (Numbers) expected = numbers_new (type, length);
  g_autoptr (GoclArray) array = numbers_upload (x);
  g_autoptr (GError) error = NULL;
  const gint limits[] = { 0, 100, g_test_rand_int_range (1, 100) };

  for (gsize k = 0; k < G_N_ELEMENTS (limits); k++)
    {
      GValue limit = G_VALUE_INIT;

      expected->length = 0;
      for (gsize i = 0; i < length; i++)
        if (numbers_get (x, i) < limits[k] && i != 5)
          numbers_set_bits (expected, expected->length++, numbers_get_bits (x, i));
      g_value_set_int (g_value_init (&limit, G_TYPE_INT), limits[k]);
      assert_array (gocl_array_filter_sync (array, "x < limit && i != 5",
                                            (const gchar *const[]){ "limit", NULL }, &limit, 1,
                                            NULL, &error),
                    expected);
    }
}

typedef struct
{
  long double key;
  gsize index;
} Ranked;

static gint
by_key (gconstpointer first, gconstpointer second)
{
  const Ranked *a = first, *b = second;
  gint order = isnan (a->key) || isnan (b->key) ? !!isnan (a->key) - !!isnan (b->key)
                                                : (a->key > b->key) - (a->key < b->key);

  return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

/* @values in the stable order of @keys. */
static Numbers *
sort_plainly (const Numbers *keys, const Numbers *values)
{
  g_autofree Ranked *ranked = g_new (Ranked, keys->length + 1);
  Numbers *sorted = numbers_new (values->type->name, values->length);

  for (gsize i = 0; i < keys->length; i++)
    ranked[i] = (Ranked){ numbers_get (keys, i), i };
  qsort (ranked, keys->length, sizeof *ranked, by_key);
  for (gsize i = 0; i < keys->length; i++)
    numbers_set_bits (sorted, i, numbers_get_bits (values, ranked[i].index));
  return sorted;
}

static Numbers *
new_keys (const gchar *type, gsize length)
{
  return g_test_rand_int_range (0, 4) > 0 ? numbers_new_awkward (type, length)
                                          : numbers_new_small (type, length, 0, 1 << length % 20);
}

static void
check_sort (const gchar *type, gsize length)
{
  g_autoptr (Numbers) x = new_keys (type, length);
  g_autoptr (Numbers) expected = sort_plainly (x, x);
  g_autoptr (GoclArray) array = numbers_upload (x);
  g_autoptr (GError) error = NULL;

  assert_array (gocl_array_sort (array, &error), expected);
  numbers_assert_equal (G_STRLOC, array, x);
}

static void
check_sort_by_key (const gchar *type, gsize length)
{
  g_autoptr (Numbers) keys = new_keys (type, length);
  g_autoptr (Numbers) values =
      numbers_new_awkward (keys->type->kind == GOCL_SCALAR_SIGNED ? "ulong" : "short", length);
  g_autoptr (Numbers) expected_keys = sort_plainly (keys, keys);
  g_autoptr (Numbers) expected_values = sort_plainly (keys, values);
  g_autoptr (GoclArray) key_array = numbers_upload (keys);
  g_autoptr (GoclArray) value_array = numbers_upload (values);
  g_autoptr (GoclArray) sorted_values = NULL;
  g_autoptr (GError) error = NULL;

  assert_array (gocl_array_sort_by_key (key_array, value_array, &sorted_values, &error),
                expected_keys);
  numbers_assert_equal (G_STRLOC, sorted_values, expected_values);
}

static void
check_bins (const Numbers *x, guint n_bins, gdouble low, gdouble high)
{
  g_autoptr (Numbers) edges = numbers_new (
      x->type->kind == GOCL_SCALAR_REAL ? x->type->name : "double", (gsize) n_bins + 1);
  g_autoptr (Numbers) expected = numbers_new ("uint", n_bins);
  g_autoptr (GoclArray) array = numbers_upload (x);
  g_autoptr (GError) error = NULL;

  for (guint bin = 0; bin <= n_bins; bin++)
    {
      gdouble distance = bin * ((high - low) / n_bins);

      numbers_set (edges, bin, bin < n_bins ? distance + low : high);
    }
  for (gsize i = 0; i < x->length; i++)
    {
      long double value = numbers_get (x, i);
      guint bin = 0;

      for (guint step = 1u << 24; step > 0; step /= 2)
        if (bin + step < n_bins && value >= numbers_get (edges, bin + step))
          bin += step;
      if (value >= numbers_get (edges, 0) && value <= numbers_get (edges, n_bins))
        numbers_set_bits (expected, bin, numbers_get_bits (expected, bin) + 1);
    }
  assert_array (gocl_array_histogram (array, n_bins, low, high, &error), expected);
}

static void
check_histogram (const gchar *type, gsize length)
{
  g_autoptr (Numbers) small = numbers_new_small (type, length, -120, 120);
  g_autoptr (Numbers) awkward = numbers_new_awkward (type, length);
  gdouble reach = ldexp (1.3, 8 * (gint) awkward->type->size);

  check_bins (small, 30, -100, 110);
  check_bins (small, g_test_rand_int_range (1, 700), -0.3, g_test_rand_double_range (0, 300));
  check_bins (small, 3, -1e30, -1e29);
  check_bins (awkward, g_test_rand_int_range (1, 700), -reach / 3, reach);
  if (length == 1025)
    check_bins (awkward, gocl_device_get_state (test_device (), NULL)->info->local_memory_size / 4,
                -reach / 3, reach);
}

static void
use_variant (const gchar *variant)
{
  static GoclArrayTuning own;
  GoclDeviceState *device = gocl_device_get_state (test_device (), NULL);
  GoclArrayTuning *tuning = gocl_array_tuning_get (device);

  if (own.max_groups == 0)
    own = *tuning;
  *tuning = own;
  if (g_str_equal (variant, "own"))
    return;

  *tuning = gocl_array_tuning_for_variant (device->info,
                                           g_str_equal (variant, "cpu")   ? GOCL_VARIANT_CPU
                                           : g_str_equal (variant, "gpu") ? GOCL_VARIANT_GPU
                                                                          : GOCL_VARIANT_NVIDIA);
  tuning->max_groups = 3;
  tuning->min_span = 1;
  if (tuning->variant == GOCL_VARIANT_GPU)
    tuning->map = tuning->fold = tuning->sort = (GoclTiling){ .group = 32, .rows = 2 };
}

/* PoCL 7 lists these extensions too, but there the kernels ask for no sizes: see common.cl. */
static gboolean
has_warps (void)
{
  GoclDeviceInfo *info = gocl_device_get_state (test_device (), NULL)->info;

  return (info->type & CL_DEVICE_TYPE_CPU) && !test_is_on ("Portable Computing Language") &&
         gocl_device_info_has_extension (info, "cl_intel_required_subgroup_size") &&
         gocl_device_info_has_extension (info, "cl_intel_subgroups");
}

static void
run_case (gconstpointer data)
{
  static const gsize lengths[] = { 0, 1, 2, 7, 63, 64, 65, 255, 256, 257, 1023, 1024, 1025 };
  static const gsize long_lengths[] = { 4096, 8191, 8192, 32769, 70001 };
  const Case *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclArray) probe = gocl_array_new (test_context (), self->type, 0, &error);

  if (g_error_matches (error, GOCL_ERROR, GOCL_ERROR_UNSUPPORTED))
    {
      g_test_skip (error->message);
      return;
    }

  if (g_str_equal (self->variant, "cpu") &&
      test_skip_on ("rusticl", "it cuts long loops short, so it never gets this variant"))
    return;

  if (g_str_equal (self->variant, "nvidia") && !has_warps ())
    {
      g_test_skip ("The device has no sub-groups of 32 that can stand for warps");
      return;
    }

  use_variant (self->variant);
  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    self->check (self->type, lengths[i]);
  self->check (self->type, g_test_rand_int_range (3100, 4000));

  /* A simulator would take minutes. */
  if (test_is_on ("Oclgrind"))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (long_lengths); i++)
    self->check (self->type, long_lengths[i]);
  if (g_str_equal (self->variant, "own"))
    self->check (self->type,
                 g_test_rand_int_range (1, 1 << 17) + (g_test_thorough () ? 1 << 20 : 1 << 18));
}

int
main (int argc, char **argv)
{
  static const gchar all_types[] = "char uchar short ushort int uint long ulong float double";
  static const gchar *const variants[] = { "own", "cpu", "gpu", "nvidia" };
  static const struct
  {
    const gchar *name;
    Check check;
    const gchar *types[G_N_ELEMENTS (variants)];
  } checks[] = {
    { "map-sees-arrays-numbers-and-the-index", check_map, { "float", "ulong", "char", "" } },
    { "sum-adds-every-element", check_sum, { "float", "ushort", "uint", "float" } },
    { "dot-multiplies-in-the-result-type", check_dot, { "uchar", "", "short", "" } },
    { "min-and-max-find-extremes-and-nan", check_extremes, { "float", "long", "double", "" } },
    { "reduce-keeps-the-order", check_reduce, { "uint", "double", "ulong", "ushort" } },
    { "inclusive-scan-keeps-the-order",
      check_inclusive_scan,
      { "uint", "char", "ushort", "uint" } },
    { "exclusive-scan-keeps-the-order", check_exclusive_scan, { "long", "", "float", "long" } },
    { "float-scan-is-accurate-and-never-falls",
      check_float_scan,
      { "float", "float", "float", "float" } },
    { "filter-keeps-matches-in-order", check_filter, { "int", "double", "uchar", "int" } },
    { "sort-orders-as-numpy-does", check_sort, { "float uchar", "long", "float", "float" } },
    { "sort-by-key-is-stable", check_sort_by_key, { "int", "double", "short", "int" } },
    { "histogram-follows-the-edges", check_histogram, { "float", "long", "uchar", "" } },
  };
  g_autoptr (GStringChunk) texts = g_string_chunk_new (100);

  g_test_init (&argc, &argv, NULL);
  for (gsize v = 0; v < G_N_ELEMENTS (variants); v++)
    for (gsize c = 0; c < G_N_ELEMENTS (checks); c++)
      {
        g_auto (GStrv) types = g_strsplit (g_test_thorough () && checks[c].check != check_float_scan
                                               ? all_types
                                               : checks[c].types[v],
                                           " ", -1);

        for (gchar **type = types; *type != NULL; type++)
          {
            g_autofree gchar *path = g_strjoin ("/", "", variants[v], checks[c].name, *type, NULL);
            Case item = { checks[c].check, variants[v], g_string_chunk_insert (texts, *type) };

            g_test_add_data_func_full (path, g_memdup2 (&item, sizeof item), run_case, g_free);
          }
      }
  return g_test_run ();
}
