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

/* A float that receives millions of small addends loses most of their bits. So a span is divided
 * into sections, and a section into blocks, and each level has an accumulator of its own. Where
 * floats are combined in order, the blocks are so short that a processor overlaps several. */
#if defined(FLOATING) && !defined(IN_LANES)
#define BLOCK 32
/* Intel's CPU runtime regroups a sum of floats when it vectorises the loop. */
#define IN_ORDER _Pragma ("clang loop vectorize(disable)")
#else
#define BLOCK 4096
#define IN_ORDER
#endif
#define SECTION (512 * BLOCK)

/* Where the piece of at most @size elements that begins at @i ends. */
INLINE size_t
piece_end (size_t i, size_t end, size_t size)
{
  return i + min (end - i, size);
}

#ifdef WANT_REDUCE

/* Independent accumulators, which fill the vector registers. */
#define LANES 32

INLINE R
reduce_block (size_t i, size_t end INNER_PARAMETERS)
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

  IN_ORDER for (; i < end; i++)
    total = gocl_combine (total, element_at (i ARGUMENTS));
  return total;
}

INLINE R
reduce_section (size_t i, size_t end INNER_PARAMETERS)
{
  R total = gocl_identity ();

  /* The compiler can unroll a block of a fixed length. */
  IN_ORDER for (; end - i >= BLOCK; i += BLOCK)
    total = gocl_combine (total, reduce_block (i, i + BLOCK ARGUMENTS));
  return i < end ? gocl_combine (total, reduce_block (i, end ARGUMENTS)) : total;
}

KERNEL
reduce (uint n, uint span, global R *restrict partials PARAMETERS)
{
  size_t end = span_end (n, span);
  R total = gocl_identity ();

  for (size_t i = span_begin (span); i < end; i = piece_end (i, end, SECTION))
    total = gocl_combine (total, reduce_section (i, piece_end (i, end, SECTION) ARGUMENTS));
  partials[get_group_id (0)] = total;
}
#endif

#ifdef WANT_SPINE
/* The middle step of a reduce-then-scan: an exclusive scan of the work-groups' partial results. */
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

#if defined(WANT_SCAN) && defined(FLOATING)
/* Scans the @length elements of the block at @i, and returns their total. */
INLINE R
scan_block (size_t i, uint length, R spans, R sections, R blocks, global R *out INNER_PARAMETERS)
{
  R values[BLOCK], total = gocl_identity ();

  for (uint k = 0; k < length; k++)
    {
      R through = gocl_combine (total, element_at (i + k ARGUMENTS));

      values[k] = INCLUSIVE ? through : total;
      total = through;
    }
  for (uint k = 0; k < length; k++)
    out[i + k] = gocl_combine (spans, gocl_combine (sections, gocl_combine (blocks, values[k])));
  return total;
}
#endif

#ifdef WANT_SCAN
KERNEL
scan (uint n, uint span, global const R *partials, global R *restrict out PARAMETERS)
{
  size_t i = span_begin (span), end = span_end (n, span);
  R spans = get_group_id (0) > 0 ? partials[get_group_id (0)] : gocl_identity ();

#ifndef FLOATING
  for (R before = spans; i < end; i++)
    {
      R through = gocl_combine (before, element_at (i ARGUMENTS));

      out[i] = INCLUSIVE ? through : before;
      before = through;
    }
#else
  /* The totals of the earlier blocks, sections and spans are applied from the inside out, just as
   * reduce() applies them. So each piece starts from the very value that the last one ended with,
   * and a sum of positive numbers never falls. scan-float.cl has the argument in full. */
  for (R sections = gocl_identity (); i < end;)
    {
      size_t section_end = piece_end (i, end, SECTION);
      R blocks = gocl_identity ();

      for (; section_end - i >= BLOCK; i += BLOCK)
        blocks = gocl_combine (blocks, scan_block (i, BLOCK, spans, sections, blocks, out ARGUMENTS));

      /* Only the last block of the array can be short, and nothing needs its total. */
      scan_block (i, section_end - i, spans, sections, blocks, out ARGUMENTS);
      i = section_end;
      sections = gocl_combine (sections, blocks);
    }
#endif
}
#endif

#ifdef WANT_FILTER
KERNEL
filter (uint n, uint span, global const uint *partials, uint total, global T *restrict out PARAMETERS)
{
  size_t group = get_group_id (0);
  size_t at = partials[group];
  size_t limit = group + 1 < get_num_groups (0) ? partials[group + 1] : total;

  /* Every element is stored, and the next overwrites it unless it is kept. That avoids a branch. */
  for (size_t i = span_begin (span), end = span_end (n, span); i < end && at < limit; i++)
    {
      out[at] = p0[i];
      at += element_at (i ARGUMENTS);
    }
}
#endif
