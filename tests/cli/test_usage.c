#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <swivel/base.h>
#include <swivel/frame.h>

#include "cli/run.h"

static const char rig[] = RIG, arm[] = ARM;

static const struct {
    const char *arguments[6];
    const char *message;
} mistakes[] = {
    {{NULL}, "no command given"},
    {{"wrold", rig}, "unknown command \"wrold\"; did you mean world?"},
    {{"rig.fbx"}, "start with a command"},
    {{"--verison"}, "did you mean --version?"},
    {{"help", "nothing"}, "unknown command \"nothing\""},
    {{"world"}, "world needs FILE"},
    {{"world", rig, "more"}, "unexpected argument \"more\""},
    {{"world", rig, "--jsno"}, "unknown option \"--jsno\"; did you mean --json?"},
    {{"world", rig, "-json"}, "did you mean --json?"},
    {{"world", rig, "--nodes=Hand"}, "did you mean --node?"},
    {{"world", rig, "--zebra"}, "see swivel world --help"},
    {{"world", rig, "-o", "out.json"}, "unknown option \"-o\"; see swivel world --help"},
    {{"world", rig, "-j"}, "did you mean --json?"},
    {{"world", rig, "--json=yes"}, "--json takes no value"},
    {{"world", rig, "--node"}, "--node needs a value"},
    {{"world", rig, "--node", "--json"}, "--node needs a value"},
    {{"world", rig, "--node=a", "--node=b"}, "--node is given twice"},
    {{"world", rig, "--json", "--node", "elbow"}, "matches \"elbow\"; did you mean \"Elbow\"?"},
    {{"world", "--", "--help"}, "swivel: --help: "},
    {{"world", "-90"}, "swivel: -90: "},
    {{"world", "no\nsuch\x1b.fbx"}, "swivel: no\\x0asuch\\x1b.fbx: "},
    {{"world", SWIVEL_SOURCE_DIR}, SWIVEL_SOURCE_DIR ": "},
    {{"world", SWIVEL_SOURCE_DIR "/LICENSE", "--json"}, "LICENSE: "},
    {{"world", "-"}, "swivel: standard input: "},
};

TEST_LOOP(a_mistake_gets_one_line_and_status_2, 0, COUNT_OF(mistakes))
{
    expect_error(run_swivel(mistakes[_i].arguments, NULL), mistakes[_i].message);
}

TEST(help_lists_commands_options_and_examples)
{
    expect_contains(run_text(ARGS("--help"), NULL), "  world FILE   ");
    expect_contains(run_text(ARGS("help", "world"), NULL), "  --node GLOB   ");
    expect_contains(run_text(ARGS("world", "--zebra", "-h"), NULL), "Examples:\n  swivel world ");
}

TEST(help_lists_every_preset_and_engine)
{
    const char *help = run_text(ARGS("colliders", "--help"), NULL);
    expect_contains(help, "Values of --engine:\n  bullet  jolt  physx  ode  godot  rapier\n\n");
    const char *rest = strstr(help, "Values of --to:\n");
    for (size_t i = 0; rest && swv_frame_preset_name(i); i++)
        rest = strstr(rest + 1, swv_frame_preset_name(i));
    ck_assert_msg(rest != NULL, "a preset is missing from %s", help);
}

TEST(version_names_the_simd_target)
{
    expect_contains(run_text(ARGS("--version"), NULL), swv_simd_target());
    setenv("SWIVEL_SIMD", "baseline", 1);
    ck_assert_str_eq(run_text(ARGS("--version"), NULL),
                     "swivel " SWV_VERSION_STRING " (SIMD target: baseline)\n");
}

TEST(the_users_locale_changes_nothing)
{
    const char *const *runs[] = {
        ARGS("world", rig, "--unit", "0.3", "--to", "UNITY"),
        ARGS("rotation", "MATRIX", "MATRIX(1.5 0 0 0 1 0 0 0 1)", "--json"),
        ARGS("draw", arm, "--time", "0.5\r", "-o", "-")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        setenv("LC_ALL", "C", 1);
        char *expected = strdup(run_text(runs[i], NULL));
        setenv("LC_ALL", "tr_TR.UTF-8", 1);
        ck_assert_str_eq(run_text(runs[i], NULL), expected);
        free(expected);
    }
}

TEST(a_full_disk_is_an_error)
{
    if (access("/dev/full", W_OK) != 0) {
        test_skip("there is no /dev/full");
        return;
    }
    expect_error(run_swivel_into("/dev/full", ARGS("world", rig)), "cannot write");
    expect_error(run_swivel_into("/dev/full", ARGS("--version")), "No space left");
}
