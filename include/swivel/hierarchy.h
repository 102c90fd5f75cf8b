/** @file
 *  World matrices of whole hierarchies, and the way back to local transforms.
 *
 *  Nodes are packed arrays in which parents come first: parent[i] < i, or -1 for a root.
 *  swv_hierarchy_sort() finds such an order. Nothing recurses, so any depth works. The evaluating
 *  calls fail with SWV_ERR_INDEX for a parent below -1 or past the last node evaluated, with
 *  SWV_ERR_UNSORTED for any other parent[i] >= i, and with SWV_ERR_LIMIT past INT32_MAX nodes.
 *  Local rotations are normalised. Their numbers are not checked: a NaN spreads to the node's
 *  descendants. */
#ifndef SWIVEL_HIERARCHY_H
#define SWIVEL_HIERARCHY_H

#include "status.h"
#include "trs.h"

SWV_BEGIN_DECLS

/** world[i] = world[parent[i]] * local[i]. */
SWV_API swv_status swv_hierarchy_world_f(swv_mat4_f *world, const swv_trs_f *local,
                                         const int32_t *parent, size_t count);
SWV_API swv_status swv_hierarchy_world_d(swv_mat4_d *world, const swv_trs_d *local,
                                         const int32_t *parent, size_t count);

/** The same for the count nodes from first on. The arrays still start at node 0, and the parents
 *  before first are read from world. */
SWV_API swv_status swv_hierarchy_world_range_f(swv_mat4_f *world, const swv_trs_f *local,
                                               const int32_t *parent, size_t first, size_t count);
SWV_API swv_status swv_hierarchy_world_range_d(swv_mat4_d *world, const swv_trs_d *local,
                                               const int32_t *parent, size_t first, size_t count);

/** The same from local matrices, which may shear. world may be local itself. */
SWV_API swv_status swv_hierarchy_world_from_mat4_f(swv_mat4_f *world, const swv_mat4_f *local,
                                                   const int32_t *parent, size_t count);
SWV_API swv_status swv_hierarchy_world_from_mat4_d(swv_mat4_d *world, const swv_mat4_d *local,
                                                   const int32_t *parent, size_t count);

/** local[i] = world[parent[i]]^-1 * world[i], for affine matrices. local may be world itself.
 *  Also fails with SWV_ERR_SINGULAR if a node that has children has no inverse, and with
 *  SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_hierarchy_local_mat4_f(swv_mat4_f *local, const swv_mat4_f *world,
                                              const int32_t *parent, size_t count);
SWV_API swv_status swv_hierarchy_local_mat4_d(swv_mat4_d *local, const swv_mat4_d *world,
                                              const int32_t *parent, size_t count);

/** The same as TRS, by swv_mat4_to_trs_f(). mirrors has a hint for each node and residuals receives
 *  a value for each; both may be NULL. A node is fitted under its parent's given world matrix, so
 *  shear that one loses is not made up for in its children. local must not overlap world. */
SWV_API swv_status swv_hierarchy_local_f(swv_trs_f *local, const swv_mat4_f *world,
                                         const int32_t *parent, size_t count,
                                         const swv_mirror *mirrors, float *residuals);
SWV_API swv_status swv_hierarchy_local_d(swv_trs_d *local, const swv_mat4_d *world,
                                         const int32_t *parent, size_t count,
                                         const swv_mirror *mirrors, double *residuals);

/** How a node takes its parent's scale; the values are those of FBX's InheritType. In every mode
 *  the node's origin lands where the parent's world matrix puts its translation. */
typedef int32_t swv_inherit_mode;
enum {
    /** RrSs: the parent's scale acts along the node's own axes, so it adds no shear. */
    SWV_INHERIT_CHILD_AXES = 0,
    /** RSrs: the plain product of matrices. */
    SWV_INHERIT_PLAIN = 1,
    /** Rrs: as RrSs, but without the parent's own scale (Maya's segment scale compensation). */
    SWV_INHERIT_COMPENSATE = 2
};

/** What a node hands down to its children besides its world matrix, whose 3x3 part is
 *  basis * diag(scale). Keeping the factors apart needs no division, so zero scales work. */
typedef struct swv_inherit_state_f {
    swv_mat3_f basis;           /**< The 3x3 part before the node's scale. */
    swv_vec3_f inherited_scale; /**< What the node took from its parent, along its own axes. */
    swv_vec3_f scale;           /**< inherited_scale times the node's own scale. */
} swv_inherit_state_f;

