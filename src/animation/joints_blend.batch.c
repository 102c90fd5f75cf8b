/* Blends and additive layers. */
#include <swivel/joints.h>

#define MOST_LANES SWV_BLOCK_WIDTH

#include "math/quat/slerp_lanes.h"
#include "transform/block_lanes.h"

typedef SWV_P(swv_pose_layer) layer_r;

/* Runs the next statement for each step `at` of the blocks that hold `count` joints. */
#define FOR_SLOTS(at, count)                                                                       \
    for (lane_step at = WHOLE_STEP; at.first < slots_for(count); at.first += LANE_COUNT)

LANE_INLINE lane weights_of(const layer_r *layer, lane_step at, size_t joint_count)
{
    const lane weight = lane_splat(layer->weight);
    if (!layer->mask)
        return weight;
    return weight * load_real(layer->mask, sizeof(real), step_at_slot(at.first, joint_count));
}

LANE_INLINE lane positive_weights_of(const layer_r *layer, lane_step at, size_t joint_count)
{
    return lane_greatest(weights_of(layer, at, joint_count), lane_splat(0));
}

LANE_INLINE lane_trs load_pose(const trs_block_r *pose, lane_step at)
{
    lane_trs trs = load_blocks(pose, at);
    trs.rotation = quat_ensure_unit(trs.rotation);
    return trs;
}

/* A running mean: each layer takes its share of the weight so far. Unlike a sum that is divided at
 * the end, that is exact for equal values, and for a layer that has all the weight. */
KERNEL(swv_joints_blend, ARG(trs_block_r *, out), ARG(const trs_block_r *, base),
       ARG(const layer_r *, layers), ARG(size_t, layer_count), ARG(size_t, joint_count))
{
    FOR_SLOTS(at, joint_count)
    {
        lane total = lane_splat(1);
        for (size_t i = 0; i < layer_count; i++) {
            if (layers[i].weight != 0)
                total -= positive_weights_of(&layers[i], at, joint_count);
        }
        total = lane_greatest(total, lane_splat(0));
        lane_trs mean = load_pose(base, at);
        for (size_t i = 0; i < layer_count; i++) {
            if (layers[i].weight == 0)
                continue;
            const lane weight = positive_weights_of(&layers[i], at, joint_count);
            total += weight;
            const lane share = lane_keep(weight > 0, weight / total);
            const lane_trs next = load_pose(layers[i].pose, at);
            mean = (lane_trs){
                vec3_lerp(mean.translation, next.translation, share),
                quat_lerp(mean.rotation, quat_on_side_of(next.rotation, mean.rotation), share),
                vec3_lerp(mean.scale, next.scale, share)};
        }
        mean.rotation = quat_settle(mean.rotation);
        store_blocks(out, at, mean);
    }
}

LANE_INLINE lane ratio_of(lane value, lane reference)
{
    return lane_select(reference == 0, lane_splat(1), value / reference);
}

KERNEL(swv_joints_make_additive, ARG(trs_block_r *, out), ARG(const trs_block_r *, pose),
       ARG(const trs_block_r *, reference), ARG(size_t, joint_count))
{
    FOR_SLOTS(at, joint_count)
    {
        const lane_trs to = load_blocks(pose, at), from = load_blocks(reference, at);
        const lane_vec3 ratio = {ratio_of(to.scale.x, from.scale.x),
                                 ratio_of(to.scale.y, from.scale.y),
                                 ratio_of(to.scale.z, from.scale.z)};
        store_blocks(out, at,
                     (lane_trs){vec3_sub(to.translation, from.translation),
                                quat_local_step(from.rotation, to.rotation), ratio});
    }
}

KERNEL(swv_joints_add, ARG(trs_block_r *, out), ARG(const trs_block_r *, base),
       ARG(const layer_r *, layers), ARG(size_t, layer_count), ARG(size_t, joint_count))
{
    FOR_SLOTS(at, joint_count)
    {
        lane_trs sum = load_pose(base, at);
        for (size_t i = 0; i < layer_count; i++) {
            if (layers[i].weight == 0)
                continue;
            const lane weight = weights_of(&layers[i], at, joint_count);
            const lane_trs change = load_blocks(layers[i].pose, at);
            const lane_quat turn =
                quat_slerp(quat_splat((quat_r){0, 0, 0, 1}), change.rotation, weight);
            const lane_vec3 ratio = vec3_lerp(vec3_splat((vec3_r){1, 1, 1}), change.scale, weight);
            sum = (lane_trs){vec3_madd(change.translation, weight, sum.translation),
                             quat_mul(sum.rotation, turn), vec3_mul(sum.scale, ratio)};
        }
        sum.rotation = quat_ensure_unit(sum.rotation);
        store_blocks(out, at, sum);
    }
}
