/* glTF meshes, skins and morphs in small .glb files, against values worked out by hand. */
#include <stdio.h>
#include <string.h>

#include "mesh_fixture.h"
#include "support/json_vectors.h"

/* The one buffer of every file, as a little-endian machine stores it. */
static const struct {
    float points[4][3];      /* at 0 */
    uint16_t indices[4];     /* 48 */
    int8_t bytes[4][4];      /* 56 */
    uint8_t joints[4][4];    /* 72 */
    uint8_t weights[4][4];   /* 88 */
    float inverse_binds[32]; /* 104 */
    float infinite[3];       /* 232 */
} buffer = {{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 3}},
            {3, 1, 2, 4},
            {{-128, 127, 0, 9}, {-127, 0, 127, 9}, {0, 0, -1, 9}, {1, 2, 3, 9}},
            {{0, 9, 9, 9}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}},
            {{255, 0, 0, 0}, {255, 0, 0, 0}, {51, 204, 0, 0}, {0, 0, 0, 255}},
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1},
            {0, INFINITY, 0}};

#define ACCESSOR(offset, component, type, count, more)                                             \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #component ",'type':'" #type       \
    "','count':" #count more "}"
#define POINTS ACCESSOR(0, 5126, VEC3, 4, "")
#define NORMALIZED ",'normalized':true"
#define SPARSE(offset)                                                                             \
    ",'sparse':{'count':1,'indices':{'bufferView':0,'byteOffset':" #offset                         \
    ",'componentType':5123},'values':{'bufferView':0,'byteOffset':36}}"
#define ZEROS(count, more) "{'componentType':5126,'type':'VEC3','count':" #count more "}"
#define SKIN_ACCESSORS                                                                             \
    POINTS "," ACCESSOR(72, 5121, VEC4, 4, "") "," ACCESSOR(                                       \
        88, 5121, VEC4, 4, NORMALIZED) "," ACCESSOR(104, 5126, MAT4, 2, "")
#define SKINNED "{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}"
#define PLAIN "{'attributes':{'POSITION':0}}"
#define MESH(accessors, primitives)                                                                \
    "'accessors':[" accessors "],'meshes':[{'primitives':[" primitives "]}],"
#define ONE_MESH(accessors, primitives) MESH(accessors, primitives) "'nodes':[{'mesh':0}]"

typedef struct glb {
    char bytes[4096];
    size_t size;
} glb;

/* members is JSON with ' for ". In 2.0, buffer view 1 has a stride of 4. */
static glb make_glb(uint32_t version, const char *members)
{
    static const char *const heads[] = {
        "'buffers':{'binary_glTF':{'byteLength':244}},'bufferViews':{'v':{'buffer':'binary_glTF','"
        "byteLength':244}}",
        "'buffers':[{'byteLength':244}],'bufferViews':[{'buffer':0,'byteLength':244},{'buffer':0,'"
        "byteOffset':56,'byteLength':15,'byteStride':4},{'buffer':0,'byteOffset':240,'byteLength':"
        "12}]"};
    glb file = {0};
    char *json = file.bytes + 20;
    const uint32_t length = (uint32_t)snprintf(json, 3000, "{'asset':{'version':'%u.0'},%s,%s}   ",
                                               version, heads[version - 1], members) /
                            4 * 4;
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    file.size = 20 + length + 8 * (version - 1) + sizeof buffer;
    const uint32_t header[] = {0x46546C67, version, (uint32_t)file.size, length,
                               version == 1 ? 0 : 0x4E4F534A};
    const uint32_t chunk[] = {sizeof buffer, 0x004E4942};
    memcpy(file.bytes, header, sizeof header);
    memcpy(json + length, chunk, sizeof chunk);
    memcpy(file.bytes + file.size - sizeof buffer, &buffer, sizeof buffer);
    return file;
}

static swv_scene *load_glb(uint32_t version, const char *members)
{
    const glb file = make_glb(version, members);
    return load_bytes(file.bytes, file.size);
}

static void check_posed(const swv_scene *scene, size_t node, const double expected[4][3])
{
    const swv_posed_mesh posed = pose_node_mesh(scene, node, NULL);
    ck_assert_uint_eq(swv_scene_node_mesh(scene, node)->mesh->point_count, 4);
    for (size_t p = 0; p < 4; p++) {
        ck_assert_double_eq_tol(posed.positions[p].x, expected[p][0], 1e-13);
        ck_assert_double_eq_tol(posed.positions[p].y, expected[p][1], 1e-13);
        ck_assert_double_eq_tol(posed.positions[p].z, expected[p][2], 1e-13);
    }
    free_posed_mesh(posed);
}