typedef struct swv_inherit_state_d {
    swv_mat3_d basis;
    swv_vec3_d inherited_scale;
    swv_vec3_d scale;
} swv_inherit_state_d;

/** World matrices with an inherit mode for each node. state is filled as well, one per node.
 *  Also fails with SWV_ERR_ARGUMENT for a value that is no mode. */
SWV_API swv_status swv_hierarchy_world_inherit_f(swv_mat4_f *world, swv_inherit_state_f *state,
                                                 const swv_trs_f *local, const int32_t *parent,
                                                 const swv_inherit_mode *inherit, size_t count);
SWV_API swv_status swv_hierarchy_world_inherit_d(swv_mat4_d *world, swv_inherit_state_d *state,
                                                 const swv_trs_d *local, const int32_t *parent,
                                                 const swv_inherit_mode *inherit, size_t count);

/** The same for the count nodes from first on. The arrays still start at node 0, and the parents
 *  before first are read from world and state. */
SWV_API swv_status swv_hierarchy_world_inherit_range_f(
    swv_mat4_f *world, swv_inherit_state_f *state, const swv_trs_f *local, const int32_t *parent,
    const swv_inherit_mode *inherit, size_t first, size_t count);
SWV_API swv_status swv_hierarchy_world_inherit_range_d(
    swv_mat4_d *world, swv_inherit_state_d *state, const swv_trs_d *local, const int32_t *parent,
    const swv_inherit_mode *inherit, size_t first, size_t count);

/** The TRS that, as a plain child, has the world matrix that local has under an inherit mode.
 *  The two scales are those of the parent's swv_inherit_state. A value that is no mode counts as
 *  plain. The rotation is normalised here.
 *
 *  Scales keep their signs from one time to the next, and a zero scale loses no rotation. Shear is
 *  dropped and goes to residual, as in swv_mat4_to_trs_f(). Where the node would have to undo a
 *  zero scale no matrix will do: that scale is left in force, and residual receives 1. */
SWV_API swv_trs_f swv_trs_without_inherit_f(const swv_trs_f *local, swv_inherit_mode mode,
                                            swv_vec3_f parent_scale,
                                            swv_vec3_f parent_inherited_scale, float *residual);
SWV_API swv_trs_d swv_trs_without_inherit_d(const swv_trs_d *local, swv_inherit_mode mode,
                                            swv_vec3_d parent_scale,
                                            swv_vec3_d parent_inherited_scale, double *residual);

/** The same with no loss, as two plain nodes. outer is a helper that only undoes the parent's
 *  scale. inner is its child, and keeps local's rotation as it is, so both move as smoothly as
 *  local and the parent do. Under the plain mode, outer is the identity and inner is local. Fails
 *  with SWV_ERR_SINGULAR where a scale to undo is zero, or too small to invert. */
SWV_API swv_status swv_trs_pair_without_inherit_f(swv_trs_f *outer, swv_trs_f *inner,
                                                  const swv_trs_f *local, swv_inherit_mode mode,
                                                  swv_vec3_f parent_scale,
                                                  swv_vec3_f parent_inherited_scale);
SWV_API swv_status swv_trs_pair_without_inherit_d(swv_trs_d *outer, swv_trs_d *inner,
                                                  const swv_trs_d *local, swv_inherit_mode mode,
                                                  swv_vec3_d parent_scale,
                                                  swv_vec3_d parent_inherited_scale);

/** Orders nodes so that parents come first, in linear time. A node moves only to get ahead of a
 *  descendant, so sorted input stays as it is.
 *
 *  order[k] receives the old index of the node at place k, and sorted_parent[k] the place of its
 *  parent. scratch has room for count values; on success it holds each old index's new place.
 *  The four arrays must not overlap.
 *
 *  Fails with SWV_ERR_INDEX for a parent outside -1 to count - 1, with SWV_ERR_CYCLE for a node
 *  that is its own ancestor, and with SWV_ERR_LIMIT for a count above INT32_MAX. In the first two
 *  cases bad_node, unless NULL, receives such a node's index. */
SWV_API swv_status swv_hierarchy_sort(int32_t *order, int32_t *sorted_parent, int32_t *scratch,
                                      const int32_t *parent, size_t count, size_t *bad_node);

SWV_END_DECLS

#endif
