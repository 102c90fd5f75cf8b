/* A mesh as engines draw it: vertices with one value of each attribute, and lists of indices. */
#ifndef SWIVEL_SCENE_DRAWABLE_DRAWABLE_H
#define SWIVEL_SCENE_DRAWABLE_DRAWABLE_H

#include <swivel/bake.h>
#include <swivel/scene_mesh.h>

#include "support/memory.h"

#define SWVI_NO_CORNER UINT32_MAX

/* The attributes that a transform or a morph moves. */
enum { SWVI_POSITION, SWVI_NORMAL, SWVI_TANGENT, SWVI_MOVED_COUNT };

static inline const swv_vec3_d *swvi_shape_deltas(const swv_morph_shape *shape, size_t which)
{
    return which == SWVI_POSITION ? shape->position_deltas
           : which == SWVI_NORMAL ? shape->normal_deltas
                                  : shape->tangent_deltas;
}

/* The points, lines or triangles of one material slot. */
typedef struct swvi_draw_part {
    uint32_t slot, polygon_size;
    uint32_t *indices; /* NULL for all the vertices in turn */
    size_t index_count;
} swvi_draw_part;

/* Vertices are ordered by point, and every point has at least one, used by a polygon or not. */
typedef struct swvi_drawable {
    const swv_scene_mesh *mesh; /* with at least one point */
    swvi_arena *arena;
    size_t count;
    uint32_t *starts;    /* point p has the vertices from starts[p] up to starts[p + 1] */
    uint32_t *corners;   /* a corner of each vertex, or SWVI_NO_CORNER */
    uint32_t *of_corner; /* the vertex of each corner */
    /* Packed. Directions have unit length, and there are no tangents without normals. */
    swv_vertices_d vertices;
    swv_morph_target_d *targets; /* each has rising indices, and at least one */
    swvi_draw_part *parts;
    size_t target_count, part_count;
} swvi_drawable;

/* Start from {.mesh, .arena}. Corners merge where their point and, in float, their
 * attributes are the same. Fails with SWV_ERR_MEMORY, or as swv_bake_mesh_transform does. */
swv_status swvi_drawable_make(swvi_drawable *drawable);

/* An attribute's value for each vertex, or NULL if out of memory. Zero where it has no corner. */
double *swvi_drawable_values(const swvi_drawable *drawable, const swv_mesh_attribute *attribute);

/* For a mesh with polygon_smoothing or edge_smoothing. */
swv_status swvi_smoothed_normals(swv_mesh_attribute *out, swvi_arena *arena,
                                 const swv_scene_mesh *mesh);

/* There is a target for each shape of each morph, in order. */
size_t swvi_target_count(const swv_scene_mesh *mesh);

/* The full shape has its morph's name, which is what animators see; in-betweens have their own. */
static inline const char *swvi_target_name(const swv_mesh_morph *morph, size_t shape)
{
    return shape + 1 == morph->shape_count ? morph->name : morph->shapes[shape]->name;
}

/* How a mesh's joints become those of another skin. */
typedef struct swvi_joint_map {
    const uint32_t *joints; /* for each joint of the scene's skin */
    size_t source_count;    /* of those */
    size_t joint_count;     /* in the other skin */
    uint32_t fallback;      /* the joint of points with no weight, if there are any */
} swvi_joint_map;

/* Four joints and weights for each vertex in each set: the arrays hold one set after another. */
typedef struct swvi_influences {
    size_t set_count;
    uint32_t *joints;
    double *weights; /* floats, falling, whose sum is 1 */
} swvi_influences;

swv_status swvi_drawable_influences(swvi_influences *influences, const swvi_drawable *drawable,
                                    const swvi_joint_map *skin);

/* These three take a mesh with weights. The first gives the most above zero that one point has. */
size_t swvi_most_weights(const swv_scene_mesh *mesh);
swv_status swvi_identity_joints(swvi_joint_map *out, swvi_arena *arena, const swv_scene_mesh *mesh);
swv_status swvi_heaviest_weights(swv_mesh_weights *out, swvi_arena *arena,
                                 const swv_scene_mesh *mesh, size_t most);

/* Whether a point has no weight above zero. */
bool swvi_is_weightless(const swv_mesh_weights *weights, size_t point);

/* Steps of swvi_drawable_make. */
swv_status swvi_merge_corners(swvi_drawable *drawable);
swv_status swvi_spread_shapes(swvi_drawable *drawable);
swv_status swvi_list_parts(swvi_drawable *drawable);

#endif
