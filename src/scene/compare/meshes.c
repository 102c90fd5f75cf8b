/* The posed meshes of paired nodes, at one moment. */
#include <math.h>

#include "math/in_double.h"
#include "mesh/box.h"
#include "scene/compare/state.h"

/* For so many times, a mesh whose geometric transform moves is compared at each. */
enum { MOST_EXTRA_TIMES = 4096 };

/* A mesh with no polygons is its points, and glTF draws it as such. */
static bool list_used_points(compare_mesh *out, const swv_scene_mesh *mesh, swvi_arena *arena)
{
    *out = (compare_mesh){.points = SWVI_ARENA_NEW(arena, uint32_t, mesh->point_count),
                          .guesses = SWVI_ARENA_NEW(arena, uint32_t, mesh->point_count),
                          .box = swvi_mesh_box(mesh)};
    if (!out->points || !out->guesses)
        return false;
    uint32_t *is_used = out->points;
    memset(is_used, 0, mesh->point_count * sizeof *is_used);
    for (size_t corner = 0; corner < mesh->corner_count; corner++)
        is_used[mesh->corner_points[corner]] = 1;
    for (uint32_t point = 0; point < mesh->point_count; point++) {
        out->guesses[point] = point;
        if (is_used[point] || mesh->corner_count == 0)
            out->points[out->count++] = point;
    }
    return true;
}

swv_status swvi_compare_prepare_meshes(comparer *c, compare_side *side)
{
    const swv_scene *scene = side->scene;
    side->walk = (swvi_mesh_walk){
        .scene = scene, .pose = side->pose, .report = *c->report, .arena.heap = c->scratch->heap};
    SWVI_TRY(swvi_mesh_walk_begin(&side->walk, NULL, false));
    side->meshes = SWVI_ARENA_NEW(c->scratch, compare_mesh, scene->meshes.count);
    side->rest_geometry = SWVI_ARENA_NEW(c->scratch, swv_mat4_d, scene->nodes.count);
    size_t most_copied = 0;
    for (size_t node = 0; side->rest_geometry && node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        side->rest_geometry[node] = swv_pose_geometry_world(side->pose)[node];
        if (instance && instance->copies &&
            swvi_copy_count(instance) * instance->mesh->point_count > most_copied)
            most_copied = swvi_copy_count(instance) * instance->mesh->point_count;
    }
    side->copy_guesses = SWVI_ARENA_NEW(c->scratch, uint32_t, most_copied);
    if (!side->meshes || !side->rest_geometry || !side->copy_guesses ||
        !swvi_cloud_init(&side->cloud, c->scratch,
                         most_copied > side->walk.max_points ? most_copied : side->walk.max_points))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < most_copied; i++)
        side->copy_guesses[i] = (uint32_t)i;
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (!list_used_points(&side->meshes[i], scene->meshes.items[i], c->scratch))
            return SWV_ERR_MEMORY;
    return SWV_OK;
}

compare_mesh *swvi_compare_mesh_of(const compare_side *side, size_t node)
{
    const swv_mesh_instance *instance = compare_instance(side, node);
    compare_mesh *mesh = instance ? &side->meshes[instance->mesh_index] : NULL;
    return mesh && mesh->count > 0 ? mesh : NULL;
}

swv_status swvi_compare_fill_cloud(compare_side *side, size_t node)
{
    const compare_mesh *mesh = swvi_compare_mesh_of(side, node);
    size_t count = 0;
    for (size_t copy = 0; copy < swvi_copy_count(compare_instance(side, node)); copy++) {
        SWVI_TRY(swvi_mesh_walk_pose(&side->walk, side->holders[node], copy));
        for (size_t i = 0; i < mesh->count; i++)
            side->cloud.points[count++] = side->walk.posed.positions[mesh->points[i]];
    }
    swvi_cloud_reset(&side->cloud, count);
    return SWV_OK;
}

static uint32_t *guesses_of(const compare_side *side, size_t node)
{
    return compare_instance(side, node)->copies ? side->copy_guesses
                                                : swvi_compare_mesh_of(side, node)->guesses;
}

/* Which way a surface faces, however it is triangulated: the integrals of its normal, plain and
 * weighed by each coordinate. Turning it inside out negates all four. */
