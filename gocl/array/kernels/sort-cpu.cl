/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pass of the radix sort on a CPU: count, then the spine, then scatter. */

KERNEL
count (uint n, uint span, uint shift, global uint *restrict counts, global const K *restrict keys)
{
  uint found[DIGITS];

  for (uint digit = 0; digit < DIGITS; digit++)
    found[digit] = 0;
  for (size_t i = span_begin (span), end = span_end (n, span); i < end; i++)
    found[digit_of (keys[i], shift)]++;
  for (uint digit = 0; digit < DIGITS; digit++)
    counts[COUNT_AT (digit)] = found[digit];
}

KERNEL
scatter (uint n, uint span, uint shift, global const uint *restrict places PASS_PARAMETERS)
{
  uint next[DIGITS];

  for (uint digit = 0; digit < DIGITS; digit++)
    next[digit] = places[COUNT_AT (digit)];
  for (size_t i = span_begin (span), end = span_end (n, span); i < end; i++)
    {
      K key = keys[i];
      uint to = next[digit_of (key, shift)]++;

      sorted_keys[to] = key;
      WITH_VALUES (sorted_values[to] = values[i];)
    }
}
