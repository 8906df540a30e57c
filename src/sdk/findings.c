#include "sdk/findings.h"

#include "base/limits.h"
#include "schema/place.h"
#include "sdk/run.h"

typedef struct {
    rx_arena *arena;
    const rx_sdk_rules *rules;
    const rx_sent_schema *sent;
    rx_keyword_support *support;
    rx_inspection inspection;
    rx_sdk_run run;      /* for questions about references */
    rx_text_map changes; /* by the kind, and the place and text of the key */
    rx_marks entered;
    rx_buffer pointer;
    bool has_fault, has_closed, has_required;
} review;

static rx_sdk_change *change_at(review *r, rx_change_kind kind, const rx_value *schema,
                                const rx_value *key, rx_sdk_change *added) {
    rx_buffer name = {0};
    rx_buffer_format(&name, "%d %zu ", kind, rx_value_offset(key ? key : schema));
    rx_buffer_add(&name, key ? rx_value_text(key) : rx_text_of(""));
    rx_sdk_change *found = rx_text_map_get(&r->changes, rx_buffer_text(&name));
    if (added && !found) {
        rx_text_map_put(r->run.arena, &r->changes, rx_buffer_text(&name), added);
    }
    rx_buffer_free(&name);
    return found;
}

static rx_keyword_result worded(review *r, rx_status status, rx_rule_id rule, rx_severity severity,
                                const char *effect, const char *reason, const char *help) {
    return (rx_keyword_result){
        .status = status,
        .finding = {.rule = rx_rule_at(rule),
                    .severity = severity,
                    .message = rx_format(r->run.arena, "the SDK %s %s", r->rules->title, effect),
                    .reason = reason,
                    .help = help ? help : rx_rule_at(rule)->help}};
}

static void add(review *r, const rx_value *schema, const rx_value *key, rx_keyword_result result) {
    rx_schema_group group = {.value = schema,
                             .pointer = rx_text_copy(r->arena, rx_buffer_text(&r->pointer))};
    result.schema = schema;
    result.key = key;
    result.group = rx_arena_copy(r->arena, &group, 1, sizeof group);
    rx_keyword_list_add(r->arena, &r->support->keywords, &result);
}

static void add_fault(review *r, const rx_value *schema, const rx_value *key,
                      const rx_sdk_change *change) {
    r->has_fault = true;
    add(r, schema, key,
        change->kind == RX_CHANGE_RAISES
            ? worded(r, RX_STATUS_REJECTED, RX_RULE_UNSUPPORTED_KEYWORD, RX_SEVERITY_ERROR,
                     rx_format(r->run.arena, "raises an error in %s", r->rules->helper),
                     change->reason, change->help)
            : worded(r, RX_STATUS_ENFORCED, RX_RULE_UNPROVED, RX_SEVERITY_WARNING,
                     "changes this schema, and what it sends is not known", change->reason,
                     "check what its helper returns, with --sdk none"));
}

static const rx_sdk_change *loss_of(review *r, const rx_value *key) {
    const rx_sdk_change *change = NULL;
    for (rx_change_kind kind = RX_CHANGE_DROPPED; key && !change && kind <= RX_CHANGE_CUT; kind++) {
        change = change_at(r, kind, NULL, key, NULL);
    }
    return change;
}

/* As if the service enforced all that is left of the schema. */
static rx_impact impact_of(review *r, const rx_schema *schema, rx_keyword keyword) {
    rx_keyword_case left = {.max_decimals = UINT32_MAX, .max_items = UINT32_MAX};
    for (size_t i = 0; i < schema->count; i++) {
        rx_keyword own = schema->members[i].keyword;
        const rx_sdk_change *loss = loss_of(r, rx_schema_key(schema, own));
        if (!loss || loss->kind == RX_CHANGE_RENAMED) {
            left.enforcements[own] = loss ? RX_PARTLY_ENFORCED : RX_ENFORCED;
        }
    }
    bool is_typed = left.enforcements[RX_KW_TYPE] == RX_ENFORCED;
    rx_treatment treatment = {.types = is_typed ? rx_declared_types(schema) : RX_TYPE_ANY};
    RX_PUSH(r->run.arena, treatment.hits, (rx_case_hit){&left, NULL});
    return rx_ignored_impact(&r->inspection, schema, (rx_schemas){0}, &treatment, keyword);
}

