/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What generated functions and templates share. Before this file the generator defines:
 *
 *   Index                  a signed type that holds any index: int, or long
 *   IS_CPU                 if work-groups have one work-item
 *   Result                 the type of the values that are stored
 *   STORE (at, result)     stores one at a flat index of the output
 *   PARAMETERS (qualifier) the kernel's parameters, and ARGUMENTS their names; each begins with a comma
 *
 * After it come the generated functions, in which c is an array of coordinates:
 *
 *   value (c, packed ARGUMENTS)   the result there
 *   place (c, packed ARGUMENTS)   its flat index in the output
 *
 * "packed" is a constant. It promises that the work-item asks for all four elements of an aligned pack
 * along the last axis, so that the compiler can load them at once. */

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS (a, b)
#define DROP_FIRST(first, ...) __VA_ARGS__
#define WITHOUT_COMMA(...) DROP_FIRST (__VA_ARGS__)

/* PoCL 3 aborts if a kernel with a required size is running while its binary is fetched. */
#if defined(GROUP) && !defined(POCL_DEVICE_ADDRESS_BITS)
#define ATTRIBUTES __attribute__ ((reqd_work_group_size (GROUP, 1, 1)))
#else
#define ATTRIBUTES
#endif

/* The head of a template's kernel. Only kernels say restrict, as Oclgrind cannot run a function that
 * was inlined with it. */
#define KERNEL kernel ATTRIBUTES void run (WITHOUT_COMMA (PARAMETERS (restrict)))

#define UNROLL _Pragma ("unroll")
#define ITEM ((Index) get_local_id (0))
#define GROUP_ID ((int) (first_group + get_group_id (0)))
#define LAST (RANK - 1)
#define PACK 4
#define EACH_OF_PACK UNROLL for (int k = 0; k < PACK; k++)

/* For the template of a kernel expression. */
#define PUT(c, computed) STORE (place (c, false ARGUMENTS), value (c, computed, false ARGUMENTS))

/* ALONG is the index of an access whose step along @axis is 1, and LOAD loads at such an index. */
#ifdef IS_CPU
#define ALONG(start, axis) (start + c[axis])
#define LOAD(type, input, at) input[at]
#else
#define ALONG(start, axis)                                                                         \
  (packed ? ((start + (c[axis] & -PACK)) & -PACK) | (c[axis] & (PACK - 1)) : start + c[axis])
#define LANE(pack, k) ((k) == 0 ? (pack).s0 : (k) == 1 ? (pack).s1 : (k) == 2 ? (pack).s2 : (pack).s3)
#define LOAD(type, input, at)                                                                      \
  (packed ? LANE (((global const type##4 *) input)[(at) >> 2], (at) & (PACK - 1)) : input[at])
#endif
