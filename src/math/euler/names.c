/* Euler orders to and from text. */
#include <swivel/euler.h>

#include "math/euler/orders.h"
#include "math/names.h"

#define NAMES_OF(kind)                                                                             \
    kind "xyz", kind "xzy", kind "yzx", kind "yxz", kind "zxy", kind "zyx", kind "xyx",            \
        kind "xzx", kind "yzy", kind "yxy", kind "zxz", kind "zyz"

static const char *const NAMES[SWV_EULER_ORDER_COUNT] = {NAMES_OF("extrinsic-"),
                                                         NAMES_OF("intrinsic-")};
static const char *const LETTERS[] = {NAMES_OF("")};

enum { NONE = -1, EXTRINSIC = SWV_EXTRINSIC_XYZ, INTRINSIC = SWV_INTRINSIC_XYZ };

typedef struct {
    const char *name;
    swv_euler_order letters_from; /* the order that "NAME-xyz" means */
    swv_euler_order alone;        /* the order that "NAME" means */
} convention;

static const convention CONVENTIONS[] = {
    {"extrinsic", EXTRINSIC, NONE},
    {"intrinsic", INTRINSIC, NONE},
    {"fbx", EXTRINSIC, SWV_EXTRINSIC_XYZ},
    {"maya", EXTRINSIC, SWV_EXTRINSIC_XYZ},
    {"max", EXTRINSIC, SWV_EXTRINSIC_XYZ},
    {"3dsmax", EXTRINSIC, SWV_EXTRINSIC_XYZ},
    {"3ds-max", EXTRINSIC, SWV_EXTRINSIC_XYZ},
    {"blender", EXTRINSIC, SWV_EXTRINSIC_XYZ},
    {"ros", NONE, SWV_EXTRINSIC_XYZ},
    {"usd", NONE, SWV_EXTRINSIC_XYZ},
    {"three", INTRINSIC, SWV_INTRINSIC_XYZ},
    {"threejs", INTRINSIC, SWV_INTRINSIC_XYZ},
    {"three.js", INTRINSIC, SWV_INTRINSIC_XYZ},
    {"babylon", INTRINSIC, SWV_INTRINSIC_YXZ},
    {"babylonjs", INTRINSIC, SWV_INTRINSIC_YXZ},
    {"babylon.js", INTRINSIC, SWV_INTRINSIC_YXZ},
    {"rebel", INTRINSIC, SWV_INTRINSIC_YXZ},
    {"rebel-engine", INTRINSIC, SWV_INTRINSIC_YXZ},
    {"godot", INTRINSIC, SWV_INTRINSIC_YXZ},
    {"unity", NONE, SWV_INTRINSIC_YXZ},
};

static int find_letters(const char *text)
{
    for (int i = 0; i < (int)(sizeof LETTERS / sizeof *LETTERS); i++) {
        if (name_is(text, LETTERS[i]))
            return i;
    }
    return NONE;
}

static swv_euler_order order_in(const convention *tool, const char *text)
{
    const char *rest = name_after(text, tool->name);
    if (!rest)
        return NONE;
    if (!*rest)
        return tool->alone;
    const int letters = name_fold(*rest) == '-' ? find_letters(rest + 1) : NONE;
    return letters == NONE || tool->letters_from == NONE ? NONE : tool->letters_from + letters;
}

swv_status swv_euler_order_parse(swv_euler_order *out, const char *text)
{
    if (!out || !text)
        return SWV_ERR_ARGUMENT;
    for (size_t i = 0; i < sizeof CONVENTIONS / sizeof *CONVENTIONS; i++) {
        const swv_euler_order order = order_in(&CONVENTIONS[i], text);
        if (order != NONE) {
            *out = order;
            return SWV_OK;
        }
    }
    return find_letters(text) != NONE ? SWV_ERR_AMBIGUOUS : SWV_ERR_NOT_FOUND;
}

const char *swv_euler_order_name(swv_euler_order order)
{
    return euler_order_is_valid(order) ? NAMES[order] : NULL;
}
