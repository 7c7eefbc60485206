/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* @falloff is what a squared distance adds to the exponent: in space, and in colour. */

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const float4 center = GET (x, y);
  float4 sum = 0;

  for (int v = -radius; v <= radius; v++)
    for (int u = -radius; u <= radius; u++)
      {
        const float4 p = GET (x + u, y + v), d = (p - center) * (p - center);
        const float exponent = (u * u + v * v) * falloff.x + (d.x + d.y + d.z) * falloff.y;

        sum += gocl_premultiply (p) * exp (LARGER (exponent, -60.0f));
      }
  put (x, y, sum.w > 0 ? gocl_with_alpha (sum / sum.w, center.w) : center ARGUMENTS);
}
