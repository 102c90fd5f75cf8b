#include "fuzz/exercise.h"

#include "fuzz/jobs.h"
#include "fuzz/promise.h"
#include "io/ledger.h"

enum { MEMORY_BYTES = 4 << 20 };

/* A variant's low bits pick one of these, and each bit above them an option. */
static const struct {
    void (*run)(const job *work);
    swv_load_flags flags;
} plans[] = {
    {bake_keys, 0},
    {bake_keys, SWV_LOAD_SKIP_MESHES | SWV_LOAD_SKIP_PHYSICS},
    {check_and_explain, 0},
    {compare_with_itself, 0},
    {write_svg, SWV_LOAD_SKIP_ANIMATION},
    {write_posed, 0},
    {convert, 0},
    {edit, 0},
};

enum { PLAN_COUNT = sizeof plans / sizeof *plans };
enum { FIRST_FLAG = PLAN_COUNT, SECOND_FLAG = 2 * PLAN_COUNT, OTHER_FRAME = 4 * PLAN_COUNT };
_Static_assert(EXERCISE_VARIANT_COUNT == 2 * OTHER_FRAME, "each variant has a number");

static swv_pose_options choose_moment(const swv_scene *scene, unsigned variant)
{
    /* Left-handed and in another unit, so that nothing stays as it is. */
    static const swv_frame other = {SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, SWV_AXIS_NEG_X, 0.0254};
    const size_t last = swv_scene_animation_count(scene) - 1;
    const swv_animation *animation =
        swv_scene_animation_at(scene, variant & SECOND_FLAG ? last : 0);
    const double start = swv_animation_start(animation), end = swv_animation_end(animation);
    return (swv_pose_options){.frame = variant & OTHER_FRAME ? other : (swv_frame){0},
                              .animation = animation,
                              .time = 0.6 * start + 0.4 * end};
}

static void use_scene(const swv_scene *scene, const swv_load_options *load, unsigned variant)
{
    job work = {.scene = scene,
                .load = load,
                .moment = choose_moment(scene, variant),
                .flags = {variant & FIRST_FLAG, variant & SECOND_FLAG}};
    const size_t size = swv_pose_size(scene);
    void *buffer = malloc(size);
    swv_pose *pose = NULL;
    PROMISE(swv_pose_init(&pose, buffer, size, scene) == SWV_OK);

    swv_pose_options outside = work.moment;
    outside.time = variant & FIRST_FLAG ? -7.25 : 1e9;
    evaluate_pose(pose, scene, NULL);
    evaluate_pose(pose, scene, &outside);
    if (evaluate_pose(pose, scene, &work.moment)) {
        work.pose = pose;
        pose_meshes(&work);
        place_colliders(&work);
    }
    plans[variant % PLAN_COUNT].run(&work);
    free(buffer);
}

swv_status exercise(const uint8_t *data, size_t size, unsigned variant)
{
    ledger book = {0};
    /* The limits are low, so that a file which asks for much work is refused within a second. */
    const swv_load_options options = {.max_memory_bytes = MEMORY_BYTES,
                                      .max_items = 1 << 14,
                                      .max_samples = 1 << 13,
                                      .allocator = {ledger_allocate, ledger_release, &book},
                                      .flags = plans[variant % PLAN_COUNT].flags};
    swv_scene *scene = NULL;
    swv_error error = {0};
    const swv_status status = swv_scene_load_memory(&scene, data, size, &options, &error);
    PROMISE(succeeded(status, &error) == (scene != NULL));
    PROMISE(book.peak_bytes <= MEMORY_BYTES);
    if (scene) {
        promise_scene(scene);
        use_scene(scene, &options, variant);
    }
    swv_scene_free(scene);
    PROMISE(book.live_bytes == 0);
    return status;
}

unsigned exercise_variant_of(const uint8_t *data, size_t size)
{
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = (31 * sum + data[i]) % 65521;
    return sum % EXERCISE_VARIANT_COUNT;
}
