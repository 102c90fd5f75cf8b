/* Physics engines to and from text. */
#include <swivel/engine.h>

#include "math/names.h"

static const char *const NAMES[] = {
    [SWV_ENGINE_BULLET] = "bullet", [SWV_ENGINE_JOLT] = "jolt",   [SWV_ENGINE_PHYSX] = "physx",
    [SWV_ENGINE_ODE] = "ode",       [SWV_ENGINE_GODOT] = "godot", [SWV_ENGINE_RAPIER] = "rapier",
};
enum { ENGINE_COUNT = sizeof NAMES / sizeof *NAMES };

const char *swv_engine_name(swv_engine engine)
{
    return engine >= 0 && engine < ENGINE_COUNT ? NAMES[engine] : NULL;
}

swv_status swv_engine_parse(swv_engine *out, const char *text)
{
    if (!out || !text)
        return SWV_ERR_ARGUMENT;
    for (swv_engine engine = 0; engine < ENGINE_COUNT; engine++) {
        if (name_is(text, NAMES[engine])) {
            *out = engine;
            return SWV_OK;
        }
    }
    return SWV_ERR_NOT_FOUND;
}
