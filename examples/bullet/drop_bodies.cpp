/* Builds a Bullet world from a file, lets it run, and prints how far up each body ends. */
#include "world.hpp"

#include <cstdio>
#include <stdexcept>

#include <swivel/io.h>

namespace
{

constexpr int SECONDS = 5;

void drop_bodies(const swv_scene *scene, const swv_pose *pose)
{
    const swv_mat4_d *start = swv_pose_world(pose);
    swv_vec3_d gravity;
    require_ok(swv_scene_gravity_vector(&gravity, scene, swv_scene_frame(scene)));
    World world(gravity);
    const auto bodies = world.add(scene, pose);
    world.run(SECONDS);

    for (const auto &[node, body] : bodies) {
        const swv_mat4_d end = body->node_world();
        std::printf("%s: from y = %.2f to %.2f\n", swv_scene_node_name(scene, node),
                    swv_mat4_translation_d(&start[node]).y, swv_mat4_translation_d(&end).y);
    }
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2) {
        std::fputs("usage: drop_bodies FILE\n", stderr);
        return 2;
    }

    swv_scene *scene = nullptr;
    swv_pose *pose = nullptr;
    swv_error error = {};
    int exit_status = 0;
    try {
        require_ok(swv_scene_load_file(&scene, argv[1], nullptr, &error));
        require_ok(swv_pose_create(&pose, scene));
        require_ok(swv_pose_evaluate(pose, &error));
        drop_bodies(scene, pose);
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s: %s\n", argv[1],
                     error.message[0] ? error.message : failure.what());
        exit_status = 2;
    }
    swv_pose_free(pose);
    swv_scene_free(scene);
    return exit_status;
}
