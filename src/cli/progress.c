#include "cli/progress.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
enum { INTERRUPT_COUNT = sizeof interrupts / sizeof *interrupts };

static struct sigaction usual_actions[INTERRUPT_COUNT];
static volatile sig_atomic_t pending_interrupt;

static double seconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool show(void *user, uint64_t done, uint64_t total)
{
    cli_progress *progress = user;
    if (progress->visible && done < total && seconds_now() >= progress->next_time) {
        progress->next_time = seconds_now() + REDRAW_SECONDS;
        progress->width = fprintf(stderr, "\rswivel: %s %2d%%", progress->activity,
                                  (int)(100 * (double)done / (double)total));
    }
    return pending_interrupt == 0;
}

swv_progress cli_progress_begin(cli_progress *progress, const char *activity)
{
    *progress = (cli_progress){.activity = activity,
                               .visible = isatty(STDERR_FILENO) == 1,
                               .next_time = seconds_now() + QUIET_SECONDS};
    return (swv_progress){show, progress};
}

void cli_progress_end(const cli_progress *progress)
{
    if (progress->width > 0)
        fprintf(stderr, "\r%*s\r", progress->width, "");
}

static void remember(int interrupt)
{
    pending_interrupt = interrupt;
}

void cli_defer_interrupts(void)
{
    struct sigaction action = {.sa_handler = remember, .sa_flags = (int)SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < INTERRUPT_COUNT; i++) {
        sigaction(interrupts[i], NULL, &usual_actions[i]);
        if (usual_actions[i].sa_handler != SIG_IGN) /* as under nohup */
            sigaction(interrupts[i], &action, NULL);
    }
}

void cli_resume_interrupts(void)
{
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        sigaction(interrupts[i], &usual_actions[i], NULL);
    if (pending_interrupt != 0)
        raise(pending_interrupt);
}
