/* swivel explain. */
#include "cli/numbers.h"
#include "cli/planted.h"

static const char rig[] = RIG, arm[] = ARM;

static const char whole_chain[] = FBX_PAIR(
    "", FBX_ENUM("RotationActive", "1") FBX_ENUM("RotationOrder", "5")
            FBX_VECTOR("Lcl Translation", "1,2,3") FBX_VECTOR("RotationOffset", "0.5,0,0")
                FBX_VECTOR("RotationPivot", "0,1,0") FBX_VECTOR("PreRotation", "90,0,45")
                    FBX_VECTOR("Lcl Rotation", "10,20,30") FBX_VECTOR("PostRotation", "0,30,60")
                        FBX_VECTOR("ScalingOffset", "0,0,0.25") FBX_VECTOR("ScalingPivot", "1,0,0")
                            FBX_VECTOR("Lcl Scaling", "2,3,4")
                                FBX_VECTOR("GeometricTranslation", "0,0,5"));

static json_t *item(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

TEST(explain_shows_the_whole_pivot_chain)
{
    static const char *const symbols[] = {"T",    "Roff", "Rp", "Rpre", "R", "Rpost",
                                          "Soff", "Sp",   "S",  "Gt",   ""};
    const json_t *result = run_json(ARGS("explain", "-", "C", "--json"), planted(whole_chain));
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        ck_assert_str_eq(text_at(item(result, "terms", i), "symbol"), symbols[i]);
    expect_numbers(json_object_get(item(result, "terms", 5), "value"), "[0,30,60]");
    ck_assert_str_eq(text_at(item(result, "terms", 3), "order"), "extrinsic-xyz");
    ck_assert_str_eq(text_at(item(result, "terms", 4), "order"), "extrinsic-zyx");
    const json_t *local = json_object_get(result, "local");
    expect_numbers(json_object_get(local, "translation"), "[0.479619916,2.04615498,2.66607761]");
    expect_numbers(json_object_get(local, "rotation"),
                   "[0.677025246,0.498250533,0.0157536554,0.541419472]");
    ck_assert_ptr_null(item(item(result, "ancestors", 0), "terms", 0));
    expect_contains(run_text(ARGS("explain", "-", "C"), planted(whole_chain)), "(its geometry)");
}

static const struct {
    const char *file, *mode, *words, *world;
} modes[] = {
    {FBX_INHERITING("0"), "RrSs", "own axes",
     "[-1,1.73205081,0,0,-0.866025404,-0.5,0,0,0,0,1,0,0,2,0,1]"},
    {FBX_INHERITING("1"), "RSrs", "whole matrix",
     "[-0.5,1.73205081,0,0,-0.866025404,-1,0,0,0,0,1,0,0,2,0,1]"},
    {FBX_INHERITING("2"), "Rrs", "does not resize",
     "[-0.5,0.866025404,0,0,-0.866025404,-0.5,0,0,0,0,1,0,0,2,0,1]"},
};

TEST_LOOP(explain_shows_each_inherit_mode, 0, COUNT_OF(modes))
{
    const char *file = planted(modes[_i].file);
    expect_contains(run_text(ARGS("explain", "-", "/P/C"), file), modes[_i].words);
    const json_t *result = run_json(ARGS("explain", "-", "/P/C", "--json"), file);
    ck_assert_str_eq(text_at(result, "inherit_mode"), modes[_i].mode);
    expect_numbers(json_object_get(result, "world"), modes[_i].world);
    expect_numbers(json_object_get(result, "offset"), "[0,2,0]");
    expect_numbers(json_object_get(item(result, "ancestors", 0), "world"),
                   "[0,2,0,0,-1,0,0,0,0,0,1,0,0,0,0,1]");
}

TEST(explain_follows_the_animation)
{
    const json_t *result = run_json(
        ARGS("explain", arm, "Elbow", "--time", "0.5", "--animation", "Twist", "--json"), NULL);
    expect_numbers(json_object_get(item(result, "terms", 1), "value"), "[45,0,0]");
}

static const char twins[] =
    GLTF_NODES("{'name':'A','children':[1,2],'matrix':[1,0,0,0,7,1,0,0,0,0,1,0,0,0,0,1]},"
               "{'name':'B'},{'name':'B','rotation':[0,0,0.6,0.8]}");

TEST(explain_shows_gltf_matrices_and_quaternions)
{
    const json_t *result = run_json(ARGS("explain", "-", "@2", "--json"), planted(twins));
    expect_numbers(json_object_get(item(result, "terms", 0), "value"), "[0,0,0.6,0.8]");
    ck_assert_str_eq(text_at(item(item(result, "ancestors", 0), "terms", 0), "name"), "matrix");
    expect_contains(run_text(ARGS("explain", "-", "A"), planted(twins)),
                    "M  matrix    1  7  0  0\n");
}

TEST(explain_lists_candidates)
{
    expect_error(run_swivel(ARGS("explain", "-", "B"), planted(twins)), "/A/B (@1), /A/B (@2)");
    expect_error(run_swivel(ARGS("explain", "-", "/A/B"), planted(twins)), "means 2 nodes");
    expect_error(run_swivel(ARGS("explain", rig, "elbow"), NULL),
                 "candidates: /Base/Shoulder/Elbow");
    expect_error(run_swivel(ARGS("explain", rig, "zzzzzzzzzz"), NULL), "candidates: /Base (@0), ");
    expect_error(run_swivel(ARGS("explain", "-", "A"), planted(GLTF_NODES(""))),
                 "candidates: none");
}
