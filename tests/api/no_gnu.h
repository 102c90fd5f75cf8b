/* Included first, this makes any use of GNU C in the public headers an error. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#undef __GNUC__
#undef __attribute__
#pragma GCC poison __attribute__ __typeof__ __extension__ __asm__ __int128 __restrict__
