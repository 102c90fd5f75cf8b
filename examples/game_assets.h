/* What the characters of game_frame.c share. Lengths are in metres, y is up and z is ahead. */
#ifndef GAME_ASSETS_H
#define GAME_ASSETS_H

#include <swivel/swivel.h>

enum {
    HIPS,
    CHEST,
    HEAD,
    LEFT_HIP,
    LEFT_KNEE,
    LEFT_FOOT,
    RIGHT_HIP,
    RIGHT_KNEE,
    RIGHT_FOOT,
    JOINTS
};
enum { LEFT_TOE, RIGHT_TOE, NECK, VERTICES };

typedef struct assets {
    const int32_t *parent;
    swv_mat4_f inverse_binds[JOINTS];
    const swv_vec3_f *vertices;
    swv_prepared_skin_f *skin;
    swv_clip_f *walk, *run, *breath;
} assets;

/* Call assets_free afterwards, whether or not this succeeds. */
swv_status assets_load(assets *out);
void assets_free(assets *all);

/* A stand-in for a ray cast: there is a kerb under every other character. */
float ground_height(swv_vec3_f point);

#endif
