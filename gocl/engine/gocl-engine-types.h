/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

typedef struct _GoclCommand GoclCommand;
typedef struct _GoclContextState GoclContextState;
typedef struct _GoclDeviceState GoclDeviceState;
typedef struct _GoclHazards GoclHazards;
typedef struct _GoclKeptRegions GoclKeptRegions;
typedef struct _GoclMemory GoclMemory;
typedef struct _GoclWorker GoclWorker;
