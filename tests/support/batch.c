#include "support/batch.h"

#include "support/guarded.h"
#include "support/test.h"

#include <stdalign.h>
#include <string.h>

enum { MAX_ARRAYS = BATCH_MAX_OUTPUTS + BATCH_MAX_INPUTS, NONE = -1 };

/* How one array's items are spaced. */
typedef enum { PACKED, SMALL_GAPS, WIDE_GAPS, PAGE_APART, REPEATED } spacing;
static const char *const spacing_names[] = {"packed", "small gaps", "wide gaps", "pages apart",
                                            "repeated"};

/* Where the arrays lie between their guard pages. */
typedef enum { AT_START, AT_END, ONE_SCALAR_IN, PLACEMENT_COUNT } placement;

typedef struct item {
    alignas(max_align_t) unsigned char bytes[BATCH_MAX_ITEM];
} item;

typedef struct array {
    size_t size, alignment;
    guarded dense, sparse;
    spacing spacing;
    batch_array view;
    size_t span; /* of an item: above `size` for an input that a larger output replaces */
    item expected[BATCH_MAX_COUNT];
} array;

/* The outputs come first in `arrays`, then the inputs. */
typedef struct checker {
    const batch_spec *spec;
    int outputs, total;
    array arrays[MAX_ARRAYS];
    int guest, host; /* the output that overwrites an input, and that input; or NONE */
    placement placement;
    size_t count;
    rng random;
    size_t drawn[BATCH_MAX_INPUTS];
} checker;

static unsigned char *item_at(const array *a, size_t index)
{
    return (unsigned char *)a->view.data + index * a->view.stride;
}

static size_t items_stored(const array *a, size_t count)
{
    return a->spacing == REPEATED && count > 0 ? 1 : count;
}

static void run(const checker *c, const batch_array *views, size_t count)
{
    batch_call call = {.count = count, .context = c->spec->context};
    for (int k = 0; k < c->total; k++)
        *(k < c->outputs ? &call.out[k] : &call.in[k - c->outputs]) = views[k];
    c->spec->run(&call);
}

static size_t stride_of(const array *a)
{
    const size_t packed = (a->span + a->alignment - 1) / a->alignment * a->alignment;
    const size_t strides[] = {[PACKED] = packed,
                              [SMALL_GAPS] = packed + a->alignment,
                              [WIDE_GAPS] = packed + 7 * a->alignment,
                              [PAGE_APART] = a->sparse.stride,
                              [REPEATED] = 0};
    return strides[a->spacing];
}

static void place(array *a, placement where, size_t count)
{
    const guarded *memory = a->spacing == PAGE_APART ? &a->sparse : &a->dense;
    const size_t stride = stride_of(a);
    const size_t in_block = a->spacing == PAGE_APART && count > 0 ? 1 : count;
    const size_t extent = in_block > 0 ? (in_block - 1) * stride + a->span : 0;
    const size_t offsets[] = {[AT_START] = 0,
                              [AT_END] = (memory->size - extent) / a->alignment * a->alignment,
                              [ONE_SCALAR_IN] = a->alignment};
    a->view = (batch_array){memory->first + offsets[where], stride};
}

static void place_arrays(checker *c)
{
    for (int k = 0; k < c->total; k++) {
        array *a = &c->arrays[k];
        a->span = a->size;
        if (k == c->host && c->arrays[c->guest].size > a->size)
            a->span = c->arrays[c->guest].size;
        place(a, c->placement, c->count);
    }
    if (c->guest != NONE)
        c->arrays[c->guest].view = c->arrays[c->host].view;
}

/* Drawing a value costs more than any batch spends on it, so the early ones are used again. */
static void draw_input(checker *c, int input, unsigned char *bytes)
{
    enum { POOL = UNLESS_EMULATED(4001, 151) };
    static unsigned char pool[BATCH_MAX_INPUTS][POOL][BATCH_MAX_ITEM];
    const size_t size = c->spec->in[input].size;
    if (c->drawn[input] < POOL) {
        c->spec->in[input].fill(bytes, &c->random);
        memcpy(pool[input][c->drawn[input]++], bytes, size);
    } else {
        memcpy(bytes, pool[input][(size_t)rng_uniform(&c->random, 0, POOL - 1)], size);
    }
}

/* Draws the inputs of one item, and computes its outputs in a batch of its own. */
static void prepare_item(checker *c, size_t index)
{
    batch_array views[MAX_ARRAYS] = {{0}};
    for (int k = 0; k < c->total; k++) {
        array *a = &c->arrays[k];
        const bool stored = index < items_stored(a, c->count);
        unsigned char *bytes = a->expected[stored ? index : 0].bytes;
        views[k] = (batch_array){bytes, a->size};
        if (stored)
            memset(bytes, GUARDED_FILL, a->span);
        if (stored && k >= c->outputs) {
            draw_input(c, k - c->outputs, bytes);
            memcpy(item_at(a, index), bytes, a->size);
        }
    }
    run(c, views, 1);
    if (c->guest != NONE)
        memcpy(views[c->host].data, views[c->guest].data, c->arrays[c->guest].size);
}

