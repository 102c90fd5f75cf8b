/* A crowd of 500 characters. Each frame, each one blends a walk and a run, breathes on top of that,
 * is carried along by its root motion, and puts its feet on uneven ground. Then it is skinned, and
 * its collider placed. This needs only libswivel; game_assets.c stands in for your importer. */
#include <stdio.h>

#include "game_assets.h"

enum { CHARACTERS = 500, FRAMES = 90, FRAME_RATE = 60 };

typedef struct character {
    swv_rigid_f placement;
    swv_vec3_f scale; /* may be uneven */
    double time;
    float run_share;
    swv_mat4_f world[JOINTS];
    swv_vec3_f vertices[VERTICES];
    swv_placement_f collider;
    swv_status status;
} character;

typedef struct pose {
    swv_trs_block_f blocks[SWV_BLOCKS(JOINTS)];
} pose;

static assets shared;

/* Samples a clip, and takes the hips' travel since the last frame out of the pose. */
static swv_status play(pose *out, swv_rigid_f *step, const swv_clip_f *clip, double from, double to)
{
    const swv_root_f root = {.joint = HIPS, .up = {0, 1, 0}};
    swv_clip_sample_f(out->blocks, clip, to, SWV_WRAP_LOOP);
    return swv_clip_root_motion_f(step, out->blocks, clip, &root, from, to, SWV_WRAP_LOOP);
}

static swv_status move(pose *out, character *c, double now)
{
    pose running;
    swv_rigid_f step, running_step;
    swv_status status = play(out, &step, shared.walk, c->time, now);
    if (status == SWV_OK)
        status = play(&running, &running_step, shared.run, c->time, now);
    if (status != SWV_OK)
        return status;

    const swv_pose_layer_f run = {running.blocks, c->run_share, NULL};
    swv_joints_blend_f(out->blocks, out->blocks, &run, 1, JOINTS);
    step = swv_rigid_interpolate_f(&step, &running_step, c->run_share);
    step.position = swv_vec3_mul_f(step.position, c->scale);
    c->placement = swv_rigid_mul_f(&c->placement, &step);
    c->time = now;
    return SWV_OK;
}

static void breathe(pose *out, double time)
{
    static const float upper_body[JOINTS] = {[CHEST] = 1, [HEAD] = 1};
    pose breath, first;
    swv_clip_sample_f(breath.blocks, shared.breath, time, SWV_WRAP_LOOP);
    swv_clip_sample_f(first.blocks, shared.breath, 0, SWV_WRAP_LOOP);
    swv_joints_make_additive_f(breath.blocks, breath.blocks, first.blocks, JOINTS);
    const swv_pose_layer_f layer = {breath.blocks, 1, upper_body};
    swv_joints_add_f(out->blocks, out->blocks, &layer, 1, JOINTS);
}

static swv_status place(character *c, const pose *p)
{
    const swv_trs_f placement = {c->placement.position, c->placement.rotation, c->scale};
    const swv_mat4_f root = swv_trs_to_mat4_f(&placement);
    return swv_joints_world_f(c->world, p->blocks, shared.parent, JOINTS, &root);
}

/* Lifts a foot by the height of the ground under it, and keeps the way that it points. */
static swv_status plant_foot(pose *p, const character *c, size_t hip, size_t knee, size_t foot)
{
    const swv_vec3_f ankle = swv_mat4_translation_f(&c->world[foot]);
    const swv_vec3_f target = swv_vec3_add_f(ankle, (swv_vec3_f){0, ground_height(ankle), 0});
    swv_trs_f sole = swv_blocks_get_f(p->blocks, foot);
    const swv_quat_f level = swv_trs_world_rotation_f(&sole, &c->world[knee]);

    swv_limb_f leg = {.upper = swv_blocks_get_f(p->blocks, hip),
                      .lower = swv_blocks_get_f(p->blocks, knee),
                      .end = sole.translation,
                      .hinge = {1, 0, 0}};
    swv_status status = swv_ik_two_bone_f(&leg, &c->world[HIPS], target, NULL, NULL);

    swv_mat4_f bones[] = {c->world[HIPS], swv_trs_to_mat4_f(&leg.upper),
                          swv_trs_to_mat4_f(&leg.lower)};
    if (status == SWV_OK)
        status = swv_hierarchy_world_from_mat4_f(bones, bones, (const int32_t[]){-1, 0, 1}, 3);
    if (status == SWV_OK)
        status = swv_trs_set_world_rotation_f(&sole, &bones[2], level, NULL);
    swv_blocks_set_f(p->blocks, hip, &leg.upper);
    swv_blocks_set_f(p->blocks, knee, &leg.lower);
    swv_blocks_set_f(p->blocks, foot, &sole);
    return status;
}

