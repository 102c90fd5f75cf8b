#include <swivel/frame.h>

const char *swv_axis_name(swv_axis axis)
{
    static const char *const NAMES[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    return axis >= SWV_AXIS_POS_X && axis <= SWV_AXIS_NEG_Z ? NAMES[axis] : "?";
}
