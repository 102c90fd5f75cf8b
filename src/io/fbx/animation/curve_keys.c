/* The keys of a 7x00 AnimationCurve: times, values, and runs of keys that share attributes. */
#include <float.h>
#include <math.h>

#include "io/fbx/animation/keys.h"
#include "io/fbx/document/array.h"

enum {
    CONSTANT = 0x2,
    CUBIC = 0x8,
    CONSTANT_NEXT = 0x100,
    TANGENT_TCB = 0x200,
    TANGENT_USER = 0x400,
    AUTO_CLAMP = 0x1000,
    AUTO_TIME_INDEPENDENT = 0x2000,
    AUTO_PROGRESSIVE = 0x4000,
    HAS_RIGHT_WEIGHT = 0x1000000,
    HAS_NEXT_WEIGHT = 0x2000000
};

enum { TIMES, VALUES, FLAGS, DATA, RUN_LENGTHS, ARRAY_COUNT };
enum { DATA_PER_RUN = 4, FIRST_VERSION_WITH_BITS = 7200 };

typedef union word {
    float real;
    uint32_t bits;
} word;

typedef struct attributes {
    uint64_t flags;
    word data[3]; /* right slope, next left slope, weights; or tension, continuity, bias */
} attributes;

/* Later text files print a float's bits as an integer. */
static word to_word(double stored, const fbx_file *file)
{
    if (file->syntax == FBX_TEXT && file->version >= FIRST_VERSION_WITH_BITS &&
        stored == trunc(stored) && fabs(stored) <= UINT32_MAX)
        return (word){.bits = (uint32_t)(int64_t)stored};
    return (word){.real = fabs(stored) > (double)FLT_MAX ? INFINITY : (float)stored};
}

static double to_weight(uint32_t ten_thousandths)
{
    return fmin(ten_thousandths / 1e4, 1);
}

static swv_auto_tangent_flags auto_options(uint64_t flags)
{
    return (flags & AUTO_CLAMP ? SWV_AUTO_TANGENT_CLAMP : 0U) |
           (flags & AUTO_TIME_INDEPENDENT ? SWV_AUTO_TANGENT_TIME_INDEPENDENT : 0U) |
           (flags & AUTO_PROGRESSIVE ? SWV_AUTO_TANGENT_PROGRESSIVE : 0U);
}

static void set_cubic(swv_curve_key_d *keys, size_t count, size_t index, const attributes *run)
{
    swv_curve_key_d *key = &keys[index], *next = key + 1;
    const word *data = run->data;
    key->interpolation = SWV_INTERPOLATION_CUBIC;
    if (run->flags & HAS_RIGHT_WEIGHT)
        key->right_weight = to_weight(data[2].bits & UINT16_MAX);
    if (run->flags & TANGENT_TCB) {
        swv_curve_set_tcb_slopes_d(keys, count, index, (double)data[0].real, (double)data[1].real,
                                   (double)data[2].real);
        return;
    }
    if (run->flags & HAS_NEXT_WEIGHT)
        next->left_weight = to_weight(data[2].bits >> 16);
    key->right_slope = (double)data[0].real;
    next->left_slope = (double)data[1].real;
    /* An automatic key's stored slopes are its biases, in percent. */
    if (!(run->flags & TANGENT_USER))
        swv_curve_set_auto_slopes_d(keys, count, index, auto_options(run->flags),
                                    -key->left_slope / 100, key->right_slope / 100);
}

static void set_segment(swv_curve_key_d *keys, size_t count, size_t index, const attributes *run)
{
    if (run->flags & CONSTANT)
        keys[index].interpolation =
            run->flags & CONSTANT_NEXT ? SWV_INTERPOLATION_STEP_NEXT : SWV_INTERPOLATION_STEP;
    else if (run->flags & CUBIC)
        set_cubic(keys, count, index, run);
    else
        swvi_fbx_set_linear_slopes(keys, count, index);
}

static swv_status set_segments(swv_curve_key_d *keys, const fbx_array *arrays,
                               const fbx_curve_source *source)
{
    const size_t count = arrays[TIMES].count;
    const int64_t *flags = arrays[FLAGS].items;
    const int32_t *lengths = arrays[RUN_LENGTHS].items;
    const double *data = arrays[DATA].items;
    size_t index = 0;
    for (size_t i = 0; i < arrays[FLAGS].count; i++, data += DATA_PER_RUN) {
        const attributes run = {(uint64_t)flags[i],
                                {to_word(data[0], source->file), to_word(data[1], source->file),
                                 to_word(data[2], source->file)}};
        for (int32_t left = lengths[i]; left > 0 && index < count; left--)
            set_segment(keys, count, index++, &run);
    }
    if (index < count)
        return swvi_fbx_fail_curve(source, SWV_ERR_FORMAT,
                                   "KeyAttrRefCount covers fewer keys than KeyTime has");
    return SWV_OK;
}

static swv_status read_arrays(fbx_array *arrays, swvi_arena *arena, const fbx_curve_source *source)
{
    static const struct {
        const char *name;
        fbx_item_type type;
    } wanted[ARRAY_COUNT] = {[TIMES] = {"KeyTime", FBX_ITEM_INT64},
                             [VALUES] = {"KeyValueFloat", FBX_ITEM_DOUBLE},
                             [FLAGS] = {"KeyAttrFlags", FBX_ITEM_INT64},
                             [DATA] = {"KeyAttrDataFloat", FBX_ITEM_DOUBLE},
                             [RUN_LENGTHS] = {"KeyAttrRefCount", FBX_ITEM_INT32}};
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        SWVI_TRY(swvi_fbx_read_array(&arrays[i], arena, source->file,
                                     swvi_fbx_child(source->record, wanted[i].name),
                                     wanted[i].type));
    if (arrays[TIMES].count != arrays[VALUES].count)
        return swvi_fbx_fail_curve(source, SWV_ERR_FORMAT,
                                   "KeyTime and KeyValueFloat differ in length");
    if (arrays[FLAGS].count != arrays[RUN_LENGTHS].count ||
        arrays[FLAGS].count != arrays[DATA].count / DATA_PER_RUN)
        return swvi_fbx_fail_curve(
            source, SWV_ERR_FORMAT,
            "the lengths of KeyAttrFlags, KeyAttrDataFloat and KeyAttrRefCount do not match");
    return SWV_OK;
}

static swv_status decode(swv_curve_d *out, swvi_arena *arena, const fbx_curve_source *source)
{
    fbx_array arrays[ARRAY_COUNT];
    SWVI_TRY(read_arrays(arrays, arena, source));
    const size_t count = arrays[TIMES].count;
    swv_curve_key_d *keys = swvi_fbx_new_keys(source, count);
    if (!keys)
        return SWV_ERR_MEMORY;
    const int64_t *ticks = arrays[TIMES].items;
    const double *values = arrays[VALUES].items;
    for (size_t i = 0; i < count; i++) {
        keys[i].time = (double)ticks[i] / source->ticks_per_second;
        keys[i].value = values[i];
    }
    SWVI_TRY(set_segments(keys, arrays, source));
    return swvi_fbx_finish_curve(out, source, keys, count);
}

swv_status swvi_fbx_read_curve(swv_curve_d *out, const fbx_curve_source *source)
{
    swvi_arena arrays = {.heap = source->file->build->scratch.heap};
    const swv_status status = decode(out, &arrays, source);
    swvi_arena_release(&arrays);
    return status;
}
