/** @file
 *  The meshes of a scene, with their skins and blend shapes, the same for every file format.
 *
 *  A mesh has points, which hold positions, and polygons, which are runs of corners. Each corner
 *  names a point and has attributes of its own. Every index has been checked and every number is
 *  finite. Values are in the file's own axes and unit, and front faces run counter-clockwise.
 *
 *  The scene owns these structs, and later versions may append fields: use them only through the
 *  pointers that the scene gives. That is why their lists are arrays of pointers. */
#ifndef SWIVEL_SCENE_MESH_H
#define SWIVEL_SCENE_MESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "error.h"
#include "pose.h"
#include "scene.h"
#include "status.h"
#include "trs.h"
#include "types.h"

SWV_BEGIN_DECLS

/** A value for each corner: that of corner c starts at values[width * indices[c]]. A corner that
 *  the file gives no value has zeros, except that a glTF colour is then opaque white. */
typedef struct swv_mesh_attribute {
    const char *name; /**< May be empty. */
    size_t width, value_count;
    const double *values;
    /** One per corner. It is the mesh's corner_points itself where values go by point. */
    const uint32_t *indices;
} swv_mesh_attribute;

/** One target of a morph: deltas for some or all of the points. */
typedef struct swv_morph_shape {
    const char *name;
    double full_weight; /**< The channel's weight at which this shape is fully on; usually 1. */
    size_t count;
    const uint32_t *points; /**< The point of each delta; NULL if there is one for every point. */
    const swv_vec3_d *position_deltas;
    /** Added to the normal and tangent of each of the point's corners. Either may be NULL. */
    const swv_vec3_d *normal_deltas, *tangent_deltas;
} swv_morph_shape;

/** The shapes that one weight drives, by rising full_weight. All but the last are in-betweens. */
typedef struct swv_mesh_morph {
    const char *name;
    size_t shape_count;
    const swv_morph_shape *const *shapes;
} swv_mesh_morph;

/** The joints that move each point. Point p has the entries from starts[p] up to starts[p + 1].
 *  Weights are as stored, and need not sum to 1. */
typedef struct swv_mesh_weights {
    const uint32_t *starts;
    const uint32_t *joints; /**< Indices into the arrays of a node's skin. */
    const double *weights;
    /** Per point, from 0 for linear to 1 for dual-quaternion skinning. NULL if all are linear. */
    const double *dual_shares;
} swv_mesh_weights;

/** Geometry that any number of nodes may share. */
typedef struct swv_scene_mesh {
    const char *name;
    /** NULL, or why the data could not be read; the mesh is then empty and cannot be posed. */
    const char *unavailable;

    size_t point_count;
    const swv_vec3_d *points;
    size_t corner_count;
    const uint32_t *corner_points;
    /** Polygon p has the corners from polygon_starts[p] up to polygon_starts[p + 1]. One of fewer
     *  than three is a point or a line, and has no triangle. */
    size_t polygon_count;
    const uint32_t *polygon_starts;
    /** Three corners per triangle, polygon by polygon: n - 2 triangles for n corners. */
    size_t triangle_count;
    const uint32_t *triangle_corners;

    const swv_mesh_attribute *normals;  /**< x, y, z, not normalised; or NULL. */
    const swv_mesh_attribute *tangents; /**< x, y, z and the bitangent's sign; or NULL. */
    size_t uv_set_count;
    const swv_mesh_attribute *const *uv_sets; /**< u, v, with v = 0 at the image's bottom. */
    size_t color_set_count;
    const swv_mesh_attribute *const *color_sets; /**< Red, green, blue, alpha. */

    /** Per polygon, a bit for each smoothing group that it is in; or NULL. */
    const uint32_t *polygon_smoothing;
    /** Per corner, whether the edge from it to the polygon's next corner is smooth; or NULL. */
    const bool *edge_smoothing;
    /** Per polygon, an index into a node's materials; NULL if all are 0. Nodes differ, so it may be
     *  material_count or more: the polygon then has no material on that node. */
    const uint32_t *polygon_materials;

    const swv_mesh_weights *weights; /**< NULL if the mesh is not made for a skin. */
    size_t morph_count;
    const swv_mesh_morph *const *morphs;
} swv_scene_mesh;

