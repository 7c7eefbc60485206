/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A reduction in one launch: whichever work-group ends last folds the partial results, always in
 * the same order. OpenCL 1.2 has no way to show one group's stores to another, and PTX has. */

/* @n_ended is zero, before and after. */
KERNEL
reduce_once (uint n, uint span, volatile global R *partials, global uint *n_ended,
             global R *restrict out PARAMETERS)
{
  local R scratch[SCRATCH];
  local bool is_last;
  R total = fold_span (n, span, scratch ARGUMENTS);
  uint count = get_num_groups (0), share = (count + GROUP - 1) / GROUP;

  if (ITEM == 0)
    {
      partials[get_group_id (0)] = total;
      __asm__ volatile ("membar.gl;" ::: "memory");
      is_last = atomic_inc (n_ended) == count - 1;
      __asm__ volatile ("membar.gl;" ::: "memory");
    }
  barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (!is_last)
    return;

  total = gocl_identity ();
  for (uint done = 0; done < share; done += 8)
    {
      R held[8];

      UNROLL for (uint k = 0; k < 8; k++)
        {
          uint at = ITEM * share + done + k;

          held[k] = done + k < share && at < count ? partials[at] : gocl_identity ();
        }
      UNROLL for (uint k = 0; k < 8; k++)
        total = gocl_combine (total, held[k]);
    }
  group_scan (total, scratch, &total);
  if (ITEM == 0)
    {
      *out = total;
      *n_ended = 0;
    }
}
