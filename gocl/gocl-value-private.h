/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl-type.h"
#include "gocl-value.h"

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
