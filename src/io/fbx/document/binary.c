#include "io/fbx/document/binary.h"

#include <inttypes.h>
#include <string.h>

#include "io/fbx/fbx.h"

static const char signature[] = "Kaydara FBX Binary  \0\x1a";

enum {
    BYTE_ORDER_OFFSET = 22,
    VERSION_OFFSET = 23,
    FIRST_RECORD_OFFSET = 27,
    FIRST_WIDE_VERSION = 7500, /* record headers hold 64-bit fields from here on */
    STRING_HEADER_SIZE = 5,
    ARRAY_HEADER_SIZE = 13,
    BEST_DEFLATE_RATIO = 1032
};

typedef struct parser {
    fbx_tree_builder tree;
    swvi_report *report;
    swvi_text content;
    fbx_syntax syntax;
    size_t field_size;
    const char *at;
} parser;

typedef struct record_header {
    uint64_t end_offset, value_count, values_size, name_size;
} record_header;

/* Spelled out so that compilers see one load, and a byte swap where it is needed. */
static inline uint32_t load_32(const char *at, fbx_syntax syntax)
{
    const unsigned char *b = (const unsigned char *)at;
    if (syntax == FBX_BIG_ENDIAN)
        return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
    return (uint32_t)b[3] << 24 | (uint32_t)b[2] << 16 | (uint32_t)b[1] << 8 | b[0];
}

static inline uint64_t load_64(const char *at, fbx_syntax syntax)
{
    const uint64_t first = load_32(at, syntax);
    const uint64_t second = load_32(at + 4, syntax);
    return syntax == FBX_BIG_ENDIAN ? first << 32 | second : second << 32 | first;
}

size_t swvi_fbx_binary_number_size(char type)
{
    static const unsigned char sizes[256] = {
        ['B'] = 1, ['C'] = 1, ['Z'] = 1, ['Y'] = 2, ['I'] = 4, ['F'] = 4, ['L'] = 8,
        ['D'] = 8, ['b'] = 1, ['c'] = 1, ['i'] = 4, ['f'] = 4, ['l'] = 8, ['d'] = 8};
    return sizes[(unsigned char)type];
}

static bool is_array(char type)
{
    return type >= 'a' && swvi_fbx_binary_number_size(type) != 0;
}

static bool is_string(char type)
{
    return type == 'S' || type == 'R';
}

fbx_value swvi_fbx_binary_number(const char *bytes, char type, fbx_syntax syntax)
{
    const unsigned char *b = (const unsigned char *)bytes;
    const bool big = syntax == FBX_BIG_ENDIAN;
    switch (type) {
    case 'F':
    case 'f': {
        const union {
            uint32_t bits;
            float real;
        } number = {load_32(bytes, syntax)};
        return fbx_real_value((double)number.real);
    }
    case 'D':
    case 'd': {
        const union {
            uint64_t bits;
            double real;
        } number = {load_64(bytes, syntax)};
        return fbx_real_value(number.real);
    }
    case 'L':
    case 'l':
        return fbx_integer_value((int64_t)load_64(bytes, syntax));
    case 'I':
    case 'i':
        return fbx_integer_value((int32_t)load_32(bytes, syntax));
    case 'Y':
        return fbx_integer_value((int16_t)(b[!big] << 8 | b[big]));
    default:
        return fbx_integer_value(b[0]);
    }
}

fbx_binary_array swvi_fbx_binary_array(const char *at, fbx_syntax syntax)
{
    return (fbx_binary_array){.type = at[0],
                              .count = load_32(at + 1, syntax),
                              .encoding = load_32(at + 5, syntax),
                              .stored = {at + ARRAY_HEADER_SIZE, load_32(at + 9, syntax)}};
}

