/* Plans a conversion, and hands it to a writer. */
#include <string.h>

#include <swivel/convert.h>

#include "io/gltf/write/rewrite.h"
#include "io/gltf/write/write.h"
#include "math/names.h"

/* Most other programs pick their reader by the name. */
static swv_format format_named_by(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && name_is(dot, ".gltf") ? SWV_FORMAT_GLTF_TEXT : SWV_FORMAT_GLTF_BINARY;
}

swv_status swv_scene_write_gltf(const swv_output *output, const swv_scene *scene,
                                const swv_convert_options *options, swv_error *error)
{
    if (!output || !scene)
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "the output or the scene is NULL");
    swvi_plan plan;
    swv_status status = swvi_plan_make(&plan, scene, options, error);
    if (status == SWV_OK && plan.options.format == 0)
        plan.options.format = format_named_by(output->path);
    if (status == SWV_OK)
        status = scene->source.content.data ? swvi_gltf_rewrite(output, &plan)
                                            : swvi_gltf_write(output, &plan);
    if (status == SWV_ERR_MEMORY)
        status = swvi_heap_fail(&plan.heap, &plan.report);
    swvi_plan_release(&plan);
    return status;
}
