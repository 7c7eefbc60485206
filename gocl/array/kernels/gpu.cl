/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Map, reduce, scan and filter for GPUs. A work-group takes a tile at a time, of which each
 * work-item holds ROWS packs of WIDTH neighbouring elements: 16 bytes, moved by one instruction. */

#ifdef HAS_ELEMENT

#define TILE (GROUP * ROWS * WIDTH)

/* How many work-items hold neighbouring packs in a row. Where the order of the elements matters, each
 * warp takes a contiguous part of the tile. */
#ifdef IN_ANY_ORDER
#define STRIPE GROUP
#else
#define STRIPE WARP
#endif

#define EACH_ROW UNROLL for (uint row = 0; row < ROWS; row++)
#define EACH_COLUMN UNROLL for (uint column = 0; column < WIDTH; column++)

#define VECTOR(type) JOIN (type, WIDTH)
#define PACK(type)                                                                                 \
  union                                                                                            \
  {                                                                                                \
    VECTOR (type) all;                                                                             \
    type at[WIDTH];                                                                                \
  }
#define LOAD_PACK(type, name)                                                                      \
  PACK (type) name##_pack = { *(global const VECTOR (type) *) (name + first) };
#define PASS_FROM_PACK(type, name) , name##_pack.at[column]

/* The index of the first element of this work-item's pack in @row. */
INLINE ulong
pack_start (ulong tile, uint row)
{
  return tile + ((ITEM / STRIPE * ROWS + row) * STRIPE + ITEM % STRIPE) * WIDTH;
}

/* Elements past the end of the array, at @n, are replaced by the identity. */
INLINE void
load_tile (R values[ROWS][WIDTH], ulong tile, uint n INNER_PARAMETERS)
{
  if (tile + TILE <= n)
    EACH_ROW
      {
        ulong first = pack_start (tile, row);

        INPUTS (LOAD_PACK, NOTHING, NOTHING)
        EACH_COLUMN
          values[row][column]
              = gocl_element ((uint) first + column INPUTS (PASS_FROM_PACK, PASS_FIRST, PASS));
      }
  else
    EACH_ROW EACH_COLUMN
      {
        ulong i = pack_start (tile, row) + column;

        values[row][column] = gocl_identity ();
        if (i < n)
          values[row][column] = gocl_element ((uint) i INPUTS (PASS_AT_INDEX, PASS_FIRST, PASS));
      }
}

INLINE void
store_tile (R values[ROWS][WIDTH], ulong tile, uint n, global R *out)
{
  if (tile + TILE <= n)
    EACH_ROW
      {
        PACK (R) pack;

        EACH_COLUMN pack.at[column] = values[row][column];
        *(global VECTOR (R) *) (out + pack_start (tile, row)) = pack.all;
      }
  else
    EACH_ROW EACH_COLUMN
      if (pack_start (tile, row) + column < n)
        out[pack_start (tile, row) + column] = values[row][column];
}

/* An exclusive scan over the packs of a tile, into @before. Returns the total of the tile. */
INLINE R
scan_packs (R values[ROWS][WIDTH], R before[ROWS], local R *scratch)
{
  R warp_total = gocl_identity (), total, lower_warps;

  EACH_ROW
    {
      R pack = gocl_identity (), row_total;

      EACH_COLUMN pack = gocl_combine (pack, values[row][column]);
      before[row] = gocl_combine (warp_total, warp_scan (pack, &row_total));
      warp_total = gocl_combine (warp_total, row_total);
    }
  lower_warps = scan_warps (warp_total, scratch, &total);
  EACH_ROW before[row] = gocl_combine (lower_warps, before[row]);
  return total;
}

#define EACH_TILE                                                                                  \
  for (ulong tile = span_begin (span), end = span_end (n, span); tile < end; tile += TILE)

#endif

#ifdef WANT_MAP
KERNEL
map (uint n, uint span, global R *restrict out PARAMETERS)
{
  R values[ROWS][WIDTH];

  EACH_TILE
    {
      load_tile (values, tile, n ARGUMENTS);
      store_tile (values, tile, n, out);
    }
}
#endif

/* A scan of floats takes its reduce, spine and scan kernels from scan-float.cl. */
#if defined(WANT_REDUCE) && !(defined(WANT_SCAN) && defined(FLOATING))
KERNEL
reduce (uint n, uint span, global R *restrict partials PARAMETERS)
{
  local R scratch[SCRATCH];
  R values[ROWS][WIDTH], total = gocl_identity ();

  EACH_TILE
    {
      load_tile (values, tile, n ARGUMENTS);
#ifdef COMMUTATIVE
      R share = gocl_identity ();

      EACH_ROW EACH_COLUMN share = gocl_combine (share, values[row][column]);
      total = gocl_combine (total, share);
#else
      R before[ROWS];

      total = gocl_combine (total, scan_packs (values, before, scratch));
#endif
    }
#ifdef COMMUTATIVE
  group_scan (total, scratch, &total);
#endif
  if (ITEM == 0)
    partials[get_group_id (0)] = total;
}
#endif

#if defined(WANT_SCAN) && !defined(FLOATING)
/* Turns @values into their scan, given the total of the @earlier tiles. */
INLINE void
finish_scan (R values[ROWS][WIDTH], R before[ROWS], R earlier)
{
  EACH_ROW
    {
      R running = gocl_combine (earlier, before[row]);

      EACH_COLUMN
        {
          R through = gocl_combine (running, values[row][column]);

          values[row][column] = INCLUSIVE ? through : running;
          running = through;
        }
    }
}

KERNEL
scan (uint n, uint span, global const R *partials, global R *restrict out PARAMETERS)
{
  local R scratch[SCRATCH];
  R earlier = get_group_id (0) > 0 ? partials[get_group_id (0)] : gocl_identity ();

  EACH_TILE
    {
      R values[ROWS][WIDTH], before[ROWS], total;

      load_tile (values, tile, n ARGUMENTS);
      total = scan_packs (values, before, scratch);
      finish_scan (values, before, earlier);
      store_tile (values, tile, n, out);
      earlier = gocl_combine (earlier, total);
    }
}
#endif

#ifdef WANT_FILTER
KERNEL
filter (uint n, uint span, global const uint *partials, uint total, global T *restrict out PARAMETERS)
{
  local uint scratch[SCRATCH];
  uint earlier = partials[get_group_id (0)];

  EACH_TILE
    {
      uint keeps[ROWS][WIDTH], before[ROWS], count;

      load_tile (keeps, tile, n ARGUMENTS);
      count = scan_packs (keeps, before, scratch);
      EACH_ROW
        {
          uint at = earlier + before[row];

          /* The predicate may round differently here than in reduce(), and keep more elements. */
          EACH_COLUMN
            if (keeps[row][column] && at < total)
              out[at++] = p0[pack_start (tile, row) + column];
        }
      earlier += count;
    }
}
#endif
