/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pass of the radix sort on a CPU: count, then the spine, then scatter. */

#define BATCH 4
#define EACH_KEY UNROLL for (uint k = 0; k < BATCH; k++)

/* A hardware prefetcher follows a few streams of stores, but not one for each digit, so the kernel
 * prefetches the cache lines itself. PoCL's prefetch() does nothing, so use clang's where it exists. */
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH_AFTER(pointer) __builtin_prefetch ((const void *) ((size_t) (pointer) + 128), 1)
#else
#define PREFETCH_AFTER(pointer) prefetch ((global const uchar *) (pointer) + 128, 1)
#endif

KERNEL
count (uint n, uint span, uint shift, global uint *restrict counts, global const K *restrict keys)
{
  size_t i = span_begin (span), end = span_end (n, span);
  uint found[DIGITS];

  for (uint digit = 0; digit < DIGITS; digit++)
    found[digit] = 0;
  for (; end - i >= BATCH; i += BATCH)
    {
      uint digits[BATCH];

      EACH_KEY digits[k] = digit_of (keys[i + k], shift);
      EACH_KEY found[digits[k]]++;
    }
  for (; i < end; i++)
    found[digit_of (keys[i], shift)]++;
  for (uint digit = 0; digit < DIGITS; digit++)
    counts[COUNT_AT (digit)] = found[digit];
}

KERNEL
scatter (uint n, uint span, uint shift, global const uint *restrict places PASS_PARAMETERS)
{
  size_t i = span_begin (span), end = span_end (n, span);
  uint next[DIGITS];

  for (uint digit = 0; digit < DIGITS; digit++)
    next[digit] = places[COUNT_AT (digit)];
  for (; end - i >= BATCH; i += BATCH)
    {
      uint to[BATCH];
      K held[BATCH];

      EACH_KEY held[k] = keys[i + k];
      EACH_KEY to[k] = digit_of (held[k], shift);
      EACH_KEY to[k] = next[to[k]]++;
      EACH_KEY sorted_keys[to[k]] = held[k];
      EACH_KEY PREFETCH_AFTER (sorted_keys + to[k]);
      WITH_VALUES (EACH_KEY sorted_values[to[k]] = values[i + k];)
      WITH_VALUES (EACH_KEY PREFETCH_AFTER (sorted_values + to[k]);)
    }
  for (; i < end; i++)
    {
      uint to = next[digit_of (keys[i], shift)]++;

      sorted_keys[to] = keys[i];
      WITH_VALUES (sorted_values[to] = values[i];)
    }
}
