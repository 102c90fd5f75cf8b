/* The geometry of glTF colliders, and their placement in time. */
#include <math.h>

#include "io/fixture.h"

/* The buffer holds the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), and then the times 0 and 1. */
static const char file[] =
    "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":44,\"uri\":\"data:application/"
    "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAgD8=\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":44}],\"accessors\":["
    "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"animations\":[{\"samplers\":[{\"input\":2,\"output\":1}],"
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}],"
    "\"extensions\":{\"KHR_implicit_shapes\":{\"shapes\":[{\"type\":\"cylinder\","
    "\"cylinder\":{\"height\":2,\"radiusTop\":1,\"radiusBottom\":3}}]}},\"nodes\":["
    "{\"mesh\":0,\"children\":[1],\"scale\":[9,9,9],\"extensions\":{\"BLENDER_physics\":"
    "{\"collisionShapes\":[{\"shapeType\":\"MESH\",\"boundingBox\":[1,1,0]}]}}},"
    "{\"mesh\":0,\"translation\":[0,0,5],\"scale\":[-1,1,1]},"
    "{\"extensions\":{\"KHR_physics_rigid_bodies\":{\"collider\":{\"geometry\":{\"node\":0}}}}},"
    "{\"extensions\":{\"KHR_physics_rigid_bodies\":{\"collider\":{\"geometry\":{\"shape\":0}}}}}]}";

enum { OWN_MESH, SUBTREE, TAPERED, COLLIDER_COUNT };

TEST(a_mesh_shape_falls_back_to_its_nodes_mesh)
{
    swv_scene *scene = load_text(file);
    ck_assert_uint_eq(swv_scene_collider_count(scene), COLLIDER_COUNT);
    ck_assert_ptr_null(swv_scene_collider_at(scene, COLLIDER_COUNT));
    ck_assert_ptr_nonnull(swv_scene_mesh_at(scene, 0));
    ck_assert_ptr_eq(swv_scene_collider_at(scene, OWN_MESH)->mesh, swv_scene_mesh_at(scene, 0));
    swv_scene_free(scene);
}

TEST(a_geometry_node_brings_its_childrens_meshes)
{
    static const swv_vec3_d corners[] = {{0, 0, 0}, {1, 0, 0},  {0, 1, 0},
                                         {0, 1, 5}, {-1, 0, 5}, {0, 0, 5}};
    swv_scene *scene = load_text(file);
    const swv_scene_mesh *mesh = swv_scene_collider_at(scene, SUBTREE)->mesh;
    ck_assert_ptr_nonnull(mesh);
    ck_assert_uint_eq(mesh->triangle_count, 2);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const swv_vec3_d p = mesh->points[mesh->corner_points[mesh->triangle_corners[i]]];
        REQUIRE(p.x == corners[i].x && p.y == corners[i].y && p.z == corners[i].z, "corner %zu", i);
    }
    swv_scene_free(scene);
}

TEST(a_tapered_cylinder_is_the_hull_of_its_ends)
{
    swv_scene *scene = load_text(file);
    const swv_scene_mesh *mesh = swv_scene_collider_at(scene, TAPERED)->mesh;
    double top = 0, bottom = 0;
    for (size_t i = 0; i < mesh->point_count; i++) {
        const swv_vec3_d p = mesh->points[i];
        REQUIRE(fabs(p.y) == 1, "point %zu is on neither end", i);
        double *radius = p.y > 0 ? &top : &bottom;
        *radius = fmax(*radius, hypot(p.x, p.z));
    }
    ck_assert_double_eq_tol(top, 1, 1e-14);
    ck_assert_double_eq_tol(bottom, 3, 1e-14);
    swv_scene_free(scene);
}

TEST(a_collider_follows_its_animated_node)
{
    swv_scene *scene = load_text(file);
    swv_pose *pose;
    swv_placed_collider placed = {0};
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_scene_place_collider(&placed, scene, pose, 0, NULL), SWV_ERR_ARGUMENT);
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, 0), .time = 0.25};
    ck_assert_int_eq(swv_pose_evaluate_with(pose, &options, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_place_collider(&placed, scene, pose, OWN_MESH, NULL), SWV_OK);
    ck_assert_double_eq_tol(placed.placement.pose.position.x, 0.25, 1e-15);
    ck_assert_int_eq(swv_scene_place_collider(&placed, scene, pose, COLLIDER_COUNT, NULL),
                     SWV_ERR_INDEX);
    swv_pose_free(pose);
    swv_scene_free(scene);
}
