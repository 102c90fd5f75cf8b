/* The jobs that give numbers. */
#include <math.h>
#include <stdlib.h>

#include "fuzz/jobs.h"
#include "fuzz/promise.h"

bool evaluate_pose(swv_pose *pose, const swv_scene *scene, const swv_pose_options *moment)
{
    swv_error error = {0};
    if (!succeeded(swv_pose_evaluate_with(pose, moment, &error), &error)) {
        PROMISE(!swv_pose_world(pose));
        return false;
    }
    const size_t count = swv_scene_node_count(scene);
    const swv_trs_d *local = swv_pose_local(pose);
    PROMISE(ALL_FINITE(swv_pose_world(pose), count));
    PROMISE(ALL_FINITE(swv_pose_geometry_world(pose), count));
    PROMISE(ALL_FINITE(local, count));
    PROMISE(all_finite(swv_pose_blend_weights(pose), swv_scene_blend_channel_count(scene)));
    for (size_t i = 0; i < count; i++)
        PROMISE(is_unit(swv_quat_dot_d(local[i].rotation, local[i].rotation)));
    return true;
}

/* Each buffer has just the size that is asked for, so that a sanitizer sees any overrun. */
static void pose_mesh(const job *work, size_t node, const swv_scene_mesh *mesh)
{
    const size_t scratch_size = swv_scene_pose_mesh_scratch_size(work->scene, node);
    swv_posed_mesh posed = {.positions = malloc(mesh->point_count * sizeof(swv_vec3_d)),
                            .normals = malloc(mesh->corner_count * sizeof(swv_vec3_d)),
                            .scratch = malloc(scratch_size),
                            .scratch_size = scratch_size};
    swv_error error = {0};
    if (succeeded(swv_scene_pose_mesh(&posed, work->scene, work->pose, node, &error), &error)) {
        PROMISE(ALL_FINITE(posed.positions, mesh->point_count));
        for (size_t i = 0; mesh->normals && i < mesh->corner_count; i++) {
            const swv_vec3_d n = posed.normals[i];
            PROMISE(is_unit(swv_vec3_dot_d(n, n)) || (n.x == 0 && n.y == 0 && n.z == 0));
        }
    }
    free(posed.positions);
    free(posed.normals);
    free(posed.scratch);
}

