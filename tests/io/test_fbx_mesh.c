/* Meshes, layer elements, skins and blend shapes in small FBX files with known values. */
#include <string.h>

#include "mesh_fixture.h"

/* Node "A" with the mesh "M". */
#define SCENE(properties, geometry, objects, links)                                                \
    HEADER "Objects: { Model: 1, \"Model::A\", \"Mesh\" { Properties70: {\n" properties "} }\n"    \
           "Geometry: 2, \"Geometry::M\", \"Mesh\" {\n" geometry "\n}\n" objects "}\n"             \
           "Connections: {\n" LINK(2, 1) links "}\n"
#define LINK(source, target) "C: \"OO\", " #source ", " #target "\n"
#define MESH(geometry) SCENE("", geometry, "", "")
/* Two triangles on the diagonal from point 0 to 2, which is edge 2. */
#define SQUARE                                                                                     \
    "Vertices: 0,0,0, 1,0,0, 1,1,0, 0,1,0\nPolygonVertexIndex: 0,1,-3, 0,2,-4\nEdges: 0,1,2,4,5\n"
#define LAYER(kind, mapping, arrays)                                                               \
    "LayerElement" kind ": 0 { MappingInformationType: \"" mapping "\"\n" arrays " }\n"
#define UVS(mapping, arrays) MESH(SQUARE LAYER("UV", mapping, arrays))
#define UP_NORMALS LAYER("Normal", "AllSame", "Normals: 0,0,1")
#define BIND "Transform: 1,0,0,0, 0,1,0,0, 0,0,1,0, -1,0,0,1\n"
/* The bone is at (5, 0, 0), turned a quarter about x. */
#define SKINNED(skin, cluster)                                                                     \
    SCENE(P("Lcl Translation", "0,0,7"), SQUARE UP_NORMALS,                                        \
          "Model: 3, \"Model::B\", \"LimbNode\" { Properties70: {\n" P("Lcl Translation", "5,0,0") \
              P("Lcl Rotation", "90,0,0") "} }\nDeformer: 4, \"Deformer::S\", \"Skin\" {" skin     \
                                          "}\nDeformer: 5, \"SubDeformer::C\", \"Cluster\" "       \
                                          "{" cluster "}\n",                                       \
          LINK(4, 2) LINK(5, 4) LINK(3, 5))
/* At 75%, halfway from the in-between "Half" to "Full". */
#define MORPHED(full)                                                                              \
    SCENE("", SQUARE,                                                                              \
          "Deformer: 3, \"Deformer::D\", \"BlendShape\" {}\n"                                      \
          "Deformer: 4, \"SubDeformer::Smile\", \"BlendShapeChannel\" {\n"                         \
          "DeformPercent: 75\nFullWeights: 100,50 }\n"                                             \
          "Geometry: 5, \"Geometry::Full\", \"Shape\" {" full "}\n"                                \
          "Geometry: 6, \"Geometry::Half\", \"Shape\" { Indexes: 1\nVertices: 0,2,0 }\n",          \
          LINK(3, 2) LINK(4, 3) LINK(5, 4) LINK(6, 4))

static void check_vector(swv_vec3_d v, double x, double y, double z)
{
    ck_assert_msg(fabs(v.x - x) + fabs(v.y - y) + fabs(v.z - z) < 1e-13,
                  "got (%g, %g, %g), expected (%g, %g, %g)", v.x, v.y, v.z, x, y, z);
}

static void check_posed_point(const swv_scene *scene, size_t node, size_t point, swv_vec3_d at)
{
    const swv_posed_mesh posed = pose_node_mesh(scene, node, NULL);
    check_vector(posed.positions[point], at.x, at.y, at.z);
    free_posed_mesh(posed);
}

/* NULL for no warning. */
static void check_warning(const swv_scene *scene, const char *part)
{
    ck_assert_uint_eq(swv_scene_warning_count(scene), part != NULL);
    const char *warning = swv_scene_warning_at(scene, 0);
    ck_assert_msg(!part || strstr(warning, part), "got \"%s\", expected \"%s\"", warning, part);
}

