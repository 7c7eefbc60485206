/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inclusive scans of many lines. */

#if BY_COLUMNS

/* A work-item scans neighbouring lines along the first axis, in a loop that can be vectorised. */
KERNEL
{
  const Index first = get_group_id (0) * LANES, count = min ((Index) LANES, n_results - first);
  Result totals[LANES];
  Index c[RANK];

  for (Index k = 0; k < count; k++)
    totals[k] = identity;
  for (c[0] = 0; c[0] < n_elements; c[0]++)
    for (Index k = 0; k < count;)
      {
        locate_result (c, first + k ARGUMENTS);
        const Index start = c[LAST] - k, stop = min (count, width - start);

        for (; k < stop; k++)
          {
            c[LAST] = start + k;
            totals[k] = combine (totals[k], value (c, false ARGUMENTS));
            STORE (place (c, false ARGUMENTS), totals[k]);
          }
      }
}

#else

/* A work-item scans one part of one line along the last axis. */
KERNEL
{
  const Index part = (Index) get_global_id (0) / n_results;
  const Index end = min ((part + 1) * span, n_elements);
  Result total = identity;
  Index c[RANK];

  locate_result (c, (Index) get_global_id (0) - part * n_results ARGUMENTS);
  for (Index at = part * span; at < end; at++)
    {
      c[LAST] = at;
      total = combine (total, value (c, false ARGUMENTS));
      STORE (place (c, false ARGUMENTS), total);
    }
}

#endif