/* Zod writes these for every integer, and no answer comes near them. */
static bool is_bound_of_safe_integers(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *bound = rx_schema_get(schema, keyword);
    return RX_KEYWORD_IS_ANY(keyword, RX_KW_MINIMUM, RX_KW_MAXIMUM) &&
           rx_value_is(bound, RX_VALUE_NUMBER) &&
           rx_text_is(rx_value_text(bound),
                      keyword == RX_KW_MINIMUM ? "-9007199254740991" : "9007199254740991");
}

static void add_loss(review *r, const rx_schema *schema, const rx_value *key,
                     const rx_sdk_change *change) {
    rx_keyword keyword = rx_keyword_named(rx_value_text(key));
    if (!rx_is_constraining(keyword) || rx_schema_key(schema, keyword) != key) {
        return;
    }
    rx_impact impact = impact_of(r, schema, keyword);
    if (impact.severity == RX_SEVERITY_NONE) {
        return;
    }
    impact.severity =
        is_bound_of_safe_integers(schema, keyword) ? RX_SEVERITY_NOTE : impact.severity;
    static const char *const words[][2] = {
        [RX_CHANGE_DROPPED] = {"drops", "it is never sent, so nothing enforces it"},
        [RX_CHANGE_DESCRIBED] = {"moves", "the model may read it there, but nothing enforces it"},
        [RX_CHANGE_RENAMED] = {"weakens", NULL},
        [RX_CHANGE_CUT] = {"cuts", "it leads back to itself, and an empty schema is sent instead"}};
    bool concerns_pattern =
        rx_schema_get(schema, RX_KW_PATTERN) &&
        RX_KEYWORD_IS_ANY(keyword, RX_KW_PATTERN, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH);
    rx_keyword_result result = worded(
        r, RX_STATUS_IGNORED,
        concerns_pattern || keyword == RX_KW_PATTERN_PROPERTIES ? RX_RULE_CONSTRAINT_DROPPED
                                                                : RX_RULE_IGNORED_KEYWORD,
        impact.severity,
        rx_format(r->run.arena, "%s '%s'%s", words[change->kind][0], rx_keywords[keyword].name,
                  change->kind == RX_CHANGE_DESCRIBED ? " into the description" : ""),
        change->reason ? change->reason : words[change->kind][1],
        "validate the answer afterwards, or send the schema without the SDK's helper");
    result.concerns_pattern = concerns_pattern;
    const char *witness = rx_instance_text(&r->inspection, impact.witness);
    if (witness) {
        result.finding.witnesses = (rx_witnesses){{{RX_WITNESS_GAINED, rx_text_of(witness)}}, 1};
    }
    add(r, schema->value, key, result);
}

/* An object that only leaves its other keys unsaid is told of once. */
static void add_closure(review *r, const rx_value *schema, const rx_sdk_change *change) {
    const rx_value *key = rx_value_key(schema, "additionalProperties");
    const rx_value *properties = rx_value_get(change->schema, "properties");
    bool is_empty = !rx_sdk_count(properties) && !rx_value_is(properties, RX_VALUE_UNKNOWN) &&
                    !rx_value_gains_members(properties);
    bool is_meant = rx_sdk_count(rx_value_get(schema, "additionalProperties")) ||
                    rx_value_get(schema, "patternProperties");
    if (is_empty && (key || is_meant || !rx_value_get(schema, "properties"))) {
        add(r, schema, key,
            worded(r, RX_STATUS_NARROWED, RX_RULE_CLOSED_OBJECT, RX_SEVERITY_ERROR,
                   "leaves this object no member", "it closes the object, which declares none",
                   "declare its properties, or use a list of objects with a key and a value"));
    } else if (is_meant || !r->has_closed) {
        r->has_closed = r->has_closed || !is_meant;
        add(r, schema, key,
            worded(r, RX_STATUS_NARROWED, RX_RULE_CLOSED_OBJECT,
                   is_meant ? RX_SEVERITY_WARNING : RX_SEVERITY_NOTE,
                   "allows no key that is not declared", "it closes each object",
                   "declare every key that an answer may need"));
    }
}

