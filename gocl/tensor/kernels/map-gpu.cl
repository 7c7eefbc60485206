/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stores each value at its place. A work-item computes four values before it stores any, so that
 * their loads are in flight together. They are neighbours if the accesses are aligned, and otherwise a
 * work-group apart. */

KERNEL
{
  const Index first = (Index) get_group_id (0) * (GROUP * PACK);
  Index c[RANK], places[PACK];
  Result results[PACK];

#if IS_CONSECUTIVE
  if (is_packed && first + GROUP * PACK <= size)
    {
      locate (c, first + ITEM * PACK ARGUMENTS);
      const Index column = c[LAST] & -PACK, to = place (c, true ARGUMENTS) & -PACK;

      EACH_OF_PACK
        {
          c[LAST] = column | k;
          results[k] = value (c, true ARGUMENTS);
        }
#ifdef RESULT_IS_PACKABLE
      ((global JOIN (Result, 4) *) output)[to >> 2] =
          (JOIN (Result, 4)) (results[0], results[1], results[2], results[3]);
#else
      EACH_OF_PACK STORE (to + k, results[k]);
#endif
      return;
    }

#if RANK > 1
  /* If all four are in one row, their addresses differ by constants. */
  locate (c, first + ITEM ARGUMENTS);
  const Index column = c[LAST];

  if (first + ITEM < size && column + (PACK - 1) * GROUP < width)
    {
      const Index to = place (c, false ARGUMENTS);

      EACH_OF_PACK
        {
          c[LAST] = column + k * GROUP;
          results[k] = value (c, false ARGUMENTS);
        }
      EACH_OF_PACK STORE (to + k * GROUP, results[k]);
      return;
    }
#endif
#endif

  /* Past the end, a work-item repeats an element of its own, as the output may be an input too. */
  if (first + ITEM >= size)
    return;
  EACH_OF_PACK
    {
      locate (c, first + (first + k * GROUP + ITEM < size ? k * GROUP : 0) + ITEM ARGUMENTS);
      places[k] = place (c, false ARGUMENTS);
      results[k] = value (c, false ARGUMENTS);
    }
  EACH_OF_PACK
    if (first + k * GROUP + ITEM < size && (IS_CONSECUTIVE || places[k] >= 0))
      STORE (places[k], results[k]);
}
