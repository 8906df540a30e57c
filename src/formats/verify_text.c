/* The output of `verify`: what is installed, each cross-check that needs attention, and totals. */
#include "formats/formats.h"
#include "report/terminal.h"
#include "verify/probe/schema_cross_check.h"

enum { NAME_WIDTH = 10, MOST_LINES = 6, LONGEST_ERROR = 200, LONGEST_DOCUMENT = 160 };

typedef struct {
    size_t patterns[RX_CROSS_CHECK_VERDICT_COUNT], schemas[RX_CROSS_CHECK_VERDICT_COUNT];
    size_t grammars[RX_CROSS_CHECK_VERDICT_COUNT];
    size_t compared_strings, compared_texts, rejected_schemas;
    size_t answered[2], failed[2]; /* of the negatives, then of the valid examples */
} target_totals;

typedef struct {
    target_totals *totals; /* one for each target */
    size_t tried_schemas, grammar_count;
    bool has_hidden_lines;
} verify_state;

/* Starts a line of a table of backends. */
static void start_name(rx_buffer *out, const char *name) {
    rx_buffer_add_string(out, "  ");
    rx_pad(out, rx_show_string(out, name), NAME_WIDTH - 1);
    rx_buffer_add_byte(out, ' ');
}

/* Ends a line with `before` and the start of a backend's message, which may be a page long. */
static void write_error(rx_buffer *out, const char *before, const char *error) {
    rx_buffer words = {0};
    for (const char *byte = error; *byte; byte++) {
        if (*byte != '\n' && *byte != ' ') {
            rx_buffer_add_byte(&words, *byte);
        } else if (byte[1] && byte[1] != '\n' && byte[1] != ' ') {
            rx_buffer_add_byte(&words, ' ');
        }
    }
    rx_buffer_add_string(out, before);
    rx_show_start(out, rx_buffer_text(&words), LONGEST_ERROR);
    rx_buffer_add_byte(out, '\n');
    rx_buffer_free(&words);
}

static void write_installed(rx_buffer *out, const rx_installed *backend) {
    start_name(out, backend->name);
    if (!backend->profile) {
        write_error(
            out, backend->status == RX_PROBE_MISSING ? "missing: " : "unusable: ", backend->error);
        return;
    }
    rx_show_between(out, "", backend->package, " ");
    rx_show_string(out, backend->version);
    rx_buffer_add_string(out, backend->is_nearest ? ", nearest profile " : ", profile ");
    rx_show_between(out, "", rx_dialect_describe(backend->profile)->id, "\n");
}

void rx_show_installation(rx_buffer *out, const rx_installation *installation) {
    rx_show_between(out, "Python ", installation->probe->version, " at ");
    rx_show_between(out, "", installation->probe->executable, "\n");
    for (size_t i = 0; i < installation->backends.count; i++) {
        write_installed(out, &installation->backends.items[i]);
    }
    rx_buffer_add_byte(out, '\n');
}

/* Ends a list of `count` lines, of which only the first few may have been written. */
static void write_hidden_count(rx_report *report, size_t count) {
    if (count > MOST_LINES && !report->show_all) {
        rx_buffer_format(&report->out, "    … and %zu more\n", count - MOST_LINES);
        ((verify_state *)report->state)->has_hidden_lines = true;
    }
}

static void write_mismatches(rx_report *report, const rx_cross_check *check) {
    rx_buffer *out = &report->out;
    for (size_t i = 0; i < check->mismatches.count && (report->show_all || i < MOST_LINES); i++) {
        const rx_mismatch *mismatch = &check->mismatches.items[i];
        rx_buffer_add_string(out, mismatch->backend_allows ? "    only the backend allows:  "
                                                           : "    only the model allows:    ");
        rx_show_witness(out, mismatch->sample.text);
        rx_buffer_format(out, "  [%s%s]\n", rx_origin_name(mismatch->sample.origin),
                         mismatch->is_json_text ? ", as JSON text" : "");
    }
    write_hidden_count(report, check->mismatches.count);
}

/* The line for a request that failed, if it did. `rejection` introduces a refusal. */
static void write_failure(rx_buffer *out, rx_probe_status status, const char *error,
                          const char *rejection) {
    const char *const leads[RX_PROBE_STATUS_COUNT] = {
        [RX_PROBE_REJECTED] = rejection,
        [RX_PROBE_CRASHED] = "    the backend crashed: ",
        [RX_PROBE_TIMEOUT] = "    the backend timed out: "};
    if (status != RX_PROBE_OK) {
        write_error(out,
                    leads[status] ? leads[status] : "    the backend could not be asked: ", error);
    }
}

