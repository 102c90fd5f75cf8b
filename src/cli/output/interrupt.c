#include "cli/output/interrupt.h"

#include <signal.h>
#include <stddef.h>

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
enum { INTERRUPT_COUNT = sizeof interrupts / sizeof *interrupts };

static struct sigaction usual_actions[INTERRUPT_COUNT];
static volatile sig_atomic_t pending_interrupt;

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

bool cli_is_interrupted(void)
{
    return pending_interrupt != 0;
}
