#include "report/json_deployment.h"

static void write_group(rx_buffer *out, const rx_resolution *resolution, size_t index) {
    const rx_request_group *group = &resolution->groups.items[index];
    rx_arena scratch = {0};
    rx_json_open(out, '{');
    rx_json_string_member(out, "target", rx_dialect_describe(group->backend)->id);
    rx_json_string_member(out, "if_first", rx_order_outcome(&scratch, resolution, index));
    rx_json_list_member(out, "requests");
    for (size_t i = 0; i < group->requests.count; i++) {
        const rx_request_place *request = &group->requests.items[i];
        rx_json_open(out, '{');
        rx_json_text_member(out, "id", request->id);
        rx_json_place_members(out, request->path, request->position);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
    rx_arena_free(&scratch);
}

void rx_json_order_members(rx_buffer *out, const rx_finding *finding) {
    const rx_resolution *resolution = finding->resolution;
    const rx_request_place *place = rx_minority(resolution)->requests.items;
    rx_json_place_members(out, place->path, place->position);
    rx_json_string_member(out, "target", rx_dialect_describe(resolution->target)->id);
    rx_json_finding_members(out, finding, false);
    rx_json_list_member(out, "groups");
    for (size_t i = 0; i < resolution->groups.count; i++) {
        write_group(out, resolution, i);
    }
    rx_buffer_add_byte(out, ']');
}

static void write_candidate(rx_buffer *out, const rx_candidate *candidate) {
    rx_json_string_member(out, "target", rx_dialect_describe(candidate->backend)->id);
    rx_json_string_member(out, "flag", candidate->flag);
    rx_json_number_member(out, "served", candidate->served);
    rx_json_number_member(out, "errors", candidate->errors);
}

void rx_json_ranking_member(rx_buffer *out, const rx_backend_ranking *ranking) {
    if (!ranking->candidates.count) {
        return;
    }
    rx_json_key(out, "recommendation");
    rx_buffer_add_byte(out, '{');
    write_candidate(out, ranking->candidates.items);
    rx_json_number_member(out, "requests", ranking->request_count);
    rx_json_list_member(out, "others");
    for (size_t i = 1; i < ranking->candidates.count; i++) {
        rx_json_open(out, '{');
        write_candidate(out, &ranking->candidates.items[i]);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}
