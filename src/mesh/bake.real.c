#include <swivel/mat4.h>
#include <swivel/winding.h>

#include "math/block.h"
#include "math/finite.h"
#include "math/struct_size.h"
#include "mesh/bake_kernels.h"
#include "mesh/index_array.h"

typedef SWV_P(swv_bake_mesh) bake_mesh_r;
typedef SWV_P(swv_morph_target) morph_target_r;

bool SWV_P(swv_bake_flips_winding)(const mat4_r *affine)
{
    return mat3_mirrors(affine_splat(affine).linear);
}

static size_t index_size_of(const bake_mesh_r *mesh)
{
    return mesh->index_size ? mesh->index_size : sizeof(uint32_t);
}

static swv_status check_corners(const bake_mesh_r *mesh)
{
    const size_t size = index_size_of(mesh);
    if (size != 1 && size != 2 && size != 4)
        return SWV_ERR_ARGUMENT;
    if (!mesh->indices || mesh->polygon_count == 0)
        return SWV_OK;
    if (mesh->starts && !swvi_offsets_ascend(mesh->starts, mesh->polygon_count))
        return SWV_ERR_UNSORTED;
    const size_t first = mesh->starts ? mesh->starts[0] : 0;
    const size_t end = mesh->starts ? mesh->starts[mesh->polygon_count] : 3 * mesh->polygon_count;
    return swvi_indices_are_below(item_at(mesh->indices, size, first), size, end - first,
                                  mesh->vertex_count)
               ? SWV_OK
               : SWV_ERR_INDEX;
}

static swv_status check_target(const bake_mesh_r *mesh, const morph_target_r *target)
{
    if ((target->normal_deltas && !mesh->vertices.normals) ||
        (target->tangent_deltas && !mesh->vertices.tangents))
        return SWV_ERR_ARGUMENT;
    const bool fits = target->indices ? swvi_indices_are_below(target->indices, sizeof(uint32_t),
                                                               target->count, mesh->vertex_count)
                                      : target->count <= mesh->vertex_count;
    return fits ? SWV_OK : SWV_ERR_INDEX;
}

static swv_status check_mesh(const bake_mesh_r *mesh)
{
    if (!struct_size_fits(mesh, sizeof *mesh) || (mesh->target_count > 0 && !mesh->targets))
        return SWV_ERR_ARGUMENT;
    swv_status status = check_corners(mesh);
    for (size_t i = 0; i < mesh->target_count && status == SWV_OK; i++)
        status = check_target(mesh, &mesh->targets[i]);
    return status;
}

/* Gathers the bases a block at a time, so that sparse targets run on lanes too. */
static void bake_deltas_of(const morph_target_r *target, vec3_r *deltas, size_t deltas_stride,
                           const void *bases, size_t bases_stride, const mat3_r *m)
{
    enum { BLOCK = 64 };
    for (size_t first = 0; deltas && first < target->count; first += BLOCK) {
        const size_t count = block_size(first, target->count, BLOCK);
        vec3_r block[BLOCK];
        for (size_t i = 0; i < count; i++) {
            const size_t vertex = target->indices ? target->indices[first + i] : first + i;
            memcpy(&block[i], item_at(bases, bases_stride, vertex), sizeof *block);
        }
        SWV_P(swvi_bake_direction_deltas)
        (item_at(deltas, deltas_stride, first), deltas_stride, block, sizeof *block, count, m);
    }
}

static void bake_target(const morph_target_r *target, const vertices_r *unbaked,
                        const mat4_r *affine)
{
    const mat3_r linear = mat3_value(affine_splat(affine).linear);
    const mat3_r normal_matrix = SWV_P(swv_mat4_normal_matrix)(affine);
    if (target->position_deltas)
        SWV_P(swv_mat4_transform_directions_n)
    (target->position_deltas, target->position_deltas_stride, target->position_deltas,
     target->position_deltas_stride, target->count, affine);
    bake_deltas_of(target, target->normal_deltas, target->normal_deltas_stride, unbaked->normals,
                   unbaked->normals_stride, &normal_matrix);
    bake_deltas_of(target, target->tangent_deltas, target->tangent_deltas_stride, unbaked->tangents,
                   unbaked->tangents_stride, &linear);
}

swv_status SWV_P(swv_bake_mesh_transform)(const bake_mesh_r *mesh, const mat4_r *affine)
{
    const swv_status status = mat4_is_finite(affine) ? check_mesh(mesh) : SWV_ERR_NOT_FINITE;
    if (status != SWV_OK)
        return status;

    const vertices_r *v = &mesh->vertices;
    for (size_t i = 0; i < mesh->target_count; i++)
        bake_target(&mesh->targets[i], v, affine);
    const const_vertices_r in = {v->positions,      v->positions_stride, v->normals,
                                 v->normals_stride, v->tangents,         v->tangents_stride};
    SWV_P(swv_bake_vertices_n)(v, &in, mesh->vertex_count, affine);
    if (mesh->indices && SWV_P(swv_bake_flips_winding)(affine))
        return swv_winding_flip(mesh->indices, index_size_of(mesh), mesh->starts,
                                mesh->polygon_count);
    return SWV_OK;
}

/* The usual interleaved vertex has its normal straight after its position. The two then load and
 * store as one item, with fewer shuffles and in one pass over memory. */
#define NORMAL_FOLLOWS_POSITION(v)                                                                 \
    ((v)->positions && (v)->normals == (v)->positions + 1 &&                                       \
     (v)->normals_stride == (v)->positions_stride)

void SWV_P(swv_bake_vertices_n)(const vertices_r *out, const const_vertices_r *in, size_t count,
                                const mat4_r *affine)
{
    if (count == 0)
        return;
    const bool together = NORMAL_FOLLOWS_POSITION(out) && NORMAL_FOLLOWS_POSITION(in);
    if (together) {
        SWV_P(swvi_bake_oriented_points)
        ((oriented_point_r *)out->positions, out->positions_stride,
         (const oriented_point_r *)in->positions, in->positions_stride, count, affine);
    }
    if (!together && out->positions && in->positions) {
        SWV_P(swv_mat4_transform_points_n)
        (out->positions, out->positions_stride, in->positions, in->positions_stride, count, affine);
    }
    if (!together && out->normals && in->normals) {
        SWV_P(swv_mat4_transform_normals_n)
        (out->normals, out->normals_stride, in->normals, in->normals_stride, count, affine);
    }
    if (out->tangents && in->tangents) {
        SWV_P(swvi_bake_tangents)
        (out->tangents, out->tangents_stride, in->tangents, in->tangents_stride, count, affine);
    }
}
