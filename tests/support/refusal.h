#ifndef SWIVEL_TESTS_SUPPORT_REFUSAL_H
#define SWIVEL_TESTS_SUPPORT_REFUSAL_H

#include "support/same_bytes.h"
#include "support/test.h"

/* The call fails with `status`, and leaves every byte of the variable `output` as it was. */
#define ASSERT_REFUSED(status, output, call)                                                       \
    do {                                                                                           \
        unsigned char before[sizeof(output)];                                                      \
        memcpy(before, &(output), sizeof before);                                                  \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(same_bytes(before, &(output), sizeof before), #output " has changed");       \
    } while (0)

#endif
