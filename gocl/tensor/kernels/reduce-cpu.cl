/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A work-item reduces one part of each result in a block of results. Its inner loop combines
 * consecutive values with an array of accumulators, which the compiler can vectorise. */

#ifdef DIVIDES
#define FINISH(total) ((total) / divisor)
#else
#define FINISH(total) (total)
#endif

/* Combines the values from c onwards with @count accumulators, as far as the row goes. Returns how
 * many there were. */
GOCL_INLINE Index
accumulate (Result *totals, Index *c, Index count PARAMETERS ())
{
  const Index first = c[LAST];

  count = min (count, width - first);
  for (Index k = 0; k < count; k++)
    {
      c[LAST] = first + k;
      totals[k] = combine (totals[k], value (c, false ARGUMENTS));
    }
  return count;
}

KERNEL
{
  const Index part = get_group_id (0) / n_blocks, first = get_group_id (0) % n_blocks * block;
  const Index begin = part * span, end = min (begin + span, n_elements);
  const Index count = min (block, n_results - first);
  Result totals[LANES];
  Index c[RANK];

#if BY_COLUMNS
  for (Index k = 0; k < count; k++)
    totals[k] = identity;
  for (Index at = begin; at < end; at++)
    {
      locate_element (c, at ARGUMENTS);
      for (Index k = 0; k < count;)
        {
          locate_result (c, first + k ARGUMENTS);
          k += accumulate (totals + k, c, count - k ARGUMENTS);
        }
    }
  for (Index k = 0; k < count; k++)
    STORE (part * n_results + first + k, FINISH (totals[k]));
#else
  const Index n_lanes = min (min (end - begin, width), (Index) LANES);

  for (Index result = first; result < first + count; result++)
    {
      for (Index k = 0; k < n_lanes; k++)
        totals[k] = identity;
      locate_result (c, result ARGUMENTS);
      for (Index at = begin; at < end;)
        {
          locate_element (c, at ARGUMENTS);
          at += accumulate (totals, c, min (end - at, n_lanes) ARGUMENTS);
        }

      for (Index left = n_lanes; left > 1; left -= left / 2)
        for (Index k = 0; k < left / 2; k++)
          totals[k] = combine (totals[k], totals[left - left / 2 + k]);
      STORE (result * n_parts + part, FINISH (totals[0]));
    }
#endif
}
