#include "support/orders.h"

#include "support/test.h"

#include <string.h>

static const char *const spellings[ORDER_COUNT] = {
    [SWV_EXTRINSIC_XYZ] = "xyz", [SWV_EXTRINSIC_XZY] = "xzy", [SWV_EXTRINSIC_YZX] = "yzx",
    [SWV_EXTRINSIC_YXZ] = "yxz", [SWV_EXTRINSIC_ZXY] = "zxy", [SWV_EXTRINSIC_ZYX] = "zyx",
    [SWV_EXTRINSIC_XYX] = "xyx", [SWV_EXTRINSIC_XZX] = "xzx", [SWV_EXTRINSIC_YZY] = "yzy",
    [SWV_EXTRINSIC_YXY] = "yxy", [SWV_EXTRINSIC_ZXZ] = "zxz", [SWV_EXTRINSIC_ZYZ] = "zyz",
    [SWV_INTRINSIC_XYZ] = "XYZ", [SWV_INTRINSIC_XZY] = "XZY", [SWV_INTRINSIC_YZX] = "YZX",
    [SWV_INTRINSIC_YXZ] = "YXZ", [SWV_INTRINSIC_ZXY] = "ZXY", [SWV_INTRINSIC_ZYX] = "ZYX",
    [SWV_INTRINSIC_XYX] = "XYX", [SWV_INTRINSIC_XZX] = "XZX", [SWV_INTRINSIC_YZY] = "YZY",
    [SWV_INTRINSIC_YXY] = "YXY", [SWV_INTRINSIC_ZXZ] = "ZXZ", [SWV_INTRINSIC_ZYZ] = "ZYZ",
};

const char *order_letters(swv_euler_order order)
{
    REQUIRE(order >= 0 && order < ORDER_COUNT, "no order has the value %d", order);
    return spellings[order];
}

swv_euler_order order_from_letters(const char *letters)
{
    swv_euler_order order = 0;
    while (order < ORDER_COUNT && strcmp(spellings[order], letters) != 0)
        order++;
    REQUIRE(order < ORDER_COUNT, "no order is spelled %s", letters);
    return order;
}
