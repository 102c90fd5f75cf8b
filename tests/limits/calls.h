/* Every public call that takes memory for a loaded scene, in one form. Each frees its result. */
#ifndef SWIVEL_TESTS_LIMITS_CALLS_H
#define SWIVEL_TESTS_LIMITS_CALLS_H

#include <swivel/swivel.h>

typedef struct subject {
    const swv_scene *scene;
    swv_pose *pose;   /* half a second into the first animation */
    swv_scene *other; /* to compare with */
    swv_output output;
} subject;

typedef struct call {
    const char *name;
    swv_status (*run)(const subject *on, swv_error *error);
    bool poses_every_mesh;
} call;

/* It ends with one that has no name. */
extern const call calls[];

subject subject_open(const swv_scene *scene, swv_output output);
void subject_close(subject *on);

/* An output that folds its bytes into *digest. */
swv_output digest_output(uint64_t *digest);

#endif
