/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways from code to a build. @devices holds GoclDeviceState of one context. Each call replaces
 * @log, on failure too, asks first whether the devices can do it, and waits for the driver. */

#pragma once

#include "gocl/program/gocl-build.h"

/* The GoclDeviceState of @context. */
GPtrArray *gocl_compiler_list_devices (GoclContextState *context);

/* Moves an error of gocl/source/ into Gocl's domain. */
void gocl_compiler_take_source_error (GError *cause, GError **error);

GoclBuild *gocl_compiler_build (GPtrArray *devices,
                                GoclTranslationUnit *unit,
                                gboolean use_cache,
                                gchar **log,
                                GError **error);

/* These two make an object, and an executable or a library out of the GoclBuild in @objects. */
GoclBuild *
gocl_compiler_compile (GPtrArray *devices, GoclTranslationUnit *unit, gchar **log, GError **error);
GoclBuild *gocl_compiler_link (GPtrArray *devices,
                               GPtrArray *objects,
                               const gchar *options,
                               gchar **log,
                               GError **error);

/* @type is that of an executable or of an object. */
GoclBuild *gocl_compiler_build_spirv (GPtrArray *devices,
                                      GBytes *spirv,
                                      cl_program_binary_type type,
                                      const gchar *options,
                                      gchar **log,
                                      GError **error);
GoclBuild *gocl_compiler_get_built_in (GPtrArray *devices,
                                       const gchar *const *names,
                                       gchar **log,
                                       GError **error);