static const struct {
    const char *text;
    double u[6];
    const char *warning;
} mappings[] = {
    {UVS("ByPolygonVertex", "UV: 1,0,2,0,3,0,4,0,5,0,6,0"), {1, 2, 3, 4, 5, 6}, NULL},
    {UVS("ByPolygonVertex", "UV: 1,0,2,0\nUVIndex: 1,0,1,-1,0,0"), {2, 1, 2, 0, 1, 1}, NULL},
    {UVS("ByVertice", "UV: 1,0,2,0,3,0,4,0"), {1, 2, 3, 1, 3, 4}, NULL},
    {UVS("ByVertex", "UV: 1,0,2,0\nUVIndex: 1,0,0,1"), {2, 1, 1, 2, 1, 2}, NULL},
    {UVS("ByPolygon", "UV: 1,0,2,0"), {1, 1, 1, 2, 2, 2}, NULL},
    {UVS("ByPolygon", "UV: 1,0,2,0\nUVIndex: 1,0"), {2, 2, 2, 1, 1, 1}, NULL},
    {UVS("ByPolygon", "UV: 1,0,2,0,3,0,4,0,5,0,6,0"), {1, 2, 3, 4, 5, 6}, NULL},
    {UVS("ByEdge", "UV: 1,0,2,0,3,0,4,0,5,0"), {1, 2, 3, 3, 4, 5}, NULL},
    {UVS("AllSame", "UV: 7,0"), {7, 7, 7, 7, 7, 7}, NULL},
    {UVS("AllSame", "UV: 7,0,8,0\nUVIndex: 1"), {8, 8, 8, 8, 8, 8}, NULL},
    {UVS("ByVertice", "UV: 1,0,2,0,3,0"),
     {1, 2, 3, 1, 3, 0},
     "\"M\": UV has 3 entries, expected 4"},
    {UVS("ByPolygon", "UV: 1,0,2,0,3,0"), {1, 1, 1, 2, 2, 2}, "UV has 3 entries, expected 2"},
    {UVS("ByPolygon", "UV: 1,0\nUVIndex: 0,9"), {1, 1, 1, 0, 0, 0}, "UVIndex has an index out of"},
    {UVS("ByPolygon", "UV: 1,0,2,0,3"), {1, 1, 1, 2, 2, 2}, "not a multiple of 2"},
    {UVS("ByPolygon", "UV: 1,0,nan,0"), {1, 1, 1, 0, 0, 0}, "not finite"},
};

TEST_LOOP(each_mapping_gives_its_corner_values, 0, COUNT_OF(mappings))
{
    swv_scene *scene = load_text(mappings[_i].text);
    const swv_mesh_attribute *uvs = swv_scene_mesh_at(scene, 0)->uv_sets[0];
    for (size_t c = 0; c < 6; c++) {
        ck_assert_uint_lt(uvs->indices[c], uvs->value_count);
        ck_assert_double_eq(uvs->values[uvs->width * uvs->indices[c]], mappings[_i].u[c]);
    }
    check_warning(scene, mappings[_i].warning);
    swv_scene_free(scene);
}

TEST(tangents_colors_smoothing_and_materials_are_read)
{
    swv_scene *scene = load_text(
        SCENE("",
              SQUARE UP_NORMALS LAYER("Tangent", "AllSame", "Tangents: 1,0,0")
                  LAYER("Binormal", "ByPolygon", "Binormals: 0,1,0, 0,-1,0")
                      LAYER("Color", "AllSame", "Name: \"dirt\"\nColors: 1,2,3,4")
                          LAYER("UV", "NoMappingInformation", "UV: 1,2")
                              LAYER("Smoothing", "ByEdge", "Smoothing: 0,0,1,0,0")
                                  LAYER("Material", "ByPolygon", "Materials: 1,0"),
              "Material: 3, \"Material::red\", \"\" {}\nMaterial: 4, \"Material::blue\", \"\" {}\n",
              LINK(4, 1) LINK(3, 1)));
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, 0);
    const swv_scene_mesh *mesh = instance->mesh;
    for (size_t c = 0; c < 6; c++) {
        ck_assert_double_eq(mesh->tangents->values[4 * mesh->tangents->indices[c] + 3],
                            c < 3 ? 1 : -1);
        ck_assert(mesh->edge_smoothing[c] == (c == 2 || c == 3));
    }
    ck_assert_uint_eq(mesh->uv_set_count, 0);
    ck_assert_str_eq(mesh->color_sets[0]->name, "dirt");
    ck_assert_double_eq(mesh->color_sets[0]->values[3], 4);
    ck_assert_str_eq(instance->material_names[mesh->polygon_materials[0]], "red");
    ck_assert_str_eq(instance->material_names[mesh->polygon_materials[1]], "blue");
    check_warning(scene, NULL);
    swv_scene_free(scene);
}

#define PLACED P("Lcl Translation", "10,0,0") P("Lcl Rotation", "0,0,90")

