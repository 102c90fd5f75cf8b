/* The model sets the scale. While that is no more than a point, empties join it, and then cameras
 * and lights. Any other node is shown only if it is near. */
#include "io/svg/choice.h"

#include <math.h>

#include <swivel/vec3.h>

#include "math/in_double.h"
#include "mesh/box.h"
#include "scene/scene.h"
#include "support/sort.h"

/* Points that are closer are one, to an exporter that works in float. */
static const double LEAST_METERS = 1e-6;
/* Among nodes of one claim, those this many times further out than the majority are far. */
static const double FAR_FACTOR = 10;
/* How far outside the subject a node may lie, in lengths of the subject's longest side. Empties are
 * often a part of it, whereas cameras and lights stand back from it. */
static const double EMPTY_MARGIN = 3, STAGE_MARGIN = 1;

/* A skin places its mesh, so that node's own origin says nothing about the model. */
static swvi_claim claim_of(const swv_scene *scene, size_t node)
{
    const swv_node_kind kind = scene->nodes.kinds[node];
    const swvi_node_role role = scene->nodes.roles[node];
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    if (role == SWVI_ROLE_VIEWPORT)
        return SWVI_CLAIM_NONE;
    if (instance && instance->skin)
        return SWVI_CLAIM_EMPTY;
    if (kind == SWV_NODE_MESH || kind == SWV_NODE_BONE)
        return SWVI_CLAIM_MODEL;
    if (role != SWVI_ROLE_NONE || kind == SWV_NODE_CAMERA || kind == SWV_NODE_LIGHT)
        return SWVI_CLAIM_STAGE;
    return SWVI_CLAIM_EMPTY;
}

/* A named node with no children was asked for itself, wherever it is. One with children stands for
 * them, and may be a group that was left at the origin. */
static swv_status claim_named_nodes(swvi_claim *claims, swvi_mesh_walk *walk,
                                    const swv_draw_options *options)
{
    const swvi_nodes *nodes = &walk->scene->nodes;
    if (options->node_count > 0 && !options->nodes)
        return swvi_fail(&walk->report, SWV_ERR_ARGUMENT, NULL, "swv_draw_options.nodes is NULL");
    for (size_t i = 0; i < options->node_count; i++) {
        if (options->nodes[i] >= nodes->count)
            return swvi_fail(&walk->report, SWV_ERR_ARGUMENT, NULL,
                             "swv_draw_options.nodes[%zu] is %zu, but the scene has %zu nodes", i,
                             options->nodes[i], nodes->count);
        claims[options->nodes[i]] = SWVI_CLAIM_MODEL;
    }
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        if (parent >= 0 && claims[parent] != SWVI_CLAIM_NONE)
            claims[parent] = claim_of(walk->scene, (size_t)parent);
    }
    return SWV_OK;
}

/* Exporters hang a camera or a light from an empty, to turn it into their own convention. */
static swv_status demote_mounts(swvi_claim *claims, swvi_mesh_walk *walk)
{
    const swvi_nodes *nodes = &walk->scene->nodes;
    swvi_claim *best_child = SWVI_ARENA_ZEROED(&walk->arena, swvi_claim, nodes->count);
    if (!best_child)
        return SWV_ERR_MEMORY;
    for (size_t node = nodes->count; node-- > 0;) {
        const int32_t parent = nodes->parents[node];
        if (claims[node] == SWVI_CLAIM_EMPTY && best_child[node] == SWVI_CLAIM_STAGE)
            claims[node] = SWVI_CLAIM_STAGE;
        if (parent >= 0 && claims[node] > best_child[parent])
            best_child[parent] = claims[node];
    }
    return SWV_OK;
}

swv_status swvi_choose_part(swvi_choice *out, swvi_mesh_walk *walk, const swv_draw_options *options)
{
    const swv_scene *scene = walk->scene;
    swvi_claim *claims = SWVI_ARENA_ZEROED(&walk->arena, swvi_claim, scene->nodes.count);
    *out = (swvi_choice){.claims = claims};
    if (!claims)
        return SWV_ERR_MEMORY;
    SWVI_TRY(claim_named_nodes(claims, walk, options));
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const int32_t parent = scene->nodes.parents[node];
        if (claims[node] == SWVI_CLAIM_NONE &&
            (options->node_count == 0 || (parent >= 0 && claims[parent] != SWVI_CLAIM_NONE)))
            claims[node] = claim_of(scene, node);
    }
    for (size_t node = 0; options->node_count == 0 && node < scene->nodes.count; node++)
        if (!swv_scene_node_is_chosen(scene, node))
            claims[node] = SWVI_CLAIM_NONE;
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        if (claims[scene->physics.colliders[i].shown.node] != SWVI_CLAIM_NONE)
            claims[scene->physics.colliders[i].shown.node] = SWVI_CLAIM_MODEL;
    return demote_mounts(claims, walk);
}

