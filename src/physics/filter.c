#include <swivel/body.h>

bool swv_filters_collide(swv_collision_filter a, swv_collision_filter b)
{
    return (a.groups & b.masks) != 0 && (b.groups & a.masks) != 0;
}