static const struct {
    const char *members;
    double points[4][3];
} posed_cases[] = {
    {ONE_MESH(ACCESSOR(0, 5126, VEC3, 4, SPARSE(50)), PLAIN),
     {{0, 0, 0}, {1, 2, 3}, {0, 2, 0}, {1, 2, 3}}},
    {ONE_MESH(ZEROS(4, SPARSE(52)), PLAIN), {{0}, {0}, {1, 2, 3}, {0}}},
    {"'extensionsRequired':['KHR_mesh_quantization']," ONE_MESH(
         "{'bufferView':1,'componentType':5120,'type':'VEC3','count':4}", PLAIN),
     {{-128, 127, 0}, {-127, 0, 127}, {0, 0, -1}, {1, 2, 3}}},
    {ONE_MESH("{'bufferView':1,'componentType':5120,'type':'VEC3','count':4" NORMALIZED "}", PLAIN),
     {{-1, 1, 0}, {-1, 0, 1}, {0, 0, -1 / 127.0}, {1 / 127.0, 2 / 127.0, 3 / 127.0}}},
    /* Joint 0 adds 10 to z; joint 1 takes 1 from x and then doubles. The node's own move is
       ignored. */
    {MESH(SKIN_ACCESSORS,
          SKINNED) "'skins':[{'joints':[2,1],'inverseBindMatrices':3}],'nodes':[{'mesh':0,'skin':0,"
                   "'translation':[7,7,7]},{'scale':[2,2,2]},{'translation':[0,0,10]}]",
     {{0, 0, 10}, {0, 0, 0}, {-1.6, 3.6, 2}, {0, 4, 6}}},
    {MESH(SKIN_ACCESSORS, SKINNED) "'nodes':[{'mesh':0,'translation':[7,7,7]}]",
     {{7, 7, 7}, {8, 7, 7}, {7, 9, 7}, {8, 9, 10}}},
};

TEST_LOOP(gltf_points_land_where_expected, 0, COUNT_OF(posed_cases))
{
    swv_scene *scene = load_glb(2, posed_cases[_i].members);
    check_posed(scene, 0, posed_cases[_i].points);
    swv_scene_free(scene);
}

TEST_LOOP(gltf_modes_unroll, 0, 7)
{
    static const char *const expected[] = {"0 1 2 3 ", "01 23 ",   "01 12 23 30 ", "01 12 23 ",
                                           "012 ",     "012 132 ", "120 230 "};
    char members[512], found[32] = "", *end = found;
    snprintf(members, sizeof members, ONE_MESH(POINTS, "{'attributes':{'POSITION':0},'mode':%d}"),
             _i);
    swv_scene *scene = load_glb(2, members);
    const swv_scene_mesh *mesh = swv_scene_mesh_at(scene, 0);
    for (size_t p = 0; p < mesh->polygon_count; p++) {
        for (size_t c = mesh->polygon_starts[p]; c < mesh->polygon_starts[p + 1]; c++)
            *end++ = (char)('0' + mesh->corner_points[c]);
        *end++ = ' ';
    }
    ck_assert_str_eq(found, expected[_i]);
    ck_assert_uint_eq(mesh->triangle_count, _i < 4 ? 0 : mesh->polygon_count);
    swv_scene_free(scene);
}

static void check_corner(const swv_mesh_attribute *attribute, size_t corner, const double *expected)
{
    for (size_t k = 0; k < attribute->width; k++)
        ck_assert_double_eq_tol(
            attribute->values[attribute->width * attribute->indices[corner] + k], expected[k],
            1e-15);
}

