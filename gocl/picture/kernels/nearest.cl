/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Takes the input that the centre of an output falls in. */

#define PICK(i, axis) ((int) ((2 * (ulong) (i) + 1) * source_size.axis / (2 * result_size.axis)))

GOCL_INLINE void
visit (int x, int y PARAMETERS ())
{
  put (x, y, get_inside (PICK (x, x), PICK (y, y) ARGUMENTS) ARGUMENTS);
}
