/* Work in stages that count different things, shown to an observer as one rising share. */
#ifndef SWIVEL_SUPPORT_STAGES_H
#define SWIVEL_SUPPORT_STAGES_H

#include "support/progress.h"

/* Start from {.observer = progress}. */
typedef struct swvi_stages {
    swv_progress observer;
    double from, to;                   /* the share of the whole that the stage covers */
    uint64_t total, done, next_report; /* in the stage's own items, such as bytes */
} swvi_stages;

/* Starts a stage of about `total` items, which takes this share of the work that is left. */
void swvi_stages_begin(swvi_stages *stages, double share, uint64_t total);

/* These fail only with SWV_ERR_CANCELLED. The first two are cheap enough to call for each item. */
swv_status swvi_stages_reach(swvi_stages *stages, uint64_t done, swvi_report *report);

static inline swv_status swvi_stages_add(swvi_stages *stages, uint64_t items, swvi_report *report)
{
    return swvi_stages_reach(stages, stages->done + items, report);
}

swv_status swvi_stages_end(const swvi_stages *stages, swvi_report *report);

#endif
