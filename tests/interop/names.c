/* Prints, as JSON, seeded inputs and Swivel's result for each row of docs/names.md that names a
 * function of Babylon.js. test_names.js gives Babylon the same inputs. */
#define SWV_REAL_BITS 64
#include "support/precision.h"

#include <stdio.h>
#include <stdlib.h>

static void print_numbers(const char *name, const double *numbers, size_t size)
{
    printf(",\"%s\":[", name);
    for (size_t i = 0; i < size / sizeof *numbers; i++)
        printf("%s%.17g", i ? "," : "", numbers[i]);
    printf("]");
}

#define PRINT(name, ...)                                                                           \
    do {                                                                                           \
        const __typeof__(__VA_ARGS__) value = __VA_ARGS__;                                         \
        print_numbers(name, (const double *)&value, sizeof value);                                 \
    } while (0)

/* For a call that writes `out`. */
#define PRINT_OUT(name, out, call)                                                                 \
    do {                                                                                           \
        if ((call) != SWV_OK)                                                                      \
            abort();                                                                               \
        PRINT(name, out);                                                                          \
    } while (0)

typedef struct {
    swv_vec3_d u, v, x, y, z; /* the last three are a rotation's axes */
    swv_quat_d p, q;
    double t;
    swv_trs_d trs, parent;
    swv_mat4_d m, n, rotation, lens;
} inputs;

static swv_quat_d draw_quat(rng *random)
{
    return swv_quat_from_rotation_vector_d(narrow_vec3(rng_vec3(random, 3)));
}

/* The bits of `signs` mirror the node's axes, and then the parent's x. */
static inputs draw(rng *random, int signs)
{
    inputs in = {.u = random_vec3(random)};
    in.v = random_vec3(random);
    in.p = draw_quat(random);
    in.q = draw_quat(random);
    in.t = rng_uniform(random, 0.1, 0.9);
    in.x = swv_quat_rotate_d(in.p, (swv_vec3_d){1, 0, 0});
    in.y = swv_quat_rotate_d(in.p, (swv_vec3_d){0, 1, 0});
    in.z = swv_quat_rotate_d(in.p, (swv_vec3_d){0, 0, 1});
    in.trs = (swv_trs_d){random_vec3(random),
                         in.q,
                         {signs & 1 ? -2 : 2, signs & 2 ? -3 : 3, signs & 4 ? -0.5 : 0.5}};
    in.parent = (swv_trs_d){random_vec3(random), in.p, {signs & 8 ? -1.5 : 1.5, 1.5, 1.5}};
    in.m = swv_trs_to_mat4_d(&in.trs);
    in.n = swv_trs_to_mat4_d(&in.parent);
    in.rotation = swv_quat_to_mat4_d(in.p);
    in.lens = (swv_mat4_d){{[0] = 1, [5] = 2, [10] = 1.25, [11] = 1, [14] = 1, [15] = 4}};
    PRINT("u", in.u);
    PRINT("v", in.v);
    PRINT("x", in.x);
    PRINT("y", in.y);
    PRINT("z", in.z);
    PRINT("p", in.p);
    PRINT("q", in.q);
    PRINT("t", in.t);
    PRINT("trs", in.trs);
    PRINT("parent", in.parent);
    PRINT("m", in.m);
    PRINT("n", in.n);
    PRINT("rotation", in.rotation);
    PRINT("lens", in.lens);
    return in;
}

static void print_rotations(const inputs *in)
{
    swv_quat_d q;
    swv_vec3_d angles;
    PRINT("swv_quat_from_euler", swv_quat_from_euler_d(in->u, SWV_INTRINSIC_YXZ));
    PRINT("swv_quat_to_euler", swv_quat_to_euler_d(in->p, SWV_INTRINSIC_YXZ));
    PRINT("swv_quat_from_axis_angle", swv_quat_from_axis_angle_d(in->u, in->t));
    PRINT("swv_quat_from_mat4", swv_quat_from_mat4_d(&in->rotation));
    PRINT("swv_quat_to_mat4", swv_quat_to_mat4_d(in->p));
    PRINT_OUT("swv_euler_from_axes", angles,
              swv_euler_from_axes_d(&angles, in->x, in->y, in->z, SWV_INTRINSIC_YXZ, NULL));
    PRINT_OUT("swv_quat_from_axes", q, swv_quat_from_axes_d(&q, in->x, in->y, in->z, NULL));
    PRINT("swv_quat_mul", swv_quat_mul_d(in->p, in->q));
    PRINT("swv_quat_inverse", swv_quat_inverse_d(in->p));
    PRINT("swv_quat_rotate", swv_quat_rotate_d(in->p, in->u));
    PRINT("swv_quat_slerp", swv_quat_slerp_d(in->p, in->q, in->t));
    PRINT("swv_quat_shortest_arc", swv_quat_shortest_arc_d(in->u, in->v));
    const swv_vec3_d up = {0, 1, 0};
    PRINT_OUT("FromLookDirectionLH", q,
              swv_quat_look_at_d(&q, in->z, in->y, (swv_vec3_d){0, 0, -1}, up));
    PRINT_OUT("FromLookDirectionRH", q,
              swv_quat_look_at_d(&q, in->z, in->y, (swv_vec3_d){0, 0, 1}, up));
}

