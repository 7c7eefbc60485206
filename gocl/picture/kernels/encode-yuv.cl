/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the planes of a YUV format. A visit takes the pixels that share their U and V. See
 * library/pixels.cl for the planes. @depth is the largest code, and what a code is multiplied by. */

#define WRITE(plane, column, row, code)                                                            \
  output[plane.x + (row) * plane.y + (column) * plane.z] =                                         \
      (int) (clamp (code, 0.0f, (float) depth.x) + 0.5f) * depth.y

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  float4 sum = 0;

  for (int row = y << u_plane.w; row < (y + 1) << u_plane.w; row++)
    for (int column = 2 * x; column < 2 * x + 2; column++)
      {
        const float4 codes = gocl_transform (GET (column, row), columns, offset);

        /* Where Y shares its plane, a pair at the end of a row is always whole. */
        if (row < source_size.y && (column < source_size.x || y_plane.z > 1))
          WRITE (y_plane, column, row, codes.x);
        sum += codes;
      }
  sum *= u_plane.w ? 0.25f : 0.5f;
  WRITE (u_plane, x, y, sum.y);
  WRITE (v_plane, x, y, sum.z);
}