TEST(c10_a_shared_mesh_takes_each_geometric_transform)
{
    swv_scene *scene = load_text(
        SCENE(PLACED P("GeometricTranslation", "0,0,-1.5") P("GeometricScaling", "2,2,2"), SQUARE,
              "Model: 3, \"Model::B\", \"Mesh\" { Properties70: {\n" PLACED P(
                  "GeometricTranslation", "0,0,5") "} }\nModel: 4, \"Model::C\", \"Mesh\" { "
                                                   "Properties70: {\n" P("Lcl Translation",
                                                                         "0,1,0") "} }\n",
              LINK(2, 3) LINK(2, 4) LINK(4, 1)));
    ck_assert_uint_eq(swv_scene_mesh_count(scene), 1);
    check_posed_point(scene, 0, 1, (swv_vec3_d){10, 2, -1.5});
    check_posed_point(scene, 1, 1, (swv_vec3_d){10, 1, 5});
    check_posed_point(scene, 2, 0, (swv_vec3_d){9, 0, 0});
    swv_scene_free(scene);
}

static const char *const skins[] = {
    SKINNED("", BIND "Indexes: 0,1,2\nWeights: 1,1,0.5"),
    SKINNED("SkinningType: \"DualQuaternion\"", BIND "Indexes: 0,1,2\nWeights: 1,1,0.5"),
};

TEST_LOOP(a_skin_moves_points_and_normals_in_any_frame, 0, COUNT_OF(skins))
{
    swv_scene *scene = load_text(skins[_i]);
    swv_posed_mesh posed = pose_node_mesh(scene, 0, NULL);
    check_vector(posed.positions[2], 5, 0, 1);
    check_vector(posed.positions[3], 0, 1, 7);
    check_vector(posed.normals[2], 0, -1, 0);
    check_vector(posed.normals[5], 0, 0, 1);
    ck_assert(!posed.flips_winding);
    free_posed_mesh(posed);

    swv_pose_options options = {.frame = {.unit_meters = 1}};
    ck_assert_int_eq(swv_frame_parse_axes(&options.frame, "+x,+z,+y"), SWV_OK);
    posed = pose_node_mesh(scene, 0, &options);
    check_vector(posed.positions[2], 0.05, 0.01, 0);
    check_vector(posed.normals[2], 0, 0, -1);
    ck_assert(posed.flips_winding);
    free_posed_mesh(posed);
    swv_scene_free(scene);
}

TEST(a_mirror_flips_winding_and_keeps_normals_outside)
{
    swv_scene *scene = load_text(SCENE(P("Lcl Scaling", "1,1,-3"), SQUARE UP_NORMALS, "", ""));
    const swv_posed_mesh posed = pose_node_mesh(scene, 0, NULL);
    check_vector(posed.normals[0], 0, 0, -1);
    ck_assert(posed.flips_winding);
    free_posed_mesh(posed);
    swv_scene_free(scene);
}

TEST(in_betweens_share_the_channel)
{
    swv_scene *scene = load_text(MORPHED("Indexes: 1\nVertices: 0,0,4"));
    ck_assert_str_eq(swv_scene_blend_channel_name(scene, 0), "Smile");
    ck_assert_double_eq(swv_scene_blend_channel_weight(scene, 0), 0.75);
    ck_assert_str_eq(swv_scene_mesh_at(scene, 0)->morphs[0]->shapes[0]->name, "Half");
    check_posed_point(scene, 0, 1, (swv_vec3_d){1, 1, 2});

    swv_pose *pose = NULL;
    swv_vec3_d positions[4];
    swv_posed_mesh posed = {.positions = positions};
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_scene_pose_mesh(&posed, scene, pose, 0, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_pose_mesh(&posed, scene, pose, 0, NULL), SWV_ERR_CAPACITY);
    ck_assert_int_eq(swv_scene_pose_mesh(&posed, scene, pose, 1, NULL), SWV_ERR_NOT_FOUND);
    swv_pose_free(pose);
    swv_scene_free(scene);
}

