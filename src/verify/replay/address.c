/* A server's URL, taken apart into what may be shown and what may not. */
#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "verify/replay/http.h"

typedef struct {
    rx_arena *arena;
    const rx_libcurl *curl;
    CURLU *url;
} parsed_url;

static const char *part(const parsed_url *parsed, CURLUPart which, unsigned flags) {
    char *value = NULL;
    if (parsed->curl->url_get(parsed->url, which, &value, flags) != CURLUE_OK) {
        return NULL;
    }
    const char *copy = *value ? rx_format(parsed->arena, "%s", value) : NULL;
    parsed->curl->free(value);
    return copy;
}

static rx_text without_end(rx_text text, const char *end) {
    return rx_text_ends_with(text, end) ? rx_text_slice(text, 0, text.length - strlen(end)) : text;
}

static bool is_loopback(const char *host) {
    unsigned char bytes[sizeof(struct in_addr)];
    return host && (strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
                    (inet_pton(AF_INET, host, bytes) == 1 && bytes[0] == 127));
}

/* As in "/v1" and "/v1beta". */
static bool ends_with_version(rx_text path) {
    size_t start = path.length;
    while (start && path.data[start - 1] != '/') {
        start--;
    }
    return rx_byte_at(path, start) == 'v' &&
           rx_byte_is_among(rx_byte_at(path, start + 1), RX_DIGITS);
}

/* A path that names the endpoint is taken at its word; any other gets /v1. */
static void locate_api(const parsed_url *parsed, const char *scheme, const rx_hosted_api *service,
                       rx_address *address) {
    const char *port = part(parsed, CURLUPART_PORT, 0);
    const char *origin =
        rx_format(parsed->arena, "%s://%s%s%s", scheme, part(parsed, CURLUPART_HOST, 0),
                  port ? ":" : "", port ? port : "");
    const char *written = part(parsed, CURLUPART_PATH, 0);
    rx_text path = rx_text_of(written ? written : "");
    while (rx_text_ends_with(path, "/")) {
        path = without_end(path, "/");
    }
    if (service) {
        rx_text own = without_end(path, service->path);
        bool has_base = own.length < path.length || ends_with_version(own);
        address->api = address->root = rx_format(parsed->arena, "%s%.*s%s", origin,
                                                 RX_TEXT_ARGS(own), has_base ? "" : service->base);
        return;
    }
    rx_text api = without_end(path, "/chat/completions");
    rx_text root = without_end(api, "/v1");
    address->root = rx_format(parsed->arena, "%s%.*s", origin, RX_TEXT_ARGS(root));
    address->api = rx_format(parsed->arena, "%s%.*s%s", origin, RX_TEXT_ARGS(api),
                             root.length == path.length ? "/v1" : "");
}

/* Without padding, so that it is also found where the padding is left out. */
static const char *base64(rx_arena *arena, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    rx_buffer out = {0};
    unsigned bits = 0;
    unsigned held = 0;
    for (; *text; text++) {
        bits = (bits & 0xFF) << 8 | (unsigned char)*text;
        for (held += 8; held >= 6; held -= 6) {
            rx_buffer_add_byte(&out, digits[bits >> (held - 6) & 0x3F]);
        }
    }
    if (held) {
        rx_buffer_add_byte(&out, digits[bits << (6 - held) & 0x3F]);
    }
    return rx_buffer_finish(&out, arena).data;
}

/* Any value may be a key. A short one would also be found in ordinary words. */
static void add_query_secrets(rx_arena *arena, rx_address *address, const char *query) {
    enum { SHORTEST_KEY = 6 };
    for (const char *value = query; value && (value = strchr(value, '='));) {
        size_t length = strcspn(++value, "&");
        if (length >= SHORTEST_KEY) {
            rx_add_secret(arena, &address->secrets,
                          rx_text_copy(arena, (rx_text){value, length}).data);
        }
        value += length;
    }
}

static void read_credentials(const parsed_url *parsed, rx_address *address) {
    rx_arena *arena = parsed->arena;
    address->user = part(parsed, CURLUPART_USER, CURLU_URLDECODE);
    address->password = part(parsed, CURLUPART_PASSWORD, CURLU_URLDECODE);
    address->query = part(parsed, CURLUPART_QUERY, 0);
    if (address->user || address->password) {
        const char *pair = rx_format(arena, "%s:%s", address->user ? address->user : "",
                                     address->password ? address->password : "");
        rx_add_secret(arena, &address->secrets, base64(arena, pair));
        rx_add_secret(arena, &address->secrets, pair);
        /* A user without a password is a token. */
        CURLUPart secret = address->password ? CURLUPART_PASSWORD : CURLUPART_USER;
        rx_add_secret(arena, &address->secrets, part(parsed, secret, 0));
    }
    add_query_secrets(arena, address, address->query);
}

/* In http://ann:12/34@host, the user would be taken for the host, and the password be shown. */
static bool has_stray_at(const char *url) {
    const char *slashes = strstr(url, "://");
    const char *host = slashes ? slashes + strlen("://") : url;
    return strchr(host + strcspn(host, "/?#"), '@') != NULL;
}

const char *rx_parse_address(rx_arena *arena, const rx_libcurl *curl, const char *url,
                             const rx_hosted_api *service, rx_address *address) {
    *address = (rx_address){0};
    parsed_url parsed = {arena, curl, curl->url()};
    bool is_url = parsed.url && curl->url_set(parsed.url, CURLUPART_URL, url, 0) == CURLUE_OK;
    const char *scheme = is_url ? part(&parsed, CURLUPART_SCHEME, 0) : NULL;
    bool is_http = scheme && RX_TEXT_IS_ANY(rx_text_of(scheme), "http", "https");
    const char *error = NULL;
    if (has_stray_at(url)) {
        error = "--url has an @ after its host; write it as %40, and in a password write / as %2F, "
                "? as %3F and # as %23";
    } else if (!is_http) {
        error = "--url needs an http or https URL, such as http://localhost:8000";
    } else {
        locate_api(&parsed, scheme, service, address);
        address->is_private =
            strcmp(scheme, "https") == 0 || is_loopback(part(&parsed, CURLUPART_HOST, 0));
        read_credentials(&parsed, address);
    }
    curl->url_cleanup(parsed.url);
    return error;
}
