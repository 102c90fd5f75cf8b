/* The keys of a 6100 Channel: one flat list of times, values, letters and their parameters. */
#include <math.h>

#include "io/fbx/animation/keys.h"
#include "io/fbx/document/value.h"

/* Reads one value ahead, since older exporters leave some letters out. */
typedef struct key_list {
    fbx_cursor cursor;
    fbx_value ahead;
    bool is_malformed;
} key_list;

static double take_number(key_list *list)
{
    const double number = list->ahead.real;
    list->is_malformed |= !fbx_is_number(&list->ahead);
    list->ahead = swvi_fbx_next_value(&list->cursor);
    return number;
}

/* Takes the next value if it is one of these letters, and returns it; else 0. */
static char take_letter(key_list *list, const char *letters)
{
    while (*letters && (list->ahead.type != FBX_INTEGER || list->ahead.integer != *letters))
        letters++;
    if (*letters)
        (void)take_number(list);
    return *letters;
}

static double take_weight(key_list *list)
{
    const double weight = take_number(list);
    return weight < 0 ? 0 : fmin(weight, 1);
}

static void take_weights(swv_curve_key_d *key, key_list *list)
{
    const char which = take_letter(list, "ncarl");
    if (which == 'a' || which == 'r')
        key->right_weight = take_weight(list);
    if (which == 'a' || which == 'l')
        key[1].left_weight = take_weight(list);
}

/* Whether the slopes are automatic. The rare kinds, p, q, t and d, are played as that. */
static bool take_tangents(swv_curve_key_d *key, key_list *list)
{
    const char kind = take_letter(list, "sbapqtd");
    const bool is_given = kind == 's' || kind == 'b';
    list->is_malformed |= kind == 0;
    if (is_given) {
        key->right_slope = take_number(list);
        key[1].left_slope = take_number(list);
    }
    const int pairs = kind == 'p' || kind == 'q';
    for (int unused = 2 * pairs + 3 * (kind == 't') + (kind == 'd'); unused > 0; unused--)
        (void)take_number(list);
    for (int groups = pairs + (kind != 't'); groups > 0; groups--)
        take_weights(key, list);
    return !is_given;
}

/* Whether the key's slopes are automatic. */
static bool take_key(swv_curve_key_d *key, key_list *list, double ticks_per_second)
{
    key->time = take_number(list) / ticks_per_second;
    key->value = take_number(list);
    const char mode = take_letter(list, "LCU");
    list->is_malformed |= mode == 0;
    if (mode == 'C')
        key->interpolation =
            take_letter(list, "sn") == 'n' ? SWV_INTERPOLATION_STEP_NEXT : SWV_INTERPOLATION_STEP;
    if (mode != 'U')
        return false;
    key->interpolation = SWV_INTERPOLATION_CUBIC;
    return take_tangents(key, list);
}

/* For a key whose successor has been read. */
static void set_slopes(swv_curve_key_d *keys, size_t count, size_t index, bool is_auto)
{
    if (is_auto)
        swv_curve_set_auto_slopes_d(
            keys, count, index, SWV_AUTO_TANGENT_TIME_INDEPENDENT | SWV_AUTO_TANGENT_PROGRESSIVE, 0,
            0);
    else if (keys[index].interpolation == SWV_INTERPOLATION_LINEAR)
        swvi_fbx_set_linear_slopes(keys, count, index);
}

swv_status swvi_fbx_read_take_curve(swv_curve_d *out, const fbx_curve_source *source)
{
    enum { FEWEST_BYTES_PER_KEY = 5 };
    const fbx_file *file = source->file;
    const int64_t stated =
        swvi_fbx_first_value(file, swvi_fbx_child(source->record, "KeyCount")).integer;
    key_list list = {.cursor = swvi_fbx_values(file, swvi_fbx_child(source->record, "Key"))};
    if (stated < 0 || stated > (list.cursor.end - list.cursor.at) / FEWEST_BYTES_PER_KEY)
        return swvi_fbx_fail_curve(source, SWV_ERR_FORMAT, "Key does not hold KeyCount keys");
    const size_t count = (size_t)stated;
    swv_curve_key_d *keys = swvi_fbx_new_keys(source, count);
    if (!keys)
        return SWV_ERR_MEMORY;

    list.ahead = swvi_fbx_next_value(&list.cursor);
    bool was_auto = false;
    for (size_t i = 0; i <= count && !list.is_malformed; i++) {
        const bool is_auto = i < count && take_key(&keys[i], &list, source->ticks_per_second);
        if (i > 0)
            set_slopes(keys, count, i - 1, was_auto);
        was_auto = is_auto;
    }
    if (list.is_malformed || list.ahead.type != FBX_NO_VALUE)
        return swvi_fbx_fail_curve(source, SWV_ERR_FORMAT,
                                   "Key does not hold KeyCount keys of known kinds");
    return swvi_fbx_finish_curve(out, source, keys, count);
}
