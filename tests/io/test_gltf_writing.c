/* Small scenes written as glTF 2.0 and read again, against values worked out by hand. */
#include <string.h>

#include <swivel/convert.h>

#include "gltf_fixture.h"
#include "mesh_fixture.h"

/* Node "A" with the mesh "M". */
#define SCENE(properties, geometry, objects, links)                                                \
    HEADER "Objects: { Model: 1, \"Model::A\", \"Mesh\" { Properties70: {\n" properties "} }\n"    \
           "Geometry: 2, \"Geometry::M\", \"Mesh\" {\n" geometry "\n}\n" objects "}\n"             \
           "Connections: {\n" LINK(2, 1) links "}\n"
#define LINK(source, target) "C: \"OO\", " #source ", " #target "\n"
#define POINTS "Vertices: 0,0,0, 100,0,0, 100,100,0, 0,100,0\n"
#define SQUARE POINTS "PolygonVertexIndex: 0,1,-3, 0,2,-4\n"
#define LAYER(kind, mapping, arrays)                                                               \
    "LayerElement" kind ": 0 { MappingInformationType: \"" mapping "\"\n" arrays " }\n"
#define INSTANCE(id, properties)                                                                   \
    "Model: " #id ", \"Model::I\", \"Mesh\" { Properties70: {\n" properties "} }\n"

/* The bone, a child of "A", is 5 m along x and has a weight on point 1 from each of two clusters.
 */
#define CLUSTER(id, weight)                                                                        \
    "Deformer: " #id ", \"SubDeformer::C\", \"Cluster\" { Indexes: 1\nWeights: " weight "\n"       \
    "Transform: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1\n}\n"
#define SKINNED(links)                                                                             \
    SCENE(P("Lcl Translation", "0,0,700") P("GeometricTranslation", "0,100,0"), SQUARE,            \
          "Model: 3, \"Model::B\", \"LimbNode\" { Properties70: {\n" P(                            \
              "Lcl Translation",                                                                   \
              "500,0,0") "} }\nDeformer: 4, \"Deformer::S\", \"Skin\" {}\n" CLUSTER(5, "0.1")      \
              CLUSTER(6, "0.3"),                                                                   \
          LINK(4, 2) LINK(5, 4) LINK(3, 5) LINK(6, 4) LINK(3, 6) links)

/* Point 1 rises 2 m at 50%, and is 4 m along z at 100%, which it reaches in a second. */
static const char morphed[] = SCENE(
    "", SQUARE,
    "Deformer: 3, \"Deformer::D\", \"BlendShape\" {}\n"
    "Deformer: 4, \"SubDeformer::Smile\", \"BlendShapeChannel\" {\n"
    "DeformPercent: 75\nFullWeights: 100,50 }\n"
    "Geometry: 5, \"Geometry::Full\", \"Shape\" { Indexes: 1\nVertices: 0,0,400 }\n"
    "Geometry: 6, \"Geometry::Half\", \"Shape\" { Indexes: 1\nVertices: 0,200,0 }\n"
    "AnimationStack: 7, \"AnimStack::Take\", \"\" {}\nAnimationLayer: 8, \"AnimLayer::L\", \"\" "
    "{}\n"
    "AnimationCurveNode: 9, \"AnimCurveNode::DeformPercent\", \"\" {}\n"
    "AnimationCurve: 10, \"AnimCurve::\", \"\" { KeyTime: 0,46186158000\nKeyValueFloat: 0,100\n"
    "KeyAttrFlags: 4\nKeyAttrDataFloat: 0,0,0,0\nKeyAttrRefCount: 2 }\n",
    LINK(3, 2) LINK(4, 3) LINK(5, 4) LINK(6, 4) LINK(8, 7)
        LINK(9, 8) "C: \"OP\", 9, 4, \"DeformPercent\"\nC: \"OP\", 10, 9, \"d|DeformPercent\"\n");

typedef struct memory_file {
    char bytes[16384];
    size_t size;
} memory_file;