/* Harmless where null, the default or an empty collection can stand for "none". */
static void add_requirement(review *r, const rx_value *schema, const rx_sdk_change *change) {
    const rx_value *properties = rx_value_get(change->schema, "properties");
    const rx_value *required = rx_value_get(change->schema, "required");
    rx_text name = {0};
    bool is_harmful = false;
    for (size_t i = 0; !is_harmful && i < rx_value_count(properties); i++) {
        const rx_value *member = rx_value_at(properties, i);
        if (!rx_item_spelled(&r->run.lookup, required, rx_value_name_at(properties, i))) {
            is_harmful = !rx_value_get(member, "default") && !rx_sdk_has_type(member, "array") &&
                         !rx_sdk_allows_null(&r->run, member);
            name = is_harmful || !name.data ? rx_value_name_at(properties, i) : name;
        }
    }
    if (name.data && !rx_value_is(required, RX_VALUE_UNKNOWN) && (is_harmful || !r->has_required)) {
        r->has_required = r->has_required || !is_harmful;
        rx_keyword_result result =
            worded(r, RX_STATUS_NARROWED, RX_RULE_LOST_DOCUMENT,
                   is_harmful ? RX_SEVERITY_WARNING : RX_SEVERITY_NOTE,
                   rx_format(r->run.arena, "makes the optional member '%.*s' required",
                             RX_TEXT_ARGS(name)),
                   "it requires every member, so the model must give each a value",
                   "let an optional member be null");
        result.finding.is_routine = true;
        add(r, schema, rx_value_key(schema, "properties"), result);
    }
}

/* `key` is NULL for the object as a whole. Returns whether the member is never sent. */
static bool add_changes_at(review *r, const rx_schema *schema, const rx_value *key) {
    const rx_value *value = schema->value;
    for (rx_change_kind kind = RX_CHANGE_RAISES; kind <= RX_CHANGE_UNKNOWN; kind++) {
        const rx_sdk_change *fault = change_at(r, kind, value, key, NULL);
        if (fault && (kind == RX_CHANGE_RAISES) == r->sent->raises) {
            add_fault(r, value, key, fault);
        }
    }
    if (!r->sent->schema) {
        return false;
    }
    const rx_sdk_change *closure = change_at(r, RX_CHANGE_CLOSED, value, key, NULL);
    const rx_sdk_change *requirement = change_at(r, RX_CHANGE_REQUIRED, value, key, NULL);
    const rx_sdk_change *loss = key ? loss_of(r, key) : NULL;
    if (closure) {
        add_closure(r, value, closure);
    } else if (loss) {
        add_loss(r, schema, key, loss);
    }
    if (requirement) {
        add_requirement(r, value, requirement);
    }
    return closure || (loss && loss->kind != RX_CHANGE_RENAMED);
}

/* A pattern in a schema that is met, and not read, has no findings of its own. */
static void review_schema(review *r, const rx_schema *schema, bool is_unsent) {
    const rx_value *value = schema->value;
    if (!rx_sdk_is_map(value) || !rx_marks_set(&r->entered, value, 0)) {
        return;
    }
    if (!is_unsent) {
        add_changes_at(r, schema, NULL);
    }
    size_t length = r->pointer.length;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_keyword keyword = rx_keyword_named(rx_value_name_at(value, i));
        const rx_value *member = rx_value_at(value, i);
        bool is_lost = is_unsent || (add_changes_at(r, schema, rx_value_key_at(value, i)) &&
                                     rx_keywords[keyword].kind != RX_KEYWORD_DEFINITIONS);
        if (is_lost && RX_KEYWORD_IS_ANY(keyword, RX_KW_PATTERN, RX_KW_PATTERN_PROPERTIES)) {
            rx_marks_set(&r->support->ignored, value, RX_MET);
        }
        bool holds_several = rx_holds_map(keyword) || rx_value_is(member, RX_VALUE_LIST);
        size_t count = !rx_holds_schemas(keyword) ? 0 : holds_several ? rx_value_count(member) : 1;
        for (size_t j = 0; j < count; j++) {
            rx_add_member_step(&r->pointer, value, i);
            if (holds_several) {
                rx_add_member_step(&r->pointer, member, j);
            }
            review_schema(r, rx_subschema(schema, holds_several ? rx_value_at(member, j) : member),
                          is_lost);
            r->pointer.length = length;
        }
    }
}

