/* A node works as the TRS that it stands for, and takes back the part that changed. */
#include <swivel/node.h>

#include <swivel/mat4.h>
#include <swivel/quat.h>
#include <swivel/trs.h>

#include "transform/node_motion.h"

typedef SWV_P(swv_node) node_r;

node_r SWV_P(swv_node_identity)(void)
{
    return (node_r){.quat = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

node_r SWV_P(swv_node_from_trs)(const trs_r *trs)
{
    return (node_r){
        .position = trs->translation, .quat = trs->rotation, .scale = trs->scale, .use_quat = true};
}

trs_r SWV_P(swv_node_to_trs)(const node_r *node)
{
    const quat_r rotation = node->use_quat ? SWV_P(swv_quat_normalize)(node->quat)
                                           : SWV_P(swv_quat_from_euler)(node->rotation, NODE_ORDER);
    return (trs_r){node->position, rotation, node->scale};
}

mat4_r SWV_P(swv_node_world)(const node_r *node, const mat4_r *parent_world)
{
    const trs_r trs = SWV_P(swv_node_to_trs)(node);
    const mat4_r local = SWV_P(swv_trs_to_mat4)(&trs);
    return parent_world ? SWV_P(swv_mat4_mul)(parent_world, &local) : local;
}

void SWV_P(swv_node_set_position_local)(node_r *node, vec3_r position)
{
    const trs_r trs = SWV_P(swv_node_to_trs)(node);
    node->position = SWV_P(swvi_trs_local_offset)(&trs, position);
}

swv_status SWV_P(swv_node_position_local)(vec3_r *out, const node_r *node)
{
    const trs_r trs = SWV_P(swv_node_to_trs)(node);
    return SWV_P(swvi_trs_get_position_local)(out, &trs);
}

void SWV_P(swv_node_locally_translate)(node_r *node, vec3_r offset)
{
    const trs_r trs = SWV_P(swv_node_to_trs)(node);
    node->position =
        SWV_P(swv_vec3_add)(node->position, SWV_P(swvi_trs_local_offset)(&trs, offset));
}

swv_status SWV_P(swv_node_translate)(node_r *node, const mat4_r *parent_world, vec3_r axis,
                                     real distance, swv_space space)
{
    trs_r trs = SWV_P(swv_node_to_trs)(node);
    const swv_status status = SWV_P(swv_trs_translate)(&trs, parent_world, axis, distance, space);
    if (status == SWV_OK)
        node->position = trs.translation;
    return status;
}

swv_status SWV_P(swv_node_set_world_position)(node_r *node, const mat4_r *parent_world,
                                              vec3_r position)
{
    return SWV_P(swvi_point_from_world)(&node->position, parent_world, position);
}

swv_status SWV_P(swv_node_rotate)(node_r *node, const mat4_r *parent_world, vec3_r axis, real angle,
                                  swv_space space, real *residual)
{
    trs_r trs = SWV_P(swv_node_to_trs)(node);
    const swv_status status =
        SWV_P(swv_trs_rotate)(&trs, parent_world, axis, angle, space, residual);
    if (status == SWV_OK)
        *node = SWV_P(swv_node_from_trs)(&trs);
    return status;
}

swv_status SWV_P(swv_node_rotate_around)(node_r *node, const mat4_r *parent_world, vec3_r point,
                                         vec3_r axis, real angle, real *residual)
{
    trs_r trs = SWV_P(swv_node_to_trs)(node);
    const swv_status status =
        SWV_P(swvi_trs_rotate_around)(&trs, parent_world, point, axis, angle, residual);
    if (status == SWV_OK)
        *node = SWV_P(swv_node_from_trs)(&trs);
    return status;
}

void SWV_P(swv_node_add_rotation)(node_r *node, vec3_r angles)
{
    const quat_r turned = SWV_P(swv_quat_mul)(SWV_P(swv_node_to_trs)(node).rotation,
                                              SWV_P(swv_quat_from_euler)(angles, NODE_ORDER));
    if (node->use_quat)
        node->quat = SWV_P(swv_quat_normalize)(turned);
    else
        node->rotation = SWV_P(swv_quat_to_euler)(turned, NODE_ORDER);
}

quat_r SWV_P(swv_node_world_rotation)(const node_r *node, const mat4_r *parent_world)
{
    const trs_r trs = SWV_P(swv_node_to_trs)(node);
    return SWV_P(swv_trs_world_rotation)(&trs, parent_world);
}

swv_status SWV_P(swv_node_set_world_rotation)(node_r *node, const mat4_r *parent_world,
                                              quat_r rotation, real *residual)
{
    trs_r trs = {.translation = node->position, .scale = node->scale};
    const swv_status status =
        SWV_P(swv_trs_set_world_rotation)(&trs, parent_world, rotation, residual);
    if (status == SWV_OK)
        *node = SWV_P(swv_node_from_trs)(&trs);
    return status;
}