static bool append(void *user, const void *bytes, size_t size)
{
    memory_file *file = user;
    REQUIRE(size < sizeof file->bytes - file->size, "the output is too large");
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

/* Both containers are used, and must hold the same number of meshes. */
static swv_scene *converted(const char *text)
{
    swv_scene *source = load_text(text), *results[2];
    for (int i = 0; i < 2; i++) {
        memory_file file = {0};
        swv_error error = {0};
        const swv_output output = {.write = append, .user = &file};
        const swv_convert_options options = {.format = i == 0 ? SWV_FORMAT_GLTF_BINARY
                                                              : SWV_FORMAT_GLTF_TEXT};
        REQUIRE(swv_scene_write_gltf(&output, source, &options, &error) == SWV_OK, "%s",
                error.message);
        results[i] = load_bytes(file.bytes, file.size);
        ck_assert_int_eq(swv_scene_format(results[i]), options.format);
        ck_assert_uint_eq(swv_scene_warning_count(results[i]), 0);
    }
    ck_assert_uint_eq(swv_scene_mesh_count(results[0]), swv_scene_mesh_count(results[1]));
    swv_scene_free(source);
    swv_scene_free(results[0]);
    return results[1];
}

static void check_vector(swv_vec3_d v, double x, double y, double z)
{
    ck_assert_msg(fabs(v.x - x) + fabs(v.y - y) + fabs(v.z - z) < 1e-5,
                  "got (%g, %g, %g), expected (%g, %g, %g)", v.x, v.y, v.z, x, y, z);
}

static swv_vec3_d posed_point(const swv_scene *scene, size_t point, const swv_pose_options *options)
{
    size_t node = 0;
    ck_assert_int_eq(swv_scene_find_node(&node, scene, "A"), SWV_OK);
    const swv_posed_mesh posed = pose_node_mesh(scene, node, options);
    const swv_vec3_d position = posed.positions[point];
    free_posed_mesh(posed);
    return position;
}

static void check_first_face_looks_along_z(const swv_scene_mesh *mesh)
{
    swv_vec3_d at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = mesh->points[mesh->corner_points[mesh->triangle_corners[i]]];
    const swv_vec3_d across =
        swv_vec3_cross_d(swv_vec3_sub_d(at[1], at[0]), swv_vec3_sub_d(at[2], at[0]));
    check_vector(swv_vec3_normalize_d(across), 0, 0, 1);
}

TEST(corners_merge_unless_an_attribute_differs)
{
    swv_scene *scene = converted(SCENE(
        "", SQUARE LAYER("UV", "ByPolygonVertex", "UV: 0,0.25, 1,0, 1,1, 0,0.25, 0.5,0.5, 0,1"), "",
        ""));
    const swv_scene_mesh *mesh = swv_scene_mesh_at(scene, 0);
    ck_assert_uint_eq(mesh->point_count, 5);
    ck_assert_double_eq(mesh->uv_sets[0]->values[1], 0.25);
    swv_scene_free(scene);
}

TEST(a_mirroring_geometric_transform_keeps_the_front_and_zero_normals_get_the_face_s)
{
    swv_scene *scene =
        converted(SCENE(P("GeometricScaling", "-2,1,1"),
                        SQUARE LAYER("Normal", "AllSame", "Normals: 0,0,0"), "", ""));
    const swv_scene_mesh *mesh = swv_scene_mesh_at(scene, 0);
    check_vector(mesh->points[1], -2, 0, 0);
    check_vector(*(const swv_vec3_d *)mesh->normals->values, 0, 0, 1);
    check_first_face_looks_along_z(mesh);
    swv_scene_free(scene);
}

TEST(a_mesh_is_copied_only_for_another_geometric_transform)
{
    swv_scene *scene = converted(SCENE("", SQUARE,
                                       INSTANCE(3, P("Lcl Translation", "1,2,3"))
                                           INSTANCE(4, P("GeometricTranslation", "1,2,3")),
                                       LINK(2, 3) LINK(2, 4)));
    ck_assert_uint_eq(swv_scene_mesh_count(scene), 2);
    ck_assert_ptr_eq(swv_scene_node_mesh(scene, 0)->mesh, swv_scene_node_mesh(scene, 1)->mesh);
    swv_scene_free(scene);
}

TEST(points_and_lines_are_kept_and_an_empty_mesh_is_not)
{
    swv_scene *scene = converted(SCENE("", POINTS "PolygonVertexIndex: -1, 0,-2, 0,1,-3", "", ""));
    ck_assert_uint_eq(swv_scene_mesh_at(scene, 0)->polygon_count, 3);
    ck_assert_uint_eq(swv_scene_mesh_at(scene, 0)->corner_count, 6);
    swv_scene_free(scene);
    scene = converted(SCENE("", "", "", ""));
    ck_assert_uint_eq(swv_scene_node_count(scene), 1);
    ck_assert_uint_eq(swv_scene_mesh_count(scene), 0);
    swv_scene_free(scene);
}

TEST(repeated_joints_merge_and_weightless_points_follow_the_node)
{
    swv_scene *scene = converted(SKINNED(LINK(3, 1)));
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, 0);
    ck_assert_uint_eq(swv_scene_node_count(scene), 2);
    ck_assert_uint_eq(instance->skin->joint_count, 2);
    check_vector(posed_point(scene, 0, NULL), 0, 1, 7);
    check_vector(posed_point(scene, 1, NULL), 6, 1, 7);
    swv_scene_free(scene);
}

