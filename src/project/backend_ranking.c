#include "project/backend_ranking.h"

#include "dialect/version.h"

#define USUAL_SERVER "vllm"

enum { MET, FAILED };
/* rx_marks is tuned for offsets in a file, so the numbers of requests are spread out like those. */
enum { REQUEST_SPACING = 64 };

typedef struct rx_score {
    rx_candidate candidate;
    rx_marks states; /* of the requests of the current file */
} rx_score;

static rx_score *score_of(rx_backend_scores *scores, rx_arena *arena, const rx_dialect *backend) {
    for (size_t i = 0; i < scores->backends.count; i++) {
        if (rx_is_same_target(scores->backends.items[i]->candidate.backend, backend)) {
            return scores->backends.items[i];
        }
    }
    rx_score *added = RX_NEW(arena, rx_score);
    added->candidate.backend = backend;
    RX_PUSH(arena, scores->backends, added);
    return added;
}

/* The fields of one model are one request, which has the number of the first. */
static size_t request_of(rx_backend_scores *scores, const rx_constraint *constraint) {
    size_t number = rx_request_of(constraint);
    if (!constraint->is_model_field) {
        return number;
    }
    rx_text model = constraint->model.length ? constraint->model : rx_text_of("");
    size_t *first = rx_text_map_get(&scores->models, model);
    if (!first) {
        first = rx_arena_copy(&scores->candidates.file->arena, &number, 1, sizeof number);
        rx_text_map_put(&scores->candidates.file->arena, &scores->models, model, first);
    }
    return *first;
}

static void keep_score(rx_backend_scores *scores, const rx_outcome *outcome, size_t column) {
    const rx_result *result = &outcome->results[column];
    if (!rx_dialect_describe(result->target)->is_backend ||
        rx_constraint_is_runtime(outcome->constraint)) {
        return;
    }
    rx_project_file *file = scores->candidates.file;
    size_t request = request_of(scores, outcome->constraint) * REQUEST_SPACING;
    rx_score *score = score_of(scores, file->project->arena, result->target);
    bool fails = result->severity >= RX_SEVERITY_WARNING ||
                 (!outcome->entry && result->verdict == RX_VERDICT_REJECTED);
    scores->met.arena = score->states.arena = &file->arena;
    scores->request_count += rx_marks_set_at(&scores->met, request, MET);
    score->candidate.served += rx_marks_set_at(&score->states, request, MET);
    score->candidate.served -= fails && rx_marks_set_at(&score->states, request, FAILED);
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_packed_finding finding = outcome->findings.items[i];
        score->candidate.errors +=
            finding.column == column && finding.severity == RX_SEVERITY_ERROR;
    }
}

static bool is_later_release(const rx_dialect *a, const rx_dialect *b) {
    const rx_server *ours = a->hosting->server;
    const rx_server *theirs = b->hosting->server;
    return strcmp(ours->product, theirs->product) == 0 &&
           rx_version_compare(ours->version, theirs->version) > 0;
}

/* Of the first server with a choice of backends, the newest release; NULL if there is none. */
static const rx_dialect *destination_among(rx_dialects targets) {
    const rx_dialect *newest = NULL;
    for (size_t i = 0; i < targets.count; i++) {
        const rx_dialect *target = targets.items[i];
        if (target->hosting && !target->info.is_own_server &&
            (!newest || is_later_release(target, newest) ||
             (rx_is_auto(target) && target->hosting->server == newest->hosting->server))) {
            newest = target;
        }
    }
    return newest;
}

void rx_scores_start_file(rx_backend_scores *scores, rx_project_file *file) {
    rx_file_check_start(&scores->candidates, file);
    rx_check_options *options = &scores->candidates.checker.options;
    const rx_dialect *destination = destination_among(options->targets);
    /* A fault that the old backend had too is a fault all the same. */
    options->judges_by_author = true;
    options->lists_keywords = false;
    scores->checks_again = destination || (options->source && options->source->info.is_backend);
    if (!destination) {
        return;
    }
    size_t count = 0;
    const rx_dialect *const *backends = rx_server_backends(destination, &count);
    options->targets = (rx_dialects){0};
    for (size_t i = 0; i < count; i++) {
        RX_PUSH(&file->arena, options->targets, backends[i]);
    }
    /* Where the order of requests matters, `auto` is at best one of its backends. */
    if (rx_is_auto(destination) && !rx_order_matters(destination)) {
        RX_PUSH(&file->arena, options->targets, destination);
    }
}

void rx_score_item(rx_backend_scores *scores, size_t index, const rx_outcome *outcome) {
    rx_arena scratch = {0};
    rx_outcome scored =
        scores->checks_again ? rx_check_file_item(&scores->candidates, &scratch, index) : *outcome;
    for (size_t i = 0; i < scored.result_count; i++) {
        keep_score(scores, &scored, i);
    }
    rx_arena_free(&scratch);
}

void rx_scores_end_file(rx_backend_scores *scores) {
    rx_file_check_free(&scores->candidates);
    scores->met = (rx_marks){0};
    scores->models = (rx_text_map){0};
    for (size_t i = 0; i < scores->backends.count; i++) {
        scores->backends.items[i]->states = (rx_marks){0};
    }
}

static const char *flag_for(rx_project *project, const rx_dialect *backend) {
    const rx_dialect_info *info = rx_dialect_describe(backend);
    const char *message = NULL;
    if (!info->server) {
        const char *name = rx_format(project->arena, USUAL_SERVER "/%s", info->name);
        backend =
            rx_registry_find(project->finder.registry, project->arena, rx_text_of(name), &message);
    }
    return backend ? rx_server_flag(project->arena, backend) : NULL;
}

static bool is_better(const rx_candidate *a, const rx_candidate *b) {
    return a->served != b->served ? a->served > b->served : a->errors < b->errors;
}

rx_backend_ranking rx_rank_backends(const rx_backend_scores *scores, rx_project *project) {
    rx_backend_ranking ranking = {.request_count = scores->request_count};
    for (size_t i = 0; i < scores->backends.count; i++) {
        rx_candidate next = scores->backends.items[i]->candidate;
        next.flag = flag_for(project, next.backend);
        RX_PUSH(project->arena, ranking.candidates, next);
        size_t at = i;
        for (; at > 0 && is_better(&next, &ranking.candidates.items[at - 1]); at--) {
            ranking.candidates.items[at] = ranking.candidates.items[at - 1];
        }
        ranking.candidates.items[at] = next;
    }
    return ranking;
}
