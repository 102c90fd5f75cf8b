#include "scene/convert/convert.h"

#include <math.h>

#include "math/frame/y_up.h"
#include "scene/edit/aim.h"
#include "support/options.h"

static swv_status take_options(swvi_conversion *self, swvi_report *report, const swv_scene *scene,
                               const swv_convert_options *given)
{
    swv_convert_options *options = &self->options;
    SWVI_TRY(SWVI_COPY_OPTIONS(options, report, swv_convert_options, given, timing));
    SWVI_TRY(swvi_check_timing(&options->timing, report));
    if (options->format != 0 && options->format != SWV_FORMAT_GLTF_BINARY &&
        options->format != SWV_FORMAT_GLTF_TEXT)
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "the format is not one of glTF's");
    if (!isfinite(options->tolerance) || options->tolerance < 0)
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "the tolerance is not a positive number");
    options->frame = swv_frame_or(options->frame, frame_y_up(1));
    const swv_status status = swv_frame_change_between(&self->change, scene->frame, options->frame);
    if (status != SWV_OK)
        return swvi_fail(report, status, NULL, "cannot change to that frame: %s",
                         swv_status_text(status));
    return SWV_OK;
}

typedef swv_status pass(swvi_build *build, swvi_conversion *conversion);

static swv_status run(swv_scene **out, pass *step, swvi_conversion *conversion,
                      const swv_scene *scene, swv_error *error)
{
    swvi_build build;
    swv_status status = swvi_build_begin(&build, scene, NULL, error);
    build.options.max_hierarchy_depth = UINT64_MAX; /* helpers add to it */
    if (status == SWV_OK)
        status = step(&build, conversion);
    return swvi_build_end(out, &build, status);
}

static bool has_targets(const swv_scene *scene)
{
    for (size_t node = 0; node < scene->nodes.count; node++)
        if (swv_scene_node_target(scene, node) >= 0 &&
            scene->nodes.roles[node] != SWVI_ROLE_VIEWPORT)
            return true;
    return false;
}

swv_status swvi_convert(swvi_conversion *conversion, const swv_scene *source,
                        const swv_convert_options *options, swv_error *error)
{
    *conversion = (swvi_conversion){.notes.scene = source, .rounds = !source->source.file};
    SWVI_TRY(take_options(conversion, &(swvi_report){.error = error}, source, options));
    conversion->notes.observer = conversion->options.report;
    swv_scene *aimed = NULL, *plain = NULL;
    swv_status status = has_targets(source)
                            ? swvi_aim_at_targets(&aimed, &conversion->aimed_from, source,
                                                  conversion->options.report, error)
                            : SWV_OK;
    if (status == SWV_OK)
        status = run(&plain, swvi_make_plain, conversion, aimed ? aimed : source, error);
    if (status == SWV_OK)
        status = run(&conversion->scene, swvi_reframe, conversion, plain, error);
    swv_scene_free(plain);
    swv_scene_free(aimed);
    return status;
}

void swvi_conversion_release(swvi_conversion *conversion)
{
    swvi_notes_send(&conversion->notes);
    swv_scene_free(conversion->scene);
}

swv_status swv_scene_convert(swv_scene **out, const swv_scene *scene,
                             const swv_convert_options *options, swv_error *error)
{
    if (!out || !scene)
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "the output or the scene is NULL");
    swvi_conversion conversion;
    const swv_status status = swvi_convert(&conversion, scene, options, error);
    if (status == SWV_OK)
        *out = conversion.scene;
    conversion.scene = NULL;
    swvi_conversion_release(&conversion);
    return status;
}