static swv_status animate(character *c, double now)
{
    pose p;
    swv_status status = move(&p, c, now);
    if (status != SWV_OK)
        return status;
    breathe(&p, now);
    status = place(c, &p);
    if (status == SWV_OK)
        status = plant_foot(&p, c, LEFT_HIP, LEFT_KNEE, LEFT_FOOT);
    if (status == SWV_OK)
        status = plant_foot(&p, c, RIGHT_HIP, RIGHT_KNEE, RIGHT_FOOT);
    return status == SWV_OK ? place(c, &p) : status;
}

static swv_status skin_mesh(character *c)
{
    swv_mat4_f palette[JOINTS];
    const swv_binding_f binding = {.inverse_binds = shared.inverse_binds, .count = JOINTS};
    const swv_status status = swv_palette_mat4_f(palette, c->world, JOINTS, &binding);
    if (status != SWV_OK)
        return status;

    const swv_skin_f posed = {.matrices = palette, .joint_count = JOINTS};
    const swv_const_vertices_f in = {.positions = shared.vertices,
                                     .positions_stride = sizeof *shared.vertices};
    const swv_vertices_f out = {.positions = c->vertices, .positions_stride = sizeof *c->vertices};
    return swv_prepared_skin_vertices_f(&out, &in, 0, VERTICES, shared.skin, &posed);
}

static swv_status place_collider(character *c)
{
    const swv_shape_f head = {.type = SWV_SHAPE_SPHERE, .radius = 0.1F};
    const swv_mat4_f offset = swv_mat4_from_translation_f((swv_vec3_f){0, 0.1F, 0});
    const swv_mat4_f shape_world = swv_mat4_mul_f(&c->world[HEAD], &offset);
    return swv_shape_place_f(&c->collider, &head, &shape_world);
}

static void update_job(void *characters, size_t index)
{
    character *c = (character *)characters + index;
    if (c->status == SWV_OK)
        c->status = animate(c, c->time + 1.0 / FRAME_RATE);
    if (c->status == SWV_OK)
        c->status = skin_mesh(c);
    if (c->status == SWV_OK)
        c->status = place_collider(c);
}

/* A stand-in for your job system, which may run these on any threads and in any order. */
static void parallel_for(void (*job)(void *, size_t), void *data, size_t count)
{
    for (size_t i = 0; i < count; i++)
        job(data, i);
}

static void print(const character *c)
{
    const swv_vec3_f at = c->placement.position, toe = c->vertices[LEFT_TOE];
    printf("at x %3.0f, z %.2f; toe at height %.2f; head at height %.2f\n", at.x, at.z, toe.y,
           c->collider.pose.position.y);
}

int main(void)
{
    static character characters[CHARACTERS];
    for (size_t i = 0; i < CHARACTERS; i++)
        characters[i] = (character){.placement = {{(float)i, 0, 0}, {0, 0, 0, 1}},
                                    .scale = {i % 3 ? 1 : 1.2F, 1, 1},
                                    .run_share = (float)(i % 5) / 4};
    swv_status status = assets_load(&shared);
    for (int frame = 0; status == SWV_OK && frame < FRAMES; frame++)
        parallel_for(update_job, characters, CHARACTERS);
    for (size_t i = 0; status == SWV_OK && i < CHARACTERS; i++) {
        status = characters[i].status;
        if (status == SWV_OK && (i < 2 || i == CHARACTERS - 1))
            print(&characters[i]);
    }
    assets_free(&shared);
    if (status != SWV_OK)
        fprintf(stderr, "game_frame: %s\n", swv_status_text(status));
    return status == SWV_OK ? 0 : 2;
}