TEST(gltf_primitives_share_points_and_keep_their_attributes)
{
    swv_scene *scene = load_glb(
        2,
        "'materials':[{},{'name':'Red'}]," ONE_MESH(
            POINTS "," ACCESSOR(48, 5123, SCALAR, 3, "") "," ACCESSOR(
                0, 5126, VEC2, 4, "") "," ACCESSOR(12, 5126, VEC3, 3, ""),
            "{'attributes':{'POSITION':0,'TEXCOORD_0':2},'indices':1},{'attributes':{'POSITION':0,'"
            "COLOR_0':0},'indices':1,'material':1},{'attributes':{'POSITION':3,'NORMAL':3}}"));
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, 0);
    const swv_scene_mesh *mesh = instance->mesh;
    const uint32_t corners[] = {3, 1, 2, 3, 1, 2, 4, 5, 6};
    ck_assert_uint_eq(mesh->point_count, 7);
    ck_assert_mem_eq(mesh->corner_points, corners, sizeof corners);
    ck_assert_double_eq(mesh->points[6].z, 3);
    check_corner(mesh->uv_sets[0], 0, (const double[]){0, -1});
    check_corner(mesh->uv_sets[0], 3, (const double[]){0, 0});
    check_corner(mesh->color_sets[0], 3, (const double[]){1, 2, 3, 1});
    check_corner(mesh->color_sets[0], 0, (const double[]){1, 1, 1, 1});
    check_corner(mesh->color_sets[0], 8, (const double[]){1, 1, 1, 1});
    check_corner(mesh->normals, 7, (const double[]){0, 2, 0});
    ck_assert_uint_eq(instance->material_count, 1);
    ck_assert_str_eq(instance->material_names[mesh->polygon_materials[1]], "Red");
    ck_assert_uint_ge(mesh->polygon_materials[0], 1);
    swv_scene_free(scene);
}

TEST(gltf_nodes_morph_a_shared_mesh_apart)
{
    swv_scene *scene = load_glb(
        2,
        "'accessors':[" POINTS "," ZEROS(
            4, SPARSE(50)) "],'meshes':[{'weights':[1,0.5],'extras':{'targetNames':['Grow']},'"
                           "primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'"
                           "POSITION':1}]}]}],'nodes':[{'mesh':0},{'mesh':0,'weights':[0,-1]}]");
    check_posed(scene, 0, (const double[4][3]){{0, 0, 0}, {2.5, 1, 1.5}, {0, 4, 0}, {2, 4, 6}});
    check_posed(scene, 1, (const double[4][3]){{0, 0, 0}, {0, -2, -3}, {0, 2, 0}, {1, 2, 3}});
    ck_assert_str_eq(swv_scene_blend_channel_name(scene, 2), "Grow");
    ck_assert_str_eq(swv_scene_blend_channel_name(scene, 3), "#1");
    swv_scene_free(scene);
}

TEST(gltf_1_joins_meshes_and_finds_joints_under_its_skeleton)
{
    swv_scene *scene = load_glb(
        1,
        "'accessors':{'p':{'bufferView':'v','componentType':5126,'type':'VEC3','count':4},"
        "'j':{'bufferView':'v','byteOffset':72,'byteStride':4,'componentType':5121,'type':'VEC2','"
        "count':4},"
        "'w':{'bufferView':'v','byteOffset':88,'byteStride':4,'componentType':5121,'type':'VEC2','"
        "count':4},"
        "'b':{'bufferView':'v','byteOffset':104,'componentType':5126,'type':'MAT4','count':2}},"
        "'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'p','JOINT':'j','WEIGHT':'w'}}]}},"
        "'skins':{'s':{'jointNames':['A','B'],'inverseBindMatrices':'b','bindShapeMatrix':[3,0,0,0,"
        "0,1,0,0,0,0,1,0,0,0,0,1]}},"
        "'nodes':{'n':{'meshes':['m','m'],'skin':'s','skeletons':['a']},'copy':{'jointName':'B'},"
        "'a':{'jointName':'A','translation':[0,0,10],'children':['b']},'b':{'jointName':'B','scale'"
        ":[2,2,2]}}");
    check_posed(scene, 0, (const double[4][3]){{0, 0, 10}, {4, 0, 10}, {-1.6, 3.6, 10}, {1, 2, 3}});
    ck_assert_uint_eq(swv_scene_node_mesh(scene, 0)->mesh->triangle_count, 2);
    swv_scene_free(scene);
}

TEST(gltf_a_bad_attribute_costs_only_itself)
{
    swv_scene *scene =
        load_glb(2, ONE_MESH(POINTS "," ZEROS(3, ""), "{'attributes':{'POSITION':0,'NORMAL':1}}"));
    const swv_scene_mesh *mesh = swv_scene_node_mesh(scene, 0)->mesh;
    ck_assert(mesh->point_count == 4 && !mesh->normals);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, swv_scene_warning_count(scene) - 1),
                                 "attributes.NORMAL: its accessor has 3"));
    swv_scene_free(scene);
}

TEST(gltf_an_unknown_compression_stops_only_its_mesh)
{
    swv_scene *scene = load_glb(
        2, "'extensionsRequired':['X_packed']," ONE_MESH(
               ZEROS(4, ""), "{'attributes':{'POSITION':0},'extensions':{'X_packed':{}}}"));
    const swv_scene_mesh *mesh = swv_scene_node_mesh(scene, 0)->mesh;
    ck_assert_ptr_nonnull(strstr(mesh->unavailable, "X_packed"));
    ck_assert_uint_eq(mesh->point_count, 0);
    swv_scene_free(scene);
}

