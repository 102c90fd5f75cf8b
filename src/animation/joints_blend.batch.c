/* Blends and additive layers. */
#include <swivel/joints.h>

#include "math/quat/slerp_lanes.h"
#include "transform/block_lanes.h"

typedef SWV_P(swv_pose_layer) layer_r;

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

/* A share of the way from a to b, measured from the nearer end. That is exact at both ends, and
 * between equal ones, for less work than lane_lerp where many numbers have one share. */
LANE_INLINE lane_trs part_way(lane_trs a, lane_trs b, lane share)
{
    b.rotation = quat_on_side_of(b.rotation, a.rotation);
    const lane_mask from_b = share > (real)0.5;
    const lane step = lane_select(from_b, share - 1, share);
    whole_trs_fields mean = {a};
    const whole_trs_fields next = {b};
    LANE_UNROLL
    for (int i = 0; i < TRS_ROWS; i++)
        mean.fields[i] = lane_madd(next.fields[i] - mean.fields[i], step,
                                   lane_select(from_b, next.fields[i], mean.fields[i]));
    return mean.value;
}

/* A running mean: each layer takes its share of the weight so far. Unlike a sum that is divided at
 * the end, that is exact for equal values, and for a layer that has all the weight. */
LANE_INLINE lane_trs mean_of(const trs_block_r *base, const layer_r *layers, size_t layer_count,
                             lane_step at, size_t joint_count)
{
    lane total = lane_splat(1);
    for (size_t i = 0; i < layer_count; i++)
        total -= positive_weights_of(&layers[i], at, joint_count);
    total = lane_greatest(total, lane_splat(0));
    lane_trs mean = load_pose(base, at);
    for (size_t i = 0; i < layer_count; i++) {
        if (layers[i].weight == 0)
            continue;
        const lane weight = positive_weights_of(&layers[i], at, joint_count);
        total += weight;
        mean = part_way(mean, load_pose(layers[i].pose, at), lane_keep(weight > 0, weight / total));
    }
    return mean;
}

LANE_INLINE void blend_all(trs_block_r *out, const trs_block_r *base, const layer_r *layers,
                           size_t layer_count, size_t joint_count)
{
    FOR_SLOTS(at, joint_count)
    store_blocks(out, at, mean_of(base, layers, layer_count, at, joint_count));
}

KERNEL(swv_joints_blend, ARG(trs_block_r *, out), ARG(const trs_block_r *, base),
       ARG(const layer_r *, layers), ARG(size_t, layer_count), ARG(size_t, joint_count))
{
    /* A plain fade has one share for all joints, which its own copy of the loop works out once. */
    if (layer_count == 1 && !layers->mask)
        blend_all(out, base, &(layer_r){layers->pose, layers->weight, NULL}, 1, joint_count);
    else
        blend_all(out, base, layers, layer_count, joint_count);
    /* In a pass of its own, so that no step above waits for a root. */
    FOR_SLOTS(at, joint_count)
    {
        quat_fields q;
        load_rows_of(q.fields, ROTATION_ROW, 4, out, at);
        q.value = quat_settle(q.value);
        store_rows_of(out, at, ROTATION_ROW, q.fields, 4);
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