static const struct {
    const char *text, *warning;
} oddities[] = {
    {MESH("Vertices: 0,0,0\nPolygonVertexIndex: 0,0,0"), "\"M\": the last polygon has no end"},
    {UVS("ByMoon", "UV: 1,2"), "\"M\": UV has the unknown mapping type \"ByMoon\""},
    {SKINNED("", BIND "Indexes: 4,-1\nWeights: 1,1"), "\"C\" has an index out of range"},
    {SKINNED("", BIND "Indexes: 0,1\nWeights: 1"), "\"C\" has 2 Indexes but 1 Weights"},
    {SKINNED("", BIND "Indexes: 0\nWeights: inf"), "\"C\" has weights that are not finite"},
    {SKINNED("", "Indexes: 0\nWeights: 1"), "\"C\" has no Transform"},
    {SKINNED("Indexes: 9\nBlendWeights: 1", BIND), "\"S\" has an index out of range"},
    {MORPHED("Indexes: 4\nVertices: 0,0,4"), "\"Full\" has an index out of range"},
    {MORPHED("Indexes: 1,2\nVertices: 0,0,4"), "\"Full\" has 2 Indexes but 3 numbers"},
    {MORPHED("Indexes: 1\nVertices: 0,nan,4"), "\"Full\" has offsets that are not finite"},
    {SCENE("", SQUARE LAYER("Material", "AllSame", "Materials: 3"),
           "Material: 3, \"Material::red\", \"\" {}\n", LINK(3, 1)),
     "\"A\": material index 3 is out of range"},
};

TEST_LOOP(an_oddity_warns_and_leaves_a_mesh_that_poses, 0, COUNT_OF(oddities))
{
    swv_scene *scene = load_text(oddities[_i].text);
    check_warning(scene, oddities[_i].warning);
    free_posed_mesh(pose_node_mesh(scene, 0, NULL));
    swv_scene_free(scene);
}

static const refusal faults[] = {
    {MESH("Vertices: 0,0,0,1"), SWV_ERR_FORMAT, "\"M\": Vertices has 4 numbers"},
    {MESH("Vertices: 0,nan,0"), SWV_ERR_NOT_FINITE, "\"M\": Vertices"},
    {MESH("Vertices: *6 { a: 0,0,0 }"), SWV_ERR_FORMAT, "states 6 items but holds 3"},
    {MESH("Vertices: 0,0,0\nPolygonVertexIndex: 0,1,-1"), SWV_ERR_INDEX, "\"M\": polygon 0"},
    {MESH("PolygonVertexIndex: -2147483648"), SWV_ERR_INDEX, "index 2147483647"},
    {SKINNED("", "Transform: 1,2,3"), SWV_ERR_FORMAT, "cluster \"C\": Transform"},
};

TEST_LOOP(a_fault_is_refused_unless_meshes_are_skipped, 0, COUNT_OF(faults))
{
    const char *text = faults[_i].text;
    check_refused(text, strlen(text), NULL, faults[_i].status, faults[_i].message);
    const swv_load_options options = {.flags = SWV_LOAD_SKIP_MESHES};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, text, strlen(text), &options, NULL), SWV_OK);
    ck_assert_uint_eq(swv_scene_mesh_count(scene), 0);
    ck_assert_ptr_null(swv_scene_node_mesh(scene, 0));
    swv_scene_free(scene);
}

TEST(a_6100_model_lends_its_mesh_and_shapes)
{
    swv_scene *scene =
        load_text("FBXHeaderExtension: { FBXVersion: 6100 }\nObjects: {\n"
                  "Model: \"Model::A\", \"Mesh\" { NodeAttributeName: \"Geometry::G\" }\n"
                  "Model: \"Model::B\", \"Mesh\" { NodeAttributeName: \"Geometry::G\"\n"
                  "Properties60: { Property: \"Up\", \"Number\", \"A\", 25 }\n" SQUARE
                  "Shape: \"Up\" { Indexes: 2\nVertices: 0,0,8 } } }\nConnections: {}\n");
    ck_assert_uint_eq(swv_scene_mesh_count(scene), 1);
    check_posed_point(scene, 0, 2, (swv_vec3_d){1, 1, 2});
    swv_scene_free(scene);
}

TEST(every_spelling_of_a_number_may_stand_anywhere_in_an_array)
{
    swv_scene *scene = load_text(HEADER "Objects: { Model: 1, \"Model::A\", \"Mesh\" { }\n"
                                        "Geometry: 2, \"Geometry::\", \"Mesh\" { Vertices: *9 {\n"
                                        "a: 1,-.5,+2.,1e2,0.30000000000000004\n,007 ,; 5,\n"
                                        "-0,18446744073709551615,3, } } }\n"
                                        "Connections: { C: \"OO\",2,1 }\n");
    const swv_vec3_d expected[] = {{1, -0.5, 2}, {100, 0.30000000000000004, 7}, {-0.0, 0x1p64, 3}};
    ck_assert_uint_eq(swv_scene_mesh_at(scene, 0)->point_count, 3);
    ck_assert_mem_eq(swv_scene_mesh_at(scene, 0)->points, expected, sizeof expected);
    swv_scene_free(scene);
}
