/* Curves of visibility, as steps. A node is shown where its curve is above zero. */
#include "io/fbx/animation/tracks.h"
#include "support/sort.h"

typedef struct steps {
    double *times, *values;
    size_t count;
} steps;

static void add_step(steps *all, double time, double value)
{
    const double shown = value > 0;
    if (all->count > 0 && all->values[all->count - 1] == shown)
        return;
    all->times[all->count] = time;
    all->values[all->count++] = shown;
}

/* A curve that leaves zero shows its node from the next frame on. */
static void find_steps(steps *out, const swv_curve_d *curve, double frame)
{
    for (size_t i = 0; i < curve->count; i++) {
        const swv_curve_key_d *key = &curve->keys[i];
        add_step(out, key->time, key->value);
        if (i + 1 < curve->count && key->time + 1.5 * frame < key[1].time)
            add_step(out, key->time + frame,
                     swv_curve_evaluate_d(curve, key->time / 2 + key[1].time / 2));
    }
}

static int by_node_then_top_layer(const void *left, const void *right)
{
    const swvi_track *a = left, *b = right;
    if (a->target != b->target)
        return a->target < b->target ? -1 : 1;
    return (a->layer < b->layer) - (a->layer > b->layer);
}

static swv_status add_track(swv_animation *animation, swvi_other_track *tracks, swvi_build *build,
                            const swvi_track *track)
{
    const swv_curve_d *curve = &track->signals[0].curve;
    const swv_scene *scene = build->scene;
    double *numbers = swvi_arena_allocate(&build->scene->arena, curve->count, 4 * sizeof *numbers);
    if (!numbers)
        return SWV_ERR_MEMORY;
    steps found = {numbers, numbers + 2 * curve->count, 0};
    find_steps(&found, curve, 1 / swv_scene_frame_rate(scene));
    const bool is_hidden = scene->nodes.flags[track->target] & SWVI_HIDDEN;
    if (found.count > 1 || (found.values[0] == 0) != is_hidden)
        tracks[animation->other_track_count++] = (swvi_other_track){
            {track->target, .sampler = {found.times, found.values, sizeof(double), found.count,
                                        SWV_TRACK_WEIGHT, SWV_INTERPOLATION_STEP}},
            .is_visibility = true};
    return SWV_OK;
}

swv_status swvi_fbx_add_visibility(swv_animation *animation, fbx_animation_reader *reader)
{
    swvi_build *build = reader->document->file->build;
    swvi_track *switches = reader->switches.items;
    const size_t count = reader->switches.count;
    swvi_other_track *tracks = SWVI_ARENA_NEW(&build->scene->arena, swvi_other_track, count);
    reader->switches.count = 0;
    animation->other_tracks = tracks;
    swvi_sort(switches, count, sizeof *switches, by_node_then_top_layer);
    for (size_t i = 0, done = SIZE_MAX; tracks && i < count; i++) {
        if (switches[i].target == done || switches[i].signals[0].curve.count == 0 ||
            build->scene->nodes.roles[switches[i].target] == SWVI_ROLE_VIEWPORT)
            continue;
        done = switches[i].target;
        SWVI_TRY(add_track(animation, tracks, build, &switches[i]));
    }
    return tracks ? SWV_OK : SWV_ERR_MEMORY;
}
