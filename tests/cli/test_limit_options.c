/* The options that change the limits. tests/limits has the files that pass them. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/folder.h"
#include "cli/run.h"

static const char rig[] = RIG, arm[] = ARM;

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

TEST(the_samples_of_a_conversion_can_be_limited)
{
    expect_error(run_swivel(ARGS("convert", arm, "-o", "-", "--max-samples=10"), NULL),
                 "limit of 10; --max-samples changes it");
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

/* A name of 600 kB above 1,000 nodes, each with a mesh, a collider and a finding. */
static char *long_paths(int height)
{
    enum { CHILDREN = 1000 };
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fprintf(file,
            "{\"asset\":{\"version\":\"2.0\"},\"meshes\":[{\"primitives\":[{\"attributes\":"
            "{\"POSITION\":0}}]}],\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\","
            "\"count\":3}],\"nodes\":[{\"name\":\"%0600000d\",\"children\":[1",
            0);
    for (int i = 2; i <= CHILDREN; i++)
        fprintf(file, ",%d", i);
    fputs("]}", file);
    for (int i = 1; i <= CHILDREN; i++)
        fprintf(file,
                ",{\"name\":\"n%d\",\"mesh\":0,\"scale\":[-1,%d,1],\"extensions\":"
                "{\"BLENDER_physics\":{\"collisionShapes\":[{\"shapeType\":\"SPHERE\","
                "\"boundingBox\":[1,1,1]}]}}}",
                i, height);
    fputs("]}", file);
    fclose(file);
    return text;
}

TEST(paths_that_would_fill_a_disk_are_refused_before_any_output)
{
    static const char *const calls[][4] = {{"world", "-", "--json"},
                                           {"world", "-", "--node=n*"},
                                           {"world", "-", "--node=*/n1"},
                                           {"bake", "-"},
                                           {"colliders", "-"},
                                           {"check", "-"},
                                           {"diff", "-", "taller.gltf"}};
    char *text = long_paths(1), *taller = long_paths(2);
    enter_folder();
    put_file("taller.gltf", taller);
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        expect_error(run_swivel(calls[i], text), "come to over 512 MiB");
    expect_contains(run_text(ARGS("world", "-"), text), "1001 nodes");
    expect_contains(run_text(ARGS("world", "-", "--node=n7"), text), "0/n7");
    leave_folder(ARGS("taller.gltf"));
    free(taller);
    free(text);
}
