#include "http/request.h"

#include "base/files.h"
#include "base/text_file.h"
#include "base/unicode.h"
#include "compiler/outline.h"
#include "jobs/devices.h"
#include "tools/doctor/doctor.h"
#include "tools/grade/assignment.h"

#include <string.h>

static enum MHD_Result serve_blocks(struct request *request)
{
    return reply_json(request, MHD_HTTP_OK,
                      json_incref(catalogue_json(request->server->catalogue)));
}

static enum MHD_Result serve_devices(struct request *request)
{
    // A class shares one answer; one user may have installed a driver since.
    json_t *devices =
        scheduler_devices(request->server->scheduler, !server_is_for_class(request->server));
    return reply_json(request, MHD_HTTP_OK,
                      devices_reply(&request->compilation->diagnostics, devices));
}

static enum MHD_Result serve_doctor(struct request *request)
{
    struct server *server = request->server;
    struct doctor_options options = {
        .depth = server_is_for_class(server)          ? DOCTOR_FOR_STUDENTS
                 : request_argument(request, "quick") ? DOCTOR_QUICK
                                                      : DOCTOR_THOROUGH,
        .cancel_descriptor = request_socket(request),
    };
    if (options.depth != DOCTOR_THOROUGH)
        options.devices = scheduler_devices(server->scheduler, false);
    json_t *reply = doctor_examine(server->runner, request->compilation, options);
    json_decref(options.devices);
    return reply_json(request, MHD_HTTP_OK, reply);
}

static enum MHD_Result serve_description(struct request *request)
{
    const struct server *server = request->server;
    return reply_json(request, MHD_HTTP_OK,
                      json_pack("{ss sb sb}", "version", BLOCKCL_VERSION, "class",
                                server_is_for_class(server), "sandbox",
                                server->runner->sandbox.program != NULL));
}

static enum MHD_Result serve_generate(struct request *request)
{
    struct compilation *compilation = request->compilation;
    compilation->is_plain = request_argument(request, "plain") != NULL;
    compilation_check(compilation, buffer_text(&request->body), request->body.length);
    json_t *outline = request_argument(request, "outline") ? outline_of(compilation) : NULL;
    compilation_emit(compilation);
    json_t *reply = compilation_code_reply(compilation);
    if (outline)
        json_object_set_new(reply, "outline", outline);
    return reply_json(request, MHD_HTTP_OK, reply);
}

// The editor has every file decoded here, so that it reads what the command line would.
static enum MHD_Result serve_text(struct request *request)
{
    struct diagnostics *diagnostics = &request->compilation->diagnostics;
    struct text_file file =
        text_file_decode(buffer_text(&request->body), request->body.length, diagnostics);
    if (file.fault)
        report_error(diagnostics, &(struct origin){.line = file.line},
                     file.is_too_large ? "too-large" : "bad-text", "%s", file.fault);
    json_t *reply = diagnostics_reply(diagnostics);
    json_object_set_new(reply, "text", json_from_text(file.text));
    return reply_json(request, file.fault ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_OK, reply);
}

static enum MHD_Result serve_lessons(struct request *request)
{
    return reply_json(request, MHD_HTTP_OK,
                      lessons_reply(request->server->lessons, request->compilation));
}

static enum MHD_Result serve_login(struct request *request)
{
    struct server *server = request->server;
    bool is_valid = secret_matches(request->name, server->login_code) &&
                    !atomic_exchange(&server->login_code_is_spent, true);
    struct arena *arena = &request->compilation->arena;
    struct MHD_Response *response = response_of((struct buffer){0});
    MHD_add_response_header(response, "Location",
                            is_valid ? arena_printf(arena, "/#token=%s", server->token) : "/");
    return reply_with(request, MHD_HTTP_SEE_OTHER, "text/plain", response);
}

static const char *content_type(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".gif", "image/gif"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_ends_with(path, types[i][0]))
            return types[i][1];
    }
    return "application/octet-stream";
}

static enum MHD_Result serve_editor_file(struct request *request)
{
    const char *name = *request->name ? request->name : "index.html";
    return reply_embedded(request, content_type(name),
                          arena_printf(&request->compilation->arena, "web/%s", name));
}

// A path that ends in a slash takes a name after it. The first match wins.
static const struct route {
    const char *path;
    const char *method;
    enum MHD_Result (*serve)(struct request *request);
} routes[] = {
    {"/api/blocks", "GET", serve_blocks},
    {"/api/compare", "POST", serve_run},
    {"/api/devices", "GET", serve_devices},
    {"/api/doctor", "GET", serve_doctor},
    {"/api/examples", "GET", serve_example_list},
    {"/api/examples/", "GET", serve_example},
    {"/api/export", "POST", serve_export},
    {"/api/generate", "POST", serve_generate},
    {"/api/grade", "POST", serve_run},
    {"/api/import", "POST", serve_import},
    {"/api/inputs", "POST", store_input},
    {"/api/inputs/", "DELETE", delete_input},
    {"/api/lessons", "GET", serve_lessons},
    {"/api/preview", "POST", serve_run},
    {"/api/projects", "GET", serve_project_list},
    {"/api/projects/", "GET", serve_project},
    {"/api/projects/", "PUT", save_project},
    {"/api/projects/", "DELETE", delete_project},
    {"/api/run", "POST", serve_run},
    {"/api/server", "GET", serve_description},
    {"/api/text", "POST", serve_text},
    {"/api/trace", "POST", serve_run},
    {"/api/tune", "POST", serve_run},
    {"/login/", "GET", serve_login},
    {"/", "GET", serve_editor_file},
};

static enum MHD_Result follow(const struct route *route, struct request *request)
{
    struct compilation compilation;
    request_begin_compilation(request, &compilation);
    request->name = request->path + strlen(route->path);
    request->compilation = &compilation;
    enum MHD_Result result = route->serve(request);
    request->compilation = NULL;
    compilation_finish(&compilation);
    return result;
}

enum MHD_Result route_request(struct request *request)
{
    const char *method = text_equal(request->method, "HEAD") ? "GET" : request->method;
    if (server_is_for_class(request->server) && path_is_within(request->path, "/api/projects"))
        return reply_refusal(request, (struct refusal){MHD_HTTP_NOT_FOUND, "no-folder",
                                                       "A class server keeps no projects. They are "
                                                       "in your browser, and in your own files."});
    bool is_known = false;
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
        bool takes_name = text_ends_with(route->path, "/");
        if (takes_name ? !text_starts_with(request->path, route->path)
                       : !text_equal(request->path, route->path))
            continue;
        if (route->serve == serve_editor_file ? !is_known : text_equal(method, route->method))
            return follow(route, request);
        is_known = true;
    }
    if (!is_known)
        return reply_not_found(request);
    return reply_refusal(request, (struct refusal){MHD_HTTP_METHOD_NOT_ALLOWED, "bad-method",
                                                   "This address does not take that method."});
}
