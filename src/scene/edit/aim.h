/* The one edit that a conversion makes. */
#ifndef SWIVEL_SCENE_EDIT_AIM_H
#define SWIVEL_SCENE_EDIT_AIM_H
#include <swivel/convert.h>

/* A scene whose cameras and lights point at their targets by their own transforms and keys. Their
 * children stay in place. *sources lasts as long, and has the old node that each of its nodes is or
 * serves. */
swv_status swvi_aim_at_targets(swv_scene **out, const uint32_t **sources, const swv_scene *scene,
                               swv_convert_report report, swv_error *error);

#endif
