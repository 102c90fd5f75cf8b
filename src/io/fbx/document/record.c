#include "io/fbx/document/record.h"

#include <inttypes.h>

const fbx_record *swvi_fbx_find(const fbx_record *from, const char *name)
{
    const swvi_text wanted = swvi_text_of(name);
    while (from && !swvi_text_equal(from->name, wanted))
        from = from->next;
    return from;
}

const fbx_record *swvi_fbx_child(const fbx_record *parent, const char *name)
{
    return swvi_fbx_find(fbx_first_child(parent), name);
}

size_t swvi_fbx_entry_count(const fbx_file *file, const char *section_name)
{
    size_t count = 0;
    FBX_FOR_ENTRIES (entry, file, section_name)
        count++;
    return count;
}

size_t swvi_fbx_child_count(const fbx_record *parent)
{
    size_t count = 0;
    for (const fbx_record *child = fbx_first_child(parent); child; child = child->next)
        count++;
    return count;
}

swv_status swvi_fbx_set_version(fbx_file *file, int64_t version, const char *place)
{
    enum { OLDEST = 6100, NEWEST = 7700, NEXT_MAJOR = 8000 };
    swvi_report *report = &file->build->report;
    if (version < OLDEST || version >= NEXT_MAJOR)
        return swvi_fail(report, SWV_ERR_UNSUPPORTED, place,
                         "FBX version %" PRId64 " is not supported, only %d to %d; export it again",
                         version, OLDEST, NEWEST);
    file->version = (uint32_t)version;
    if (version > NEWEST)
        return swvi_warn(report, place, "FBX version %" PRId64 " is read as if it were %d", version,
                         NEWEST);
    return SWV_OK;
}

fbx_tree_builder swvi_fbx_tree_begin(fbx_file *file)
{
    return (fbx_tree_builder){
        .build = file->build,
        .link = &file->root.children,
        .open = {.heap = file->build->scratch.heap, .item_size = sizeof(fbx_open_record)}};
}

fbx_record *swvi_fbx_tree_add(fbx_tree_builder *tree, swvi_text name)
{
    fbx_record *record = SWVI_ARENA_NEW(&tree->build->scratch, fbx_record, 1);
    if (record) {
        *record = (fbx_record){.name = name};
        *tree->link = record;
        tree->link = &record->next;
    }
    return record;
}

swv_status swvi_fbx_tree_open(fbx_tree_builder *tree, fbx_record *record, const char *end)
{
    const uint32_t limit = tree->build->options.max_nesting_depth;
    if (tree->open.count >= limit)
        return swvi_fail(&tree->build->report, SWV_ERR_LIMIT, record->name.data,
                         "records are nested deeper than the limit of %" PRIu32, limit);
    fbx_open_record *open = swvi_array_push(&tree->open);
    if (!open)
        return SWV_ERR_MEMORY;
    *open = (fbx_open_record){record, end};
    tree->link = &record->children;
    swvi_report *report = &tree->build->report;
    return swvi_stages_reach(&tree->build->stages,
                             (uint64_t)(record->name.data - report->source.data), report);
}

void swvi_fbx_tree_close(fbx_tree_builder *tree)
{
    const fbx_open_record *open = tree->open.items;
    tree->link = &open[--tree->open.count].record->next;
}
