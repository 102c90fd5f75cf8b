/** @file
 *  Making a scene from your own data, or adding to one that is loaded.
 *
 *      swv_builder *builder = NULL;
 *      if (swv_builder_create(&builder, NULL, &error) == SWV_OK) {
 *          const size_t node = swv_builder_add_node(builder, "Crate", -1, SWV_NODE_EMPTY);
 *          swv_builder_attach(builder, node, swv_builder_add_mesh(builder, &crate), NULL);
 *          status = swv_builder_finish(&scene, builder, &error);
 *      }
 *
 *  The calls between those two return no status. The first fault is remembered, later calls do
 *  nothing, and swv_builder_finish reports it with the name of the item. They copy all that they
 *  are given. Numbers are in the scene's own axes and unit. A builder is for one thread at a time.
 */
#ifndef SWIVEL_BUILDER_H
#define SWIVEL_BUILDER_H

#include "io.h"
#include "scene_physics.h"
#include "stored_keys.h"

SWV_BEGIN_DECLS

/** A scene in the making. */
typedef struct swv_builder swv_builder;

/** Begins an empty scene. Of the options, which may be NULL, it takes the allocator, the limits and
 *  the frame, which needs struct_size and is glTF's by default. Fails with SWV_ERR_ARGUMENT,
 *  SWV_ERR_LIMIT or SWV_ERR_MEMORY. */
SWV_IO_API swv_status swv_builder_create(swv_builder **out, const swv_load_options *options,
                                         swv_error *error);

/** Begins with all that a scene has, under the same numbers. That scene does not change, and may
 *  be freed at any time. Fails in the same ways. */
SWV_IO_API swv_status swv_builder_create_from(swv_builder **out, const swv_scene *scene,
                                              swv_error *error);

/** Checks the scene and gives it, for swv_scene_free. The builder is freed whatever the result.
 *  Nodes keep their numbers if each parent was added before its children. Fails with:
 *
 *  SWV_ERR_ARGUMENT    a pointer is NULL, a value is invalid, or two things conflict
 *  SWV_ERR_INDEX       a number names no node, mesh, point, joint or animation
 *  SWV_ERR_NOT_FINITE  a number is infinite or NaN
 *  SWV_ERR_UNSORTED    a key is earlier than the one before it
 *  SWV_ERR_CYCLE       a node is its own ancestor
 *
 *  It also fails with SWV_ERR_LIMIT and SWV_ERR_MEMORY. */
SWV_IO_API swv_status swv_builder_finish(swv_scene **out, swv_builder *builder, swv_error *error);

/** Gives up a builder that is not finished. NULL is allowed. */
SWV_IO_API void swv_builder_free(swv_builder *builder);

/** Adds a node with the identity transform, and returns its number. The parent is -1 for the top
 *  level, and may be added later. A camera or light points along -z. */
SWV_IO_API size_t swv_builder_add_node(swv_builder *builder, const char *name, int32_t parent,
                                       swv_node_kind kind);

/** Sets a node's local transform, in that form. The rotation is normalised. */
SWV_IO_API void swv_builder_set_trs(swv_builder *builder, size_t node, const swv_trs_d *trs);

/** The same for an affine matrix, which may shear. Such a node can have no keys. */
SWV_IO_API void swv_builder_set_matrix(swv_builder *builder, size_t node, const swv_mat4_d *affine);

/** The same for a pivot chain. */
SWV_IO_API void swv_builder_set_chain(swv_builder *builder, size_t node,
                                      const swv_pivot_chain_d *chain);

/** Sets how a node takes its parent's scale. A node with a matrix is always a plain child. */
SWV_IO_API void swv_builder_set_inherit_mode(swv_builder *builder, size_t node,
                                             swv_inherit_mode mode);

/** Sets the transform that places a node's mesh, but not its children. */
SWV_IO_API void swv_builder_set_geometric_transform(swv_builder *builder, size_t node,
                                                    const swv_geometric_transform_d *geometric);

/** The values of one attribute, packed. With no indices there is one for each point, and
 *  value_count is not read. */
typedef struct swv_attribute_data {
    const double *values; /**< NULL for none. */
    size_t value_count;
    const uint32_t *indices; /**< The value of each corner, or NULL. */
} swv_attribute_data;

