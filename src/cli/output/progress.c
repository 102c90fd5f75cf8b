#include "cli/output/progress.h"

#include <stdio.h>
#include <time.h>

#include "cli/output/interrupt.h"
#include "support/system/process.h"

static const double QUIET_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

static double seconds_now(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool show(void *user, uint64_t done, uint64_t total)
{
    cli_progress *progress = user;
    if (progress->visible && done < total && seconds_now() >= progress->next_time) {
        progress->next_time = seconds_now() + REDRAW_SECONDS;
        progress->width = fprintf(stderr, "\rswivel: %s %2d%%", progress->activity,
                                  (int)(100 * (double)done / (double)total));
    }
    return !cli_is_interrupted();
}

swv_progress cli_progress_begin(cli_progress *progress, const char *activity)
{
    *progress = (cli_progress){.activity = activity,
                               .visible = swvi_standard_error_is_terminal(),
                               .next_time = seconds_now() + QUIET_SECONDS};
    return (swv_progress){show, progress};
}

void cli_progress_end(const cli_progress *progress)
{
    if (progress->width > 0)
        fprintf(stderr, "\r%*s\r", progress->width, "");
}