void pose_meshes(const job *work)
{
    for (size_t node = 0; node < swv_scene_node_count(work->scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(work->scene, node);
        if (instance)
            pose_mesh(work, node, instance->mesh);
    }
}

static void place_bodies(const job *work)
{
    swv_bodies *bodies = NULL;
    swv_error error = {0};
    const swv_bodies_options options = {.engine =
                                            work->flags[0] ? SWV_ENGINE_GODOT : SWV_ENGINE_ODE};
    if (!succeeded(swv_scene_place_bodies(&bodies, work->scene, work->pose, &options, &error),
                   &error))
        return;
    for (size_t i = 0; i < swv_bodies_part_count(bodies); i++) {
        const swv_body_part *part = swv_bodies_part(bodies, i);
        PROMISE(ALL_FINITE(&swv_bodies_at(bodies, part->body)->pose, 1) &&
                ALL_FINITE(&part->mass, 1));
        PROMISE(ALL_FINITE(part->points, part->point_count));
        for (size_t k = 0; k < 3 * part->triangle_count; k++)
            PROMISE(part->triangles[k] < part->point_count);
    }
    swv_bodies_free(bodies);
}

void place_colliders(const job *work)
{
    place_bodies(work);
    for (size_t i = 0; i < swv_scene_collider_count(work->scene); i++) {
        swv_placed_collider placed = {0};
        swv_error error = {0};
        if (!succeeded(swv_scene_place_collider(&placed, work->scene, work->pose, i, &error),
                       &error))
            continue;
        const swv_placement_d *placement = &placed.placement;
        PROMISE(ALL_FINITE(&placed.world, 1) && ALL_FINITE(&placed.bounding_box, 1));
        PROMISE(ALL_FINITE(&placement->pose, 1) && ALL_FINITE(&placement->stretch, 1));
        PROMISE(swv_shape_check_d(&placement->shape) == SWV_OK);
        PROMISE(!isnan(placement->error) && !isnan(placement->residual));
    }
}

static void promise_track(const swv_track_d *track)
{
    PROMISE(track->count > 0 && all_finite(track->times, track->count));
    PROMISE(all_finite(track->values, track->count * swv_track_width(track->kind)));
    for (size_t i = 1; i < track->count; i++)
        PROMISE(track->times[i - 1] < track->times[i]);
}

void bake_keys(const job *work)
{
    const double loose = work->flags[0] ? 0 : 0.05;
    const swv_bake_keys_options options = {
        .frame = work->moment.frame, .tolerance = {loose, loose, loose}, .weight_tolerance = loose};
    swv_baked_keys *keys = NULL;
    swv_error error = {0};
    if (!succeeded(
            swv_scene_bake_keys(&keys, work->scene, work->moment.animation, &options, &error),
            &error))
        return;
    for (size_t i = 0; i < swv_scene_node_count(work->scene); i++) {
        const swv_baked_node *node = swv_baked_keys_node(keys, i);
        promise_track(&node->translation);
        promise_track(&node->rotation);
        promise_track(&node->scale);
        PROMISE(isfinite(node->residual) && isfinite(node->residual_time));
        const swv_quat_d turn = swv_baked_node_evaluate(node, work->moment.time).rotation;
        PROMISE(is_unit(swv_quat_dot_d(turn, turn)));
    }
    for (size_t i = 0; i < swv_scene_blend_channel_count(work->scene); i++)
        promise_track(swv_baked_keys_weight(keys, i));
    swv_baked_keys_free(keys);
}

static void check(const swv_scene *scene)
{
    swv_findings *findings = NULL;
    swv_error error = {0};
    if (!succeeded(swv_scene_check(&findings, scene, &error), &error))
        return;
    for (size_t i = 0; i < swv_findings_count(findings); i++) {
        const swv_finding *finding = swv_findings_at(findings, i);
        PROMISE(finding->node < swv_scene_node_count(scene));
        PROMISE(!isnan(finding->size) && isfinite(finding->time));
    }
    swv_findings_free(findings);
}

static void explain(const job *work, size_t node)
{
    swv_explanation *explanation = NULL;
    swv_error error = {0};
    if (!succeeded(swv_scene_explain(&explanation, work->scene, node, work->moment.animation,
                                     work->moment.time, &error),
                   &error))
        return;
    const size_t count = swv_explanation_step_count(explanation);
    PROMISE(count > 0 && swv_explanation_step_at(explanation, count - 1)->node == node);
    for (size_t i = 0; i < count; i++) {
        const swv_explained_node *step = swv_explanation_step_at(explanation, i);
        PROMISE(ALL_FINITE(&step->world, 1) && ALL_FINITE(&step->local, 1));
        for (size_t term = 0; term < step->term_count; term++)
            PROMISE(all_finite(step->terms[term]->values, step->terms[term]->count));
    }
    swv_explanation_free(explanation);
}

void check_and_explain(const job *work)
{
    check(work->scene);
    const size_t count = swv_scene_node_count(work->scene);
    if (count > 0)
        explain(work, work->flags[0] ? count - 1 : count / 2);
}

void compare_with_itself(const job *work)
{
    swv_comparison *comparison = NULL;
    swv_error error = {0};
    if (!succeeded(swv_scene_compare(&comparison, work->scene, work->scene, NULL, &error), &error))
        return;
    PROMISE(comparison->scene_size > 0 && isfinite(comparison->scene_size));
    PROMISE(comparison->difference_count == 0);
    swv_comparison_free(comparison);
}
