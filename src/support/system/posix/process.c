#define _XOPEN_SOURCE 700 /* NOLINT: the C library's own switch for SIGXFSZ */

#include "support/system/process.h"

#include <signal.h>
#include <unistd.h>

char **swvi_process_begin(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN);
    return argc > 0 ? argv + 1 : argv;
}

bool swvi_standard_error_is_terminal(void)
{
    return isatty(STDERR_FILENO) == 1;
}
