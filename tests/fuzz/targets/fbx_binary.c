/* The fuzz target for binary FBX. A record states where it ends, so a change of size is lost on the
 * parser unless the file is written out anew. */
#include <string.h>

#include <libdeflate.h>

#include "fuzz/targets/mutation.h"

enum { BYTE_ORDER_OFFSET = 22, VERSION_OFFSET = 23, FIRST_RECORD = 27 };
enum { STRING_HEADER = 5, ARRAY_HEADER = 13, MOST_VALUES = 256, MOST_RECORDS = 2048, DEEPEST = 16 };

typedef struct record {
    span name, values;
    size_t depth, next; /* `next` is the first record that is not one of its descendants */
} record;

typedef struct tree {
    span file;
    size_t field; /* the size of each of a header's three numbers */
    bool big_endian;
    record records[MOST_RECORDS];
    size_t count;
} tree;

static uint64_t load(const tree *t, const uint8_t *at, size_t size)
{
    return load_integer(at, size, t->big_endian);
}

/* Stops quietly at damage, which writing then mends. */
static void parse_list(tree *t, size_t at, size_t limit, size_t depth)
{
    const size_t header = 3 * t->field + 1;
    while (limit - at >= header && t->count < MOST_RECORDS && depth < DEEPEST) {
        const uint8_t *start = t->file.data + at;
        const uint64_t end = load(t, start, t->field),
                       size = load(t, start + 2 * t->field, t->field);
        const size_t name_size = start[header - 1], values = at + header + name_size;
        if (end > limit || end < values || size > end - values)
            return;
        record *added = &t->records[t->count++];
        *added = (record){{start + header, name_size}, {t->file.data + values, size}, depth, 0};
        parse_list(t, values + size, end, depth + 1);
        added->next = t->count;
        at = end;
    }
}

static bool parse(tree *t, span file)
{
    if (file.size < FIRST_RECORD)
        return false;
    t->file = file;
    t->big_endian = file.data[BYTE_ORDER_OFFSET] != 0;
    t->field = load(t, file.data + VERSION_OFFSET, 4) >= 7500 ? 8 : 4;
    t->count = 0;
    parse_list(t, FIRST_RECORD, file.size, 0);
    return t->count > 0;
}

/* Returns how many of the record's values are whole. */
static size_t split_values(span values[MOST_VALUES], const tree *t, span rest)
{
    size_t count = 0;
    while (rest.size > 0 && count < MOST_VALUES) {
        const uint8_t type = rest.data[0];
        const size_t header = type == 'S' || type == 'R' ? STRING_HEADER
                              : type >= 'a'              ? ARRAY_HEADER
                                                         : 0;
        if (rest.size < header || (header != STRING_HEADER && number_size(type) == 0))
            break;
        const size_t size =
            header ? header + load(t, rest.data + header - 4, 4) : 1 + number_size(type);
        if (size > rest.size)
            break;
        values[count++] = (span){rest.data, size};
        rest = (span){rest.data + size, rest.size - size};
    }
    return count;
}

static void put_changed_string(buffer *out, span value)
{
    uint8_t bytes[256] = {0};
    size_t size = value.size - STRING_HEADER;
    size = size < sizeof bytes ? size : sizeof bytes;
    memcpy(bytes, value.data + STRING_HEADER, size);
    size = LLVMFuzzerMutate(bytes, size, sizeof bytes);
    put_integer(out, value.data[0], 1);
    put_integer(out, size, 4);
    put_bytes(out, bytes, size);
}

static void unpack_array(buffer *items, const tree *t, span value)
{
    static struct libdeflate_decompressor *decompressor;
    if (!decompressor)
        decompressor = libdeflate_alloc_decompressor();
    const span stored = {value.data + ARRAY_HEADER, value.size - ARRAY_HEADER};
    if (load(t, value.data + 5, 4) == 0)
        put_bytes(items, stored.data, stored.size);
    else if (libdeflate_zlib_decompress(decompressor, stored.data, stored.size, items->data,
                                        items->capacity, &items->size) != LIBDEFLATE_SUCCESS)
        items->size = 0;
}

/* Changes an item, drops or repeats a run of them, or takes the bytes for another type. */
static void put_changed_array(buffer *out, const tree *t, span value, rng *random)
{
    static uint8_t bytes[4096];
    buffer items = {.data = bytes, .capacity = sizeof bytes, .big_endian = t->big_endian};
    unpack_array(&items, t, value);
    uint8_t type = value.data[0];
    const size_t size = number_size(type), count = items.size / size;
    const size_t choice = rng_below(random, 10);
    if (choice == 0 || count == 0) {
        type = (uint8_t) "bcifld"[rng_below(random, 6)];
    } else {
        const size_t first = rng_below(random, count), at = first * size;
        const span run = {bytes + at, size * (1 + rng_below(random, count - first))};
        if (choice == 1)
            (void)splice(&items, at, run.size, (span){bytes, 0});
        else if (choice == 2)
            (void)splice(&items, at, 0, run);
        else
            store_number(&items, at, type,
                         mutate_number(random, load_number(run.data, type, t->big_endian)));
    }
    put_array(out, type, (span){bytes, items.size - items.size % number_size(type)},
              rng_below(random, 2));
}

