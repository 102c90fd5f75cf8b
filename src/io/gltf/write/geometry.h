/* One mesh as accessors, which any number of glTF meshes may then use. */
#ifndef SWIVEL_IO_GLTF_WRITE_GEOMETRY_H
#define SWIVEL_IO_GLTF_WRITE_GEOMETRY_H

#include <swivel/bake.h>

#include "io/gltf/write/vertices.h"

/* How a mesh's weights become those of a glTF skin. */
typedef struct gltf_joint_map {
    const uint32_t *joints; /* for each joint of the scene's skin */
    size_t source_count;    /* of those */
    size_t joint_count;     /* in the glTF skin */
    uint32_t fallback;      /* the joint of points with no weight, if there are any */
} gltf_joint_map;

typedef struct gltf_geometry_source {
    const swv_scene_mesh *mesh; /* with at least one point */
    bool reversed;              /* its triangles */
    const gltf_joint_map *skin; /* NULL to leave the weights out */
} gltf_geometry_source;

/* The points, lines or triangles of one material slot. */
typedef struct gltf_part {
    uint32_t slot, mode;
    uint32_t indices; /* GLTF_OUT_NONE for all the vertices in turn */
} gltf_part;

typedef struct gltf_attribute {
    const char *semantic;
    uint32_t set; /* GLTF_OUT_NONE for a semantic that has no number */
    uint32_t accessor;
} gltf_attribute;

enum { GLTF_MODE_POINTS = 0, GLTF_MODE_LINES = 1, GLTF_MODE_TRIANGLES = 4 };

/* The attributes that a transform or a morph moves. */
enum { GLTF_POSITION, GLTF_NORMAL, GLTF_TANGENT, GLTF_MOVED_COUNT };

static inline const char *swvi_gltf_moved_name(size_t which)
{
    static const char *const names[GLTF_MOVED_COUNT] = {"POSITION", "NORMAL", "TANGENT"};
    return names[which];
}

static inline const swv_vec3_d *swvi_gltf_deltas(const swv_morph_shape *shape, size_t which)
{
    return which == GLTF_POSITION ? shape->position_deltas
           : which == GLTF_NORMAL ? shape->normal_deltas
                                  : shape->tangent_deltas;
}

/* There is one for each shape of each morph, in order. */
typedef struct gltf_target {
    uint32_t accessors[GLTF_MOVED_COUNT];
} gltf_target;

typedef struct gltf_geometry {
    const swv_scene_mesh *mesh;
    gltf_attribute *attributes;
    gltf_part *parts;
    gltf_target *targets;
    size_t attribute_count, part_count, target_count;
} gltf_geometry;

swv_status swvi_gltf_out_geometry(gltf_geometry *geometry, gltf_out *out,
                                  const gltf_geometry_source *source);

/* Its steps. */

swv_status swvi_gltf_out_parts(gltf_geometry *geometry, gltf_out *out,
                               const gltf_vertices *vertices, bool reversed);

/* Each shape's offsets by vertex. Indices rise, and there is at least one. */
swv_status swvi_gltf_spread_shapes(swv_morph_target_d *targets, const gltf_vertices *vertices);

/* Four joints and weights for each vertex in each set: the arrays hold one set after another. */
typedef struct gltf_influences {
    size_t set_count;
    uint32_t *joints;
    double *weights; /* floats, falling, whose sum is 1 */
} gltf_influences;

swv_status swvi_gltf_spread_weights(gltf_influences *influences, const gltf_vertices *vertices,
                                    const gltf_joint_map *skin);

/* Whether a point has no weight that glTF can hold, which must be above zero. */
bool swvi_gltf_is_weightless(const swv_mesh_weights *weights, size_t point);

size_t swvi_gltf_target_count(const swv_scene_mesh *mesh);

#endif
