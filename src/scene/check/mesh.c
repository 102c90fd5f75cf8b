/* The faults of meshes as they are stored. */
#include <math.h>

#include <swivel/vec3.h>

#include "scene/build/mesh.h"
#include "scene/check/check.h"
#include "scene/drawable/drawable.h"
#include "support/map.h"

static const double WEIGHT_TOLERANCE = 1e-3;
/* A two-sided sheet is closed too. Its two sides cancel to within this share of its box. */
static const double LEAST_VOLUME = 1e-6;

static double worst_weight_sum(const swv_scene_mesh *mesh)
{
    double worst = 0;
    for (size_t point = 0; point < mesh->point_count; point++) {
        double sum = 0;
        for (size_t i = mesh->weights->starts[point]; i < mesh->weights->starts[point + 1]; i++)
            sum += mesh->weights->weights[i];
        worst = fmax(worst, fabs(sum - 1));
    }
    return worst;
}

static swv_vec3_d corner_position(const swv_scene_mesh *mesh, size_t corner)
{
    return mesh->points[mesh->corner_points[corner]];
}

/* Six times the signed volume of the cone from the apex to a polygon. A fan about its centre,
 * unlike its triangles, is the same surface from either side even where the polygon is bent. */
static double cone_volume(const swv_scene_mesh *mesh, size_t polygon, swv_vec3_d apex)
{
    const size_t first = mesh->polygon_starts[polygon], end = mesh->polygon_starts[polygon + 1];
    if (end - first < 3)
        return 0;
    swv_vec3_d sum = {0}, normal = {0};
    swv_vec3_d from = swv_vec3_sub_d(corner_position(mesh, end - 1), apex);
    for (size_t corner = first; corner < end; corner++) {
        const swv_vec3_d to = swv_vec3_sub_d(corner_position(mesh, corner), apex);
        sum = swv_vec3_add_d(sum, to);
        normal = swv_vec3_add_d(normal, swv_vec3_cross_d(from, to));
        from = to;
    }
    return swv_vec3_dot_d(sum, normal) / (double)(end - first);
}

/* The volume of a closed mesh that faces inwards, or else 0. */
static double inverted_volume(const swv_scene_mesh *mesh, const swv_bounds_d *bounds)
{
    const swv_vec3_d centre = swv_vec3_lerp_d(bounds->min, bounds->max, 0.5);
    double volume = 0;
    for (size_t p = 0; p < mesh->polygon_count; p++)
        volume -= cone_volume(mesh, p, centre) / 6;
    const double diagonal = swv_vec3_length_d(swv_vec3_sub_d(bounds->max, bounds->min));
    const bool is_solid =
        isfinite(volume) && volume > LEAST_VOLUME * diagonal * diagonal * diagonal;
    return is_solid && swvi_mesh_is_closed(mesh) ? volume : 0;
}

/* What has been looked at already, on an earlier node. */
typedef struct mesh_visit {
    bool winding, weights;
} mesh_visit;

static void check_instance(swvi_checker *checker, size_t node, const swv_mesh_instance *instance,
                           mesh_visit *visit)
{
    if (!visit->winding) {
        visit->winding = true;
        const double volume =
            inverted_volume(instance->mesh, &checker->mesh_bounds[instance->mesh_index]);
        if (volume > 0)
            swvi_check_note(checker, SWV_FINDING_INSIDE_OUT, node, volume);
    }
    if (instance->skin && !visit->weights) {
        visit->weights = true;
        const double worst = worst_weight_sum(instance->mesh);
        if (worst > WEIGHT_TOLERANCE)
            swvi_check_note(checker, SWV_FINDING_WEIGHT_SUM, node, worst);
        const size_t most = swvi_most_weights(instance->mesh);
        if (most > 4)
            swvi_check_note(checker, SWV_FINDING_MANY_WEIGHTS, node, (double)most);
    }
}

swv_status swvi_check_meshes(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    mesh_visit *visits = SWVI_ARENA_ZEROED(&checker->scratch, mesh_visit, scene->meshes.count);
    if (!visits)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        if (instance && swv_scene_node_is_chosen(scene, node))
            check_instance(checker, node, instance, &visits[instance->mesh_index]);
    }
    return SWV_OK;
}
