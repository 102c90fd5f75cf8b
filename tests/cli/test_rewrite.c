/* What a conversion from glTF 2.0 carries over, copies and replaces, seen in its JSON. */
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/document.h"
#include "cli/folder.h"
#include "io/gltf_fixture.h"
#include "io/rewrite_fixture.h"

#define VEC3_AT(view) "{'bufferView':" #view ",'componentType':5126,'type':'VEC3','count':3}"
/* Three float vectors, (1, 0, 0), (0, 1, 0) and (0, 0, 1), in each of two views. */
#define TRIANGLE_DATA                                                                              \
    "'buffers':[{'byteLength':36,'uri':'data:;base64,"                                             \
    "AACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/'}],"                                         \
    "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteLength':36}],"
#define TRIANGLE(primitive_members)                                                                \
    TRIANGLE_DATA "'accessors':[" VEC3_AT(0) "," VEC3_AT(                                          \
        1) "],"                                                                                    \
           "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1}" primitive_members   \
           "}]}]"

static rewritten convert_text(const char *text, const char *frame, swv_load_options load)
{
    const gltf_file file = gltf_text(text);
    swv_convert_options options = {.format = SWV_FORMAT_GLTF_TEXT};
    swv_scene *scene = NULL;
    rewritten out = {0};
    load.flags = SWV_LOAD_KEEP_SOURCE;
    ck_assert_int_eq(swv_frame_preset(&options.frame, frame), SWV_OK);
    out.status = swv_scene_load_memory(&scene, file.bytes, file.size, &load, &out.error);
    if (out.status == SWV_OK)
        out = rewrite_scene(scene, options);
    swv_scene_free(scene);
    return out;
}

