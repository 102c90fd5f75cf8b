/* What an observer hears of long work, and its right to cancel. */

#include "fixture.h"
#include "large_file.h"

typedef struct observer {
    size_t calls, cancel_at; /* 0 for never */
    double share, longest_leap;
    bool went_back;
} observer;

static bool observe(void *user, uint64_t done, uint64_t total)
{
    observer *seen = user;
    const double share = (double)done / (double)total;
    seen->went_back |= share < seen->share;
    if (share - seen->share > seen->longest_leap)
        seen->longest_leap = share - seen->share;
    seen->share = share;
    return ++seen->calls != seen->cancel_at;
}

static swv_status load_observed(swv_scene **scene, FILE *stream, observer *seen)
{
    const swv_load_options options = {.flags = SWV_LOAD_KEEP_SOURCE, .progress = {observe, seen}};
    rewind(stream);
    return swv_scene_load_stream(scene, stream, &options, NULL);
}

/* Returns the scene. */
static swv_scene *expect_steady_load(FILE *stream)
{
    swv_scene *scene = NULL;
    observer seen = {0};
    ck_assert_int_eq(load_observed(&scene, stream, &seen), SWV_OK);
    ck_assert(!seen.went_back);
    ck_assert_double_eq(seen.share, 1);
    ck_assert_double_lt(seen.longest_leap, 0.25);
    for (size_t call = 1; call <= seen.calls; call++) {
        swv_scene *none = NULL;
        observer impatient = {.cancel_at = call};
        ck_assert_int_eq(load_observed(&none, stream, &impatient), SWV_ERR_CANCELLED);
        ck_assert_uint_eq(impatient.calls, call);
        ck_assert_ptr_null(none);
    }
    return scene;
}

TEST_LOOP(an_fbx_load_reports_steadily_and_stops_when_told, 0, 4)
{
    FILE *stream = tmpfile();
    if (_i < 2)
        write_many_curves(stream, _i % 2, 12);
    else
        write_many_nodes(stream, _i % 2, 1000);
    swv_scene_free(expect_steady_load(stream));
    fclose(stream);
}

/* Meshes whose accessors have no data, which is all zeros, with much JSON after each. */
static FILE *write_many_meshes(int count)
{
    FILE *stream = tmpfile();
    fputs("{\"asset\":{\"version\":\"2.0\"},\"accessors\":[", stream);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s{\"componentType\":5126,\"type\":\"VEC3\",\"count\":9000}%9000s",
                i > 0 ? "," : "", "");
    fputs("],\"meshes\":[", stream);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s{\"primitives\":[{\"attributes\":{\"POSITION\":%d}}]}", i > 0 ? "," : "",
                i);
    fputs("]}", stream);
    return stream;
}

static FILE *write_many_gltf_nodes(int count)
{
    FILE *stream = tmpfile();
    fputs("{\"asset\":{\"version\":\"2.0\"},\"nodes\":[", stream);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s{\"name\":\"%0150d\"}", i > 0 ? "," : "", i);
    fputs("]}", stream);
    return stream;
}

static bool discard(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return true;
}

static swv_status rewrite_observed(const swv_scene *scene, observer *seen)
{
    const swv_convert_options options = {.frame = {.unit_meters = 2}, .progress = {observe, seen}};
    return swv_scene_write_gltf(&(swv_output){.write = discard}, scene, &options, NULL);
}

TEST_LOOP(a_gltf_load_and_rewrite_report_steadily_and_stop_when_told, 0, 2)
{
    FILE *stream = _i ? write_many_gltf_nodes(600) : write_many_meshes(12);
    swv_scene *scene = expect_steady_load(stream);
    fclose(stream);
    observer seen = {0};
    ck_assert_int_eq(rewrite_observed(scene, &seen), SWV_OK);
    ck_assert_double_lt(seen.longest_leap, 0.25);
    ck_assert_double_lt(1 - seen.share, 0.25); /* the leap to the end */
    for (size_t call = 1; call <= seen.calls; call++)
        ck_assert_int_eq(rewrite_observed(scene, &(observer){.cancel_at = call}),
                         SWV_ERR_CANCELLED);
    swv_scene_free(scene);
}
