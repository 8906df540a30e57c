/* Holds the keyword support of each schema in corpus/keywords against what the real backends did
 * with it. */
#include "dialect/registry.h"
#include "document/document.h"
#include "schema/keyword_support.h"
#include "unit/answers.h"
#include "unit/dialects.h"
#include "unit/keyword_pointer.h"
#include "unit/unit.h"

#define CASES_DIRECTORY RX_SOURCE_DIR "/corpus/keywords"

enum { MIN_CASES = 300, MAX_SKIPPED = 5 };

typedef RX_VECTOR(const rx_value *) case_list;

static case_list read_cases(void) {
    case_list cases = {0};
    rx_strings names = files_ending(test_arena, CASES_DIRECTORY, ".yaml");
    for (size_t i = 0; i < names.count; i++) {
        const char *error = NULL;
        const char *path = rx_format(test_arena, "%s/%s", CASES_DIRECTORY, names.items[i]);
        const rx_source_file *file = rx_source_file_read(test_arena, path, &error);
        rx_documents read = file ? rx_read_yaml(test_arena, rx_source_file_text(file))
                                 : (rx_documents){.error = error};
        if (read.error || read.roots.count != 1) {
            CHECK(false, "%s: %s", path, read.error ? read.error : "it is not one document");
            continue;
        }
        const rx_value *listed = rx_value_get(read.roots.items[0], "cases");
        for (size_t j = 0; j < rx_value_count(listed); j++) {
            RX_PUSH(test_arena, cases, rx_value_at(listed, j));
        }
    }
    return cases;
}

/* Whether one pointer leads to the other, or through it. */
static bool overlap(rx_text a, rx_text b) {
    rx_text shorter = a.length < b.length ? a : b;
    rx_text longer = a.length < b.length ? b : a;
    return rx_text_equal(shorter, rx_text_slice(longer, 0, shorter.length)) &&
           (shorter.length == longer.length || longer.data[shorter.length] == '/');
}

static bool has_status(const rx_keyword_support *support, rx_status status, rx_text pointer) {
    for (size_t i = 0; i < support->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support->keywords, i);
        if (result.status == status && overlap(keyword_pointer(result), pointer)) {
            return true;
        }
    }
    return false;
}

static bool is_missed(const rx_keyword_support *support, const rx_value *keyword) {
    bool is_found = has_status(support, RX_STATUS_IGNORED, answer_field(keyword, "pointer"));
    const rx_value *via = rx_value_get(keyword, "via");
    for (size_t i = 0; via && i < rx_value_count(via); i++) {
        is_found =
            is_found || has_status(support, RX_STATUS_IGNORED, rx_value_text(rx_value_at(via, i)));
    }
    return !is_found;
}

/* A few documents cannot refute a warning that a keyword may be enforced only in part. */
static bool is_called_an_error(const rx_keyword_support *support, const char *pointer) {
    for (size_t i = 0; i < support->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support->keywords, i);
        if (result.status == RX_STATUS_IGNORED && result.finding.severity == RX_SEVERITY_ERROR &&
            rx_text_is(keyword_pointer(result), pointer)) {
            return true;
        }
    }
    return false;
}

/* Adds a line to `faults` for each thing on which the model and the backend differ. */
static void replay_case(const rx_dialect *dialect, const rx_value *item, const rx_value *record,
                        rx_strings *faults) {
    const rx_value *schema = rx_value_get(item, "schema");
    rx_schema_query query = {.schema = schema, .root = schema, .source = test_dialect("ecma")};
    rx_keyword_support support = rx_find_keyword_support(test_arena, &query, dialect);
    rx_text id = answer_field(item, "id");
    rx_text status = answer_field(record, "status");
    /* A backend that fails lazily does so only if one of the documents gets that far. */
    bool may_fail = has_status(&support, RX_STATUS_REJECTED, rx_text_of(""));
    if (rx_text_is(status, "ok") ? !support.is_accepted : !may_fail) {
        RX_PUSH(
            test_arena, *faults,
            rx_format(test_arena, "%.*s is really %.*s", RX_TEXT_ARGS(id), RX_TEXT_ARGS(status)));
        return;
    }
    const rx_value *keywords = rx_value_get(item, "keywords");
    for (size_t i = 0; i < rx_value_count(keywords); i++) {
        const rx_value *keyword = rx_value_at(keywords, i);
        const char *pointer =
            rx_format(test_arena, "%.*s", RX_TEXT_ARGS(answer_field(keyword, "pointer")));
        rx_text real = answer_field(rx_value_get(record, "keywords"), pointer);
        if (rx_text_is(real, "ignored")
                ? is_missed(&support, keyword)
                : rx_text_is(real, "enforced") && is_called_an_error(&support, pointer)) {
            RX_PUSH(test_arena, *faults,
                    rx_format(test_arena, "%.*s: %s is really %.*s", RX_TEXT_ARGS(id), pointer,
                              RX_TEXT_ARGS(real)));
        }
    }
}

/* The faults of `dialect`, held against the answers that were recorded for `id`. */
static rx_strings replay(case_list cases, const rx_dialect *dialect, const char *id) {
    rx_strings faults = {0};
    const char *name = rx_format(test_arena, "%s.jsonl", id);
    answers recorded = read_answers(test_arena, ANSWERS_DIRECTORY "/keywords", name);
    if (!CHECK(recorded.cases.count == cases.count, "%s: %s", name,
               recorded.error ? recorded.error : "it needs to be recorded again")) {
        return faults;
    }
    size_t skipped = 0;
    for (size_t i = 0; i < cases.count; i++) {
        const rx_value *record = recorded.cases.items[i].record;
        CHECK(rx_text_equal(answer_field(record, "id"), answer_field(cases.items[i], "id")),
              "%s: case %zu needs to be recorded again", name, i + 1);
        if (rx_text_is(answer_field(record, "status"), "timeout")) {
            skipped++;
        } else {
            replay_case(dialect, cases.items[i], record, &faults);
        }
    }
    CHECK(skipped <= MAX_SKIPPED, "%s: %zu time-outs", name, skipped);
    return faults;
}

RX_TEST(every_backend_treats_keywords_as_the_real_one_does) {
    case_list cases = read_cases();
    CHECK(cases.count >= MIN_CASES, "%zu cases", cases.count);
    for (size_t i = 0; i < rx_registry_count(test_builtins()); i++) {
        const rx_dialect *dialect = rx_registry_at(test_builtins(), i);
        const rx_dialect_info *info = rx_dialect_describe(dialect);
        bool is_measured = info->is_backend && !dialect->service;
        rx_strings faults = is_measured ? replay(cases, dialect, info->id) : (rx_strings){0};
        for (size_t j = 0; j < faults.count; j++) {
            CHECK(false, "%s: %s", info->id, faults.items[j]);
        }
    }
}

RX_TEST(the_rules_of_another_backend_are_caught) {
    enum { MANY = 50 };
    rx_strings faults = replay(read_cases(), test_dialect("guidance@1.9.1"), "xgrammar@0.2.8");
    CHECK(faults.count > MANY, "%zu faults", faults.count);
}
