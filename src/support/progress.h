/* Counting work for a caller's swv_progress. */
#ifndef SWIVEL_SUPPORT_PROGRESS_H
#define SWIVEL_SUPPORT_PROGRESS_H

#include <swivel/output.h>

#include "support/report.h"

enum { SWVI_PROGRESS_STEP = 16384 };

/* Start from {.observer = progress, .total = items}. */
typedef struct swvi_progress {
    swv_progress observer;
    uint64_t total, done, next_report;
} swvi_progress;

/* Counts finished items; cheap enough to call for each. Fails only with SWV_ERR_CANCELLED. */
static inline swv_status swvi_progress_add(swvi_progress *progress, uint64_t items,
                                           swvi_report *report)
{
    const swv_progress observer = progress->observer;
    progress->done += items;
    if (!observer.report ||
        (progress->done < progress->next_report && progress->done < progress->total))
        return SWV_OK;
    progress->next_report = progress->done + SWVI_PROGRESS_STEP;
    return observer.report(observer.user, progress->done, progress->total)
               ? SWV_OK
               : swvi_fail(report, SWV_ERR_CANCELLED, NULL, "cancelled");
}

#endif
