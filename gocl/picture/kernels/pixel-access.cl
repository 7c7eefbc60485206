/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the templates of pictures share. gocl_pixel_kernel_begin() defines:
 *
 *   QUANTIZE                     the function that rounds a result to its format
 *   HAS_ALPHA                    whether the first operand has transparency
 *   source_size, result_size     the width and the height, as int2 */

#define CLAMP(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

/* Pixels that are mixed are first weighted by their alpha. */
#if HAS_ALPHA
#define WEIGH(p) gocl_premultiply (p)
#define UNWEIGH(p) gocl_unpremultiply (p)
#else
#define WEIGH(p) (p)
#define UNWEIGH(p) (p)
#endif

GOCL_INLINE float4
get_inside (int x, int y PARAMETERS ())
{
  const Index c[2] = { y, x };

  return source0 (c, false ARGUMENTS);
}

/* Edges repeat the last pixel. */
GOCL_INLINE float4
get (int x, int y PARAMETERS ())
{
  return get_inside (CLAMP (x, 0, source_size.x - 1), CLAMP (y, 0, source_size.y - 1) ARGUMENTS);
}

#define GET(x, y) get (x, y ARGUMENTS)
#define GET_WEIGHED(x, y) WEIGH (GET (x, y))

#ifdef QUANTIZE
GOCL_INLINE void
put (int x, int y, float4 p PARAMETERS ())
{
  const Index c[2] = { y, x };

  PUT (c, QUANTIZE (p));
}
#endif
