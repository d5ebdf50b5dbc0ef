// Shared by the files of the server.
#pragma once

#include "http/server.h"

#include <microhttpd.h>

struct request {
    struct server *server;
    struct MHD_Connection *connection;
    const char *method;
    const char *path;
    struct buffer body;
    bool is_turned_away;        // there was no room for its body
    struct stored_input *input; // where the body goes instead, or null

    // While a route serves it:
    const char *name;                // what follows the route's prefix
    struct compilation *compilation; // for its arena and diagnostics, even if nothing is compiled
};

struct refusal {
    unsigned status; // 0 if the request may go on
    const char *code;
    const char *message;
};

extern const struct refusal queue_is_full;

// server.c
bool secret_make(char secret[SECRET_SIZE]);

// guard.c: decides from the headers alone, before any body is read.
struct refusal guard_request(const struct request *request);
// Takes the same time wherever the two differ.
bool secret_matches(const char *given, const char *secret);

// reply.c. Each queues a response and takes over what it is given.
enum MHD_Result reply_with(const struct request *request, unsigned status, const char *content_type,
                           struct MHD_Response *response);
enum MHD_Result reply_json(const struct request *request, unsigned status, json_t *json);
// Every failure has the shape {"ok": false, "diagnostics": [...]}.
enum MHD_Result reply_refusal(const struct request *request, struct refusal refusal);
enum MHD_Result reply_not_found(const struct request *request);
// A file inside the binary, if there is one at that path.
enum MHD_Result reply_embedded(const struct request *request, const char *content_type,
                               const char *path);
// A response for reply_with, to which headers may be added.
struct MHD_Response *response_of(struct buffer body);
struct buffer json_to_line(json_t *json);

// request.c. A header, or an argument of the query, is null if it is absent.
const char *request_header(const struct request *request, const char *name);
const char *request_argument(const struct request *request, const char *name);
int request_socket(const struct request *request);
// A compilation whose diagnostics are in the request's language.
void request_begin_compilation(const struct request *request, struct compilation *compilation);
// Says whose ticket it is: a student's, that of an address, or that of the server's one user.
void request_sign_ticket(const struct request *request, struct arena *arena, struct ticket *ticket);

// routes.c
enum MHD_Result route_request(struct request *request);

// run_form.c: a run's body is a project, or a form with the project and its input files.
// Returns the project, which is empty if the form is damaged. Adds struct upload to `files`,
// and the form's further parts to `others`.
struct upload *run_form_read(const struct request *request, struct arena *arena, struct list *files,
                             struct list *others);

// stored_inputs.c. The body of such a request is a data file of any size, which is not held in
// memory. server.c calls the three that follow as the request begins, goes on and ends.
bool request_stores_input(const struct request *request);
struct refusal stored_input_begin(struct request *request);
void stored_input_add(struct request *request, const char *bytes, size_t length);
void stored_input_drop(struct stored_input *input);
enum MHD_Result store_input(struct request *request);
enum MHD_Result delete_input(struct request *request);
// Gives the upload its file's name and a path, which lasts until the returned descriptor is closed.
// -1 if there is no such input.
int stored_input_lend(struct server *server, const char *id, struct arena *arena,
                      struct upload *upload);
extern const struct refusal input_is_gone;
void stored_inputs_finish(struct server *server);

// The routes in projects.c, run_stream.c, export.c and import.c.
enum MHD_Result serve_project_list(struct request *request);
enum MHD_Result serve_project(struct request *request);
enum MHD_Result save_project(struct request *request);
enum MHD_Result delete_project(struct request *request);
enum MHD_Result serve_example_list(struct request *request);
enum MHD_Result serve_example(struct request *request);
enum MHD_Result serve_run(struct request *request);
enum MHD_Result serve_export(struct request *request);
enum MHD_Result serve_import(struct request *request);
