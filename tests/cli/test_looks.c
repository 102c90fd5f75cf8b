/* FBX materials, lenses and lights, as glTF has them after convert. */
#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/corpus.h"
#include "cli/document.h"
#include "cli/folder.h"

static const char looks[] = SWIVEL_SOURCE_DIR "/tests/fuzz/seeds/looks.fbx";

TEST_LOOP(a_phong_material_becomes_pbr, 0, 2)
{
    enter_folder();
    const json_t *out = written_by(ARGS(_i ? "bake" : "convert", looks, "-o", "out.gltf"));
    const json_t *material = json_at(out, "materials/0"),
                 *map = json_at(material, "pbrMetallicRoughness/baseColorTexture");
    expect_json(material, "pbrMetallicRoughness/baseColorFactor", "[0.5,0.5,0.5,1]");
    expect_json(material, "pbrMetallicRoughness/roughnessFactor", "0.5");
    expect_json(material, "pbrMetallicRoughness/metallicFactor", "0");
    expect_json(material, "alphaMode", "'BLEND'");
    expect_json(material, "emissiveFactor", "[1,0.5,0]");
    expect_json(material, "extensions/KHR_materials_emissive_strength/emissiveStrength", "4");
    expect_json(map, "texCoord", "1");
    /* FBX's v of 0 is glTF's 1, which 3 * 1 - 2.5 takes to FBX's 0.5. */
    expect_json(map, "extensions/KHR_texture_transform/offset", "[0.25,-2.5]");
    expect_json(map, "extensions/KHR_texture_transform/scale", "[2,3]");
    expect_json(out, "samplers/0", "{'wrapS':33071,'wrapT':10497}");
    leave_folder(ARGS("out.gltf"));
}

TEST(a_colour_and_an_opacity_become_one_png)
{
    enum { DATA_AT = 41, TAIL_SIZE = 16, SUB = 1, AVERAGE = 3, PAETH = 4 };
    uint8_t row[9];
    size_t size = 0;
    enter_folder();
    const json_t *image = json_at(written_by(ARGS("convert", looks, "-o", "out.gltf")), "images/0");
    const unsigned char *png = view_bytes(&size, json_at(image, "bufferView"));
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    expect_json(image, "mimeType", "'image/png'");
    ck_assert_int_eq(libdeflate_zlib_decompress(inflater, png + DATA_AT, size - DATA_AT - TAIL_SIZE,
                                                row, sizeof row, NULL),
                     LIBDEFLATE_SUCCESS);
    for (size_t i = 5; i < sizeof row; i++)
        row[i] += row[0] == SUB || row[0] == PAETH ? row[i - 4]
                  : row[0] == AVERAGE              ? row[i - 4] / 2
                                                   : 0;
    ck_assert_mem_eq(row + 1, "\xFF\0\0\xFF\0\0\xFF\x40", 8);
    libdeflate_free_decompressor(inflater);
    leave_folder(ARGS("out.gltf"));
}

TEST_LOOP(smooth_edges_give_a_mesh_its_normals, 0, 4)
{
    char text[1024];
    snprintf(
        text, sizeof text,
        "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\nModel: 1, \"Model::A\", \"Mesh\" {\n"
        "Vertices: 0,0,0,1,0,0,0,1,0,0,0,1\nPolygonVertexIndex: 0,1,-3,1,0,-4\n"
        "LayerElementSmoothing: 0 { MappingInformationType: \"ByPolygon\"\nSmoothing: 1,%d } }\n}\n"
        "Connections: { C: \"OO\",1,0 }\n",
        _i % 2 ? 3 : 2);
    enter_folder();
    put_file("a.fbx", text);
    const json_t *out = written_by(ARGS(_i / 2 ? "bake" : "convert", "a.fbx", "-o", "out.gltf"));
    const float *normal = accessor_floats(json_at(out, "meshes/0/primitives/0/attributes/NORMAL"));
    expect_json(out, "accessors/0/count", _i % 2 ? "4" : "6");
    ck_assert_float_eq_tol(normal[1] + normal[2], _i % 2 ? sqrtf(2) : 1, 1e-6F);
    expect_json(out, "materials/0/pbrMetallicRoughness/metallicFactor", "0");
    leave_folder(ARGS("a.fbx", "out.gltf"));
}

