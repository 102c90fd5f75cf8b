/* Everything that the core says or reads as text. */
#include "support/orders.h"
#include "support/test.h"

#include <swivel/swivel.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { UNTOUCHED = -7 };

static void assert_parses(const char *text, swv_euler_order expected)
{
    swv_euler_order order = UNTOUCHED;
    const swv_status status = swv_euler_order_parse(&order, text);
    ck_assert_msg(status == SWV_OK && order == expected, "\"%s\" gives order %d, status %d", text,
                  order, status);
}

static void assert_refused(const char *text, swv_status expected)
{
    swv_euler_order order = UNTOUCHED;
    const swv_status status = swv_euler_order_parse(&order, text);
    ck_assert_msg(status == expected && order == UNTOUCHED, "\"%s\" gives order %d, status %d",
                  text ? text : "NULL", order, status);
}

TEST_LOOP(every_order_has_a_name_that_parses, 0, ORDER_COUNT)
{
    const char *letters = order_letters(_i);
    char name[32];
    snprintf(name, sizeof name, "%s-%c%c%c", isupper(letters[0]) ? "intrinsic" : "extrinsic",
             tolower(letters[0]), tolower(letters[1]), tolower(letters[2]));
    ck_assert_str_eq(swv_euler_order_name(_i), name);
    assert_parses(name, _i);
    for (char *c = name; *c; c++)
        *c = (char)toupper(*c);
    assert_parses(name, _i);
    assert_refused(letters, SWV_ERR_AMBIGUOUS);
}

TEST(invalid_order_has_no_name)
{
    ck_assert_ptr_null(swv_euler_order_name(-1));
    ck_assert_ptr_null(swv_euler_order_name(SWV_EULER_ORDER_COUNT));
}

TEST(first_orders_are_those_of_fbx)
{
    static const char *const names[] = {"fbx-xyz", "fbx-xzy", "fbx-yzx",
                                        "fbx-yxz", "fbx-zxy", "fbx-zyx"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_parses(names[i], (swv_euler_order)i);
}

TEST(tools_name_orders_in_their_own_way)
{
    assert_parses("Babylon", SWV_INTRINSIC_YXZ);
    assert_parses("godot", SWV_INTRINSIC_YXZ);
    assert_parses("three", SWV_INTRINSIC_XYZ);
    assert_parses("threejs-zyx", SWV_INTRINSIC_ZYX);
    assert_parses("fbx", SWV_EXTRINSIC_XYZ);
    assert_parses("Blender ZXY", SWV_EXTRINSIC_ZXY);
    assert_parses("maya_yzx", SWV_EXTRINSIC_YZX);
    assert_parses("max-xzy", SWV_EXTRINSIC_XZY);
    assert_parses("ros", SWV_EXTRINSIC_XYZ);
    assert_parses("usd", SWV_EXTRINSIC_XYZ);
    assert_parses("3dsmax", SWV_EXTRINSIC_XYZ);
    assert_parses("3ds Max ZYX", SWV_EXTRINSIC_ZYX);
    assert_parses("three.js", SWV_INTRINSIC_XYZ);
    assert_parses("Babylon.js", SWV_INTRINSIC_YXZ);
    assert_parses("babylonjs-xyz", SWV_INTRINSIC_XYZ);
    assert_parses("rebel", SWV_INTRINSIC_YXZ);
    assert_parses("Rebel Engine", SWV_INTRINSIC_YXZ);
}

TEST(other_text_is_no_order)
{
    static const char *const texts[] = {
        "",
        "-",
        "intrinsic",
        "intrinsic-",
        "intrinsic-xy",
        "intrinsic-xxy",
        "extrinsic-xyy",
        "extrinsic-xyzx",
        "extrinsic-abc",
        "-xyz",
        "fb-xyz",
        "babylonian",
        "\xC3\xA9-xyz",
        "extrinsic-xyz-and-then-much-more-text-than-any-name-of-an-order-could-ever-need"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_refused(texts[i], SWV_ERR_NOT_FOUND);
    assert_refused(NULL, SWV_ERR_ARGUMENT);
}

TEST(every_status_has_its_own_text)
{
    ck_assert_ptr_nonnull(swv_status_text(INT32_MAX));
    for (swv_status status = SWV_OK; status <= SWV_ERR_CANCELLED; status++)
        for (swv_status earlier = -1; earlier < status; earlier++)
            ck_assert_str_ne(swv_status_text(status), swv_status_text(earlier));
}

TEST(version_text_agrees_with_its_numbers)
{
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", SWV_VERSION_MAJOR, SWV_VERSION_MINOR,
             SWV_VERSION_PATCH);
    ck_assert_str_eq(swv_version(), expected);
}