/** Joint j takes a point to the scene by world[joint_nodes[j]] * inverse_binds[j] * G, where G is
 *  the anchor's stored geometric transform. A point with no weight follows the anchor's
 *  geometry_world. */
typedef struct swv_scene_skin {
    size_t joint_count;
    const uint32_t *joint_nodes;
    const swv_mat4_d *inverse_binds;
    size_t anchor; /**< The node that the skin was bound to. In glTF, it is the node itself. */
} swv_scene_skin;

/** A mesh as one node shows it. */
typedef struct swv_mesh_instance {
    const swv_scene_mesh *mesh;
    size_t mesh_index;
    size_t material_count;
    const char *const *material_names;
    const swv_scene_skin *skin;     /**< NULL, or else the mesh has weights. */
    const uint32_t *morph_channels; /**< For each of the mesh's morphs, its blend channel. */
    /** With glTF's GPU instancing, the mesh is shown once for each of these, and not on its own.
     *  Each leads from the mesh to the node's space. They do not apply to a skinned mesh. */
    size_t copy_count;
    const swv_trs_d *copies;
} swv_mesh_instance;

/** The number of meshes; 0 if the scene was loaded with SWV_LOAD_SKIP_MESHES. */
SWV_IO_API size_t swv_scene_mesh_count(const swv_scene *scene);

/** A mesh, or NULL for an index out of range. */
SWV_IO_API const swv_scene_mesh *swv_scene_mesh_at(const swv_scene *scene, size_t index);

/** What a node shows, or NULL if it has no mesh or is out of range. */
SWV_IO_API const swv_mesh_instance *swv_scene_node_mesh(const swv_scene *scene, size_t node);

/** Blend channels are the weights that drive morphs, numbered across the scene. */
SWV_IO_API size_t swv_scene_blend_channel_count(const swv_scene *scene);

/** A channel's name, or NULL for one out of range. */
SWV_IO_API const char *swv_scene_blend_channel_name(const swv_scene *scene, size_t channel);

/** A channel's stored weight, where 1 is 100%; it is not clamped. 0 for one out of range. */
SWV_IO_API double swv_scene_blend_channel_weight(const swv_scene *scene, size_t channel);

/** The caller's buffers for swv_scene_pose_mesh. */
typedef struct swv_posed_mesh {
    uint32_t struct_size; /**< sizeof(swv_posed_mesh), or 0 for the fields of version 1. */
    /** Set by the call: the node or the change of frame mirrors the mesh, so each polygon's corners
     *  must be reversed for it to keep its side. For a skin, its joints decide, by weight. */
    bool flips_winding;
    swv_vec3_d *positions; /**< One per point. */
    /** One per corner, of unit length or zero. May be NULL; untouched if the mesh has none. */
    swv_vec3_d *normals;
    void *scratch; /**< Needs no alignment. May be NULL where no bytes are needed. */
    size_t scratch_size;
    size_t copy; /**< Which of an instance's copies to pose. It needs struct_size. */
} swv_posed_mesh;

/** The bytes of scratch that posing a node's mesh needs; 0 with no skin and no morph. */
SWV_IO_API size_t swv_scene_pose_mesh_scratch_size(const swv_scene *scene, size_t node);

/** Poses a node's mesh in world space, in the pose's frame: morphs first, then the skin, or else
 *  geometry_world. pose must be of this scene. Allocates nothing and only reads the scene and the
 *  pose, so threads with buffers of their own may share both. Fails with:
 *
 *  SWV_ERR_NOT_FOUND    the node has no mesh
 *  SWV_ERR_UNSUPPORTED  the mesh is unavailable
 *  SWV_ERR_CAPACITY     the scratch is too small
 *  SWV_ERR_ARGUMENT     a required pointer is NULL, or the pose is not evaluated
 *  SWV_ERR_NOT_FINITE   a position overflows; in this case alone the buffers have been written */
SWV_IO_API swv_status swv_scene_pose_mesh(swv_posed_mesh *out, const swv_scene *scene,
                                          const swv_pose *pose, size_t node, swv_error *error);

SWV_END_DECLS

#endif
