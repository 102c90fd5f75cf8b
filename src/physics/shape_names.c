#include <swivel/shape.h>

#include "math/names.h"

static const struct {
    const char *name, *folded;
} types[] = {
    [SWV_SHAPE_BOX] = {"box", "box"},
    [SWV_SHAPE_SPHERE] = {"sphere", "sphere"},
    [SWV_SHAPE_CAPSULE] = {"capsule", "capsule"},
    [SWV_SHAPE_CYLINDER] = {"cylinder", "cylinder"},
    [SWV_SHAPE_CONE] = {"cone", "cone"},
    [SWV_SHAPE_CONVEX_HULL] = {"convex_hull", "convex-hull"},
    [SWV_SHAPE_MESH] = {"mesh", "mesh"},
    [SWV_SHAPE_PLANE] = {"plane", "plane"},
};
enum { TYPE_COUNT = sizeof types / sizeof *types };

const char *swv_shape_type_name(swv_shape_type type)
{
    return type >= 0 && type < TYPE_COUNT ? types[type].name : "?";
}

swv_status swv_shape_type_parse(swv_shape_type *out, const char *name)
{
    if (!out || !name)
        return SWV_ERR_ARGUMENT;
    for (swv_shape_type type = 0; type < TYPE_COUNT; type++) {
        if (name_is(name, types[type].folded)) {
            *out = type;
            return SWV_OK;
        }
    }
    return SWV_ERR_NOT_FOUND;
}
