/* Polygons in space to triangles. Both precisions decide in double. */
#include <swivel/polygon.h>
#include <swivel/vec3.h>

#include "mesh/ear_clip.h"
#include "simd/real.h"

typedef struct {
    const vec3_r *points;
    size_t stride;
    const uint32_t *corner_points;
    uint32_t first, count;
} space_polygon;

static swv_vec3_d in_double(const vec3_r *p)
{
    return (swv_vec3_d){(double)p->x, (double)p->y, (double)p->z};
}

/* Corner k, from the first corner, so that a polygon far from the origin loses no accuracy. */
static swv_vec3_d corner_offset(const space_polygon *polygon, uint32_t k)
{
    const uint32_t *indices = polygon->corner_points + polygon->first;
    const vec3_r *origin = item_at(polygon->points, polygon->stride, indices[0]);
    const vec3_r *p = item_at(polygon->points, polygon->stride, indices[k]);
    return swv_vec3_sub_d(in_double(p), in_double(origin));
}

/* Cuts from corner 0 to 2, unless that makes a flipped or empty triangle and 1 to 3 does better. */
static void split_quad(uint32_t *out, const space_polygon *quad)
{
    static const uint32_t SPLITS[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 1, 3, 1, 2, 3}};
    const swv_vec3_d b = corner_offset(quad, 1);
    const swv_vec3_d c = corner_offset(quad, 2);
    const swv_vec3_d d = corner_offset(quad, 3);
    const swv_vec3_d normal = swv_vec3_cross_d(c, swv_vec3_sub_d(d, b));
    const double whole = swv_vec3_dot_d(normal, normal);
    const double abc = swv_vec3_dot_d(swv_vec3_cross_d(b, c), normal);
    const double abd = swv_vec3_dot_d(swv_vec3_cross_d(b, d), normal);
    const double imbalance = fabs(2 * abc - whole);
    const bool other = imbalance >= whole && fabs(2 * abd - whole) < imbalance;
    for (int i = 0; i < 6; i++)
        out[i] = quad->first + SPLITS[other][i];
}

/* Projects along the mean normal onto the nearest coordinate plane, counter-clockwise. */
static void flatten(const plane_outline *outline, const space_polygon *polygon)
{
    swv_vec3_d sum = {0, 0, 0};
    for (uint32_t k = 2; k < polygon->count; k++)
        sum = swv_vec3_add_d(
            sum, swv_vec3_cross_d(corner_offset(polygon, k - 1), corner_offset(polygon, k)));
    const double normal[] = {sum.x, sum.y, sum.z};
    int w = fabs(sum.x) > fabs(sum.y) ? 0 : 1;
    if (fabs(sum.z) >= fabs(normal[w]))
        w = 2;
    const int u = (w + (normal[w] < 0 ? 2 : 1)) % 3;
    const int v = 3 - w - u;
    const double height = normal[w] != 0 ? normal[w] : 1;
    const plane_point slope = {normal[u] / height, normal[v] / height};
    for (uint32_t k = 0; k < polygon->count; k++) {
        const swv_vec3_d offset = corner_offset(polygon, k);
        const double p[] = {offset.x, offset.y, offset.z};
        outline->corners[k].at = (plane_point){p[u] - p[w] * slope.x, p[v] - p[w] * slope.y};
    }
}

/* False if the polygon was left to a fan. */
static bool triangulate(uint32_t *out, const space_polygon *polygon, void *scratch)
{
    if (polygon->count == 3) {
        for (uint32_t k = 0; k < 3; k++)
            out[k] = polygon->first + k;
    } else if (polygon->count == 4) {
        split_quad(out, polygon);
    } else {
        scratch_arena arena = {.base = scratch};
        const plane_outline outline = swvi_outline_take(&arena, polygon->count);
        flatten(&outline, polygon);
        return swvi_outline_clip(out, &outline, polygon->first);
    }
    return true;
}

swv_status SWV_P(swv_polygons_triangulate)(uint32_t *triangle_corners, const swv_polygons *polygons,
                                           const vec3_r *points, size_t points_stride,
                                           void *scratch, size_t scratch_size, size_t *fanned_count)
{
    const swv_status status = swv_polygons_check(polygons);
    if (status != SWV_OK)
        return status;
    if (scratch_size < swv_polygons_triangulate_scratch_size(polygons))
        return SWV_ERR_CAPACITY;
    size_t fanned = 0;
    for (size_t i = 0; i < polygons->polygon_count; i++) {
        const uint32_t first = polygons->starts[i];
        const space_polygon polygon = {points, points_stride, polygons->corner_points, first,
                                       polygons->starts[i + 1] - first};
        if (polygon.count < 3)
            continue;
        fanned += !triangulate(triangle_corners, &polygon, scratch);
        triangle_corners += 3 * (size_t)(polygon.count - 2);
    }
    if (fanned_count)
        *fanned_count = fanned;
    return SWV_OK;
}
