/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fourier transforms, against the sums that define them. Each new shape builds kernels, so the tests
 * share few of them. */

#include "layers/faults.h"
#include "support/tensors.h"

#include <complex.h>
#include <math.h>

#define ALL NULL, 0

#if __has_include(<vkFFT.h>)
#define HAS_VKFFT TRUE
#else
#define HAS_VKFFT FALSE
#endif

static Faults *faults;

/* A tensor on the host, with three axes. */
typedef struct
{
  gint64 shape[3];
  double complex values[];
} Signal;

static gint64
get_size (const gint64 *shape)
{
  return shape[0] * shape[1] * shape[2];
}

static Signal *
new_signal (const gint64 *shape)
{
  Signal *signal = g_malloc0 (sizeof *signal + (gsize) get_size (shape) * sizeof (double complex));

  memcpy (signal->shape, shape, sizeof signal->shape);
  return signal;
}

static Signal *
new_noise (const gint64 *shape, gboolean is_complex)
{
  Signal *signal = new_signal (shape);

  for (gint64 i = 0; i < get_size (shape); i++)
    signal->values[i] = g_test_rand_int_range (-64, 64) / 64.0 +
                        (is_complex ? g_test_rand_int_range (-64, 64) / 64.0 * I : 0);
  return signal;
}

static GoclTensor *
upload (const Signal *signal, GoclDtype dtype)
{
  gsize size = (gsize) get_size (signal->shape);
  g_autofree gdouble *reals = g_new (gdouble, size);

  if (dtype >= GOCL_DTYPE_COMPLEX64)
    return tensors_new (dtype, signal->shape, 3, (const gdouble *) signal->values, 2 * size);
  for (gsize i = 0; i < size; i++)
    reals[i] = creal (signal->values[i]);
  return tensors_new (dtype, signal->shape, 3, reals, size);
}

static gboolean
takes_reals (GoclFft kind)
{
  return kind == GOCL_FFT_REAL || kind == GOCL_FFT_HERMITIAN_INVERSE;
}

static gboolean
gives_reals (GoclFft kind)
{
  return kind == GOCL_FFT_REAL_INVERSE || kind == GOCL_FFT_HERMITIAN;
}

/* Replaces *@signal by its transform over @n points of one axis. */
static void
transform_on_host (Signal **signal, GoclFft kind, gint axis, gint64 n, GoclFftNorm norm)
{
  g_autofree Signal *in = *signal;
  gboolean is_inverse = kind % 2 == 1;
  gint64 shape[3] = { in->shape[0], in->shape[1], in->shape[2] }, step = 1, given = shape[axis];
  gdouble divisor = norm == GOCL_FFT_NORM_ORTHO                      ? sqrt ((gdouble) n)
                    : (norm == GOCL_FFT_NORM_BACKWARD) == is_inverse ? (gdouble) n
                                                                     : 1;

  shape[axis] = takes_reals (kind) ? n / 2 + 1 : n;
  for (gint later = axis + 1; later < 3; later++)
    step *= shape[later];
  *signal = new_signal (shape);
  for (gint64 i = 0; i < get_size (shape); i++)
    {
      const double complex *line = in->values + i / step / shape[axis] * given * step + i % step;
      gint64 k = i / step % shape[axis];
      double complex sum = 0;

      for (gint64 j = 0; j < n; j++)
        {
          gint64 source = gives_reals (kind) ? MIN (j, n - j) : j;
          double complex value = source < given ? line[source * step] : 0;
          gdouble angle = (is_inverse ? 2 : -2) * G_PI * (gdouble) (j * k % n) / (gdouble) n;

          sum += (source == j ? value : conj (value)) * cexp (angle * I);
        }
      (*signal)->values[i] = (gives_reals (kind) ? creal (sum) : sum) / divisor;
    }
}

static void
assert_signal (GoclTensor *tensor, const Signal *expected, gdouble tolerance)
{
  gsize n, size = (gsize) get_size (expected->shape);
  g_autofree gdouble *found = tensors_read (tensor, &n);
  gdouble largest = 0;

  tensors_assert_shape (G_STRLOC, tensor, expected->shape, 3);
  for (gsize i = 0; i < size; i++)
    largest = MAX (largest, cabs (expected->values[i]));
  for (gsize i = 0; i < size; i++)
    {
      double complex value = n == size ? found[i] : found[2 * i] + found[2 * i + 1] * I;

      g_assert_cmpfloat (cabs (value - expected->values[i]), <=, tolerance * largest);
    }
}

