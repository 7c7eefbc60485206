/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Bin b holds the values from edges[b] to below edges[b + 1], and the last one ends with @most. */

#define AT_ONCE 8

/* The difference of two signed integers may overflow their type, so it is taken as unsigned. */
#ifdef UNSIGNED
#define DISTANCE(x, least) (GUESS) (UNSIGNED) ((UNSIGNED) (x) - (UNSIGNED) (least))
#else
#define DISTANCE(x, least) ((x) - (least))
#endif

/* A multiplication estimates the bin, and a comparison with the edges confirms it. If rounding has
 * made the estimate wrong, a binary search finds the bin. */
INLINE uint
find_bin (T x, T least, uint n_bins, GUESS scale, GUESS offset, global const T *edges)
{
  GUESS guess = DISTANCE (x, least) * scale + offset;
  uint bin = guess < (GUESS) n_bins ? min ((uint) (int) guess, n_bins - 1) : n_bins - 1;
  uint low = 0, high = n_bins;

  if (x >= edges[bin] && (bin + 1 == n_bins || x < edges[bin + 1]))
    return bin;

  while (high - low > 1)
    if (x >= edges[(low + high) / 2])
      low = (low + high) / 2;
    else
      high = (low + high) / 2;
  return low;
}

#if !defined(IN_LOCAL_MEMORY)
#define ADD_TO(bin) atomic_inc (&counts[bin])
#elif GROUP == 1
#define ADD_TO(bin) found[bin]++
#else
#define ADD_TO(bin) atomic_inc (&found[bin])
#endif

#define COUNT(x)                                                                                   \
  if ((x) >= least && (x) <= most)                                                                 \
  ADD_TO (find_bin ((x), least, n_bins, scale, offset, edges))

/* @counts starts as zeros. */
KERNEL
histogram (uint n, uint span, uint n_bins, GUESS scale, GUESS offset, global const T *restrict edges,
           T most, global uint *counts, local uint *found PARAMETERS)
{
  ulong i = span_begin (span) + ITEM, end = span_end (n, span);
  T least = edges[0];

#ifdef IN_LOCAL_MEMORY
  for (uint bin = ITEM; bin < n_bins; bin += GROUP)
    found[bin] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
#endif

  for (; i + (AT_ONCE - 1) * GROUP < end; i += AT_ONCE * GROUP)
    {
      T held[AT_ONCE];

      UNROLL for (uint k = 0; k < AT_ONCE; k++)
        held[k] = p0[i + k * GROUP];
      UNROLL for (uint k = 0; k < AT_ONCE; k++)
        COUNT (held[k]);
    }
  for (; i < end; i += GROUP)
    COUNT (p0[i]);

#ifdef IN_LOCAL_MEMORY
  barrier (CLK_LOCAL_MEM_FENCE);
  for (uint bin = ITEM; bin < n_bins; bin += GROUP)
    if (found[bin] > 0)
      atomic_add (&counts[bin], found[bin]);
#endif
}
