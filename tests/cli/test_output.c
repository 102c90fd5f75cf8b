/* Output files are whole or absent. Each test works in an empty folder of its own. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <swivel/swivel.h>

#include "cli/folder.h"
#include "cli/full_disk.h"
#include "cli/run.h"

static const char arm[] = ARM;

static const char *arm_obj(void)
{
    return run_text(ARGS("bake", arm, "-o", "-"), NULL);
}

static mode_t mode_of(const char *path)
{
    struct stat status = {0};
    REQUIRE(lstat(path, &status) == 0, "%s is missing", path);
    return status.st_mode;
}

TEST(output_follows_links_and_keeps_permissions)
{
    if (skips_on_windows("Wine hides symbolic links"))
        return;
    enter_folder();
    umask(022);
    ck_assert(mkdir("sub", 0700) == 0 && symlink("real.obj", "sub/link.obj") == 0);
    run_text(ARGS("bake", arm, "-o", "sub/link.obj"), NULL);
    ck_assert_uint_eq(mode_of("sub/real.obj") & 0777, 0644);

    put_file("sub/real.obj", "old");
    ck_assert_int_eq(chmod("sub/real.obj", 0660), 0);
    run_text(ARGS("bake", arm, "-o", "sub/link.obj"), NULL);
    ck_assert(S_ISLNK(mode_of("sub/link.obj")));
    ck_assert_uint_eq(mode_of("sub/real.obj") & 0777, 0660);
    expect_file("sub/real.obj", arm_obj());
    leave_folder(ARGS("sub/link.obj", "sub/real.obj", "sub"));
}

TEST(output_that_cannot_be_opened_is_named)
{
    enter_folder();
    ck_assert_int_eq(symlink("loop.obj", "loop.obj"), 0);
    expect_error(run_swivel(ARGS("bake", arm, "-o", "loop.obj"), NULL), "loop.obj: cannot write");
    expect_error(run_swivel(ARGS("bake", arm, "-o", "no/a.obj"), NULL), "no/a.obj: cannot write");
    expect_error(run_swivel(ARGS("bake", arm, "-o", "./"), NULL), "directory");
    leave_folder(ARGS("loop.obj"));
}

TEST(a_failed_write_spares_an_input_at_the_same_path)
{
    enter_folder();
    run_text(ARGS("convert", arm, "-o", "same.gltf"), NULL);
    char *source = read_whole_file("same.gltf");
    const char *const *arguments = ARGS("convert", "same.gltf", "--unit", "mm", "-o", "same.gltf");
    expect_error(run_swivel_on_full_disk(arguments, 100), "same.gltf: cannot write the file");
    expect_file("same.gltf", source);
    free(source);

    run_text(arguments, NULL);
    expect_contains(run_text(ARGS("bake", "same.gltf"), NULL), " 200 ");
    leave_folder(ARGS("same.gltf"));
}

TEST(streams_and_devices_are_written_directly)
{
    if (skips_on_windows("Windows has no /dev"))
        return;
    const char *text = run_text(ARGS("bake", arm, "-o", "/dev/stdout"), NULL);
    ck_assert_ptr_eq(strstr(text, "# Swivel"), text);
    ck_assert_ptr_null(strstr(text, "centroid"));
    expect_contains(run_swivel(ARGS("bake", arm, "-o", "/dev/stderr"), NULL).err, "\no Sleeve\n");
    expect_error(run_swivel_into("/dev/full", ARGS("bake", arm, "-o", "-")), "standard output");
}

static swv_status write_arm(swv_output output, swv_progress progress)
{
    swv_scene *scene = NULL;
    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, arm, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    const swv_scene_bake_options options = {.progress = progress};
    const swv_status status = swv_scene_write_obj(&output, scene, pose, &options, NULL);
    swv_pose_free(pose);
    swv_scene_free(scene);
    return status;
}

static bool cancel_at_the_end(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    return done < total;
}

static bool refuse(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return false;
}

TEST(a_cancelled_writer_leaves_the_old_file)
{
    enter_folder();
    put_file("a.obj", "old");
    ck_assert_int_eq(write_arm((swv_output){.path = "a.obj"}, (swv_progress){cancel_at_the_end, 0}),
                     SWV_ERR_CANCELLED);
    expect_file("a.obj", "old");
    leave_folder(ARGS("a.obj"));
}

TEST(a_writer_needs_one_working_output)
{
    ck_assert_int_eq(write_arm((swv_output){.write = refuse}, (swv_progress){0}), SWV_ERR_IO);
    ck_assert_int_eq(write_arm((swv_output){0}, (swv_progress){0}), SWV_ERR_ARGUMENT);
}
