/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The source and the headers of one translation unit. Each is found, read and scanned once. */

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

  /* For gocl-expansion.c. */
  guint n_open;
} GoclHeader;

/* A header, and where it was found. */
typedef struct
{
  GoclHeader *header;
  guint
      next_folder; /* where its #include_next starts in the search path; 0 if it is not from there */
} GoclFoundHeader;

typedef struct _GoclHeaders GoclHeaders;

/* It borrows @input and @tried. @folders holds the strings of -I; each file sought is added to @tried. */
GoclHeaders *gocl_headers_new (const GoclUnitInput *input, GPtrArray *folders, GPtrArray *tried);
void gocl_headers_free (GoclHeaders *headers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclHeaders, gocl_headers_free)

/* @headers owns the headers that these return. */
GoclHeader *gocl_headers_get_main (GoclHeaders *headers);
GoclHeader *gocl_headers_add_text (GoclHeaders *headers, const gchar *name, const gchar *text);
GoclFoundHeader
gocl_headers_find (GoclHeaders *headers, GoclFoundHeader includer, const GoclDirective *include);

/* The folders, as GFile, that are searched after the including file's own. Transfer none. */
GPtrArray *gocl_headers_get_search_path (GoclHeaders *headers);
