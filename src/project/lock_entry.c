#include "project/lock_entry.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "document/code_value.h"
#include "document/pointer.h"
#include "project/filesystem/path.h"
#include "project/lock/json_text.h"
#include "project/lock/match.h"
#include "server/route.h"

enum { LONGEST_VALUE = 80, LONGEST_CODE = 200, LONGEST_WITNESS = 4000 };

static rx_text id_of(rx_arena *arena, const rx_dialect *dialect) {
    return rx_text_copy(arena, rx_text_of(rx_dialect_describe(dialect)->id));
}

/* NULL data unless `pointer` is `base` or lies within it. */
static rx_text pointer_within(rx_text base, rx_text pointer) {
    bool is_within = pointer.length >= base.length &&
                     rx_text_equal(rx_text_slice(pointer, 0, base.length), base) &&
                     (pointer.length == base.length || pointer.data[base.length] == '/');
    return is_within ? rx_text_slice(pointer, base.length, pointer.length) : (rx_text){0};
}

/* The name of a response format is a mere label, which may change. */
static bool is_of_tool(const rx_constraint *constraint) {
    rx_text pointer = constraint->pointer;
    return constraint->name.length && !rx_text_ends_with(pointer, "/json_schema/schema") &&
           !rx_text_ends_with(pointer, "/format/schema");
}

/* What has an id is known by that, wherever it stands in its file. */
static void name(rx_arena *arena, rx_lock_entry *locked, const rx_constraint *constraint,
                 rx_text pointer) {
    constraint = constraint->whole && constraint->whole->id.length ? constraint->whole : constraint;
    rx_text within = pointer_within(constraint->pointer, pointer);
    locked->id = rx_text_copy(arena, constraint->id.length ? constraint->id : constraint->model);
    locked->name = rx_text_copy(arena, constraint->name);
    locked->is_of_model = constraint->made != NULL;
    locked->is_of_tool = is_of_tool(constraint);
    locked->pointer = rx_text_copy(arena, constraint->id.length && within.data ? within : pointer);
}

static rx_texts examples_of(rx_arena *arena, const rx_value *list, bool are_json) {
    rx_texts examples = {0};
    for (size_t i = 0; rx_value_is(list, RX_VALUE_LIST) && i < rx_value_count(list); i++) {
        const rx_value *item = rx_value_at(list, i);
        rx_texts_insert(arena, &examples,
                        are_json ? rx_lock_json(arena, item, RX_LAYOUT_CANONICAL)
                                 : rx_text_copy(arena, rx_value_text(item)));
    }
    return examples;
}

/* In code, no schema is recorded that would show an edit to these. */
static rx_texts things_beside(rx_arena *arena, const rx_entry *entry) {
    rx_texts things = {0};
    const rx_constraint *constraint = entry->constraint;
    const rx_value *siblings = constraint->made             ? entry->schema
                               : constraint->is_model_field ? constraint->siblings
                                                            : NULL;
    for (size_t i = 0; siblings && i < rx_value_count(siblings); i++) {
        rx_text keyword = rx_value_text(rx_value_key_at(siblings, i));
        if (constraint->made ? RX_TEXT_IS_ANY(keyword, "minLength", "maxLength")
                             : !RX_TEXT_IS_ANY(keyword, "pattern", "type")) {
            rx_text value = rx_lock_json(arena, rx_value_at(siblings, i), RX_LAYOUT_CANONICAL);
            rx_texts_insert(arena, &things,
                            rx_text_of(rx_format(arena, "%.*s %.*s", RX_TEXT_ARGS(keyword),
                                                 RX_TEXT_ARGS(value))));
        }
    }
    if (entry->lost_flags && entry->lost_flags->place.end > entry->lost_flags->place.start) {
        rx_span place = entry->lost_flags->place;
        rx_text flags = rx_text_slice(rx_source_file_text(entry->file), place.start, place.end);
        rx_texts_insert(arena, &things,
                        rx_text_of(rx_format(arena, "flags %.*s", RX_TEXT_ARGS(flags))));
    }
    return things;
}

static rx_lock_origin origin_of(rx_arena *arena, const rx_entry *entry) {
    const rx_model_schema *made = entry->constraint->made;
    const char *name = rx_source_file_name(entry->file);
    rx_lock_origin origin = {.path = rx_path_absolute(arena, name),
                             .offset = rx_entry_offset(entry)};
    origin.other_file =
        entry->file == entry->constraint->file ? NULL : rx_format(arena, "%s", name);
    origin.is_inline = !made || (!origin.other_file && made->extent.start <= origin.offset &&
                                 origin.offset < made->extent.end);
    const rx_source_file *file = NULL;
    size_t start = rx_entry_expression(entry, &file);
    rx_text text = file ? rx_source_file_text(file) : rx_text_of("");
    size_t end = start + LONGEST_CODE < text.length ? start + LONGEST_CODE : text.length;
    origin.code = rx_text_copy(arena, rx_text_slice(text, start, end));
    return origin;
}

