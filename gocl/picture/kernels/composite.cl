/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Puts the second operand over the first, as "Compositing and Blending" of the W3C defines it. The
 * cases are the values of GoclBlendMode. */

GOCL_INLINE float4
hard_light (float4 b, float4 s)
{
  return s <= 0.5f ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s);
}

GOCL_INLINE float4
blend (int mode, float4 b, float4 s)
{
  switch (mode)
    {
    case 1:
      return b * s;
    case 2:
      return b + s - b * s;
    case 3:
      return hard_light (s, b);
    case 4:
      return SMALLER (b, s);
    case 5:
      return LARGER (b, s);
    case 6:
      return b <= 0 ? 0 : b >= 1 - s ? 1 : b / (1 - s);
    case 7:
      return b >= 1 ? 1 : 1 - b >= s ? 0 : 1 - (1 - b) / s;
    case 8:
      return hard_light (b, s);
    case 9:
      return s <= 0.5f
                 ? b - (1 - 2 * s) * b * (1 - b)
                 : b + (2 * s - 1) * ((b <= 0.25f ? ((16 * b - 12) * b + 4) * b : sqrt (b)) - b);
    case 10:
      return fabs (b - s);
    case 11:
      return b + s - 2 * b * s;
    case 12:
      return b + s;
    default:
      return s;
    }
}

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const Index c[2] = { y - area.y, x - area.x };
  float4 p = get_inside (x, y ARGUMENTS);

  if (c[0] >= 0 && c[0] < area.w && c[1] >= 0 && c[1] < area.z)
    {
      const float4 over = source1 (c, false ARGUMENTS);
      const float4 color = over * (1 - p.w) + blend (mode, p, over) * p.w;
      const float alpha = over.w * opacity;

      if (alpha > 0)
        p = UNWEIGH (gocl_with_alpha (color * alpha, alpha) + WEIGH (p) * (1 - alpha));
    }
  put (x, y, p ARGUMENTS);
}