static void print_matrices(const inputs *in)
{
    swv_mat4_d m;
    swv_vec3_d point;
    PRINT("swv_trs_to_mat4", in->m);
    PRINT("swv_mat4_to_trs", swv_mat4_to_trs_d(&in->m, SWV_MIRROR_Y, NULL));
    PRINT("swv_mat4_from_translation", swv_mat4_from_translation_d(in->u));
    PRINT("swv_mat4_from_scale", swv_mat4_from_scale_d(in->u));
    PRINT("swv_mat4_mul", swv_mat4_mul_d(&in->m, &in->n));
    PRINT_OUT("swv_mat4_inverse", m, swv_mat4_inverse_d(&m, &in->m));
    PRINT("swv_mat4_transform_coordinates", swv_mat4_transform_coordinates_d(&in->lens, in->u));
    PRINT("swv_mat4_transform_direction", swv_mat4_transform_direction_d(&in->m, in->u));
    PRINT("swv_mat4_normal_matrix", swv_mat4_normal_matrix_d(&in->m));

    const swv_view_axis view = SWV_VIEW_PLUS_Z;
    const swv_depth_range depth = SWV_DEPTH_MINUS_ONE_TO_ONE;
    const swv_viewport_d top_down = {10, 620, 800, -600}, whole = {0, 600, 800, -600};
    PRINT_OUT("swv_mat4_view", m, swv_mat4_view_d(&m, in->u, in->v, in->x, view));
    PRINT_OUT("swv_mat4_perspective", m, swv_mat4_perspective_d(&m, in->t, 2, 1, 9, view, depth));
    PRINT_OUT("swv_mat4_orthographic", m,
              swv_mat4_orthographic_d(&m, -1, 2, -3, 4, 1, 9, view, depth));
    PRINT("swv_mat4_project", swv_mat4_project_d(&in->lens, in->u, top_down, depth));
    PRINT_OUT("swv_mat4_unproject", point,
              swv_mat4_unproject_d(&point, &in->lens, (swv_vec3_d){100, 200, in->t}, whole, depth));
}

/* The local matrix of a fresh `node` after the call. */
#define PRINT_MOVED(name, ...)                                                                     \
    do {                                                                                           \
        swv_node_d node = swv_node_from_trs_d(&in->trs);                                           \
        (void)name##_d(&node, __VA_ARGS__);                                                        \
        PRINT(#name, swv_node_world_d(&node, NULL));                                               \
    } while (0)

static void print_nodes(const inputs *in)
{
    const swv_node_d still = swv_node_from_trs_d(&in->trs);
    const swv_mat4_d world = swv_node_world_d(&still, &in->n);
    swv_vec3_d position;
    swv_trs_d moved;
    PRINT("swv_node_world", world);
    PRINT_MOVED(swv_node_set_position_local, in->u);
    PRINT_OUT("swv_node_position_local", position, swv_node_position_local_d(&position, &still));
    PRINT_MOVED(swv_node_locally_translate, in->u);
    PRINT_MOVED(swv_node_translate, &in->n, in->u, in->t, SWV_SPACE_WORLD);
    PRINT_MOVED(swv_node_rotate, &in->n, in->u, in->t, SWV_SPACE_WORLD, NULL);
    PRINT_MOVED(swv_node_add_rotation, in->u);
    PRINT_MOVED(swv_node_rotate_around, NULL, in->v, in->u, in->t, NULL);
    PRINT_MOVED(swv_node_set_world_position, &in->n, in->u);
    PRINT("swv_node_world_rotation", swv_node_world_rotation_d(&still, &in->n));
    PRINT("absoluteRotationQuaternion", swv_mat4_to_trs_d(&world, SWV_MIRROR_Y, NULL).rotation);
    PRINT_OUT("moved", moved, swv_trs_reparent_d(&moved, &in->trs, &in->n, &in->rotation, NULL));
    PRINT("swv_trs_reparent", swv_trs_to_mat4_d(&moved));
}

int main(void)
{
    rng random = {1};
    for (int i = 0; i < 64; i++) {
        printf("%s{\"signs\":%d", i ? "," : "[", i % 16);
        const inputs in = draw(&random, i % 16);
        print_rotations(&in);
        print_matrices(&in);
        print_nodes(&in);
        printf("}\n");
    }
    printf("]\n");
    return 0;
}
