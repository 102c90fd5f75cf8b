/* The job that changes a scene, and then writes it. */
#include "fuzz/jobs.h"
#include "fuzz/promise.h"

enum { STEPS = 3, KINDS = SWV_EDIT_IN_PLACE - SWV_EDIT_TRANSLATE + 1 };

/* The file's names choose the steps, so that a fuzzer can steer them. */
static unsigned hash_names(const swv_scene *scene)
{
    unsigned hash = 0;
    for (size_t node = 0; node < swv_scene_node_count(scene); node++)
        for (const char *at = swv_scene_node_name(scene, node); *at; at++)
            hash = 31 * hash + (unsigned char)*at;
    return hash;
}

static size_t pick(unsigned *state, size_t count)
{
    *state = *state * 1103515245U + 12345U;
    return count > 0 ? (*state >> 16) % count : 0;
}

/* NULL if the step cannot be done. */
static swv_scene *take_step(unsigned *state, const swv_scene *scene, const swv_scene *clips)
{
    const size_t count = swv_scene_node_count(scene);
    swv_edit step = {
        .vector = {1, -2, 3}, .angle = 1, .clips = clips, .start = 0.1, .end = 0.7, .name = "New"};
    step.kind = SWV_EDIT_TRANSLATE + (int32_t)pick(state, KINDS);
    step.space = (swv_space)pick(state, 2);
    step.pivot = (swv_pivot_place)pick(state, 3);
    step.parent = (int32_t)pick(state, count + 1) - 1;
    const size_t item =
        pick(state, step.kind < SWV_EDIT_ADD_CLIPS ? count : swv_scene_animation_count(scene));
    step.items = &item;
    step.item_count = 1;
    swv_scene *edited = NULL;
    swv_error error = {0};
    PROMISE(succeeded(swv_scene_edit(&edited, scene, &step, &error), &error) == (edited != NULL));
    return edited;
}

void edit(const job *work)
{
    unsigned state = hash_names(work->scene) + work->flags[0] + 2U * work->flags[1];
    job next = *work;
    swv_scene *owned = NULL;
    for (int step = 0; step < STEPS; step++) {
        swv_scene *edited = take_step(&state, next.scene, work->scene);
        if (!edited)
            continue;
        promise_scene(edited);
        swv_scene_free(owned);
        next.scene = owned = edited;
    }
    convert(&next);
    swv_scene_free(owned);
}