static json_t *parse(const char *bytes, size_t size)
{
    json_t *json = json_loadb(bytes, size, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
    ck_assert_ptr_nonnull(json);
    return json;
}

static json_t *tree_of(rewritten out)
{
    REQUIRE(out.status == SWV_OK, "%s", out.error.message);
    json_t *json = parse(out.bytes, out.size);
    free(out.bytes);
    return json;
}

static json_t *convert(const char *text, const char *frame)
{
    return tree_of(convert_text(text, frame, (swv_load_options){0}));
}

static void expect(json_t *root, const char *path, const char *text)
{
    const gltf_file file = gltf_text(text);
    json_t *wanted = parse(file.bytes, file.size);
    REQUIRE(json_equal(json_at(root, path), wanted), "%s is %s", path,
            json_dumps(json_at(root, path), JSON_ENCODE_ANY));
    json_decref(wanted);
}

TEST(rewrite_carries_over_what_it_does_not_transform)
{
    static const char text[] =
        V2(TRIANGLE(",'material':0,'extras':[1]") ",'scene':0,'scenes':[{'nodes':[1],'name':'s'}],"
                                                  "'nodes':[{'mesh':0,'extras':{'translation':[1,2,"
                                                  "3]}},{'children':[0],'extensions':{'X_y':{}}}],"
                                                  "'materials':[{'alphaCutoff':0.8,'extensions':{'"
                                                  "KHR_materials_ior':{'ior':1.4}}}],"
                                                  "'images':[{'uri':'data:image/"
                                                  "png;base64,YWJj'}],'samplers':[{'wrapS':33071}],"
                                                  "'extensionsUsed':['X_y','KHR_materials_ior'],'"
                                                  "extensions':{'X_y':{'"
                                                  "accessor':1}},"
                                                  "'extras':{'id':9007199254740993,'real':1.0,'"
                                                  "text':'a\\u0000\\'\xC3\xA9','none':null}");
    static const char *const kept[] = {"asset",
                                       "scene",
                                       "scenes",
                                       "nodes/0/extras",
                                       "nodes/1/extensions",
                                       "materials",
                                       "images",
                                       "samplers",
                                       "extensionsUsed",
                                       "extensions",
                                       "extras",
                                       "accessors/1",
                                       "meshes/0/primitives/0/extras"};
    const gltf_file file = gltf_text(text);
    json_t *source = parse(file.bytes, file.size), *out = convert(text, "unreal");
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        REQUIRE(json_equal(json_at(source, kept[i]), json_at(out, kept[i])), "%s differs", kept[i]);
    json_decref(source);
    json_decref(out);
}

TEST(rewrite_makes_trs_of_a_matrix_and_leaves_trs_as_written)
{
    json_t *out = convert(V2("'nodes':[{'matrix':[2,0,0,0,0,2,0,0,0,0,2,0,1,2,3,1]},"
                             "{'rotation':[0,0.707,0,0.707]}]"),
                          "gltf");
    expect(out, "nodes",
           "[{'translation':[1,2,3],'scale':[2,2,2]},{'rotation':[0,0.707,0,0.707]}]");
    json_decref(out);
}

TEST(rewrite_replaces_data_in_place_and_flips_a_mesh_with_no_indices)
{
    json_t *out = convert(V2(TRIANGLE(",'mode':5")), "unity");
    expect(out, "meshes/0/primitives/0",
           "{'attributes':{'POSITION':0,'COLOR_0':1},'mode':4,'indices':2}");
    expect(out, "accessors/0/min", "[-1,0,0]");
    expect(out, "buffers/0/byteLength", "80"); /* positions, colours and padded indices */
    json_decref(out);
}

TEST(rewrite_keeps_a_morph_target_sparse)
{
    json_t *out = convert(
        V2("'buffers':[{'byteLength':16,'uri':'data:;base64,AgAAAAAAAAAAAIA/AAAAAA=='}],"
           "'bufferViews':[{'buffer':0,'byteLength':4},{'buffer':0,'byteOffset':4,'byteLength':12}]"
           ","
           "'accessors':[{'componentType':5126,'type':'VEC3','count':900},"
           "{'componentType':5126,'type':'VEC3','count':900,'sparse':{'count':1,"
           "'indices':{'bufferView':0,'componentType':5125},'values':{'bufferView':1}}}],"
           "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}]"),
        "blender");
    expect(out, "accessors/1/max", "[0,0,1]");
    expect(out, "buffers/0/uri", "'data:application/octet-stream;base64,AgAAAAAAAAAAAAAAAACAPw=='");
    json_decref(out);
}

#define WITH_CAMERA                                                                                \
    V2(TRIANGLE(                                                                                   \
        "") ",'nodes':[{'mesh':0},{'mesh':0,'camera':0},{'mesh':0}],"                              \
            "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.5,'zfar':9}}],"    \
            "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','range':2}]}}")

TEST(rewrite_copies_a_mesh_only_for_a_node_that_turns_and_scales_lengths)
{
    json_t *out = convert(WITH_CAMERA, "unreal");
    ck_assert_uint_eq(json_array_size(json_at(out, "meshes")), 2);
    expect(out, "nodes/1/mesh", "1");
    expect(out, "nodes/2/mesh", "0");
    expect(out, "cameras/0/perspective", "{'yfov':1,'znear':50,'zfar':900}");
    expect(out, "extensions/KHR_lights_punctual/lights/0/range", "200");
    json_decref(out);
}

TEST(rewrite_copies_a_sampler_whose_channels_need_different_maps)
{
    json_t *out = convert(
        V2(TRIANGLE_DATA "'accessors':[" VEC3_AT(
            0) ","
               "{'bufferView':1,'componentType':5126,'type':'SCALAR','count':1}],'nodes':[{},{}],"
               "'animations':[{'samplers':[{'input':1,'output':0,'interpolation':'CUBICSPLINE'}],'"
               "channels':["
               "{'sampler':0,'target':{'node':0,'path':'scale'}},"
               "{'sampler':0,'target':{'node':0,'path':'translation'}},"
               "{'sampler':0,'target':{'path':'pointer','extensions':"
               "{'KHR_animation_pointer':{'pointer':'/nodes/1/translation'}}}}]}]"),
        "unity");
    expect(out, "animations/0/samplers",
           "[{'input':1,'output':0,'interpolation':'CUBICSPLINE'},"
           "{'input':1,'output':2,'interpolation':'CUBICSPLINE'}]");
    expect(out, "animations/0/channels/2/sampler", "1");
    json_decref(out);
}

TEST(rewrite_takes_gravity_and_motion_to_the_new_frame)
{
    json_t *out = convert(
        V2("'scenes':[{'extensions':{'BLENDER_physics':{'gravity':-10}}}],"
           "'nodes':[{'extensions':{'OMI_physics_body':{'motion':{'type':'dynamic',"
           "'linearVelocity':[1,2,3],'angularVelocity':[1,2,3],'centerOfMass':[0,1,0]}}}}]"),
        "unreal");
    expect(out, "scenes/0/extensions/BLENDER_physics/gravity", "-1000");
    static const struct {
        const char *key;
        double y, z;
    } vectors[] = {
        {"linearVelocity", 300, 200}, {"angularVelocity", -3, -2}, {"centerOfMass", 0, 100}};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        json_t *v =
            json_at(json_at(out, "nodes/0/extensions/OMI_physics_body/motion"), vectors[i].key);
        ck_assert_double_eq_tol(json_number_value(json_at(v, "1")), vectors[i].y, 1e-12);
        ck_assert_double_eq_tol(json_number_value(json_at(v, "2")), vectors[i].z, 1e-12);
    }
    json_decref(out);
}

