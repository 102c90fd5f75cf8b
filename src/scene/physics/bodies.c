/* Parts gathered into bodies, with what the file states of each in place of what they give. */
#include <swivel/mat3.h>
#include <swivel/mat4.h>
#include <swivel/quat.h>
#include <swivel/rotation.h>

#include "math/in_double.h"
#include "scene/build/respace_physics.h"
#include "scene/physics/part.h"
#include "support/options.h"
#include "support/result.h"

struct swv_bodies {
    swv_placed_body *items;
    swv_body_part *parts;
    size_t count, part_count;
};

/* Those of KHR, of OMI and of the rest are apart, even on one node. */
enum { KINDS = 3 };

typedef struct body_sum {
    size_t number; /* 1 + its index, or 0 while it has no part */
    const swv_collider *first;
    const swvi_rigid_body *stated; /* or NULL */
    swv_mass_d mass;
} body_sum;

typedef struct placer {
    swv_bodies *out;
    const swv_scene *scene;
    const swv_pose *pose;
    swvi_report *report;
    swvi_part_maker maker;
    swvi_catalog sums;
} placer;

static body_sum *sum_of(placer *self, size_t node, swv_collider_source source)
{
    const size_t key = KINDS * node + (size_t)source;
    bool is_new = false;
    return swvi_catalog_enter(&is_new, &self->sums, &key, sizeof key);
}

static swv_status blame(const placer *self, swv_status status, size_t node, const char *what)
{
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    return swvi_fail(self->report, status, NULL, "node \"%.*s\": its %s cannot be placed: %s",
                     SWVI_SHOW_STRING(self->scene->nodes.names[node]), what,
                     swv_status_text(status));
}

static swv_status add_part(placer *self, size_t index)
{
    const swvi_collider *collider = &self->scene->physics.colliders[index];
    const swv_collider *shown = &collider->shown;
    body_sum *sum = sum_of(self, shown->body_node, collider->body_source);
    if (!sum)
        return SWV_ERR_MEMORY;
    if (sum->number == 0) {
        sum->number = ++self->out->count;
        sum->first = shown;
    }
    swv_body_part *part = &self->out->parts[self->out->part_count++];
    *part = (swv_body_part){shown, .body = sum->number - 1};
    SWVI_TRY(swv_scene_place_collider(&part->placed, self->scene, self->pose, index,
                                      self->report->error));
    if (!part->placed.degenerate)
        SWVI_TRY(blame(self, swvi_fill_part(part, &self->maker, collider), shown->node,
                       swv_shape_type_name(shown->shape.type)));
    sum->mass = swv_mass_add_d(&sum->mass, &part->mass);
    return SWV_OK;
}

/* The tensor along other axes. */
static swv_mat3_d seen_along(const swv_mat3_d *tensor, swv_quat_d axes)
{
    const swv_mat3_d turn = swv_quat_to_mat3_d(axes), back = swv_mat3_transpose_d(&turn);
    const swv_mat3_d half_way = swv_mat3_mul_d(tensor, &turn);
    return swv_mat3_mul_d(&back, &half_way);
}

static double or_infinite(double stated)
{
    return stated > 0 ? stated : HUGE_VAL;
}

static swv_status take_inertia(swv_placed_body *body, const placer *self, swvi_rigid_body stated,
                               const swv_mat4_d *world)
{
    const swv_mat4_d frame = swv_frame_change_to_mat4_d(&self->maker.change),
                     space = swv_mat4_mul_d(world, &frame);
    SWVI_TRY(swvi_respace_body(&stated, &space, &self->maker.change));
    body->pose.rotation = stated.inertia_axes;
    body->moments = (swv_vec3_d){or_infinite(stated.inertia.x), or_infinite(stated.inertia.y),
                                 or_infinite(stated.inertia.z)};
    return SWV_OK;
}

