// Packs an export into a zip.
#include "tools/export/parts.h"

#include <zip.h>

static bool add_to_zip(zip_t *archive, const struct exported_file *file)
{
    enum { PLAIN_FILE_MODE = 0100644, MODE_SHIFT = 16, QUICK_LEVEL = 6 };
    // A date in the past: a zip has no time zone, and make warns of files from the future.
    static const time_t year_2000 = 946728000;
    zip_source_t *source = require_memory(zip_source_buffer(archive, file->bytes, file->length, 0));
    zip_int64_t added = zip_file_add(archive, file->name, source, ZIP_FL_ENC_UTF_8);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    return zip_file_set_mtime(archive, index, year_2000, 0) == 0 &&
           zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, QUICK_LEVEL) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX,
                                            (zip_uint32_t)PLAIN_FILE_MODE << MODE_SHIFT) == 0;
}

static bool read_source(zip_source_t *source, struct buffer *out)
{
    if (zip_source_open(source) != 0)
        return false;
    char bytes[BUFSIZ];
    zip_int64_t length = 0;
    while ((length = zip_source_read(source, bytes, sizeof bytes)) > 0)
        buffer_add(out, bytes, (size_t)length);
    return zip_source_close(source) == 0 && length == 0;
}

enum status export_zip(struct compilation *compilation, const struct buffer *project,
                       struct buffer *zip)
{
    struct list files = {0};
    if (!export_list(compilation, project, &files))
        return STATUS_PROJECT_FAULT;
    manifest_add(compilation, &files, &(struct manifest){0});
    zip_source_t *memory = require_memory(zip_source_buffer_create(NULL, 0, 0, NULL));
    zip_t *archive = require_memory(zip_open_from_source(memory, ZIP_TRUNCATE, NULL));
    zip_source_keep(memory);
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++)
        ok = add_to_zip(archive, files.items[i]);
    ok = ok && zip_close(archive) == 0;
    if (!ok)
        zip_discard(archive);
    ok = ok && read_source(memory, zip);
    zip_source_free(memory);
    if (!ok)
        report_error(&compilation->diagnostics, NULL, "write-failed", "Cannot make the zip file.");
    return ok ? STATUS_OK : STATUS_MACHINE_LACKS;
}