static json_t *convert_compressed(const char *frame)
{
    char *text = read_whole_file(SWIVEL_SOURCE_DIR "/tests/fuzz/seeds/compressed.gltf");
    json_t *out = convert(text, frame);
    free(text);
    return out;
}

TEST(rewrite_passes_compressed_data_through_untouched)
{
    json_t *out = convert_compressed("gltf");
    expect(out, "meshes/1/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", "3");
    expect(out, "buffers/1",
           "{'byteLength':72,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}");
    expect(out, "bufferViews/0/buffer", "1");
    expect(out, "bufferViews/0/extensions/EXT_meshopt_compression/buffer", "0");
    json_decref(out);
}

TEST(rewrite_lists_no_compression_that_it_has_undone)
{
    json_t *out = convert_compressed("unity");
    expect(out, "extensionsUsed", "['EXT_mesh_gpu_instancing']");
    ck_assert(!json_at(out, "extensionsRequired") && !json_at(out, "buffers/1"));
    json_decref(out);
}

TEST(rewrite_embeds_the_images_in_its_folder)
{
    enter_folder();
    ck_assert_int_eq(mkdir("model", 0700), 0);
    put_file("model/a b.png", "\x89PNG1234");
    put_file("outside.png", "\x89PNG5678");
    rewritten out = convert_text(
        V2("'images':[{'uri':'a%20b.png','name':'a'},{'uri':'lost.png'},{'uri':'../outside.png'}]"),
        "gltf", (swv_load_options){.base_folder = "model"});
    ck_assert(remove("model/a b.png") == 0 && remove("model") == 0);
    leave_folder(ARGS("outside.png"));
    expect_contains(out.notes, "images[1].uri: cannot read \"lost.png\"");
    expect_contains(out.notes, "(and 1 more like it)");
    json_t *json = tree_of(out);
    expect(json, "images",
           "[{'name':'a','mimeType':'image/png','bufferView':0},{'uri':'lost.png'},{'uri':'../"
           "outside.png'}]");
    expect(json, "buffers/0/uri", "'data:application/octet-stream;base64,iVBORzEyMzQ='");
    json_decref(json);
}

static const struct {
    const char *path;
    swv_format asked, written;
} named_outputs[] = {
    {"a.gltf", 0, SWV_FORMAT_GLTF_TEXT},
    {"A.GLTF", 0, SWV_FORMAT_GLTF_TEXT},
    {"a.gltf.glb", 0, SWV_FORMAT_GLTF_BINARY},
    {"gltf", 0, SWV_FORMAT_GLTF_BINARY},
    {"a.gltf", SWV_FORMAT_GLTF_BINARY, SWV_FORMAT_GLTF_BINARY},
    {"a.glb", SWV_FORMAT_GLTF_TEXT, SWV_FORMAT_GLTF_TEXT},
};

TEST_LOOP(the_default_format_follows_the_path_in_both_writers, 0, COUNT_OF(named_outputs))
{
    const gltf_file file = gltf_text("{'asset':{'version':'2.0'},'nodes':[{}]}");
    const swv_output output = {.path = named_outputs[_i].path};
    const swv_convert_options options = {.format = named_outputs[_i].asked};
    enter_folder();
    for (int keep = 0; keep < 2; keep++) {
        const swv_load_options load = {.flags = keep ? SWV_LOAD_KEEP_SOURCE : 0};
        swv_scene *source = NULL, *copy = NULL;
        ck_assert_int_eq(swv_scene_load_memory(&source, file.bytes, file.size, &load, NULL),
                         SWV_OK);
        ck_assert_int_eq(swv_scene_write_gltf(&output, source, &options, NULL), SWV_OK);
        ck_assert_int_eq(swv_scene_load_file(&copy, output.path, NULL, NULL), SWV_OK);
        ck_assert_int_eq(swv_scene_format(copy), named_outputs[_i].written);
        swv_scene_free(copy);
        swv_scene_free(source);
    }
    leave_folder(ARGS(output.path));
}
