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

/* The Box-Muller transform, of which an even element takes the cosine and the next the sine. */
GOCL_INLINE float
gocl_normal_float (long i, ulong key)
{
  uint4 words = gocl_random_block (i >> 2, key);
  float radius = sqrt (-2 * log (((i & 2 ? words.z : words.x) + 0.5f) * 0x1p-32f));
  float half_turns = ((i & 2 ? words.w : words.y) >> 8) * 0x1p-23f;

  return radius * (i & 1 ? sinpi (half_turns) : cospi (half_turns));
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
