/* What the steps that turn primitives into one scene mesh share. */
#ifndef SWIVEL_IO_GLTF_READ_MESH_READER_H
#define SWIVEL_IO_GLTF_READ_MESH_READER_H

#include "io/gltf/document/accessor.h"
#include "scene/build/mesh.h"

/* Primitives with the same positions, weights and targets share one run of the mesh's points. */
typedef struct gltf_primitive {
    gltf_value object;
    gltf_accessor positions;
    size_t first_point;
    bool owns_points; /* it is the first with that run */
    size_t first_corner, corner_count;
    size_t first_normal, first_tangent; /* as in gltf_run */
    bool restarts;
} gltf_primitive;

typedef struct gltf_mesh_reader {
    gltf_document *document;
    swvi_arena *kept;       /* the scene's */
    const double **decoded; /* by accessor: its numbers in the scene, once a mesh has them */
    /* The rest is for one mesh. */
    swvi_arena temporary;
    swv_scene_mesh *mesh;
    gltf_primitive *primitives; /* those that have points */
    size_t primitive_count;
} gltf_mesh_reader;

/* Set `set` of an attribute: NAME_set, or for the first set plain NAME. key is room for the name,
 * which the value points to. */
enum { GLTF_ATTRIBUTE_KEY_SIZE = 40 };
gltf_value swvi_gltf_attribute(char *key, gltf_value primitive, const char *name, size_t set);

/* A vertex's JOINTS_set and WEIGHTS_set, which 1.0 spells in the singular. */
static inline const char *swvi_gltf_joints_name(const gltf_document *document)
{
    return document->version == 1 ? "JOINT" : "JOINTS";
}

static inline const char *swvi_gltf_weights_name(const gltf_document *document)
{
    return document->version == 1 ? "WEIGHT" : "WEIGHTS";
}

/* An accessor with one element for each of the primitive's vertices. */
swv_status swvi_gltf_vertex_accessor(gltf_accessor *out, const gltf_mesh_reader *reader,
                                     const gltf_primitive *primitive, gltf_value reference,
                                     unsigned types);

/* An accessor's numbers in the scene's arena, decoded once however many meshes use them. */
swv_status swvi_gltf_shared_reals(const double **out, const gltf_mesh_reader *reader,
                                  const gltf_accessor *accessor);

/* Writes a VEC3 for each of a primitive's vertices into its run of *points, an array by point. The
 * first call makes that array, with zeros in the other runs. */
swv_status swvi_gltf_fill_points(const swv_vec3_d **points, gltf_mesh_reader *reader,
                                 const gltf_primitive *primitive, gltf_value reference);

/* Fills the shape's count, points and deltas from target `index` of each primitive. Leaves it alone
 * if the target is stored densely, or changes many of the points. */
swv_status swvi_gltf_read_sparse_shape(swv_morph_shape *shape, gltf_mesh_reader *reader,
                                       size_t index);

/* The steps, in order. meshes are indices of the file's meshes, whose primitives are joined. */
swv_status swvi_gltf_read_points(gltf_mesh_reader *reader, const size_t *meshes, size_t count);
swv_status swvi_gltf_read_polygons(gltf_mesh_reader *reader);
swv_status swvi_gltf_read_attributes(gltf_mesh_reader *reader);
swv_status swvi_gltf_read_morphs(gltf_mesh_reader *reader, gltf_value mesh);
/* *joints_needed is one more than the highest joint that has weight. */
swv_status swvi_gltf_read_weights(size_t *joints_needed, gltf_mesh_reader *reader);

#endif
