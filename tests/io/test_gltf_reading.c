/* glTF containers, JSON, nodes, cameras and required extensions. */
#include <stdio.h>
#include <string.h>

#include "gltf_fixture.h"

static const refusal refusals[] = {
    {V2("'nodes':[{'children':[0]}]"), SWV_ERR_CYCLE, "nodes[0].children[0]"},
    {V2("'nodes':[{'children':[1]},{'children':[0]}]"), SWV_ERR_CYCLE, "nodes[1].children[0]"},
    {V2("'nodes':[{'children':[1]},{'children':[2]},{'children':[1]}]"), SWV_ERR_CYCLE,
     "nodes[2].children[0]"},
    {V2("'nodes':[{'children':[2]},{'children':[2]},{}]"), SWV_ERR_FORMAT, "nodes[1].children[0]"},
    {V2("'nodes':[{'children':[1]}]"), SWV_ERR_INDEX, "nodes[0].children[0]"},
    {V2("'nodes':[{'children':[0.5]}]"), SWV_ERR_FORMAT, "nodes[0].children[0]"},
    {V2("'nodes':[{'children':['a']}]"), SWV_ERR_FORMAT, "nodes[0].children[0]"},
    {V2("'nodes':[{'children':1}]"), SWV_ERR_FORMAT, "nodes[0].children"},
    {V2("'nodes':[{},7]"), SWV_ERR_FORMAT, "nodes[1]"},
    {V2("'nodes':{'a':{}}"), SWV_ERR_FORMAT, "nodes"},
    {V2("'nodes':[{'name':3}]"), SWV_ERR_FORMAT, "nodes[0].name"},
    {V2("'nodes':[{'scale':[1,'2',3]}]"), SWV_ERR_FORMAT, "nodes[0].scale[1]"},
    {V2("'nodes':[{'translation':[1,null,3]}]"), SWV_ERR_FORMAT, "nodes[0].translation[1]"},
    {V2("'nodes':[{'rotation':[0,0,1]}]"), SWV_ERR_FORMAT, "nodes[0].rotation"},
    {V2("'nodes':[{'matrix':[1]}]"), SWV_ERR_FORMAT, "nodes[0].matrix"},
    {V2("'nodes':[{'mesh':0}]"), SWV_ERR_INDEX, "nodes[0].mesh"},
    {V2("'nodes':[{'camera':0}]"), SWV_ERR_INDEX, "nodes[0].camera"},
    {V2("'cameras':[{'type':'fisheye'}]"), SWV_ERR_FORMAT, "cameras[0].type"},
    {V2("'scenes':[{'nodes':[0]}]"), SWV_ERR_INDEX, "scenes[0].nodes[0]"},
    {V2("'scenes':[{}],'scene':1"), SWV_ERR_INDEX, "scene"},
    {V2("'nodes':[{},]"), SWV_ERR_FORMAT, "invalid JSON"},
    {"{'nodes':{'a':{'children':['b']}}}", SWV_ERR_INDEX, "nodes.a.children[0]"},
    {"{'nodes':[]}", SWV_ERR_FORMAT, "asset.version"},
    {"{'asset':{'version':'3.0'}}", SWV_ERR_UNSUPPORTED, "asset.version"},
    {"{'asset':{'version':'2.1','minVersion':'2.1'}}", SWV_ERR_UNSUPPORTED, "asset.minVersion"},
    {"{'name':'a package'}", SWV_ERR_UNKNOWN_FORMAT, "it is JSON"},
};

TEST_LOOP(gltf_faults_are_named_with_their_path, 0, COUNT_OF(refusals))
{
    const gltf_file file = gltf_text(refusals[_i].text);
    check_refused(file.bytes, file.size, NULL, refusals[_i].status, refusals[_i].message);
}

