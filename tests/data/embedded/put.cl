#include "value.h"

kernel void
put (global int *x)
{
  *x = VALUE;
}
