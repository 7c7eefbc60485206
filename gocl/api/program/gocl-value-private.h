/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-value.h"
#include "gocl/util/gocl-scalar-type.h"

struct _GoclValue
{
  enum
  {
    GOCL_VALUE_NUMBER,
    GOCL_VALUE_LOCAL,
    GOCL_VALUE_NULL,
  } kind;
  GoclNumberType type;
  gsize size;
  guint8 data[GOCL_MAX_NUMBER_SIZE];
};
