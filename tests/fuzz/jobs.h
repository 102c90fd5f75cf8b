/* What can be done with a loaded scene, each with the promises that its result has to keep. */
#ifndef SWIVEL_TESTS_FUZZ_JOBS_H
#define SWIVEL_TESTS_FUZZ_JOBS_H

#include <swivel/swivel.h>

typedef struct job {
    const swv_scene *scene;
    const swv_load_options *load;
    swv_pose_options moment;
    const swv_pose *pose; /* at that moment; NULL if it overflows */
    bool flags[2];        /* for the job's own options */
} job;

/* Returns false if the pose overflows. */
bool evaluate_pose(swv_pose *pose, const swv_scene *scene, const swv_pose_options *moment);
void pose_meshes(const job *work);
void place_colliders(const job *work);

void bake_keys(const job *work);
void check_and_explain(const job *work);
void compare_with_itself(const job *work);

void write_svg(const job *work);
void write_posed(const job *work);
void convert(const job *work);
void edit(const job *work);

#endif
