/* What the formulas need to know about each of the 24 Euler orders. */
#ifndef SWIVEL_MATH_EULER_ORDERS_H
#define SWIVEL_MATH_EULER_ORDERS_H

#include <swivel/euler.h>

/* X(order, i, j, k, intrinsic): the axes, from 0 to 2, in the order of the name's letters. */
#define EULER_ORDERS_OF(X, kind, intrinsic)                                                        \
    X(kind##_XYZ, 0, 1, 2, intrinsic)                                                              \
    X(kind##_XZY, 0, 2, 1, intrinsic)                                                              \
    X(kind##_YZX, 1, 2, 0, intrinsic)                                                              \
    X(kind##_YXZ, 1, 0, 2, intrinsic)                                                              \
    X(kind##_ZXY, 2, 0, 1, intrinsic)                                                              \
    X(kind##_ZYX, 2, 1, 0, intrinsic)                                                              \
    X(kind##_XYX, 0, 1, 0, intrinsic)                                                              \
    X(kind##_XZX, 0, 2, 0, intrinsic)                                                              \
    X(kind##_YZY, 1, 2, 1, intrinsic)                                                              \
    X(kind##_YXY, 1, 0, 1, intrinsic)                                                              \
    X(kind##_ZXZ, 2, 0, 2, intrinsic)                                                              \
    X(kind##_ZYZ, 2, 1, 2, intrinsic)
#define EULER_ORDERS(X) EULER_ORDERS_OF(X, SWV_EXTRINSIC, 0) EULER_ORDERS_OF(X, SWV_INTRINSIC, 1)

/* +1 where axis j follows axis i in the cycle x, y, z, and -1 where it goes before. */
#define EULER_PARITY(i, j) ((j) == ((i) + 1) % 3 ? 1 : -1)

typedef struct {
    int first, middle, last; /* as in the name; first == last with a repeated axis */
    bool intrinsic;
} euler_axes;

static inline bool euler_order_is_valid(swv_euler_order order)
{
    return order >= 0 && order < SWV_EULER_ORDER_COUNT;
}

/* order must be valid. */
static inline euler_axes euler_axes_of(swv_euler_order order)
{
#define EULER_AXES(name, i, j, k, intrinsic) [name] = {i, j, k, intrinsic},
    static const euler_axes AXES[] = {EULER_ORDERS(EULER_AXES)};
#undef EULER_AXES
    return AXES[order];
}

#endif