typedef struct
{
  const gchar *name;
  GoclFft kind;
  GoclDtype dtype;
  gint64 shape[3];
  gsize n_axes;
  gint axes[3];
  gint64 lengths[3];
} Case;

#define CASE(name, kind, dtype, ...)                                                               \
  {                                                                                                \
    name, GOCL_FFT_##kind, GOCL_DTYPE_##dtype, __VA_ARGS__                                         \
  }

static const Case cases[] = {
  CASE ("rows", FORWARD, COMPLEX64, { 2, 3, 8 }, 1, { 2 }, { 8 }),
  CASE ("inverse-rows", INVERSE, COMPLEX64, { 2, 3, 8 }, 1, { 2 }, { 8 }),
  CASE ("columns", FORWARD, COMPLEX64, { 2, 8, 3 }, 1, { 1 }, { 8 }),
  CASE ("cropped", FORWARD, COMPLEX64, { 2, 3, 11 }, 1, { 2 }, { 8 }),
  CASE ("padded-reals", FORWARD, FLOAT32, { 2, 3, 5 }, 1, { 2 }, { 8 }),
  CASE ("one-point", INVERSE, COMPLEX64, { 2, 3, 8 }, 1, { 2 }, { 1 }),
  CASE ("prime-doubles", INVERSE, COMPLEX128, { 1, 2, 17 }, 1, { 2 }, { 17 }),
  CASE ("volume", INVERSE, COMPLEX64, { 2, 3, 4 }, 3, { 0, 1, 2 }, { 2, 3, 4 }),
  CASE ("real-even", REAL, FLOAT32, { 2, 3, 16 }, 1, { 2 }, { 16 }),
  CASE ("real-odd", REAL, FLOAT32, { 2, 3, 3 }, 1, { 1 }, { 3 }),
  CASE ("real-two-axes", REAL, FLOAT32, { 1, 16, 6 }, 2, { 2, 1 }, { 6, 16 }),
  CASE ("real-inverse-even", REAL_INVERSE, COMPLEX64, { 2, 3, 9 }, 1, { 2 }, { 16 }),
  CASE ("real-inverse-odd", REAL_INVERSE, COMPLEX128, { 1, 2, 9 }, 1, { 2 }, { 17 }),
  CASE ("hermitian", HERMITIAN, COMPLEX64, { 2, 3, 9 }, 1, { 2 }, { 16 }),
  CASE ("hermitian-inverse", HERMITIAN_INVERSE, FLOAT32, { 2, 3, 16 }, 1, { 2 }, { 16 }),
};

static const Case thorough_cases[] = {
  CASE ("long-prime", FORWARD, COMPLEX64, { 1, 2, 4099 }, 1, { 2 }, { 4099 }),
  CASE ("prime-plane", INVERSE, COMPLEX64, { 2, 19, 23 }, 2, { 1, 2 }, { 19, 23 }),
  CASE ("real-inverse-volume", REAL_INVERSE, COMPLEX128, { 5, 6, 4 }, 3, { 0, 1, 2 }, { 5, 6, 6 }),
  CASE ("real-inverse-two-points", REAL_INVERSE, COMPLEX64, { 2, 3, 2 }, 1, { 2 }, { 2 }),
  CASE ("real-one-point", REAL, FLOAT64, { 2, 3, 1 }, 1, { 2 }, { 1 }),
};

static void
test_transform_matches_its_definition (gconstpointer data)
{
  const Case *c = data;
  gboolean is_double = c->dtype == GOCL_DTYPE_FLOAT64 || c->dtype == GOCL_DTYPE_COMPLEX128;
  GoclFft other_kind = c->kind % 2 == 1 ? GOCL_FFT_INVERSE : GOCL_FFT_FORWARD;

  if (!gocl_dtype_is_supported (c->dtype, test_context ()))
    {
      g_test_skip ("The device has no doubles");
      return;
    }
  for (GoclFftNorm norm = 0; norm <= GOCL_FFT_NORM_FORWARD; norm++)
    {
      g_autofree Signal *signal = new_noise (c->shape, c->dtype >= GOCL_DTYPE_COMPLEX64);
      GoclTensor *x = upload (signal, c->dtype);
      GoclTensor *y = T (fft, x, c->kind, c->axes, c->n_axes, c->lengths, c->n_axes, norm);

      g_assert_true (gocl_tensor_wait_sync (y, NULL, NULL));
      assert_signal (x, signal, 0);

      /* The real axis comes first if it takes reals, and last if it gives them. */
      for (gsize step = 0; step < c->n_axes; step++)
        {
          gsize i = takes_reals (c->kind) ? c->n_axes - 1 - step : step;

          transform_on_host (&signal, i == c->n_axes - 1 ? c->kind : other_kind, c->axes[i],
                             c->lengths[i], norm);
        }
      assert_signal (y, signal, is_double ? 1e-12 : 2e-5);
    }
  tensors_drop_all ();
}

