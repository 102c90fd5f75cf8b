#include "io/gltf/document/container.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>

#include "io/gltf/document/binary.h"
#include "io/gltf/document/json_repair.h"
#include "io/gltf/document/json_size.h"
#include "io/gltf/read/gltf.h"
#include "support/encoding.h"

bool swvi_gltf_is_binary(swvi_text head)
{
    return swvi_text_starts_with(head, "glTF");
}

bool swvi_gltf_is_text(swvi_text head)
{
    size_t i = 0;
    while (i < head.size && head.data[i] != '\0' && strchr(" \t\r\n", head.data[i]))
        i++;
    return i < head.size && head.data[i] == '{';
}

/* Takes a length, a four-byte type and that many bytes off the front of *rest. */
static swv_status take_chunk(swvi_text *data, swvi_text *type, swvi_text *rest, swvi_report *report)
{
    if (rest->size < GLTF_CHUNK_HEADER_SIZE ||
        gltf_load_u32(rest->data) > rest->size - GLTF_CHUNK_HEADER_SIZE)
        return swvi_fail(report, SWV_ERR_TRUNCATED, rest->data,
                         "a chunk runs past the end of the file");
    *type = (swvi_text){rest->data + 4, 4};
    *data = (swvi_text){rest->data + GLTF_CHUNK_HEADER_SIZE, gltf_load_u32(rest->data)};
    *rest = swvi_text_between(data->data + data->size, rest->data + rest->size);
    return SWV_OK;
}

static swv_status find_body(swvi_text *body, swvi_text rest, swvi_report *report)
{
    while (rest.size >= GLTF_CHUNK_HEADER_SIZE && !body->data) {
        swvi_text data = {0};
        swvi_text type = {0};
        SWVI_TRY(take_chunk(&data, &type, &rest, report));
        if (swvi_text_equal(type, (swvi_text){"BIN", 4}))
            *body = data;
    }
    return SWV_OK;
}

static swv_status split_glb(swvi_text *json, gltf_document *document, swvi_text content)
{
    swvi_report *report = &document->build->report;
    if (content.size < GLTF_GLB_HEADER_SIZE + GLTF_CHUNK_HEADER_SIZE)
        return swvi_fail(report, SWV_ERR_TRUNCATED, content.data + content.size,
                         "the file ends within its header");
    const uint32_t version = gltf_load_u32(content.data + 4),
                   length = gltf_load_u32(content.data + 8);
    if (version != 1 && version != 2)
        return swvi_fail(report, SWV_ERR_UNSUPPORTED, content.data + 4,
                         "binary glTF version %" PRIu32 " is not read; expected 1 or 2", version);
    if (length > content.size || length < GLTF_GLB_HEADER_SIZE)
        return swvi_fail(
            report, length > content.size ? SWV_ERR_TRUNCATED : SWV_ERR_FORMAT, content.data + 8,
            "the header states %" PRIu32 " bytes, but the file has %zu", length, content.size);

    swvi_text rest = {content.data + GLTF_GLB_HEADER_SIZE, length - GLTF_GLB_HEADER_SIZE};
    swvi_text type = {0};
    SWVI_TRY(take_chunk(json, &type, &rest, report));
    if (!swvi_text_equal(type, (swvi_text){version == 1 ? "\0\0\0" : "JSON", 4}))
        return swvi_fail(report, SWV_ERR_FORMAT, type.data, "the first chunk is not JSON");
    if (version == 2)
        return find_body(&document->body, rest, report);
    document->body = rest;
    return SWV_OK;
}

/* jansson refuses a byte order mark, and padding. */
static swvi_text trim(swvi_text json)
{
    if (swvi_text_starts_with(json, "\xEF\xBB\xBF"))
        json = (swvi_text){json.data + 3, json.size - 3};
    return swvi_trim_padding(json);
}

/* A cut within a number, a word or an escape leaves an invalid token as the last thing. */
static bool is_cut(swvi_text json, const json_error_t *error)
{
    return json_error_code(error) == json_error_premature_end_of_input ||
           (json_error_code(error) == json_error_invalid_syntax &&
            (size_t)error->position == json.size && json.data[json.size - 1] != '}');
}