static void write_verdict(rx_report *report, const rx_dialect *target,
                          rx_cross_check_verdict verdict, const char *agreement) {
    static const rx_ink inks[RX_CROSS_CHECK_VERDICT_COUNT] = {RX_INK_NOTE, RX_INK_WARNING,
                                                              RX_INK_ERROR};
    const char *const words[RX_CROSS_CHECK_VERDICT_COUNT] = {agreement, "could not be verified",
                                                             "disagrees with its model"};
    rx_buffer *out = &report->out;
    rx_set_ink(out, report->color, inks[verdict]);
    rx_show_between(out, "  ", rx_dialect_describe(target)->name, "");
    rx_buffer_format(out, " %s", words[verdict]);
    rx_set_ink(out, report->color, RX_INK_PLAIN);
    rx_buffer_add_byte(out, '\n');
}

static void write_failed_examples(rx_report *report, const rx_cross_check *check) {
    for (size_t i = 0; i < check->failed_examples.count && (report->show_all || i < MOST_LINES);
         i++) {
        const rx_sample *example = &check->failed_examples.items[i];
        rx_buffer_add_string(&report->out, example->origin == RX_ORIGIN_ACCEPT
                                               ? "    cannot emit an accept example:  "
                                               : "    emits a reject example:  ");
        rx_show_witness(&report->out, example->text);
        rx_buffer_add_byte(&report->out, '\n');
    }
    write_hidden_count(report, check->failed_examples.count);
}

static void write_cross_check(rx_report *report, const rx_cross_check *check, const char *noun) {
    rx_buffer *out = &report->out;
    rx_arena scratch = {0};
    write_verdict(report, check->target, check->verdict,
                  check->model_refusal
                      ? rx_format(&scratch, "agrees with its model, which rejects the %s", noun)
                      : "agrees with its model");
    if (check->model_refusal && check->backend_compiles) {
        write_error(out, rx_format(&scratch, "    only the model rejects the %s: ", noun),
                    check->model_refusal);
    }
    write_mismatches(report, check);
    write_failed_examples(report, check);
    write_failure(out, check->status, check->error,
                  rx_format(&scratch, "    %sthe backend rejects the %s: ",
                            check->model_is_unknown ? "" : "only ", noun));
    rx_arena_free(&scratch);
    if (check->doubt && !check->undecided) {
        write_error(out, "    ", check->doubt);
    } else if (check->doubt) {
        rx_add_count(out, "    ", check->undecided, "string", "");
        write_error(out, " undecided: ", check->doubt);
    }
}

static void add_pattern(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    verify_state *state = report->state;
    size_t shown = 0;
    for (size_t i = 0; i < report->targets.count; i++) {
        const rx_cross_check *check = &item->cross_checks[i];
        state->totals[i].patterns[check->verdict]++;
        state->totals[i].compared_strings += check->compared;
        /* Even a crash that the model foresaw is worth knowing of. */
        if (check->verdict != RX_CROSS_CHECK_AGREES || check->status == RX_PROBE_CRASHED) {
            if (!shown++) {
                rx_report_add_pattern_line(report, outcome->entry);
            }
            write_cross_check(report, check, "pattern");
        }
    }
    rx_buffer_add_string(&report->out, shown ? "\n" : "");
}

static bool is_remarkable(const rx_case *each, const rx_case_result *result) {
    return rx_case_fails(each, result) || (rx_case_surprises(result) && !result->proves_nothing);
}

static bool is_shown(const rx_report *report, const rx_case *each, const rx_case_result *result) {
    return is_remarkable(each, result) || (report->show_all && result->observed != RX_EMITS_UNSURE);
}

static const char *outcome_of(const rx_case *each, const rx_case_result *result) {
    if (rx_case_is_valid(each)) {
        return result->observed == RX_EMITS_YES ? "emits a valid example"
                                                : "cannot emit a valid example";
    }
    return result->observed == RX_EMITS_YES ? "lets a negative through" : "refuses a negative";
}

static const char *prediction_of(const rx_case_result *result) {
    if (result->proves_nothing) {
        return "which proves nothing";
    }
    if (result->predicted == RX_EMITS_UNSURE) {
        return "with no prediction";
    }
    return rx_case_surprises(result) ? "against the prediction" : "as predicted";
}

