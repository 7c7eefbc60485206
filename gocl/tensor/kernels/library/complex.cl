/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Complex functions, with the special values of C's Annex G. The inverse functions follow Kahan,
 * "Branch cuts for complex elementary functions". gocl-fused-program.h describes the form of this file. */

GOCL_INLINE T2
gocl_cmultiply_T (T2 a, T2 b)
{
  return (T2) (a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Smith's method, which does not overflow in between. */
GOCL_INLINE T2
gocl_cdivide_T (T2 a, T2 b)
{
  if (b.x == 0 && b.y == 0)
    return a / fabs (b.x);
  if (fabs (b.x) >= fabs (b.y))
    {
      T ratio = b.y / b.x;

      return (T2) (a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio);
    }

  T ratio = b.x / b.y;

  return (T2) (a.x * ratio + a.y, a.y * ratio - a.x) / (b.y + b.x * ratio);
}

GOCL_INLINE T
gocl_cabs_T (T2 z)
{
  return isinf (z.x) || isinf (z.y) ? (T) INFINITY : hypot (z.x, z.y);
}

GOCL_INLINE T2
gocl_csign_T (T2 z)
{
  if (isnan (z.x) || isnan (z.y))
    return (T2) NAN;
  if (fmax (fabs (z.x), fabs (z.y)) > 4)
    z /= 4;
  return z.x == 0 && z.y == 0 ? (T2) 0 : z / gocl_cabs_T (z);
}

GOCL_INLINE T2
gocl_csqrt_T (T2 z)
{
  if (isinf (z.y))
    return (T2) (INFINITY, z.y);
  if (isinf (z.x) && z.x > 0)
    return (T2) (z.x, isnan (z.y) ? z.y : copysign ((T) 0, z.y));
  if (isinf (z.x))
    return (T2) (isnan (z.y) ? z.y : 0, copysign (z.x, z.y));
  if (z.x == 0 && z.y == 0)
    return (T2) (0, z.y);

  /* The scale keeps the sum below from overflowing, and from losing digits. */
  T scale = fmax (fabs (z.x), fabs (z.y)) > 1 ? (T) 0.5f : (T) 0x1p30f;
  T2 scaled = z * (scale * scale);
  T root = sqrt ((fabs (scaled.x) + hypot (scaled.x, scaled.y)) / 2) / scale;

  return z.x >= 0 ? (T2) (root, z.y / (2 * root)) : (T2) (fabs (z.y) / (2 * root), copysign (root, z.y));
}

/* In two factors, since exp (x) may overflow where the result does not. */
GOCL_INLINE T2
gocl_scale_by_exp_T (T2 z, T x)
{
  T factor = exp (x > 80 ? x / 2 : x);

  return x > 80 ? z * factor * factor : z * factor;
}

GOCL_INLINE T2
gocl_cexp_T (T2 z)
{
  if (z.y == 0)
    return (T2) (exp (z.x), z.y);
  if (isinf (z.x) && !isfinite (z.y))
    return z.x < 0 ? (T2) 0 : (T2) (z.x, NAN);
  return gocl_scale_by_exp_T ((T2) (cos (z.y), sin (z.y)), z.x);
}

GOCL_INLINE T2
gocl_cexpm1_T (T2 z)
{
  if (!(fabs (z.x) < 1))
    return gocl_cexp_T (z) - (T2) (1, 0);

  T sine = sin (z.y / 2);

  return (T2) (expm1 (z.x) * cos (z.y) - 2 * sine * sine + 0, exp (z.x) * sin (z.y));
}

GOCL_INLINE T
gocl_log_abs_T (T2 z)
{
  T large = fmax (fabs (z.x), fabs (z.y)), small = fmin (fabs (z.x), fabs (z.y));

  if (large > 4 || isnan (z.x) || isnan (z.y))
    return log (gocl_cabs_T (z / 2)) + (T) 0.693147180559945309;
  if (large > (T) 0.5f)
    return log1p ((large - 1) * (large + 1) + small * small) / 2;
  return log (hypot (z.x, z.y));
}

GOCL_INLINE T2
gocl_clog_T (T2 z)
{
  return (T2) (gocl_log_abs_T (z), atan2 (z.y, z.x));
}

GOCL_INLINE T2
gocl_clog1p_T (T2 z)
{
  if (fabs (z.x) < (T) 0.5f && fabs (z.y) < (T) 0.5f)
    return (T2) (log1p (z.x * (2 + z.x) + z.y * z.y) / 2, atan2 (z.y, 1 + z.x));
  return gocl_clog_T ((T2) (1 + z.x, z.y));
}

/* Small whole powers are multiplied out, so that they are exact where they can be. */
GOCL_INLINE T2
gocl_cpow_T (T2 a, T2 b)
{
  if (a.x == 0 && a.y == 0 && (b.x != 0 || b.y != 0))
    return b.x > 0 ? (T2) 0 : (T2) NAN;
  if (b.y != 0 || !(fabs (b.x) < 100) || b.x != rint (b.x))
    return gocl_cexp_T (gocl_cmultiply_T (b, gocl_clog_T (a)));

  T2 power = (T2) (1, 0);

  for (int rest = fabs (b.x); rest != 0; rest >>= 1, a = gocl_cmultiply_T (a, a))
    if (rest & 1)
      power = gocl_cmultiply_T (power, a);
  return b.x < 0 ? gocl_cdivide_T ((T2) (1, 0), power) : power;
}

GOCL_INLINE T2
gocl_csinh_T (T2 z)
{
  if (z.y == 0)
    return (T2) (sinh (z.x), z.y);
  if (!isfinite (z.y) && (z.x == 0 || isinf (z.x)))
    return (T2) (z.x, NAN);
  if (fabs (z.x) > 40)
    return gocl_scale_by_exp_T ((T2) (sign (z.x) * cos (z.y), sin (z.y)) / 2, fabs (z.x));
  return (T2) (sinh (z.x) * cos (z.y), cosh (z.x) * sin (z.y));
}

GOCL_INLINE T2
gocl_ccosh_T (T2 z)
{
  if (z.y == 0)
    return (T2) (cosh (z.x), copysign ((T) 0, z.x) * z.y);
  if (!isfinite (z.y) && (z.x == 0 || isinf (z.x)))
    return z.x == 0 ? (T2) (NAN, 0) : (T2) (INFINITY, NAN);
  if (fabs (z.x) > 40)
    return gocl_scale_by_exp_T ((T2) (cos (z.y), sign (z.x) * sin (z.y)) / 2, fabs (z.x));
  return (T2) (cosh (z.x) * cos (z.y), sinh (z.x) * sin (z.y));
}

GOCL_INLINE T2
gocl_ctanh_T (T2 z)
{
  if (isinf (z.x))
    return (T2) (sign (z.x), copysign ((T) 0, z.y));
  if (z.y == 0)
    return (T2) (tanh (z.x), z.y);
  if (!isfinite (z.y))
    return (T2) (z.x == 0 ? z.x : NAN, NAN);
  if (fabs (z.x) > 20)
    return (T2) (sign (z.x), 4 * sin (z.y) * cos (z.y) * exp (-2 * fabs (z.x)));

  T tangent = tan (z.y), secant2 = 1 + tangent * tangent, sine = sinh (z.x);

  return (T2) (secant2 * sqrt (1 + sine * sine) * sine, tangent) / (1 + secant2 * sine * sine);
}

GOCL_INLINE T2
gocl_casin_T (T2 z)
{
  if (z.x == 0 && isnan (z.y))
    return z;
  if (fmax (fabs (z.x), fabs (z.y)) > (T) 0x1p30f)
    return (T2) (atan2 (z.x, fabs (z.y)), copysign (gocl_log_abs_T (z) + (T) 0.693147180559945309, z.y));

  T2 below = gocl_csqrt_T ((T2) (1 - z.x, -z.y)), above = gocl_csqrt_T ((T2) (1 + z.x, z.y));

  return (T2) (atan2 (z.x, below.x * above.x - below.y * above.y),
               asinh (below.x * above.y - below.y * above.x));
}

GOCL_INLINE T2
gocl_cacos_T (T2 z)
{
  if (z.x == 0 && isnan (z.y))
    return (T2) ((T) 1.57079632679489662, z.y);
  if (fmax (fabs (z.x), fabs (z.y)) > (T) 0x1p30f)
    return (T2) (atan2 (fabs (z.y), z.x), -copysign (gocl_log_abs_T (z) + (T) 0.693147180559945309, z.y));

  T2 below = gocl_csqrt_T ((T2) (1 - z.x, -z.y)), above = gocl_csqrt_T ((T2) (1 + z.x, z.y));

  return (T2) (2 * atan2 (below.x, above.x), asinh (above.x * below.y - above.y * below.x));
}

GOCL_INLINE T2
gocl_cacosh_T (T2 z)
{
  T2 angle = gocl_cacos_T (z);

  return (T2) (fabs (angle.y), copysign (angle.x, isnan (z.y) ? 1 : z.y));
}

GOCL_INLINE T2
gocl_catanh_T (T2 z)
{
  if (z.x == 0 && isnan (z.y))
    return z;
  if (fmax (fabs (z.x), fabs (z.y)) > (T) 0x1p30f)
    {
      T length = gocl_cabs_T (z);

      return (T2) (isinf (length) ? copysign ((T) 0, z.x) : z.x / length / length,
                   isnan (z.y) || isnan (length) ? NAN : copysign ((T) 1.57079632679489662, z.y));
    }

  T x = fabs (z.x), distance = hypot (1 - x, z.y);
  T real = distance < (T) 0.5f ? log (hypot (1 + x, z.y)) / 2 - log (distance) / 2
                               : log1p (4 * x / (distance * distance)) / 4;

  return (T2) (copysign (real, z.x), atan2 (2 * z.y, (1 - x) * (1 + x) - z.y * z.y) / 2);
}
