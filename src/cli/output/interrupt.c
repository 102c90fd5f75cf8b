#include "cli/output/interrupt.h"

#include <signal.h>
#include <stddef.h>

static const int interrupts[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};
enum { INTERRUPT_COUNT = sizeof interrupts / sizeof *interrupts };

static void (*usual_handlers[INTERRUPT_COUNT])(int);
static volatile sig_atomic_t pending_interrupt;

static void remember(int interrupt)
{
    signal(interrupt, SIG_DFL);
    pending_interrupt = interrupt;
}

void cli_defer_interrupts(void)
{
    for (size_t i = 0; i < INTERRUPT_COUNT; i++) {
        usual_handlers[i] = signal(interrupts[i], remember);
        if (usual_handlers[i] == SIG_IGN) /* as under nohup */
            signal(interrupts[i], SIG_IGN);
    }
}

void cli_resume_interrupts(void)
{
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        signal(interrupts[i], usual_handlers[i]);
    if (pending_interrupt != 0)
        raise(pending_interrupt);
}

bool cli_is_interrupted(void)
{
    return pending_interrupt != 0;
}
