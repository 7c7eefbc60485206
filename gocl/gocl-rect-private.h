/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "engine/gocl-copy.h"
#include "gocl-rect.h"

struct _GoclRect
{
  GoclBox box;
};