/** A blend shape: what is added to some of the points at a weight of 1. */
typedef struct swv_morph_data {
    const char *name;
    size_t count;
    const uint32_t *points; /**< The point of each delta; NULL if there is one for every point. */
    const swv_vec3_d *position_deltas;
    const swv_vec3_d *normal_deltas; /**< May be NULL. */
} swv_morph_data;

/** A mesh, in the terms of scene_mesh.h. All after the corners may be left at zero. */
typedef struct swv_mesh_data {
    uint32_t struct_size; /**< sizeof(swv_mesh_data), or 0 for the fields of version 1. */
    const char *name;
    size_t point_count;
    const swv_vec3_d *points;
    size_t corner_count;
    const uint32_t *corner_points;
    size_t polygon_count;
    /** polygon_count + 1 corners, from 0 up to corner_count. With NULL, each three corners are a
     *  triangle, and polygon_count is not read. */
    const uint32_t *polygon_starts;
    const uint32_t *polygon_materials; /**< For each polygon, an index into a node's materials. */
    swv_attribute_data normals;        /**< x, y, z. */
    swv_attribute_data tangents;       /**< x, y, z and the bitangent's sign. */
    size_t uv_set_count;
    const swv_attribute_data *uv_sets; /**< u, v, with v = 0 at the image's bottom. */
    size_t color_set_count;
    const swv_attribute_data *color_sets; /**< Red, green, blue, alpha. */
    /** For a skin: this many joints and weights for each point, one point after another. A weight
     *  of 0 is no influence, and weights need not sum to 1. */
    size_t influence_count;
    const uint32_t *joints;
    const double *weights;
    size_t morph_count;
    const swv_morph_data *morphs;
} swv_mesh_data;

/** Adds a mesh that any number of nodes may show, and returns its number. */
SWV_IO_API size_t swv_builder_add_mesh(swv_builder *builder, const swv_mesh_data *mesh);

/** How one node shows a mesh. Zero is the default of every field. */
typedef struct swv_attachment {
    uint32_t struct_size; /**< sizeof(swv_attachment), or 0 for the fields of version 1. */
    /** A mesh from a glTF file keeps its own materials if none are named. */
    size_t material_count;
    const char *const *material_names;
    /** The skin, for a mesh with weights. Its joints must have been added. */
    size_t joint_count;
    const size_t *joint_nodes;
    /** As in swv_scene_skin. With NULL the mesh is bound as it stands in the finished scene. */
    const swv_mat4_d *inverse_binds;
    const double *morph_weights; /**< One for each morph, or NULL for zeros. */
} swv_attachment;

/** Shows a mesh on a node that has none. how may be NULL. The node gets a blend channel for each
 *  morph, and empty joints become bones. */
SWV_IO_API void swv_builder_attach(swv_builder *builder, size_t node, size_t mesh,
                                   const swv_attachment *how);

/** Adds an animation, which runs from 0 to its last key, and returns its number. */
SWV_IO_API size_t swv_builder_add_animation(swv_builder *builder, const char *name);

/** Adds keys for a node's translation, rotation or scale, which the animation may not have yet.
 *  Under SWV_TRACK_WEIGHT, each value is the weights of all the morphs of the node's mesh, in
 *  order. A values_stride of 0 means that they are packed. */
SWV_IO_API void swv_builder_add_keys(swv_builder *builder, size_t animation, size_t node,
                                     const swv_sampler_d *keys);

/** Adds three curves, for x, y and z of one term of a node's pivot chain or geometric transform. A
 *  curve with no keys leaves its number as stored. The animation must be one that this builder
 *  added. */
SWV_IO_API void swv_builder_add_curves(swv_builder *builder, size_t animation, size_t node,
                                       swv_term term, const swv_curve_d *curves);

/** One shape of a node's rigid body. */
typedef struct swv_collider_data {
    uint32_t struct_size; /**< sizeof(swv_collider_data), or 0 for the fields of version 1. */
    swv_shape_d shape;
    size_t mesh;              /**< For a hull or a mesh shape: its points and triangles. */
    const swv_mat4_d *offset; /**< From the shape's space to the node's; NULL for the identity. */
    /** NULL for swv_body_default_d. A node has one body, so its first collider's counts. */
    const swv_body_d *body;
} swv_collider_data;

/** Adds a collider to a node. It is written as BLENDER_physics. */
SWV_IO_API void swv_builder_add_collider(swv_builder *builder, size_t node,
                                         const swv_collider_data *collider);

SWV_END_DECLS

#endif
