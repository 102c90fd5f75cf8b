#include "io/fbx/document/array.h"

#include <inttypes.h>

#include <libdeflate.h>

#include "io/fbx/document/binary.h"
#include "io/fbx/document/value.h"
#include "support/text/parse.h"

typedef struct decoder {
    const fbx_file *file;
    const fbx_record *record;
    swvi_arena *arena;
    fbx_item_type type;
    fbx_array array;
} decoder;

static swv_status allocate_items(decoder *d, size_t count)
{
    const size_t item_size = d->type == FBX_ITEM_INT32 ? sizeof(int32_t) : sizeof(int64_t);
    d->array = (fbx_array){swvi_arena_allocate(d->arena, count, item_size), count};
    return d->array.items ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status store(const decoder *d, size_t index, fbx_value value)
{
    int64_t integer = 0;
    if (d->type == FBX_ITEM_DOUBLE && fbx_is_number(&value))
        ((double *)d->array.items)[index] = value.real;
    else if (d->type == FBX_ITEM_INT64 && swvi_fbx_to_integer(&integer, &value))
        ((int64_t *)d->array.items)[index] = integer;
    else if (d->type == FBX_ITEM_INT32 && swvi_fbx_to_integer(&integer, &value) &&
             integer >= INT32_MIN && integer <= INT32_MAX)
        ((int32_t *)d->array.items)[index] = (int32_t)integer;
    else
        return swvi_fail(&d->file->build->report, SWV_ERR_FORMAT, d->record->name.data,
                         "array \"%.*s\": item %zu is not %s", SWVI_SHOW(d->record->name), index,
                         d->type == FBX_ITEM_DOUBLE ? "a number" : "an integer in range");
    return SWV_OK;
}

static swv_status count_decoded(const decoder *d, size_t stored_bytes)
{
    swvi_build *build = d->file->build;
    return swvi_stages_add(&build->stages, stored_bytes, &build->report);
}

/* Fills the array, or as much of it as the cursor has values for. */
static swv_status take_values(size_t *taken, const decoder *d, fbx_cursor *cursor)
{
    const size_t wanted = d->array.count;
    const bool has_runs = cursor->syntax == FBX_TEXT && d->type == FBX_ITEM_DOUBLE;
    const char *start = cursor->at, *reached = start;
    size_t count = 0;
    while (count < wanted) {
        if (has_runs)
            count += swvi_parse_real_run((double *)d->array.items + count, wanted - count - 1,
                                         &cursor->at, cursor->end);
        const fbx_value value = swvi_fbx_next_value(cursor);
        if (value.type == FBX_NO_VALUE)
            break;
        SWVI_TRY(store(d, count++, value));
        /* After its last value, a cursor in text is at the end of the file. */
        reached = cursor->syntax == FBX_TEXT ? value.text.data : cursor->at;
    }
    *taken = count;
    return count_decoded(d, (size_t)(reached - start));
}

static swv_status decode_list(decoder *d)
{
    fbx_cursor cursor = swvi_fbx_values(d->file, d->record);
    SWVI_TRY(allocate_items(d, swvi_fbx_count_values(cursor)));
    return take_values(&d->array.count, d, &cursor);
}

/* Parsing has checked that the stated count is no more than the bytes that follow it. */
static swv_status decode_text(decoder *d, int64_t stated_count)
{
    fbx_cursor cursor = swvi_fbx_values(d->file, swvi_fbx_child(d->record, "a"));
    size_t count = 0;
    SWVI_TRY(allocate_items(d, (size_t)stated_count));
    SWVI_TRY(take_values(&count, d, &cursor));
    count += swvi_fbx_count_values(cursor);
    if (count == d->array.count)
        return SWV_OK;
    return swvi_fail(&d->file->build->report, SWV_ERR_FORMAT, d->record->name.data,
                     "array \"%.*s\" states %" PRId64 " items but holds %zu",
                     SWVI_SHOW(d->record->name), stated_count, count);
}

static swv_status convert_items(const decoder *d, const char *bytes, char stored_type)
{
    const size_t size = swvi_fbx_binary_number_size(stored_type);
    for (size_t i = 0; i < d->array.count; i++)
        SWVI_TRY(
            store(d, i, swvi_fbx_binary_number(bytes + i * size, stored_type, d->file->syntax)));
    return SWV_OK;
}

/* libdeflate takes its fixed-size state from malloc: its only hook is process-wide. Nothing else is
 * allocated while that lives, so it only has to fit in the limit. */
static swv_status inflate(const decoder *d, void *out, fbx_binary_array stored)
{
    enum { MOST_STATE_BYTES = 32 << 10 };
    if (!swvi_heap_charge(d->arena->heap, MOST_STATE_BYTES))
        return SWV_ERR_MEMORY;
    swvi_heap_refund(d->arena->heap, MOST_STATE_BYTES);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return SWV_ERR_MEMORY;
    const size_t size = stored.count * swvi_fbx_binary_number_size(stored.type);
    const enum libdeflate_result result = libdeflate_zlib_decompress(
        decompressor, stored.stored.data, stored.stored.size, out, size, NULL);
    libdeflate_free_decompressor(decompressor);
    if (result == LIBDEFLATE_SUCCESS)
        return SWV_OK;
    return swvi_fail(&d->file->build->report, SWV_ERR_FORMAT, d->record->name.data,
                     "array \"%.*s\" is damaged: it does not inflate to its %" PRIu32 " items",
                     SWVI_SHOW(d->record->name), stored.count);
}

/* Whether the stored bytes already are the items that were asked for. */
static bool is_native(const decoder *d, char stored_type)
{
    static const char letters[] = {
        [FBX_ITEM_DOUBLE] = 'd', [FBX_ITEM_INT32] = 'i', [FBX_ITEM_INT64] = 'l'};
    const uint16_t one = 1;
    const fbx_syntax host = *(const unsigned char *)&one ? FBX_LITTLE_ENDIAN : FBX_BIG_ENDIAN;
    return stored_type == letters[d->type] && d->file->syntax == host;
}

static swv_status inflate_and_convert(const decoder *d, fbx_binary_array stored)
{
    swvi_array bytes = {.heap = d->arena->heap,
                        .item_size = swvi_fbx_binary_number_size(stored.type)};
    if (!swvi_array_reserve(&bytes, stored.count))
        return SWV_ERR_MEMORY;
    swv_status status = inflate(d, bytes.items, stored);
    if (status == SWV_OK)
        status = convert_items(d, bytes.items, stored.type);
    swvi_array_release(&bytes);
    return status;
}

static swv_status decode_binary(decoder *d)
{
    const fbx_binary_array stored =
        swvi_fbx_binary_array(swvi_fbx_values(d->file, d->record).at, d->file->syntax);
    SWVI_TRY(allocate_items(d, stored.count));
    if (stored.count == 0)
        return SWV_OK;
    SWVI_TRY(count_decoded(d, stored.stored.size));
    const bool native = is_native(d, stored.type);
    if (stored.encoding == FBX_ENCODING_ZLIB)
        return native ? inflate(d, d->array.items, stored) : inflate_and_convert(d, stored);
    if (!native)
        return convert_items(d, stored.stored.data, stored.type);
    memcpy(d->array.items, stored.stored.data, stored.stored.size);
    return SWV_OK;
}

swv_status swvi_fbx_read_array(fbx_array *out, swvi_arena *arena, const fbx_file *file,
                               const fbx_record *record, fbx_item_type type)
{
    decoder d = {.file = file, .record = record, .arena = arena, .type = type};
    const fbx_value first = swvi_fbx_first_value(file, record);
    if (first.type != FBX_ARRAY)
        SWVI_TRY(decode_list(&d));
    else
        SWVI_TRY(file->syntax == FBX_TEXT ? decode_text(&d, first.integer) : decode_binary(&d));
    *out = d.array;
    return SWV_OK;
}
