/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The texts of one unit, each found, read and scanned once. */

#pragma once

#include "gocl/source/gocl-directive.h"
#include "gocl/source/gocl-translation-unit.h"

typedef struct
{
  gchar *name;   /* for messages */
  GFile *folder; /* or NULL */
  gchar *text;
  GArray *directives;
  const gchar *guard; /* or NULL */
  gchar *once_macro;  /* stands for its #pragma once; or NULL */
  GError *error;      /* it could not be found or read, or cannot be placed */

  /* For gocl-translation-unit.c. */
  guint n_open;
  gboolean is_placed;
  gboolean is_once;
} GoclHeader;

typedef struct _GoclHeaders GoclHeaders;

/* It borrows all three. @folders holds the strings of -I; each file sought is added to @tried. */
GoclHeaders *gocl_headers_new (const GoclUnitInput *input, GPtrArray *folders, GPtrArray *tried);
void gocl_headers_free (GoclHeaders *headers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclHeaders, gocl_headers_free)

/* What these return is part of @headers. */
GoclHeader *gocl_headers_get_main (GoclHeaders *headers);
GoclHeader *
gocl_headers_find (GoclHeaders *headers, GoclHeader *includer, const GoclDirective *include);

/* The folders, as GFile, in which @includer's headers are sought. @includer may be NULL. */
GPtrArray *gocl_headers_list_folders (GoclHeaders *headers, GoclHeader *includer);
