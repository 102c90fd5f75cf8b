#include <swivel/explain.h>

#include <swivel/pose.h>
#include <swivel/vec3.h>

#include "scene/pose/within.h"
#include "scene/scene.h"
#include "support/result.h"

enum { MOST_TERMS = 12 };

struct swv_explanation {
    size_t step_count;
    swv_explained_node *steps;
};

typedef struct term_list {
    size_t count;
    swv_explained_term items[MOST_TERMS];
} term_list;

static void add_vector(term_list *list, const char *name, const char *symbol, swv_vec3_d v,
                       double identity)
{
    if (v.x != identity || v.y != identity || v.z != identity)
        list->items[list->count++] = (swv_explained_term){name, symbol, 3, {v.x, v.y, v.z}, NULL};
}

static void add_angles(term_list *list, const char *name, const char *symbol, swv_vec3_d degrees,
                       swv_euler_order order)
{
    const size_t index = list->count;
    add_vector(list, name, symbol, degrees, 0);
    if (list->count > index)
        list->items[index].order = swv_euler_order_name(order);
}

static void add_chain(term_list *list, const swvi_node_terms *terms)
{
    const swv_pivot_chain_d *chain = &terms->chain;
    add_vector(list, "translation", "T", chain->translation, 0);
    add_vector(list, "rotation_offset", "Roff", chain->rotation_offset, 0);
    add_vector(list, "rotation_pivot", "Rp", chain->rotation_pivot, 0);
    add_angles(list, "pre_rotation_deg", "Rpre", chain->pre_rotation_deg, SWV_EXTRINSIC_XYZ);
    add_angles(list, "rotation_deg", "R", chain->rotation_deg, chain->order);
    add_angles(list, "post_rotation_deg", "Rpost", chain->post_rotation_deg, SWV_EXTRINSIC_XYZ);
    add_vector(list, "scaling_offset", "Soff", chain->scaling_offset, 0);
    add_vector(list, "scaling_pivot", "Sp", chain->scaling_pivot, 0);
    add_vector(list, "scaling", "S", chain->scaling, 1);

    const swv_geometric_transform_d *geometric = &terms->geometric;
    add_vector(list, "geometric_translation", "Gt", geometric->translation, 0);
    add_angles(list, "geometric_rotation_deg", "Gr", geometric->rotation_deg, SWV_EXTRINSIC_XYZ);
    add_vector(list, "geometric_scaling", "Gs", geometric->scaling, 1);
}

static void add_trs(term_list *list, const swv_trs_d *trs)
{
    const swv_quat_d q = trs->rotation;
    add_vector(list, "translation", "T", trs->translation, 0);
    if (q.x != 0 || q.y != 0 || q.z != 0)
        list->items[list->count++] =
            (swv_explained_term){"rotation", "R", 4, {q.x, q.y, q.z, q.w}, NULL};
    add_vector(list, "scale", "S", trs->scale, 1);
}

static void add_matrix(term_list *list, const swv_mat4_d *matrix)
{
    const swv_mat4_d identity = swv_mat4_identity_d();
    swv_explained_term term = {.name = "matrix", .symbol = "M", .count = 16};
    bool differs = false;
    for (size_t i = 0; i < term.count; i++) {
        term.values[i] = matrix->m[i];
        differs |= matrix->m[i] != identity.m[i];
    }
    if (differs)
        list->items[list->count++] = term;
}

static swv_status list_terms(swv_explained_node *step, swvi_arena *arena, const swv_scene *scene,
                             swvi_moment moment)
{
    term_list list = {0};
    const swv_mat4_d *matrix = swv_scene_node_matrix(scene, step->node);
    const swvi_driven *driven = swvi_animation_find_node(moment.animation, step->node);
    if (swv_scene_node_chain(scene, step->node) && !(driven && driven->plain_track_count > 0)) {
        const swvi_node_terms terms = swvi_node_terms_at(scene, step->node, moment);
        add_chain(&list, &terms);
    } else if (matrix && !driven) {
        add_matrix(&list, matrix);
    } else {
        add_trs(&list, &step->local);
    }

    swv_explained_term *items = SWVI_ARENA_NEW(arena, swv_explained_term, list.count);
    const swv_explained_term **terms =
        SWVI_ARENA_NEW(arena, const swv_explained_term *, list.count);
    if (!items || !terms)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < list.count; i++) {
        items[i] = list.items[i];
        terms[i] = &items[i];
    }
    step->terms = terms;
    step->term_count = list.count;
    return SWV_OK;
}

