/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pass that computes the weights of a stage. */

GOCL_INLINE float
weigh (int filter, float distance, float width)
{
  const float t = distance / width;

  switch (filter)
    {
    case FILTER_GAUSSIAN:
      return exp (-0.5f * t * t);
    case FILTER_TRIANGLE:
      return LARGER (1 - t, 0.0f);
    case FILTER_CUBIC:
      return t < 1 ? (1.5f * t - 2.5f) * t * t + 1 : ((2.5f - 0.5f * t) * t - 4) * t + 2;
    case FILTER_LANCZOS:
      {
        /* The sine of three times an angle follows from the sine of the angle. */
        const float angle = t * (M_PI_F / 3), sine = sin (angle);

        return t < 1e-4f ? 1 : sine * sine * (1 - sine * sine * (4.0f / 3)) / (angle * angle);
      }
    default:
      return CLAMP ((width + 1) / 2 - distance, 0.0f, SMALLER (width, 1.0f));
    }
}

/* @filter is a kind and a width. */
GOCL_INLINE void
write_weights (long8 axis, float2 filter, int output, global float4 *scratch)
{
  const int block = output / BLOCK;
  const long start = ((long) find_first (axis, block) << 32) - find_center (axis, output);
  global float *weights = (global float *) find_weights (axis, block, scratch) + output % BLOCK;
  float sum = 0;

  for (int k = 0; k < SPAN (axis); k++)
    {
      const long distance = abs (start + ((long) k << 32));
      const float weight =
          distance < REACH (axis) ? weigh ((int) filter.x, distance * 0x1p-32f, filter.y) : 0;

      weights[k * BLOCK] = weight;
      sum += weight;
    }
  for (int k = 0; k < SPAN (axis); k++)
    weights[k * BLOCK] /= sum;
}

/* A work-group takes TABLE_GROUP outputs, of which those of the horizontal axis come first. */
GOCL_INLINE void
write_tables (int group PARAMETERS ())
{
  const int n_across = N_TABLE_BLOCKS (across) * BLOCK, n_down = N_TABLE_BLOCKS (down) * BLOCK;
  const int end = min ((group + 1) * TABLE_GROUP, n_across + n_down);

  for (int i = group * TABLE_GROUP + (int) ITEM; i < end; i += (int) get_local_size (0))
    write_weights (i < n_across ? across : down, i < n_across ? filters.lo : filters.hi,
                   i < n_across ? i : i - n_across, scratch);
}

/* Adds one input to the eight sums of a block. */
#define ACCUMULATE(sums, input, weights)                                                           \
  {                                                                                                \
    sums[0] += (input) * (weights).s0;                                                             \
    sums[1] += (input) * (weights).s1;                                                             \
    sums[2] += (input) * (weights).s2;                                                             \
    sums[3] += (input) * (weights).s3;                                                             \
    sums[4] += (input) * (weights).s4;                                                             \
    sums[5] += (input) * (weights).s5;                                                             \
    sums[6] += (input) * (weights).s6;                                                             \
    sums[7] += (input) * (weights).s7;                                                             \
  }

#define EACH_OF_BLOCK UNROLL for (int j = 0; j < BLOCK; j++)
