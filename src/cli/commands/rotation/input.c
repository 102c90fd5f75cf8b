#include "cli/commands/rotation/input.h"

#include <math.h>
#include <stdio.h>

#include <swivel/mat3.h>
#include <swivel/mat4.h>
#include <swivel/quat.h>
#include <swivel/rotation.h>
#include <swivel/trs.h>

#include "cli/commands/rotation/numbers.h"
#include "cli/options/suggest.h"
#include "cli/output/report.h"
#include "math/names.h"
#include "math/vector/packed.h"

/* Numbers that were rounded to six digits stay below this. */
static const double visible_error = 1e-5;

typedef struct request {
    cli_numbers numbers;
    cli_rotation_reading reading;
} request;

static bool refuse(const char *message)
{
    cli_fail("%s", message);
    return false;
}

#define WARN(rotation, ...)                                                                        \
    snprintf((rotation)->warnings[(rotation)->warning_count++], CLI_ROTATION_WARNING_SIZE,         \
             __VA_ARGS__)

static swv_vec3_d first_three(const request *in)
{
    return (swv_vec3_d){in->numbers.values[0], in->numbers.values[1], in->numbers.values[2]};
}

static bool accept_quat(cli_rotation *out, swv_quat_d q)
{
    const double length = hypot(hypot(q.x, q.y), hypot(q.z, q.w));
    if (length == 0)
        return refuse("the zero quaternion is no rotation; the one that turns nothing has w = 1");
    if (fabs(length - 1) > visible_error)
        WARN(out, "the quaternion has length %g, not 1; it was normalised", length);
    out->quat = swv_quat_normalize_d(q);
    return true;
}

static bool read_quat_wxyz(cli_rotation *out, const request *in)
{
    const double *v = in->numbers.values;
    out->read_as =
        in->numbers.labels[0] ? "a quaternion, by its labels" : "a quaternion with w first";
    return accept_quat(out, (swv_quat_d){v[1], v[2], v[3], v[0]});
}

static bool read_quat(cli_rotation *out, const request *in)
{
    if (in->numbers.dialect->has_w_first && !in->numbers.labels[0])
        return read_quat_wxyz(out, in);
    out->read_as =
        in->numbers.labels[0] ? "a quaternion, by its labels" : "a quaternion with w last";
    return accept_quat(out, quat_at(in->numbers.values));
}

/* In its own axes, Unreal rolls about -x, then pitches about -y, then yaws about z. */
static bool read_euler(cli_rotation *out, const request *in)
{
    const swv_euler_order order = in->reading.order;
    if (order == CLI_NO_ORDER)
        return refuse("Euler angles need --order, such as extrinsic-xyz (FBX, Blender), "
                      "intrinsic-xyz (three.js) or intrinsic-yxz (Babylon.js, Unity)");
    const double sign = in->numbers.dialect->is_rotator ? -1 : 1;
    const swv_vec3_d angles = swv_vec3_mul_d(first_three(in), (swv_vec3_d){sign, sign, 1});
    out->order = order;
    out->read_as = sign < 0              ? "Unreal's pitch, yaw and roll"
                   : in->reading.radians ? "Euler angles in radians"
                                         : "Euler angles in degrees";
    out->quat = in->reading.radians ? swv_quat_from_euler_d(angles, order)
                                    : swv_quat_from_euler_deg_d(angles, order);
    return true;
}

static swv_quat_d turn_about(const request *in, double angle)
{
    return in->reading.radians ? swv_quat_from_axis_angle_d(first_three(in), angle)
                               : swv_quat_from_axis_angle_deg_d(first_three(in), angle);
}

static bool read_axis_angle(cli_rotation *out, const request *in)
{
    const double length = swv_vec3_length_d(first_three(in)), angle = in->numbers.values[3];
    if (length == 0 && angle != 0)
        return refuse("the axis is zero; give its x, y and z, and then the angle");
    if (length != 0 && fabs(length - 1) > visible_error)
        WARN(out, "the axis has length %g, not 1; it was normalised", length);
    out->read_as =
        in->reading.radians ? "an axis and an angle in radians" : "an axis and an angle in degrees";
    out->quat = turn_about(in, angle);
    return true;
}

