/* Each term of a block of items goes through the batch for its kind. */
#include <swivel/pivot_frame.h>

#include "math/block.h"
#include "math/frame/frame_lanes.h"
#include "transform/pivot_lanes.h"

/* Small enough to stay in the first cache while its terms are done one after another. */
enum { BLOCK = 64 };

/* Whether the turns that are not zero still come in the order x, y, z. */
static bool keeps_fixed_order(vec3_r new_degrees, const int source[3])
{
    const bool x = new_degrees.x != 0, y = new_degrees.y != 0, z = new_degrees.z != 0;
    return !(x && y && source[0] > source[1]) && !(x && z && source[0] > source[2]) &&
           !(y && z && source[1] > source[2]);
}

/* In place, for up to BLOCK rotations whose order must stay SWV_EXTRINSIC_XYZ. */
static void reframe_fixed_rotations(vec3_r *degrees, size_t stride, size_t count,
                                    const swv_frame_change *change)
{
    SWV_P(swv_reframe_euler_n)(degrees, stride, degrees, stride, count, SWV_EXTRINSIC_XYZ, change);

    const axis_map map = turn_map(change);
    vec3_r *places[BLOCK], angles[BLOCK];
    size_t reordered = 0;
    for (size_t i = 0; i < count; i++) {
        places[reordered] = item_at(degrees, stride, i);
        angles[reordered] = *places[reordered];
        reordered += !keeps_fixed_order(angles[reordered], map.source);
    }
    if (reordered == 0)
        return;

    quat_r q[BLOCK];
    SWV_P(swv_quat_from_euler_deg_n)
    (q, sizeof *q, angles, sizeof *angles, reordered,
     swv_reframe_euler_order(SWV_EXTRINSIC_XYZ, change));
    SWV_P(swv_quat_to_euler_deg_n)
    (angles, sizeof *angles, q, sizeof *q, reordered, SWV_EXTRINSIC_XYZ);
    for (size_t i = 0; i < reordered; i++)
        *places[i] = (vec3_r){angles[i].x + 0, angles[i].y + 0, angles[i].z + 0};
}

/* What an order becomes. Neighbouring chains nearly always share theirs. */
typedef struct {
    swv_euler_order from, to;
    axis_map angles;
} order_change;

static order_change order_change_of(swv_euler_order order, const swv_frame_change *change)
{
    return (order_change){order, swv_reframe_euler_order(order, change), euler_map(order, change)};
}

static void reframe_chain_block(pivot_chain_r *chains, size_t stride, size_t count,
                                const swv_frame_change *change)
{
    void *const lengths[] = {&chains->translation, &chains->rotation_offset,
                             &chains->rotation_pivot, &chains->scaling_offset,
                             &chains->scaling_pivot};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        SWV_P(swv_reframe_points_n)(lengths[i], stride, lengths[i], stride, count, change);
    SWV_P(swv_reframe_scales_n)(&chains->scaling, stride, &chains->scaling, stride, count, change);
    reframe_fixed_rotations(&chains->pre_rotation_deg, stride, count, change);
    reframe_fixed_rotations(&chains->post_rotation_deg, stride, count, change);

    order_change order = order_change_of(chains->order, change);
    for (size_t i = 0; i < count; i++) {
        pivot_chain_r *chain = item_at(chains, stride, i);
        if (chain->order != order.from)
            order = order_change_of(chain->order, change);
        chain->rotation_deg = map_vec3(chain->rotation_deg, order.angles);
        chain->order = order.to;
    }
}

static void reframe_geometric_block(geometric_transform_r *items, size_t stride, size_t count,
                                    const swv_frame_change *change)
{
    SWV_P(swv_reframe_points_n)
    (&items->translation, stride, &items->translation, stride, count, change);
    SWV_P(swv_reframe_scales_n)(&items->scaling, stride, &items->scaling, stride, count, change);
    reframe_fixed_rotations(&items->rotation_deg, stride, count, change);
}

/* Copies the block that starts at item `first`, and returns where it now is. */
LANE_INLINE void *copy_block(void *out, size_t out_stride, const void *in, size_t in_stride,
                             size_t first, size_t count, size_t item_size)
{
    for (size_t i = first; out != in && i < first + count; i++)
        memcpy(item_at(out, out_stride, i), item_at(in, in_stride, i), item_size);
    return item_at(out, out_stride, first);
}

void SWV_P(swv_reframe_pivot_chain_n)(pivot_chain_r *out, size_t out_stride,
                                      const pivot_chain_r *chains, size_t chains_stride,
                                      size_t count, const swv_frame_change *change)
{
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        void *block = copy_block(out, out_stride, chains, chains_stride, first, size, sizeof *out);
        reframe_chain_block(block, out_stride, size, change);
    }
}

void SWV_P(swv_reframe_geometric_transform_n)(geometric_transform_r *out, size_t out_stride,
                                              const geometric_transform_r *geometric,
                                              size_t geometric_stride, size_t count,
                                              const swv_frame_change *change)
{
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        void *block =
            copy_block(out, out_stride, geometric, geometric_stride, first, size, sizeof *out);
        reframe_geometric_block(block, out_stride, size, change);
    }
}

pivot_chain_r SWV_P(swv_reframe_pivot_chain)(const pivot_chain_r *chain,
                                             const swv_frame_change *change)
{
    pivot_chain_r result = *chain;
    reframe_chain_block(&result, sizeof result, 1, change);
    return result;
}

geometric_transform_r SWV_P(swv_reframe_geometric_transform)(const geometric_transform_r *geometric,
                                                             const swv_frame_change *change)
{
    geometric_transform_r result = *geometric;
    reframe_geometric_block(&result, sizeof result, 1, change);
    return result;
}
