// Projects to open: the examples in the binary, and the .xml files in the served folder.
#include "http/request.h"

#include "base/embedded.h"
#include "base/utf8.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Not application/xml: a browser must never render a user's file as a page.
static const char project_type[] = "text/plain";
static const char extension[] = ".xml";

static bool is_project_file(const char *file)
{
    return *file != '.' && !strchr(file, '/') && text_ends_with(file, extension) &&
           utf8_is_valid(file, strlen(file));
}

static void add_name(json_t *names, const char *file)
{
    if (is_project_file(file))
        json_array_append_new(
            names,
            json_pack("{so}", "name", json_from_bytes(file, strlen(file) - strlen(extension))));
}

enum MHD_Result serve_example_list(struct request *request, const char *name)
{
    (void)name;
    json_t *names = json_array();
    for (const struct embedded_file *file = NULL; (file = embedded_next("examples/", file));)
        add_name(names, file->path + strlen("examples/"));
    return reply_json(request, MHD_HTTP_OK, json_pack("{so}", "examples", names));
}

enum MHD_Result serve_example(struct request *request, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "examples/%s%s", name, extension);
    const struct embedded_file *file = embedded_find(path);
    if (!file)
        return reply_not_found(request);
    return reply_with(request, MHD_HTTP_OK, project_type,
                      MHD_create_response_from_buffer(embedded_size(file), (void *)file->start,
                                                      MHD_RESPMEM_PERSISTENT));
}

enum MHD_Result serve_project_list(struct request *request, const char *name)
{
    (void)name;
    json_t *names = json_array();
    struct dirent **entries = NULL;
    int count = scandir(request->server->folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_type == DT_REG || entries[i]->d_type == DT_UNKNOWN)
            add_name(names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return reply_json(request, MHD_HTTP_OK, json_pack("{so}", "projects", names));
}

enum MHD_Result serve_project(struct request *request, const char *name)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s%s", request->server->folder, name, extension);
    // A link could lead out of the folder, and opening a named pipe would block.
    int file = is_project_file(path.bytes + strlen(request->server->folder) + 1)
                   ? open(path.bytes, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
                   : -1;
    buffer_finish(&path);
    struct stat status;
    if (file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        return reply_with(request, MHD_HTTP_OK, project_type,
                          MHD_create_response_from_fd((size_t)status.st_size, file));
    if (file >= 0)
        close(file);
    return reply_not_found(request);
}
