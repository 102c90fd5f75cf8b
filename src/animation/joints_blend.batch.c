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

/* Moves a by a share of the way to b, measured from the nearer end. That is exact at both ends, and
 * between equal ones, for less work than lane_lerp where many numbers have one share. */
LANE_INLINE void part_way(lane *a, const lane *b, int count, lane share, lane_mask from_b)
{
    const lane step = lane_select(from_b, share - 1, share);
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        a[i] = lane_madd(b[i] - a[i], step, lane_select(from_b, b[i], a[i]));
}

LANE_INLINE lane_mask is_past_half(lane share)
{
    return share > (real)0.5;
}

/* What the base has of the weight, before any layer. */
LANE_INLINE lane base_weight(const layer_r *layers, size_t layer_count, lane_step at,
                             size_t joint_count)
{
    lane left = lane_splat(1);
    for (size_t i = 0; i < layer_count; i++)
        left -= positive_weights_of(&layers[i], at, joint_count);
    return lane_greatest(left, lane_splat(0));
}

/* Adds a layer to the total, and gives its share of that. */
LANE_INLINE lane take_share(lane *total, const layer_r *layer, lane_step at, size_t joint_count)
{
    const lane weight = positive_weights_of(layer, at, joint_count);
    *total += weight;
    return lane_keep(weight > 0, weight / *total);
}

/* A running mean: each layer takes its share of the weight so far. Unlike a sum that is divided at
 * the end, that is exact for equal values, and for a layer that has all the weight. */
LANE_INLINE lane_trs mean_of(const trs_block_r *base, const layer_r *layers, size_t layer_count,
                             lane_step at, size_t joint_count)
{
    lane total = base_weight(layers, layer_count, at, joint_count);
    whole_trs_fields mean = {load_pose(base, at)};
    for (size_t i = 0; i < layer_count; i++) {
        if (layers[i].weight == 0)
            continue;
        const lane share = take_share(&total, &layers[i], at, joint_count);
        whole_trs_fields next = {load_pose(layers[i].pose, at)};
        next.value.rotation = quat_on_side_of(next.value.rotation, mean.value.rotation);
        part_way(mean.fields, next.fields, TRS_ROWS, share, is_past_half(share));
    }
    return mean.value;
}

LANE_INLINE void fade_vectors(trs_block_r *out, const trs_block_r *base, const trs_block_r *pose,
                              lane_step at, int row, lane share, lane_mask from_pose)
{
    lane mean[3], next[3];
    load_rows_of(mean, row, 3, base, at);
    load_rows_of(next, row, 3, pose, at);
    part_way(mean, next, 3, share, from_pose);
    store_rows_of(out, at, row, mean, 3);
}

/* The mean with one layer that has one share for all joints. Part by part, nothing leaves the
 * registers, and a constant `from_pose` leaves nothing to select. */
LANE_INLINE void fade(trs_block_r *out, const trs_block_r *base, const trs_block_r *pose,
                      size_t joint_count, lane share, lane_mask from_pose)
{
    FOR_SLOTS(at, joint_count)
    {
        fade_vectors(out, base, pose, at, TRANSLATION_ROW, share, from_pose);
        fade_vectors(out, base, pose, at, SCALE_ROW, share, from_pose);
        quat_fields mean = {load_blocks(base, at).rotation},
                    next = {load_blocks(pose, at).rotation};
        quats_ensure_unit(&mean.value, &next.value);
        next.value = quat_on_side_of(next.value, mean.value);
        part_way(mean.fields, next.fields, 4, share, from_pose);
        store_rows_of(out, at, ROTATION_ROW, mean.fields, 4);
    }
}

KERNEL(swv_joints_blend, ARG(trs_block_r *, out), ARG(const trs_block_r *, base),
       ARG(const layer_r *, layers), ARG(size_t, layer_count), ARG(size_t, joint_count))
{
    if (layer_count == 1 && !layers->mask && layers->weight != 0) {
        lane total = base_weight(layers, 1, WHOLE_STEP, joint_count);
        const lane share = take_share(&total, layers, WHOLE_STEP, joint_count);
        if (lane_any(is_past_half(share)))
            fade(out, base, layers->pose, joint_count, share, is_past_half(lane_splat(1)));
        else
            fade(out, base, layers->pose, joint_count, share, is_past_half(lane_splat(0)));
    } else {
        FOR_SLOTS(at, joint_count)
        store_blocks(out, at, mean_of(base, layers, layer_count, at, joint_count));
    }
    /* In a pass of its own, so that no step above waits for a root. */
    FOR_SLOTS(at, joint_count)
    {
        quat_fields q;
        load_rows_of(q.fields, ROTATION_ROW, 4, out, at);
        q.value = quat_settle(q.value);
        store_rows_of(out, at, ROTATION_ROW, q.fields, 4);
    }
}

/* 1 where the reference is 0. */
LANE_INLINE lane_vec3 ratios_of(lane_vec3 value, lane_vec3 reference)
{
    const lane one = lane_splat(1);
    const lane_vec3 ratio = {value.x / reference.x, value.y / reference.y, value.z / reference.z};
    if (LIKELY(lane_all(lane_abs(reference.x * reference.y * reference.z) > 0)))
        return ratio;
    return (lane_vec3){lane_select(reference.x == 0, one, ratio.x),
                       lane_select(reference.y == 0, one, ratio.y),
                       lane_select(reference.z == 0, one, ratio.z)};
}

KERNEL(swv_joints_make_additive, ARG(trs_block_r *, out), ARG(const trs_block_r *, pose),
       ARG(const trs_block_r *, reference), ARG(size_t, joint_count))
{
    FOR_SLOTS(at, joint_count)
    {
        /* Part by part, so that none waits in a register for the others. */
        const vec3_fields ratio = {
            ratios_of(load_blocks(pose, at).scale, load_blocks(reference, at).scale)};
        store_rows_of(out, at, SCALE_ROW, ratio.fields, 3);
        const vec3_fields move = {
            vec3_sub(load_blocks(pose, at).translation, load_blocks(reference, at).translation)};
        store_rows_of(out, at, TRANSLATION_ROW, move.fields, 3);
        const quat_fields turn = {
            quat_local_step(load_blocks(reference, at).rotation, load_blocks(pose, at).rotation)};
        store_rows_of(out, at, ROTATION_ROW, turn.fields, 4);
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