void rx_add_sdk_findings(rx_arena *arena, const rx_schema_query *query, const rx_dialect *backend,
                         const rx_sent_schema *sent, rx_keyword_support *support) {
    rx_arena scratch = {0};
    rx_arena passing = {0};
    review r = {.arena = arena,
                .rules = sent->rules,
                .sent = sent,
                .support = support,
                .inspection = rx_open_inspection(&passing, &scratch, query, backend),
                .run = {.arena = &scratch,
                        .rules = sent->rules,
                        .root = query->root,
                        .steps = RX_MAX_SDK_STEPS,
                        .lookup.arena = &scratch},
                .entered.arena = &scratch};
    support->ignored.arena = support->ignored.arena ? support->ignored.arena : arena;
    const rx_sdk_change *fault = NULL;
    for (size_t i = 0; i < sent->changes.count; i++) {
        rx_sdk_change *change = &sent->changes.items[i];
        change_at(&r, change->kind, change->schema, change->key, change);
        bool is_fault = change->kind == (sent->raises ? RX_CHANGE_RAISES : RX_CHANGE_UNKNOWN);
        fault = fault || !is_fault ? fault : change;
    }
    review_schema(&r, r.inspection.schema, false);
    /* It may lie in what the helper made itself, or outside the schema. */
    if (fault && !r.has_fault) {
        add_fault(&r, query->schema, NULL, fault);
    }
    support->is_accepted = support->is_accepted && !sent->raises;
    support->is_refused_at_once = support->is_refused_at_once || sent->raises;
    rx_close_inspection(&r.inspection);
    rx_buffer_free(&r.pointer);
    rx_arena_free(&passing);
    rx_arena_free(&scratch);
}

rx_finding rx_note_of_helper(rx_arena *arena, const rx_schema_query *query,
                             const rx_sdk_rules *rules) {
    rx_arena scratch = {0};
    rx_sent_schema sent = rx_transform_schema(&scratch, rules, query, false);
    bool is_listed[RX_KW_COUNT] = {[RX_KW_TYPE] = true};
    rx_buffer names = {0};
    for (size_t i = 0; sent.schema && i < sent.changes.count; i++) {
        const rx_sdk_change *change = &sent.changes.items[i];
        bool is_lost = change->kind == RX_CHANGE_DROPPED || change->kind == RX_CHANGE_DESCRIBED;
        rx_keyword keyword = is_lost ? rx_keyword_named(rx_value_text(change->key)) : RX_KW_NONE;
        if (rx_is_constraining(keyword) && !is_listed[keyword]) {
            is_listed[keyword] = true;
            rx_buffer_format(&names, "%s'%s'", names.length ? ", " : "", rx_keywords[keyword].name);
        }
    }
    rx_finding note = {0};
    if (names.length) {
        note = (rx_finding){
            .rule = rx_rule_at(RX_RULE_IGNORED_KEYWORD),
            .severity = RX_SEVERITY_NOTE,
            .message = rx_format(arena, "through %s, the SDK %s would not send %.*s", rules->helper,
                                 rules->title, RX_TEXT_ARGS(rx_buffer_text(&names))),
            .reason = "this schema is judged as if it were sent as it is",
            .help = "say how it is sent, with --sdk python, typescript or none"};
    }
    rx_buffer_free(&names);
    rx_arena_free(&scratch);
    return note;
}
