/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Counter-based random numbers: Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random
 * numbers: as easy as 1, 2, 3". One block of 128 bits serves four floats, or two doubles or integers. */

GOCL_INLINE uint4
gocl_philox (uint4 counter, uint2 key)
{
  uint a = counter.x, b = counter.y, c = counter.z, d = counter.w;

#pragma unroll
  for (uint round = 0; round < 10; round++)
    {
      ulong first = 0xd2511f53UL * a, second = 0xcd9e8d57UL * c;

      a = (uint) (second >> 32) ^ b ^ (key.x + round * 0x9e3779b9);
      b = (uint) second;
      c = (uint) (first >> 32) ^ d ^ (key.y + round * 0xbb67ae85);
      d = (uint) first;
    }
  return (uint4) (a, b, c, d);
}

GOCL_INLINE uint4
gocl_random_block (long block, ulong key)
{
  return gocl_philox ((uint4) ((uint) block, (uint) (block >> 32), 0, 0),
                      (uint2) ((uint) key, (uint) (key >> 32)));
}

GOCL_INLINE ulong
gocl_random_bits (long i, ulong key)
{
  uint4 words = gocl_random_block (i >> 1, key);

  return i & 1 ? upsample (words.w, words.z) : upsample (words.y, words.x);
}

/* From 0 up to but not including 1. */
GOCL_INLINE float
gocl_uniform_float (long i, ulong key)
{
  uint4 words = gocl_random_block (i >> 2, key);
  uint word = i & 2 ? (i & 1 ? words.w : words.z) : (i & 1 ? words.y : words.x);

  return (word >> 8) * 0x1p-24f;
}

GOCL_INLINE double
gocl_uniform_double (long i, ulong key)
{
  return (gocl_random_bits (i, key) >> 11) * 0x1p-53;
}

/* -2 log (u) for u from 2^-33 to 1, within a few units in the last place. Unlike a driver's log(), a
 * polynomial has no special cases, and a CPU's compiler can vectorise it. */
GOCL_INLINE float
gocl_minus_two_log (float u)
{
  int exponent = (as_int (u) - as_int (0.70710678f)) >> 23;
  float f = as_float (as_int (u) - exponent * (1 << 23)) - 1;
  float high = 0.33155987f + f * (-0.29954803f + f * (0.28538516f + f * -0.17066626f));
  float low = 0.99999994f + f * (-0.66668385f + f * (0.50002706f + f * (-0.39911866f + f * high)));

  return f * (f * low - 2) - 1.38629436f * exponent;
}

/* The Box-Muller transform, of which an even element takes one coordinate and the next the other. The
 * angle lies within an eighth of a turn from an axis, which two more bits choose. */
GOCL_INLINE float
gocl_normal_float (long i, ulong key)
{
  uint4 words = gocl_random_block (i >> 2, key);
  uint first = i & 2 ? words.z : words.x, second = i & 2 ? words.w : words.y;
  float radius_squared = gocl_minus_two_log ((first + 0.5f) * 0x1p-32f);

  /* NVIDIA's native root is right but for its last bit, and saves a tenth of the time. */
#ifdef cl_nv_pragma_unroll
  float radius = native_sqrt (radius_squared);
#else
  float radius = sqrt (radius_squared);
#endif
  float angle = (as_int (second) | 3) * (0.78539816f * 0x1p-31f), square = angle * angle;
  float sine = angle * (1 + square * (-0.16666651f + square * (8.3320358e-3f + square * -1.9503904e-4f)));
  float cosine = 1 + square * (-0.49999856f + square * (4.1655015e-2f + square * -1.3585779e-3f));

  return (second & 2 ? -radius : radius) * ((i ^ second) & 1 ? sine : cosine);
}

GOCL_INLINE double
gocl_normal_double (long i, ulong key)
{
  double radius = sqrt (-2 * log (1 - gocl_uniform_double (i & -2, key)));
  double half_turns = 2 * gocl_uniform_double (i | 1, key);

  return radius * (i & 1 ? sinpi (half_turns) : cospi (half_turns));
}

/* Rounding could reach the end of the range. An fma() rounds alike on every device. */
GOCL_INLINE T
gocl_spread_T (T fraction, T low, T high)
{
  T spread = fma (fraction, high - low, low);

  return spread < high ? spread : low;
}

/* The high half of a product. With mul_hi(), the vectoriser of Intel's CPU runtime crashes. */
GOCL_INLINE ulong
gocl_scale_bits (ulong bits, ulong range)
{
  ulong low = (bits & UINT_MAX) * (range & UINT_MAX);
  ulong first = (bits >> 32) * (range & UINT_MAX) + (low >> 32);
  ulong second = (bits & UINT_MAX) * (range >> 32) + (first & UINT_MAX);

  return (bits >> 32) * (range >> 32) + (first >> 32) + (second >> 32);
}
