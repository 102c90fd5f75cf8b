/* Physics engines to and from text. */
#include "support/test.h"

#include <swivel/engine.h>

TEST(engine_names_are_listed_and_parsed_in_any_case)
{
    static const char *const names[][2] = {{"bullet", "Bullet"}, {"jolt", "JOLT"},
                                           {"physx", "PhysX"},   {"ode", "ODE"},
                                           {"godot", "godot"},   {"rapier", "Rapier"}};
    swv_engine parsed = -1;
    for (swv_engine engine = 0; engine < (swv_engine)COUNT_OF(names); engine++) {
        ck_assert_str_eq(swv_engine_name(engine), names[engine][0]);
        ck_assert_int_eq(swv_engine_parse(&parsed, names[engine][1]), SWV_OK);
        ck_assert_int_eq(parsed, engine);
    }
    ck_assert_ptr_null(swv_engine_name(-1));
    ck_assert_ptr_null(swv_engine_name((swv_engine)COUNT_OF(names)));
    ck_assert_int_eq(swv_engine_parse(&parsed, "bullets"), SWV_ERR_NOT_FOUND);
    ck_assert_int_eq(swv_engine_parse(&parsed, ""), SWV_ERR_NOT_FOUND);
    ck_assert_int_eq(swv_engine_parse(&parsed, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(parsed, SWV_ENGINE_RAPIER);
}
