/* The last step of swvi_build_settle. */
#ifndef SWIVEL_SCENE_BUILD_RENUMBER_H
#define SWIVEL_SCENE_BUILD_RENUMBER_H

#include "scene/build/build.h"

/* places has the new number of each old node, or -1 for one that is gone. */
swv_status swvi_renumber(swvi_build *build, const int32_t *places);

#endif
