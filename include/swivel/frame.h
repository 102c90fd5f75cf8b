/** @file
 *  Frames: which way a scene's axes point, and how long its unit is. */
#ifndef SWIVEL_FRAME_H
#define SWIVEL_FRAME_H

#include "types.h"

SWV_BEGIN_DECLS

/** A signed coordinate axis. */
typedef int32_t swv_axis;
enum {
    SWV_AXIS_POS_X = 0,
    SWV_AXIS_NEG_X = 1,
    SWV_AXIS_POS_Y = 2,
    SWV_AXIS_NEG_Y = 3,
    SWV_AXIS_POS_Z = 4,
    SWV_AXIS_NEG_Z = 5
};

/** The axes as a viewer sees them who looks the model in the face, and the unit of length.
 *  front points towards that viewer; right x up = front in a right-handed frame. */
typedef struct swv_frame {
    swv_axis right, up, front;
    double unit_meters;
} swv_frame;

/** "+x" to "-z", or "?" for a value that is no axis. The text is static. */
SWV_API const char *swv_axis_name(swv_axis axis);

SWV_END_DECLS

#endif
