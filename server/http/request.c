#include "http/request.h"

#include <string.h>

const char *request_argument(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

int request_socket(const struct request *request)
{
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

void request_begin_compilation(const struct request *request, struct compilation *compilation)
{
    compilation_init(compilation, request->server->catalogue);
    const char *asked = request_argument(request, "lang");
    compilation->diagnostics.language =
        translation_find(asked ? asked : request_header(request, MHD_HTTP_HEADER_ACCEPT_LANGUAGE));
}

// The secret that one student's browser has made up, or null.
static const char *student_key(const struct request *request)
{
    // Shorter ones could be guessed.
    enum { LEAST_LENGTH = 16, MOST_LENGTH = 128 };
    const char *key = request_header(request, "Blockcl-Student");
    return key && strlen(key) >= LEAST_LENGTH && strlen(key) <= MOST_LENGTH ? key : NULL;
}

static const char *client_address(const struct request *request, struct arena *arena)
{
    // A proxy adds the address that it saw at the end.
    const char *forwarded = request_header(request, "X-Forwarded-For");
    if (forwarded && request->server->public_url.origin) {
        const char *last = strrchr(forwarded, ',') ? strrchr(forwarded, ',') : forwarded;
        return arena_text(arena, last + strspn(last, ", "));
    }
    char *text = arena_alloc(arena, HOST_SIZE);
    union address client;
    if (getpeername(request_socket(request), &client.any, &(socklen_t){sizeof client}) == 0)
        address_to_text(&client, text);
    return text;
}

void request_sign_ticket(const struct request *request, struct arena *arena, struct ticket *ticket)
{
    bool is_for_class = server_is_for_class(request->server);
    const char *key = is_for_class ? student_key(request) : NULL;
    ticket->is_one_person = key != NULL;
    ticket->student = key            ? arena_printf(arena, "student %s", key)
                      : is_for_class ? client_address(request, arena)
                                     : "";
}