static const char textured[] =
    "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\nModel: 1, \"Model::A\", \"Mesh\" {}\n"
    "Geometry: 2, \"Geometry::\", \"Mesh\" { Vertices: 0,0,0,1,0,0,0,1,0\nPolygonVertexIndex: "
    "0,1,-3\n"
    "LayerElementUV: 0 { MappingInformationType: \"ByVertice\"\nUV: 0,0,1,0,0,1 } }\n"
    "Material: 3, \"Material::M\", \"\" {}\n"
    "Texture: 4, \"Texture::T\", \"\" { FileName: \"D:\\Art\\Maps\\Wood.png\"\n"
    "RelativeFilename: \"..\\..\\..\\Art\\Maps\\Wood.png\" }\n}\n"
    "Connections: { C: \"OO\",2,1 C: \"OO\",3,1 C: \"OP\",4,3,\"DiffuseColor\" }\n";

static const char *const hiding_places[][2] = {{"a.fbm", "a.fbm/Wood.png"},
                                               {"Maps", "Maps/wood.PNG"},
                                               {"Textures", "Textures/Wood.png"},
                                               {"other", "Wood.png"}};

TEST_LOOP(an_image_is_found_where_users_put_it, 0, COUNT_OF(hiding_places))
{
    const char *const *place = hiding_places[_i];
    enter_folder();
    put_file("a.fbx", textured);
    const run_result result =
        run_swivel(ARGS("convert", "a.fbx", "-o", "out.gltf", "--json"), NULL);
    expect_json(parse_output(result.out), "exact", "false");
    expect_contains(result.out, "Wood.png\\\": it is not found");
    ck_assert_int_eq(mkdir(place[0], 0700), 0);
    put_file(place[1], "\x89PNG1234");
    size_t size = 0;
    const json_t *view =
        json_at(written_by(ARGS("convert", "a.fbx", "-o", "out.gltf")), "images/0/bufferView");
    ck_assert_mem_eq(view_bytes(&size, view), "\x89PNG1234", 8);
    ck_assert(remove(place[1]) == 0 && remove(place[0]) == 0);
    leave_folder(ARGS("a.fbx", "out.gltf"));
}

/* Converts that file, from this program, with these properties on its texture. */
static const json_t *convert_textured(const char *creator, const char *properties)
{
    const char *rest = strstr(textured, "FileName");
    char text[2048];
    snprintf(text, sizeof text, "Creator: \"%s\"\n%.*sProperties70: { %s }\n%s", creator,
             (int)(rest - textured), textured, properties, rest);
    put_file("a.fbx", text);
    put_file("Wood.png", "\x89PNG1234");
    return written_by(ARGS("convert", "a.fbx", "-o", "out.gltf"));
}

#define P(name, values) "P: \"" name "\",\"\",\"\",\"\"," values " "

/* Where the UV (0.2, 0.1) of the mesh lies in the image, with v up as in FBX. */
static const struct {
    const char *creator, *properties;
    double u, v;
} placements[] = {
    {"Maya", P("Rotation", "0,0,90") P("Scaling", "2,3,1") P("Translation", "1,0,0"), 0.7, 0.4},
    {"Blender (", P("Rotation", "0,0,-1.57079632679") P("Scaling", "0.5,0.25,1"), -0.4, 0.4},
    {"Maya", P("UVSwap", "1") P("Scaling", "2,3,1"), 0.2, 0.6},
    {"Maya", P("Rotation", "180,0,0"), 0.2, -0.1},
    {"Maya", P("Rotation", "0,0,90") P("TextureRotationPivot", "0.5,0.5,0"), 0.9, 0.2},
    {"Maya", P("Scaling", "2,2,1") P("TextureScalingPivot", "0.5,0.5,0"), -0.1, -0.3}};

TEST_LOOP(a_texture_lies_where_its_author_put_it, 0, COUNT_OF(placements))
{
    enter_folder();
    const json_t *how = json_at(
        convert_textured(placements[_i].creator, placements[_i].properties),
        "materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform");
    const double turn = json_number_value(json_at(how, "rotation"));
    const double u = 0.2 * json_number_value(json_at(how, "scale/0")),
                 v = 0.9 * json_number_value(json_at(how, "scale/1"));
    ck_assert_double_eq_tol(json_number_value(json_at(how, "offset/0")) + u * cos(turn) +
                                v * sin(turn),
                            placements[_i].u, 1e-9);
    ck_assert_double_eq_tol(json_number_value(json_at(how, "offset/1")) - u * sin(turn) +
                                v * cos(turn),
                            1 - placements[_i].v, 1e-9);
    leave_folder(ARGS("a.fbx", "Wood.png", "out.gltf"));
}

