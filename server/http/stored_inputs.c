// POST and DELETE /api/inputs. On the user's own machine the editor sends a data file once, and
// each run then names it. It goes to the disk as it comes, in a file without a name, so it takes
// none of the server's memory and nothing is left if the server is killed.
#include "http/request.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A tab that crashes deletes nothing. One whose file is gone sends it again.
enum { MAX_STORED_INPUTS = 64 };

struct stored_input {
    char id[SECRET_SIZE];
    char *file_name;
    int descriptor;
    size_t length;
    int error;                 // while it comes
    struct stored_input *next; // used longer ago
};

// For one file. All together may take twice as much.
static size_t most_bytes(const struct server *server)
{
    const struct limits *limits = &server->runner->options.limits;
    return megabytes_to_bytes(fmax(limits->memory_mb, limits->disk_mb));
}

void stored_input_drop(struct stored_input *input)
{
    if (!input)
        return;
    if (input->descriptor >= 0)
        close(input->descriptor);
    free(input->file_name);
    free(input);
}

bool request_stores_input(const struct request *request)
{
    return !server_is_for_class(request->server) && text_equal(request->method, "POST") &&
           text_equal(request->path, "/api/inputs");
}

static struct refusal refusal_of(int error)
{
    if (error == EFBIG)
        return (struct refusal){MHD_HTTP_CONTENT_TOO_LARGE, "too-large",
                                "The file is larger than a run may hold. Start blockcl with a "
                                "higher --max-memory."};
    return (struct refusal){MHD_HTTP_INSUFFICIENT_STORAGE, "write-failed",
                            "The server cannot keep a copy of the file. Make room on the disk of "
                            "blockcl's cache."};
}

// /tmp may be in memory, so the cache's folder comes first.
static int open_unnamed_file(const struct server *server)
{
    const char *folder = server->runner->cache.folder;
    struct buffer path = {0};
    buffer_printf(&path, "%s/.input-XXXXXX", folder ? folder : "/var/tmp");
    int file = mkostemp(path.bytes, O_CLOEXEC);
    if (file >= 0)
        unlink(path.bytes);
    buffer_finish(&path);
    return file;
}

struct refusal stored_input_begin(struct request *request)
{
    const char *name = request_argument(request, "name");
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!name)
        return (struct refusal){MHD_HTTP_BAD_REQUEST, "usage",
                                "An input file needs a name, whose ending gives its format."};
    if (length && strtoull(length, NULL, 10) > most_bytes(request->server))
        return refusal_of(EFBIG);
    struct stored_input *input = require_memory(calloc(1, sizeof *input));
    request->input = input;
    input->file_name = require_memory(strdup(name));
    input->descriptor = open_unnamed_file(request->server);
    return input->descriptor >= 0 && secret_make(input->id) ? (struct refusal){0}
                                                            : refusal_of(errno);
}

void stored_input_add(struct request *request, const char *bytes, size_t length)
{
    struct stored_input *input = request->input;
    input->length += length;
    if (input->length > most_bytes(request->server))
        input->error = EFBIG;
    for (size_t done = 0; done < length && !input->error;) {
        ssize_t count = write(input->descriptor, bytes + done, length - done);
        input->error = count < 0 ? errno : 0;
        done += (size_t)count;
    }
}

// These three need the lock. The first takes the input out of the list.
static struct stored_input *take(struct server *server, const char *id)
{
    for (struct stored_input **link = &server->inputs; *link; link = &(*link)->next) {
        struct stored_input *input = *link;
        if (text_equal(input->id, id)) {
            *link = input->next;
            return input;
        }
    }
    return NULL;
}

static void put_first(struct server *server, struct stored_input *input)
{
    input->next = server->inputs;
    server->inputs = input;
}

static void keep_latest(struct server *server, size_t most_inputs)
{
    struct stored_input **link = &server->inputs;
    for (size_t count = 0, bytes = 0;
         *link && ++count <= most_inputs && (bytes += (*link)->length) <= 2 * most_bytes(server);)
        link = &(*link)->next;
    while (*link) {
        struct stored_input *input = *link;
        *link = input->next;
        stored_input_drop(input);
    }
}

void stored_inputs_finish(struct server *server)
{
    keep_latest(server, 0);
}

enum MHD_Result store_input(struct request *request)
{
    struct server *server = request->server;
    struct stored_input *input = request->input;
    if (!input)
        return reply_refusal(request, (struct refusal){MHD_HTTP_NOT_FOUND, "no-folder",
                                                       "A class server keeps no input files. Send "
                                                       "them with each run."});
    if (input->error)
        return reply_refusal(request, refusal_of(input->error));
    json_t *reply = json_pack("{sb s[] ss}", "ok", true, "diagnostics", "id", input->id);
    request->input = NULL;
    pthread_mutex_lock(&server->inputs_lock);
    put_first(server, input);
    keep_latest(server, MAX_STORED_INPUTS);
    pthread_mutex_unlock(&server->inputs_lock);
    return reply_json(request, MHD_HTTP_CREATED, reply);
}

const struct refusal input_is_gone = {MHD_HTTP_NOT_FOUND, "no-input",
                                      "The server no longer has that input file. Send it again."};

enum MHD_Result delete_input(struct request *request)
{
    pthread_mutex_lock(&request->server->inputs_lock);
    struct stored_input *input = take(request->server, request->name);
    pthread_mutex_unlock(&request->server->inputs_lock);
    if (!input)
        return reply_refusal(request, input_is_gone);
    stored_input_drop(input);
    return reply_json(request, MHD_HTTP_OK, diagnostics_reply(&request->compilation->diagnostics));
}

int stored_input_lend(struct server *server, const char *id, struct arena *arena,
                      struct upload *upload)
{
    pthread_mutex_lock(&server->inputs_lock);
    struct stored_input *input = take(server, id);
    int descriptor = input ? fcntl(input->descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    if (input) {
        put_first(server, input);
        upload->file_name = arena_text(arena, input->file_name);
        upload->path = arena_printf(arena, "/proc/self/fd/%d", descriptor);
    }
    pthread_mutex_unlock(&server->inputs_lock);
    return descriptor;
}
