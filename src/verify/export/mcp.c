#include "verify/export/mcp.h"

#include <string.h>

#include "base/clock.h"
#include "base/limits.h"
#include "base/text_map.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "verify/probe/child.h"

/* A server answers with the version that it has, and all of them list tools alike. */
#define GREETING                                                                                   \
    "\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\","                    \
    "\"capabilities\":{},\"clientInfo\":{\"name\":\"rxcompat\",\"version\":\"" PACKAGE_VERSION     \
    "\"}}"

typedef struct {
    rx_arena *arena;
    rx_child child;
    double seconds, deadline;
    rx_buffer unsent;
    size_t request_count;
    const char *error;
    bool has_ended;
} client;

/* A server may wait for this before it goes on. */
static void answer_request(client *c, const rx_value *message) {
    rx_buffer_add_string(&c->unsent, "{\"jsonrpc\":\"2.0\",\"id\":");
    rx_json_value(&c->unsent, rx_value_get(message, "id"), RX_MAX_PROBE_ANSWER_BYTES);
    const rx_value *method = rx_value_get(message, "method");
    rx_buffer_add_string(&c->unsent,
                         rx_text_is(rx_value_text(method), "ping")
                             ? ",\"result\":{}}\n"
                             : ",\"error\":{\"code\":-32601,\"message\":\"Method not found\"}}\n");
}

/* Sends what is unsent, and reads a line. Lines that are no messages, such as a log's, are common.
 */
static bool receive(client *c, rx_arena *arena, const char *step, rx_text *line) {
    double left = c->deadline - rx_seconds_now();
    rx_text request = c->unsent.length ? rx_buffer_text(&c->unsent) : rx_text_of("");
    rx_child_reply reply =
        left > 0 ? rx_child_exchange(&c->child, arena, request, "{", left, line) : RX_CHILD_SILENT;
    c->unsent.length = 0;
    c->has_ended = reply == RX_CHILD_ENDED;
    if (reply == RX_CHILD_SILENT) {
        c->error = rx_format(c->arena, "did not finish %s within %g seconds; see --timeout", step,
                             c->seconds);
    } else if (reply == RX_CHILD_FLOODED) {
        c->error = rx_format(c->arena, "wrote more than %d bytes for %s, which is the limit",
                             RX_MAX_PROBE_ANSWER_BYTES, step);
    } else if (c->has_ended) {
        c->error = rx_format(c->arena, "did not answer %s", step);
    }
    return reply == RX_CHILD_ANSWERED;
}

/* The result of the latest request, in `arena`; NULL after an error. */
static const rx_value *await_result(client *c, rx_arena *arena, const char *step) {
    for (rx_text line; receive(c, arena, step, &line); rx_arena_free(arena)) {
        const rx_value *message = rx_read_one_json(arena, line);
        const rx_value *id = rx_value_get(message, "id");
        uint32_t number = 0;
        if (id && rx_value_is(rx_value_get(message, "method"), RX_VALUE_STRING)) {
            answer_request(c, message);
        } else if (id && rx_value_uint32(id, &number) && number == c->request_count) {
            const rx_value *result = rx_value_get(message, "result");
            const rx_value *why = rx_value_get(rx_value_get(message, "error"), "message");
            if (rx_value_is(result, RX_VALUE_MAP)) {
                return result;
            }
            c->error = rx_value_is(why, RX_VALUE_STRING)
                           ? rx_format(c->arena, "refused %s: %.*s", step,
                                       RX_TEXT_ARGS(rx_value_text(why)))
                           : rx_format(c->arena, "gave no result for %s", step);
            break;
        }
    }
    return NULL;
}

static void start_request(client *c) {
    rx_buffer_format(&c->unsent, "{\"jsonrpc\":\"2.0\",\"id\":%zu,", ++c->request_count);
}

/* A FastMCP server without a name makes up another at each start. */
static rx_text lasting_name(rx_text name) {
    size_t stem = strlen("FastMCP");
    bool is_made_up = rx_text_starts_with(name, "FastMCP-") &&
                      rx_text_skip(name, stem + 1, RX_DIGITS "abcdef") == name.length;
    return is_made_up ? rx_text_slice(name, 0, stem) : name;
}

