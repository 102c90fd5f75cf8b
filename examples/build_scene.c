/* Makes a scene from a program's own arrays, and writes it as a GLB: a flag that waves on a pole.
 *
 * usage: build_scene OUT.glb */
#include <stdio.h>

#include <swivel/swivel.h>

/* Two quads side by side. The left edge follows the pole, and the right edge the tip. */
static const swv_vec3_d points[] = {{0, 0, 0},   {0.5, 0, 0},   {1, 0, 0},
                                    {0, 0.6, 0}, {0.5, 0.6, 0}, {1, 0.6, 0}};
static const uint32_t corners[] = {0, 1, 4, 3, 1, 2, 5, 4}, starts[] = {0, 4, 8};
static const uint32_t joints[] = {0, 0, 1, 0, 0, 1};
static const double weights[] = {1, 1, 1, 1, 1, 1};

static size_t add_node(swv_builder *builder, const char *name, int32_t parent, swv_vec3_d place)
{
    const size_t node = swv_builder_add_node(builder, name, parent, SWV_NODE_EMPTY);
    const swv_trs_d trs = {place, swv_quat_identity_d(), {1, 1, 1}};
    swv_builder_set_trs(builder, node, &trs);
    return node;
}

static void add_flag(swv_builder *builder)
{
    const size_t pole = add_node(builder, "Pole", -1, (swv_vec3_d){0, 2, 0});
    const size_t tip = add_node(builder, "Tip", (int32_t)pole, (swv_vec3_d){0.5, 0, 0});
    const size_t flag = add_node(builder, "Flag", -1, (swv_vec3_d){0, 2, 0});

    const swv_mesh_data cloth = {.name = "Cloth",
                                 .point_count = 6,
                                 .points = points,
                                 .corner_count = 8,
                                 .corner_points = corners,
                                 .polygon_count = 2,
                                 .polygon_starts = starts,
                                 .influence_count = 1,
                                 .joints = joints,
                                 .weights = weights};
    const swv_attachment skin = {.joint_count = 2, .joint_nodes = (const size_t[]){pole, tip}};
    swv_builder_attach(builder, flag, swv_builder_add_mesh(builder, &cloth), &skin);

    const swv_vec3_d up = {0, 1, 0};
    const double times[] = {0, 0.5, 1};
    const swv_quat_d turns[] = {swv_quat_from_axis_angle_d(up, -0.5),
                                swv_quat_from_axis_angle_d(up, 0.5),
                                swv_quat_from_axis_angle_d(up, -0.5)};
    const swv_sampler_d keys = {.times = times,
                                .values = &turns[0].x,
                                .count = 3,
                                .kind = SWV_TRACK_ROTATION,
                                .interpolation = SWV_INTERPOLATION_LINEAR};
    swv_builder_add_keys(builder, swv_builder_add_animation(builder, "Wave"), tip, &keys);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: build_scene OUT.glb\n");
        return 2;
    }
    swv_builder *builder = NULL;
    swv_scene *scene = NULL;
    swv_error error = {0};
    swv_status status = swv_builder_create(&builder, NULL, &error);
    if (status == SWV_OK) {
        add_flag(builder);
        status = swv_builder_finish(&scene, builder, &error);
    }
    if (status == SWV_OK)
        status = swv_scene_write_gltf(&(swv_output){.path = argv[1]}, scene, NULL, &error);
    if (status != SWV_OK)
        fprintf(stderr, "%s\n", error.message);
    swv_scene_free(scene);
    return status != SWV_OK;
}
