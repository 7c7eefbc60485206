/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Numbers and sizes, as a command line writes them. */

#pragma once

#include "tool.h"

/* An OpenCL scalar or vector type. */
typedef struct
{
  const gchar *scalar; /* static; NULL if the type is not known */
  guint scalar_size;
  guint width;
} Element;

/* Reads a name like "float4". */
Element element_parse (const gchar *name);

/* The numbers of @type, which may be NULL. Other kinds of type give an element that is not known. */
Element element_from_type (GoclDataType *type);

/* 0 if the type is not known. */
gsize element_get_size (Element element);

/* Reads "255" or "0xff", if that is within the bounds. */
gboolean number_parse_whole (const gchar *text, guint64 least, guint64 most, guint64 *number);

/* A tuple of the numbers in "1,-2.5,0xff", or NULL if @text is anything else. */
GVariant *numbers_parse (const gchar *text);

/* The numbers as elements in memory. */
GBytes *numbers_pack (GVariant *numbers, Element element, GError **error);

/* Whether @element can be packed from text, and printed. */
gboolean numbers_check_element (Element element, GError **error);

/* Prints each element on a line, with enough digits to be read back exactly. */
void numbers_print (FILE *stream, GBytes *bytes, Element element);

typedef struct
{
  gsize dims; /* 0 if there is no size */
  gsize sizes[3];
} Extent;

/* Reads "1024" or "640x480". */
gboolean extent_parse (const gchar *text, Extent *extent, GError **error);

/* The product of @unit and the sizes. */
gboolean extent_measure (const Extent *extent, gsize unit, gsize *product, GError **error);
