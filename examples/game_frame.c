/* One frame of a game: samples two clips, blends them, poses the skeleton, skins a mesh and places
 * a collider, for each character. This needs only libswivel, and allocates nothing. */
#include <stdio.h>

#include <swivel/swivel.h>

enum { SHOULDER, ELBOW, HAND, JOINTS };
enum { VERTICES = 3, CHARACTERS = 3 };

typedef struct vertex {
    swv_vec3_f position, normal;
    uint8_t joints[4];
    float weights[4];
} vertex;

typedef struct posed_vertex {
    swv_vec3_f position, normal;
} posed_vertex;

typedef struct channel {
    size_t joint;
    swv_sampler_f rotation;
} channel;

typedef struct clip {
    const channel *channels;
    size_t count;
} clip;

/* What all characters share: an arm along x, with bones 1 long. */
static const int32_t parent[JOINTS] = {-1, SHOULDER, ELBOW};
static const swv_trs_f rest[JOINTS] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                       {{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                       {{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
static swv_mat4_f inverse_binds[JOINTS];
static const vertex mesh[VERTICES] = {{{0, 0, 0}, {0, 1, 0}, {SHOULDER}, {1}},
                                      {{1, 0, 0}, {0, 1, 0}, {SHOULDER, ELBOW}, {0.5F, 0.5F}},
                                      {{2, 0, 0}, {0, 1, 0}, {HAND}, {1}}};
static const swv_shape_f forearm = {
    .type = SWV_SHAPE_CAPSULE, .axis = SWV_SHAPE_AXIS_X, .radius = 0.1F, .height = 1};
static const swv_trs_f forearm_offset = {{0.5F, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

/* Each clip turns one joint by 120 degrees about z in 2 seconds. */
static const float key_times[] = {0, 2};
static const float key_rotations[] = {0, 0, 0, 1, 0, 0, 0.8660254F, 0.5F};
#define TURN                                                                                       \
    {                                                                                              \
        key_times, key_rotations, sizeof(swv_quat_f), 2, SWV_TRACK_ROTATION,                       \
            SWV_INTERPOLATION_LINEAR                                                               \
    }
static const clip bend = {(const channel[]){{ELBOW, TURN}}, 1};
static const clip lift = {(const channel[]){{SHOULDER, TURN}}, 1};

typedef struct character {
    swv_trs_f placement;
    float time, lift_share;
    swv_mat4_f world[JOINTS];
    posed_vertex vertices[VERTICES];
    swv_placement_f collider;
    swv_status status;
} character;

static swv_status bind_skeleton(void)
{
    swv_status status = swv_hierarchy_world_f(inverse_binds, rest, parent, JOINTS);
    for (size_t j = 0; status == SWV_OK && j < JOINTS; j++)
        status = swv_mat4_inverse_affine_f(&inverse_binds[j], &inverse_binds[j]);
    return status;
}

static void sample(swv_trs_f *local, const clip *from, float time)
{
    for (size_t j = 0; j < JOINTS; j++)
        local[j] = rest[j];
    for (size_t i = 0; i < from->count; i++) {
        float q[4];
        swv_sampler_evaluate_f(q, &from->channels[i].rotation, time);
        local[from->channels[i].joint].rotation = (swv_quat_f){q[0], q[1], q[2], q[3]};
    }
}

static swv_status pose(character *c)
{
    swv_trs_f local[JOINTS], lifted[JOINTS];
    sample(local, &bend, c->time);
    sample(lifted, &lift, c->time);
    swv_trs_interpolate_n_f(local, sizeof *local, local, sizeof *local, lifted, sizeof *lifted,
                            &c->lift_share, 0, JOINTS);

    local[SHOULDER] = swv_trs_mul_f(&c->placement, &local[SHOULDER], NULL);
    return swv_hierarchy_world_f(c->world, local, parent, JOINTS);
}

static swv_status skin_mesh(character *c)
{
    swv_mat4_f palette[JOINTS];
    swv_mat4_mul_n_f(palette, sizeof *palette, c->world, sizeof *c->world, inverse_binds,
                     sizeof *inverse_binds, JOINTS);

    const swv_skin_f skin = {.struct_size = sizeof skin,
                             .joints = mesh->joints,
                             .joints_stride = sizeof *mesh,
                             .joint_size = sizeof *mesh->joints,
                             .weights = mesh->weights,
                             .weights_stride = sizeof *mesh,
                             .influences = 4,
                             .matrices = palette,
                             .joint_count = JOINTS};
    const swv_const_vertices_f in = {.positions = &mesh->position,
                                     .positions_stride = sizeof *mesh,
                                     .normals = &mesh->normal,
                                     .normals_stride = sizeof *mesh};
    const swv_vertices_f out = {.positions = &c->vertices->position,
                                .positions_stride = sizeof *c->vertices,
                                .normals = &c->vertices->normal,
                                .normals_stride = sizeof *c->vertices};
    return swv_skin_vertices_f(&out, &in, VERTICES, &skin);
}

static swv_status place_collider(character *c)
{
    const swv_mat4_f offset = swv_trs_to_mat4_f(&forearm_offset);
    const swv_mat4_f shape_world = swv_mat4_mul_f(&c->world[ELBOW], &offset);
    return swv_shape_place_f(&c->collider, &forearm, &shape_world);
}

static void update_job(void *characters, size_t index)
{
    character *c = (character *)characters + index;
    c->status = pose(c);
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
    const swv_vec3_f tip = c->vertices[VERTICES - 1].position, at = c->collider.pose.position;
    printf("fingertip at %.3f %.3f %.3f; capsule at %.3f %.3f %.3f, radius %.2f\n", tip.x, tip.y,
           tip.z, at.x, at.y, at.z, c->collider.shape.radius);
}

int main(void)
{
    static character characters[CHARACTERS] = {
        {.placement = {{5, 0, 1}, {0, 0, 0, 1}, {1, 1, 1}}, .time = 1.5F, .lift_share = 0},
        {.placement = {{5, 0, 2}, {0, 0, 0, 1}, {1, 1, 1}}, .time = 1.5F, .lift_share = 0.5F},
        {.placement = {{5, 0, 3}, {0, 0, 0, 1}, {2, 2, 2}}, .time = 1.5F, .lift_share = 1},
    };
    swv_status status = bind_skeleton();
    if (status == SWV_OK)
        parallel_for(update_job, characters, CHARACTERS);
    for (size_t i = 0; status == SWV_OK && i < CHARACTERS; i++) {
        status = characters[i].status;
        if (status == SWV_OK)
            print(&characters[i]);
    }
    if (status != SWV_OK)
        fprintf(stderr, "game_frame: %s\n", swv_status_text(status));
    return status == SWV_OK ? 0 : 2;
}
