/* The frame that files have unless they state another. */
#ifndef SWIVEL_MATH_FRAME_Y_UP_H
#define SWIVEL_MATH_FRAME_Y_UP_H

#include <swivel/frame.h>

/* +x right, +y up and +z front: the axes of glTF, and of an FBX file that states none. */
static inline swv_frame frame_y_up(double unit_meters)
{
    return (swv_frame){SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, unit_meters};
}

#endif
