#include "report/unjudged.h"

#include "document/json_writer.h"
#include "report/terminal.h"

static const struct {
    const char *key, *noun, *qualifier;
} kinds[] = {
    [RX_UNJUDGED_MODEL] = {"models", "model", ""},
    [RX_UNJUDGED_TOOL] = {"tools", "tool", ""},
    [RX_UNJUDGED_UNSENT_MODEL] = {"unsent_models", "model", ""},
    [RX_UNJUDGED_UNSENT_PATTERN] = {"unsent_patterns", "pattern", ""},
    [RX_UNJUDGED_GRAMMAR] = {"grammars", "grammar", ""},
    [RX_UNJUDGED_STRUCTURAL_TAG] = {"structural_tags", "structural tag", ""},
    [RX_UNJUDGED_FREE_TOOL] = {"unconstrained_tools", "tool", " that nothing constrains"},
    [RX_UNJUDGED_OTHER_SYNTAX] = {"tools_in_other_syntax", "tool",
                                  " (read only as if called in JSON)"},
    [RX_UNJUDGED_PARTIAL_SCHEMA] = {"partial_schemas", "schema", " (read without references)"},
    [RX_UNJUDGED_RUNTIME_PATTERN] = {"runtime_patterns", "pattern", " built at run time"},
    [RX_UNJUDGED_RUNTIME_CONSTRAINT] = {"runtime_constraints", "constraint", " built at run time"},
    [RX_UNJUDGED_UNPARSED_FILE] = {"unparsed_files", "file", " that did not parse"},
    [RX_UNJUDGED_TEST_FILE] = {"test_files", "test file", ""},
    [RX_UNJUDGED_MINIFIED_FILE] = {"minified_files", "minified file", ""},
    [RX_UNJUDGED_FOREIGN_GRAMMAR_FILE] = {"foreign_grammar_files", "grammar file",
                                          " for another tool"},
};

bool rx_unjudged_any(const rx_unjudged *unjudged) {
    for (size_t i = 0; i < RX_UNJUDGED_KIND_COUNT; i++) {
        if (unjudged->counts[i]) {
            return true;
        }
    }
    return false;
}

/* Appends the kinds from `first` to `last` after `before`. Returns their sum. */
static size_t add_counts(rx_buffer *out, const char *before, const rx_unjudged *unjudged,
                         size_t first, size_t last) {
    size_t sum = 0;
    for (size_t i = first; i <= last; i++) {
        rx_add_count_if_any(out,
                            !sum                ? before
                            : last == first + 1 ? " and "
                                                : ", ",
                            unjudged->counts[i], kinds[i].noun, kinds[i].qualifier);
        sum += unjudged->counts[i];
    }
    return sum;
}

bool rx_unjudged_has_unsent(const rx_unjudged *unjudged) {
    return unjudged->counts[RX_UNJUDGED_UNSENT_MODEL] ||
           unjudged->counts[RX_UNJUDGED_UNSENT_PATTERN];
}

void rx_add_unsent_clause(rx_buffer *out, const char *before, const rx_unjudged *unjudged) {
    size_t sum =
        add_counts(out, before, unjudged, RX_UNJUDGED_UNSENT_MODEL, RX_UNJUDGED_UNSENT_PATTERN);
    if (sum) {
        rx_buffer_format(out, " that reach%s no LLM (see --all-models)", sum == 1 ? "es" : "");
    }
}

void rx_add_unjudged_clauses(rx_buffer *out, rx_unjudged *unjudged) {
    unjudged->is_written = true;
    if (add_counts(out, "; not fully judged: ", unjudged, RX_UNJUDGED_MODEL, RX_UNJUDGED_TOOL)) {
        rx_buffer_add_string(out, " (see --notes)");
    }
    rx_add_unsent_clause(out, "; left out ", unjudged);
    add_counts(out, "; not judged: ", unjudged, RX_UNJUDGED_GRAMMAR, RX_UNJUDGED_KIND_COUNT - 1);
    rx_add_count_if_any(out, "; no constraint recognised in ", unjudged->files_without_constraints,
                        "file", "");
    if (unjudged->assumed_parser) {
        rx_buffer_format(out, "; assumed --tool-parser %s", unjudged->assumed_parser);
    }
    if (unjudged->has_hosted_target) {
        rx_buffer_add_string(out, "; results for hosted APIs rest on documents, not measurements");
    }
}

void rx_json_unjudged_members(rx_buffer *out, rx_unjudged *unjudged) {
    unjudged->is_written = true;
    rx_json_key(out, "not_judged");
    rx_buffer_add_byte(out, '{');
    for (size_t i = 0; i < RX_UNJUDGED_KIND_COUNT; i++) {
        rx_json_number_member(out, kinds[i].key, unjudged->counts[i]);
    }
    rx_buffer_add_byte(out, '}');
    rx_json_number_member(out, "files_without_constraints", unjudged->files_without_constraints);
    if (unjudged->assumed_parser) {
        rx_json_string_member(out, "assumed_tool_parser", unjudged->assumed_parser);
    }
}