const char *swvi_fbx_binary_value(fbx_value *out, const char *at, fbx_syntax syntax)
{
    if (is_string(*at)) {
        *out = (fbx_value){.type = FBX_STRING,
                           .text = {at + STRING_HEADER_SIZE, load_32(at + 1, syntax)}};
    } else if (is_array(*at)) {
        *out = (fbx_value){.type = FBX_ARRAY, .text = swvi_fbx_binary_array(at, syntax).stored};
    } else {
        *out = swvi_fbx_binary_number(at + 1, *at, syntax);
        return at + 1 + swvi_fbx_binary_number_size(*at);
    }
    return out->text.data + out->text.size;
}

static size_t field_size(const fbx_file *file)
{
    return file->version >= FIRST_WIDE_VERSION ? 8 : 4;
}

static uint64_t load_field(const char *at, size_t size, fbx_syntax syntax)
{
    return size == 8 ? load_64(at, syntax) : load_32(at, syntax);
}

/* A header ends with the size of the values, and then one byte for that of the name. */
swvi_text swvi_fbx_binary_values(const fbx_file *file, const fbx_record *record)
{
    const size_t size = field_size(file);
    return (swvi_text){record->name.data + record->name.size,
                       (size_t)load_field(record->name.data - 1 - size, size, file->syntax)};
}

static bool array_is_sound(fbx_binary_array array)
{
    const uint64_t size = (uint64_t)array.count * swvi_fbx_binary_number_size(array.type);
    if (array.encoding == FBX_ENCODING_RAW)
        return size == array.stored.size;
    return array.encoding == FBX_ENCODING_ZLIB && size / BEST_DEFLATE_RATIO <= array.stored.size;
}

/* The size of the value at `at`; more than room if it does not fit, and 0 if it is no value. */
static uint64_t value_size(const char *at, size_t room, fbx_syntax syntax)
{
    if (is_string(*at))
        return STRING_HEADER_SIZE +
               (uint64_t)(room < STRING_HEADER_SIZE ? 0 : load_32(at + 1, syntax));
    if (is_array(*at))
        return ARRAY_HEADER_SIZE +
               (uint64_t)(room < ARRAY_HEADER_SIZE ? 0 : load_32(at + 9, syntax));
    const size_t size = swvi_fbx_binary_number_size(*at);
    return size != 0 ? size + 1 : 0;
}

static swv_status fail_record(const parser *p, const char *place, swvi_text name, const char *cause)
{
    return swvi_fail(p->report, SWV_ERR_FORMAT, place, "record \"%.*s\" is damaged: %s",
                     SWVI_SHOW(name), cause);
}

static swv_status check_values(const parser *p, const fbx_record *record, swvi_text values,
                               uint64_t stated_count)
{
    const char *at = values.data;
    const char *end = at + values.size;
    uint64_t count = 0;
    for (; at < end; count++) {
        const uint64_t size = value_size(at, (size_t)(end - at), p->syntax);
        if (size == 0)
            return fail_record(p, at, record->name, "a value has an unknown type");
        if (size > (uint64_t)(end - at))
            return fail_record(p, at, record->name, "a value runs past the record's end");
        if (is_array(*at) && !array_is_sound(swvi_fbx_binary_array(at, p->syntax)))
            return fail_record(p, at, record->name,
                               "an array's count or encoding does not fit its stored bytes");
        at += size;
    }
    if (count != stated_count)
        return fail_record(p, record->name.data, record->name,
                           "its value count does not match its values");
    return SWV_OK;
}

static uint64_t take_field(parser *p)
{
    const char *field = p->at;
    p->at += p->field_size;
    return load_field(field, p->field_size, p->syntax);
}

static record_header take_header(parser *p)
{
    record_header header;
    header.end_offset = take_field(p);
    header.value_count = take_field(p);
    header.values_size = take_field(p);
    header.name_size = (unsigned char)*p->at++;
    return header;
}

