/* Frames, and the change between two. */
#include <swivel/frame.h>

#include <float.h>
#include <math.h>

#include "math/euler/orders.h"
#include "math/frame/axes.h"

static swv_status check_axes(swv_frame frame)
{
    if (!axis_is_valid(frame.right) || !axis_is_valid(frame.up) || !axis_is_valid(frame.front))
        return SWV_ERR_ARGUMENT;
    return axes_determinant(frame.right, frame.up, frame.front) ? SWV_OK : SWV_ERR_DEGENERATE;
}

swv_status swv_frame_check(swv_frame frame)
{
    const swv_status status = check_axes(frame);
    if (status != SWV_OK)
        return status;
    if (!isfinite(frame.unit_meters))
        return SWV_ERR_NOT_FINITE;
    return frame.unit_meters >= DBL_MIN ? SWV_OK : SWV_ERR_ARGUMENT;
}

bool swv_frame_is_right_handed(swv_frame frame)
{
    return check_axes(frame) == SWV_OK && axes_determinant(frame.right, frame.up, frame.front) > 0;
}

swv_frame swv_frame_or(swv_frame frame, swv_frame fallback)
{
    swv_frame result = frame.right || frame.up || frame.front ? frame : fallback;
    result.unit_meters = frame.unit_meters != 0 ? frame.unit_meters : fallback.unit_meters;
    return result;
}

/* 0 where the unit is not a whole number of micrometres, as all customary ones are. */
static double whole_micrometers(double meters)
{
    const double exact = meters * 1e6, whole = round(exact);
    return whole < 1e15 && fabs(exact - whole) <= 2 * DBL_EPSILON * whole ? whole : 0;
}

static double greatest_common_divisor(double a, double b)
{
    while (b > 0) {
        const double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

/* A fraction pays only while its terms are exact in float and leave a length room to grow. */
static void set_ratio(swv_frame_change *change, double from_meters, double to_meters)
{
    const double largest_term = 1e7;
    const double from = whole_micrometers(from_meters), to = whole_micrometers(to_meters);
    const double common = from > 0 && to > 0 ? greatest_common_divisor(from, to) : 0;
    const bool is_fraction = common > 0 && fmax(from, to) <= largest_term * common;
    change->multiplier = is_fraction ? from / common : from_meters / to_meters;
    change->divisor = is_fraction ? to / common : 1;
}

static void set_source(swv_frame_change *change, swv_axis from, swv_axis to)
{
    change->source[axis_index(to)] = axis_from(axis_index(from), axis_sign(from) * axis_sign(to));
}

swv_status swv_frame_change_between(swv_frame_change *out, swv_frame from, swv_frame to)
{
    swv_status status = out ? swv_frame_check(from) : SWV_ERR_ARGUMENT;
    if (status == SWV_OK)
        status = swv_frame_check(to);
    if (status != SWV_OK)
        return status;
    if (!isnormal(from.unit_meters / to.unit_meters))
        return SWV_ERR_NOT_FINITE;
    set_source(out, from.right, to.right);
    set_source(out, from.up, to.up);
    set_source(out, from.front, to.front);
    set_ratio(out, from.unit_meters, to.unit_meters);
    return SWV_OK;
}

swv_frame_change swv_frame_change_inverse(const swv_frame_change *change)
{
    swv_frame_change inverse = {.multiplier = change->divisor, .divisor = change->multiplier};
    for (int i = 0; i < 3; i++)
        set_source(&inverse, axis_from(i, 1), change->source[i]);
    return inverse;
}

bool swv_frame_change_flips_winding(const swv_frame_change *change)
{
    return change_determinant(change) < 0;
}

swv_axis swv_reframe_axis(swv_axis axis, const swv_frame_change *change)
{
    for (int i = 0; i < 3 && axis_is_valid(axis); i++)
        if (axis_index(change->source[i]) == axis_index(axis))
            return axis_from(i, axis_sign(axis) * axis_sign(change->source[i]));
    return axis;
}

static int new_index(int old_index, const swv_frame_change *change)
{
    return axis_index(swv_reframe_axis(axis_from(old_index, 1), change));
}

swv_euler_order swv_reframe_euler_order(swv_euler_order order, const swv_frame_change *change)
{
    if (!euler_order_is_valid(order))
        return order;
    const euler_axes old = euler_axes_of(order);
    const int first = new_index(old.first, change), middle = new_index(old.middle, change),
              last = new_index(old.last, change);
    for (swv_euler_order found = 0; found < SWV_EULER_ORDER_COUNT; found++) {
        const euler_axes axes = euler_axes_of(found);
        if (axes.first == first && axes.middle == middle && axes.last == last &&
            axes.intrinsic == old.intrinsic)
            return found;
    }
    return order;
}
