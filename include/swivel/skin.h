/** @file
 *  Linear, dual-quaternion and blended skinning, with any number of weights. */
#ifndef SWIVEL_SKIN_H
#define SWIVEL_SKIN_H

#include "dual_quat.h"
#include "status.h"
#include "vertices.h"

SWV_BEGIN_DECLS

/** A joint's matrix as dual-quaternion skinning blends it: a stretch, then a rigid motion. The
 *  stretch is a symmetric matrix, whose x column is then negated if scale.x is negative. */
typedef struct swv_dual_joint_f {
    swv_dual_quat_f motion;
    swv_vec3_f scale; /**< The stretch's diagonal. */
    swv_vec3_f shear; /**< Its entries xy, xz and yz. */
} swv_dual_joint_f;

typedef struct swv_dual_joint_d {
    swv_dual_quat_d motion;
    swv_vec3_d scale;
    swv_vec3_d shear;
} swv_dual_joint_d;

/** A posed skin. Zero it, then set what applies.
 *
 *  An influence is a joint index and a weight. Either each vertex has `influences` of them, side by
 *  side at its place in joints and weights, or vertex i has those from starts[i] up to
 *  starts[i + 1] of two packed arrays; `influences` and the two strides then play no part. */
typedef struct swv_skin_f {
    uint32_t struct_size;  /**< sizeof(swv_skin_f), or 0 for the fields of version 1. */
    uint32_t joint_size;   /**< Bytes in an index, which is unsigned: 1, 2 or 4. 0 means 4. */
    const void *joints;    /**< Aligned as one index is. */
    size_t joints_stride;  /**< Bytes from one vertex to the next. 0 repeats the first. */
    const float *weights;  /**< Of any sum: a vertex's weights are divided by theirs. */
    size_t weights_stride; /**< As joints_stride. */
    size_t influences;
    const uint32_t *starts; /**< NULL, or one more than there are vertices, never descending. */

    /** For each joint, the affine matrix from the unposed mesh to the result: as a rule its world
     *  matrix times its inverse bind matrix. */
    const swv_mat4_f *matrices;
    size_t joint_count;
    const swv_mat4_f *fallback; /**< Moves vertices whose weights sum to 0. NULL is the identity. */

    /** NULL for linear skinning. Otherwise swv_dual_joint_from_mat4_n of matrices. */
    const swv_dual_joint_f *dual_joints;
    /** With dual_joints, b for each vertex: it gets (1 - b) * linear + b * dual. NULL means 1. */
    const float *dual_shares;
    size_t dual_shares_stride;
} swv_skin_f;

typedef struct swv_skin_d {
    uint32_t struct_size;
    uint32_t joint_size;
    const void *joints;
    size_t joints_stride;
    const double *weights;
    size_t weights_stride;
    size_t influences;
    const uint32_t *starts;

    /** For each joint, the affine matrix from the unposed mesh to the result: as a rule its world
     *  matrix times its inverse bind matrix. */
    const swv_mat4_d *matrices;
    size_t joint_count;
    const swv_mat4_d *fallback;

    /** NULL for linear skinning. Otherwise swv_dual_joint_from_mat4_n of matrices. */
    const swv_dual_joint_d *dual_joints;
    /** With dual_joints, b for each vertex: it gets (1 - b) * linear + b * dual. NULL means 1. */
    const double *dual_shares;
    size_t dual_shares_stride;
} swv_skin_d;

/** Splits affine matrices for dual-quaternion skinning, with nothing lost. The motion has the
 *  nearest rotation, and x is the negative scale where a matrix mirrors. */
SWV_API void swv_dual_joint_from_mat4_n_f(swv_dual_joint_f *out, size_t out_stride,
                                          const swv_mat4_f *matrices, size_t matrices_stride,
                                          size_t count);
SWV_API void swv_dual_joint_from_mat4_n_d(swv_dual_joint_d *out, size_t out_stride,
                                          const swv_mat4_d *matrices, size_t matrices_stride,
                                          size_t count);

