#include "tools/export/parts.h"

#include "base/files.h"
#include "base/written.h"

#include <string.h>

static const char gap[] = "  ";

struct manifest manifest_read(struct arena *arena, const char *folder)
{
    enum { MOST_BYTES = 1024 * 1024 };
    struct manifest manifest = {0};
    struct buffer text = {0};
    file_read_plain(arena_printf(arena, "%s/" MANIFEST_FILE, folder), MOST_BYTES, &text);
    struct list lines = words_split(arena, buffer_text(&text), "\r\n");
    buffer_finish(&text);
    list_foreach (char *line, &lines) {
        char *end = strstr(line, gap);
        if (!end)
            continue;
        *end = '\0';
        list_add(arena, &manifest.names, end + strlen(gap));
        map_set(arena, &manifest.fingerprints, end + strlen(gap), line);
    }
    return manifest;
}

void manifest_add(struct compilation *compilation, struct list *files,
                  const struct manifest *earlier)
{
    struct arena *arena = &compilation->arena;
    struct buffer text = {0};
    struct map listed = {0};
    list_foreach (struct exported_file *file, files) {
        struct fingerprint fingerprint = fingerprint_of(file->bytes, file->length);
        buffer_printf(&text, "%s%s%s\n", fingerprint.text, gap, file->name);
        map_set(arena, &listed, file->name, file);
    }
    list_foreach (const char *name, &earlier->names) {
        if (!map_get(&listed, name))
            buffer_printf(&text, "%s%s%s\n", (const char *)map_get(&earlier->fingerprints, name),
                          gap, name);
    }
    size_t length = text.length;
    export_add(compilation, files, MANIFEST_FILE, buffer_move(&text, arena), length);
}