rx_lock_entry *rx_locked_pattern(rx_arena *arena, const rx_entry *entry, const rx_dialect *source) {
    rx_lock_entry *locked = RX_NEW(arena, rx_lock_entry);
    bool is_of_names = entry->context == RX_CONTEXT_PROPERTY_NAMES;
    locked->kind = rx_entry_is_runtime(entry) ? RX_LOCKED_EXPRESSION : RX_LOCKED_PATTERN;
    locked->content = rx_text_copy(arena, entry->pattern);
    locked->context = rx_text_of(is_of_names ? rx_context_keyword(entry->context)
                                             : rx_context_name(entry->context));
    locked->from = id_of(arena, source);
    locked->beside = things_beside(arena, entry);
    locked->position = rx_entry_position(entry, 0);
    locked->query = (rx_query){locked->content, entry->context, source};
    name(arena, locked, entry->constraint, entry->pointer);
    if (entry->constraint->made || entry->constraint->is_model_field) {
        locked->origin = origin_of(arena, entry);
    }
    if (entry->constraint->is_lone_pattern) {
        locked->accept = examples_of(arena, entry->accept, false);
        locked->reject = examples_of(arena, entry->reject, false);
    }
    return locked;
}

/* A checkout may give a grammar file other line ends. */
static const rx_value *content_of(rx_arena *arena, const rx_constraint *constraint) {
    rx_text text = rx_value_text(constraint->value);
    if (constraint->kind != RX_CONSTRAINT_GRAMMAR ||
        text.data != rx_source_file_text(constraint->file).data) {
        return constraint->value;
    }
    rx_buffer lines = {0};
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != '\r' || rx_byte_at(text, i + 1) != '\n') {
            rx_buffer_add_byte(&lines, text.data[i]);
        }
    }
    return rx_made_scalar(arena, RX_VALUE_STRING, rx_buffer_finish(&lines, arena), 0);
}

rx_lock_entry *rx_locked_constraint(rx_arena *arena, const rx_constraint *constraint) {
    static const rx_locked_kind kinds[] = {[RX_CONSTRAINT_REGEX] = RX_LOCKED_REQUEST,
                                           [RX_CONSTRAINT_SCHEMA] = RX_LOCKED_SCHEMA,
                                           [RX_CONSTRAINT_CHOICE] = RX_LOCKED_CHOICE,
                                           [RX_CONSTRAINT_JSON_OBJECT] = RX_LOCKED_JSON_OBJECT,
                                           [RX_CONSTRAINT_GRAMMAR] = RX_LOCKED_GRAMMAR,
                                           [RX_CONSTRAINT_STRUCTURAL_TAG] =
                                               RX_LOCKED_STRUCTURAL_TAG,
                                           [RX_CONSTRAINT_REQUEST] = RX_LOCKED_REQUEST};
    rx_lock_entry *locked = RX_NEW(arena, rx_lock_entry);
    locked->kind = constraint->is_lone_pattern ? RX_LOCKED_REQUEST : kinds[constraint->kind];
    locked->position = rx_constraint_position(constraint);
    name(arena, locked, constraint, constraint->pointer);
    if (locked->kind == RX_LOCKED_REQUEST || !constraint->value) {
        locked->content = rx_text_copy(arena, constraint->field.name);
        return locked;
    }
    locked->content = rx_lock_json(arena, content_of(arena, constraint), RX_LAYOUT_LINES);
    locked->accept = examples_of(arena, constraint->accept, true);
    locked->reject = examples_of(arena, constraint->reject, true);
    return locked;
}

rx_lock_entry *rx_locked_item(rx_arena *arena, const rx_check_options *options, rx_item item) {
    const rx_entry *entry = item.entry;
    if (!entry) {
        return rx_locked_constraint(arena, item.constraint);
    }
    const rx_dialect *source = rx_source_dialect(options, entry->source, entry->context);
    return rx_locked_pattern(arena, entry, rx_first_choice(source, options->deployment));
}