typedef struct facing {
    swv_vec3_d moments[4];
    double area;
} facing;

static facing facing_of(const compare_side *side, size_t node, swv_vec3_d centre, double radius)
{
    const swv_scene_mesh *mesh = compare_instance(side, node)->mesh;
    const double sign = side->walk.posed.flips_winding ? -1 : 1;
    facing sum = {0};
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        swv_vec3_d p[3];
        for (size_t i = 0; i < 3; i++) {
            const uint32_t point = mesh->corner_points[mesh->triangle_corners[3 * t + i]];
            p[i] = swv_vec3_scale_d(swv_vec3_sub_d(side->walk.posed.positions[point], centre),
                                    1 / radius);
        }
        const swv_vec3_d normal =
            swv_vec3_cross_d(swv_vec3_sub_d(p[1], p[0]), swv_vec3_sub_d(p[2], p[0]));
        const swv_vec3_d at = swv_vec3_add_d(p[0], swv_vec3_add_d(p[1], p[2]));
        const double weights[] = {1, at.x, at.y, at.z};
        for (size_t i = 0; i < 4; i++)
            sum.moments[i] =
                swv_vec3_add_d(sum.moments[i], swv_vec3_scale_d(normal, sign * weights[i]));
        sum.area += swv_vec3_length_d(normal);
    }
    return sum;
}

static bool is_inside_out(const comparer *c, size_t node)
{
    const swvi_cloud *cloud = &c->sides[0].cloud;
    const swv_bounds_d box =
        swv_bounds_of_points_d(cloud->points, sizeof *cloud->points, cloud->count);
    const swv_vec3_d centre = swv_vec3_lerp_d(box.min, box.max, 0.5);
    const double radius = swv_vec3_length_d(swv_vec3_sub_d(box.max, centre));
    if (radius <= swvi_compare_tolerance(c, 0, swv_vec3_length_d(centre)))
        return false;
    const facing a = facing_of(&c->sides[0], node, centre, radius);
    cloud = &c->sides[1].cloud;
    const swv_bounds_d other =
        swv_bounds_of_points_d(cloud->points, sizeof *cloud->points, cloud->count);
    const facing b = facing_of(&c->sides[1], compare_node_on(c, 1, node),
                               swv_vec3_lerp_d(other.min, other.max, 0.5), radius);
    double agreement = 0;
    for (size_t i = 0; i < 4; i++)
        agreement += swv_vec3_dot_d(a.moments[i], b.moments[i]);
    /* The moments of a two-sided or collapsed surface are only rounding. */
    const double noise = 1e-4 * (a.area + b.area) + 1e-6;
    return agreement < -noise * noise;
}

static bool may_have_moved(const compare_side *side, size_t node)
{
    const swv_mesh_instance *instance = compare_instance(side, node);
    bool moved = instance->skin || instance->mesh->morph_count > 0;
    const swv_mat4_d *now = &swv_pose_geometry_world(side->pose)[side->holders[node]];
    for (size_t i = 0; i < 16; i++)
        moved |= side->rest_geometry[side->holders[node]].m[i] != now->m[i];
    return moved;
}

static bool is_unavailable(const compare_side *side, size_t node)
{
    const swv_mesh_instance *instance = compare_instance(side, node);
    return instance && instance->mesh->unavailable;
}

/* What the nodes that carry the mesh excuse. */
static double excuse_of(const comparer *c, size_t node)
{
    const swv_scene_skin *skin = compare_instance(&c->sides[0], node)->skin;
    double excuse = swvi_compare_excuse(c, node);
    for (size_t j = 0; skin && j <= skin->joint_count; j++) {
        const size_t joint = j < skin->joint_count ? skin->joint_nodes[j] : skin->anchor;
        if (c->sides[0].partners[joint] >= 0)
            excuse = fmax(excuse, swvi_compare_excuse(c, joint));
    }
    return excuse;
}

