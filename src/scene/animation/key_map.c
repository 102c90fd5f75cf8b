#include "scene/animation/key_map.h"

#include <swivel/mat4.h>
#include <swivel/quat.h>

#include "math/frame/y_up.h"
#include "math/vector/packed.h"

enum { WIDEST = 4 };

swvi_key_map swvi_key_map_identity(void)
{
    swvi_key_map map = {.translation = swv_mat4_identity_d(),
                        .scale = swv_mat4_identity_d(),
                        .before = swv_quat_identity_d(),
                        .after = swv_quat_identity_d()};
    (void)swv_frame_change_between(&map.change, frame_y_up(1), frame_y_up(1));
    return map;
}

void swvi_reframe_key(double *value, swv_track_kind kind, const swv_frame_change *change)
{
    if (kind == SWV_TRACK_ROTATION) {
        const swv_quat_d q = swv_reframe_quat_d(quat_at(value), change);
        memcpy(value, &q, sizeof q);
    } else if (kind != SWV_TRACK_WEIGHT) {
        const swv_vec3_d v = kind == SWV_TRACK_SCALE ? swv_reframe_scale_d(vec3_at(value), change)
                                                     : swv_reframe_point_d(vec3_at(value), change);
        memcpy(value, &v, sizeof v);
    }
}

static void map_value(double *value, swv_track_kind kind, bool is_tangent, const swvi_key_map *map)
{
    swvi_reframe_key(value, kind, &map->change);
    if (kind == SWV_TRACK_ROTATION) {
        const swv_quat_d q =
            swv_quat_mul_d(swv_quat_mul_d(map->before, quat_at(value)), map->after);
        memcpy(value, &q, sizeof q);
        return;
    }
    const swv_mat4_d *matrix = kind == SWV_TRACK_SCALE ? &map->scale : &map->translation;
    const swv_vec3_d v = is_tangent ? swv_mat4_transform_direction_d(matrix, vec3_at(value))
                                    : swv_mat4_transform_point_d(matrix, vec3_at(value));
    memcpy(value, &v, sizeof v);
}

swv_trs_d swvi_key_map_trs(const swvi_key_map *map, const swv_trs_d *trs)
{
    swv_trs_d mapped = *trs;
    map_value((double *)&mapped.translation, SWV_TRACK_TRANSLATION, false, map);
    map_value((double *)&mapped.rotation, SWV_TRACK_ROTATION, false, map);
    map_value((double *)&mapped.scale, SWV_TRACK_SCALE, false, map);
    mapped.rotation = swv_quat_normalize_d(mapped.rotation);
    return mapped;
}

/* What a map does to the unit vectors and to zero tells it from any other. */
typedef struct recipe {
    uint64_t values, count, parts;
    double images[WIDEST + 1][WIDEST];
} recipe;

/* Returns whether the map changes anything. */
static bool find_images(recipe *out, swv_track_kind kind, const swvi_key_map *map)
{
    bool changes = false;
    for (size_t i = 0; i <= WIDEST; i++) {
        double unit[WIDEST + 1] = {0};
        unit[i] = 1;
        map_value(unit, kind, i < WIDEST, map);
        for (size_t k = 0; k < WIDEST; k++) {
            out->images[i][k] = unit[k] + 0.0; /* -0 would have other bytes */
            changes |= unit[k] != (i == k ? 1 : 0);
        }
    }
    return changes;
}

swv_status swvi_map_track(swvi_plain_track *track, swvi_key_mapper *mapper, const swvi_key_map *map)
{
    swv_sampler_d *keys = &track->sampler;
    const size_t parts = swvi_sampler_parts(keys), width = swvi_sampler_width(keys);
    const size_t count = keys->count * parts;
    recipe key = {.values = (uintptr_t)keys->values, .count = count, .parts = parts};
    if (!find_images(&key, keys->kind, map))
        return SWV_OK;
    bool is_new = false;
    mapper->made.value_size = sizeof(double *);
    double **made = (double **)swvi_catalog_enter(&is_new, &mapper->made, &key, sizeof key);
    if (made && is_new)
        *made = SWVI_ARENA_COPY(mapper->arena, double, keys->values, count *width);
    if (!made || !*made)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; is_new && i < count; i++)
        map_value(*made + i * width, keys->kind, i % parts != parts / 2, map);
    keys->values = *made;
    track->origin.marks |= SWVI_CHANGED;
    return SWV_OK;
}
