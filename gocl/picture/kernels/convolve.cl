/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The second operand holds the weights. @total is the sum of the weights. If it is 0, the pixel keeps its alpha. */

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  float4 sum = 0;

  for (int v = 0; v < window.y; v++)
    for (int u = 0; u < window.x; u++)
      {
        const Index c[1] = { v * window.x + u };

        sum += GET_WEIGHED (x + u - window.x / 2, y + v - window.y / 2) * source1 (c, false ARGUMENTS);
      }
  if (total != 0)
    sum = UNWEIGH (gocl_with_alpha (sum, sum.w / total));
  else
    sum.w = GET (x, y).w;
  put (x, y, gocl_with_alpha (sum + offset, sum.w) ARGUMENTS);
}