static const struct {
    const char *members;
    swv_status status;
    const char *message;
} faults[] = {
    {ONE_MESH("", PLAIN), SWV_ERR_INDEX, "meshes[0].primitives[0].attributes.POSITION"},
    {ONE_MESH(ACCESSOR(0, 5126, VEC2, 4, ""), PLAIN), SWV_ERR_FORMAT,
     "POSITION: its accessor's type is \"VEC2\", expected VEC3"},
    {ONE_MESH(ACCESSOR(0, 5124, VEC3, 4, ""), PLAIN), SWV_ERR_FORMAT,
     "accessors[0].componentType: is 5124"},
    {ONE_MESH(ACCESSOR(200, 5126, VEC3, 4, ""), PLAIN), SWV_ERR_INDEX, "accessors[0]: 4 elements"},
    {ONE_MESH(ACCESSOR(0, 5126, VEC3, 2000000000, ""), PLAIN), SWV_ERR_INDEX,
     "accessors[0]: 2000000000 elements"},
    {ONE_MESH(ZEROS(2000000000, ""), PLAIN), SWV_ERR_LIMIT, "limit"},
    {ONE_MESH(ACCESSOR(232, 5126, VEC3, 1, ""), PLAIN), SWV_ERR_NOT_FINITE,
     "accessors[0]: element 0"},
    {ONE_MESH(ZEROS(4, SPARSE(54)), PLAIN), SWV_ERR_INDEX, "accessors[0].sparse.indices: index 4"},
    {ONE_MESH("{'bufferView':1,'componentType':5126,'type':'VEC3','count':1}", PLAIN),
     SWV_ERR_FORMAT, "bufferViews[1].byteStride: is 4"},
    {ONE_MESH("{'bufferView':2,'componentType':5126,'type':'VEC3','count':1}", PLAIN),
     SWV_ERR_INDEX, "bufferViews[2]: 12 bytes"},
    {ONE_MESH(POINTS "," ACCESSOR(48, 5123, SCALAR, 4, ""),
              "{'attributes':{'POSITION':0},'indices':1}"),
     SWV_ERR_INDEX, "primitives[0].indices: element 3 is 4"},
    {ONE_MESH(SKIN_ACCESSORS, "{'attributes':{'POSITION':0,'JOINTS_0':1}}"), SWV_ERR_FORMAT,
     "attributes.WEIGHTS_0"},
    {MESH(SKIN_ACCESSORS, SKINNED) "'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0}]",
     SWV_ERR_INDEX, "nodes[0].skin: the mesh uses joint 1"},
    {MESH(SKIN_ACCESSORS, SKINNED) "'skins':[{'joints':[0,0,0],'inverseBindMatrices':3}],'nodes':[{"
                                   "'mesh':0,'skin':0}]",
     SWV_ERR_FORMAT, "skins[0].inverseBindMatrices: its accessor has 2"},
};

TEST_LOOP(gltf_mesh_faults_name_their_path_unless_skipped, 0, COUNT_OF(faults))
{
    const glb file = make_glb(2, faults[_i].members);
    check_refused(file.bytes, file.size, NULL, faults[_i].status, faults[_i].message);
    const swv_load_options skip = {.flags = SWV_LOAD_SKIP_MESHES};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, file.bytes, file.size, &skip, NULL), SWV_OK);
    swv_scene_free(scene);
}

TEST(gltf_corpus_meshes_pose)
{
    json_t *root = vectors_load("gltf/expected.json");
    if (!root)
        return;
    const json_t *files = vectors_list(root, "files");
    size_t posed = 0;
    for (size_t i = 0; i < json_array_size(files); i++) {
        char relative[512], path[4096];
        snprintf(relative, sizeof relative, "gltf/%s",
                 json_string_value(json_object_get(json_array_get(files, i), "file")));
        conformance_path(path, sizeof path, relative);
        swv_scene *scene = NULL;
        swv_error error = {0};
        REQUIRE(swv_scene_load_file(&scene, path, NULL, &error) == SWV_OK, "%s: %s", relative,
                error.message);
        for (size_t node = 0; node < swv_scene_node_count(scene); node++)
            if (swv_scene_node_mesh(scene, node)) {
                free_posed_mesh(pose_node_mesh(scene, node, NULL));
                posed++;
            }
        swv_scene_free(scene);
    }
    ck_assert_uint_gt(posed, 0);
    json_decref(root);
}
