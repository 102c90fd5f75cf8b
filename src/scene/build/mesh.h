/* What every reader needs to fill a mesh. Results go in the scene's arena; `temporary` need only
 * last for the call. */
#ifndef SWIVEL_SCENE_BUILD_MESH_H
#define SWIVEL_SCENE_BUILD_MESH_H

#include <swivel/polygon.h>
#include <swivel/scene_mesh.h>

#include "scene/build/build.h"

static inline swv_scene_mesh swvi_empty_mesh(const char *name)
{
    static const uint32_t no_polygons[] = {0};
    return (swv_scene_mesh){.name = name, .polygon_starts = no_polygons};
}

/* A copy of one of a scene's meshes, which shares its arrays, or for NULL an empty one. */
swv_scene_mesh *swvi_new_mesh(swvi_arena *arena, const swv_scene_mesh *model);

/* Makes such a mesh the scene's last. It may be the NULL of a failed allocation. */
swv_status swvi_build_list_mesh(swvi_build *build, swv_scene_mesh *mesh);

/* Gives the scene this many more empty meshes, and each node an instance with no mesh. */
swv_status swvi_build_meshes(swvi_build *build, size_t count);

static inline swv_polygons swvi_mesh_polygons(const swv_scene_mesh *mesh)
{
    return (swv_polygons){mesh->corner_points, mesh->polygon_starts, mesh->polygon_count,
                          mesh->point_count};
}

/* Whether it has no open edge. */
bool swvi_mesh_is_closed(const swv_scene_mesh *mesh);

/* Sets the triangles from the points and polygons, whose indices the reader has checked. The
 * label names the mesh in a warning. */
swv_status swvi_build_triangles(swvi_build *build, swv_scene_mesh *mesh, const char *label,
                                swvi_arena *temporary);

/* Sets the tangents from directions and bitangents of width 3. The sign is 1 without bitangents or
 * normals. */
swv_status swvi_build_tangents(swvi_build *build, swv_scene_mesh *mesh,
                               const swv_mesh_attribute *directions,
                               const swv_mesh_attribute *bitangents);

/* The points that one joint moves. An entry with a weight of 0 is left out, whatever its point. */
typedef struct swvi_joint_points {
    size_t count;
    const int32_t *points;
    const double *weights;
} swvi_joint_points;

/* Turns weights listed by joint into weights listed by point. */
swv_status swvi_build_weights(swv_mesh_weights *out, swvi_build *build, size_t point_count,
                              const swvi_joint_points *joints, size_t joint_count);

/* Sets a morph's list to these shapes, which stay where they are, by rising full_weight. */
swv_status swvi_build_morph(swv_mesh_morph *morph, swvi_build *build, const swv_morph_shape *shapes,
                            size_t count);

#endif