TEST(blender_hides_a_parent_alone_and_paints_in_srgb)
{
    enter_folder();
    put_file("a.fbx",
             "Creator: \"Blender (\"\nFBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\n"
             "Model: 1, \"Model::A\", \"Mesh\" { Properties70: { " P(
                 "Visibility", "0") "} }\nModel: 2, \"Model::B\", \"Mesh\" {}\n"
                                    "Geometry: 3, \"Geometry::\", \"Mesh\" { Vertices: "
                                    "0,0,0,1,0,0,0,1,0\nPolygonVertexIndex: 0,1,-3\n"
                                    "LayerElementColor: 0 { MappingInformationType: "
                                    "\"AllSame\"\nColors: 0.5,0,1,0.5 } }\n}\n"
                                    "Connections: { C: \"OO\",2,1 C: \"OO\",3,1 C: \"OO\",3,2 }\n");
    const json_t *out = written_by(ARGS("convert", "a.fbx", "-o", "out.gltf"));
    const float *color = accessor_floats(json_at(out, "meshes/0/primitives/0/attributes/COLOR_0"));
    ck_assert_float_eq_tol(color[0], 0.21404F, 1e-5F);
    ck_assert(color[2] == 1 && color[3] == 0.5F);
    for (int i = 0; i < 2; i++) {
        const json_t *meshes =
            json_at(run_json(ARGS("bake", i ? "out.gltf" : "a.fbx", "--json"), NULL), "meshes");
        for (size_t k = 0; k < 2; k++)
            expect_json(json_array_get(meshes, k), "visible",
                        strcmp(text_at(json_array_get(meshes, k), "path"), "/A/B") == 0 ? "true"
                                                                                        : "false");
    }
    leave_folder(ARGS("a.fbx", "out.gltf"));
}

/* The corpus, against appearance.json. */

static const char *file_in_hand;
static double unit_in_hand;

static double number_at(const json_t *json, const char *path, double otherwise)
{
    return json_at(json, path) ? json_number_value(json_at(json, path)) : otherwise;
}

static void check_number(double actual, double wanted, const char *what)
{
    REQUIRE(fabs(actual - wanted) <= 1e-4 * fmax(1, fabs(wanted)), "%s: %s is %g, not %g",
            file_in_hand, what, actual, wanted);
}

static void check_color(const json_t *actual, double strength, const json_t *color, double weight,
                        const char *what)
{
    for (size_t k = 0; k < 3; k++)
        check_number(json_number_value(json_array_get(actual, k)) * strength,
                     (color ? json_number_value(json_array_get(color, k)) : 1) * weight, what);
}

static const json_t *item_of(const json_t *out, const char *list, const json_t *node,
                             const char *path)
{
    return json_array_get(json_at(out, list), (size_t)json_integer_value(json_at(node, path)));
}

static void check_camera(const json_t *out, const json_t *node, const json_t *wanted)
{
    const json_t *camera = item_of(out, "cameras", node, "camera"),
                 *lens = json_at(camera, text_at(camera, "type"));
    const double degree = acos(-1) / 180, height = number_at(lens, "yfov", 0);
    check_number(number_at(lens, "znear", 0), number_at(wanted, "near", 0), "near");
    check_number(number_at(lens, "zfar", 0), number_at(wanted, "far", 0), "far");
    check_number(height / degree, number_at(wanted, "fov_deg/1", 0), "the vertical angle");
    check_number(2 * atan(tan(height / 2) * number_at(lens, "aspectRatio", 0)) / degree,
                 number_at(wanted, "fov_deg/0", 0), "the horizontal angle");
    /* The record has Blender's sizes as stated, which is in metres whatever the file's unit. */
    const double twice = strstr(file_in_hand, "/blender") ? 2 * unit_in_hand : 2;
    check_number(twice * number_at(lens, "xmag", 0), number_at(wanted, "orthographic_size/0", 0),
                 "the width");
    check_number(twice * number_at(lens, "ymag", 0), number_at(wanted, "orthographic_size/1", 0),
                 "the height");
}

static void check_light(const json_t *out, const json_t *node, const json_t *wanted)
{
    const json_t *light = item_of(out, "extensions/KHR_lights_punctual/lights", node,
                                  "extensions/KHR_lights_punctual/light");
    const char *type = text_at(wanted, "type");
    ck_assert_str_eq(text_at(light, "type"),
                     strcmp(type, "area") == 0 || strcmp(type, "volume") == 0 ? "point" : type);
    check_color(json_at(light, "color"), number_at(light, "intensity", 0), json_at(wanted, "color"),
                number_at(wanted, "intensity", 0), "the light");
    check_number(360 / acos(-1) * number_at(light, "spot/innerConeAngle", 0),
                 number_at(wanted, "cone_deg/0", 0), "the inner cone");
    check_number(360 / acos(-1) * number_at(light, "spot/outerConeAngle", 0),
                 number_at(wanted, "cone_deg/1", 0), "the outer cone");
}

