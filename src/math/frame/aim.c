#include <swivel/aim.h>

swv_aim swv_aim_of(swv_aim_convention convention)
{
    static const swv_aim AIMS[] = {
        [SWV_AIM_GLTF] = {SWV_AXIS_NEG_Z, SWV_AXIS_POS_Y},
        [SWV_AIM_FBX_CAMERA] = {SWV_AXIS_POS_X, SWV_AXIS_POS_Y},
        [SWV_AIM_FBX_LIGHT] = {SWV_AXIS_NEG_Y, SWV_AXIS_NEG_Z},
        [SWV_AIM_UNITY] = {SWV_AXIS_POS_Z, SWV_AXIS_POS_Y},
        [SWV_AIM_UNREAL] = {SWV_AXIS_POS_X, SWV_AXIS_POS_Z},
        [SWV_AIM_ROS_OPTICAL] = {SWV_AXIS_POS_Z, SWV_AXIS_NEG_Y},
    };
    const bool is_known = convention >= 0 && (size_t)convention < sizeof AIMS / sizeof *AIMS;
    return is_known ? AIMS[convention] : (swv_aim){-1, -1};
}
