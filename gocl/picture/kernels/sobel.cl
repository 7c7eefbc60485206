/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The gradient along the axes that are set in @along: its length if both are. */

#define AT(u, v) GET_WEIGHED (x + (u), y + (v))

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const float4 falling = AT (1, 1) - AT (-1, -1), rising = AT (1, -1) - AT (-1, 1);
  const float4 dx = falling + rising + 2 * (AT (1, 0) - AT (-1, 0));
  const float4 dy = falling - rising + 2 * (AT (0, 1) - AT (0, -1));
  const float4 p = !along.y ? dx : !along.x ? dy : sqrt (dx * dx + dy * dy);

  put (x, y, gocl_with_alpha (p, GET (x, y).w) ARGUMENTS);
}
