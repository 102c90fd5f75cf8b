/* The single float 4x4 operations that cglm does. Its matrices need more alignment than ours, so
 * they are copied across. */
#include <swivel/mat4.h>

#include <string.h>

#include <cglm/mat4.h>

swv_mat4_f swv_mat4_mul_f(const swv_mat4_f *a, const swv_mat4_f *b)
{
    mat4 left, right, product;
    memcpy(left, a, sizeof left);
    memcpy(right, b, sizeof right);
    glm_mat4_mul(left, right, product);
    swv_mat4_f out;
    memcpy(&out, product, sizeof out);
    return out;
}
