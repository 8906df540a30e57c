#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "verify/replay/answer.h"
#include "verify/replay/answer_parts.h"
#include "verify/replay/exchange.h"

/* A key that was read from a file often ends with a line break. */
static const char *take_key(rx_arena *arena, const char *key, rx_endpoint *endpoint) {
    rx_text text = rx_text_of(key + strspn(key, " \t\r\n"));
    while (text.length && isspace((unsigned char)text.data[text.length - 1])) {
        text.length--;
    }
    for (size_t i = 0; i < text.length; i++) {
        if (iscntrl((unsigned char)text.data[i])) {
            return "the API key holds a control character";
        }
    }
    if (text.length) {
        endpoint->api_key = rx_text_copy(arena, text).data;
        rx_add_secret(arena, &endpoint->address.secrets, endpoint->api_key);
    }
    return NULL;
}

static const char *why_unsafe(rx_arena *arena, const rx_endpoint *endpoint) {
    const rx_address *address = &endpoint->address;
    if (address->user || address->password || address->query) {
        return rx_format(
            arena,
            "the --url of a hosted API takes no credentials and no query; the key is read from %s",
            endpoint->service->key_variables.items[0]);
    }
    return endpoint->api_key && !address->is_private
               ? "the key of a hosted API goes over plain http only to localhost, 127.0.0.0/8 or "
                 "[::1]; use https"
               : NULL;
}

rx_endpoint *rx_endpoint_open(rx_arena *arena, const char *url, const rx_hosted_api *service,
                              const char *api_key, double seconds,
                              const volatile sig_atomic_t *cancelled, const char **error) {
    rx_endpoint *endpoint = RX_NEW(arena, rx_endpoint);
    endpoint->service = service;
    endpoint->seconds = seconds;
    endpoint->cancelled = cancelled;
    endpoint->curl = rx_load_libcurl(arena, error);
    if (!endpoint->curl) {
        return NULL;
    }
    *error = rx_parse_address(arena, endpoint->curl, url, service, &endpoint->address);
    if (!*error && api_key) {
        *error = take_key(arena, api_key, endpoint);
    }
    if (!*error && service) {
        *error = why_unsafe(arena, endpoint);
    }
    return *error ? NULL : endpoint;
}

const char *rx_endpoint_url(const rx_endpoint *endpoint) {
    return endpoint->address.api;
}

static rx_text hide(const rx_endpoint *endpoint, rx_arena *arena, rx_text text) {
    return text.data ? rx_hide_secrets(arena, &endpoint->address.secrets, text) : text;
}

const char *rx_endpoint_hide_string(const rx_endpoint *endpoint, rx_arena *arena,
                                    const char *text) {
    return text ? hide(endpoint, arena, rx_text_of(text)).data : NULL;
}

/* Secrets go first, as cutting could leave a part of one. */
static const char *one_safe_line(const rx_endpoint *endpoint, rx_arena *arena, const char *words) {
    if (!words) {
        return NULL;
    }
    rx_text text = hide(endpoint, arena, rx_text_of(words));
    rx_buffer out = {0};
    size_t at = 0;
    for (bool after_space = false; at < text.length && out.length < RX_MAX_SERVER_MESSAGE_BYTES;) {
        uint32_t character = rx_utf8_next(text, &at);
        if (character > ' ') {
            rx_buffer_add_string(&out, after_space && out.length ? " " : "");
            rx_buffer_add_code_point(&out, character);
        }
        after_space = character <= ' ';
    }
    rx_buffer_add_string(&out, at < text.length ? "…" : "");
    return rx_buffer_finish(&out, arena).data;
}

static rx_http_reply request(const rx_endpoint *endpoint, rx_arena *arena, const char *base,
                             const char *path, const rx_text *body) {
    return rx_http_request(endpoint, arena, rx_format(arena, "%s%s", base, path), body);
}

static const rx_value *object_of(rx_arena *arena, const rx_http_reply *reply) {
    return reply->status / 100 == 2 ? rx_read_object(arena, reply->body) : NULL;
}

