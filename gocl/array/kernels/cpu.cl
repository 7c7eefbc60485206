/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Map, reduce, scan and filter for CPUs. One work-item runs through a whole span, in loops that
 * the compiler can vectorise. */

#ifdef HAS_ELEMENT
INLINE R
element_at (size_t i INNER_PARAMETERS)
{
  return gocl_element ((uint) i INPUTS (PASS_AT_INDEX, PASS_FIRST, PASS));
}
#endif

#ifdef WANT_MAP
KERNEL
map (uint n, uint span, global R *restrict out PARAMETERS)
{
  for (size_t i = span_begin (span), end = span_end (n, span); i < end; i++)
    out[i] = element_at (i ARGUMENTS);
}
#endif

#ifdef WANT_REDUCE

/* Folding by blocks keeps the rounding error of a long sum small. */
#define BLOCK 4096
#define LANES 32

INLINE R
fold_block (size_t i, size_t end INNER_PARAMETERS)
{
  R total = gocl_identity ();

#ifdef IN_LANES
  R lanes[LANES];

  for (uint k = 0; k < LANES; k++)
    lanes[k] = total;
  for (; end - i >= LANES; i += LANES)
    UNROLL for (uint k = 0; k < LANES; k++)
      lanes[k] = gocl_combine (lanes[k], element_at (i + k ARGUMENTS));
  for (uint k = 0; k < LANES; k++)
    total = gocl_combine (total, lanes[k]);
#endif

  for (; i < end; i++)
    total = gocl_combine (total, element_at (i ARGUMENTS));
  return total;
}

KERNEL
reduce (uint n, uint span, global R *restrict partials PARAMETERS)
{
  R total = gocl_identity ();

  for (size_t i = span_begin (span), end = span_end (n, span), next; i < end; i = next)
    {
      next = i + min (end - i, (size_t) BLOCK);
      total = gocl_combine (total, fold_block (i, next ARGUMENTS));
    }
  partials[get_group_id (0)] = total;
}
#endif

#ifdef WANT_SPINE
/* Replaces each partial result with the fold of those before it. */
KERNEL
spine (uint count, global R *restrict partials, global R *restrict total)
{
  R before = gocl_identity ();

  for (uint i = 0; i < count; i++)
    {
      R value = partials[i];

      partials[i] = before;
      before = gocl_combine (before, value);
    }
  *total = before;
}
#endif

#ifdef WANT_SCAN
KERNEL
scan (uint n, uint span, global const R *partials, global R *restrict out PARAMETERS)
{
  R before = get_group_id (0) > 0 ? partials[get_group_id (0)] : gocl_identity ();

  for (size_t i = span_begin (span), end = span_end (n, span); i < end; i++)
    {
      R through = gocl_combine (before, element_at (i ARGUMENTS));

      out[i] = INCLUSIVE ? through : before;
      before = through;
    }
}
#endif

#ifdef WANT_FILTER
KERNEL
filter (uint n, uint span, global const uint *partials, uint total, global T *restrict out PARAMETERS)
{
  size_t group = get_group_id (0);
  size_t at = partials[group];
  size_t limit = group + 1 < get_num_groups (0) ? partials[group + 1] : total;

  /* Every element is stored, and the next covers it unless it is kept: no branch to mispredict. */
  for (size_t i = span_begin (span), end = span_end (n, span); i < end && at < limit; i++)
    {
      out[at] = p0[i];
      at += element_at (i ARGUMENTS);
    }
}
#endif
