/* The posed meshes of paired nodes, at one moment. */
#include <math.h>

#include <swivel/vec3.h>

#include "scene/compare_state.h"

/* A mesh with no polygons is its points, and glTF draws it as such. */
static bool list_used_points(compare_mesh *out, const swv_scene_mesh *mesh, swvi_arena *arena)
{
    *out = (compare_mesh){.points = SWVI_ARENA_NEW(arena, uint32_t, mesh->point_count),
                          .guesses = SWVI_ARENA_NEW(arena, uint32_t, mesh->point_count)};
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
    if (!side->meshes || !side->rest_geometry ||
        !swvi_cloud_init(&side->cloud, c->scratch, side->walk.max_points))
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < scene->nodes.count; node++)
        side->rest_geometry[node] = swv_pose_geometry_world(side->pose)[node];
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (!list_used_points(&side->meshes[i], &scene->meshes.items[i], c->scratch))
            return SWV_ERR_MEMORY;
    return SWV_OK;
}

compare_mesh *swvi_compare_mesh_of(const compare_side *side, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(side->scene, node);
    compare_mesh *mesh = instance ? &side->meshes[instance->mesh_index] : NULL;
    return mesh && mesh->count > 0 ? mesh : NULL;
}

swv_status swvi_compare_fill_cloud(compare_side *side, size_t node)
{
    const compare_mesh *mesh = swvi_compare_mesh_of(side, node);
    SWVI_TRY(swvi_mesh_walk_pose(&side->walk, node));
    for (size_t i = 0; i < mesh->count; i++)
        side->cloud.points[i] = side->walk.posed.positions[mesh->points[i]];
    swvi_cloud_reset(&side->cloud, mesh->count);
    return SWV_OK;
}

/* Which way a surface faces, however it is triangulated: the integrals of its normal, plain and
 * weighed by each coordinate. Turning it inside out negates all four. */
typedef struct facing {
    swv_vec3_d moments[4];
    double area;
} facing;

static facing facing_of(const compare_side *side, size_t node, swv_vec3_d centre, double radius)
{
    const swv_scene_mesh *mesh = swv_scene_node_mesh(side->scene, node)->mesh;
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
    if (radius <= c->result->tolerance)
        return false;
    const facing a = facing_of(&c->sides[0], node, centre, radius);
    const facing b = facing_of(&c->sides[1], compare_node_on(c, 1, node), centre, radius);
    double agreement = 0;
    for (size_t i = 0; i < 4; i++)
        agreement += swv_vec3_dot_d(a.moments[i], b.moments[i]);
    /* The moments of a two-sided or collapsed surface are only rounding. */
    const double noise = 1e-4 * (a.area + b.area) + 1e-6;
    return agreement < -noise * noise;
}

static bool may_have_moved(const compare_side *side, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(side->scene, node);
    bool moved = instance->skin || instance->mesh->morph_count > 0;
    for (size_t i = 0; i < 16; i++)
        moved |= side->rest_geometry[node].m[i] != swv_pose_geometry_world(side->pose)[node].m[i];
    return moved;
}

static bool is_unavailable(const compare_side *side, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(side->scene, node);
    return instance && instance->mesh->unavailable;
}

static swv_status compare_mesh_pair(comparer *c, size_t node, bool at_rest)
{
    compare_side *a = &c->sides[0], *b = &c->sides[1];
    const size_t partner = compare_node_on(c, 1, node);
    const compare_mesh *first = swvi_compare_mesh_of(a, node);
    const compare_mesh *second = swvi_compare_mesh_of(b, partner);
    compare_finding *finding = &c->nodes[node].mesh;
    if (!first || !second) {
        if (at_rest && (is_unavailable(a, node) || is_unavailable(b, partner)))
            c->result->unavailable_mesh_count++;
        else if (at_rest && (first || second))
            swvi_compare_note(c, finding, SWV_DIFFERENCE_LONE_MESH, 0);
        return SWV_OK;
    }
    if (!at_rest && !may_have_moved(a, node) && !may_have_moved(b, partner))
        return SWV_OK;
    c->result->mesh_count += at_rest;
    SWVI_TRY(swvi_compare_fill_cloud(a, node));
    SWVI_TRY(swvi_compare_fill_cloud(b, partner));
    const double tolerance = c->result->tolerance;
    const double gap = fmax(swvi_cloud_gap(&a->cloud, &b->cloud, tolerance, first->guesses),
                            swvi_cloud_gap(&b->cloud, &a->cloud, tolerance, second->guesses));
    if (gap > 0)
        swvi_compare_note(c, finding, SWV_DIFFERENCE_VERTICES, gap);
    else if (at_rest && is_inside_out(c, node))
        swvi_compare_note(c, finding, SWV_DIFFERENCE_WINDING, 0);
    return swvi_progress_add(&c->progress, 0, c->report);
}

swv_status swvi_compare_meshes(comparer *c)
{
    const bool at_rest = !c->moment.animations[0] && !c->moment.animations[1];
    for (size_t i = 0; i < c->watched.count; i++) {
        const size_t node = c->watched.items[i];
        /* A mesh that differs at rest has nothing more to tell. */
        const compare_finding *known = &c->nodes[node].mesh;
        if (!known->found || known->moment.animations[0])
            SWVI_TRY(compare_mesh_pair(c, node, at_rest));
    }
    return SWV_OK;
}
