/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-rect.h"
#include "gocl/memory/gocl-copy.h"

struct _GoclRect
{
  GoclBox box;
};
