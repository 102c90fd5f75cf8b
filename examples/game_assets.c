/* A skeleton, a mesh and three clips, as an importer would hand them over. */
#include "game_assets.h"

#include <stdlib.h>

#define AT(x, y, z)                                                                                \
    {                                                                                              \
        {x, y, z}, {0, 0, 0, 1},                                                                   \
        {                                                                                          \
            1, 1, 1                                                                                \
        }                                                                                          \
    }

static const int32_t parent[JOINTS] = {-1,        HIPS, CHEST,     HIPS,      LEFT_HIP,
                                       LEFT_KNEE, HIPS, RIGHT_HIP, RIGHT_KNEE};
static const swv_trs_f rest[JOINTS] = {AT(0, 1, 0),     AT(0, 0.3F, 0),  AT(0, 0.3F, 0),
                                       AT(0.1F, 0, 0),  AT(0, -0.5F, 0), AT(0, -0.4F, 0),
                                       AT(-0.1F, 0, 0), AT(0, -0.5F, 0), AT(0, -0.4F, 0)};

static const swv_vec3_f vertices[VERTICES] = {{0.1F, 0, 0.2F}, {-0.1F, 0, 0.2F}, {0, 1.55F, 0}};
static const uint8_t joints[VERTICES][2] = {{LEFT_FOOT}, {RIGHT_FOOT}, {CHEST, HEAD}};
static const float weights[VERTICES][2] = {{1}, {1}, {0.5F, 0.5F}};

enum { KEYS = 5 };

static float times[KEYS] = {0, 0.25F, 0.5F, 0.75F, 1};

static swv_status prepare(swv_clip_f **clip, const swv_joint_tracks_f *tracks)
{
    const swv_clip_source_f source = {.tracks = tracks, .rest = rest, .joint_count = JOINTS};
    const size_t size = swv_clip_size_f(&source);
    *clip = malloc(size);
    return *clip ? swv_prepare_clip_f(*clip, size, &source) : SWV_ERR_MEMORY;
}

/* To and fro about x, once in a second. */
static swv_track_f swing(swv_quat_f keys[KEYS], float degrees)
{
    const float angles[KEYS] = {0, degrees, 0, -degrees, 0};
    swv_quat_from_axis_angle_deg_n_f(keys, sizeof *keys, &(swv_vec3_f){1, 0, 0}, 0, angles,
                                     sizeof *angles, KEYS);
    return (swv_track_f){.times = times, .values = (float *)keys, .count = KEYS};
}

static swv_status prepare_gait(swv_clip_f **clip, float stride, float degrees)
{
    swv_quat_f left[KEYS], right[KEYS];
    const swv_joint_tracks_f tracks[JOINTS] = {
        [HIPS].translation = {.times = (float[]){0, 1},
                              .values = (float[]){0, 1, 0, 0, 1, stride},
                              .count = 2},
        [LEFT_HIP].rotation = swing(left, degrees),
        [RIGHT_HIP].rotation = swing(right, -degrees)};
    return prepare(clip, tracks);
}

static swv_status bind(assets *out)
{
    swv_mat4_f *binds = out->inverse_binds;
    const swv_status status = swv_hierarchy_world_f(binds, rest, parent, JOINTS);
    if (status != SWV_OK)
        return status;
    if (swv_mat4_inverse_affine_n_f(binds, sizeof *binds, binds, sizeof *binds, JOINTS) > 0)
        return SWV_ERR_SINGULAR;

    const swv_skin_f skin = {.struct_size = sizeof skin,
                             .joints = joints,
                             .joints_stride = sizeof *joints,
                             .joint_size = sizeof **joints,
                             .weights = *weights,
                             .weights_stride = sizeof *weights,
                             .influences = 2,
                             .joint_count = JOINTS};
    const size_t size = swv_prepared_skin_size_f(&skin, VERTICES);
    out->skin = malloc(size);
    return out->skin ? swv_prepare_skin_f(out->skin, size, &skin, VERTICES) : SWV_ERR_MEMORY;
}

swv_status assets_load(assets *out)
{
    *out = (assets){.parent = parent, .vertices = vertices};
    swv_quat_f chest[KEYS];
    const swv_joint_tracks_f breath[JOINTS] = {[CHEST].rotation = swing(chest, 3)};
    swv_status status = prepare(&out->breath, breath);
    if (status == SWV_OK)
        status = prepare_gait(&out->walk, 1.4F, 20);
    if (status == SWV_OK)
        status = prepare_gait(&out->run, 3, 40);
    return status == SWV_OK ? bind(out) : status;
}

void assets_free(assets *all)
{
    free(all->skin);
    free(all->walk);
    free(all->run);
    free(all->breath);
}

float ground_height(swv_vec3_f point)
{
    return (int)(point.x + 0.5F) % 2 ? 0.15F : 0;
}
