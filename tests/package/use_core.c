/* A small user of libswivel, in C or C++. It fails if the flags of the project that built the
 * library have broken what the library promises. */
#include <stdio.h>
#include <string.h>

#include <swivel/swivel.h>

enum { COUNT = 11 };

/* Compares bits, since this file may itself be built with -ffast-math. */
static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool door_swings_exactly(void)
{
    swv_pivot_chain_f door = swv_pivot_chain_identity_f();
    door.rotation_pivot.x = -40;
    door.rotation_deg.y = 90;
    swv_mat4_f local[COUNT];
    swv_pivot_chain_to_mat4_n_f(local, sizeof *local, &door, 0, COUNT);
    const swv_vec3_f origin = swv_mat4_translation_f(&local[COUNT - 1]);
    return bits_of(origin.x) == bits_of(-40) && bits_of(origin.z) == bits_of(-40);
}

/* Reassociation cancels the steps that take whole turns off an angle. */
static bool large_angle_is_reduced(void)
{
    const swv_vec3_f angles = {200, 0, 0};
    swv_quat_f q[COUNT];
    swv_quat_from_euler_n_f(q, sizeof *q, &angles, 0, COUNT, SWV_EXTRINSIC_XYZ);
    const float error = q[COUNT - 1].x - -0.50636564F; /* sin 100 */
    return error > -2e-7F && error < 2e-7F;
}

static bool nan_is_refused(void)
{
    const uint32_t nan = 0x7FC00000;
    swv_mat4_f m = swv_mat4_identity_f();
    memcpy(&m.m[5], &nan, sizeof nan);
    return swv_mat4_inverse_f(&m, &m) == SWV_ERR_NOT_FINITE;
}

static bool holds(bool promise, const char *text)
{
    printf("%s: %s\n", text, promise ? "yes" : "NO");
    return promise;
}

int main(void)
{
    printf("swivel %s on %s\n", swv_version(), swv_simd_target());
    bool kept = holds(door_swings_exactly(), "a right angle is exact");
    kept = holds(large_angle_is_reduced(), "a large angle is reduced") && kept;
    kept = holds(nan_is_refused(), "NaN is refused") && kept;
    return kept ? 0 : 1;
}
