/* The library inside a host that has called setlocale. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "gltf_fixture.h"

/* A decimal comma; a comma and a dotless i; and a decimal mark of two bytes. */
static const char *const locales[] = {"de_DE.UTF-8", "tr_TR.UTF-8", "ps_AF.UTF-8"};

static bool enter_locale(int index)
{
    if (!setlocale(LC_ALL, locales[index])) {
        test_skip("a locale is missing; ./dev test makes them");
        return false;
    }
    ck_assert_str_ne(localeconv()->decimal_point, ".");
    return true;
}

static bool append(void *user, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, user) == size;
}

static void append_note(void *user, const swv_convert_note *note)
{
    fputs(note->message, user);
}

/* Through every writer, with the warnings and notes. */
static void write_all(FILE *out, swv_scene *scene)
{
    const swv_output output = {.write = append, .user = out};
    swv_convert_options options = {.frame.unit_meters = 0.3, .report = {append_note, out}};
    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_write_obj(&output, scene, pose, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_write_svg(&output, scene, pose, NULL, NULL), SWV_OK);
    for (int binary = 0; binary < 2; binary++) {
        options.format = binary ? SWV_FORMAT_GLTF_BINARY : SWV_FORMAT_GLTF_TEXT;
        ck_assert_int_eq(swv_scene_write_gltf(&output, scene, &options, NULL), SWV_OK);
        ck_assert_int_eq(
            swv_scene_write_posed_gltf(&output, options.format, scene, pose, NULL, NULL), SWV_OK);
    }
    for (size_t i = 0; i < swv_scene_warning_count(scene); i++)
        fputs(swv_scene_warning_at(scene, i), out);
    swv_pose_free(pose);
    swv_scene_free(scene);
}

typedef struct transcript {
    char *bytes;
    size_t size;
} transcript;

/* From every reader. The last numbers are too long or too small for the fast paths. */
static transcript read_and_write_all(void)
{
    static const char *const paths[] = {SWIVEL_SOURCE_DIR "/examples/rig.fbx",
                                        SWIVEL_SOURCE_DIR "/examples/arm.fbx",
                                        SWIVEL_SOURCE_DIR "/examples/stack.gltf"};
    transcript result = {0};
    FILE *out = open_memstream(&result.bytes, &result.size);
    for (size_t i = 0; i < 2 * COUNT_OF(paths); i++) {
        const swv_load_options options = {.flags = i % 2 ? SWV_LOAD_KEEP_SOURCE : 0};
        swv_scene *scene = NULL;
        ck_assert_int_eq(swv_scene_load_file(&scene, paths[i / 2], &options, NULL), SWV_OK);
        write_all(out, scene);
    }
    binary_file fbx;
    rig_binary(&fbx, 7400, false);
    write_all(out, load_bytes(fbx.bytes, fbx.size));
    const gltf_file glb = gltf_binary(
        2, V2("'nodes':[{'matrix':[1,0,0,0, 0.25,1,0,0, 0,0,1,0, 1.5e-30,0,0,1]}]"), "abcd", 4);
    write_all(out, load_bytes(glb.bytes, glb.size));
    write_all(out, load_gltf(ONE_POINT(",'uri':'DATA:;BASE64,YWJj'")));
    write_all(out,
              load_text(ONE_NODE(P("Lcl Translation", "1.5e-30,0.1234567890123456789012,2.5"))));
    fclose(out);
    return result;
}

TEST_LOOP(every_reader_and_writer_gives_the_same_bytes_in_any_locale, 0, COUNT_OF(locales))
{
    const transcript expected = read_and_write_all();
    if (enter_locale(_i)) {
        const transcript actual = read_and_write_all();
        ck_assert_uint_eq(actual.size, expected.size);
        ck_assert(memcmp(actual.bytes, expected.bytes, actual.size) == 0);
        ck_assert_msg(strcmp(localeconv()->decimal_point, ".") != 0, "the host lost its locale");
        free(actual.bytes);
    }
    free(expected.bytes);
}

TEST_LOOP(typed_names_and_numbers_mean_the_same_in_any_locale, 0, COUNT_OF(locales))
{
    if (!enter_locale(_i))
        return;
    double unit = 0;
    ck_assert(swv_unit_parse(&unit, "0.3") == SWV_OK && unit == 0.3);
    ck_assert(swv_unit_parse(&unit, "IN") == SWV_OK && unit == 0.0254);
    ck_assert_int_eq(swv_unit_parse(&unit, "0,3"), SWV_ERR_FORMAT);
    swv_euler_order order = SWV_EXTRINSIC_XYZ;
    ck_assert(swv_euler_order_parse(&order, "INTRINSIC-YXZ") == SWV_OK);
    ck_assert_int_eq(order, SWV_INTRINSIC_YXZ);
    swv_frame frame;
    ck_assert(swv_frame_preset(&frame, "UNITY") == SWV_OK && frame.right == SWV_AXIS_NEG_X);
    static const char infinite[] = ONE_NODE(P("Lcl Translation", "INF,0,0"));
    check_refused(infinite, sizeof infinite - 1, NULL, SWV_ERR_NOT_FINITE, "an infinity");
}
