/* The inside of a scene. scene/build/build.h fills it. */
#ifndef SWIVEL_SCENE_SCENE_H
#define SWIVEL_SCENE_SCENE_H

#include <swivel/aim.h>

#include "scene/animation/animation.h"
#include "scene/nodes.h"
#include "scene/physics.h"
#include "support/report.h"

/* Every swv_scene_mesh of a scene or a collider starts one of these. */
typedef struct swvi_mesh {
    swv_scene_mesh shown;
    swvi_origin origin;
    double scale; /* from the lengths of its origin to its own */
} swvi_mesh;

static inline swvi_origin swvi_mesh_origin(const swv_scene_mesh *mesh)
{
    return ((const swvi_mesh *)mesh)->origin;
}

/* How often a node shows its mesh. */
static inline size_t swvi_copy_count(const swv_mesh_instance *instance)
{
    return instance->copies && !instance->skin ? instance->copy_count : 1;
}

/* One that the source has, but that moves none of the scene's meshes. It has no anchor. Its
 * inverse_binds are NULL where they cannot be read. */
typedef struct swvi_spare_skin {
    swv_scene_skin skin;
    swvi_origin origin;
} swvi_spare_skin;

typedef struct swvi_meshes {
    size_t count;
    swv_scene_mesh **items;
    size_t spare_skin_count;
    swvi_spare_skin *spare_skins;
} swvi_meshes;

typedef struct swvi_blend_channels {
    size_t count;
    const char **names;
    double *weights; /* as stored; 1 is 100% */
} swvi_blend_channels;

/* What its file has, and a scene cannot hold; joined by |. */
enum {
    SWVI_LACKS_CONSTRAINTS = 1,
    SWVI_LACKS_CACHES = 2,
    SWVI_LACKS_LOOK_KEYS = 4, /* of lenses, lights, materials and textures */
    SWVI_LACKS_LENS_SHIFT = 8,
    SWVI_LACKS_MATERIALS = 16 /* but for their names */
};

/* Where a scene came from. Any pointer may be NULL. */
typedef struct swvi_source {
    const void *file;     /* the format's own record of it, which origins refer to */
    double length_factor; /* from its lengths to the scene's */
    const char *path, *base_folder, *asset_root; /* for its side files */
    unsigned lacks;
    bool has_srgb_colors; /* on its vertices */
} swvi_source;

struct swv_scene {
    swvi_heap heap;
    swvi_arena arena;         /* owns all that the scene points to, but for what it shares */
    swvi_array content;       /* the bytes of its file, while they are needed */
    const swv_scene *base;    /* whose memory it shares, and keeps alive; or NULL */
    swv_load_options options; /* with the defaults filled in, and no pointer but the allocator */
    swv_format format;
    uint32_t format_version;
    swv_frame frame;
    swv_vec3_d offset; /* of the whole world, which no node holds */
    swv_aim_convention camera_aim, light_aim;
    swvi_nodes nodes;
    swvi_meshes meshes;
    swvi_blend_channels blend_channels;
    swvi_animations animations;
    swvi_physics physics;
    swvi_warnings warnings;
    swvi_source source;
};

static inline bool swvi_is_gltf(const swv_scene *scene)
{
    return scene->format == SWV_FORMAT_GLTF_BINARY || scene->format == SWV_FORMAT_GLTF_TEXT;
}

/* Which way a camera or a light points in its own space. */
static inline swv_aim swvi_node_aim(const swv_scene *scene, bool is_camera)
{
    return swv_aim_of(is_camera ? scene->camera_aim : scene->light_aim);
}

/* A scene that is allocated from heap and holds a copy of it. It starts as the base, which may be
 * NULL. NULL if out of memory. */
swv_scene *swvi_scene_create(swvi_heap *heap, const swv_scene *base);

#endif
