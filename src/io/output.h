/* What every writer shares: from a swv_output to a sink. */
#ifndef SWIVEL_IO_OUTPUT_H
#define SWIVEL_IO_OUTPUT_H

#include <swivel/output.h>

#include "support/report.h"
#include "support/text/sink.h"

/* Writes a whole document and reports its own failures. Once sink->failed is set it may return
 * SWV_ERR_IO at once, with no message. */
typedef swv_status swvi_document_fn(swvi_sink *sink, void *user);

/* Sends a document to `output`. A file changes only if all of it succeeds and the observer,
 * asked once the bytes are on the disk, does not cancel. */
swv_status swvi_output_write(const swv_output *output, swvi_document_fn *document, void *user,
                             swv_progress observer, swvi_report *report);

#endif
