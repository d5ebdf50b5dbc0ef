#include "http/request.h"

#include "project/xml_reader.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    MAX_CONNECTIONS = 256,
    // The compiler's passes recurse once for each level of nesting.
    THREAD_STACK_BYTES = 16 * 1024 * 1024,
};

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

static bool parse_loopback(const char *host, unsigned port, union address *address)
{
    *address = (union address){.v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)}};
    if (inet_pton(AF_INET, text_equal(host, "localhost") ? "127.0.0.1" : host,
                  &address->v4.sin_addr) == 1)
        return ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    *address = (union address){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)}};
    return inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1 &&
           IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}

bool server_is_loopback(const char *host)
{
    union address address;
    return parse_loopback(host, 0, &address);
}

// Made here and not by libmicrohttpd, so that a failure leaves its errno.
static int open_listener(struct server *server, const char *host, unsigned port)
{
    union address address;
    if (!parse_loopback(host, port, &address)) {
        errno = EADDRNOTAVAIL;
        return -1;
    }
    bool is_v4 = address.any.sa_family == AF_INET;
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
    server->port = ntohs(is_v4 ? address.v4.sin_port : address.v6.sin6_port);
    snprintf(server->authority, sizeof server->authority, "%s:%u", is_v4 ? host : "[::1]",
             server->port);
    return listener;
}

static bool make_secret(char secret[SECRET_SIZE])
{
    unsigned char bytes[SECRET_SIZE / 2];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    (void)version;
    struct request *request = *state;
    if (!request) {
        request = require_memory(malloc(sizeof *request));
        *request = (struct request){server, connection, method, path, {0}};
        *state = request;
        // Replying in this first call closes the connection, which suits only a refusal.
        struct refusal refusal = guard_request(request);
        return refusal.status ? reply_refusal(request, refusal) : MHD_YES;
    }
    if (*upload_size == 0)
        return route_request(request);
    // A body of unknown length is cut just past the limit, and the reader refuses it.
    if (request->body.length <= MAX_PROJECT_BYTES)
        buffer_add(&request->body, upload, *upload_size);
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
    if (request)
        buffer_finish(&request->body);
    free(request);
    *state = NULL;
}

bool server_start(struct server *server, const char *host, unsigned port)
{
    if (!make_secret(server->random_token) || !make_secret(server->login_code))
        return false;
    if (!server->token)
        server->token = server->random_token;
    int listener = open_listener(server, host, port);
    if (listener < 0)
        return false;
    xml_reader_init();
    server->daemon =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD |
                             MHD_USE_POLL | MHD_USE_ITC,
                         0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, listener,
                         MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                         MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES, MHD_OPTION_END);
    return server->daemon != NULL;
}

void server_stop(struct server *server)
{
    MHD_stop_daemon(server->daemon);
}
