#include "project/file_check.h"

#include "check/remedy.h"
#include "extract/model/words.h"
#include "project/baseline.h"
#include "project/edit/edit.h"

/* Most files have too few patterns to be worth a thread. */
enum { MISSES_BEFORE_PREFETCH = 4, MANY_ITEMS = 200, PREFETCHED_PATTERNS = 20000 };

/* About what the cache holds for one pattern. */
enum { BYTES_PER_ANSWER = 2048 };

typedef struct rx_checked_ahead {
    rx_checker checker;
    rx_dialect_finder finder;
    rx_result_cache cache;
    rx_arena arena;
    RX_VECTOR(rx_outcome) outcomes;
} checked_ahead;

rx_checker rx_checker_for(const rx_project_file *file) {
    rx_check_options options = {.finder = file->scope->config.finder,
                                .targets = file->settings.targets,
                                .source = file->settings.source,
                                .deployment = rx_deployment_of(&file->settings),
                                .lists_keywords = file->project->lists_keywords};
    return (rx_checker){.options = options, .cache = &file->project->cache};
}

void rx_file_check_start(rx_file_check *check, rx_project_file *file) {
    *check = (rx_file_check){.file = file, .checker = rx_checker_for(file)};
    rx_read_ignore_comments(&check->comments, &file->input);
}

void rx_file_check_resume(rx_file_check *check, rx_project_file *file) {
    rx_file_check_start(check, file);
    check->ahead = file->ahead;
    if (check->ahead) {
        check->ahead->checker.options = check->checker.options;
        check->ahead->checker.cache = check->checker.cache;
        check->ahead->checker.router.keeps_routes = false;
    }
}

/* Whether a model of the project, and so a subclass of any, may choose another regex engine, or
 * lengths for the fields that have none. */
static bool may_configure_strings(rx_project_file *file) {
    if (!file->string_settings.is_known) {
        bool is_found = !file->base || !rx_code_base_paths(file->base).count;
        const char *const *word = RX_NAMES("regex_engine", "str_min_length", "str_max_length",
                                           "min_anystr_length", "max_anystr_length");
        for (; !is_found && *word; word++) {
            is_found = rx_text_contains(rx_source_file_text(file->input.file), *word) ||
                       rx_files_with_word(file->base, &file->arena, rx_text_of(*word)).count;
        }
        file->string_settings.is_known = true;
        file->string_settings.are_named = is_found;
    }
    return file->string_settings.are_named;
}

rx_fix_options rx_fix_options_for(rx_project_file *file, const rx_entry *entry) {
    rx_fix_options options = {.anchors = file->project->options.anchor,
                              .may_drop_lengths = entry->schema && rx_can_drop_lengths(entry),
                              .may_repeat_lengths = rx_owns_lengths(entry),
                              .may_drop_flags = rx_can_drop_flags(entry)};
    if (options.may_repeat_lengths && entry->notation == RX_NOTATION_PYTHON) {
        options.has_one_engine = !entry->constraint->made->has_unseen_code &&
                                 !entry->validator.from_start && !may_configure_strings(file);
        options.may_drop_lengths &= options.has_one_engine;
    }
    return options;
}

/* What a lock records gets no fix. */
static bool may_need_fixes(const rx_project_file *file) {
    return file->project->finds_fixes && !(file->lock && file->lock->file);
}

size_t rx_check_ahead(rx_project_file *file, rx_dialect_finder finder, rx_result_cache cache,
                      size_t most_bytes, const atomic_bool *stops) {
    checked_ahead *ahead = file->ahead = RX_NEW(&file->arena, checked_ahead);
    *ahead = (checked_ahead){.checker = rx_checker_for(file), .finder = finder, .cache = cache};
    ahead->checker.options.finder = &ahead->finder;
    ahead->checker.cache = &ahead->cache;
    ahead->checker.router.keeps_routes = ahead->cache.keeps_answers = true;
    size_t bytes = 0;
    for (size_t i = 0; i < file->input.items.count && bytes < most_bytes && !*stops; i++) {
        rx_outcome outcome = rx_check(&ahead->checker, &ahead->arena, file->input.items.items[i]);
        RX_PUSH(&ahead->arena, ahead->outcomes, outcome);
        if (may_need_fixes(file) && rx_needs_remedy(&outcome)) {
            /* It is then in the cache. */
            rx_arena scratch = {0};
            rx_fix_for(&ahead->checker, &scratch, &outcome,
                       rx_fix_options_for(file, outcome.entry));
            rx_arena_free(&scratch);
        }
        bytes = rx_arena_size(&ahead->arena) + rx_router_size(&ahead->checker.router) +
                ahead->cache.misses * BYTES_PER_ANSWER;
    }
    return bytes;
}

void rx_forget_checked_ahead(rx_project_file *file) {
    if (file->ahead) {
        rx_checker_free(&file->ahead->checker);
        rx_result_cache_free(&file->ahead->cache);
        rx_arena_free(&file->ahead->arena);
        file->ahead = NULL;
    }
}

/* Lets other threads analyse the patterns from item `first` on. A wrong guess, as at the backend of
 * an `auto`, only costs time. */
