#include <swivel/keys.h>

size_t swv_track_width(swv_track_kind kind)
{
    switch (kind) {
    case SWV_TRACK_TRANSLATION:
    case SWV_TRACK_SCALE:
        return 3;
    case SWV_TRACK_ROTATION:
        return 4;
    case SWV_TRACK_WEIGHT:
        return 1;
    default:
        return 0;
    }
}
