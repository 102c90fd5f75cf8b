/* Each row of tests/cases/physics, and others of its kind. */
#include <swivel/swivel.h>

#include "cli/physics.h"

static json_t *listed(const char *path)
{
    return run_json(ARGS("colliders", path, "--json"), NULL);
}

static const char *const FRAMES[] = {"gltf", "blender", "unreal", "unity"};

TEST(a_ghost_passes_through_the_player_and_both_meet_the_ground)
{
    const json_t *result = listed(PHYSICS_CASE("filters.gltf"));
    ck_assert(!collide(result, 0, 1) && collide(result, 0, 2) && collide(result, 1, 2));
    ck_assert(collide(result, 0, 0) && collide(result, 1, 1));
    expect_members(collider_at(result, 2), "{'type':'plane','half_extents':[10,0,10]}");
}

/* Node i is in system i, and lists system i under that key. One more has no filter. */
static const char *many_filters(size_t count, const char *key)
{
    static char text[1 << 14];
    char *at = text + sprintf(text, "{'asset':{'version':'2.0'},'nodes':[");
    for (size_t i = 0; i <= count; i++)
        at += sprintf(at,
                      "%s{'extensions':{'KHR_physics_rigid_bodies':{'collider':{'geometry':{'shape'"
                      ":0},'%s':%zu}}}}",
                      i ? "," : "", i < count ? "collisionFilter" : "x", i);
    at += sprintf(at, "],'extensions':{'KHR_implicit_shapes':{'shapes':[{'type':'box'}]},'KHR_"
                      "physics_rigid_bodies':{'collisionFilters':[");
    for (size_t i = 0; i < count; i++)
        at += sprintf(at, "%s{'collisionSystems':['%zu'],'%s':['%zu']}", i ? "," : "", i, key, i);
    sprintf(at, "]}}}");
    return quoted(text);
}

TEST(filters_take_all_32_bits_and_no_more)
{
    const json_t *result =
        run_json(ARGS("colliders", "-", "--json"), many_filters(32, "notCollideWithSystems"));
    for (size_t a = 0; a <= 32; a++)
        for (size_t b = 0; b <= 32; b++)
            REQUIRE(collide(result, a, b) == (a != b || a == 32), "%zu and %zu", a, b);
    result = run_json(ARGS("colliders", "-", "--json"), many_filters(31, "collideWithSystems"));
    for (size_t a = 0; a <= 31; a++)
        for (size_t b = 0; b <= 31; b++)
            REQUIRE(collide(result, a, b) == (a == b), "%zu and %zu", a, b);
    expect_error(run_swivel(ARGS("colliders", "-"), many_filters(33, "collideWithSystems")),
                 "32 bits");
    expect_contains(rewritten(many_filters(33, "collideWithSystems"), "convert", ARGS(NULL)),
                    "collisionFilters");
}

TEST_LOOP(gravity_is_the_files_in_any_frame, 0, COUNT_OF(FRAMES))
{
    const char *frame = FRAMES[_i];
    expect_members(listed(PHYSICS_CASE("omi_gravity.gltf")),
                   "{'gravity':-1.62,'gravity_vector':[0,-1.62,0]}");
    const char *slanted =
        quoted(GLTF("'extensions':{'OMI_physics_gravity':{'gravity':-5,'direction':[0.6,0.8,0]}}"));
    expect_members(listed_from(rewritten(slanted, "convert", ARGS("--to", frame)), frame),
                   "{'gravity':-4,'gravity_vector':[-3,-4,0]}");
}

TEST(a_file_that_lists_bp_zup_is_z_up_until_it_is_turned)
{
    expect_members(listed(PHYSICS_CASE("zup.gltf")), "{'gravity_vector':[0,0,-9.81]}");
    const char *source = text_of(PHYSICS_CASE("zup.gltf"));
    const json_t *result =
        run_json(ARGS("colliders", "-", "--json"), rewritten(source, "convert", ARGS(NULL)));
    expect_members(result, "{'gravity_vector':[0,-9.81,0]}");
    expect_members(member_of(result, 1, "placed"), "{'position':[0,3,0]}");
    expect_contains(rewritten(source, "convert", ARGS("--to", "blender")), "BP_zup");
}

TEST(a_mass_may_be_unstated_or_infinite)
{
    const json_t *result = listed(PHYSICS_CASE("khr_mass.gltf"));
    expect_members(collider_at(result, 0), "{'mass_kind':'unstated'}");
    expect_members(collider_at(result, 1), "{'mass_kind':'infinite','center_of_mass':[0,-1,0]}");
    expect_members(body_at(result, 0), "{'volume':64,'mass':64000,'center_of_mass':[0,0,0]}");
    expect_members(body_at(result, 1), "{'mass':null,'center_of_mass':[0,-1,0]}");
}

#define SPINNER                                                                                    \
    GLTF("'extensions':{'KHR_implicit_shapes':{'shapes':[{'type':'box'}]}},'nodes':[{'name':'a','" \
         "translation':[1,2,3],'rotation':[0.5,0.5,0.5,0.5],'scale':[2,2,2],"                      \
         "'extensions':{'KHR_physics_rigid_bodies':{'collider':{'geometry':{'shape':0}},'motion':" \
         "{'mass':3,'centerOfMass':[1,0,0],'inertiaDiagonal':[2,3,4]}}}}]")

