#include "server/sdk_helper.h"

#include "dialect/profile.h"
#include "sdk/findings.h"

static const rx_sdk_rules *rules_for(const rx_request *request, const rx_dialect *backend,
                                     rx_deployment deployment, rx_sdk sdk) {
    const rx_schema_query *query = &request->schema;
    const rx_sdk_rules *rules = sdk == RX_SDK_NONE ? NULL : backend->sdks[sdk];
    if (!rules || !rx_value_is(query->schema, RX_VALUE_MAP) ||
        (query->is_wrapper && !query->is_string) ||
        (request->is_of_tool && !rules->changes_tools)) {
        return NULL;
    }
    /* The other helpers make strict what they are given, so what is not has passed them by. */
    if (backend->mode & RX_MODE_LOOSE && !(rules->writes_openapi && deployment.has_sdk)) {
        return NULL;
    }
    bool names_json_schema = rx_text_ends_with(request->key, "JsonSchema") ||
                             rx_text_ends_with(request->key, "_json_schema");
    return rules->writes_openapi && names_json_schema ? NULL : rules;
}

rx_schema_query rx_pass_through_helper(rx_arena *arena, const rx_request *request,
                                       rx_deployment deployment, rx_route *route) {
    rx_schema_query query = request->schema;
    rx_sdk own = request->is_model ? request->language : RX_SDK_NONE;
    const rx_sdk_rules *rules =
        rules_for(request, route->backend, deployment, deployment.has_sdk ? deployment.sdk : own);
    if (!rules) {
        return query;
    }
    rx_sent_schema sent = rx_transform_schema(arena, rules, &query, request->is_model);
    route->sent = rx_arena_copy(arena, &sent, 1, sizeof sent);
    if (rules->writes_openapi) {
        rx_mode others = route->backend->mode & ~(rx_mode)RX_MODE_OPENAPI;
        route->backend =
            rx_dialect_in_mode(route->backend, others | (sent.is_untouched ? 0 : RX_MODE_OPENAPI));
    }
    if (sent.schema != query.schema) {
        query.root = query.root == query.schema ? sent.schema : query.root;
        query.schema = sent.schema;
        query.index = NULL;
    }
    return query;
}

void rx_tell_of_helper(rx_arena *arena, const rx_request *request, rx_deployment deployment,
                       rx_route *route) {
    if (route->sent) {
        rx_add_sdk_findings(arena, &request->schema, route->backend, route->sent, &route->support);
        return;
    }
    const rx_sdk_rules *rules = rules_for(request, route->backend, deployment, RX_SDK_PYTHON);
    if (rules && !deployment.has_sdk && route->support.is_accepted) {
        rx_finding note = rx_note_of_helper(arena, &request->schema, rules);
        if (note.rule) {
            RX_PUSH(arena, route->findings, note);
        }
    }
}
