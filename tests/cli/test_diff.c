#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/corpus.h"
#include "cli/folder.h"
#include "cli/planted.h"
#include "cli/run.h"

static const char rig[] = RIG, arm[] = ARM;

static void expect_status(const char *a, const char *b, int status)
{
    const run_result result = run_swivel(ARGS("diff", a, b), NULL);
    REQUIRE(result.status == status, "%s against %s: %.600s%.200s", a, b, result.out, result.err);
}

static void expect_equal_to_itself(const json_t *expected, const char *path)
{
    if (json_object_get(expected, "nodes"))
        expect_status(path, path, 0);
}

TEST_LOOP(diff_finds_every_corpus_file_equal_to_itself, 0, CORPUS_PARTS)
{
    if (skips_sweep())
        return;
    corpus_for_each(_i, expect_equal_to_itself);
    corpus_for_each_gltf(_i, expect_equal_to_itself);
}

static void expect_equal_to_binary_export(const json_t *expected, const char *path)
{
    /* The recorded poses show that these pairs were saved at other frames, or with other names. */
    static const char *const unlike[] = {"max_quote_7500_", "maya_auto_clamp_7700_",
                                         "maya_resampled_7500_", "maya_transform_animation_7500_"};
    const char *suffix = strstr(path, "_ascii.fbx");
    if (!suffix)
        return;
    char binary[CORPUS_PATH_SIZE];
    snprintf(binary, sizeof binary, "%.*s_binary.fbx", (int)(suffix - path), path);
    bool differs = false;
    for (size_t i = 0; i < COUNT_OF(unlike); i++)
        differs |= strstr(text_at(expected, "file"), unlike[i]) != NULL;
    if (access(binary, R_OK) == 0)
        expect_status(path, binary, differs ? 1 : 0);
}

TEST_LOOP(diff_finds_text_and_binary_exports_equal, 0, CORPUS_PARTS)
{
    if (skips_sweep())
        return;
    corpus_for_each(_i, expect_equal_to_binary_export);
}

TEST(diff_names_the_node_and_the_cause)
{
    static const char huge[] = "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"Shoulder\","
                               "\"scale\":[100,100,100],"
                               "\"rotation\":[0.70710678,0,0,0.70710678]}]}";
    run_result result = run_swivel(ARGS("diff", arm, "-"), huge);
    ck_assert_int_eq(result.status, 1);
    expect_contains(result.out, "/Shoulder: its axes or scale differ by ");
    expect_contains(result.out, "B is 100 times A's size");
    expect_contains(result.out, "B is turned 90 degrees about +x");
    expect_contains(result.out, "/Sleeve: only in A.");

    result = run_swivel(ARGS("diff", arm, "-", "--json"), huge);
    json_t *json = json_loads(result.out, 0, NULL);
    const json_t *first = json_array_get(json_object_get(json, "differences"), 0);
    ck_assert(json_is_false(json_object_get(json, "equal")));
    ck_assert_str_eq(text_at(first, "path"), "/Shoulder");
    ck_assert_double_eq(
        json_number_value(json_object_get(json_object_get(first, "cause"), "unit_factor")), 100);
    json_decref(json);
}

TEST(diff_blames_no_unit_or_turn_where_nothing_has_moved)
{
    enter_folder();
    put_file("a.gltf", planted(GLTF_NODES("{'scale':[100,100,100],'rotation':[0.70710678,0,0,"
                                          "0.70710678],'children':[1]},{'translation':[1,2,3]}")));
    run_text(ARGS("convert", "a.gltf", "--apply-root", "-o", "b.glb"), NULL);
    const run_result result = run_swivel(ARGS("diff", "a.gltf", "b.glb"), NULL);
    expect_contains(result.out, "All positions and vertices are the same.");
    REQUIRE(!strstr(result.out, "  B is "), "%s", result.out);
    leave_folder(ARGS("a.gltf", "b.glb"));
}

TEST(diff_takes_a_tolerance_and_refuses_bad_usage)
{
    const json_t *json = run_json(ARGS("diff", rig, rig, "--tolerance", "0.25", "--json"), NULL);
    ck_assert_double_eq(json_number_value(json_object_get(json, "tolerance")), 0.25);
    expect_error(run_swivel(ARGS("diff", rig), NULL), "diff needs A B");
    expect_error(run_swivel(ARGS("diff", rig, "missing.glb"), NULL), "missing.glb: ");
    expect_error(run_swivel(ARGS("diff", "-", "-"), NULL), "only one");
    expect_error(run_swivel(ARGS("diff", rig, rig, "--tolerance", "0"), NULL),
                 "not a positive number");
}