/* Returns the name of the document. */
static const char *greet(client *c) {
    rx_arena scratch = {0};
    start_request(c);
    rx_buffer_add_string(&c->unsent, GREETING "}\n");
    const rx_value *result = await_result(c, &scratch, "initialize");
    const rx_value *name = rx_value_get(rx_value_get(result, "serverInfo"), "name");
    const char *label =
        rx_value_is(name, RX_VALUE_STRING)
            ? rx_format(c->arena, "<mcp %.*s>", RX_TEXT_ARGS(lasting_name(rx_value_text(name))))
            : "<mcp>";
    rx_arena_free(&scratch);
    rx_buffer_add_string(&c->unsent,
                         "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
    return label;
}

/* Returns the number of tools that it has added to `out`, which had `known`. */
static size_t add_page(client *c, const rx_value *tools, size_t known, rx_buffer *out) {
    if (!rx_value_is(tools, RX_VALUE_LIST)) {
        c->error = "answered tools/list without a list of tools";
        return 0;
    }
    for (size_t i = 0; !c->error && i < rx_value_count(tools); i++) {
        const rx_value *tool = rx_value_at(tools, i);
        rx_buffer_add_string(out, known + i ? ",\n" : "");
        if (!rx_value_is(rx_value_get(tool, "inputSchema"), RX_VALUE_MAP)) {
            c->error = rx_format(c->arena, "listed tool %zu without an inputSchema", known + i + 1);
        } else if (!rx_json_value(out, tool, RX_MAX_FILE_BYTES) ||
                   out->length > RX_MAX_FILE_BYTES) {
            c->error = rx_format(c->arena, "listed more than %d bytes of tools, which is the limit",
                                 RX_MAX_FILE_BYTES);
        }
    }
    return rx_value_count(tools);
}

static rx_text list_tools(client *c) {
    rx_buffer out = {0};
    rx_buffer_add_string(&out, "{\"tools\": [");
    rx_text_map cursors = {0};
    size_t count = 0;
    rx_text cursor = {0};
    do {
        rx_arena scratch = {0};
        start_request(c);
        rx_buffer_add_string(&c->unsent, "\"method\":\"tools/list\",\"params\":{");
        if (cursor.length) {
            rx_json_text_member(&c->unsent, "cursor", cursor);
        }
        rx_buffer_add_string(&c->unsent, "}}\n");
        const rx_value *page = await_result(c, &scratch, "tools/list");
        count += page ? add_page(c, rx_value_get(page, "tools"), count, &out) : 0;
        const rx_value *next = rx_value_get(page, "nextCursor");
        cursor = rx_value_is(next, RX_VALUE_STRING) ? rx_text_copy(c->arena, rx_value_text(next))
                                                    : (rx_text){0};
        rx_arena_free(&scratch);
        if (cursor.length && !rx_text_map_put(c->arena, &cursors, cursor, c)) {
            c->error = "gave one cursor twice, so its list of tools has no end";
        }
    } while (cursor.length && !c->error);
    if (!count && !c->error) {
        c->error = "listed no tools";
    }
    rx_buffer_add_string(&out, "]}\n");
    return rx_buffer_finish(&out, c->arena);
}

const rx_source_file *rx_list_mcp_tools(rx_arena *arena, const char *command, double seconds,
                                        const char **error) {
    client c = {.arena = arena, .seconds = seconds, .deadline = rx_seconds_now() + seconds};
    int failure = rx_child_start_group(&c.child, RX_NAMES("/bin/sh", "-c", command));
    if (failure) {
        *error = rx_format(arena, "could not be started: %s", strerror(failure));
        return NULL;
    }
    const char *name = greet(&c);
    rx_text tools = c.error ? (rx_text){0} : list_tools(&c);
    const char *end = rx_child_stop(&c.child, arena);
    rx_buffer_free(&c.unsent);
    *error = c.has_ended ? rx_format(arena, "%s, and %s", c.error, end) : c.error;
    return c.error ? NULL : rx_source_file_wrap(arena, name, tools);
}
