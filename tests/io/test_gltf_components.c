/* Wide and signed components, a second set of joints, tangents, and a pose in time. */
#include "gltf_fixture.h"
#include "mesh_fixture.h"

static const struct {
    int16_t shorts[3][4];  /* at 0, with a stride of 8 */
    uint32_t indices[3];   /* 24 */
    uint16_t joints[2][4]; /* 36 */
    float weights[2][4];   /* 52 */
    float tangent[4];      /* 84 */
    float times[2];        /* 100 */
    float moves[2][3];     /* 108 */
} body = {{{-32768, 32767, 0, 9}, {-32767, -1, 256, 9}, {1, 2, 3, 9}},
          {2, 0, 1},
          {{0, 0, 0, 0}, {0, 0, 1, 0}},
          {{0.25F, 0, 0, 0}, {0, 0, 0.75F, 0}},
          {0, 1, 0, -1},
          {0, 1},
          {{0, 0, 0}, {16, 0, 0}}};

#define BODY                                                                                       \
    "'buffers':[{'byteLength':132}],'bufferViews':[{'buffer':0},{'buffer':0,'byteStride':8}],"
#define TRIANGLE(flags)                                                                            \
    V2(BODY "'accessors':[{'bufferView':1,'componentType':5122,'type':'VEC3','count':3" flags "}," \
            "{'bufferView':0,'byteOffset':24,'componentType':5125,'type':'SCALAR','count':3}],"    \
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]")

/* One point, (1, 2, 3). Joint 0 has a quarter of it; joint 1 has the rest, and moves along x. */
static const char skinned_point[] =
    V2(BODY "'accessors':["
            "{'bufferView':0,'byteOffset':16,'componentType':5122,'type':'VEC3','count':1},"
            "{'bufferView':0,'byteOffset':36,'componentType':5123,'type':'VEC4','count':1},"
            "{'bufferView':0,'byteOffset':44,'componentType':5123,'type':'VEC4','count':1},"
            "{'bufferView':0,'byteOffset':52,'componentType':5126,'type':'VEC4','count':1},"
            "{'bufferView':0,'byteOffset':68,'componentType':5126,'type':'VEC4','count':1},"
            "{'bufferView':0,'byteOffset':84,'componentType':5126,'type':'VEC4','count':1},"
            "{'bufferView':0,'byteOffset':100,'componentType':5126,'type':'SCALAR','count':2},"
            "{'bufferView':0,'byteOffset':108,'componentType':5126,'type':'VEC3','count':2}],"
            "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,"
            "'JOINTS_1':2,'WEIGHTS_0':3,'WEIGHTS_1':4,'TANGENT':5}}]}],'skins':[{'joints':[1,2]}],"
            "'nodes':[{'mesh':0,'skin':0},{'translation':[0,4,0]},{}],"
            "'animations':[{'samplers':[{'input':6,'output':7}],"
            "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]");

static swv_scene *load_with_body(const char *text)
{
    const gltf_file file = gltf_binary(2, text, &body, sizeof body);
    return load_bytes(file.bytes, file.size);
}

static void check_point(swv_vec3_d point, double x, double y, double z)
{
    ck_assert_double_eq_tol(point.x, x, 1e-14);
    ck_assert_double_eq_tol(point.y, y, 1e-14);
    ck_assert_double_eq_tol(point.z, z, 1e-14);
}

TEST(gltf_signed_shorts_and_wide_indices_are_read)
{
    swv_scene *scene = load_with_body(TRIANGLE(""));
    const swv_scene_mesh *mesh = swv_scene_mesh_at(scene, 0);
    check_point(mesh->points[0], -32768, 32767, 0);
    check_point(mesh->points[1], -32767, -1, 256);
    ck_assert_mem_eq(mesh->corner_points, body.indices, sizeof body.indices);
    swv_scene_free(scene);
}

TEST(gltf_normalised_shorts_end_at_minus_one)
{
    swv_scene *scene = load_with_body(TRIANGLE(",'normalized':true"));
    const swv_scene_mesh *mesh = swv_scene_mesh_at(scene, 0);
    check_point(mesh->points[0], -1, 1, 0);
    check_point(mesh->points[1], -1, -1 / 32767.0, 256 / 32767.0);
    swv_scene_free(scene);
}

TEST(gltf_tangents_keep_their_sign)
{
    swv_scene *scene = load_with_body(skinned_point);
    const swv_mesh_attribute *tangents = swv_scene_mesh_at(scene, 0)->tangents;
    ck_assert_uint_eq(tangents->width, 4);
    for (size_t k = 0; k < 4; k++)
        ck_assert_double_eq(tangents->values[k], (double)body.tangent[k]);
    swv_scene_free(scene);
}

TEST(gltf_second_joint_set_moves_a_point_in_time)
{
    swv_scene *scene = load_with_body(skinned_point);
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, 0), .time = 0.5};
    const swv_posed_mesh posed = pose_node_mesh(scene, 0, &options);
    check_point(posed.positions[0], 1 + 0.75 * 8, 2 + 0.25 * 4, 3);
    free_posed_mesh(posed);
    swv_scene_free(scene);
}