static void put_changed_value(buffer *out, const tree *t, span value, rng *random)
{
    const uint8_t type = value.data[0];
    if (number_size(type) == 0) {
        put_changed_string(out, value);
    } else if (type >= 'a') {
        put_changed_array(out, t, value, random);
    } else {
        const uint8_t changed =
            rng_below(random, 4) ? type : (uint8_t) "BCZYIFLD"[rng_below(random, 8)];
        put_integer(out, changed, 1);
        put_number(out, changed,
                   mutate_number(random, load_number(value.data + 1, type, t->big_endian)));
    }
}

typedef enum edit_kind {
    DROP,
    REPEAT,
    GRAFT,
    RENAME,
    TAKE_VALUE,
    DROP_VALUE,
    CHANGE_VALUE
} edit_kind;

typedef struct edit {
    edit_kind kind;
    const record *target;
    const tree *donor; /* has the byte order of the file */
    size_t gift;       /* one of the donor's records */
    rng *random;
} edit;

/* Returns the number of values written. */
static size_t put_values(buffer *out, const tree *t, const record *r, const edit *change)
{
    span values[MOST_VALUES], gifts[MOST_VALUES];
    const size_t count = split_values(values, t, r->values);
    const bool is_edited = change && r == change->target && change->kind >= TAKE_VALUE && count > 0;
    /* A property's numbers come last. */
    size_t chosen = count;
    if (is_edited)
        chosen = count - 1 - rng_below(change->random, 1 + rng_below(change->random, count));
    if (is_edited && change->kind == TAKE_VALUE) {
        const size_t gift_count =
            split_values(gifts, change->donor, change->donor->records[change->gift].values);
        if (gift_count > 0)
            values[chosen] = gifts[rng_below(change->random, gift_count)];
    }
    for (size_t i = 0; i < count; i++) {
        if (i != chosen || change->kind == TAKE_VALUE)
            put_bytes(out, values[i].data, values[i].size);
        else if (change->kind == CHANGE_VALUE)
            put_changed_value(out, t, values[i], change->random);
    }
    return count - (is_edited && change->kind == DROP_VALUE);
}

static void put_list(buffer *out, size_t field, const tree *t, size_t first, size_t end,
                     const edit *change);

static void put_record(buffer *out, size_t field, const tree *t, size_t index, const edit *change)
{
    const record *r = &t->records[index];
    const bool is_renamed = change && r == change->target && change->kind == RENAME;
    const span name = is_renamed ? change->donor->records[change->gift].name : r->name;
    const size_t start = out->size;
    for (int i = 0; i < 3; i++)
        put_integer(out, 0, field);
    put_integer(out, name.size, 1);
    put_bytes(out, name.data, name.size);
    const size_t values = out->size;
    store_integer(out, start + field, put_values(out, t, r, change), field);
    store_integer(out, start + 2 * field, out->size - values, field);
    if (r->next > index + 1)
        put_list(out, field, t, index + 1, r->next, change);
    store_integer(out, start, out->size, field);
}

static void put_list(buffer *out, size_t field, const tree *t, size_t first, size_t end,
                     const edit *change)
{
    static const uint8_t end_mark[25];
    for (size_t i = first; i < end; i = t->records[i].next) {
        const bool is_target = change && &t->records[i] == change->target;
        if (is_target && change->kind == REPEAT)
            put_record(out, field, t, i, NULL);
        if (is_target && change->kind == GRAFT)
            put_record(out, field, change->donor, change->gift, NULL);
        if (!is_target || change->kind != DROP)
            put_record(out, field, t, i, change);
    }
    put_bytes(out, end_mark, 3 * field + 1);
}

/* Returns the size of the changed file, which may replace either input, or 0 if there is none. */
static size_t mutate(uint8_t *result, size_t capacity, span file, span other, rng *random)
{
    static tree own, donor;
    static uint8_t bytes[LARGEST_INPUT];
    if (!parse(&own, file))
        return 0;
    const size_t kind = rng_below(random, 2 * CHANGE_VALUE);
    const size_t target = rng_below(random, own.count);
    edit change = {.kind = kind < CHANGE_VALUE ? (edit_kind)kind : CHANGE_VALUE,
                   .target = &own.records[target],
                   .donor =
                       parse(&donor, other) && donor.big_endian == own.big_endian ? &donor : &own,
                   .random = random};
    /* A record of the same depth is more likely to mean something in the target's place. */
    for (int tries = 0; tries < 8; tries++) {
        change.gift = rng_below(random, change.donor->count);
        if (change.donor->records[change.gift].depth == change.target->depth)
            break;
    }
    buffer out = {.data = bytes, .capacity = sizeof bytes, .big_endian = own.big_endian};
    put_bytes(&out, file.data, FIRST_RECORD);
    put_list(&out, own.field, &own, 0, own.count, &change);
    if (out.overflowed || out.size > capacity)
        return 0;
    memcpy(result, bytes, out.size);
    return out.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    rng random = {seed};
    const span file = {data, size};
    const size_t changed = rng_below(&random, 6) ? mutate(data, capacity, file, file, &random) : 0;
    return changed ? changed : LLVMFuzzerMutate(data, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed)
{
    return mutate(out, capacity, (span){data, size}, (span){other, other_size}, &(rng){seed});
}
