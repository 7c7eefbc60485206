/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pass of the radix sort on any GPU: count, then the spine, then scatter. Each work-item has
 * counters of its own, so there are no atomics, and no work-group waits for another. */

#define TILE (GROUP * KEYS)

/* PoCL 7 miscompiles scatter() if these loops are unrolled, and puts keys in the wrong places. */
#ifdef POCL_DEVICE_ADDRESS_BITS
#define EACH_KEY for (uint k = 0; k < KEYS; k++)
#else
#define EACH_KEY UNROLL for (uint k = 0; k < KEYS; k++)
#endif

KERNEL
count (uint n, uint span, uint shift, global uint *restrict counts, global const K *restrict keys)
{
  local uint found[DIGITS][GROUP + 1];
  ulong i = span_begin (span) + ITEM, end = span_end (n, span);

  for (uint digit = 0; digit < DIGITS; digit++)
    found[digit][ITEM] = 0;
  for (; i + (KEYS - 1) * GROUP < end; i += TILE)
    {
      K held[KEYS];

      EACH_KEY held[k] = keys[i + k * GROUP];
      EACH_KEY found[digit_of (held[k], shift)][ITEM]++;
    }
  for (; i < end; i += GROUP)
    found[digit_of (keys[i], shift)][ITEM]++;
  barrier (CLK_LOCAL_MEM_FENCE);

  if (ITEM < DIGITS)
    {
      uint total = 0;

      for (uint item = 0; item < GROUP; item++)
        total += found[ITEM][item];
      counts[COUNT_AT (ITEM)] = total;
    }
}

/* A tile is sorted in local memory first, so that keys with equal digits are written contiguously. */
KERNEL
scatter (uint n, uint span, uint shift, global const uint *restrict places PASS_PARAMETERS)
{
  local ushort counters[DIGITS * GROUP];
  local uint scratch[SCRATCH], offsets[DIGITS];
  local K tile_keys[TILE];
  WITH_VALUES (local V tile_values[TILE];)
  uint next = ITEM < DIGITS ? places[COUNT_AT (ITEM)] : 0;

  for (ulong tile = span_begin (span), end = span_end (n, span); tile < end; tile += TILE)
    {
      uint size = min (end - tile, (ulong) TILE), ranks[KEYS], before = 0, total;
      K held[KEYS];

      for (uint digit = 0; digit < DIGITS; digit++)
        counters[digit * GROUP + ITEM] = 0;
      EACH_KEY held[k] = ITEM * KEYS + k < size ? keys[tile + ITEM * KEYS + k] : LAST_KEY;
      EACH_KEY ranks[k] = counters[digit_of (held[k], shift) * GROUP + ITEM]++;
      barrier (CLK_LOCAL_MEM_FENCE);

      for (uint k = 0; k < DIGITS; k++)
        before += counters[ITEM * DIGITS + k];
      before = group_scan (before, scratch, &total);
      for (uint k = 0; k < DIGITS; k++)
        {
          uint found = counters[ITEM * DIGITS + k];

          counters[ITEM * DIGITS + k] = before;
          before += found;
        }
      barrier (CLK_LOCAL_MEM_FENCE);

      EACH_KEY
        if (ITEM * KEYS + k < size)
          {
            uint at = counters[digit_of (held[k], shift) * GROUP + ITEM] + ranks[k];

            tile_keys[at] = held[k];
            WITH_VALUES (tile_values[at] = values[tile + ITEM * KEYS + k];)
          }
      if (ITEM < DIGITS)
        {
          offsets[ITEM] = next - counters[ITEM * GROUP];
          next = offsets[ITEM] + (ITEM + 1 < DIGITS ? counters[(ITEM + 1) * GROUP] : TILE);
        }
      barrier (CLK_LOCAL_MEM_FENCE);

      for (uint at = ITEM; at < size; at += GROUP)
        {
          uint to = offsets[digit_of (tile_keys[at], shift)] + at;

          sorted_keys[to] = tile_keys[at];
          WITH_VALUES (sorted_values[to] = tile_values[at];)
        }
    }
}
