#include "report/deployment.h"

#include "report/terminal.h"
#include "server/route.h"

enum { MOST_NAMED_REQUESTS = 3 };

enum { MOST_REASONS = 3 };

static const char *name_request(rx_arena *arena, const rx_request_place *request) {
    const char *place = rx_format(arena, "%s:%zu:%zu", request->path, request->position.line,
                                  request->position.column);
    return request->has_own_id ? rx_format(arena, "%s (%.*s)", place, RX_TEXT_ARGS(request->id))
                               : place;
}

static const char *tally(rx_arena *arena, const rx_resolution *resolution) {
    rx_buffer line = {0};
    rx_buffer_add_string(&line, rx_dialect_describe(resolution->target)->id);
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const rx_request_group *group = &resolution->groups.items[i];
        const rx_dialect_info *info = rx_dialect_describe(group->backend);
        rx_add_count(&line, i ? ", " : " gives ", group->requests.count, "request", "");
        rx_buffer_format(&line, " to %s %s", info->name, info->version ? info->version : "");
        line.length -= !info->version;
    }
    rx_add_count_if_any(&line, resolution->groups.count ? ", and refuses " : " refuses ",
                        resolution->refused, "request", "");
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
                    rx_format(arena, "%s falls back to %s: %s.", name_request(arena, request), name,
                              request->fallback_reason));
        }
    }
    if (count > MOST_REASONS) {
        RX_PUSH(arena, *out,
                rx_format(arena, "So do %zu more; --format json gives each reason.",
                          count - MOST_REASONS));
    }
}

static void describe_ranking(rx_arena *arena, const rx_backend_ranking *ranking,
                             rx_sentences *out) {
    const rx_candidate *best = ranking->candidates.items;
    rx_buffer line = {0};
    if (!best->served) {
        RX_PUSH(arena, *out,
                "No backend serves any of these requests without an error or a warning.");
        return;
    }
    rx_buffer_format(&line,
                     rx_is_auto(best->backend)
                         ? "No single backend does as well as %s, which serves %zu of "
                         : "The best single backend is %s, which serves %zu of ",
                     rx_is_auto(best->backend) ? best->backend->info.id : best->backend->info.title,
                     best->served);
    rx_add_count(&line, "", ranking->request_count, "request", " without an error or a warning");
    for (size_t i = 1; i < ranking->candidates.count; i++) {
        const rx_dialect_info *info = rx_dialect_describe(best[i].backend);
        rx_buffer_format(&line, "%s%s: %zu%s", i > 1 ? ", " : " (",
                         rx_is_auto(best[i].backend) ? "auto"
                         : info->server              ? info->name
                                                     : info->title,
                         best[i].served, i + 1 == ranking->candidates.count ? ")" : "");
    }
    rx_buffer_add_byte(&line, '.');
    RX_PUSH(arena, *out, rx_buffer_finish(&line, arena).data);
    for (size_t i = 1; i < ranking->candidates.count; i++) {
        if (rx_is_auto(best[i].backend) && best[i].served == best->served) {
            RX_PUSH(arena, *out, "As auto serves as many, the server needs no flag.");
            return;
        }
    }
    if (best->flag) {
        RX_PUSH(arena, *out, rx_format(arena, "Start the server with %s", best->flag));
    } else if (!best->backend->info.is_own_server) {
        RX_PUSH(arena, *out, "The newest vLLM cannot use that backend.");
    }
}

rx_sentences rx_describe_deployment(rx_arena *arena, const rx_resolutions *resolutions,
                                    const rx_backend_ranking *ranking) {
    rx_sentences out = {0};
    for (size_t i = 0; i < resolutions->count; i++) {
        const rx_resolution *resolution = &resolutions->items[i];
        if (resolution->groups.count || resolution->refused) {
            RX_PUSH(arena, out, tally(arena, resolution));
        }
        for (size_t j = 0; j < resolution->groups.count; j++) {
            describe_fallbacks(arena, &resolution->groups.items[j], &out);
        }
    }
    if (ranking->candidates.count) {
        describe_ranking(arena, ranking, &out);
    }
    return out;
}

const char *rx_fallback_clause(rx_arena *arena, const rx_result *result) {
    if (result->target->service) {
        return result->fallback_reason;
    }
    return rx_format(arena, "%s falls back to %s: %s", rx_dialect_describe(result->target)->id,
                     rx_dialect_describe(result->backend)->name, result->fallback_reason);
}

const char *rx_order_outcome(rx_arena *arena, const rx_resolution *resolution, size_t first) {
    const rx_request_group *groups = resolution->groups.items;
    rx_buffer effects = {0};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        if (i != first) {
            rx_buffer_format(&effects, "%s%s", effects.length ? "; " : "",
                             rx_order_effect(arena, groups[first].backend, groups[i].backend));
        }
    }
    return rx_buffer_finish(&effects, arena).data;
}

const char *rx_list_requests(rx_arena *arena, const rx_request_group *group) {
    rx_buffer list = {0};
    for (size_t i = 0; i < group->requests.count && i < MOST_NAMED_REQUESTS; i++) {
        rx_buffer_format(&list, "%s%s", i ? ", " : "",
                         name_request(arena, &group->requests.items[i]));
    }
    if (group->requests.count > MOST_NAMED_REQUESTS) {
        rx_buffer_format(&list, " and %zu more", group->requests.count - MOST_NAMED_REQUESTS);
    }
    return rx_buffer_finish(&list, arena).data;
}
