/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* @inverse leads from the result to the input. It has a row in each group of four. */

GOCL_INLINE float4
tap (int x, int y PARAMETERS ())
{
  const bool is_inside = (uint) x < source_size.x && (uint) y < source_size.y;
  const float4 p = GET_WEIGHED (x, y);

  return is_inside || repeats ? p : 0;
}

#define TAP(dx, dy) tap (at.x + (dx), at.y + (dy) ARGUMENTS)

GOCL_INLINE float
catmull_rom (float t)
{
  t = fabs (t);
  return t < 1 ? (1.5f * t - 2.5f) * t * t + 1 : ((2.5f - 0.5f * t) * t - 4) * t + 2;
}

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const float w = inverse.s8 * x + inverse.s9 * y + inverse.sa;
  const float2 limit = convert_float2 (source_size) + 3;
  float2 position = inverse.s04 * x + inverse.s15 * y + inverse.s26;
  float4 p = 0;

  /* What is behind the horizon is outside. The limits keep the conversion to int defined. */
  if (w != 1)
    position = w > 0 ? position / w : -4;
  position = position > -4 ? position : -4;
  position = position < limit ? position : limit;
  if (n_taps == 1)
    position += 0.5f;

  const float2 whole = floor (position), t = position - whole;
  const int2 at = convert_int2 (whole);

  if (n_taps == 1)
    p = TAP (0, 0);
  else if (n_taps == 2)
    p = (TAP (0, 0) * (1 - t.x) + TAP (1, 0) * t.x) * (1 - t.y) +
        (TAP (0, 1) * (1 - t.x) + TAP (1, 1) * t.x) * t.y;
  else
    for (int v = -1; v < n_taps - 1; v++)
      for (int u = -1; u <= 2; u++)
        p += TAP (u, v) * (catmull_rom (u - t.x) * catmull_rom (v - t.y));
  put (x, y, UNWEIGH (p) ARGUMENTS);
}