/* No device holds so many points in its local memory. The spectrum of one impulse is known. */
static void
test_long_transforms_use_scratch_memory (void)
{
  const gint64 shape[] = { 1, 1, 1 << 19 };
  g_autofree Signal *impulse = new_signal (shape), *spectrum = new_signal (shape);

  if (test_skip_on ("Oclgrind", "the simulation would take minutes"))
    return;
  impulse->values[3] = 1;
  for (gint64 k = 0; k < shape[2]; k++)
    spectrum->values[k] = cexp (-2 * G_PI * I * 3 * (gdouble) k / (gdouble) shape[2]);
  for (guint round = 0; round < 2; round++)
    assert_signal (T (fft, upload (impulse, GOCL_DTYPE_COMPLEX64), GOCL_FFT_FORWARD, ALL, ALL, 0),
                   spectrum, 2e-5);
}

static void
test_defaults_follow_numpy (void)
{
  GoclTensor *x = tensors_new_counting (GOCL_DTYPE_FLOAT32, SHAPE (6, 16));
  GoclTensor *none = tensors_new_counting (GOCL_DTYPE_FLOAT32, SHAPE (0, 16));
  GoclTensor *spectrum = T (fft, x, GOCL_FFT_REAL, NULL, 0, SHAPE (-1), GOCL_FFT_NORM_BACKWARD);
  GoclTensor *back = T (fft, spectrum, GOCL_FFT_REAL_INVERSE, AXES (-1), NULL, 0, 0);

  assert_shape (spectrum, 6, 9);
  assert_dtype (spectrum, "complex64");
  assert_shape (back, 6, 16);
  assert_dtype (back, "float32");
  assert_shape (T (fft, none, GOCL_FFT_REAL, AXES (1), NULL, 0, 0), 0, 9);
}

static void
test_transforms_can_be_recorded (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclTensorGraph) graph = gocl_tensor_graph_new (test_context (), NULL);
  g_autoptr (GPtrArray) results = NULL;
  g_autofree Signal *signal = new_noise ((gint64[]){ 2, 3, 16 }, FALSE);
  GoclTensor *x = T (graph_add_input, graph, GOCL_DTYPE_FLOAT32, signal->shape, 3);

  x = T (fft, x, GOCL_FFT_REAL, AXES (2), ALL, GOCL_FFT_NORM_FORWARD);
  x = T (fft, x, GOCL_FFT_REAL_INVERSE, AXES (2), ALL, GOCL_FFT_NORM_BACKWARD);
  assert_ok (gocl_tensor_graph_set_outputs (graph, TENSORS (x), &error));
  assert_ok (results = gocl_tensor_graph_run (
                 graph, GOCL_ARGS (upload (signal, GOCL_DTYPE_FLOAT32)), 3, &error));

  /* Each of the three rounds has divided by the length once too often. */
  for (gint64 i = 0; i < get_size (signal->shape); i++)
    signal->values[i] /= 16 * 16 * 16;
  assert_signal (results->pdata[0], signal, 2e-5);
}

static void
test_frequencies_and_shifts_follow_numpy (void)
{
  GoclTensor *odd = T (new_fft_frequencies, test_context (), GOCL_DTYPE_FLOAT32, 5, 0.1, FALSE);
  GoclTensor *shifted = T (fft_shift, odd, NULL, 0, FALSE);

  assert_near (odd, 0, 2, 4, -4, -2);
  assert_near (shifted, -4, -2, 0, 2, 4);
  assert_near (T (fft_shift, shifted, AXES (-1), TRUE), 0, 2, 4, -4, -2);
  assert_near (T (new_fft_frequencies, test_context (), GOCL_DTYPE_FLOAT32, 4, 0.25, FALSE), 0, 1,
               -2, -1);
  assert_near (T (new_fft_frequencies, test_context (), GOCL_DTYPE_FLOAT32, 4, 0.25, TRUE), 0, 1,
               2);
}

