/** @file
 *  All the meshes of a scene, posed in world space: their sizes, or an OBJ or glTF file of them.
 *
 *  These calls take memory for one mesh at a time from the scene's allocator. They fail as
 *  swv_scene_pose_mesh does, and with SWV_ERR_MEMORY, SWV_ERR_LIMIT or SWV_ERR_CANCELLED. */
#ifndef SWIVEL_SCENE_BAKE_H
#define SWIVEL_SCENE_BAKE_H

#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "convert.h"
#include "error.h"
#include "output.h"
#include "pose.h"
#include "scene.h"
#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** How to bake. Zero is the default of every field, and a NULL pointer means all the defaults. */
typedef struct swv_scene_bake_options {
    uint32_t struct_size; /**< sizeof(swv_scene_bake_options), or 0 for the fields of version 1. */
    /** Takes the place of swv_load_options.max_items for this call. */
    uint64_t max_items;
    swv_progress progress;
    /** Hears of images and maps that a glTF file leaves out. It needs struct_size. */
    swv_convert_report report;
} swv_scene_bake_options;

/** Of a posed mesh's points, used by a polygon or not, in all its copies. The centroid is their
 *  mean. */
typedef struct swv_mesh_extent {
    swv_vec3_d min, max, centroid;
} swv_mesh_extent;

/** Writes one extent per node of the scene: zeros for a node with no mesh or no points. A failure
 *  may leave `out` partly written. */
SWV_IO_API swv_status swv_scene_mesh_extents(swv_mesh_extent *out, const swv_scene *scene,
                                             const swv_pose *pose,
                                             const swv_scene_bake_options *options,
                                             swv_error *error);

/** Writes Wavefront OBJ in the pose's frame: an object for each visible node with a mesh, holding
 *  its points, its polygons, and its normals and first UV set if it has them. Mirrored polygons are
 *  reversed, so that they keep their side. Also fails with SWV_ERR_IO. */
SWV_IO_API swv_status swv_scene_write_obj(const swv_output *output, const swv_scene *scene,
                                          const swv_pose *pose,
                                          const swv_scene_bake_options *options, swv_error *error);

/** Writes glTF 2.0 in the pose's frame, as SWV_FORMAT_GLTF_BINARY or SWV_FORMAT_GLTF_TEXT: a
 *  top-level node for each node of the chosen scene that has a mesh. It has no transform, but for a
 *  translation where floats would lose the mesh's shape. Normals, UVs, colours, materials and
 *  visibility are kept, and mirrored triangles reversed. The whole file is made in memory. Also
 *  fails with SWV_ERR_IO, and with SWV_ERR_NOT_FINITE for a position beyond float. */
SWV_IO_API swv_status swv_scene_write_posed_gltf(const swv_output *output, swv_format format,
                                                 const swv_scene *scene, const swv_pose *pose,
                                                 const swv_scene_bake_options *options,
                                                 swv_error *error);

SWV_END_DECLS

#endif
