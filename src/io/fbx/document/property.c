#include "io/fbx/document/property.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { CAUSE_SIZE = 160 };

const fbx_record *swvi_fbx_property_list(const fbx_record *holder)
{
    const fbx_record *list = swvi_fbx_child(holder, "Properties70");
    return list ? list : swvi_fbx_child(holder, "Properties60");
}

void swvi_fbx_find_properties(const fbx_properties *properties, const fbx_record *holder)
{
    const fbx_record *list = swvi_fbx_property_list(holder);
    for (const fbx_record *record = fbx_first_child(list); record; record = record->next) {
        const swvi_text name = swvi_fbx_first_value(properties->file, record).text;
        for (size_t i = 0; i < properties->count; i++) {
            if (swvi_text_equal(name, properties->names[i])) {
                properties->found[i] = record;
                break;
            }
        }
    }
}

static swv_status fail_property(const fbx_properties *properties, size_t index, swv_status status,
                                const char *cause)
{
    swvi_report *report = &properties->file->build->report;
    const char *place = properties->found[index]->name.data;
    const swvi_text name = properties->names[index];
    if (!properties->owner_name)
        return swvi_fail(report, status, place, "%s: %.*s %s", properties->owner_kind,
                         SWVI_SHOW(name), cause);
    return swvi_fail(report, status, place, "%s \"%.*s\": %.*s %s", properties->owner_kind,
                     SWVI_SHOW_STRING(properties->owner_name), SWVI_SHOW(name), cause);
}

/* Skips the name, types and flags: three or four strings, depending on the version. */
static fbx_value first_datum(fbx_cursor *cursor)
{
    enum { MOST_LABELS = 4 };
    fbx_value value = swvi_fbx_next_value(cursor);
    for (int i = 0; i < MOST_LABELS && value.type == FBX_STRING; i++)
        value = swvi_fbx_next_value(cursor);
    return value;
}

static swv_status fail_number(const fbx_properties *properties, size_t index,
                              const fbx_value *value)
{
    if (value->type == FBX_NO_VALUE)
        return fail_property(properties, index, SWV_ERR_FORMAT, "has too few numbers");
    if (value->type == FBX_REAL)
        return fail_property(properties, index, SWV_ERR_NOT_FINITE,
                             isnan(value->real) ? "is not finite: it holds NaN"
                                                : "is not finite: it holds an infinity");
    char cause[CAUSE_SIZE];
    (void)snprintf(cause, sizeof cause, "holds \"%.*s\", expected a number",
                   SWVI_SHOW(value->text));
    return fail_property(properties, index, SWV_ERR_FORMAT, cause);
}

static bool is_bare_letter(const fbx_value *value)
{
    return value->type == FBX_INTEGER && value->text.size == 1 && value->integer > 9;
}

swv_status swvi_fbx_property_reals(double *out, size_t count, const fbx_properties *properties,
                                   size_t index)
{
    if (!properties->found[index])
        return SWV_OK;
    fbx_cursor cursor = swvi_fbx_values(properties->file, properties->found[index]);
    fbx_value value = first_datum(&cursor);
    for (size_t i = 0; i < count; i++, value = swvi_fbx_next_value(&cursor)) {
        if (!fbx_is_number(&value) || is_bare_letter(&value) || !isfinite(value.real))
            return fail_number(properties, index, &value);
        out[i] = value.real;
    }
    /* "1,5,0,0" would silently be the wrong vector, and "2,54" the wrong unit. A single number may
     * be followed by a pair: its least and greatest value. */
    if (fbx_is_number(&value) && (count > 1 || swvi_fbx_count_values(cursor) == 0))
        return fail_property(properties, index, SWV_ERR_FORMAT,
                             "has too many numbers; was it written with decimal commas?");
    return SWV_OK;
}

swv_status swvi_fbx_property_vector(swv_vec3_d *out, const fbx_properties *properties, size_t index)
{
    double parts[] = {out->x, out->y, out->z};
    SWVI_TRY(swvi_fbx_property_reals(parts, 3, properties, index));
    *out = (swv_vec3_d){parts[0], parts[1], parts[2]};
    return SWV_OK;
}

static bool is_true(const fbx_value *value)
{
    return value->real != 0 && value->integer != 'N' && value->integer != 'F';
}

bool swvi_fbx_property_is_on(const fbx_properties *properties, size_t index)
{
    fbx_cursor cursor = swvi_fbx_values(properties->file, properties->found[index]);
    const fbx_value value = first_datum(&cursor);
    return fbx_is_number(&value) && isfinite(value.real) && is_true(&value);
}

double swvi_fbx_property_number(const fbx_properties *properties, size_t index)
{
    fbx_cursor cursor = swvi_fbx_values(properties->file, properties->found[index]);
    const fbx_value value = first_datum(&cursor);
    return fbx_is_number(&value) && !is_bare_letter(&value) ? value.real : (double)NAN;
}

size_t swvi_fbx_property_numbers(double *out, size_t most, const fbx_file *file,
                                 const fbx_record *record)
{
    fbx_cursor cursor = swvi_fbx_values(file, record);
    size_t count = 0;
    for (fbx_value value = first_datum(&cursor);
         count < most && fbx_is_number(&value) && isfinite(value.real);
         value = swvi_fbx_next_value(&cursor))
        out[count++] = is_bare_letter(&value) ? is_true(&value) : value.real;
    return count;
}

/* It is the last of the strings, after the name, types and flags. */
swvi_text swvi_fbx_property_text(const fbx_properties *properties, size_t index)
{
    fbx_cursor cursor = swvi_fbx_values(properties->file, properties->found[index]);
    swvi_text last = swvi_text_of("");
    for (fbx_value value = swvi_fbx_next_value(&cursor); value.type == FBX_STRING;
         value = swvi_fbx_next_value(&cursor))
        last = value.text;
    return last;
}

swv_status swvi_fbx_property_flag(bool *out, const fbx_properties *properties, size_t index)
{
    if (!properties->found[index])
        return SWV_OK;
    fbx_cursor cursor = swvi_fbx_values(properties->file, properties->found[index]);
    const fbx_value value = first_datum(&cursor);
    if (!fbx_is_number(&value) || !isfinite(value.real))
        return fail_number(properties, index, &value);
    *out = is_true(&value);
    return SWV_OK;
}

swv_status swvi_fbx_property_choice(int32_t *out, int32_t last, const fbx_properties *properties,
                                    size_t index)
{
    double real = *out;
    SWVI_TRY(swvi_fbx_property_reals(&real, 1, properties, index));
    const fbx_value value = fbx_real_value(real);
    int64_t integer = 0;
    if (!swvi_fbx_to_integer(&integer, &value))
        return fail_property(properties, index, SWV_ERR_FORMAT, "is not an integer in range");
    if (integer < 0 || integer > last) {
        char cause[CAUSE_SIZE];
        (void)snprintf(cause, sizeof cause, "is %" PRId64 ", expected 0 to %" PRId32, integer,
                       last);
        return fail_property(properties, index, SWV_ERR_FORMAT, cause);
    }
    *out = (int32_t)integer;
    return SWV_OK;
}
