#include "scene/edit/paths.h"

#include <math.h>

#include <swivel/mat4.h>

#include "math/matrix/axes.h"

/* Keys keep to this share of their values. */
static const double ROUNDING = 1e-10;

static swv_status find_modes(swvi_paths *paths, const swv_animation *animation)
{
    swvi_walker *walker = &paths->walker;
    if (animation)
        (void)swvi_reach_find(&walker->reach, animation, SIZE_MAX);
    else
        swvi_reach_everything(&walker->reach);
    swvi_plan_scalings(walker, animation);
    for (size_t i = 0; i < walker->reach.nodes.count; i++) {
        const uint32_t node = walker->reach.nodes.items[i];
        if (walker->scalings[node].mode != SWV_INHERIT_PLAIN)
            paths->modes[node] = paths->scene->nodes.inherit_modes[node];
    }
    return swvi_walker_blame(walker, swvi_walker_spend(walker, walker->reach.nodes.count),
                             "animation", swv_animation_name(animation));
}

swv_status swvi_paths_begin(swvi_paths *paths, swvi_build *build, const swv_scene *scene,
                            swv_progress observer)
{
    const size_t count = scene->nodes.count;
    *paths = (swvi_paths){build, scene,
                          .modes = SWVI_ARENA_NEW(&build->scratch, swv_inherit_mode, count),
                          .climb = SWVI_ARENA_NEW(&build->scratch, int32_t, count),
                          .fitted = {.heap = build->scratch.heap, .item_size = sizeof(double)}};
    SWVI_TRY(swvi_walker_begin(&paths->walker, &build->scratch, scene, &build->report));
    if (!paths->modes || !paths->climb)
        return SWV_ERR_MEMORY;
    paths->walker.progress = (swvi_progress){.observer = observer, .total = 1};
    for (size_t node = 0; node < count; node++)
        paths->modes[node] = SWV_INHERIT_PLAIN;
    for (size_t i = 0; scene->nodes.inherit_modes && i <= scene->animations.count; i++)
        SWVI_TRY(find_modes(paths, swv_scene_animation_at(scene, i)));
    return SWV_OK;
}

void swvi_paths_release(swvi_paths *paths)
{
    swvi_walker_release(&paths->walker);
    swvi_array_release(&paths->fitted);
}

swv_status swvi_undo(swv_mat4_d *out, const swv_mat4_d *matrix)
{
    const double size = fmax(longest_axis(matrix), 1);
    SWVI_TRY(swv_mat4_inverse_affine_d(out, matrix));
    return longest_axis(out) * size < 1e10 ? SWV_OK : SWV_ERR_SINGULAR;
}

swv_mat4_d swvi_own_matrix(const swv_scene *scene, size_t node, swvi_moment moment)
{
    const swv_mat4_d *matrix = swvi_matrix_in_force(scene, node, moment);
    if (matrix)
        return *matrix;
    const swv_trs_d local = swvi_node_local_at(scene, node, moment);
    return swv_trs_to_mat4_d(&local);
}

/* Lists the path from the bottom up, and then the ancestors whose scales it undoes. Returns the
 * length of all that. */
static size_t climb(size_t *path_length, const swvi_paths *paths, int32_t top, int32_t node)
{
    const int32_t *parents = paths->scene->nodes.parents;
    size_t count = 0;
    for (; node != top; node = parents[node])
        paths->climb[count++] = node;
    *path_length = count;
    for (; count > 0 && paths->modes[paths->climb[count - 1]] != SWV_INHERIT_PLAIN;
         node = parents[node])
        paths->climb[count++] = node;
    return count;
}

/* As in swv_inherit_state. */
typedef struct scales {
    swv_vec3_d inherited, total;
} scales;

