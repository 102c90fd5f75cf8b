#include "support/stages.h"

enum { WHOLE = 1000000 };

void swvi_stages_begin(swvi_stages *stages, double share, uint64_t total)
{
    const double from = stages->to;
    *stages = (swvi_stages){.observer = stages->observer,
                            .from = from,
                            .to = from + share * (1 - from),
                            .total = total};
}

static swv_status tell(const swvi_stages *stages, uint64_t done, swvi_report *report)
{
    return swvi_progress_add(&(swvi_progress){.observer = stages->observer, .total = WHOLE}, done,
                             report);
}

swv_status swvi_stages_reach(swvi_stages *stages, uint64_t done, swvi_report *report)
{
    stages->done = done;
    if (done < stages->next_report)
        return SWV_OK;
    stages->next_report = done + SWVI_PROGRESS_STEP;
    const double part = done < stages->total ? (double)done / (double)stages->total : 1;
    return tell(stages,
                (uint64_t)((WHOLE - 1) * (stages->from + part * (stages->to - stages->from))),
                report);
}

swv_status swvi_stages_end(const swvi_stages *stages, swvi_report *report)
{
    return tell(stages, WHOLE, report);
}
