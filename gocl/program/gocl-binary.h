/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A build as it is stored, in the cache or by the application: a record for each device. These
 * calls wait for the driver. @devices holds GoclDeviceState, and @records a GVariant for each. */

#pragma once

#include "gocl/program/gocl-build.h"

/* The device and its driver, the binary's type, its options, its kernels, their preferred multiples
 * and required sizes, and the binary. */
#define GOCL_RECORD_TYPE "(suaya" GOCL_SIGNATURE_TYPE "a(tttt)ay)"

/* "name[ on a node] (platform, driver version)". A binary is only loaded for an equal one. */
gchar *gocl_binary_describe_device (GoclDeviceState *device);

GPtrArray *gocl_binary_fetch_records (GoclBuild *build, GPtrArray *devices, GError **error);
GoclBuild *gocl_binary_load_records (GPtrArray *devices, GPtrArray *records, GError **error);

/* The same with all records in one checksummed envelope, as the application saves it. */
GBytes *gocl_binary_save (GoclBuild *build, GPtrArray *devices, GError **error);
GoclBuild *gocl_binary_load (GPtrArray *devices, GBytes *bytes, GError **error);
