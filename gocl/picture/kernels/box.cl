/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The mean along one axis. Each visit makes a run of outputs with a running sum. */

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  const int2 start = (int2) (x, y) * (1 + along * (run_length - 1));
  const int2 left = (result_size - start) * along;
  const int count = min (run_length, left.x + left.y);
  const float share = 1.0f / (2 * radius + 1);
  float4 sum = 0;

  for (int i = -radius; i < radius; i++)
    sum += GET_WEIGHED (start.x + i * along.x, start.y + i * along.y);
  for (int i = 0; i < count; i++)
    {
      const int2 at = start + i * along, ahead = at + radius * along, behind = at - radius * along;

      sum += GET_WEIGHED (ahead.x, ahead.y);
      put (at.x, at.y, UNWEIGH (sum * share) ARGUMENTS);
      sum -= GET_WEIGHED (behind.x, behind.y);
    }
}
