/* What every glTF file that is written goes through. */
#include "io/gltf/document/kept.h"
#include "io/gltf/write/document.h"

/* The build is only there for its memory and its report, and to read side files with. */
static swv_status write_file(gltf_out *out, gltf_filler *fill, void *user, swv_progress observer,
                             swvi_build *build)
{
    const gltf_kept *kept = out->scene->source.file;
    gltf_document source;
    build->report.warnings = NULL;
    out->report = &build->report;
    if (kept)
        SWVI_TRY(swvi_gltf_reopen(&source, build, &kept->file));
    out->source = kept ? &source : NULL;
    swv_status status = swvi_gltf_out_begin(out, &build->scene->heap);
    if (status == SWV_OK)
        status = fill(user);
    if (status == SWV_OK && kept)
        status = swvi_gltf_out_storage(out);
    if (status == SWV_OK)
        status = swvi_gltf_out_write(out, observer);
    out->source = NULL;
    return swvi_gltf_out_release(out, status);
}

swv_status swvi_gltf_out_file(gltf_out *out, gltf_filler *fill, void *user, swv_progress observer,
                              swv_error *error)
{
    swvi_build build;
    swv_scene *unused = NULL;
    swv_status status = swvi_build_begin(&build, out->scene, NULL, error);
    if (status == SWV_OK)
        status = write_file(out, fill, user, observer, &build);
    out->report = NULL;
    status = swvi_build_end(&unused, &build, status);
    swv_scene_free(unused);
    return status;
}
