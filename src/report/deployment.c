#include "report/deployment.h"

#include "report/terminal.h"

enum { MOST_REASONS = 3 };

const char *rx_name_request(rx_arena *arena, const rx_request_place *request) {
    const char *place = rx_format(arena, "%s:%zu:%zu", request->path, request->position.line,
                                  request->position.column);
    return request->has_own_id ? rx_format(arena, "%s (%.*s)", place, RX_TEXT_ARGS(request->id))
                               : place;
}

const rx_request_group *rx_minority(const rx_resolution *resolution) {
    const rx_request_group *smallest = resolution->groups.items;
    for (size_t i = 1; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        smallest = group->requests.count <= smallest->requests.count ? group : smallest;
    }
    return smallest;
}

static const char *tally(rx_arena *arena, const rx_resolution *resolution) {
    rx_buffer line = {0};
    rx_buffer_add_string(&line, rx_dialect_describe(resolution->target)->id);
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        const rx_dialect_info *info = rx_dialect_describe(group->backend);
        rx_buffer_add_string(&line, i ? ", " : " gives ");
        rx_add_count(&line, group->requests.count, "request");
        rx_buffer_format(&line, " to %s %s", info->name, info->version ? info->version : "");
        line.length -= !info->version;
    }
    if (resolution->refused) {
        rx_buffer_add_string(&line, resolution->groups.count ? ", and refuses " : " refuses ");
        rx_add_count(&line, resolution->refused, "request");
    }
    rx_buffer_add_byte(&line, '.');
    return rx_buffer_finish(&line, arena).data;
}

static void describe_fallbacks(rx_arena *arena, const rx_request_group *group, rx_sentences *out) {
    const char *name = rx_dialect_describe(group->backend)->name;
    size_t count = 0;
    for (size_t i = 0; i < group->requests.count; i++) {
        const rx_request_place *request = &group->requests.items[i];
        if (request->fallback_reason && count++ < MOST_REASONS) {
            RX_PUSH(arena, *out,
                    rx_format(arena, "%s falls back to %s: %s.", rx_name_request(arena, request),
                              name, request->fallback_reason));
        }
    }
    if (count > MOST_REASONS) {
        RX_PUSH(arena, *out,
                rx_format(arena, "So do %zu more; --format json gives each reason.",
                          count - MOST_REASONS));
    }
}

void rx_describe_resolutions(rx_arena *arena, const rx_resolutions *resolutions,
                             rx_sentences *out) {
    for (size_t i = 0; i < resolutions->count; i++) {
        const rx_resolution *resolution = &resolutions->items[i];
        if (resolution->groups.count || resolution->refused) {
            RX_PUSH(arena, *out, tally(arena, resolution));
        }
        for (size_t j = 0; j < resolution->groups.count; j++) {
            describe_fallbacks(arena, &resolution->groups.items[j], out);
        }
    }
}

void rx_describe_advice(rx_arena *arena, const rx_advice *advice, rx_sentences *out) {
    if (!advice->candidates.count) {
        return;
    }
    const rx_candidate *best = advice->candidates.items;
    rx_buffer line = {0};
    rx_buffer_format(&line, "The best single backend is %s, which serves %zu of ",
                     rx_dialect_describe(best->backend)->title, best->served);
    rx_add_count(&line, advice->request_count, "request");
    rx_buffer_add_string(&line, " without an error or a warning");
    for (size_t i = 1; i < advice->candidates.count; i++) {
        const rx_dialect_info *info = rx_dialect_describe(best[i].backend);
        rx_buffer_format(&line, "%s%s: %zu%s", i > 1 ? ", " : " (",
                         info->server ? info->name : info->title, best[i].served,
                         i + 1 == advice->candidates.count ? ")" : "");
    }
    rx_buffer_add_byte(&line, '.');
    RX_PUSH(arena, *out, rx_buffer_finish(&line, arena).data);
    RX_PUSH(arena, *out,
            best->flag ? rx_format(arena, "Start the server with %s", best->flag)
                       : "The newest vLLM cannot use that backend.");
}