/* About the world's axes, for principal axes that lie along those. */
static void expect_moments(const json_t *body, swv_vec3_d expected)
{
    double q[4], m[3];
    for (size_t i = 0; i < 4; i++) {
        q[i] = json_number_value(json_array_get(json_object_get(body, "principal_axes"), i));
        m[i % 3] =
            json_number_value(json_array_get(json_object_get(body, "principal_moments"), i % 3));
    }
    const swv_vec3_d got =
        swv_quat_rotate_d((swv_quat_d){q[0], q[1], q[2], q[3]}, (swv_vec3_d){m[0], m[1], m[2]});
    REQUIRE(swv_vec3_is_near_d((swv_vec3_d){fabs(got.x), fabs(got.y), fabs(got.z)}, expected, 1e-9),
            "the moments are %g %g %g", got.x, got.y, got.z);
}

TEST_LOOP(inertia_follows_a_change_of_frame_and_edits, 0, COUNT_OF(FRAMES))
{
    const char *frame = FRAMES[_i];
    const json_t *body =
        body_at(listed_from(rewritten(quoted(SPINNER), "edit",
                                      ARGS("--node", "a", "--freeze", "--to", frame)),
                            frame),
                0);
    expect_members(body, "{'mass':3,'center_of_mass':[1,4,3]}");
    expect_moments(body, (swv_vec3_d){4, 2, 3});
    body = body_at(listed_from(rewritten(quoted(SPINNER), "edit",
                                         ARGS("--node", "a", "--scale", "3,3,3", "--to", frame)),
                               frame),
                   0);
    expect_moments(body, (swv_vec3_d){36, 18, 27});
    /* The mean of the squared x, times the mass, is (3 + 4 - 2) / 2. It grows by three times that.
     */
    body = body_at(listed_from(rewritten(quoted(SPINNER), "edit",
                                         ARGS("--node", "a", "--scale", "-2,1,1", "--to", frame)),
                               frame),
                   0);
    expect_moments(body, (swv_vec3_d){11.5, 2, 10.5});
}

static const json_t *point_of(const json_t *result, size_t index)
{
    return json_array_get(json_object_get(member_of(result, 0, "placed"), "points"), index);
}

TEST(a_collider_reaches_as_far_as_its_morphed_mesh)
{
    const char *source = text_of(PHYSICS_CASE("khr_morph.gltf"));
    ck_assert(json_number_value(json_array_get(point_of(listed_from(source, "gltf"), 1), 0)) == 10);
    const json_t *moved =
        listed_from(rewritten(source, "edit", ARGS("--node", "Ramp", "--pivot", "2,0,0")), "gltf");
    double reach = 0;
    for (size_t i = 0; point_of(moved, i); i++)
        reach = fmax(reach, json_number_value(json_array_get(point_of(moved, i), 0)));
    ck_assert(reach == 8);
}

/* The triangle of khr_morph.gltf, all on one joint that rises by 4 and then to 6. */
#define SKINNED                                                                                    \
    GLTF("'buffers':[{'byteLength':64,'uri':'data:application/octet-stream;base64,"                \
         "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA/wAAAP8AAAD/"                            \
         "AAAAAAAAAAAAAAAAAMBAAAAAAA=='}],"                                                        \
         "'bufferViews':[{'buffer':0,'byteLength':64}],'accessors':["                              \
         "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"                          \
         "{'componentType':5121,'count':3,'type':'VEC4'},"                                         \
         "{'bufferView':0,'byteOffset':36,'componentType':5121,'normalized':true,'count':3,'type'" \
         ":'VEC4'},"                                                                               \
         "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':1,'type':'SCALAR'},"        \
         "{'bufferView':0,'byteOffset':52,'componentType':5126,'count':1,'type':'VEC3'}],"         \
         "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],'"  \
         "skins':[{'joints':[1]}],"                                                                \
         "'animations':[{'samplers':[{'input':3,'output':4}],'channels':[{'sampler':0,'target':{'" \
         "node':1,'path':'translation'}}]}],"                                                      \
         "'nodes':[{'mesh':0,'skin':0,'translation':[0,1,0],'extensions':{'KHR_physics_rigid_"     \
         "bodies':{'collider':{'geometry':{'node':0}}}}},{'translation':[0,4,0]}]")

TEST(a_collider_follows_its_skin_through_an_animation)
{
    ck_assert(json_number_value(json_array_get(point_of(result_of(SKINNED), 0), 1)) == 3);
    const json_t *later = run_json(
        ARGS("colliders", "-", "--json", "--time", "0", "--to", "unreal"), quoted(SKINNED));
    ck_assert_double_eq_tol(json_number_value(json_array_get(point_of(later, 0), 2)), 500, 1e-9);
}