swv_status swvi_compare_points(comparer *c, size_t node, swv_difference_kind kind)
{
    compare_side *a = &c->sides[0], *b = &c->sides[1];
    const size_t partner = compare_node_on(c, 1, node);
    compare_node *own = &c->nodes[node];
    SWVI_TRY(swvi_compare_fill_cloud(a, node));
    SWVI_TRY(swvi_compare_fill_cloud(b, partner));
    const swv_bounds_d box =
        swv_bounds_of_points_d(a->cloud.points, sizeof(swv_vec3_d), a->cloud.count);
    if (compare_is_at_rest(c) && kind == SWV_DIFFERENCE_VERTICES)
        own->mesh_size = bounds_diagonal(&box);
    const double reach = vec3_largest_magnitude(box.min) + vec3_largest_magnitude(box.max) +
                         vec3_largest_magnitude(compare_position(a, node));
    const double tolerance =
        swvi_compare_tolerance(c, fmax(own->mesh_size, bounds_diagonal(&box)), reach) +
        excuse_of(c, node);
    const double gap =
        fmax(swvi_cloud_gap(&a->cloud, &b->cloud, tolerance, guesses_of(a, node)),
             swvi_cloud_gap(&b->cloud, &a->cloud, tolerance, guesses_of(b, partner)));
    if (gap > 0)
        swvi_compare_note(c, &own->mesh, kind, gap);
    return swvi_progress_add(&c->progress, 0, c->report);
}

static swv_status compare_at_rest(comparer *c, size_t node)
{
    const size_t partner = compare_node_on(c, 1, node);
    const bool first = swvi_compare_mesh_of(&c->sides[0], node) != NULL;
    const bool second = swvi_compare_mesh_of(&c->sides[1], partner) != NULL;
    compare_finding *finding = &c->nodes[node].mesh;
    if (first && second) {
        c->result->mesh_count++;
        SWVI_TRY(swvi_compare_points(c, node, SWV_DIFFERENCE_VERTICES));
        if (!finding->found &&
            !compare_instance(&c->sides[0], node)->copies ==
                !compare_instance(&c->sides[1], partner)->copies &&
            is_inside_out(c, node))
            swvi_compare_note(c, finding, SWV_DIFFERENCE_WINDING, 0);
    } else if (is_unavailable(&c->sides[0], node) || is_unavailable(&c->sides[1], partner)) {
        c->result->unavailable_mesh_count++;
    } else if (first || second) {
        swvi_compare_note(c, finding, SWV_DIFFERENCE_LONE_MESH, 0);
        finding->side = second;
    }
    return SWV_OK;
}

/* Whether the mesh has keys of its own, apart from its node's. */
static bool moves_on_its_node(const comparer *c, int side, size_t node)
{
    const size_t own = compare_node_on(c, side, node), holder = c->sides[side].holders[own];
    const swvi_driven *driven = swvi_animation_find_node(c->moment.animations[side], holder);
    return driven && (holder != own || swvi_sets_geometry(driven));
}

static swv_status compare_in_motion(comparer *c, size_t node, bool is_due)
{
    compare_node *own = &c->nodes[node];
    const size_t partner = compare_node_on(c, 1, node);
    /* A mesh that differs at rest has nothing more to tell. */
    if ((own->mesh.found && !own->mesh.moment.animations[0]) ||
        !swvi_compare_mesh_of(&c->sides[0], node) || !swvi_compare_mesh_of(&c->sides[1], partner))
        return SWV_OK;
    if (moves_on_its_node(c, 0, node) || moves_on_its_node(c, 1, node)) {
        if (!compare_can_judge(own->truths[0], own->truths[1]))
            return SWV_OK;
        is_due |= c->result->time_count < MOST_EXTRA_TIMES;
    }
    double gap = 0;
    is_due &= swvi_compare_weights(&gap, c, node);
    if (gap > fmax(2 * own->largest_weight_gap, SWV_DEFAULT_RELATIVE_TOLERANCE)) {
        own->largest_weight_gap = gap;
        is_due = true;
    }
    return is_due && (may_have_moved(&c->sides[0], node) || may_have_moved(&c->sides[1], partner))
               ? swvi_compare_points(c, node, SWV_DIFFERENCE_VERTICES)
               : SWV_OK;
}

swv_status swvi_compare_meshes(comparer *c, bool all)
{
    for (size_t i = 0; i < c->watched.count; i++)
        SWVI_TRY(compare_is_at_rest(c) ? compare_at_rest(c, c->watched.items[i])
                                       : compare_in_motion(c, c->watched.items[i], all));
    return SWV_OK;
}