static swv_explained_node place_step(const swv_scene *scene, const swv_pose *pose, size_t node)
{
    const swv_mat4_d *world = swv_pose_world(pose);
    const int32_t parent = scene->nodes.parents[node];
    const swv_vec3_d from =
        parent < 0 ? (swv_vec3_d){0, 0, 0} : swv_mat4_translation_d(&world[parent]);
    return (swv_explained_node){.node = node,
                                .inherit_mode = swvi_node_inherit_mode(&scene->nodes, node),
                                .local = swv_pose_local(pose)[node],
                                .offset =
                                    swv_vec3_sub_d(swv_mat4_translation_d(&world[node]), from),
                                .world = world[node],
                                .geometry_world = swv_pose_geometry_world(pose)[node]};
}

static swv_status add_steps(swv_explanation *out, const swv_scene *scene, const swv_pose *pose,
                            size_t node, swvi_moment moment)
{
    for (int32_t at = (int32_t)node; at >= 0; at = scene->nodes.parents[at])
        out->step_count++;
    out->steps = SWVI_ARENA_NEW(swvi_result_arena(out), swv_explained_node, out->step_count);
    if (!out->steps)
        return SWV_ERR_MEMORY;
    swv_explained_node *step = out->steps + out->step_count;
    for (int32_t at = (int32_t)node; at >= 0; at = scene->nodes.parents[at]) {
        *--step = place_step(scene, pose, (size_t)at);
        SWVI_TRY(list_terms(step, swvi_result_arena(out), scene, moment));
    }
    return SWV_OK;
}

static swv_status fill(swv_explanation *out, const swv_scene *scene, size_t node,
                       swvi_moment moment, swv_error *error)
{
    swv_pose *pose = NULL;
    swvi_arena scratch = {.heap = swvi_result_arena(out)->heap};
    SWVI_TRY(swvi_pose_within(&pose, &scratch, scene));
    const swv_pose_options options = {.animation = moment.animation, .time = moment.time};
    swv_status status = swv_pose_evaluate_with(pose, &options, error);
    if (status == SWV_OK)
        status = add_steps(out, scene, pose, node, moment);
    swvi_arena_release(&scratch);
    return status;
}

swv_status swv_scene_explain(swv_explanation **out, const swv_scene *scene, size_t node,
                             const swv_animation *animation, double time, swv_error *error)
{
    swvi_report report = {.error = error};
    if (!out || !scene)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "the output or the scene is NULL");
    if (node >= scene->nodes.count)
        return swvi_fail(&report, SWV_ERR_INDEX, NULL, "there is no node %zu", node);
    swvi_heap heap = scene->heap; /* a copy, as other threads may be reading the scene */
    swv_explanation *explanation = SWVI_RESULT_NEW(&heap, swv_explanation);
    const swvi_moment moment = {animation, time, SWV_CURVE_AT};
    const swv_status status =
        explanation ? fill(explanation, scene, node, moment, error) : SWV_ERR_MEMORY;
    SWVI_TRY(swvi_result_finish(explanation, status, &heap, &report));
    *out = swvi_result_detach(explanation);
    return SWV_OK;
}

void swv_explanation_free(swv_explanation *explanation)
{
    swvi_result_free(explanation);
}

size_t swv_explanation_step_count(const swv_explanation *explanation)
{
    return explanation->step_count;
}

const swv_explained_node *swv_explanation_step_at(const swv_explanation *explanation, size_t index)
{
    return index < explanation->step_count ? &explanation->steps[index] : NULL;
}

static bool is_mode(swv_inherit_mode mode)
{
    return mode >= SWV_INHERIT_CHILD_AXES && mode <= SWV_INHERIT_COMPENSATE;
}

const char *swv_inherit_mode_name(swv_inherit_mode mode)
{
    static const char *const names[] = {"RrSs", "RSrs", "Rrs"};
    return is_mode(mode) ? names[mode] : "?";
}

const char *swv_inherit_mode_text(swv_inherit_mode mode)
{
    static const char *const texts[] = {
        [SWV_INHERIT_CHILD_AXES] = "the parent's scale acts along this node's own axes",
        [SWV_INHERIT_PLAIN] = "the parent's whole matrix applies, as in engines",
        [SWV_INHERIT_COMPENSATE] = "the parent's own scale moves this node but does not resize it"};
    return is_mode(mode) ? texts[mode] : "?";
}
