/* Checking and explaining give back all that they allocate, whichever allocation fails. */
#include <swivel/check.h>
#include <swivel/explain.h>
#include <swivel/io.h>

#include "io/ledger.h"
#include "support/test.h"

static swv_status check_and_explain(const swv_scene *scene, swv_error *error)
{
    swv_findings *findings = NULL;
    swv_explanation *explanation = NULL;
    swv_status status = swv_scene_check(&findings, scene, error);
    if (status == SWV_OK)
        status =
            swv_scene_explain(&explanation, scene, 1, swv_scene_animation_at(scene, 0), 0, error);
    swv_findings_free(findings);
    swv_explanation_free(explanation);
    return status;
}

static const char *const files[] = {SWIVEL_SOURCE_DIR "/examples/rig.fbx",
                                    SWIVEL_SOURCE_DIR "/examples/arm.fbx"};

TEST_LOOP(check_and_explain_survive_each_failed_allocation, 0, COUNT_OF(files))
{
    ledger book = {0};
    const swv_load_options options = {
        .allocator = {.allocate = ledger_allocate, .release = ledger_release, .user = &book}};
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, files[_i], &options, NULL), SWV_OK);
    const size_t loaded = book.live_bytes;
    book.calls = 0;
    ck_assert_int_eq(check_and_explain(scene, NULL), SWV_OK);
    const size_t calls = book.calls;
    for (book.failing_call = 1; book.failing_call <= calls; book.failing_call++) {
        swv_error error = {0};
        book.calls = 0;
        ck_assert_int_eq(check_and_explain(scene, &error), SWV_ERR_MEMORY);
        ck_assert_int_eq(error.status, SWV_ERR_MEMORY);
        ck_assert_uint_eq(book.live_bytes, loaded);
    }
    swv_scene_free(scene);
}
