/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/array/gocl-array.h>
#include <gocl/gocl-tensor-enums.h>

G_BEGIN_DECLS

#define GOCL_TYPE_TENSOR (gocl_tensor_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclTensor, gocl_tensor, GOCL, TENSOR, GObject)

/* Creation */

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_from_bytes (GoclContext *context,
                                        GoclDtype dtype,
                                        const gint64 *shape,
                                        gsize rank,
                                        GBytes *bytes,
                                        GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_from_buffer (GoclBuffer *buffer,
                                         GoclDtype dtype,
                                         const gint64 *shape,
                                         gsize rank,
                                         GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_from_array (GoclArray *array, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_full (GoclContext *context,
                                  GoclDtype dtype,
                                  const gint64 *shape,
                                  gsize rank,
                                  const GValue *value,
                                  GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_arange (GoclContext *context,
                                    GoclDtype dtype,
                                    const GValue *start,
                                    const GValue *stop,
                                    const GValue *step,
                                    GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_linspace (GoclContext *context,
                                      GoclDtype dtype,
                                      const GValue *start,
                                      const GValue *stop,
                                      gint64 count,
                                      gboolean endpoint,
                                      GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_eye (GoclContext *context,
                                 GoclDtype dtype,
                                 gint64 rows,
                                 gint64 columns,
                                 gint64 diagonal,
                                 GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_uniform (GoclContext *context,
                                     GoclDtype dtype,
                                     const gint64 *shape,
                                     gsize rank,
                                     const GValue *key,
                                     gdouble low,
                                     gdouble high,
                                     GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_normal (GoclContext *context,
                                    GoclDtype dtype,
                                    const gint64 *shape,
                                    gsize rank,
                                    const GValue *key,
                                    gdouble mean,
                                    gdouble deviation,
                                    GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_integers (GoclContext *context,
                                      GoclDtype dtype,
                                      const gint64 *shape,
                                      gsize rank,
                                      const GValue *key,
                                      gint64 low,
                                      gint64 high,
                                      GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_copy (GoclTensor *self, GError **error);

/* Properties */

GOCL_AVAILABLE_IN_1_1
GoclContext *gocl_tensor_get_context (GoclTensor *self);
GOCL_AVAILABLE_IN_1_1
GoclDtype gocl_tensor_get_dtype (GoclTensor *self);
GOCL_AVAILABLE_IN_1_1
gsize gocl_tensor_get_rank (GoclTensor *self);
GOCL_AVAILABLE_IN_1_1
const gint64 *gocl_tensor_get_shape (GoclTensor *self, gsize *rank);
GOCL_AVAILABLE_IN_1_1
gint64 gocl_tensor_get_size (GoclTensor *self);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_close (GoclTensor *self);

/* Evaluation */

GOCL_AVAILABLE_IN_1_1
gboolean gocl_tensor_eval (GoclTensor *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclBuffer *gocl_tensor_to_buffer (GoclTensor *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclArray *gocl_tensor_to_array (GoclTensor *self, GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_read (GoclTensor *self,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_tensor_read_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_tensor_read_sync (GoclTensor *self, GCancellable *cancellable, GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_wait (GoclTensor *self,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_tensor_wait_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_tensor_wait_sync (GoclTensor *self, GCancellable *cancellable, GError **error);

/* Element-wise operations */

GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_apply (GoclTensorOp op, const GValue *operands, gsize n_operands, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_unary (GoclTensor *self, GoclTensorOp op, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_binary (GoclTensor *self, GoclTensorOp op, GoclTensor *other, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_binary_number (GoclTensor *self, GoclTensorOp op, gdouble number, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_astype (GoclTensor *self, GoclDtype dtype, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_map (GoclTensor *self,
                             const gchar *expression,
                             GoclDtype dtype,
                             const gchar *const *names,
                             const GValue *values,
                             gsize n_values,
                             GError **error);

/* Views */

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_reshape (GoclTensor *self, const gint64 *shape, gsize rank, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_transpose (GoclTensor *self, const gint *axes, gsize n_axes, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_move_axes (GoclTensor *self,
                                   const gint *sources,
                                   gsize n_sources,
                                   const gint *targets,
                                   gsize n_targets,
                                   GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_broadcast_to (GoclTensor *self, const gint64 *shape, gsize rank, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_expand_dims (GoclTensor *self, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_squeeze (GoclTensor *self, const gint *axes, gsize n_axes, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_flip (GoclTensor *self, const gint *axes, gsize n_axes, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_diagonal (GoclTensor *self, gint64 diagonal, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_windows (GoclTensor *self, gint axis, gint64 length, gint64 step, GError **error);

/* Indexing and assignment */

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_slice (GoclTensor *self, const gchar *index, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_index (GoclTensor *self,
                               const gchar *index,
                               GoclTensor **tensors,
                               gsize n_tensors,
                               GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_take (GoclTensor *self, GoclTensor *indices, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_take_along_axis (GoclTensor *self, GoclTensor *indices, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_tensor_assign (GoclTensor *self,
                             const gchar *index,
                             GoclTensor **tensors,
                             gsize n_tensors,
                             const GValue *value,
                             GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean
gocl_tensor_update (GoclTensor *self, GoclTensorOp op, const GValue *operand, GError **error);

/* Rearranging */

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_concat (GoclTensor **tensors, gsize n_tensors, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_stack (GoclTensor **tensors, gsize n_tensors, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_roll (GoclTensor *self,
                              const gint64 *shifts,
                              gsize n_shifts,
                              const gint *axes,
                              gsize n_axes,
                              GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_pad (GoclTensor *self,
                             const gint64 *widths,
                             gsize n_widths,
                             GoclPadMode mode,
                             const GValue *value,
                             GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_tile (GoclTensor *self, const gint64 *counts, gsize n_counts, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_repeat (GoclTensor *self, gint64 count, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_tril (GoclTensor *self, gint64 diagonal, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_triu (GoclTensor *self, gint64 diagonal, GError **error);

/* Reductions and products */

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_reduce (GoclTensor *self,
                                GoclReduction reduction,
                                const gint *axes,
                                gsize n_axes,
                                GoclReduceFlags flags,
                                GoclDtype dtype,
                                GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_variance (GoclTensor *self,
                                  const gint *axes,
                                  gsize n_axes,
                                  GoclReduceFlags flags,
                                  gdouble correction,
                                  GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_accumulate (GoclTensor *self,
                                    GoclReduction reduction,
                                    gint axis,
                                    gboolean include_initial,
                                    GoclDtype dtype,
                                    GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_diff (GoclTensor *self, gint axis, guint order, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_matmul (GoclTensor *self, GoclTensor *other, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_vecdot (GoclTensor *self, GoclTensor *other, gint axis, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_tensordot (GoclTensor *self,
                                   GoclTensor *other,
                                   const gint *axes,
                                   gsize n_axes,
                                   const gint *other_axes,
                                   gsize n_other_axes,
                                   GError **error);

/* Sorting and searching */

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_sort (GoclTensor *self, gint axis, gboolean descending, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_argsort (GoclTensor *self, gint axis, gboolean descending, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *
gocl_tensor_searchsorted (GoclTensor *self, GoclTensor *values, gboolean right, GError **error);

/* Operations whose result has a shape that depends on the elements */

GOCL_AVAILABLE_IN_1_1
void gocl_tensor_nonzero (GoclTensor *self,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GPtrArray *gocl_tensor_nonzero_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GPtrArray *gocl_tensor_nonzero_sync (GoclTensor *self, GCancellable *cancellable, GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_select (GoclTensor *self,
                         GoclTensor *mask,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_select_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_select_sync (GoclTensor *self,
                                     GoclTensor *mask,
                                     GCancellable *cancellable,
                                     GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_repeat_each (GoclTensor *self,
                              GoclTensor *counts,
                              gint axis,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_repeat_each_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_repeat_each_sync (GoclTensor *self,
                                          GoclTensor *counts,
                                          gint axis,
                                          GCancellable *cancellable,
                                          GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_unique (GoclTensor *self,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GPtrArray *gocl_tensor_unique_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GPtrArray *gocl_tensor_unique_sync (GoclTensor *self, GCancellable *cancellable, GError **error);

/* NumPy's .npy files */

GOCL_AVAILABLE_IN_1_1
void gocl_tensor_load (GoclContext *context,
                       GFile *file,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_load_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_load_sync (GoclContext *context,
                                   GFile *file,
                                   GCancellable *cancellable,
                                   GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_tensor_save (GoclTensor *self,
                       GFile *file,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_tensor_save_finish (GoclTensor *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean
gocl_tensor_save_sync (GoclTensor *self, GFile *file, GCancellable *cancellable, GError **error);

G_END_DECLS