/* The node as a plain child. Moves the scales on from its parent's to its own. */
static swv_mat4_d plain_matrix(scales *above, const swvi_paths *paths, size_t node,
                               swvi_moment moment)
{
    const swv_vec3_d ones = {1, 1, 1};
    const swv_inherit_mode mode = paths->modes[node];
    const swv_mat4_d *matrix = swvi_matrix_in_force(paths->scene, node, moment);
    if (matrix) {
        *above = (scales){ones, ones};
        return *matrix;
    }
    const swv_trs_d local = swvi_node_local_at(paths->scene, node, moment);
    swv_trs_d outer = swv_trs_identity_d(), inner = local;
    if (mode != SWV_INHERIT_PLAIN &&
        swv_trs_pair_without_inherit_d(&outer, &inner, &local, mode, above->total,
                                       above->inherited) != SWV_OK)
        inner = swv_trs_without_inherit_d(&local, mode, above->total, above->inherited, NULL);
    if (mode != SWV_INHERIT_COMPENSATE)
        above->inherited = mode == SWV_INHERIT_PLAIN ? ones : above->total;
    above->total = swv_vec3_mul_d(above->inherited, local.scale);
    const swv_mat4_d own = swv_trs_to_mat4_d(&inner), helper = swv_trs_to_mat4_d(&outer);
    return mode == SWV_INHERIT_PLAIN ? own : swv_mat4_mul_d(&helper, &own);
}

swv_mat4_d swvi_path_matrix(const swvi_paths *paths, int32_t top, int32_t node, swvi_moment moment)
{
    swv_mat4_d product = swv_mat4_identity_d();
    scales above = {{1, 1, 1}, {1, 1, 1}};
    size_t length = 0;
    for (size_t i = climb(&length, paths, top, node); i-- > 0;) {
        const swv_mat4_d local = plain_matrix(&above, paths, (size_t)paths->climb[i], moment);
        if (i < length)
            product = swv_mat4_mul_d(&product, &local);
    }
    return product;
}

void swvi_paths_clear(swvi_paths *paths)
{
    paths->walker.members.count = 0;
    paths->cost = 0;
}

swv_status swvi_paths_add(swvi_paths *paths, const swv_animation *animation, int32_t top,
                          int32_t node)
{
    size_t length = 0;
    const size_t count = climb(&length, paths, top, node);
    for (size_t i = 0; i < count; i++) {
        const swvi_driven *driven = swvi_animation_find_node(animation, (size_t)paths->climb[i]);
        if (driven)
            SWVI_TRY(swvi_walker_add_member(&paths->walker, driven));
    }
    paths->cost += count;
    return swvi_walker_spend(&paths->walker, count);
}

swvi_clip swvi_whole_clip(const swv_animation *animation)
{
    const swvi_key_range keys = swvi_animation_key_range(animation);
    return (swvi_clip){
        animation, .span = {fmin(animation->start, keys.start), fmax(animation->end, keys.end), 0}};
}

swv_status swvi_paths_line(swvi_timeline *out, swvi_paths *paths, const swvi_clip *clip)
{
    return swvi_walker_mixed_line(out, &paths->walker, clip, paths->cost);
}

swv_status swvi_paths_keep(swvi_track_list *list, swvi_paths *paths, swvi_channel channel,
                           size_t target, swvi_origin origin, const double *unless)
{
    const size_t width = swv_track_width(channel.kind);
    channel.tolerance = ROUNDING;
    for (size_t i = 0; channel.kind == SWV_TRACK_TRANSLATION && i < channel.line->count * width;
         i++) {
        const double *value =
            (const double *)((const char *)channel.values + i / width * channel.stride);
        channel.tolerance = fmax(i > 0 ? channel.tolerance : 0, ROUNDING * fabs(value[i % width]));
    }
    swvi_fit fit;
    SWVI_TRY(swvi_fit_channel(&fit, &paths->fitted, &channel));
    if (unless && swvi_fit_snap(&fit, unless, channel.tolerance))
        return SWV_OK;
    swvi_arena *arena = &paths->build->scene->arena;
    fit.keys.times = SWVI_ARENA_COPY(arena, double, fit.keys.times, fit.keys.count);
    fit.keys.values = SWVI_ARENA_COPY(arena, double, fit.keys.values, fit.keys.count *width);
    if (!fit.keys.times || !fit.keys.values)
        return SWV_ERR_MEMORY;
    return swvi_list_track(list, paths->build,
                           (swvi_plain_track){target, swvi_sampler_of(&fit.keys), origin});
}
