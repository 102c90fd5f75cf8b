/* How things look, in glTF's terms. A scene carries these from a reader to a writer, and does not
 * interpret them. */
#ifndef SWIVEL_SCENE_LOOK_H
#define SWIVEL_SCENE_LOOK_H

#include <swivel/vec3.h>

#include "scene/origin.h"
#include "support/text/span.h"

typedef struct swvi_image {
    const char *paths[2]; /* from the model's folder, and on its author's disk; with slashes */
    swvi_text bytes;      /* data is NULL until they are read */
    bool was_sought;      /* by the load */
} swvi_image;

typedef enum swvi_map_use {
    SWVI_MAP_COLOR,
    SWVI_MAP_OPACITY,
    SWVI_MAP_ROUGHNESS,
    SWVI_MAP_METALNESS,
    SWVI_MAP_EMISSION,
    SWVI_MAP_NORMAL,
    SWVI_MAP_OCCLUSION,
    SWVI_MAP_COUNT
} swvi_map_use;

/* It is sampled at offset + rotation * scale * uv, with v = 0 at the image's bottom. */
typedef struct swvi_texture {
    const swvi_image *image;
    const char *uv_set;
    bool clamps[2];
    double offset[2], scale[2], rotation;
} swvi_texture;

typedef enum swvi_alpha_mode {
    SWVI_ALPHA_AS_NEEDED,
    SWVI_ALPHA_OPAQUE,
    SWVI_ALPHA_MASK,
    SWVI_ALPHA_BLEND
} swvi_alpha_mode;

/* A map takes the place of its colour or number. Weights multiply either. */
typedef struct swvi_material {
    const char *name;
    swvi_origin origin; /* with one, nothing else is filled in */
    swv_vec3_d color, emission;
    double color_weight, emission_weight, opacity, roughness, metalness, normal_scale;
    swvi_alpha_mode alpha_mode;
    double alpha_cutoff;
    bool is_double_sided;
    bool maps_gloss;     /* its map of roughness holds 1 minus that */
    bool has_other_maps; /* which glTF has no place for */
    const swvi_texture *maps[SWVI_MAP_COUNT];
} swvi_material;

/* White, opaque and matt. */
static inline swvi_material swvi_plain_material(const char *name)
{
    return (swvi_material){
        name,         .color = {1, 1, 1}, .color_weight = 1, .emission_weight = 1,
        .opacity = 1, .roughness = 1,     .normal_scale = 1, .alpha_cutoff = 0.5};
}

/* Cones are from the axis to the edge, in radians. */
typedef struct swvi_beam {
    swv_vec3_d color;
    double intensity, inner_cone, outer_cone;
    double range; /* in the unit of the file; 0 for none */
} swvi_beam;

/* What a user has attached to a node: a text, a switch or up to four numbers. */
typedef struct swvi_property {
    const struct swvi_property *next;
    const char *name, *text;
    bool is_switch;
    size_t count;
    double numbers[4];
} swvi_property;

/* The nodes that a camera or light looks at, and takes its up from; or -1. */
typedef struct swvi_gaze {
    int32_t target, up;
    double roll; /* in radians */
} swvi_gaze;

#endif
