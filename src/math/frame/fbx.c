/* Frames to and from the numbers of FBX's GlobalSettings. */
#include <swivel/frame.h>

#include <math.h>

#include "math/frame/axes.h"

static swv_axis to_axis(int32_t index, int32_t sign)
{
    return index >= 0 && index < 3 && sign != 0 ? axis_from(index, sign) : -1;
}

static bool is_near(double value, double target)
{
    return fabs(value / target - 1) <= 1e-6;
}

/* Exporters that work in float store a metre as 99.9999977 centimetres. */
static double to_meters(double centimeters)
{
    static const double INCH_FOOT_YARD[] = {0.0254, 0.3048, 0.9144};
    const double meters = centimeters / 100;
    if (!isnormal(meters) || meters < 0)
        return meters;
    for (size_t i = 0; i < sizeof INCH_FOOT_YARD / sizeof *INCH_FOOT_YARD; i++)
        if (is_near(meters, INCH_FOOT_YARD[i]))
            return INCH_FOOT_YARD[i];
    const double exponent = round(log10(meters)), whole = pow(10, fabs(exponent));
    const double power_of_ten = exponent < 0 ? 1 / whole : whole; /* MinGW's pow misses 0.01 */
    return is_near(meters, power_of_ten) ? power_of_ten : meters;
}

swv_status swv_frame_from_fbx(swv_frame *out, const swv_fbx_settings *settings)
{
    if (!out || !settings)
        return SWV_ERR_ARGUMENT;
    const swv_frame frame = {to_axis(settings->coord_axis, settings->coord_axis_sign),
                             to_axis(settings->up_axis, settings->up_axis_sign),
                             to_axis(settings->front_axis, settings->front_axis_sign),
                             to_meters(settings->unit_scale_factor)};
    const swv_status status = swv_frame_check(frame);
    if (status == SWV_OK)
        *out = frame;
    return status;
}

swv_status swv_frame_to_fbx(swv_fbx_settings *out, swv_frame frame)
{
    const swv_frame centimeters = swv_frame_or((swv_frame){.unit_meters = 0.01}, frame);
    swv_frame_change change;
    const swv_status status =
        out ? swv_frame_change_between(&change, frame, centimeters) : SWV_ERR_ARGUMENT;
    if (status != SWV_OK)
        return status;
    *out = (swv_fbx_settings){.coord_axis = axis_index(frame.right),
                              .coord_axis_sign = axis_sign(frame.right),
                              .up_axis = axis_index(frame.up),
                              .up_axis_sign = axis_sign(frame.up),
                              .front_axis = axis_index(frame.front),
                              .front_axis_sign = axis_sign(frame.front),
                              .unit_scale_factor = swv_reframe_length_d(1, &change)};
    return SWV_OK;
}
