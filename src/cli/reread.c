#include "cli/reread.h"

#include "check/check.h"
#include "project/levels.h"

typedef struct {
    rx_run *run;
    rx_outcome_visitor *visit;
    rx_entry_filter *wants; /* may be NULL */
    void *user;
    rx_ignore_comments comments;
    rx_bench bench;
    rx_rereading result;
} rereader;

static void note_level(rereader *r, rx_severity level) {
    r->result.worst = level > r->result.worst ? level : r->result.worst;
}

static void on_entry(void *user, const rx_entry *entry) {
    rereader *r = user;
    if (r->wants && !r->wants(r->user, entry)) {
        return;
    }
    rx_arena scratch = {0};
    rx_outcome outcome = rx_run_start_outcome(r->run, entry);
    rx_severity level = rx_judge(r->run, &r->bench, &scratch, &outcome);
    note_level(r, level);
    r->visit(r->user, &scratch, &outcome, level);
    rx_arena_free(&scratch);
}

static void on_constraint(void *user, const rx_constraint *constraint) {
    rereader *r = user;
    rx_arena scratch = {0};
    if (!r->wants) {
        note_level(r, rx_judge_constraint(r->run, &r->bench, &scratch, constraint).worst);
    } else if (r->visit) {
        /* It counts towards RX_MAX_BORROWED_KEYWORDS, on which later verdicts depend. */
        rx_route_on(r->run, &r->bench, constraint);
    }
    rx_arena_free(&scratch);
}

static void on_error(void *user, const rx_input_error *error) {
    (void)error;
    ((rereader *)user)->result.has_error = true;
}

static void on_file(void *user, bool recognised, const rx_input_error *skipped) {
    (void)recognised;
    rereader *r = user;
    r->result.has_error = r->result.has_error || skipped;
    rx_file_findings faults = rx_suppression_faults(&r->comments);
    for (size_t i = 0; i < faults.count; i++) {
        note_level(r, rx_configured_level(&r->run->settings, &faults.items[i].finding));
    }
}

static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    return rx_run_find_dialect(((rereader *)user)->run, name, error);
}

static void on_comment(void *user, const rx_source_file *file, rx_span span, bool is_member) {
    rx_suppression_add(&((rereader *)user)->comments, file, span, is_member);
}

static rx_rereading reread(rereader r, const rx_entry *current, rx_text text) {
    rx_run *run = r.run;
    rx_arena arena = {0};
    r.bench = (rx_bench){.targets = &run->targets, .comments = &r.comments};
    rx_inventory_client client = {.user = &r,
                                  .default_context = run->options->context,
                                  .find_dialect = find_dialect,
                                  .on_comment = on_comment,
                                  .on_constraint = on_constraint,
                                  .on_entry = on_entry,
                                  .on_error = on_error,
                                  .on_file = on_file};
    bool is_edited = text.data != rx_source_file_text(current->file).data;
    const rx_source_file *file =
        is_edited ? rx_source_file_wrap(&arena, rx_source_file_name(current->file), text)
                  : current->file;
    if (current->written && is_edited) {
        rx_inventory_read_source(&client, file);
    } else if (current->written) {
        rx_inventory_read_again(&client, current->constraint);
    } else {
        rx_entry whole = rx_run_given_pattern(run, &arena, file, current->id);
        on_entry(&r, &whole);
    }
    rx_bench_clear(&r.bench);
    rx_suppression_clear(&r.comments);
    rx_arena_free(&arena);
    return r.result;
}

rx_rereading rx_reread(rx_run *run, const rx_entry *current, rx_text text,
                       rx_outcome_visitor *visit, void *user) {
    return reread((rereader){.run = run, .visit = visit, .user = user}, current, text);
}

bool rx_look_through(rx_run *run, const rx_entry *current, rx_entry_filter *wants,
                     rx_outcome_visitor *visit, void *user) {
    rereader r = {.run = run, .visit = visit, .wants = wants, .user = user};
    return reread(r, current, rx_source_file_text(current->file)).has_error;
}
