/* Meshes of small FBX files, posed under animation and from several threads. */
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "animation_fixture.h"
#include "mesh_fixture.h"

// clang-format off
#define TRIANGLE OBJECT("Geometry", 2, "M", "Mesh", \
    "Vertices: 1,0,0, 0,1,0, 0,0,0\nPolygonVertexIndex: 0,1,-3\n" \
    "LayerElementNormal: 0 { MappingInformationType: \"AllSame\"\nNormals: 0,0,1 }")
#define RAMPED(property, axis, last) RAMPED_FROM("", property, axis, last)
#define RAMPED_FROM(list, property, axis, last) \
    ANIMATED(list, TRIANGLE CURVE_NODE(12, "") CURVE(13, RAMP(last)), \
             OO(2, 1) OO(12, 11) OP(12, 1, property) OP(13, 12, axis))
#define PLACED P("Lcl Translation", "10,0,0") P("Lcl Rotation", "0,0,90")

/* In one second a shape lifts point 0 by 4, and its bone goes 2 along y. */
static const char deformed[] = ANIMATED("",
    TRIANGLE OBJECT("Deformer", 3, "B", "BlendShape", "")
    OBJECT("Deformer", 4, "Lift", "BlendShapeChannel", "DeformPercent: 25")
    OBJECT("Geometry", 5, "Up", "Shape", "Indexes: 0\nVertices: 0,0,4")
    OBJECT("Model", 6, "Bone", "LimbNode", "") OBJECT("Deformer", 7, "S", "Skin", "")
    OBJECT("Deformer", 8, "C", "Cluster",
           "Indexes: 0\nWeights: 1\nTransform: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1")
    CURVE_NODE(12, "") CURVE(13, RAMP("100")) CURVE_NODE(14, "") CURVE(15, RAMP("2")),
    OO(2, 1) OO(3, 2) OO(4, 3) OO(5, 4) OO(7, 2) OO(8, 7) OO(6, 8)
    OO(12, 11) OP(12, 4, "DeformPercent") OP(13, 12, "d|DeformPercent")
    OO(14, 11) OP(14, 6, "Lcl Translation") OP(15, 14, "d|Y"));

/* The node's geometric z is stored as 0.1, and has this curve. */
#define SKINNED_WITH(curve) ANIMATED(P("GeometricTranslation", "0,0,0.1"), \
    TRIANGLE OBJECT("Model", 6, "Bone", "LimbNode", "") OBJECT("Deformer", 7, "S", "Skin", "") \
    OBJECT("Deformer", 8, "C", "Cluster", \
           "Indexes: 0\nWeights: 1\nTransform: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1") \
    CURVE_NODE(12, "") CURVE(13, curve), \
    OO(2, 1) OO(7, 2) OO(8, 7) OO(6, 8) \
    OO(12, 11) OP(12, 1, "GeometricTranslation") OP(13, 12, "d|Z"))
#define ONE_KEY(value) KEYS("0", value) RUNS("4", "0,0,0,0", "1")

static const char shared_mesh[] = ANIMATED(
    PLACED P("GeometricTranslation", "0,0,-1.5") P("GeometricScaling", "2,2,2"),
    TRIANGLE OBJECT("Model", 3, "B", "Mesh", PROPERTIES(PLACED P("GeometricTranslation", "0,0,5")))
    OBJECT("Model", 4, "Child", "Mesh", PROPERTIES(P("Lcl Translation", "0,1,0"))),
    OO(2, 1) OO(2, 3) OO(4, 1));
// clang-format on

static size_t node_named(const swv_scene *scene, const char *name)
{
    size_t node = 0;
    while (strcmp(swv_scene_node_name(scene, node), name) != 0)
        node++;
    return node;
}

static bool is_near(swv_vec3_d a, swv_vec3_d b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z) < 1e-13;
}

static void check_first_point(const swv_scene *scene, const char *name, double time,
                              swv_vec3_d expected)
{
    const swv_pose_options options = {.animation = swv_scene_animation_at(scene, 0), .time = time};
    const swv_posed_mesh posed = pose_node_mesh(scene, node_named(scene, name), &options);
    const swv_vec3_d got = posed.positions[0];
    free_posed_mesh(posed);
    ck_assert_msg(is_near(got, expected), "%s has %g, %g, %g", name, got.x, got.y, got.z);
}

TEST(a_geometric_transform_reaches_neither_children_nor_other_instances)
{
    swv_scene *scene = load_text(shared_mesh);
    check_first_point(scene, "A", 0, (swv_vec3_d){10, 2, -1.5});
    check_first_point(scene, "B", 0, (swv_vec3_d){10, 1, 5});
    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    const double *child = swv_pose_geometry_world(pose)[node_named(scene, "Child")].m;
    ck_assert(is_near((swv_vec3_d){child[12], child[13], child[14]}, (swv_vec3_d){9, 0, 0}));
    swv_pose_free(pose);
    swv_scene_free(scene);
}

