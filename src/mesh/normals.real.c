#include <swivel/normals.h>
#include <swivel/vec3.h>

#include <string.h>

#include "math/struct_size.h"
#include "mesh/smoothing.h"

static const swv_normals_options DEFAULTS = {0};

/* The size is the same in both precisions, so one build defines the query. */
#if SWV_REAL_BITS == 64
size_t swv_normals_scratch_size(size_t vertex_count, size_t corner_count,
                                const swv_normals_options *options)
{
    scratch_arena arena = {0};
    smoothing_take(&arena, vertex_count, corner_count, options ? options : &DEFAULTS);
    return arena.used;
}
#endif

static swv_status check(const face_list *mesh, const swv_normals_options *options,
                        size_t scratch_size)
{
    if (!struct_size_fits(options, sizeof *options) || options->weight < SWV_NORMAL_WEIGHT_FACE ||
        options->weight > SWV_NORMAL_WEIGHT_ANGLE || !(options->sharp_angle >= 0))
        return SWV_ERR_ARGUMENT;
    if ((uint64_t)(mesh->vertex_count | mesh->corner_count) >> 32 != 0)
        return SWV_ERR_LIMIT;
    if (scratch_size < swv_normals_scratch_size(mesh->vertex_count, mesh->corner_count, options))
        return SWV_ERR_CAPACITY;
    bool finite = false;
    SWV_P(swvi_positions_are_finite)(&finite, mesh);
    return finite ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static void clear(vec3_r *normals, size_t stride, size_t count)
{
    if (stride == sizeof *normals && count > 0) {
        memset(normals, 0, count * stride);
        return;
    }
    for (size_t i = 0; i < count; i++)
        *(vec3_r *)item_at(normals, stride, i) = (vec3_r){0, 0, 0};
}

static swv_status compute_normals(vec3_r *normals, size_t stride, const face_list *mesh,
                                  const swv_normals_options *options, void *scratch,
                                  size_t scratch_size)
{
    options = options ? options : &DEFAULTS;
    const swv_status status = check(mesh, options, scratch_size);
    if (status != SWV_OK)
        return status;
    const size_t count = options->per_corner ? mesh->corner_count : mesh->vertex_count;
    clear(normals, stride, count);
    if (mesh->corner_count == 0)
        return SWV_OK;

    scratch_arena arena = {.base = scratch};
    const smoothing work = smoothing_take(&arena, mesh->vertex_count, mesh->corner_count, options);
    if (work.groups)
        SWV_P(swvi_find_smoothing_groups)(&work, mesh, options);
    const normal_sums sums = {normals, stride, work.corner_groups, options->weight,
                              options->clockwise};
    SWV_P(swvi_sum_face_normals)(&sums, mesh);
    SWV_P(swv_vec3_normalize_n)(normals, stride, normals, stride, count);
    for (size_t i = 0; work.groups && i < count; i++)
        *(vec3_r *)item_at(normals, stride, i) =
            *(vec3_r *)item_at(normals, stride, work.groups[i]);
    return SWV_OK;
}

swv_status SWV_P(swv_triangles_normals)(vec3_r *normals, size_t normals_stride,
                                        const vec3_r *positions, size_t positions_stride,
                                        size_t vertex_count, const void *indices, size_t index_size,
                                        size_t index_count, const swv_normals_options *options,
                                        void *scratch, size_t scratch_size)
{
    if ((index_size != 1 && index_size != 2 && index_size != 4) || index_count % 3 != 0)
        return SWV_ERR_ARGUMENT;
    if (!swvi_indices_are_below(indices, index_size, index_count, vertex_count))
        return SWV_ERR_INDEX;
    const face_list mesh = {.positions = positions,
                            .stride = positions_stride,
                            .indices = indices,
                            .index_size = index_size,
                            .vertex_count = vertex_count,
                            .corner_count = index_count,
                            .face_count = index_count / 3};
    return compute_normals(normals, normals_stride, &mesh, options, scratch, scratch_size);
}

swv_status SWV_P(swv_polygons_normals)(vec3_r *normals, size_t normals_stride, const vec3_r *points,
                                       size_t points_stride, const swv_polygons *polygons,
                                       const swv_normals_options *options, void *scratch,
                                       size_t scratch_size)
{
    const swv_status status = swv_polygons_check(polygons);
    if (status != SWV_OK)
        return status;
    const face_list mesh = {.positions = points,
                            .stride = points_stride,
                            .indices = polygons->corner_points,
                            .index_size = sizeof(uint32_t),
                            .starts = polygons->starts,
                            .vertex_count = polygons->point_count,
                            .corner_count = swv_polygons_corner_count(polygons),
                            .face_count = polygons->polygon_count};
    return compute_normals(normals, normals_stride, &mesh, options, scratch, scratch_size);
}