static void check_material(const json_t *material, const json_t *wanted)
{
    static const char *const maps[][2] = {
        {"base_color_texture", "pbrMetallicRoughness/baseColorTexture"},
        {"roughness_texture", "pbrMetallicRoughness/metallicRoughnessTexture"},
        {"metalness_texture", "pbrMetallicRoughness/metallicRoughnessTexture"},
        {"emission_color_texture", "emissiveTexture"},
        {"normal_texture", "normalTexture"}};
    bool is_mapped[COUNT_OF(maps)];
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        is_mapped[i] = json_at(material, maps[i][1]) && json_at(wanted, maps[i][0]);
        REQUIRE(is_mapped[i] || number_at(json_at(wanted, maps[i][0]), "embedded_bytes", 0) == 0,
                "%s: no %s", file_in_hand, maps[i][0]);
    }
    const json_t *surface = json_at(material, "pbrMetallicRoughness");
    check_color(json_at(surface, "baseColorFactor"), 1,
                is_mapped[0] ? NULL : json_at(wanted, "base_color"),
                number_at(wanted, "base_factor", 1), "the colour");
    check_color(
        json_at(material, "emissiveFactor"),
        number_at(material, "extensions/KHR_materials_emissive_strength/emissiveStrength", 1),
        is_mapped[3] ? NULL : json_at(wanted, "emission_color"),
        number_at(wanted, "emission_factor", 1), "the emission");
    if (json_at(wanted, "roughness"))
        check_number(number_at(surface, "roughnessFactor", 1),
                     is_mapped[1] ? 1 : number_at(wanted, "roughness", 0), "the roughness");
    /* Blender states its metalness as a reflection, which the record leaves out. */
    if (json_at(wanted, "metalness") || !strstr(file_in_hand, "/blender"))
        check_number(number_at(surface, "metallicFactor", 1),
                     is_mapped[2] ? 1 : number_at(wanted, "metalness", 0), "the metalness");
}

static void check_file(const json_t *wanted, const char *path)
{
    const json_t *unit = json_at(run_json(ARGS("world", path, "--json"), NULL), "unit_meters");
    char metres[32];
    snprintf(metres, sizeof metres, "%.17g", unit_in_hand = json_number_value(unit));
    const json_t *out = written_by(ARGS("convert", path, "--unit", metres, "-o", "out.gltf")),
                 *nodes = json_at(out, "nodes");
    const json_t *item, *material;
    size_t i, k;
    file_in_hand = path;
    json_array_foreach(json_at(wanted, "cameras"), i,
                       item) if (!strstr(text_at(item, "node"),
                                         "Producer ")) /* a viewport's, which is not written */
        check_camera(out, json_named(nodes, text_at(item, "node")), item);
    json_array_foreach(json_at(wanted, "lights"), i, item)
        check_light(out, json_named(nodes, text_at(item, "node")), item);
    json_array_foreach(json_at(wanted, "hidden"), i, item)
        expect_json(json_named(nodes, json_string_value(item)),
                    "extensions/KHR_node_visibility/visible", "false");
    json_array_foreach(json_at(wanted, "materials"), i, item)
        json_array_foreach(json_at(out, "materials"), k,
                           material) if (strcmp(text_at(item, "name"), text_at(material, "name")) ==
                                         0) check_material(material, item);
}

TEST_LOOP(the_corpus_looks_as_recorded, 0, CORPUS_PARTS)
{
    if (skips_sweep())
        return;
    char path[CORPUS_PATH_SIZE];
    if (!conformance_path(path, sizeof path, "fbx/appearance.json"))
        return;
    json_t *root = json_load_file(path, 0, NULL);
    const json_t *files = json_at(root, "files");
    ck_assert_uint_gt(json_array_size(files), CORPUS_PARTS);
    enter_folder();
    for (size_t i = (size_t)_i; i < json_array_size(files); i += CORPUS_PARTS) {
        corpus_path(path, text_at(json_array_get(files, i), "file"));
        check_file(json_array_get(files, i), path);
    }
    leave_folder(ARGS("out.gltf"));
    json_decref(root);
}