TEST_LOOP(a_khr_cone_keeps_its_apex_up_under_a_negative_scale, 0, COUNT_OF(FRAMES))
{
    const char *frame = FRAMES[_i], *source = text_of(PHYSICS_CASE("khr_cone_mirror.gltf"));
    expect_members(member_of(listed_from(source, "gltf"), 0, "solid"), "{'center':[0,-0.5,0]}");
    expect_members(member_of(listed_from(rewritten(source, "convert", ARGS("--to", frame)), frame),
                             0, "solid"),
                   "{'center':[0,-0.5,0]}");
    expect_members(member_of(listed_from(rewritten(source, "edit",
                                                   ARGS("--node", "*", "--freeze", "--to", frame)),
                                         frame),
                             0, "solid"),
                   "{'center':[0,-0.5,0]}");
    /* An edit mirrors it in earnest. */
    const char *upright = quoted(KHR(LISTED("cylinder", "'radiusTop':0,'height':2")));
    expect_members(
        member_of(listed_from(rewritten(upright, "edit",
                                        ARGS("--node", "*", "--scale", "1,-1,1", "--to", frame)),
                              frame),
                  0, "solid"),
        "{'center':[0,0.5,0]}");
}

TEST(an_unknown_shape_costs_only_itself)
{
    const json_t *result = listed(PHYSICS_CASE("khr_custom_shape.gltf"));
    expect_members(collider_at(result, 0), "{'path':'/Crate'}");
    ck_assert_ptr_null(collider_at(result, 1));
    expect_contains(json_string_value(json_array_get(json_object_get(result, "warnings"), 0)),
                    "\"Ring\"");
    expect_contains(rewritten(text_of(PHYSICS_CASE("khr_custom_shape.gltf")), "convert",
                              ARGS("--to", "unreal")),
                    "ACME_torus\":");
}

TEST(engines_get_no_size_of_zero)
{
    const char *path = PHYSICS_CASE("flat_shapes.gltf");
    const json_t *result = run_json(ARGS("colliders", path, "--json", "--engine", "physx"), NULL);
    expect_members(json_object_get(member_of(result, 0, "engine"), "parameters"),
                   "{'half_extents':[10,0.0001,10]}");
    result = run_json(ARGS("colliders", path, "--json", "--engine", "jolt"), NULL);
    expect_members(member_of(result, 1, "engine"), "{'class':'SphereShape'}");
}

TEST(godot_gets_its_triangles_clockwise)
{
    const char *file = PHYSICS_CASE("khr_morph.gltf");
    const json_t *result = run_json(ARGS("colliders", file, "--json", "--engine", "godot"), NULL);
    const json_t *triangle =
        json_array_get(json_object_get(member_of(result, 0, "placed"), "triangles"), 0);
    ck_assert(json_number_value(json_array_get(triangle, 1)) == 2);
}

TEST(check_tells_a_turned_collider_from_one_that_does_not_fit)
{
    char *text = read_whole_file(PHYSICS_CASE("turned_export.gltf"));
    expect_contains(findings_of(text), "turned_collider: the collider lies across its mesh");
    json_t *file = json_loads(text, 0, NULL);
    json_t *shape = json_array_get(
        json_object_get(
            json_object_get(
                json_object_get(json_array_get(json_object_get(file, "nodes"), 0), "extensions"),
                "BLENDER_physics"),
            "collisionShapes"),
        0);
    static const char *const changes[][2] = {
        {"{'boundingBox':[1,1,1]}", "misfit_collider"},
        {"{'boundingBox':[1,4,1],'primaryAxis':'Y'}", "0 findings"},
        {"{'shapeType':'SPHERE'}", "0 findings"},
        {"{'shapeType':'BOX','offsetTranslation':[0,2,0]}", "misfit_collider"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        json_object_update_new(shape, json_loads(quoted(changes[i][0]), 0, NULL));
        free(text);
        text = json_dumps(file, 0);
        expect_contains(findings_of(text), changes[i][1]);
    }
    free(text);
    json_decref(file);
}

TEST_LOOP(a_faulty_shape_costs_only_itself, 0, 2)
{
    const run_result run = run_swivel(ARGS("colliders", "-", "--json"),
                                      quoted(_i ? KHR(LISTED("sphere", "'radius':-1"))
                                                : KHR(LISTED("sphere", "'radius':1e308"))));
    ck_assert_int_eq(run.status, 0);
    expect_contains(run.out, _i ? "shapes[0].sphere.radius: is negative"
                                : "shapes[0].sphere: its dimensions overflow");
    ck_assert_ptr_null(collider_at(parse_output(run.out), 0));
}

TEST(a_plate_keeps_its_inertia_when_scaled_across_itself)
{
    const char *plate = quoted(KHR_WITH(
        "'type':'box'",
        "'motion':{'mass':3,'inertiaDiagonal':[1,2,3]},'collider':{'geometry':{'shape':0}}"));
    expect_moments(
        body_at(
            listed_from(rewritten(plate, "edit", ARGS("--node", "*", "--scale", "1,1,4")), "gltf"),
            0),
        (swv_vec3_d){1, 2, 3});
}
