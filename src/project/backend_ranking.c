#include "project/backend_ranking.h"

#include "check/check.h"

#define USUAL_SERVER "vllm"

enum { MET, FAILED };
/* Marks are made for offsets, which lie further apart than numbers. */
enum { REQUEST_SPACING = 64 };

struct rx_score {
    rx_candidate candidate;
    rx_marks states; /* of the requests of the current input */
};

static rx_score *score_of(rx_adviser *adviser, rx_arena *arena, const rx_dialect *backend) {
    for (size_t i = 0; i < adviser->scores.count; i++) {
        if (rx_is_same_target(adviser->scores.items[i]->candidate.backend, backend)) {
            return adviser->scores.items[i];
        }
    }
    rx_score *added = RX_NEW(arena, rx_score);
    added->candidate.backend = backend;
    RX_PUSH(arena, adviser->scores, added);
    return added;
}

typedef struct {
    bool fails;
    size_t errors;
} faults;

static void add_finding(faults *sum, rx_severity level) {
    sum->fails = sum->fails || level >= RX_SEVERITY_WARNING;
    sum->errors += level == RX_SEVERITY_ERROR;
}

static faults faults_among(const rx_keyword_findings *findings, size_t column) {
    faults sum = {0};
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].column == column) {
            add_finding(&sum, findings->items[i].finding.severity);
        }
    }
    return sum;
}

/* The fields of one model are one request, which has the number of the first. */
static size_t request_of(rx_adviser *adviser, const rx_constraint *constraint) {
    size_t number = (constraint->whole ? constraint->whole : constraint)->number;
    if (!constraint->is_model_field) {
        return number;
    }
    rx_text model = constraint->model.length ? constraint->model : rx_text_of("");
    size_t *first = rx_text_map_get(&adviser->models, model);
    if (!first) {
        first = rx_arena_copy(&adviser->input_arena, &number, 1, sizeof number);
        rx_text_map_put(&adviser->input_arena, &adviser->models, model, first);
    }
    return *first;
}

static void keep_score(rx_adviser *adviser, rx_run *run, const rx_constraint *constraint,
                       const rx_dialect *backend, faults found) {
    if (!rx_dialect_describe(backend)->is_backend || rx_constraint_is_runtime(constraint)) {
        return;
    }
    size_t request = request_of(adviser, constraint) * REQUEST_SPACING;
    rx_score *score = score_of(adviser, run->arena, backend);
    adviser->met.arena = score->states.arena = &adviser->input_arena;
    adviser->request_count += rx_marks_set_at(&adviser->met, request, MET);
    score->candidate.served += rx_marks_set_at(&score->states, request, MET);
    score->candidate.served -= found.fails && rx_marks_set_at(&score->states, request, FAILED);
    score->candidate.errors += found.errors;
}

static void score_entry(rx_adviser *adviser, rx_run *run, const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->target_count; i++) {
        faults found = faults_among(&outcome->keyword_findings, i);
        for (size_t j = 0; j < outcome->results[i].findings.count; j++) {
            add_finding(&found, outcome->results[i].findings.items[j].severity);
        }
        keep_score(adviser, run, outcome->entry->constraint, outcome->targets[i], found);
    }
}

static void score_constraint(rx_adviser *adviser, rx_run *run,
                             const rx_constraint_outcome *outcome) {
    for (size_t i = 0; i < outcome->target_count; i++) {
        faults found = {.fails = !outcome->routes[i].is_accepted};
        for (size_t j = 0; j < outcome->findings.count; j++) {
            rx_finding_stub stub = outcome->findings.items[j];
            add_finding(&found, stub.column == i ? (rx_severity)stub.severity : RX_SEVERITY_NONE);
        }
        keep_score(adviser, run, outcome->constraint, outcome->targets[i], found);
    }
}

/* Of the first target that has a server. Returns whether there is one. */
static bool prepare_trial(rx_adviser *adviser, rx_run *run) {
    for (size_t i = 0; i < run->targets.count && !adviser->behind_server.count; i++) {
        size_t count = 0;
        const rx_dialect *const *backends = rx_server_backends(run->targets.items[i], &count);
        for (size_t j = 0; j < count; j++) {
            RX_PUSH(run->arena, adviser->behind_server, backends[j]);
        }
    }
    adviser->trial.targets = &adviser->behind_server;
    adviser->trial.comments = &run->comments;
    adviser->trial.is_trial = true;
    return adviser->behind_server.count > 0;
}

rx_severity rx_judge_and_score(rx_adviser *adviser, rx_run *run, rx_arena *scratch,
                               rx_outcome *outcome) {
    bool has_server = prepare_trial(adviser, run);
    if (has_server) {
        rx_outcome trial = *outcome;
        rx_judge(run, &adviser->trial, scratch, &trial);
        score_entry(adviser, run, &trial);
    }
    rx_severity level = rx_judge(run, &run->bench, scratch, outcome);
    if (!has_server) {
        score_entry(adviser, run, outcome);
    }
    return level;
}

rx_constraint_outcome rx_judge_and_score_constraint(rx_adviser *adviser, rx_run *run,
                                                    rx_arena *scratch,
                                                    const rx_constraint *constraint) {
    rx_constraint_outcome outcome = rx_judge_constraint(run, &run->bench, scratch, constraint);
    rx_constraint_outcome scored =
        prepare_trial(adviser, run) ? rx_judge_constraint(run, &adviser->trial, scratch, constraint)
                                    : outcome;
    score_constraint(adviser, run, &scored);
    return outcome;
}

void rx_adviser_forget_input(rx_adviser *adviser) {
    rx_bench_clear(&adviser->trial);
    adviser->behind_server.count = 0;
    rx_arena_free(&adviser->input_arena);
    adviser->met = (rx_marks){0};
    adviser->models = (rx_text_map){0};
    for (size_t i = 0; i < adviser->scores.count; i++) {
        adviser->scores.items[i]->states = (rx_marks){0};
    }
}

static const char *flag_for(rx_run *run, const rx_dialect *backend) {
    const rx_dialect_info *info = rx_dialect_describe(backend);
    const char *message = NULL;
    if (!info->server) {
        const char *name = rx_format(run->arena, USUAL_SERVER "/%s", info->name);
        backend = rx_registry_find(run->finder.registry, run->arena, rx_text_of(name), &message);
    }
    return backend ? rx_server_flag(run->arena, backend) : NULL;
}

static bool is_better(const rx_candidate *a, const rx_candidate *b) {
    return a->served != b->served ? a->served > b->served : a->errors < b->errors;
}

rx_advice rx_advise(const rx_adviser *adviser, rx_run *run) {
    rx_advice advice = {.request_count = adviser->request_count};
    for (size_t i = 0; i < adviser->scores.count; i++) {
        rx_candidate next = adviser->scores.items[i]->candidate;
        next.flag = flag_for(run, next.backend);
        RX_PUSH(run->arena, advice.candidates, next);
        size_t at = i;
        for (; at > 0 && is_better(&next, &advice.candidates.items[at - 1]); at--) {
            advice.candidates.items[at] = advice.candidates.items[at - 1];
        }
        advice.candidates.items[at] = next;
    }
    return advice;
}