rx_lock_entries rx_locked_left_out(rx_arena *arena, const rx_check_options *options,
                                   const rx_input *input) {
    rx_lock_entries entries = {0};
    for (size_t i = 0; i < input->unsent.count; i++) {
        rx_lock_entry *locked = rx_locked_item(arena, options, input->unsent.items[i]);
        locked->is_left_out = true;
        if (locked->content.data) {
            RX_PUSH(arena, entries, locked);
        }
    }
    return entries;
}

rx_lock_entry *rx_locked_order(rx_arena *arena, const rx_resolution *resolution,
                               rx_severity level) {
    if (!rx_depends_on_order(resolution)) {
        return NULL;
    }
    rx_lock_finding finding = {
        .target = id_of(arena, resolution->target), .verdict = rx_text_of("split"), .level = level};
    for (size_t i = 0; i < resolution->groups.count; i++) {
        const char *rule =
            rx_format(arena, "%s %s", rx_rule_at(RX_RULE_ORDER_DEPENDENCE)->name,
                      rx_dialect_describe(resolution->groups.items[i].backend)->name);
        rx_texts_insert(arena, &finding.rules, rx_text_of(rule));
    }
    rx_lock_entry *locked = RX_NEW(arena, rx_lock_entry);
    locked->kind = RX_LOCKED_ORDER;
    locked->content = locked->id = rx_lock_without_versions(arena, finding.target);
    RX_PUSH(arena, locked->results,
            (rx_lock_result){.finding = rx_arena_copy(arena, &finding, 1, sizeof finding)});
    return locked;
}

rx_text rx_locked_rule(rx_arena *arena, const rx_finding *finding) {
    rx_buffer rule = {0};
    rx_buffer_add_string(&rule, finding->rule->name);
    if (finding->example) {
        rx_buffer_add_byte(&rule, ' ');
        rx_buffer_add(&rule, rx_value_text(finding->example->written));
    }
    return rx_buffer_finish(&rule, arena);
}

/* A count can make a witness of megabytes, which nobody wants in a repository. */
static rx_text shortened(rx_arena *scratch, rx_text witness) {
    if (witness.length <= LONGEST_WITNESS) {
        return witness;
    }
    size_t end = 0;
    while (end < LONGEST_VALUE) {
        rx_utf8_next(witness, &end);
    }
    rx_buffer text = {0};
    rx_buffer_add(&text, rx_text_slice(witness, 0, end));
    rx_buffer_format(&text, "… (%zu bytes, hash %08x)", witness.length,
                     (unsigned)rx_text_hash(witness));
    return rx_buffer_finish(&text, scratch);
}

/* It borrows its texts. */
static rx_lock_finding start_finding(rx_arena *scratch, const rx_dialect *target,
                                     const rx_dialect *backend, const char *verdict,
                                     const rx_witnesses *witnesses) {
    rx_lock_finding finding = {.target = rx_text_of(rx_dialect_describe(target)->id),
                               .verdict = rx_text_of(verdict)};
    if (rx_is_auto(target)) {
        finding.backend = rx_text_of(rx_dialect_describe(backend)->id);
    }
    for (rx_witness_kind kind = 0; kind < RX_WITNESS_KIND_COUNT; kind++) {
        for (size_t i = 0; i < witnesses->count; i++) {
            if (witnesses->items[i].kind == kind) {
                finding.witnesses.items[finding.witnesses.count++] =
                    (rx_witness){kind, shortened(scratch, witnesses->items[i].text)};
            }
        }
    }
    return finding;
}

static rx_text digest_of(rx_arena *scratch, const rx_value *value) {
    rx_text json = value ? rx_lock_json(scratch, value, RX_LAYOUT_CANONICAL) : rx_text_of("");
    return json.length > LONGEST_VALUE
               ? rx_text_of(rx_format(scratch, "hash %08x", (unsigned)rx_text_hash(json)))
               : json;
}

static rx_lock_result keyword_result(rx_lock_findings *findings, rx_arena *scratch,
                                     const rx_dialect *target, const rx_finding *found,
                                     const rx_value *value) {
    bool is_read = found->status != RX_STATUS_IGNORED && found->status != RX_STATUS_REJECTED;
    const char *verdict = is_read ? "flagged" : rx_status_name(found->status);
    rx_lock_finding finding =
        start_finding(scratch, target, found->backend, verdict, &found->witnesses);
    finding.keyword = found->keyword;
    finding.value = digest_of(scratch, value);
    finding.level = found->severity;
    RX_PUSH(scratch, finding.rules, rx_locked_rule(scratch, found));
    return (rx_lock_result){.finding = rx_lock_keep_finding(findings, &finding)};
}

