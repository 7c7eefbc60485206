/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stores each value at its place. A work-item takes a span of flat indices, one row at a time, in a
 * loop that the compiler can vectorise. */

KERNEL
{
  Index at = GROUP_ID * span, end = min (at + span, size), c[RANK];

  while (at < end)
    {
      locate (c, at ARGUMENTS);
      const Index first = c[LAST], stop = min (width, first + end - at);

      for (Index column = first; column < stop; column++)
        {
          c[LAST] = column;
          const Index to = place (c, false ARGUMENTS);

          if (IS_CONSECUTIVE || to >= 0)
            STORE (to, value (c, false ARGUMENTS));
        }
      at += stop - first;
    }
}
