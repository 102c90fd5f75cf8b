/* Builds a Bullet world from a glTF file, lets it run, and prints how far up each body ends. */
#include "world.hpp"

#include <cstdio>
#include <map>
#include <stdexcept>

#include <swivel/io.h>
#include <swivel/relative.h>
#include <swivel/scene_physics.h>

namespace
{

constexpr int SECONDS = 5;

struct Parts {
    swv_body_d settings;
    std::vector<Collider> colliders;
    const Body *body;
};

Collider read_collider(const swv_collider &source, const swv_mat4_d *world)
{
    Collider collider = {source.shape, source.offset, {}, {}};
    if (source.node != source.body_node) {
        const swv_mat4_d shape_world = swv_mat4_mul_d(&world[source.node], &source.offset);
        require_ok(swv_relative_mat4_d(&collider.offset, &shape_world, &world[source.body_node]));
    }
    if (const swv_scene_mesh *mesh = source.mesh) {
        if (mesh->unavailable)
            throw std::runtime_error(mesh->unavailable);
        collider.points.assign(mesh->points, mesh->points + mesh->point_count);
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
            collider.triangles.push_back(mesh->corner_points[mesh->triangle_corners[i]]);
    }
    return collider;
}

void drop_bodies(const swv_scene *scene, const swv_pose *pose)
{
    const swv_mat4_d *start = swv_pose_world(pose);
    std::map<size_t, Parts> by_node;
    for (size_t i = 0; i < swv_scene_collider_count(scene); i++) {
        const swv_collider &source = *swv_scene_collider_at(scene, i);
        Parts &parts = by_node[source.body_node];
        parts.settings = source.body;
        parts.colliders.push_back(read_collider(source, start));
    }

    swv_vec3_d gravity;
    require_ok(swv_gravity_vector_d(&gravity, swv_scene_gravity(scene), swv_scene_frame(scene)));
    World world(gravity);
    for (auto &[node, parts] : by_node)
        parts.body = &world.add(parts.settings, start[node], parts.colliders);
    world.run(SECONDS);

    for (const auto &[node, parts] : by_node) {
        const swv_mat4_d end = parts.body->node_world();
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
