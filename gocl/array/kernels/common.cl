/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The start of every array program. Before it comes generated code, which defines:
 *
 *   gocl_element (i, inputs...)         the value at one index
 *   gocl_combine (a, b), gocl_identity  an associative operation on R
 *   INPUTS (ARRAY, ONE, VALUE)          the inputs, each as KIND (type, name)
 *   T, R                                the types of the first input and of the result
 *   GROUP                               the work-group size, which is 1 on a CPU
 *   WANT_MAP, WANT_SCAN, ...            which kernels to compile
 *   FLOATING                            if R is float or double, so that the operation may round
 *
 * The n elements are split into spans of equal length, and work-group g processes span g. */

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS (a, b)

#if defined(NVIDIA) && defined(cl_intel_required_subgroup_size)
#define WARPS_ARE_SUB_GROUPS
#endif

/* PoCL 3 aborts if a kernel with a required size is running while its binary is fetched. */
#ifdef POCL_DEVICE_ADDRESS_BITS
#define KERNEL kernel void
#elif defined(WARPS_ARE_SUB_GROUPS)
#define KERNEL                                                                                     \
  kernel __attribute__ ((reqd_work_group_size (GROUP, 1, 1), intel_reqd_sub_group_size (32))) void
#else
#define KERNEL kernel __attribute__ ((reqd_work_group_size (GROUP, 1, 1))) void
#endif

#define INLINE static inline __attribute__ ((always_inline))
#define UNROLL _Pragma ("unroll")
#define ITEM ((uint) get_local_id (0))

#define NOTHING(type, name)
#define RESTRICT_PARAMETER(type, name) , global const type *restrict name
#define POINTER_PARAMETER(type, name) , global const type *name
#define VALUE_PARAMETER(type, name) , type name
#define PASS(type, name) , name
#define PASS_AT_INDEX(type, name) , name[i]
#define PASS_FIRST(type, name) , name[0]

/* The inputs as lists of parameters or arguments. Each list begins with a comma, and the first input
 * is called p0. Only kernels use restrict, as Oclgrind cannot run a function inlined with it. */
#define PARAMETERS INPUTS (RESTRICT_PARAMETER, RESTRICT_PARAMETER, VALUE_PARAMETER)
#define INNER_PARAMETERS INPUTS (POINTER_PARAMETER, POINTER_PARAMETER, VALUE_PARAMETER)
#define ARGUMENTS INPUTS (PASS, PASS, PASS)

INLINE size_t
span_begin (uint span)
{
  return get_group_id (0) * span;
}

INLINE size_t
span_end (uint n, uint span)
{
  return span_begin (span) + min (span, n - (uint) span_begin (span));
}
