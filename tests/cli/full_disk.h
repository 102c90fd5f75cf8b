/* Runs the command as if the disk were nearly full. */
#ifndef SWIVEL_TESTS_CLI_FULL_DISK_H
#define SWIVEL_TESTS_CLI_FULL_DISK_H

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "cli/run.h"
#include "support/test.h"

/* No file may grow past `bytes`. The profile of ./dev coverage would, so it is thrown away. */
static inline run_result run_swivel_on_full_disk(const char *const *arguments, rlim_t bytes)
{
    const char *setting = getenv("LLVM_PROFILE_FILE");
    char *profile = strdup(setting ? setting : "");
    REQUIRE(profile && setenv("LLVM_PROFILE_FILE", "/dev/null", 1) == 0, "out of memory");
    struct rlimit usual;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0, "cannot read the size limit");
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}) == 0, "no size limit");

    const run_result result = run_swivel(arguments, NULL);

    REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0, "cannot lift the size limit");
    REQUIRE(setenv("LLVM_PROFILE_FILE", profile, 1) == 0, "out of memory");
    free(profile);
    return result;
}

#endif
