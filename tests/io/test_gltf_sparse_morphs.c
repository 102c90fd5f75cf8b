/* A target stored as a few changes stays small, and means the same as when it is spelled out. */
#include <stdlib.h>

#include "gltf_fixture.h"
#include "rewrite_fixture.h"

enum { RUN = 21, POINTS = 2 * RUN };

typedef struct body {
    float zeros[RUN][3], directions[RUN][3], deltas[3][3];
    uint32_t rising[3], repeating[3];
} body;

#define VECTORS "'componentType':5126,'type':'VEC3','count':21"
#define CHANGES(view)                                                                              \
    "{%s" VECTORS ",'sparse':{'count':3,'indices':{'bufferView':" #view ",'componentType':5125},"  \
    "'values':{'bufferView':2}}}"

/* Two primitives, whose targets change different attributes. `base` is what the changes replace. */
static swv_scene *load_morphed(const char *base)
{
    body data = {.deltas = {{1, 2, 3}, {4, 0.5F, 6}, {7, 8, 0.25F}},
                 .rising = {0, 5, 20},
                 .repeating = {5, 2, 5}};
    for (size_t i = 0; i < RUN; i++)
        data.directions[i][i % 3] = 1;
    char text[2048];
    snprintf(text, sizeof text,
             V2("'buffers':[{'byteLength':564}],'bufferViews':[{'buffer':0,'byteLength':252},"
                "{'buffer':0,'byteOffset':252,'byteLength':252},"
                "{'buffer':0,'byteOffset':504,'byteLength':36},"
                "{'buffer':0,'byteOffset':540,'byteLength':12},"
                "{'buffer':0,'byteOffset':552,'byteLength':12}],"
                "'accessors':[{'bufferView':1," VECTORS "}," CHANGES(3) "," CHANGES(
                    4) "],"
                       "'meshes':[{'weights':[0.5,1],'primitives':["
                       "{'attributes':{'POSITION':0,'NORMAL':0},'targets':[{'POSITION':2,'NORMAL':"
                       "1},{}]},"
                       "{'attributes':{'POSITION':0,'NORMAL':0},'targets':[{'POSITION':1},{}]}]}],"
                       "'nodes':[{'mesh':0}]"),
             base, base);
    const gltf_file file = gltf_binary(2, text, &data, sizeof data);
    swv_scene *scene = NULL;
    const swv_load_options options = {.flags = SWV_LOAD_KEEP_SOURCE};
    swv_error error = {0};
    REQUIRE(load_copy(&scene, file.bytes, file.size, &options, &error) == SWV_OK, "%s",
            error.message);
    return scene;
}

static swv_scene *load_sparse(void)
{
    return load_morphed("");
}

static swv_scene *load_dense(void)
{
    return load_morphed("'bufferView':0,");
}

typedef struct posed {
    swv_vec3_d positions[POINTS], normals[POINTS];
} posed;

static posed pose_and_free(swv_scene *scene)
{
    posed out;
    char scratch[4096];
    swv_posed_mesh mesh = {.positions = out.positions,
                           .normals = out.normals,
                           .scratch = scratch,
                           .scratch_size = sizeof scratch};
    swv_pose *pose = NULL;
    ck_assert_uint_eq(swv_scene_mesh_at(scene, 0)->point_count, POINTS);
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_pose_mesh(&mesh, scene, pose, 0, NULL), SWV_OK);
    swv_pose_free(pose);
    swv_scene_free(scene);
    return out;
}

static void check_alike(swv_scene *first, swv_scene *second)
{
    const posed a = pose_and_free(first), b = pose_and_free(second);
    for (size_t i = 0; i < POINTS; i++) {
        ck_assert_double_le(swv_vec3_length_d(swv_vec3_sub_d(a.positions[i], b.positions[i])), 0);
        ck_assert_double_le(swv_vec3_length_d(swv_vec3_sub_d(a.normals[i], b.normals[i])), 0);
    }
}

TEST(a_sparse_target_holds_only_the_points_that_it_changes)
{
    static const uint32_t changed[] = {0, 2, 5, 20, RUN, RUN + 5, RUN + 20};
    swv_scene *scene = load_sparse();
    const swv_mesh_morph *const *morphs = swv_scene_mesh_at(scene, 0)->morphs;
    ck_assert_uint_eq(morphs[0]->shapes[0]->count, COUNT_OF(changed));
    ck_assert_mem_eq(morphs[0]->shapes[0]->points, changed, sizeof changed);
    ck_assert_uint_eq(morphs[1]->shapes[0]->count, 0);
    check_alike(scene, load_dense());
}

static swv_scene *mirrored_copy(swv_scene *scene)
{
    const swv_frame frame = {SWV_AXIS_POS_Y, SWV_AXIS_POS_X, SWV_AXIS_POS_Z, 0.25};
    const rewritten out = rewrite_scene(scene, (swv_convert_options){.frame = frame});
    REQUIRE(out.status == SWV_OK, "%s", out.error.message);
    swv_scene *copy = load_bytes(out.bytes, out.size);
    free(out.bytes);
    swv_scene_free(scene);
    return copy;
}

TEST(a_sparse_target_changes_frame_as_a_dense_one_does)
{
    check_alike(mirrored_copy(load_sparse()), mirrored_copy(load_dense()));
}
