// Writes an export into a folder, and keeps what the user has there.
#include "tools/export/parts.h"

#include "base/files.h"
#include "base/replacement.h"
#include "base/written.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

struct change {
    const struct exported_file *file;
    const char *path;
    struct replacement replacement;
};

static bool holds(const char *path, const struct exported_file *file)
{
    struct buffer old = {0};
    bool is_same = file_read_plain(path, file->length, &old) && old.length == file->length &&
                   memcmp(buffer_text(&old), file->bytes, file->length) == 0;
    buffer_finish(&old);
    return is_same;
}

// A file that would not change keeps its date, so that make rebuilds only what did.
static struct list find_changes(struct arena *arena, const char *folder, const struct list *files)
{
    struct list changes = {0};
    list_foreach (const struct exported_file *file, files) {
        const char *path = arena_printf(arena, "%s/%s", folder, file->name);
        if (holds(path, file))
            continue;
        struct change *change = arena_alloc(arena, sizeof *change);
        change->file = file;
        change->path = path;
        list_add(arena, &changes, change);
    }
    return changes;
}

static bool may_replace(struct diagnostics *diagnostics, const struct change *change,
                        const struct manifest *manifest)
{
    struct stat status;
    if (lstat(change->path, &status) != 0 || text_equal(change->file->name, MANIFEST_FILE))
        return true;
    const char *written = map_get(&manifest->fingerprints, change->file->name);
    struct fingerprint found;
    if (fingerprint_of_file(change->path, &found) && text_equal(found.text, written))
        return true;
    report_error(diagnostics, NULL, "write-failed",
                 written ? "%s has been changed since blockcl wrote it, and the changes would be "
                           "lost. Choose another folder, or replace it with --force."
                         : "%s is not known to be blockcl's, and would be overwritten. Choose "
                           "another folder, or replace it with --force.",
                 change->path);
    return false;
}

static bool write_draft(struct change *change)
{
    return replacement_begin(&change->replacement, change->path, REPLACE_MAKES_FOLDERS) &&
           replacement_add(&change->replacement, change->file->bytes, change->file->length) &&
           replacement_close(&change->replacement);
}

// No file is replaced until all are written, so that a full disk leaves no mixture of two exports.
static bool make_changes(struct diagnostics *diagnostics, const struct list *changes)
{
    const struct change *failed = NULL;
    size_t begun = 0;
    for (; !failed && begun < changes->count; begun++)
        failed = write_draft(changes->items[begun]) ? NULL : changes->items[begun];
    for (size_t i = 0; i < begun; i++) {
        struct change *change = changes->items[i];
        if (failed)
            replacement_cancel(&change->replacement);
        else if (!replacement_commit(&change->replacement))
            failed = change;
    }
    if (failed)
        report_error(diagnostics, NULL, "write-failed", "Cannot write %s: %s.", failed->path,
                     strerror(errno));
    return !failed;
}

enum status export_to_folder(struct compilation *compilation, const char *folder, bool is_forced)
{
    struct manifest earlier = manifest_read(&compilation->arena, folder);
    struct list files = {0};
    if (!export_list(compilation, NULL, &files))
        return STATUS_PROJECT_FAULT;
    manifest_add(compilation, &files, &earlier);
    struct list changes = find_changes(&compilation->arena, folder, &files);
    // All the edited files are named, since --force would replace them all.
    bool is_allowed = true;
    for (size_t i = 0; !is_forced && i < changes.count; i++) {
        if (is_allowed || earlier.names.count > 0)
            is_allowed &= may_replace(&compilation->diagnostics, changes.items[i], &earlier);
    }
    return is_allowed && make_changes(&compilation->diagnostics, &changes) ? STATUS_OK
                                                                           : STATUS_PROJECT_FAULT;
}