static bool read_rotation_vector(cli_rotation *out, const request *in)
{
    const double angle = swv_vec3_length_d(first_three(in));
    if (!isfinite(angle))
        return refuse("the length of the rotation vector overflows");
    out->read_as =
        in->reading.radians ? "a rotation vector in radians" : "a rotation vector in degrees";
    out->quat = turn_about(in, angle);
    return true;
}

static swv_mat4_d matrix_of(const request *in)
{
    const size_t count = in->numbers.count;
    const size_t side = count == 9 || (count == 12 && in->reading.column_major) ? 3 : 4;
    swv_mat4_d m = swv_mat4_identity_d();
    for (size_t i = 0; i < count; i++)
        m.m[4 * (i / side) + i % side] = in->numbers.values[i];
    return in->reading.column_major ? m : swv_mat4_transpose_d(&m);
}

static bool is_affine(const swv_mat4_d *m)
{
    return fabs(m->m[3]) + fabs(m->m[7]) + fabs(m->m[11]) + fabs(m->m[15] - 1) <= visible_error;
}

static bool check_affine(const swv_mat4_d *m, bool column_major)
{
    if (is_affine(m))
        return true;
    const swv_mat4_d transposed = swv_mat4_transpose_d(m);
    if (!is_affine(&transposed))
        return refuse("the matrix is projective: its bottom row is not 0 0 0 1");
    cli_fail("the matrix has its translation in the bottom row; %s --column-major",
             column_major ? "leave out" : "add");
    return false;
}

static void warn_of_dropped_parts(cli_rotation *out, const swv_trs_d *trs, double shear)
{
    const swv_vec3_d s = trs->scale, t = trs->translation;
    if (fmax(fabs(s.x - 1), fmax(fabs(s.y - 1), fabs(s.z - 1))) > visible_error)
        WARN(out, "the matrix is no pure rotation: its scale (%g, %g, %g) was dropped", s.x, s.y,
             s.z);
    if (shear > visible_error)
        WARN(out, "the matrix has shear, %.2g of its size; this is the nearest rotation", shear);
    if (swv_vec3_length_d(t) != 0)
        WARN(out, "the matrix's translation (%g, %g, %g) was dropped", t.x, t.y, t.z);
}

static bool read_matrix(cli_rotation *out, const request *in)
{
    const swv_mat4_d m = matrix_of(in);
    if (!check_affine(&m, in->reading.column_major))
        return false;
    swv_mat3_d linear = swv_mat3_from_mat4_d(&m);
    if (swv_mat3_inverse_d(&linear, &linear) != SWV_OK)
        return refuse("the matrix is no rotation: it flattens space");
    double shear = 0;
    const swv_trs_d trs = swv_mat4_to_trs_d(&m, SWV_MIRROR_NONE, &shear);
    if (trs.scale.x < 0)
        return refuse("the matrix is no rotation: it mirrors (its determinant is negative)");
    warn_of_dropped_parts(out, &trs, shear);
    out->read_as = in->reading.column_major ? "a matrix, column by column" : "a matrix, row by row";
    out->quat = trs.rotation;
    return true;
}

typedef struct notation {
    const char *name, *alias;
    size_t count;        /* for a matrix, the least */
    const char *numbers; /* for messages */
    const char *labels;
    bool (*read)(cli_rotation *out, const request *in);
} notation;

static const notation notations[] = {
    {"quat", "quaternion", 4, "4 numbers (x y z w)", "xyzw", read_quat},
    {"quat-wxyz", "wxyz", 4, "4 numbers (w x y z)", "wxyz", read_quat_wxyz},
    {"euler", "angles", 3, "3 numbers (x y z)", "xyz", read_euler},
    {"axis-angle", "axisangle", 4, "4 numbers (x y z angle)", "", read_axis_angle},
    {"rotvec", "rotation-vector", 3, "3 numbers (x y z)", "xyz", read_rotation_vector},
    {"matrix", "mat", 9, "9, 12 or 16 numbers", "", read_matrix},
};