rx_server_build rx_endpoint_build(const rx_endpoint *endpoint, rx_arena *arena,
                                  const rx_server_identity *identity) {
    rx_http_reply reply =
        request(endpoint, arena, endpoint->address.root, identity->version_path, NULL);
    const rx_value *object = object_of(arena, &reply);
    const char *version = rx_string_member(arena, object, identity->version_member);
    const char *backend =
        identity->backend_member ? rx_string_member(arena, object, identity->backend_member) : NULL;
    return (rx_server_build){one_safe_line(endpoint, arena, version),
                             one_safe_line(endpoint, arena, backend)};
}

rx_server_facts rx_endpoint_describe(rx_endpoint *endpoint, rx_arena *arena) {
    rx_server_facts facts = {0};
    rx_http_reply reply = request(endpoint, arena, endpoint->address.api, "/models", NULL);
    if (!reply.status || reply.status == 401 || reply.status / 100 == 3) {
        const char *words = rx_read_answer(arena, &reply, NULL, false).message;
        words = reply.status ? rx_format(arena, "status %ld: %s", reply.status, words) : words;
        facts.failure = one_safe_line(
            endpoint, arena, rx_format(arena, "%s/models: %s", rx_endpoint_url(endpoint), words));
        facts.wants_key = reply.status == 401;
        return facts;
    }
    const rx_value *models = rx_value_get(object_of(arena, &reply), "data");
    for (size_t i = 0; rx_value_is(models, RX_VALUE_LIST) && i < rx_value_count(models); i++) {
        const char *name = rx_string_member(arena, rx_value_at(models, i), "id");
        if (name) {
            RX_PUSH(arena, facts.raw_models, name);
        }
    }
    facts.raw_owner = rx_string_member(arena, rx_first_item(models), "owned_by");
    facts.owner = one_safe_line(endpoint, arena, facts.raw_owner);
    return facts;
}

static bool starts_with_any(const char *message, const rx_strings *starts) {
    for (size_t i = 0; message && i < starts->count; i++) {
        if (rx_text_starts_with(rx_text_of(message), starts->items[i])) {
            return true;
        }
    }
    return false;
}

/* Some servers give the status 500 both to a refusal and to an answer that they cannot parse. */
static void interpret_error(rx_exchange *exchange, const rx_replay_rules *rules) {
    if (starts_with_any(exchange->message, &rules->output_errors)) {
        const char *quote = strstr(exchange->message, ": ");
        if (quote && !exchange->output.length) {
            exchange->output = rx_text_of(quote + strlen(": "));
        }
        exchange->end = RX_TRIAL_INTERRUPTED;
        exchange->is_accepted = true;
        exchange->message =
            "the server could not parse the model's output, which may have had no constraint";
    } else if (exchange->end == RX_TRIAL_SERVER_FAULT &&
               starts_with_any(exchange->message, &rules->refusals)) {
        exchange->end = RX_TRIAL_REJECTED;
    }
}

/* Some services give the status of a refused schema to a bad key or an empty account too. */
static void interpret_status(rx_exchange *exchange, const rx_hosted_api *service) {
    long status = exchange->status;
    if (exchange->is_accepted) {
        return;
    }
    if (status / 100 == 3 || (status >= 401 && status <= 404) ||
        starts_with_any(exchange->message, &service->account_errors)) {
        exchange->end = RX_TRIAL_SERVER_FAULT;
        exchange->bars_all = true;
    } else if (status == 429) {
        exchange->end = RX_TRIAL_RATE_LIMITED;
    }
}

rx_exchange rx_endpoint_complete(rx_endpoint *endpoint, rx_arena *arena,
                                 const rx_replay_rules *rules, rx_post post) {
    rx_http_reply reply = request(endpoint, arena, endpoint->address.api, post.path, &post.body);
    rx_exchange exchange = rx_read_answer(arena, &reply, endpoint->service, post.calls_tool);
    interpret_error(&exchange, rules);
    if (endpoint->service) {
        interpret_status(&exchange, endpoint->service);
    }
    exchange.message = one_safe_line(endpoint, arena, exchange.message);
    exchange.finish_reason = one_safe_line(endpoint, arena, exchange.finish_reason);
    exchange.raw_output = exchange.output.data ? exchange.output : rx_text_of("");
    exchange.output = hide(endpoint, arena, exchange.output);
    exchange.reasoning = hide(endpoint, arena, exchange.reasoning);
    return exchange;
}
