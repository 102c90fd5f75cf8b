/** @file
 *  The pivot chain and the geometric transform of FBX. */
#ifndef SWIVEL_PIVOT_H
#define SWIVEL_PIVOT_H

#include "euler.h"

SWV_BEGIN_DECLS

/** The local transform T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1, with
 *  the fields in that order. It never shears, so it always collapses to one TRS. Pre- and
 *  post-rotation are in the order SWV_EXTRINSIC_XYZ, whatever the order of rotation_deg. */
typedef struct swv_pivot_chain_f {
    swv_vec3_f translation, rotation_offset, rotation_pivot;
    swv_vec3_f pre_rotation_deg, rotation_deg, post_rotation_deg;
    swv_vec3_f scaling_offset, scaling_pivot, scaling;
    swv_euler_order order; /**< Of rotation_deg; it may differ from item to item. */
} swv_pivot_chain_f;

typedef struct swv_pivot_chain_d {
    swv_vec3_d translation, rotation_offset, rotation_pivot;
    swv_vec3_d pre_rotation_deg, rotation_deg, post_rotation_deg;
    swv_vec3_d scaling_offset, scaling_pivot, scaling;
    swv_euler_order order;
} swv_pivot_chain_d;

/** The chain that changes nothing: a scaling of 1, and zero everywhere else. */
SWV_API swv_pivot_chain_f swv_pivot_chain_identity_f(void);
SWV_API swv_pivot_chain_d swv_pivot_chain_identity_d(void);

/** The chain as one TRS, with a unit rotation and the chain's own scaling.
 *  An invalid order gives a NaN translation and rotation. */
SWV_API swv_trs_f swv_pivot_chain_to_trs_f(const swv_pivot_chain_f *chain);
SWV_API swv_trs_d swv_pivot_chain_to_trs_d(const swv_pivot_chain_d *chain);
SWV_API void swv_pivot_chain_to_trs_n_f(swv_trs_f *out, size_t out_stride,
                                        const swv_pivot_chain_f *chains, size_t chains_stride,
                                        size_t count);
SWV_API void swv_pivot_chain_to_trs_n_d(swv_trs_d *out, size_t out_stride,
                                        const swv_pivot_chain_d *chains, size_t chains_stride,
                                        size_t count);

/** The chain as a matrix. Whole multiples of 90 degrees add no rounding error.
 *  An invalid order gives NaN in the upper three rows. */
SWV_API swv_mat4_f swv_pivot_chain_to_mat4_f(const swv_pivot_chain_f *chain);
SWV_API swv_mat4_d swv_pivot_chain_to_mat4_d(const swv_pivot_chain_d *chain);
SWV_API void swv_pivot_chain_to_mat4_n_f(swv_mat4_f *out, size_t out_stride,
                                         const swv_pivot_chain_f *chains, size_t chains_stride,
                                         size_t count);
SWV_API void swv_pivot_chain_to_mat4_n_d(swv_mat4_d *out, size_t out_stride,
                                         const swv_pivot_chain_d *chains, size_t chains_stride,
                                         size_t count);

/** What lies between a node and its mesh: T * R * S, with R in the order SWV_EXTRINSIC_XYZ.
 *  The mesh is placed by world * geometric; the node's children never see it. */
typedef struct swv_geometric_transform_f {
    swv_vec3_f translation, rotation_deg, scaling;
} swv_geometric_transform_f;

typedef struct swv_geometric_transform_d {
    swv_vec3_d translation, rotation_deg, scaling;
} swv_geometric_transform_d;

/** The geometric transform as a matrix. Whole multiples of 90 degrees add no rounding error. */
SWV_API swv_mat4_f swv_geometric_transform_to_mat4_f(const swv_geometric_transform_f *geometric);
SWV_API swv_mat4_d swv_geometric_transform_to_mat4_d(const swv_geometric_transform_d *geometric);
SWV_API void swv_geometric_transform_to_mat4_n_f(swv_mat4_f *out, size_t out_stride,
                                                 const swv_geometric_transform_f *geometric,
                                                 size_t geometric_stride, size_t count);
SWV_API void swv_geometric_transform_to_mat4_n_d(swv_mat4_d *out, size_t out_stride,
                                                 const swv_geometric_transform_d *geometric,
                                                 size_t geometric_stride, size_t count);

SWV_END_DECLS

#endif
