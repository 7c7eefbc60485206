/* SPDX-License-Identifier: LGPL-2.1-or-later */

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
