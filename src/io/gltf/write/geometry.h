/* One mesh as accessors, which any number of glTF meshes may then use. */
#ifndef SWIVEL_IO_GLTF_WRITE_GEOMETRY_H
#define SWIVEL_IO_GLTF_WRITE_GEOMETRY_H

#include "io/gltf/write/document.h"
#include "scene/drawable/drawable.h"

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

static inline const char *swvi_gltf_moved_name(size_t which)
{
    static const char *const names[SWVI_MOVED_COUNT] = {"POSITION", "NORMAL", "TANGENT"};
    return names[which];
}

/* There is one for each shape of each morph, in order. */
typedef struct gltf_target {
    uint32_t accessors[SWVI_MOVED_COUNT];
} gltf_target;

typedef struct gltf_geometry {
    const swv_scene_mesh *mesh;
    gltf_attribute *attributes;
    gltf_part *parts;
    gltf_target *targets;
    size_t attribute_count, part_count, target_count;
} gltf_geometry;

/* The mesh needs a point. With no skin, its weights are left out. */
swv_status swvi_gltf_out_geometry(gltf_geometry *geometry, gltf_out *out,
                                  const swv_scene_mesh *mesh, const swvi_joint_map *skin);

#endif