typedef struct framing {
    const swvi_claim *claims;
    const swv_bounds_d *marks;
    size_t node_count;
    double least;    /* LEAST_METERS in the pose's unit */
    double *numbers; /* room for one for each node */
    swv_bounds_d box;
} framing;

static void include_box(swv_bounds_d *box, const swv_bounds_d *other)
{
    bounds_include(box, other->min);
    bounds_include(box, other->max);
}

static double longest_side(const swv_bounds_d *box)
{
    return box->min.x > box->max.x ? 0 : vec3_largest_magnitude(swv_vec3_sub_d(box->max, box->min));
}

/* How far `mark` sticks out of `box`, along the worst axis. */
static double overhang(const swv_bounds_d *mark, const swv_bounds_d *box)
{
    const swv_vec3_d above = swv_vec3_sub_d(mark->max, box->max);
    const swv_vec3_d below = swv_vec3_sub_d(box->min, mark->min);
    return fmax(fmax(fmax(above.x, below.x), fmax(above.y, below.y)), fmax(above.z, below.z));
}

static int compare_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Of the nodes with at least this claim; 0 if there are none. */
static double median_along(const framing *f, swvi_claim claim, size_t axis)
{
    size_t count = 0;
    for (size_t node = 0; node < f->node_count; node++) {
        const swv_vec3_d p = f->marks[node].min;
        if (f->claims[node] >= claim)
            f->numbers[count++] = (const double[]){p.x, p.y, p.z}[axis];
    }
    swvi_sort(f->numbers, count, sizeof *f->numbers, compare_numbers);
    return count > 0 ? f->numbers[count / 2] : 0;
}

/* Goes outwards from the middle, past more than half of the nodes, as far as the first wide gap. */
static double radius_of_majority(const framing *f, swvi_claim claim, const swv_bounds_d *middle)
{
    size_t count = 0;
    for (size_t node = 0; node < f->node_count; node++)
        if (f->claims[node] >= claim)
            f->numbers[count++] = overhang(&f->marks[node], middle);
    swvi_sort(f->numbers, count, sizeof *f->numbers, compare_numbers);
    for (size_t i = count / 2; i + 1 < count; i++)
        if (f->numbers[i] > f->least && f->numbers[i + 1] > FAR_FACTOR * f->numbers[i])
            return f->numbers[i];
    return HUGE_VAL;
}

static void include_majority(framing *f, swvi_claim claim)
{
    const swv_vec3_d median = {median_along(f, claim, 0), median_along(f, claim, 1),
                               median_along(f, claim, 2)};
    const swv_bounds_d middle = {median, median};
    const double radius = radius_of_majority(f, claim, &middle);
    for (size_t node = 0; node < f->node_count; node++)
        if (f->claims[node] >= claim && overhang(&f->marks[node], &middle) <= radius)
            include_box(&f->box, &f->marks[node]);
}

static void find_subject(framing *f)
{
    for (size_t node = 0; node < f->node_count; node++)
        if (f->claims[node] == SWVI_CLAIM_MODEL)
            include_box(&f->box, &f->marks[node]);
    if (longest_side(&f->box) <= f->least)
        include_majority(f, SWVI_CLAIM_EMPTY);
    if (longest_side(&f->box) <= f->least)
        include_majority(f, SWVI_CLAIM_STAGE);
}

swv_status swvi_choose_marks(swvi_choice *choice, swv_bounds_d *bounds, swvi_mesh_walk *walk,
                             const swv_bounds_d *marks)
{
    const size_t count = walk->scene->nodes.count;
    framing f = {.claims = choice->claims,
                 .marks = marks,
                 .node_count = count,
                 .least = LEAST_METERS / swv_pose_frame(walk->pose).unit_meters,
                 .numbers = SWVI_ARENA_NEW(&walk->arena, double, count),
                 .box = *bounds};
    choice->shown = SWVI_ARENA_NEW(&walk->arena, size_t, count);
    choice->is_shown = SWVI_ARENA_ZEROED(&walk->arena, bool, count);
    if (!f.numbers || !choice->shown || !choice->is_shown)
        return SWV_ERR_MEMORY;
    find_subject(&f);
    const double size = longest_side(&f.box);
    for (size_t node = 0; node < count; node++) {
        if (choice->claims[node] == SWVI_CLAIM_NONE)
            continue;
        const double margin =
            choice->claims[node] == SWVI_CLAIM_STAGE ? STAGE_MARGIN : EMPTY_MARGIN;
        if (overhang(&marks[node], &f.box) > margin * size) {
            choice->far_count++;
            continue;
        }
        choice->is_shown[node] = true;
        choice->shown[choice->shown_count++] = node;
        include_box(bounds, &marks[node]);
    }
    return SWV_OK;
}