static const char *stored_verdict(const rx_outcome *outcome, const rx_result *result) {
    if (result->is_ignored) {
        return "ignored";
    }
    return outcome->entry || result->verdict == RX_VERDICT_REJECTED
               ? rx_verdict_name(result->verdict)
               : "accepted";
}

/* `wholes` has one for each target, in `scratch`. */
static void add_pattern_findings(rx_lock_findings *findings, rx_arena *scratch,
                                 rx_lock_finding *wholes, rx_lock_entry *locked,
                                 const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    const rx_value *holder = entry->schema ? entry->schema : entry->constraint->siblings;
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_finding found = rx_outcome_finding(scratch, outcome, i);
        if (found.scope == RX_ABOUT_PATTERN) {
            rx_lock_finding *whole = &wholes[found.column];
            whole->level = found.severity > whole->level ? found.severity : whole->level;
            rx_texts_insert(scratch, &whole->rules, rx_locked_rule(scratch, &found));
        } else {
            /* As for a lone field, whose entry a model's may take the place of. */
            bool is_own = entry->constraint->made && rx_text_is(found.keyword, "pattern");
            const rx_value *value =
                rx_value_get(is_own ? NULL : holder, rx_text_copy(scratch, found.keyword).data);
            RX_PUSH(scratch, locked->results,
                    keyword_result(findings, scratch, outcome->results[found.column].target, &found,
                                   value));
        }
    }
}

/* `pointer` may have NULL data. */
static const rx_value *value_at(rx_member_index *lookup, const rx_value *root, rx_text pointer) {
    return pointer.data ? rx_value_at_pointer(lookup, root, pointer) : NULL;
}

static rx_lock_result placed_result(rx_lock_findings *findings, rx_arena *scratch,
                                    rx_member_index *lookup, const rx_outcome *outcome,
                                    const rx_finding *found) {
    const rx_constraint *constraint = outcome->constraint;
    rx_text within = pointer_within(constraint->pointer, found->pointer);
    const rx_value *value =
        within.data ? value_at(lookup, constraint->value, within)
                    : value_at(lookup, constraint->root,
                               pointer_within(constraint->root_pointer, found->pointer));
    bool is_of_whole = within.data && !within.length && !found->keyword.length;
    rx_lock_result result =
        keyword_result(findings, scratch, outcome->results[found->column].target, found,
                       is_of_whole ? NULL : value);
    if (constraint->made) {
        result.origin =
            rx_text_of(rx_format(findings->arena, "%u %s", found->place.start,
                                 rx_path_absolute(scratch, rx_source_file_name(found->file))));
    }
    result.at = within.data ? within : found->pointer;
    return result;
}

static void add_keyword_findings(rx_lock_findings *findings, rx_arena *scratch,
                                 rx_lock_entry *locked, const rx_outcome *outcome) {
    rx_member_index lookup = {.arena = scratch};
    rx_text at = rx_text_of("");
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena words = {0};
        rx_finding found = rx_outcome_finding(&words, outcome, i);
        if (!rx_is_routine_note(&found)) {
            rx_lock_result result = placed_result(findings, &words, &lookup, outcome, &found);
            at = rx_text_equal(at, result.at) ? at : rx_text_copy(findings->arena, result.at);
            result.at = at;
            RX_PUSH(scratch, locked->results, result);
        }
        rx_arena_free(&words);
    }
}

void rx_lock_add_results(rx_lock_findings *findings, rx_lock_entry *locked,
                         const rx_outcome *outcome) {
    rx_arena scratch = {0};
    rx_lock_finding *wholes = RX_NEW_ARRAY(&scratch, rx_lock_finding, outcome->result_count);
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_result *result = &outcome->results[i];
        wholes[i] = start_finding(&scratch, result->target, result->backend,
                                  stored_verdict(outcome, result), &result->witnesses);
    }
    /* It never grows, and only what is used of it is kept. */
    locked->results.count = outcome->result_count;
    locked->results.capacity = outcome->result_count + outcome->findings.count;
    locked->results.items = rx_calloc(locked->results.capacity, sizeof(rx_lock_result));
    if (outcome->entry) {
        add_pattern_findings(findings, &scratch, wholes, locked, outcome);
    } else {
        add_keyword_findings(findings, &scratch, locked, outcome);
    }
    rx_lock_result *results = locked->results.items;
    for (size_t i = 0; i < outcome->result_count; i++) {
        results[i].finding = rx_lock_keep_finding(findings, &wholes[i]);
    }
    locked->results.capacity = locked->results.count;
    locked->results.items =
        rx_arena_copy(findings->arena, results, locked->results.count, sizeof *results);
    rx_free(results);
    rx_arena_free(&scratch);
}