/* The principal axes are found from the node's own, so that an even body keeps those. */
static swv_status weigh(swv_placed_body *body, const placer *self, const body_sum *sum)
{
    const swv_collider *first = sum->first;
    const swv_mat4_d *world = &swv_pose_world(self->pose)[first->body_node];
    swv_rigid_d node = swv_rigid_identity_d();
    (void)swv_body_pose_d(&node, world);
    swv_mass_d mass = sum->mass;
    mass.inertia = seen_along(&mass.inertia, node.rotation);
    *body = (swv_placed_body){
        first->body_node, .volume = mass.volume,
        .mass = first->mass_kind == SWV_MASS_UNSTATED ? mass.mass : or_infinite(first->body.mass)};
    SWVI_TRY(swv_mass_axes_d(&body->pose, &body->moments, &mass));
    body->pose.rotation = swv_quat_mul_d(node.rotation, body->pose.rotation);
    if (isinf(body->mass))
        body->moments = (swv_vec3_d){HUGE_VAL, HUGE_VAL, HUGE_VAL};
    else if (mass.mass > 0)
        body->moments = swv_vec3_scale_d(body->moments, body->mass / mass.mass);
    if (first->has_center_of_mass || mass.mass == 0)
        body->pose.position = swv_mat4_transform_point_d(
            world, swv_reframe_point_d(first->center_of_mass, &self->maker.change));
    if (sum->stated && sum->stated->has_inertia)
        SWVI_TRY(take_inertia(body, self, *sum->stated, world));
    return vec3_is_finite(body->pose.position) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static swv_status place_all(placer *self)
{
    const swvi_physics *physics = &self->scene->physics;
    swv_bodies *out = self->out;
    SWVI_TRY(swv_frame_change_between(&self->maker.change, self->scene->frame,
                                      swv_pose_frame(self->pose)));
    out->items = SWVI_ARENA_NEW(self->maker.arena, swv_placed_body, physics->collider_count);
    out->parts = SWVI_ARENA_NEW(self->maker.arena, swv_body_part, physics->collider_count);
    if (!out->items || !out->parts)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < physics->body_count; i++) {
        body_sum *sum = sum_of(self, physics->bodies[i].node, physics->bodies[i].source);
        if (!sum)
            return SWV_ERR_MEMORY;
        sum->stated = &physics->bodies[i];
    }
    for (size_t i = 0; i < physics->collider_count; i++)
        if (swv_scene_node_is_chosen(self->scene, physics->colliders[i].shown.node))
            SWVI_TRY(add_part(self, i));
    for (swv_body_part *part = out->parts; part < out->parts + out->part_count; part++) {
        const swvi_collider *collider = (const swvi_collider *)part->collider;
        const body_sum *sum = sum_of(self, collider->shown.body_node, collider->body_source);
        swv_placed_body *body = &out->items[part->body];
        if (!sum)
            return SWV_ERR_MEMORY;
        if (sum->first == part->collider)
            SWVI_TRY(
                blame(self, weigh(body, self, sum), part->collider->body_node, "centre of mass"));
        const swv_rigid_d back = swv_rigid_inverse_d(&body->pose);
        part->in_body = swv_rigid_mul_d(&back, &part->placed.placement.pose);
    }
    return SWV_OK;
}

swv_status swv_scene_place_bodies(swv_bodies **out, const swv_scene *scene, const swv_pose *pose,
                                  const swv_bodies_options *options, swv_error *error)
{
    swvi_report report = {.error = error};
    if (!out || !scene || !pose || !swv_pose_world(pose))
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL,
                         "a pointer is NULL, or the pose is not evaluated");
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&report, swv_bodies_options, options));
    if (options && !swv_engine_name(options->engine))
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL,
                         "the engine is not one that Swivel knows");
    if (scene->physics.has_too_many_groups)
        return swvi_fail(&report, SWV_ERR_UNSUPPORTED, NULL,
                         "its collision filters need more groups than 32 bits can hold");

    swvi_heap heap = scene->heap; /* a copy, as other threads may be reading the scene */
    swvi_arena scratch = {.heap = &heap};
    swv_bodies *bodies = SWVI_RESULT_NEW(&heap, swv_bodies);
    if (!bodies)
        return swvi_heap_fail(&heap, &report);
    placer self = {bodies,
                   scene,
                   pose,
                   &report,
                   {{scene, &scratch, &scratch, .pose = pose},
                    swvi_result_arena(bodies),
                    .options = options ? *options : (swv_bodies_options){0}},
                   {.arena = &scratch, .value_size = sizeof(body_sum)}};
    const swv_status status = place_all(&self);
    swvi_arena_release(&scratch);
    SWVI_TRY(swvi_result_finish(bodies, status, &heap, &report));
    *out = swvi_result_detach(bodies);
    return SWV_OK;
}

void swv_bodies_free(swv_bodies *bodies)
{
    swvi_result_free(bodies);
}

size_t swv_bodies_count(const swv_bodies *bodies)
{
    return bodies->count;
}

const swv_placed_body *swv_bodies_at(const swv_bodies *bodies, size_t index)
{
    return index < bodies->count ? &bodies->items[index] : NULL;
}

size_t swv_bodies_part_count(const swv_bodies *bodies)
{
    return bodies->part_count;
}

const swv_body_part *swv_bodies_part(const swv_bodies *bodies, size_t index)
{
    return index < bodies->part_count ? &bodies->parts[index] : NULL;
}