static void
test_wrong_arguments_are_named (void)
{
  g_autoptr (GError) error = NULL;
  GoclTensor *z = tensors_new (GOCL_DTYPE_COMPLEX64, SHAPE (1), NUMBERS (1, 2));

  assert_fails (gocl_tensor_fft (z, GOCL_FFT_REAL, ALL, ALL, 0, &error), INVALID_ARGUMENT,
                "does not take complex64");
  assert_fails (gocl_tensor_fft (z, 0, AXES (1), ALL, 0, &error), INVALID_ARGUMENT, "The axis");
  assert_fails (gocl_tensor_fft (z, 0, ALL, SHAPE (0), 0, &error), INVALID_ARGUMENT,
                "at least one point along axis 0, not 0");
  assert_fails (gocl_tensor_fft (z, GOCL_FFT_REAL_INVERSE, ALL, ALL, 0, &error), INVALID_ARGUMENT,
                "at least one point");
  assert_fails (gocl_tensor_fft (z, 0, ALL, SHAPE (4, 4), 0, &error), INVALID_ARGUMENT,
                "2 lengths do not match 1 axes");
  assert_fails (gocl_tensor_fft (z, 6, ALL, ALL, 0, &error), INVALID_ARGUMENT, "6 is not a kind");
  assert_fails (
      gocl_tensor_new_fft_frequencies (test_context (), GOCL_DTYPE_INT32, 4, 1, 0, &error),
      INVALID_ARGUMENT, "does not take int32");
}

static GoclTensor *
transform_five_ones (void)
{
  GoclTensor *x =
      tensors_new (GOCL_DTYPE_COMPLEX64, SHAPE (5), NUMBERS (1, 0, 1, 0, 1, 0, 1, 0, 1, 0));

  return T (fft, x, GOCL_FFT_FORWARD, NULL, 0, NULL, 0, GOCL_FFT_NORM_BACKWARD);
}

static void
test_failure_is_reported_and_passes (void)
{
  static const gchar *const calls[] = { "clBuildProgram", "clSetKernelArg",
                                        "clEnqueueNDRangeKernel" };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      faults->fail_status = CL_INVALID_VALUE;
      faults->fail_call = calls[i];
      assert_fails (gocl_tensor_read_sync (transform_five_ones (), NULL, &error), DEPENDENCY,
                    "an FFT*CL_INVALID_VALUE");
    }
  assert_near (transform_five_ones (), 5, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

static void
test_a_read_can_be_cancelled_during_planning (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GoclTensor *x = tensors_new (GOCL_DTYPE_COMPLEX64, SHAPE (2), NUMBERS (1, 0, 2, 0));
  GoclTensor *y = T (fft, x, GOCL_FFT_FORWARD, NULL, 0, NULL, 0, GOCL_FFT_NORM_BACKWARD);

  gocl_tensor_read (y, cancellable, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_tensor_read_finish (y, test_await (&result), &error));
  assert_cancelled (error);
  assert_near (y, 3, 0, -1, 0);
}

static void
test_is_unsupported_without_vkfft (void)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_tensor_fft (VECTOR (FLOAT32, 1, 2), GOCL_FFT_FORWARD, ALL, ALL, 0, &error),
                UNSUPPORTED, "VkFFT, which was missing");
  g_test_skip ("VkFFT was missing at build time");
}

static void
add_cases (const Case *list, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autofree gchar *path = g_strconcat ("/fft/matches-its-definition/", list[i].name, NULL);

      g_test_add_data_func (path, &list[i], test_transform_matches_its_definition);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (!HAS_VKFFT)
    {
      tensors_add_test ("/fft/is-unsupported-without-vkfft", test_is_unsupported_without_vkfft);
      return g_test_run ();
    }

  faults = test_load_layer ("faults");
  tensors_add_test ("/fft/failure-is-reported-and-passes", test_failure_is_reported_and_passes);
  tensors_add_test ("/fft/a-read-can-be-cancelled-during-planning",
                    test_a_read_can_be_cancelled_during_planning);
  tensors_add_test ("/fft/wrong-arguments-are-named", test_wrong_arguments_are_named);
  tensors_add_test ("/fft/defaults-follow-numpy", test_defaults_follow_numpy);
  tensors_add_test ("/fft/frequencies-and-shifts-follow-numpy",
                    test_frequencies_and_shifts_follow_numpy);
  tensors_add_test ("/fft/long-transforms-use-scratch-memory",
                    test_long_transforms_use_scratch_memory);
  tensors_add_test ("/fft/transforms-can-be-recorded", test_transforms_can_be_recorded);
  add_cases (cases, G_N_ELEMENTS (cases));
  if (g_test_thorough ())
    add_cases (thorough_cases, G_N_ELEMENTS (thorough_cases));
  return g_test_run ();
}