static const char *const spellings[] = {
    V2("'nodes':[{'name':'A'}]"),
    "\xEF\xBB\xBF" V2("'nodes':[{'name':'A'}]"),
    "\r\n\t " V2("\r\n'nodes':[{'name':'A'}]") "\r\n",
    V2("'nodes':[{'name':'B','name':'\\u0041','extras':123456789012345678901234567890}]"),
    "{'asset':{'version':'2.7'},'nodes':[{'name':'A'}],'scenes':[{'nodes':[0.0]}]}",
    "{'asset':{'version':1},'nodes':{'A':{}}}",
    "{'nodes':{'id':{'name':'A'}}}",
};

TEST_LOOP(gltf_is_read_however_it_is_spelled, 0, COUNT_OF(spellings))
{
    swv_scene *scene = load_gltf(spellings[_i]);
    ck_assert_uint_eq(swv_scene_node_count(scene), 1);
    ck_assert_str_eq(swv_scene_node_name(scene, 0), "A");
    swv_scene_free(scene);
}

TEST(gltf_nesting_is_limited_outside_strings)
{
    const gltf_file file = gltf_text(V2("'extras':[[['\\'[[[[']]]"));
    swv_load_options options = {.max_nesting_depth = 3};
    check_refused(file.bytes, file.size, &options, SWV_ERR_LIMIT, "limit of 3");
    options.max_nesting_depth = 4;
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, file.bytes, file.size, &options, NULL), SWV_OK);
    swv_scene_free(scene);
}

static gltf_file point_glb(uint32_t version)
{
    static const char *const texts[] = {
        "{'buffers':{'binary_glTF':{'uri':'data:,'}},'bufferViews':{'v':{'buffer':'binary_glTF'}},"
        "'accessors':{'a':{'bufferView':'v','componentType':5121,'type':'VEC3','count':1}},"
        "'meshes':{'m':{'primitives':[{'mode':0,'attributes':{'POSITION':'a'}}]}}}",
        ONE_POINT("")};
    return gltf_binary(version, texts[version - 1], "abcd", 4);
}

TEST_LOOP(a_glb_of_version_1_or_2_is_read, 1, 3)
{
    gltf_file file = point_glb((uint32_t)_i);
    check_one_point(load_bytes(file.bytes, file.size));
    file.bytes[4] = 3;
    check_refused(file.bytes, file.size, NULL, SWV_ERR_UNSUPPORTED, "version 3");
}

TEST_LOOP(a_glb_whose_header_agrees_with_the_cut_is_refused, 1, 3)
{
    gltf_file file = point_glb((uint32_t)_i);
    for (uint32_t size = 12; size < file.size - 1; size++) {
        swv_scene *scene = NULL;
        memcpy(file.bytes + 8, &size, sizeof size);
        REQUIRE(load_copy(&scene, file.bytes, size, NULL, NULL) != SWV_OK, "read at %u", size);
    }
}

TEST(gltf_cameras_keep_their_projection)
{
    swv_scene *scene = load_gltf(
        V2("'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':2,'aspectRatio':3}},"
           "{'type':'orthographic','orthographic':{'xmag':4,'ymag':5,'znear':6,'zfar':7}}],"
           "'nodes':[{'camera':0},{'camera':1},{}]"));
    const swv_scene_camera *lens = swv_scene_node_camera(scene, 0);
    ck_assert(lens->kind == SWV_CAMERA_PERSPECTIVE && isinf(lens->far_distance));
    ck_assert(lens->vertical_fov == 0.5 && lens->near_distance == 2 && lens->aspect_ratio == 3);
    const swv_scene_camera *flat = swv_scene_node_camera(scene, 1);
    ck_assert(flat->kind == SWV_CAMERA_ORTHOGRAPHIC);
    ck_assert(flat->half_width == 4 && flat->half_height == 5);
    ck_assert(flat->near_distance == 6 && flat->far_distance == 7);
    ck_assert_ptr_null(swv_scene_node_camera(scene, 2));
    swv_scene_free(scene);
}