static swv_status fail_syntax(swvi_report *report, swvi_text json, const json_error_t *error)
{
    const enum json_error_code code = json_error_code(error);
    const size_t position = (size_t)error->position;
    const swv_status status = is_cut(json, error)                 ? SWV_ERR_TRUNCATED
                              : code == json_error_stack_overflow ? SWV_ERR_LIMIT
                                                                  : SWV_ERR_FORMAT;
    return swvi_fail(report, status, position <= json.size ? json.data + position : NULL, "%s: %s",
                     status == SWV_ERR_TRUNCATED ? "the JSON is cut short" : "invalid JSON",
                     error->text);
}

/* The text goes to jansson piece by piece, so that its progress shows. */
typedef struct feeder {
    swvi_build *build;
    swvi_text rest;
    swv_status status;
} feeder;

static size_t feed(void *buffer, size_t capacity, void *user)
{
    feeder *self = user;
    const size_t size = self->rest.size < capacity ? self->rest.size : capacity;
    const int parser_error = errno; /* which the observer may change */
    if (self->status == SWV_OK)
        self->status = swvi_stages_add(&self->build->stages, size, &self->build->report);
    errno = parser_error;
    if (self->status != SWV_OK)
        return 0;
    memcpy(buffer, self->rest.data, size);
    self->rest = (swvi_text){self->rest.data + size, self->rest.size - size};
    return size;
}

/* Leaves *out NULL, and says why in *error, if the text is not valid. */
static swv_status load(json_t **out, json_error_t *error, swvi_build *build, swvi_text json,
                       size_t flags)
{
    /* jansson aborts under a locale whose decimal point has several bytes. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return SWV_ERR_MEMORY;
    const locale_t previous = uselocale(plain);
    feeder source = {build, json, SWV_OK};
    swvi_stages_begin(&build->stages, SWVI_PARSING_SHARE, json.size);
    errno = 0;
    *out = json_load_callback(feed, &source, flags | JSON_ALLOW_NUL, error);
    /* It calls a string that it could not copy an invalid token. */
    const bool ran_out = !*out && (errno == ENOMEM || error->text[0] == '\0' ||
                                   json_error_code(error) == json_error_out_of_memory);
    uselocale(previous);
    freelocale(plain);
    SWVI_TRY(source.status);
    return ran_out ? SWV_ERR_MEMORY : SWV_OK;
}

/* Counts a tree against the memory limit, and makes sure of the room for it first: jansson's lexer
 * drops characters, and may then crash, if its buffer cannot grow. */
static swv_status reserve_tree(const gltf_document *document, gltf_json_size size)
{
    swvi_heap *heap = &document->build->scene->heap;
    const uint64_t peak = size.tree_bytes + size.parser_bytes;
    if (!swvi_heap_charge(heap, peak))
        return SWV_ERR_MEMORY;
    swvi_heap_refund(heap, size.parser_bytes);
    return swvi_gltf_json_has_room(peak) ? SWV_OK : SWV_ERR_MEMORY;
}

/* Leaves the tree's root NULL if the text is not valid. */
static swv_status load_tree(gltf_document *document, json_error_t *error, swvi_text json)
{
    swvi_heap_refund(&document->build->scene->heap, document->tree_bytes); /* an earlier try's */
    document->tree_bytes = 0;
    gltf_json_size size;
    SWVI_TRY(swvi_gltf_measure_text(&size, document->build, json));
    SWVI_TRY(reserve_tree(document, size));
    document->tree_bytes = size.tree_bytes;
    json_t **root = &document->tree.root;
    if (document->build->options.flags & SWV_LOAD_KEEP_SOURCE)
        SWVI_TRY(load(root, &(json_error_t){0}, document->build, json, 0));
    document->has_integers = *root != NULL;
    return *root ? SWV_OK : load(root, error, document->build, json, JSON_DECODE_INT_AS_REAL);
}

swv_status swvi_gltf_parse(gltf_document *document, swvi_text content)
{
    swvi_text json = content;
    document->is_binary = swvi_gltf_is_binary(content);
    if (document->is_binary)
        SWVI_TRY(split_glb(&json, document, content));
    json = trim(json);

    /* The first error is the one to report: only its position is a place in the file. */
    json_error_t first = {0}, second = {0};
    swvi_text repaired = {0};
    SWVI_TRY(load_tree(document, &first, json));
    if (!document->tree.root)
        SWVI_TRY(swvi_gltf_repair_json(&repaired, document->build, json));
    if (repaired.data)
        SWVI_TRY(load_tree(document, &second, repaired));
    return document->tree.root ? SWV_OK : fail_syntax(&document->build->report, json, &first);
}
