/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A team of work-items reduces one part of one result, and a work-group has several teams. Neighbouring
 * work-items read neighbouring elements: they are of one team if the reduction goes by rows, and of
 * different teams if it goes by columns. */

#ifdef DIVIDES
#define FINISH(total) ((total) / divisor)
#else
#define FINISH(total) (total)
#endif

KERNEL
{
  local Result totals[GROUP];
  const Index team = (Index) 1 << team_bits, n_teams = GROUP >> team_bits;
  const Index member = BY_COLUMNS ? (ITEM << team_bits) / GROUP : ITEM & (team - 1);
  const Index part = (Index) get_group_id (0) / n_blocks;
  const Index result = ((Index) get_group_id (0) - part * n_blocks) * n_teams +
                       (BY_COLUMNS ? ITEM & (n_teams - 1) : ITEM >> team_bits);
  const Index end = result < n_results ? min ((part + 1) * span, n_elements) : 0;
  Result total = identity, values[PACK];
  Index c[RANK];

  locate_result (c, result ARGUMENTS);
#if !BY_COLUMNS
  if (is_packed)
    _Pragma ("unroll 2") for (Index at = part * span + member * PACK; at < end; at += team * PACK)
      {
        locate_element (c, at ARGUMENTS);
        const Index column = c[LAST] & -PACK;

        EACH_OF_PACK
          {
            c[LAST] = column | k;
            values[k] = value (c, true ARGUMENTS);
          }
        total = combine (total, combine (combine (values[0], values[1]), combine (values[2], values[3])));
      }
  else
#endif
    for (Index at = part * span + member; at < end; at += team * PACK)
      {
        EACH_OF_PACK
          {
            locate_element (c, min (at + k * team, end - 1) ARGUMENTS);
            values[k] = value (c, false ARGUMENTS);
          }
        EACH_OF_PACK total = at + k * team < end ? combine (total, values[k]) : total;
      }

  totals[ITEM] = total;
  for (Index distance = team / 2; distance > 0; distance /= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (member < distance)
        totals[ITEM] = combine (totals[ITEM], totals[ITEM + distance * (BY_COLUMNS ? n_teams : 1)]);
    }
  if (member == 0 && result < n_results)
    STORE (BY_COLUMNS ? part * n_results + result : result * n_parts + part, FINISH (totals[ITEM]));
}