static const notation *notation_named(const char *name)
{
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++)
        if (name_is(name, notations[i].name) || name_is(name, notations[i].alias))
            return &notations[i];
    return NULL;
}

static bool refuse_notation(const char *name)
{
    cli_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++)
        cli_suggest(&suggestion, notations[i].name);
    if (suggestion.best)
        cli_fail("unknown notation \"%s\"; did you mean %s?", name, suggestion.best);
    else
        cli_fail("\"%s\" is not a notation; start with quat, quat-wxyz, euler, axis-angle, rotvec "
                 "or matrix",
                 name);
    return false;
}

/* What the text says itself must agree with the options. What its form only suggests yields. */
static bool settle_reading(request *in)
{
    const cli_numbers *text = &in->numbers;
    const cli_dialect *dialect = text->dialect;
    cli_rotation_reading *reading = &in->reading;
    if (text->has_unit[CLI_DEGREES] && text->has_unit[CLI_RADIANS])
        return refuse("the numbers are in both degrees and radians; give them in one");
    if (text->has_unit[reading->radians ? CLI_DEGREES : CLI_RADIANS] &&
        (reading->radians || reading->degrees))
        return refuse(reading->radians ? "a number has a degree sign; leave out --radians"
                                       : "a number is in radians; leave out --degrees");
    reading->radians |=
        text->has_unit[CLI_RADIANS] ||
        (dialect->unit == CLI_RADIANS && !reading->degrees && !text->has_unit[CLI_DEGREES]);
    reading->column_major |= dialect->is_column_major;

    char name[sizeof "extrinsic-xyz"] = "";
    swv_euler_order order = CLI_NO_ORDER;
    if (*text->order && dialect->order_prefix)
        (void)snprintf(name, sizeof name, "%s%s", dialect->order_prefix, text->order);
    else if (*text->order && reading->order == CLI_NO_ORDER)
        return refuse("the order in the text may be about fixed axes (Blender) or moving ones "
                      "(three.js); give --order");
    if (dialect->order && swv_euler_order_parse(&order, *name ? name : dialect->order) != SWV_OK)
        return refuse("the order in the text is no order of Euler angles");
    if ((*name || dialect->is_rotator) && reading->order != CLI_NO_ORDER && reading->order != order)
        return refuse("the text has an order of its own; leave out --order, or give --to-order");
    reading->order = reading->order != CLI_NO_ORDER ? reading->order : order;
    return true;
}

bool cli_read_rotation(cli_rotation *out, char *const *words, size_t word_count,
                       cli_rotation_reading reading)
{
    const notation *named = notation_named(words[0]);
    const char *implied = cli_find_dialect(words, word_count)->notation;
    const bool is_axis = implied && name_is(implied, "axis-angle"); /* in a quaternion's clothes */
    const notation *kind = (named && !is_axis) || !implied ? named : notation_named(implied);
    request in = {.reading = reading};
    if (!kind)
        return refuse_notation(words[0]);
    if (!cli_read_numbers(&in.numbers, words + (named != NULL), word_count - (named != NULL)))
        return false;
    if (in.numbers.count != kind->count &&
        (kind->read != read_matrix || (in.numbers.count != 12 && in.numbers.count != 16))) {
        const bool may_be_decimal =
            in.numbers.has_comma_between_digits && in.numbers.count > kind->count;
        cli_fail("%s takes %s, not %zu%s", kind->name, kind->numbers, in.numbers.count,
                 may_be_decimal ? "; a comma separates numbers, so write decimals with a point"
                                : "");
        return false;
    }
    if (reading.column_major && kind->read != read_matrix)
        return refuse("--column-major is only for a matrix");
    *out = (cli_rotation){.order = reading.order};
    return settle_reading(&in) && cli_order_numbers(&in.numbers, kind->labels) &&
           kind->read(out, &in);
}