static void prefetch(rx_file_check *check, size_t first) {
    rx_project_file *file = check->file;
    const rx_check_options *options = &check->checker.options;
    const rx_dialect **backends =
        RX_NEW_ARRAY(&file->arena, const rx_dialect *, options->targets.count);
    for (size_t i = 0; i < options->targets.count; i++) {
        backends[i] = rx_first_choice(options->targets.items[i], options->deployment);
    }
    rx_result_cache_settle(check->checker.cache);
    size_t room = PREFETCHED_PATTERNS;
    for (file->prefetched = first; room && file->prefetched < file->input.items.count;) {
        const rx_entry *entry = file->input.items.items[file->prefetched++].entry;
        if (!entry || rx_entry_is_runtime(entry)) {
            continue;
        }
        const rx_dialect *source = rx_source_dialect(options, entry->source, entry->context);
        rx_outcome guess = {.entry = entry,
                            .source = rx_first_choice(source, options->deployment),
                            .backends = backends,
                            .result_count = options->targets.count};
        rx_arena scratch = {0};
        rx_fix_request request =
            rx_fix_request_for(&check->checker, &scratch, &guess, rx_fix_options_for(file, entry));
        room -= rx_result_cache_announce(check->checker.cache, &request, may_need_fixes(file));
        rx_arena_free(&scratch);
    }
}

static void apply_configured_levels(const rx_settings *settings, rx_outcome *outcome) {
    bool has_levels = false;
    for (size_t i = 0; outcome->findings.count && i < RX_RULE_COUNT; i++) {
        has_levels = has_levels || settings->rules[i].is_set;
    }
    for (size_t i = 0; has_levels && i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        rx_apply_configured_level(settings, &finding);
        rx_outcome_set_level(outcome, i, finding.severity, finding.suppression);
        rx_arena_free(&scratch);
    }
}

/* Policy changes an outcome, and an item may be asked for again. */
static rx_outcome copy_of(rx_arena *arena, rx_outcome outcome) {
    outcome.results =
        rx_arena_copy(arena, outcome.results, outcome.result_count, sizeof *outcome.results);
    outcome.findings.items = rx_arena_copy(arena, outcome.findings.items, outcome.findings.count,
                                           sizeof *outcome.findings.items);
    outcome.findings.capacity = outcome.findings.count;
    return outcome;
}

static rx_outcome without_policy(rx_file_check *check, rx_arena *arena, size_t index) {
    if (check->ahead && index < check->ahead->outcomes.count) {
        return copy_of(arena, check->ahead->outcomes.items[index]);
    }
    const rx_result_cache *cache = check->checker.cache;
    bool is_long = check->file->input.items.count - index >= MANY_ITEMS;
    if (index >= check->file->prefetched && cache->workers &&
        cache->misses >= (is_long ? 1 : MISSES_BEFORE_PREFETCH) &&
        rx_workers_are_idle(cache->workers)) {
        prefetch(check, index);
    }
    return rx_check(check->ahead ? &check->ahead->checker : &check->checker, arena,
                    check->file->input.items.items[index]);
}

rx_outcome rx_check_file_item(rx_file_check *check, rx_arena *arena, size_t index) {
    rx_project_file *file = check->file;
    rx_outcome outcome = without_policy(check, arena, index);
    apply_configured_levels(&file->settings, &outcome);
    rx_apply_ignore_comments(&check->comments, &outcome);
    rx_outcome_update_severity(&outcome);
    rx_apply_baseline(file, &check->checker.options, arena, &outcome);
    return outcome;
}

static void note_imported_uses(rx_project_file *file, rx_text_map *uses) {
    bool imports_comments = false;
    for (size_t i = 0; i < file->input.comments.count; i++) {
        imports_comments |= file->input.comments.items[i].file != file->input.file;
    }
    rx_file_check check;
    rx_file_check_start(&check, file);
    for (size_t i = 0; imports_comments && i < file->input.items.count; i++) {
        rx_arena scratch = {0};
        rx_check_file_item(&check, &scratch, i);
        rx_arena_free(&scratch);
    }
    rx_note_imported_uses(&check.comments, &file->base->arena, uses);
    rx_file_check_free(&check);
}

/* A comment may be about a finding that only a model of another file has, even if the run has not
 * that file. The project is read for this once, and only when a comment seems to be unused. */
static const rx_text_map *imported_uses(const rx_project_file *file) {
    rx_code_base *base = file->base;
    rx_text key = rx_text_of("uses of comments");
    rx_text_map *uses = rx_text_map_get(&base->memo, key);
    if (uses) {
        return uses;
    }
    uses = RX_NEW(&base->arena, rx_text_map);
    rx_text_map_put(&base->arena, &base->memo, key, uses);
    rx_paths paths = rx_code_base_paths(base);
    for (size_t i = 0; paths.count > 1 && i < paths.count; i++) {
        rx_arena scratch = {0};
        rx_project_file other = {0};
        const rx_source_file *source = rx_code_base_peek(base, &scratch, paths.items[i]).file;
        if (source && rx_read_other_file(&other, file, source, true)) {
            note_imported_uses(&other, uses);
        }
        rx_project_file_free(&other);
        rx_arena_free(&scratch);
    }
    return uses;
}

rx_findings rx_file_check_findings(rx_file_check *check) {
    const rx_project_file *file = check->file;
    /* After an error, a comment may be about a pattern that was not read. */
    if (file->input.errors.count) {
        return (rx_findings){0};
    }
    rx_findings faults = rx_ignore_comment_faults(&check->comments);
    if (faults.count && file->base) {
        rx_take_imported_uses(&check->comments, imported_uses(file));
        faults = rx_ignore_comment_faults(&check->comments);
    }
    size_t kept = 0;
    for (size_t i = 0; i < faults.count; i++) {
        rx_apply_configured_level(&file->settings, &faults.items[i]);
        if (!faults.items[i].suppression) {
            faults.items[kept++] = faults.items[i];
        }
    }
    faults.count = kept;
    return faults;
}

void rx_file_check_free(rx_file_check *check) {
    rx_checker_free(&check->checker);
    rx_ignore_comments_free(&check->comments);
}
