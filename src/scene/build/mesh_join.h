/* Several meshes as one. */
#ifndef SWIVEL_SCENE_BUILD_MESH_JOIN_H
#define SWIVEL_SCENE_BUILD_MESH_JOIN_H
#include "scene/scene.h"

/* Its arrays are new, in the arena. It has the first part's name, and no weights or morphs. Sets of
 * UVs and colours go by their place. Fails, with no message, for memory or with SWV_ERR_LIMIT. */
swv_status swvi_join_meshes(swv_scene_mesh *out, swvi_arena *arena, const swv_scene_mesh *parts,
                            size_t count);

/* Adds the weights and morphs of the instances' meshes to such a mesh, and gives `out` its skin and
 * channels. */
swv_status swvi_join_deformers(swv_mesh_instance *out, swv_scene_mesh *mesh, swvi_arena *arena,
                               const swv_mesh_instance *parts, size_t count);

#endif
