#include "check/outcome.h"

#include "dialect/keyword_rules.h"

rx_text rx_keyword_pointer(rx_arena *arena, const rx_constraint *constraint,
                           const rx_keyword_result *result) {
    rx_buffer pointer = {0};
    rx_buffer_add(&pointer,
                  result->group->starts_at_root ? constraint->root_pointer : constraint->pointer);
    rx_add_keyword_pointer(&pointer, result);
    return rx_buffer_finish(&pointer, arena);
}

rx_span rx_keyword_span(const rx_constraint *constraint, const rx_keyword_result *result) {
    if (!result->key && constraint->is_lone_pattern) {
        return constraint->span;
    }
    return rx_constraint_locate(constraint, result->key ? result->key : result->schema);
}

static rx_finding about_keyword(rx_arena *arena, const rx_outcome *outcome,
                                rx_packed_finding packed) {
    const rx_constraint *constraint = outcome->constraint;
    rx_keyword_result result =
        rx_keyword_at(outcome->results[packed.column].keywords, packed.index);
    rx_finding finding = result.finding;
    finding.scope = RX_ABOUT_KEYWORD;
    finding.status = result.status;
    finding.place = rx_keyword_span(constraint, &result);
    finding.file = rx_constraint_file_of(constraint, result.key ? result.key : result.schema);
    finding.keyword = result.key ? rx_value_text(result.key) : rx_text_of("");
    finding.pointer = constraint->is_lone_pattern ? constraint->pointer
                                                  : rx_keyword_pointer(arena, constraint, &result);
    finding.schema = result.schema;
    finding.comment = rx_value_get(result.schema, "$comment");
    return finding;
}

/* For a finding on a hosted API that no single rule gave. */
static const rx_sources *usual_sources(const rx_outcome *outcome, const rx_finding *finding) {
    const rx_dialect *backend = finding->backend;
    return finding->scope == RX_ABOUT_PATTERN && outcome->entry
               ? rx_dialect_handlings(backend, outcome->entry->context)->items[0].sources
               : backend->service->keywords->sources;
}

/* The reports among `sources`, which may be NULL, are of what is refused. */
static const rx_sources *without_reports(rx_arena *arena, const rx_sources *sources) {
    rx_sources kept = {0};
    for (size_t i = 0; sources && i < sources->count; i++) {
        if (sources->items[i].kind != RX_SOURCE_REPORT) {
            RX_PUSH(arena, kept, sources->items[i]);
        }
    }
    return kept.count ? rx_arena_copy(arena, &kept, 1, sizeof kept) : sources;
}

rx_finding rx_outcome_finding(rx_arena *arena, const rx_outcome *outcome, size_t index) {
    rx_packed_finding packed = outcome->findings.items[index];
    rx_finding finding = packed.is_spelled ? outcome->spelled.items[packed.index]
                                           : about_keyword(arena, outcome, packed);
    if (!finding.file) {
        finding.file = outcome->entry ? outcome->entry->file : outcome->constraint->file;
    }
    finding.column = packed.column;
    finding.backend = outcome->results[packed.column].backend;
    if (!finding.sources && finding.backend->service &&
        rx_text_starts_with(rx_text_of(finding.message), finding.backend->info.title)) {
        finding.sources = usual_sources(outcome, &finding);
        if (finding.rule == rx_rule_at(RX_RULE_UNMEASURED)) {
            finding.sources = without_reports(arena, finding.sources);
        }
    }
    finding.severity = (rx_severity)packed.severity;
    finding.suppression = (rx_suppression)packed.suppression;
    finding.is_repeat = packed.is_repeat;
    return finding;
}