static const struct {
    const char *text;
    swv_vec3_d halfway;
} terms[] = {
    {RAMPED("GeometricTranslation", "d|Z", "6"), {1, 0, 3}},
    {RAMPED("GeometricRotation", "d|Z", "180"), {0, 1, 0}},
    {RAMPED("GeometricScaling", "d|X", "6"), {3, 0, 0}},
    {RAMPED("PreRotation", "d|Z", "180"), {0, 1, 0}},
    {RAMPED("PostRotation", "d|Z", "180"), {0, -1, 0}},
    {RAMPED("RotationOffset", "d|Y", "6"), {1, 3, 0}},
    {RAMPED_FROM(P("Lcl Rotation", "0,0,90"), "RotationPivot", "d|X", "6"), {3, -2, 0}},
    {RAMPED_FROM(P("Lcl Scaling", "2,2,2"), "ScalingPivot", "d|X", "6"), {-1, 0, 0}},
    {RAMPED_FROM(P("Lcl Rotation", "90,0,90"), "RotationOrder", "d|X", "10"), {0, 0, 1}},
    {RAMPED("ScalingOffset", "d|Y", "6"), {1, 3, 0}},
};

TEST_LOOP(an_animated_term_moves_the_mesh, 0, COUNT_OF(terms))
{
    swv_scene *scene = load_text(terms[_i].text);
    check_first_point(scene, "A", 0.5, terms[_i].halfway);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    swv_scene_free(scene);
}

static const struct {
    const char *text;
    size_t warning_count;
} skinned[] = {{SKINNED_WITH(RAMP("6")), 1},
               {SKINNED_WITH(ONE_KEY("6")), 1},
               {SKINNED_WITH(ONE_KEY("0.100000001")), 0}};

TEST_LOOP(a_skin_keeps_the_stored_geometric_transform_and_says_so, 0, COUNT_OF(skinned))
{
    swv_scene *scene = load_text(skinned[_i].text);
    check_first_point(scene, "A", 0.5, (swv_vec3_d){1, 0, 0.1});
    ck_assert_uint_eq(swv_scene_warning_count(scene), skinned[_i].warning_count);
    if (skinned[_i].warning_count > 0)
        ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0),
                                     "node \"A\": its skin keeps the stored geometric"));
    swv_scene_free(scene);
}

TEST(an_animated_blend_weight_moves_the_skinned_mesh)
{
    swv_scene *scene = load_text(deformed);
    check_first_point(scene, "A", 0, (swv_vec3_d){1, 0, 0});
    check_first_point(scene, "A", 0.75, (swv_vec3_d){1, 1.5, 3});
    swv_scene_free(scene);
}

static void *allocate_counted(void *user, size_t size)
{
    atomic_fetch_add((atomic_size_t *)user, 1);
    return malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

enum { THREADS = 4, STEPS = 2000, BUFFER_SIZE = 1 << 14 };

typedef struct player {
    const swv_scene *scene;
    pthread_t thread;
    int first_step, right_steps;
} player;

static void *play_deformed(void *user)
{
    player *self = user;
    char pose_bytes[BUFFER_SIZE], scratch[BUFFER_SIZE];
    swv_vec3_d positions[3], normals[3];
    swv_posed_mesh posed = {.positions = positions,
                            .normals = normals,
                            .scratch = scratch,
                            .scratch_size = sizeof scratch};
    swv_pose *pose = NULL;
    if (swv_pose_init(&pose, pose_bytes, sizeof pose_bytes, self->scene) != SWV_OK)
        return NULL;
    for (int step = 0; step < STEPS; step++) {
        const double time = (double)((self->first_step + step) % STEPS) / STEPS;
        const swv_pose_options options = {.animation = swv_scene_animation_at(self->scene, 0),
                                          .time = time};
        self->right_steps += swv_pose_evaluate_with(pose, &options, NULL) == SWV_OK &&
                             swv_scene_pose_mesh(&posed, self->scene, pose, 0, NULL) == SWV_OK &&
                             is_near(positions[0], (swv_vec3_d){1, 2 * time, 4 * time});
    }
    return NULL;
}

TEST(threads_pose_one_scene_without_allocating)
{
    atomic_size_t allocations = 0;
    const swv_load_options options = {.allocator = {allocate_counted, release, &allocations}};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, deformed, strlen(deformed), &options, NULL), SWV_OK);
    ck_assert_uint_gt(atomic_exchange(&allocations, 0), 0);
    player players[THREADS];
    for (int i = 0; i < THREADS; i++) {
        players[i] = (player){.scene = scene, .first_step = i * STEPS / THREADS};
        ck_assert_int_eq(pthread_create(&players[i].thread, NULL, play_deformed, &players[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(players[i].thread, NULL), 0);
        ck_assert_int_eq(players[i].right_steps, STEPS);
    }
    ck_assert_uint_eq(atomic_load(&allocations), 0);
    swv_scene_free(scene);
}
