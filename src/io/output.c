#include "io/output.h"

#include <string.h>

#include "support/progress.h"
#include "support/system/whole_file.h"

static swv_status write_to_sink(swvi_sink *sink, swvi_document_fn *document, void *user)
{
    SWVI_TRY(document(sink, user));
    return swvi_sink_flush(sink) ? SWV_OK : SWV_ERR_IO;
}

static swv_status write_file(const char *path, swvi_document_fn *document, void *user,
                             swv_progress observer, swvi_report *report)
{
    swvi_whole_file file;
    swvi_sink sink;
    swvi_sink_init(&sink, swvi_whole_file_write, &file);
    swv_status status = SWV_ERR_IO;
    if (swvi_whole_file_open(&file, path))
        status = write_to_sink(&sink, document, user);
    if (status == SWV_OK && swvi_whole_file_sync(&file)) {
        status = swvi_progress_add(&(swvi_progress){.observer = observer, .total = 1}, 1, report);
        if (status == SWV_OK)
            swvi_whole_file_commit(&file);
    }
    swvi_whole_file_close(&file);
    if (file.error != 0)
        return swvi_fail(report, SWV_ERR_IO, NULL, "cannot write the file: %s",
                         strerror(file.error));
    return status;
}

swv_status swvi_output_write(const swv_output *output, swvi_document_fn *document, void *user,
                             swv_progress observer, swvi_report *report)
{
    if (!output || !output->path == !output->write)
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL,
                         "the output needs either a path or a write function");
    if (output->path)
        return write_file(output->path, document, user, observer, report);

    swvi_sink sink;
    swvi_sink_init(&sink, output->write, output->user);
    const swv_status status = write_to_sink(&sink, document, user);
    return sink.failed ? swvi_fail(report, SWV_ERR_IO, NULL, "the write function failed") : status;
}