/* `most_bytes` is 0 for any document. */
static rx_witness_document document_for(rx_arena *arena, const rx_outcome *outcome,
                                        const rx_finding *finding, rx_witness witness,
                                        size_t most_bytes) {
    rx_document_maker *maker = outcome->documents;
    const rx_entry *entry = !finding || finding->scope == RX_ABOUT_PATTERN ? outcome->entry : NULL;
    if (!maker || (!entry && !finding) || outcome->constraint->is_lone_pattern ||
        outcome->constraint->kind != RX_CONSTRAINT_SCHEMA || !maker->query.index) {
        return (rx_witness_document){0};
    }
    const rx_value *schema = entry ? entry->schema : finding->schema;
    bool is_name = entry && entry->context == RX_CONTEXT_PATTERN_PROPERTIES;
    if (is_name) {
        const rx_value *map = rx_value_get(schema, "patternProperties");
        schema = map ? rx_member_named(&maker->query.index->lookup, map, entry->pattern) : NULL;
    }
    maker->query.source = outcome->source;
    return most_bytes ? rx_short_document_for(arena, maker, schema, witness, is_name, most_bytes)
                      : rx_document_for(arena, maker, schema, witness, is_name);
}

rx_witness_document rx_outcome_document(rx_arena *arena, const rx_outcome *outcome,
                                        const rx_finding *finding, rx_witness witness) {
    return document_for(arena, outcome, finding, witness, 0);
}

rx_witness_document rx_outcome_short_document(rx_arena *arena, const rx_outcome *outcome,
                                              const rx_finding *finding, rx_witness witness,
                                              size_t most_bytes) {
    return document_for(arena, outcome, finding, witness, most_bytes);
}

void rx_outcome_add(rx_arena *arena, rx_outcome *outcome, rx_finding finding) {
    RX_PUSH(arena, outcome->findings,
            (rx_packed_finding){.start = finding.place.start,
                                .column = (uint32_t)finding.column,
                                .index = (uint32_t)outcome->spelled.count,
                                .severity = (uint8_t)finding.severity,
                                .is_spelled = true});
    RX_PUSH(arena, outcome->spelled, finding);
}

void rx_outcome_set_level(rx_outcome *outcome, size_t index, rx_severity severity,
                          rx_suppression suppression) {
    outcome->findings.items[index].severity = (uint8_t)severity;
    outcome->findings.items[index].suppression = (uint8_t)suppression;
}

static void raise_to(rx_severity *severity, uint8_t level) {
    *severity = level > *severity ? (rx_severity)level : *severity;
}

void rx_outcome_update_severity(rx_outcome *outcome) {
    outcome->severity = RX_SEVERITY_NONE;
    for (size_t i = 0; i < outcome->result_count; i++) {
        outcome->results[i].severity = RX_SEVERITY_NONE;
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_packed_finding packed = outcome->findings.items[i];
        raise_to(&outcome->results[packed.column].severity, packed.severity);
        raise_to(&outcome->severity, packed.severity);
    }
}

rx_severity rx_pattern_severity(const rx_outcome *outcome, size_t column) {
    rx_severity severity = RX_SEVERITY_NONE;
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_packed_finding packed = outcome->findings.items[i];
        if (packed.column == column && packed.is_spelled &&
            outcome->spelled.items[packed.index].scope == RX_ABOUT_PATTERN) {
            raise_to(&severity, packed.severity);
        }
    }
    return severity;
}

size_t rx_count_suppressed(const rx_outcome *outcome, rx_suppression by) {
    size_t count = 0;
    for (size_t i = 0; i < outcome->findings.count; i++) {
        count += outcome->findings.items[i].suppression == by;
    }
    return count;
}

bool rx_is_same_target(const rx_dialect *a, const rx_dialect *b) {
    return a == b || rx_text_is(rx_text_of(rx_dialect_describe(a)->id), rx_dialect_describe(b)->id);
}

size_t rx_column_of(const rx_outcome *outcome, const rx_dialect *target) {
    size_t column = 0;
    while (column < outcome->result_count &&
           !rx_is_same_target(outcome->results[column].target, target)) {
        column++;
    }
    return column;
}

const rx_source_file *rx_outcome_file(const rx_outcome *outcome) {
    return outcome->entry ? outcome->entry->file : outcome->constraint->file;
}

rx_position rx_outcome_position(const rx_outcome *outcome) {
    return outcome->entry ? rx_entry_position(outcome->entry, 0)
                          : rx_constraint_position(outcome->constraint);
}
