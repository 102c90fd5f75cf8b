/* From a pose to matrices. As in a hierarchy, local matrices are built on lanes, and the products
 * go one joint at a time. */
#include "animation/joints_kernels.h"
#include "math/matrix/mat4_columns.h"
#include "math/trs/trs_lanes.h"
#include "transform/block_lanes.h"

KERNEL(swvi_joints_world, ARG(mat4_r *, world), ARG(const trs_block_r *, pose),
       ARG(const int32_t *, parent), ARG(size_t, count), ARG(const mat4_r *, root))
{
    const lane_range joints = items_between(0, count);
    FOR_LANES_STAGED(at, joints, lane_affine, own, trs_to_affine(load_blocks(pose, at)), {
        LANE_UNROLL
        for (size_t k = 0; k < LANE_COUNT; k++) {
            if (k >= at.live)
                break;
            const int32_t above = parent[at.first + k];
            times_affine(&world[at.first + k], above < 0 ? root : &world[above], own, k);
        }
    });
}

LANE_INLINE void palette_entry(mat4_r *out, const mat4_r *world, binding_r binding, size_t i)
{
    mat4_mul_affine(out, &world[binding.joints ? binding.joints[i] : i], &binding.inverse_binds[i]);
}

KERNEL(swvi_palette_columns, ARG(mat4_r *, palette), ARG(const mat4_r *, world),
       ARG(const binding_r *, binding))
{
    const binding_r bound = *binding;
    FOR_ITEMS (i, items_between(0, bound.count))
        palette_entry(&palette[i], world, bound, i);
}

KERNEL(swvi_palette_rows, ARG(mat3x4_r *, palette), ARG(const mat4_r *, world),
       ARG(const binding_r *, binding))
{
    const binding_r bound = *binding;
    for (size_t i = 0; i < bound.count; i++) {
        mat4_r entry;
        palette_entry(&entry, world, bound, i);
        mat4_transpose(&entry, &entry);
        const mat4_columns rows = columns_load(&entry);
        column_store(palette[i].m, rows.x);
        column_store(palette[i].m + 4, rows.y);
        column_store(palette[i].m + 8, rows.z);
    }
}