static void fail_trial(const checker *c, int k, const char *fault)
{
    const bool output = k < c->outputs;
    ck_abort_msg("%s %d (%s) %s: count %zu, placement %d%s", output ? "output" : "input",
                 output ? k : k - c->outputs, spacing_names[c->arrays[k].spacing], fault, c->count,
                 (int)c->placement, c->guest == NONE ? "" : ", in place");
}

/* Blanks each item once it is checked, so that whatever remains is a stray write. */
static void verify_and_blank(const checker *c, int k)
{
    const array *a = &c->arrays[k];
    for (size_t i = 0; i < items_stored(a, c->count); i++) {
        if (memcmp(item_at(a, i), a->expected[i].bytes, a->span) != 0)
            fail_trial(c, k, "differs from what batches of one give");
        if (k < c->outputs)
            test_record_bits(item_at(a, i), a->size);
        memset(item_at(a, i), GUARDED_FILL, a->span);
    }
    if (!guarded_is_blank(a->spacing == PAGE_APART ? &a->sparse : &a->dense))
        fail_trial(c, k, "was written outside its items");
}

static void run_trial(checker *c)
{
    place_arrays(c);
    for (size_t i = 0; i < c->count; i++)
        prepare_item(c, i);
    batch_array views[MAX_ARRAYS] = {{0}};
    for (int k = 0; k < c->total; k++)
        views[k] = c->arrays[k].view;
    run(c, views, c->count);
    for (int k = 0; k < c->total; k++)
        if (k != c->guest)
            verify_and_blank(c, k);
}

/* Every count and placement, with array `odd` spaced differently from the rest. */
static void check_layout(checker *c, spacing usual, int odd, spacing odd_spacing)
{
    for (int k = 0; k < c->total; k++)
        c->arrays[k].spacing = k == odd ? odd_spacing : usual;
    for (c->placement = AT_START; c->placement < PLACEMENT_COUNT; c->placement++)
        for (c->count = 0; c->count <= BATCH_MAX_COUNT; c->count++)
            run_trial(c);
}

static void check_separate_arrays(checker *c)
{
    c->guest = c->host = NONE;
    for (spacing usual = PACKED; usual <= PAGE_APART; usual++)
        check_layout(c, usual, NONE, usual);
    for (int k = 0; k < c->total; k++) {
        check_layout(c, PACKED, k, SMALL_GAPS);
        if (k >= c->outputs) {
            check_layout(c, PACKED, k, REPEATED);
            check_layout(c, WIDE_GAPS, k, REPEATED);
        }
    }
}

static void check_in_place(checker *c)
{
    for (c->guest = 0; c->guest < c->outputs; c->guest++) {
        for (c->host = c->outputs; c->host < c->total; c->host++) {
            if (c->arrays[c->host].alignment < c->arrays[c->guest].alignment)
                continue;
            check_layout(c, PACKED, NONE, PACKED);
            check_layout(c, SMALL_GAPS, NONE, SMALL_GAPS);
        }
    }
}

static void check_null_pointers(const checker *c)
{
    batch_array views[MAX_ARRAYS] = {{0}};
    for (int k = 0; k < c->total; k++)
        views[k].stride = c->arrays[k].size;
    run(c, views, 0);
}

static void add_array(checker *c, size_t size)
{
    ck_assert_uint_le(size, BATCH_MAX_ITEM);
    array *a = &c->arrays[c->total++];
    a->size = size;
    a->alignment = c->spec->scalar_size;
    while (size % a->alignment != 0) /* flags and indices are narrower than the scalar */
        a->alignment /= 2;
    a->dense = guarded_create(BATCH_MAX_COUNT * (BATCH_MAX_ITEM + 8 * a->alignment), 1);
    a->sparse = guarded_create(BATCH_MAX_ITEM, BATCH_MAX_COUNT);
}

void check_batch_contract(const batch_spec *spec)
{
    checker c = {.spec = spec, .random = {1}};
    for (int k = 0; k < BATCH_MAX_OUTPUTS && spec->out_size[k] > 0; k++)
        add_array(&c, spec->out_size[k]);
    c.outputs = c.total;
    for (int k = 0; k < BATCH_MAX_INPUTS && spec->in[k].size > 0; k++)
        add_array(&c, spec->in[k].size);
    ck_assert_msg(c.outputs > 0 && c.total > c.outputs, "a batch needs an output and an input");

    check_null_pointers(&c);
    check_separate_arrays(&c);
    check_in_place(&c);

    for (int k = 0; k < c.total; k++) {
        guarded_destroy(&c.arrays[k].dense);
        guarded_destroy(&c.arrays[k].sparse);
    }
}