/** Skins count vertices, writing each attribute that out has. As in a batch, an array of out may be
 *  the same one of in.
 *
 *  Linear skinning averages the joints' matrices. Dual-quaternion skinning (Kavan et al., 2008)
 *  averages their stretches and their motions, each on the side of the vertex's heaviest joint, and
 *  so keeps the volume of a twisted limb. Either gives a vertex one matrix. Normals go through its
 *  inverse transpose; normals and tangents come out at unit length, or zero; a tangent's sign flips
 *  where the matrix mirrors. Numbers are not checked: NaN spreads to the vertices that use it.
 *
 *  Fails, before it writes anything, with
 *  - SWV_ERR_INDEX: an index is not below joint_count, even if its weight is 0;
 *  - SWV_ERR_UNSORTED: starts descend;
 *  - SWV_ERR_ARGUMENT: struct_size or joint_size is wrong, or an array that it needs is NULL. */
SWV_API swv_status swv_skin_vertices_f(const swv_vertices_f *out, const swv_const_vertices_f *in,
                                       size_t count, const swv_skin_f *skin);
SWV_API swv_status swv_skin_vertices_d(const swv_vertices_d *out, const swv_const_vertices_d *in,
                                       size_t count, const swv_skin_d *skin);

/** swv_skin_vertices for positions alone. */
SWV_API swv_status swv_skin_points_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *points,
                                     size_t points_stride, size_t count, const swv_skin_f *skin);
SWV_API swv_status swv_skin_points_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *points,
                                     size_t points_stride, size_t count, const swv_skin_d *skin);

/** A skin's influences, checked and normalised once, in memory of the caller's. It holds no
 *  pointer, so it may be copied, and any number of threads may read it. It is no file format. */
typedef struct swv_prepared_skin_f swv_prepared_skin_f;
typedef struct swv_prepared_skin_d swv_prepared_skin_d;

/** The bytes that swv_prepare_skin needs for count vertices. 0 for a skin that it would refuse. */
SWV_API size_t swv_prepared_skin_size_f(const swv_skin_f *skin, size_t count);
SWV_API size_t swv_prepared_skin_size_d(const swv_skin_d *skin, size_t count);

/** Copies the influences of count vertices into `size` bytes at out, which is aligned as malloc's
 *  memory is. Those of weight 0 are dropped. The skin needs its joint_count, but no matrices yet.
 *
 *  Fails as swv_skin_vertices does, or with
 *  - SWV_ERR_NOT_FINITE: a weight, or the sum of a vertex's, is not finite;
 *  - SWV_ERR_LIMIT: there are 2^32 influences or more;
 *  - SWV_ERR_CAPACITY: size is too small;
 *  - SWV_ERR_ARGUMENT: out is NULL. */
SWV_API swv_status swv_prepare_skin_f(swv_prepared_skin_f *out, size_t size, const swv_skin_f *skin,
                                      size_t count);
SWV_API swv_status swv_prepare_skin_d(swv_prepared_skin_d *out, size_t size, const swv_skin_d *skin,
                                      size_t count);

/** swv_skin_vertices for the count vertices from `first` on, with prepared influences in place of
 *  those of `pose`. The arrays of out and in, and dual_shares, start at vertex 0 whatever first is.
 *
 *  Fails, before it writes anything, with
 *  - SWV_ERR_INDEX: the range passes the last vertex, or pose has fewer joints than were prepared;
 *  - SWV_ERR_ARGUMENT: struct_size is wrong, or prepared or an array that it needs is NULL. */
SWV_API swv_status swv_prepared_skin_vertices_f(const swv_vertices_f *out,
                                                const swv_const_vertices_f *in, size_t first,
                                                size_t count, const swv_prepared_skin_f *prepared,
                                                const swv_skin_f *pose);
SWV_API swv_status swv_prepared_skin_vertices_d(const swv_vertices_d *out,
                                                const swv_const_vertices_d *in, size_t first,
                                                size_t count, const swv_prepared_skin_d *prepared,
                                                const swv_skin_d *pose);

SWV_END_DECLS

#endif