static void write_case(rx_report *report, const rx_case *each, const rx_case_result *result) {
    rx_buffer *out = &report->out;
    rx_buffer_format(out, "    %s, %s  [%s", outcome_of(each, result), prediction_of(result),
                     rx_case_origin_name(each->origin));
    if (each->pointer && *each->pointer) {
        rx_show_between(out, " at ", each->pointer, "");
    }
    rx_buffer_add_string(out, "]\n      ");
    rx_show_sample(out, each->text, report->show_all ? each->text.length * 10 : LONGEST_DOCUMENT);
    rx_buffer_add_byte(out, '\n');
    if (each->reason) {
        write_error(out, "      ", each->reason);
    }
}

static void write_cases(rx_report *report, const rx_schema_cross_check *cross_check,
                        const rx_schema_result *result) {
    size_t count = 0;
    size_t inconclusive = 0;
    /* What was not predicted comes first, so that it is never what is cut. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < cross_check->cases.count; i++) {
            const rx_case_result *each = &result->cases[i];
            inconclusive += pass && each->proves_nothing;
            if ((each->observed == each->predicted) == pass &&
                is_shown(report, &cross_check->cases.items[i], each) &&
                (++count <= MOST_LINES || report->show_all)) {
                write_case(report, &cross_check->cases.items[i], each);
            }
        }
    }
    write_hidden_count(report, count);
    rx_add_count_if_any(&report->out, "    so nothing follows from its refusing ", inconclusive,
                        "derived negative", "\n");
}

static void write_result(rx_report *report, const rx_schema_cross_check *cross_check,
                         const rx_schema_result *result) {
    rx_buffer *out = &report->out;
    write_verdict(report, result->target, result->verdict, "agrees with its model");
    write_failure(out, result->status, result->error,
                  result->model_accepts ? "    only the backend rejects the schema: "
                                        : "    rejects the schema, as predicted: ");
    if (result->backend_accepts && !result->model_accepts) {
        rx_buffer_add_string(out, "    only the model rejects the schema\n");
    }
    write_cases(report, cross_check, result);
}

static bool needs_attention(const rx_report *report, const rx_schema_cross_check *cross_check,
                            const rx_schema_result *result) {
    bool needs = result->verdict != RX_CROSS_CHECK_AGREES || result->status != RX_PROBE_OK;
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        needs = needs || is_shown(report, &cross_check->cases.items[i], &result->cases[i]);
    }
    return needs;
}

static void add_to_totals(target_totals *totals, const rx_schema_cross_check *cross_check,
                          const rx_schema_result *result) {
    totals->schemas[result->verdict]++;
    totals->rejected_schemas +=
        result->status == RX_PROBE_REJECTED || result->status == RX_PROBE_CRASHED;
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        const rx_case *each = &cross_check->cases.items[i];
        totals->answered[rx_case_is_valid(each)] +=
            result->cases[i].observed != RX_EMITS_UNSURE && !result->cases[i].proves_nothing;
        totals->failed[rx_case_is_valid(each)] += rx_case_fails(each, &result->cases[i]);
    }
}

static void write_heading(rx_report *report, const rx_constraint *constraint, const char *noun) {
    rx_show_place(&report->out, report->color, rx_source_file_name(constraint->file),
                  rx_constraint_position(constraint));
    rx_buffer_format(&report->out, "%s%s", noun, constraint->id.length ? " " : "");
    rx_show(&report->out, constraint->id);
    rx_buffer_add_byte(&report->out, '\n');
}

static void add_schema(rx_report *report, const rx_report_item *item) {
    const rx_schema_cross_check *cross_check = item->cross_check;
    verify_state *state = report->state;
    if (!cross_check) {
        return;
    }
    state->tried_schemas += cross_check->results.count > 0;
    bool has_heading = cross_check->left_out.count > 0;
    for (size_t i = 0; i < cross_check->results.count; i++) {
        add_to_totals(&state->totals[i], cross_check, &cross_check->results.items[i]);
        has_heading =
            has_heading || needs_attention(report, cross_check, &cross_check->results.items[i]);
    }
    if (!has_heading) {
        return;
    }
    write_heading(report, item->outcome->constraint, "schema");
    for (size_t i = 0; i < cross_check->left_out.count; i++) {
        write_error(&report->out, "  left out: ", cross_check->left_out.items[i]);
    }
    for (size_t i = 0; i < cross_check->results.count; i++) {
        if (needs_attention(report, cross_check, &cross_check->results.items[i])) {
            write_result(report, cross_check, &cross_check->results.items[i]);
        }
    }
    rx_buffer_add_byte(&report->out, '\n');
}

static void add_grammar(rx_report *report, const rx_report_item *item) {
    const rx_constraint *constraint = item->outcome->constraint;
    const char *noun = constraint->kind == RX_CONSTRAINT_GRAMMAR ? "grammar" : "structural tag";
    verify_state *state = report->state;
    size_t shown = 0;
    state->grammar_count++;
    for (size_t i = 0; i < report->targets.count; i++) {
        const rx_cross_check *check = &item->cross_checks[i];
        state->totals[i].grammars[check->verdict]++;
        state->totals[i].compared_texts += check->compared;
        if (check->verdict != RX_CROSS_CHECK_AGREES || check->status == RX_PROBE_CRASHED ||
            check->failed_examples.count) {
            if (!shown++) {
                write_heading(report, constraint, noun);
            }
            write_cross_check(report, check, noun);
        }
    }
    rx_buffer_add_string(&report->out, shown ? "\n" : "");
}

static void write_case_totals(rx_buffer *out, const target_totals *totals) {
    start_name(out, "");
    rx_add_count_if_any(out, "rejected ", totals->rejected_schemas, "schema", ", ");
    rx_buffer_format(out, "emitted %zu of ", totals->answered[true] - totals->failed[true]);
    rx_add_count(out, "", totals->answered[true], "valid example", "");
    rx_buffer_format(out, ", refused %zu of ", totals->answered[false] - totals->failed[false]);
    rx_add_count(out, "", totals->answered[false], "negative", ".\n");
}

static void add_item(rx_report *report, const rx_report_item *item) {
    verify_state *state = report->state;
    if (!state->totals) {
        state->totals = RX_NEW_ARRAY(&report->arena, target_totals, report->targets.count);
    }
    (item->outcome->entry ? add_pattern
     : item->cross_checks ? add_grammar
                          : add_schema)(report, item);
}

static void finish(rx_report *report) {
    static const char *const words[RX_CROSS_CHECK_VERDICT_COUNT] = {
        "in agreement with the model", "not verified", "in disagreement"};
    const verify_state *state = report->state;
    rx_buffer *out = &report->out;
    /* Other constraints come by, but are not cross-checked. */
    report->schema_count = state->tried_schemas;
    report->other_count = state->grammar_count;
    if (rx_report_is_empty(report)) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_buffer_add_string(out, "Replayed ");
    rx_report_add_scope(report);
    rx_buffer_add_string(out, ".\n");
    for (size_t i = 0; i < report->targets.count; i++) {
        const char *name = rx_dialect_describe(report->targets.items[i])->name;
        if (report->entry_count) {
            start_name(out, name);
            rx_add_count(out, "on ", state->totals[i].compared_strings, "string", "");
            rx_report_add_tally(report, state->totals[i].patterns, words,
                                RX_CROSS_CHECK_VERDICT_COUNT);
        }
        if (state->tried_schemas) {
            start_name(out, report->entry_count ? "" : name);
            rx_add_count(out, "on ", state->tried_schemas, "schema", "");
            rx_report_add_tally(report, state->totals[i].schemas, words,
                                RX_CROSS_CHECK_VERDICT_COUNT);
            write_case_totals(out, &state->totals[i]);
        }
        if (state->grammar_count) {
            start_name(out, report->entry_count || state->tried_schemas ? "" : name);
            rx_add_count(out, "on ", state->grammar_count, "grammar", "");
            rx_add_count(out, " and ", state->totals[i].compared_texts, "text", "");
            rx_report_add_tally(report, state->totals[i].grammars, words,
                                RX_CROSS_CHECK_VERDICT_COUNT);
        }
    }
    rx_show_between(out, "Derived negatives were left out, and given examples taken on trust: ",
                    report->installation->no_validator, ".\n");
    rx_buffer_add_string(out, state->has_hidden_lines ? "--all shows every string.\n" : "");
    rx_report_add_error_count(report);
}

const rx_report_format rx_verify_text_format = {
    .state_size = sizeof(verify_state),
    .add_item = add_item,
    .finish = finish,
};
