/* One ledger for all the memory that the library asks for: from the caller's allocator, from its
 * own arenas, and in libdeflate. */
#ifndef SWIVEL_TESTS_LIMITS_WATCH_H
#define SWIVEL_TESTS_LIMITS_WATCH_H

#include <swivel/io.h>

#include "io/ledger.h"

extern ledger watched;
/* A request in libdeflate fails if it would take live_bytes past this. 0 for never. */
extern size_t watched_capacity;

/* Sets libdeflate's hooks, and returns the options with the ledger's allocator. */
swv_load_options watch(swv_load_options options);

/* Counts calls and the peak from here on, and fails that call: 0 for none. */
void watch_anew(size_t failing_call);

#endif