/* Something needs bytes past its parent's end or, at the top level, past the file's. */
static swv_status fail_overrun(const parser *p, const char *place)
{
    const fbx_open_record *parent = fbx_tree_innermost(&p->tree);
    if (parent)
        return fail_record(p, place, parent->record->name, "a child runs past its end");
    return swvi_fail(p->report, SWV_ERR_TRUNCATED, place,
                     "the file is cut short: the section that starts here runs past its end at "
                     "byte %zu",
                     p->content.size);
}

/* p->at is just past the header, and moves to the record's children or else its end. */
static swv_status parse_record(parser *p, record_header header, const char *start,
                               const char *limit)
{
    const uint64_t offset = (uint64_t)(p->at - p->content.data);
    /* Some writers leave 0 as the end of a record that has values and no children. */
    if (header.end_offset == 0 && header.values_size != 0)
        header.end_offset = offset + header.name_size + header.values_size;
    if (header.end_offset > (uint64_t)(limit - p->content.data))
        return fail_overrun(p, start);
    if (header.end_offset < offset + header.name_size ||
        header.values_size > header.end_offset - offset - header.name_size)
        return swvi_fail(p->report, SWV_ERR_FORMAT, start,
                         "a record is damaged: its name and values do not fit before its end at "
                         "byte %" PRIu64,
                         header.end_offset);

    const swvi_text name = {p->at, (size_t)header.name_size};
    const swvi_text values = {name.data + name.size, (size_t)header.values_size};
    fbx_record *record = swvi_fbx_tree_add(&p->tree, name);
    if (!record)
        return SWV_ERR_MEMORY;
    SWVI_TRY(check_values(p, record, values, header.value_count));
    p->at = values.data + values.size;
    const char *end = p->content.data + header.end_offset;
    return p->at < end ? swvi_fbx_tree_open(&p->tree, record, end) : SWV_OK;
}

static swv_status parse_records(parser *p)
{
    for (;;) {
        const fbx_open_record *parent = fbx_tree_innermost(&p->tree);
        const char *limit = parent ? parent->end : p->content.data + p->content.size;
        const char *start = p->at;
        if (parent && start == limit) {
            swvi_fbx_tree_close(&p->tree);
            continue;
        }
        if ((size_t)(limit - start) < 3 * p->field_size + 1)
            return fail_overrun(p, start);

        const record_header h = take_header(p);
        if ((h.end_offset | h.value_count | h.values_size | h.name_size) != 0)
            SWVI_TRY(parse_record(p, h, start, limit));
        else if (!parent)
            return SWV_OK; /* only the footer follows */
        else if (p->at != limit)
            return fail_record(p, start, parent->record->name, "its children stop before its end");
    }
}

bool swvi_fbx_is_binary(swvi_text head)
{
    return swvi_text_starts_with(head, "Kaydara FBX Binary");
}

swv_status swvi_fbx_parse_binary(fbx_file *file, swvi_text content)
{
    swvi_report *report = &file->build->report;
    if (content.size < FIRST_RECORD_OFFSET)
        return swvi_fail(report, SWV_ERR_TRUNCATED, content.data + content.size,
                         "the file is cut short inside its header");
    const unsigned char byte_order = (unsigned char)content.data[BYTE_ORDER_OFFSET];
    if (memcmp(content.data, signature, BYTE_ORDER_OFFSET) != 0 || byte_order > 1)
        return swvi_fail(report, SWV_ERR_FORMAT, content.data,
                         "the binary header is damaged; was the file saved or sent as text?");
    file->syntax = byte_order ? FBX_BIG_ENDIAN : FBX_LITTLE_ENDIAN;
    file->end = content.data + content.size;
    const char *version = content.data + VERSION_OFFSET;
    SWVI_TRY(swvi_fbx_set_version(file, load_32(version, file->syntax), version));

    parser p = {.tree = swvi_fbx_tree_begin(file),
                .report = report,
                .content = content,
                .syntax = file->syntax,
                .field_size = field_size(file),
                .at = content.data + FIRST_RECORD_OFFSET};
    const swv_status status = parse_records(&p);
    swvi_array_release(&p.tree.open);
    return status;
}
