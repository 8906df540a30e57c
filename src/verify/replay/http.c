#include "verify/replay/http.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/limits.h"

typedef struct {
    const rx_endpoint *endpoint;
    rx_buffer received;
    bool is_too_long;
    char error[CURL_ERROR_SIZE];
} transfer;

static size_t receive(const char *data, size_t size, size_t count, void *context) {
    transfer *state = context;
    size_t length = size * count;
    state->is_too_long = length > RX_MAX_SERVER_ANSWER_BYTES - state->received.length;
    if (state->is_too_long) {
        return 0;
    }
    rx_buffer_add(&state->received, (rx_text){data, length});
    return length;
}

static int should_stop(void *context, curl_off_t to_receive, curl_off_t received,
                       curl_off_t to_send, curl_off_t sent) {
    (void)to_receive, (void)received, (void)to_send, (void)sent;
    return *((transfer *)context)->endpoint->cancelled != 0;
}

static struct curl_slist *make_headers(const rx_endpoint *endpoint, rx_arena *arena) {
    const rx_libcurl *curl = endpoint->curl;
    struct curl_slist *headers = curl->slist_append(NULL, "Content-Type: application/json");
    /* libcurl would wait a second for "100 Continue" before a long body, and send it again on a
     * 417. */
    headers = curl->slist_append(headers, "Expect:");
    const rx_hosted_api *service = endpoint->service;
    if (endpoint->api_key) {
        const char *start = service ? service->key_header : "Authorization: Bearer";
        headers = curl->slist_append(headers, rx_format(arena, "%s %s", start, endpoint->api_key));
    }
    for (size_t i = 0; service && i < service->headers.count; i++) {
        headers = curl->slist_append(headers, service->headers.items[i]);
    }
    return headers;
}

static void configure(CURL *handle, transfer *state, const char *url, const rx_text *body) {
    const rx_endpoint *endpoint = state->endpoint;
    const rx_libcurl *curl = endpoint->curl;
    const rx_address *address = &endpoint->address;
    curl->easy_setopt(handle, CURLOPT_URL, url);
    curl->easy_setopt(handle, CURLOPT_PROXY, "");
    curl->easy_setopt(handle, CURLOPT_USERAGENT, "rxcompat/" PACKAGE_VERSION);
    curl->easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)(endpoint->seconds * 1000) + 1);
    curl->easy_setopt(handle, CURLOPT_ERRORBUFFER, state->error);
    curl->easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    curl->easy_setopt(handle, CURLOPT_WRITEDATA, state);
    curl->easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, should_stop);
    curl->easy_setopt(handle, CURLOPT_XFERINFODATA, state);
    curl->easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    if (!endpoint->api_key && (address->user || address->password)) {
        curl->easy_setopt(handle, CURLOPT_USERNAME, address->user ? address->user : "");
        curl->easy_setopt(handle, CURLOPT_PASSWORD, address->password ? address->password : "");
    }
    const char *authorities = getenv("SSL_CERT_FILE");
    if (authorities && *authorities) {
        curl->easy_setopt(handle, CURLOPT_CAINFO, authorities);
    }
    if (body) {
        curl->easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body->length);
        curl->easy_setopt(handle, CURLOPT_POSTFIELDS, body->data);
    }
}

static void explain(rx_arena *arena, const transfer *state, CURLcode code, rx_http_reply *reply) {
    if (code == CURLE_ABORTED_BY_CALLBACK) {
        reply->end = RX_HTTP_CANCELLED;
        reply->cause = "it was cancelled";
    } else if (code == CURLE_OPERATION_TIMEDOUT) {
        reply->end = RX_HTTP_TIMEOUT;
        reply->cause = rx_format(arena, "%s after %g s", reply->status ? "no end" : "no answer",
                                 state->endpoint->seconds);
    } else if (code != CURLE_OK) {
        reply->end = RX_HTTP_BROKEN;
        reply->cause =
            state->is_too_long
                ? rx_format(arena, "the answer is longer than %d bytes", RX_MAX_SERVER_ANSWER_BYTES)
                : rx_format(arena, "%s",
                            *state->error ? state->error
                                          : state->endpoint->curl->easy_strerror(code));
    }
}

rx_http_reply rx_http_request(const rx_endpoint *endpoint, rx_arena *arena, const char *url,
                              const rx_text *body) {
    const rx_libcurl *curl = endpoint->curl;
    /* A new handle each time, as libcurl repeats a request when a reused connection dies. */
    CURL *handle = curl->easy_init();
    if (!handle) {
        return (rx_http_reply){RX_HTTP_BROKEN, "libcurl could not start", 0, rx_text_of("")};
    }
    const char *query = endpoint->address.query;
    transfer state = {.endpoint = endpoint};
    struct curl_slist *headers = make_headers(endpoint, arena);
    configure(handle, &state, query ? rx_format(arena, "%s?%s", url, query) : url, body);
    curl->easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    CURLcode code = curl->easy_perform(handle);
    rx_http_reply reply = {.body = rx_buffer_finish(&state.received, arena)};
    curl->easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply.status);
    curl->easy_cleanup(handle);
    curl->slist_free_all(headers);
    explain(arena, &state, code, &reply);
    return reply;
}
