/* The options that change the limits. tests/limits has the files that pass them. */
#include "cli/run.h"

static const char rig[] = RIG;

static const struct {
    const char *option, *message;
} lowered[] = {
    {"--max-file-size=100", "limit of 100 bytes; --max-file-size changes it"},
    {"--max-file-size=100B", "limit of 100 bytes"},
    {"--max-file-size=1k", "limit of 1024 bytes"},
    {"--max-file-size=1.5 KiB", "limit of 1536 bytes"},
    {"--max-file-size=0.001MB", "limit of 1048 bytes"},
    {"--max-file-size=1e-6G", "limit of 1073 bytes"},
    {"--max-file-size=1e-9T", "limit of 1099 bytes"},
    {"--max-memory=2K", "memory limit of 2048 bytes; --max-memory changes it"},
    {"--max-nesting=2", "limit of 2; --max-nesting changes it"},
    {"--max-depth=3", "limit of 3; --max-depth changes it"},
    {"--max-memory=0", "is not a size"},
    {"--max-memory=-1G", "is not a size"},
    {"--max-memory=G", "is not a size"},
    {"--max-memory=nan", "is not a size"},
    {"--max-memory=2X", "is not a size"},
    {"--max-memory=2Gigs", "is not a size"},
    {"--max-depth=0", "is not a whole number"},
};

TEST_LOOP(a_limit_can_be_lowered, 0, COUNT_OF(lowered))
{
    expect_error(run_swivel(ARGS("world", rig, lowered[_i].option), NULL), lowered[_i].message);
}

TEST(a_limit_can_be_lifted)
{
    expect_contains(run_text(ARGS("world", rig, "--max-file-size=inf", "--max-memory=1e30",
                                  "--max-nesting=4294967297", "--max-depth=inf"),
                             NULL),
                    "10 nodes");
}

TEST(a_bad_limit_is_reported_once_for_all_files)
{
    expect_error(run_swivel(ARGS("check", rig, rig, "--max-memory=x"), NULL), "is not a size");
}
