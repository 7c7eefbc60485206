/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a kernel declares, as far as the driver tells. */

#pragma once

#include "gocl/driver/gocl-cl.h"
#include "gocl/util/gocl-data-type-private.h"

typedef enum
{
  GOCL_PARAMETER_VALUE,
  GOCL_PARAMETER_GLOBAL,
  GOCL_PARAMETER_CONSTANT,
  GOCL_PARAMETER_LOCAL,
  GOCL_PARAMETER_IMAGE,
  GOCL_PARAMETER_SAMPLER,
  GOCL_PARAMETER_PIPE,
} GoclParameterKind;

typedef struct
{
  GoclParameterKind kind;
  gchar *name;             /* NULL without argument info */
  gchar *type_name;        /* likewise; as "float4*" */
  GoclDataType *data_type; /* of the value, or of what it points to; NULL if it is not known */
  GoclNumberType type;     /* the same, if that is a number */
  gsize size;              /* of a value, or 0 if the driver is left to check it */
  gboolean is_const;       /* the kernel cannot write what it refers to */
  cl_kernel_arg_access_qualifier access;
} GoclParameter;

/* Refcounted, and never changes once its build is shared. */
typedef struct
{
  gchar *name;
  gchar *driver_name; /* for clCreateKernel() */
  guint n_parameters;
  GoclParameter *parameters;
} GoclSignature;

/* Asks the driver, and may leave arguments set on @kernel. */
GoclSignature *gocl_signature_query (cl_kernel kernel, const gchar *driver_name, GError **error);

/* A signature is stored with its binary, since drivers lose it there. The variant is floating. */
#define GOCL_SIGNATURE_TYPE "(sa(umsmstbu))"
GVariant *gocl_signature_serialize (const GoclSignature *signature);
GoclSignature *gocl_signature_deserialize (GVariant *variant);

void gocl_signature_unref (GoclSignature *signature);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclSignature, gocl_signature_unref)

/* Takes @type. */
void gocl_parameter_set_data_type (GoclParameter *parameter, GoclDataType *type);

/* "global const float *x", or NULL without argument info. */
gchar *gocl_parameter_to_string (const GoclParameter *parameter);

/* Puts the kernel and the argument in front of the message. Returns FALSE. */
gboolean gocl_signature_prefix_error (const GoclSignature *signature, guint index, GError **error);