TEST(joints_in_two_trees_keep_their_pose)
{
    swv_scene *scene = converted(SKINNED(""));
    check_vector(posed_point(scene, 0, NULL), 0, 1, 7);
    check_vector(posed_point(scene, 1, NULL), 6, 1, 0);
    swv_scene_free(scene);
}

TEST(an_in_between_is_a_target_with_a_key_where_the_channel_passes_it)
{
    swv_scene *scene = converted(morphed);
    ck_assert_uint_eq(swv_scene_mesh_at(scene, 0)->morph_count, 2);
    check_vector(posed_point(scene, 1, NULL), 1, 1, 2);
    const swv_pose_options halfway = {.animation = swv_scene_animation_at(scene, 0), .time = 0.5};
    check_vector(posed_point(scene, 1, &halfway), 1, 2, 0);
    swv_scene_free(scene);
}

TEST(tangent_deltas_are_kept)
{
    swv_scene *scene = converted(
        gltf_text(V2("'accessors':[{'componentType':5126,'type':'VEC3','count':3},"
                     "{'componentType':5126,'type':'VEC4','count':3}],'nodes':[{'mesh':0}],"
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1},"
                     "'targets':[{'TANGENT':0}]}]}]"))
            .bytes);
    ck_assert_ptr_nonnull(swv_scene_mesh_at(scene, 0)->morphs[0]->shapes[0]->tangent_deltas);
    swv_scene_free(scene);
}

TEST(posed_meshes_are_in_world_space_and_keep_their_front)
{
    swv_scene *source = load_text(SCENE(P("Lcl Scaling", "-2,1,1"), SQUARE, "", ""));
    swv_pose *pose = NULL;
    memory_file file = {0};
    const swv_output output = {.write = append, .user = &file};
    REQUIRE(swv_pose_create(&pose, source) == SWV_OK && swv_pose_evaluate(pose, NULL) == SWV_OK &&
                swv_scene_write_posed_gltf(&output, SWV_FORMAT_GLTF_BINARY, source, pose, NULL,
                                           NULL) == SWV_OK,
            "cannot write");
    swv_scene *scene = load_bytes(file.bytes, file.size);
    check_vector(posed_point(scene, 1, NULL), -200, 0, 0);
    check_first_face_looks_along_z(swv_scene_mesh_at(scene, 0));
    swv_pose_free(pose);
    swv_scene_free(source);
    swv_scene_free(scene);
}

TEST(colliders_and_gravity_are_kept)
{
    swv_scene *scene = converted(
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0],\"extensions\":"
        "{\"BLENDER_physics\":{\"gravity\":-3}}}],\"nodes\":[{\"extensions\":"
        "{\"BLENDER_physics\":{\"mass\":7,\"collisionShapes\":[{\"shapeType\":\"CONE\","
        "\"primaryAxis\":\"Z\",\"boundingBox\":[2,2,5],\"offsetTranslation\":[1,2,3]}]}}}]}");
    ck_assert_uint_eq(swv_scene_collider_count(scene), 1);
    const swv_collider *collider = swv_scene_collider_at(scene, 0);
    ck_assert_int_eq(collider->shape.type, SWV_SHAPE_CONE);
    ck_assert_int_eq(collider->shape.axis, SWV_SHAPE_AXIS_Z);
    ck_assert_double_eq(collider->shape.height, 5);
    ck_assert_double_eq(collider->body.mass, 7);
    check_vector(swv_mat4_translation_d(&collider->offset), 1, 2, 3);
    ck_assert_double_eq(swv_scene_gravity(scene), -3);
    swv_scene_free(scene);
}

TEST(a_coordinate_beyond_float_is_refused_before_anything_is_written)
{
    swv_scene *scene = load_text(SCENE("", "Vertices: 1e60,0,0", "", ""));
    memory_file file = {0};
    swv_error error = {0};
    const swv_output output = {.write = append, .user = &file};
    ck_assert_int_eq(swv_scene_write_gltf(&output, scene, NULL, &error), SWV_ERR_NOT_FINITE);
    ck_assert_ptr_nonnull(strstr(error.message, "node \"A\""));
    ck_assert_uint_eq(file.size, 0);
    swv_scene_free(scene);
}
