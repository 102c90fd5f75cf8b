/* Text has no end mark, so a cut between sections shows only in what is missing. Exporters write
 * Definitions, Objects, Connections and Takes, in that order; a file typed by hand may omit any. */
#include "io/fbx/document/sections.h"

#include <inttypes.h>

#include "io/fbx/document/value.h"

static bool has_section(const fbx_file *file, const char *name)
{
    return swvi_fbx_child(&file->root, name) != NULL;
}

static int64_t count_defined_models(const fbx_file *file)
{
    FBX_FOR_ENTRIES (type, file, "Definitions")
        if (swvi_text_is(swvi_fbx_first_value(file, type).text, "Model"))
            return swvi_fbx_first_value(file, swvi_fbx_child(type, "Count")).integer;
    return 0;
}

static swv_status fail_missing(const fbx_file *file, const char *section)
{
    swvi_report *report = &file->build->report;
    return swvi_fail(report, SWV_ERR_TRUNCATED, report->source.data + report->source.size - 1,
                     "the file is cut short or damaged: it ends with no %s section", section);
}

static swv_status check_connections(const fbx_file *file, int64_t defined_models)
{
    swvi_report *report = &file->build->report;
    if (has_section(file, "Connections")) {
        if (defined_models < 2 || swvi_fbx_entry_count(file, "Connections") > 0)
            return SWV_OK;
        return swvi_warn(report, NULL, "the Connections section is empty, so no node has a parent");
    }
    if (swvi_fbx_entry_count(file, "Objects") < 2)
        return SWV_OK;
    if (has_section(file, "Definitions") && !has_section(file, "Takes"))
        return fail_missing(file, "Connections");
    return swvi_warn(
        report, NULL,
        "the file has no Connections section, so no node has a parent; is it cut short?");
}

static swv_status check_models(const fbx_file *file, int64_t defined_models)
{
    int64_t found = 0;
    FBX_FOR_ENTRIES (object, file, "Objects")
        found += swvi_text_is(object->name, "Model");
    if (found >= defined_models)
        return SWV_OK;
    return swvi_warn(&file->build->report, NULL,
                     "Definitions counts %" PRId64 " Models, but Objects has %" PRId64
                     "; a node may be lost",
                     defined_models, found);
}

/* In 6100 the animation is in Takes. A whole file may lack that, but then ends with Version5. */
static swv_status check_takes(const fbx_file *file)
{
    if (file->syntax != FBX_TEXT || fbx_is_7x00(file) || !has_section(file, "Definitions") ||
        has_section(file, "Takes") || has_section(file, "Version5"))
        return SWV_OK;
    return swvi_warn(&file->build->report, NULL,
                     "the file ends with no Takes section: it may be cut short, and any animation "
                     "lost");
}

swv_status swvi_fbx_check_sections(const fbx_file *file)
{
    const int64_t defined_models = count_defined_models(file);
    if (!has_section(file, "Objects")) {
        const bool reaches_end = has_section(file, "Connections") || has_section(file, "Takes");
        return reaches_end && defined_models <= 0 ? SWV_OK : fail_missing(file, "Objects");
    }
    SWVI_TRY(check_connections(file, defined_models));
    SWVI_TRY(check_models(file, defined_models));
    return check_takes(file);
}
