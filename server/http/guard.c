// A run executes native code, so only the server's own editor may ask for one. The token keeps out
// other users and programs; Host stops DNS rebinding; Origin stops other web pages.
#include "http/request.h"

#include "compiler/project/xml_reader.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool secret_matches(const char *given, const char *secret)
{
    size_t length = strlen(secret);
    if (strlen(given) != length)
        return false;
    volatile unsigned char difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(given[i] ^ secret[i]);
    return difference == 0;
}

// Any port passes, so that the server can be reached through a tunnel.
static bool is_own_authority(const struct request *request, const char *authority)
{
    const struct server *server = request->server;
    char host[HOST_SIZE];
    if (!authority_host(authority, host))
        return false;
    if (host_is_loopback(host) || strcasecmp(host, server->host) == 0 ||
        (server->public_url.host && strcasecmp(host, server->public_url.host) == 0))
        return true;
    if (address_is_loopback(&server->address))
        return false;
    // It may listen on every address of the machine.
    union address reached;
    char machine[HOST_SIZE] = "";
    gethostname(machine, sizeof machine - 1);
    return strcasecmp(host, machine) == 0 ||
           (getsockname(request_socket(request), &reached.any, &(socklen_t){sizeof reached}) == 0 &&
            address_is_written(&reached, host));
}

static bool is_own_origin(const struct server *server, const char *origin, const char *authority)
{
    return (server->public_url.origin && strcasecmp(origin, server->public_url.origin) == 0) ||
           (text_starts_with(origin, "http://") &&
            strcasecmp(origin + strlen("http://"), authority) == 0);
}

struct refusal guard_request(const struct request *request)
{
    const char *host = request_header(request, MHD_HTTP_HEADER_HOST);
    if (!host || !is_own_authority(request, host))
        return (struct refusal){MHD_HTTP_FORBIDDEN, "foreign-host",
                                "blockcl does not answer to this name. Open the link that it "
                                "printed, or start it with --public-url."};
    const char *origin = request_header(request, MHD_HTTP_HEADER_ORIGIN);
    if (origin && !is_own_origin(request->server, origin, host))
        return (struct refusal){MHD_HTTP_FORBIDDEN, "foreign-origin",
                                "blockcl takes no requests from other web pages."};

    const char *authorization = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    const size_t scheme = strlen("Bearer ");
    bool has_token = authorization && strncasecmp(authorization, "Bearer ", scheme) == 0 &&
                     secret_matches(authorization + scheme, request->server->token);
    if (text_starts_with(request->path, "/api/") && !has_token)
        return (struct refusal){
            MHD_HTTP_UNAUTHORIZED, "bad-token",
            server_is_for_class(request->server)
                ? "The token is missing or wrong. Open the link that your teacher gave you."
                : "The token is missing or wrong. Open the link that blockcl printed "
                  "in its terminal."};
    if (!has_token && !text_equal(request->method, "GET") && !text_equal(request->method, "HEAD"))
        return (struct refusal){MHD_HTTP_METHOD_NOT_ALLOWED, "bad-method",
                                "This address can only be read."};

    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && !request_stores_input(request) && strtoull(length, NULL, 10) > MAX_PROJECT_BYTES)
        return (struct refusal){MHD_HTTP_CONTENT_TOO_LARGE, "too-large",
                                "The project and its input files are larger than 64 MB."};
    return (struct refusal){0};
}
