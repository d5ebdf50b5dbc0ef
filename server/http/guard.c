// A run executes native code, so only the user's own editor may ask for one. The token keeps out
// other users and programs; Host stops DNS rebinding; Origin stops other web pages.
#include "http/request.h"

#include "project/xml_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

static const char *header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

// Any port passes, so that the server can be reached through an SSH tunnel.
static bool is_loopback_authority(const char *authority)
{
    bool is_bracketed = *authority == '[';
    const char *start = authority + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":");
    const char *port = start + length + (is_bracketed && start[length]);
    if (*port && (*port != ':' || port[1 + strspn(port + 1, "0123456789")]))
        return false;
    char host[64];
    snprintf(host, sizeof host, "%.*s", (int)length, start);
    return strcasecmp(host, "localhost") == 0 || server_is_loopback(host);
}

struct refusal guard_request(const struct request *request)
{
    const char *host = header(request, MHD_HTTP_HEADER_HOST);
    if (!host || !is_loopback_authority(host))
        return (struct refusal){
            MHD_HTTP_FORBIDDEN, "foreign-host",
            "blockcl answers only at a loopback address. Open the link that it printed."};
    const char *origin = header(request, MHD_HTTP_HEADER_ORIGIN);
    if (origin &&
        !(text_starts_with(origin, "http://") && strcasecmp(origin + strlen("http://"), host) == 0))
        return (struct refusal){MHD_HTTP_FORBIDDEN, "foreign-origin",
                                "blockcl takes no requests from other web pages."};

    const char *authorization = header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    const size_t scheme = strlen("Bearer ");
    bool has_token = authorization && strncasecmp(authorization, "Bearer ", scheme) == 0 &&
                     secret_matches(authorization + scheme, request->server->token);
    if (text_starts_with(request->path, "/api/") && !has_token)
        return (struct refusal){MHD_HTTP_UNAUTHORIZED, "bad-token",
                                "The token is missing or wrong. Open the link that blockcl printed "
                                "in its terminal."};
    if (!has_token && !text_equal(request->method, "GET") && !text_equal(request->method, "HEAD"))
        return (struct refusal){MHD_HTTP_METHOD_NOT_ALLOWED, "bad-method",
                                "This address can only be read."};

    const char *length = header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && strtoull(length, NULL, 10) > MAX_PROJECT_BYTES)
        return (struct refusal){MHD_HTTP_CONTENT_TOO_LARGE, "too-large",
                                "The project is larger than 64 MB."};
    return (struct refusal){0};
}
