#include "http/request.h"

#include "compiler/project/xml_reader.h"

#include <arpa/inet.h>
#include <malloc.h>
#include <nettle/base16.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    // A browser keeps up to six.
    MAX_CONNECTIONS = 1024,
    IDLE_SECONDS = 60,
    // The compiler's passes recurse once for each level of nesting.
    THREAD_STACK_BYTES = 16 * 1024 * 1024,
    // A compile takes several times its project's size, so large requests must not pile up.
    SMALL_BODY_BYTES = 1024 * 1024,
    MAX_BODY_BYTES_IN_ALL = 3 * MAX_PROJECT_BYTES,
};

// Made here and not by libmicrohttpd, so that a failure leaves its errno.
static int open_listener(struct server *server, unsigned port)
{
    union address address = server->address;
    bool is_v4 = address.any.sa_family == AF_INET;
    in_port_t *port_field = is_v4 ? &address.v4.sin_port : &address.v6.sin6_port;
    *port_field = htons((uint16_t)port);
    socklen_t size = is_v4 ? sizeof address.v4 : sizeof address.v6;
    int listener = socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, &address.any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, &address.any, &size) != 0) {
        close(listener);
        return -1;
    }
    server->port = ntohs(*port_field);
    return listener;
}

bool secret_make(char secret[SECRET_SIZE])
{
    unsigned char bytes[SECRET_SIZE / 2];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return false;
    base16_encode_update(secret, sizeof bytes, bytes);
    secret[SECRET_SIZE - 1] = '\0';
    return true;
}

static void drop_body(struct request *request)
{
    request->server->body_bytes -= request->body.length;
    buffer_finish(&request->body);
}

static void add_to_body(struct request *request, const char *bytes, size_t length)
{
    // A body of unknown length is cut just past the limit, and the reader refuses it.
    if (request->is_turned_away || request->body.length > MAX_PROJECT_BYTES)
        return;
    buffer_add(&request->body, bytes, length);
    size_t in_all = atomic_fetch_add(&request->server->body_bytes, length) + length;
    request->is_turned_away =
        in_all > MAX_BODY_BYTES_IN_ALL && request->body.length > SMALL_BODY_BYTES;
    if (request->is_turned_away)
        drop_body(request);
}

// A proxy may pass its own part of the path on, or leave it out.
static const char *own_path(const struct server *server, const char *path)
{
    const char *prefix = server->public_url.path;
    return prefix && text_starts_with(path, prefix) && path[strlen(prefix)] == '/'
               ? path + strlen(prefix)
               : path;
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    (void)version;
    struct request *request = *state;
    if (!request) {
        request = require_memory(malloc(sizeof *request));
        *request = (struct request){server, connection, method, .path = own_path(server, path)};
        *state = request;
        // Replying in this first call closes the connection, which suits only a refusal.
        struct refusal refusal = guard_request(request);
        if (!refusal.status && request_stores_input(request))
            refusal = stored_input_begin(request);
        return refusal.status ? reply_refusal(request, refusal) : MHD_YES;
    }
    if (*upload_size == 0 && request->is_turned_away)
        return reply_refusal(request, (struct refusal){MHD_HTTP_TOO_MANY_REQUESTS, "busy",
                                                       "The server is busy with other large "
                                                       "projects. Try again in a moment."});
    if (*upload_size == 0)
        return route_request(request);
    (request->input ? stored_input_add : add_to_body)(request, upload, *upload_size);
    *upload_size = 0;
    return MHD_YES;
}

static void on_completed(void *server, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason)
{
    (void)server;
    (void)connection;
    (void)reason;
    struct request *request = *state;
    if (!request)
        return;
    bool was_large = request->body.length > SMALL_BODY_BYTES;
    drop_body(request);
    stored_input_drop(request->input);
    free(request);
    *state = NULL;
    if (was_large)
        malloc_trim(0);
}

void server_prepare_process(void)
{
    // By default the C library keeps a heap for each thread, and ever larger freed blocks in it.
    enum { HEAPS = 2, OWN_MAPPING_BYTES = 256 * 1024 };
    mallopt(M_ARENA_MAX, HEAPS);
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_BYTES);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    xml_reader_init();
}

bool server_start(struct server *server, unsigned port)
{
    if (!secret_make(server->random_token) || !secret_make(server->login_code))
        return false;
    if (!server->token)
        server->token = server->random_token;
    pthread_mutex_init(&server->inputs_lock, NULL);
    int listener = open_listener(server, port);
    if (listener < 0)
        return false;
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL |
            MHD_USE_ITC,
        0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES, MHD_OPTION_END);
    return server->daemon != NULL;
}

void server_stop(struct server *server)
{
    MHD_stop_daemon(server->daemon);
    stored_inputs_finish(server);
}
