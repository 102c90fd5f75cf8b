#include <swivel/frame.h>

#include "math/frame/columns.h"
#include "math/matrix/mat_lanes.h"

mat4_r SWV_P(swv_frame_change_to_mat4)(const swv_frame_change *change)
{
    const axis_map map = point_map(change);
    const lane_mat3 linear = {map_vec3((vec3_r){1, 0, 0}, map), map_vec3((vec3_r){0, 1, 0}, map),
                              map_vec3((vec3_r){0, 0, 1}, map)};
    return affine_value((lane_affine){linear, {0, 0, 0}});
}

real SWV_P(swv_reframe_length)(real length, const swv_frame_change *change)
{
    const vec3_r factors = {(real)change->multiplier, 0, 0};
    return map_numbers((vec3_r){length, 0, 0}, factors, (real)change->divisor).x;
}

vec3_r SWV_P(swv_reframe_point)(vec3_r point, const swv_frame_change *change)
{
    return map_vec3(point, point_map(change));
}

vec3_r SWV_P(swv_reframe_direction)(vec3_r direction, const swv_frame_change *change)
{
    return map_vec3(direction, direction_map(change));
}

vec3_r SWV_P(swv_reframe_scale)(vec3_r scale, const swv_frame_change *change)
{
    return map_vec3(scale, scale_map(change));
}

tangent_r SWV_P(swv_reframe_tangent)(tangent_r tangent, const swv_frame_change *change)
{
    const column_map map = tangent_map(change);
    map_xyzw(&tangent, &tangent, &map);
    return tangent;
}

quat_r SWV_P(swv_reframe_quat)(quat_r q, const swv_frame_change *change)
{
    const column_map map = quat_map(change);
    map_xyzw(&q, &q, &map);
    return q;
}

vec3_r SWV_P(swv_reframe_euler)(vec3_r angles, swv_euler_order order,
                                const swv_frame_change *change)
{
    return map_vec3(angles, euler_map(order, change));
}

trs_r SWV_P(swv_reframe_trs)(const trs_r *trs, const swv_frame_change *change)
{
    const trs_map map = trs_map_of(change);
    trs_r result;
    map_trs(&result, trs, &map);
    return result;
}

mat4_r SWV_P(swv_reframe_mat4)(const mat4_r *m, const swv_frame_change *change)
{
    const mat4_map map = mat4_map_of(change);
    mat4_r result;
    map_mat4(&result, m, &map);
    return result;
}

vec3_r SWV_P(swv_reframe_axial)(vec3_r axial, const swv_frame_change *change)
{
    return map_vec3(axial, turn_map(change));
}

rigid_r SWV_P(swv_reframe_rigid)(const rigid_r *rigid, const swv_frame_change *change)
{
    const trs_map map = trs_map_of(change);
    rigid_r result;
    map_rigid(&result, rigid, &map);
    return result;
}

dual_quat_r SWV_P(swv_reframe_dual_quat)(dual_quat_r dq, const swv_frame_change *change)
{
    const dual_quat_map map = dual_quat_map_of(change);
    map_dual_quat(&dq, &dq, &map);
    return dq;
}

SWV_P(swv_bounds)
SWV_P(swv_reframe_bounds)(const SWV_P(swv_bounds) * bounds, const swv_frame_change *change)
{
    const axis_map map = point_map(change);
    vec3_r min = map_vec3(bounds->min, map), max = map_vec3(bounds->max, map);
    lane_swap_if(map.factor[0] < 0, &min.x, &max.x);
    lane_swap_if(map.factor[1] < 0, &min.y, &max.y);
    lane_swap_if(map.factor[2] < 0, &min.z, &max.z);
    return (SWV_P(swv_bounds)){min, max};
}
