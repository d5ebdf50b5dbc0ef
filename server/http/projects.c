// The examples in the binary, and the .xml files in the served folder.
#include "http/request.h"

#include "base/embedded.h"
#include "compiler/project/xml_reader.h"
#include "http/project_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Not application/xml: a browser must never render a user's file as a page.
static const char project_type[] = "text/plain";
static const char extension[] = ".xml";

static void add_name(json_t *names, const char *file)
{
    if (!text_ends_with(file, extension))
        return;
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(extension)), file);
    if (project_name_is_valid(name))
        json_array_append_new(names, json_pack("{ss}", "name", name));
}

enum MHD_Result serve_example_list(struct request *request)
{
    json_t *names = json_array();
    for (const struct embedded_file *file = NULL; (file = embedded_next("examples/", file));)
        add_name(names, file->path + strlen("examples/"));
    return reply_json(request, MHD_HTTP_OK, json_pack("{so}", "examples", names));
}

enum MHD_Result serve_example(struct request *request)
{
    struct arena *arena = &request->compilation->arena;
    return reply_embedded(request, project_type,
                          arena_printf(arena, "examples/%s%s", request->name, extension));
}

enum MHD_Result serve_project_list(struct request *request)
{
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

static const char *path_of(const struct request *request)
{
    return arena_printf(&request->compilation->arena, "%s/%s%s", request->server->folder,
                        request->name, extension);
}

static struct MHD_Response *tagged_response(const struct request *request, struct buffer body,
                                            const struct buffer *project)
{
    const char *etag = project_etag(&request->compilation->arena, project);
    struct MHD_Response *response = response_of(body);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, etag);
    return response;
}

enum MHD_Result serve_project(struct request *request)
{
    struct buffer contents = {0};
    if (project_name_is_valid(request->name) && project_read(path_of(request), &contents))
        return reply_with(request, MHD_HTTP_OK, project_type,
                          tagged_response(request, contents, &contents));
    buffer_finish(&contents);
    return reply_not_found(request);
}

// `contents` is null if there is no file.
static bool meets_conditions(const struct request *request, const struct buffer *contents)
{
    const char *wanted = request_header(request, MHD_HTTP_HEADER_IF_MATCH);
    const char *unwanted = request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    if (!contents)
        return !wanted;
    const char *etag = project_etag(&request->compilation->arena, contents);
    return (!wanted || text_equal(wanted, "*") || strstr(wanted, etag)) &&
           !(unwanted && (text_equal(unwanted, "*") || strstr(unwanted, etag)));
}

// Writes the project, or removes it if `contents` is null. Returns the status of the reply.
static unsigned change_project(const struct request *request, const struct buffer *contents)
{
    struct diagnostics *diagnostics = &request->compilation->diagnostics;
    const char *name = request->name;
    const char *path = path_of(request);
    struct buffer old = {0};
    bool exists = project_read(path, &old);
    int problem = exists || errno == ENOENT ? 0 : errno;
    bool is_expected = meets_conditions(request, exists ? &old : NULL);
    buffer_finish(&old);
    if (problem == 0 && !is_expected) {
        report_error(diagnostics, NULL, "conflict",
                     "The file “%s.xml” is not as it was when you opened it.", name);
        return MHD_HTTP_PRECONDITION_FAILED;
    }
    if (problem == 0 && (contents ? project_write(path, contents) : unlink(path) == 0))
        return exists ? MHD_HTTP_OK : MHD_HTTP_CREATED;

    problem = problem ? problem : errno;
    if (problem == ENOSPC || problem == EDQUOT || problem == EFBIG) {
        report_error(diagnostics, NULL, "disk-full",
                     "The disk has no room for “%s.xml”. The file there is as it was. Free some "
                     "space, or download the project.",
                     name);
        return MHD_HTTP_INSUFFICIENT_STORAGE;
    }
    report_error(diagnostics, NULL, "write-failed",
                 "Cannot change “%s.xml”: %s. The file there is as it was.", name,
                 strerror(problem));
    return problem == ENOENT ? MHD_HTTP_NOT_FOUND : MHD_HTTP_FORBIDDEN;
}

static enum MHD_Result serve_change(struct request *request, const struct buffer *contents)
{
    struct diagnostics *diagnostics = &request->compilation->diagnostics;
    unsigned status = MHD_HTTP_BAD_REQUEST;
    if (!project_name_is_valid(request->name)) {
        report_error(
            diagnostics, NULL, "bad-name",
            "A project’s name cannot be empty or very long, start with a dot, or hold a slash.");
    } else if (!contents || xml_read_project(&request->compilation->arena, buffer_text(contents),
                                             contents->length, &(struct list){0}, diagnostics)) {
        int lock = project_folder_lock(request->server->folder);
        status = change_project(request, contents);
        project_folder_unlock(lock);
    }
    json_t *reply = diagnostics_reply(diagnostics);
    bool is_saved = contents && diagnostics->error_count == 0;
    if (!is_saved)
        return reply_json(request, status, reply);
    return reply_with(request, status, "application/json",
                      tagged_response(request, json_to_line(reply), contents));
}

enum MHD_Result save_project(struct request *request)
{
    return serve_change(request, &request->body);
}

enum MHD_Result delete_project(struct request *request)
{
    return serve_change(request, NULL);
}
