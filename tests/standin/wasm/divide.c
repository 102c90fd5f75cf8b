/* The run-time library of Clang 14 doubles a quotient of long doubles if the divisor is the last
 * number below a power of two. The references divide by such numbers; Swivel has no long double. */
#include <math.h>

long double __real___divtf3(long double a, long double b); /* NOLINT: the linker's name */
long double __wrap___divtf3(long double a, long double b); /* NOLINT */

long double __wrap___divtf3(long double a, long double b) /* NOLINT */
{
    const long double quotient = __real___divtf3(a, b);
    return fabsl(quotient * b) > 1.5L * fabsl(a) ? quotient * 0.5L : quotient;
}
