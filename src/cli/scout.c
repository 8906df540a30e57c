#include "cli/scout.h"

#include "cli/plan.h"

typedef struct {
    rx_run *run;
    const rx_dialect **backends;
} scout;

static void on_entry(void *user, const rx_entry *entry) {
    const scout *s = user;
    if (rx_entry_is_runtime(entry)) {
        return;
    }
    rx_arena scratch = {0};
    rx_outcome outcome = rx_run_start_outcome(s->run, entry);
    outcome.backends = s->backends;
    rx_fix_request request = rx_fix_request_for(s->run, &scratch, &outcome);
    /* What a lock records gets no fix. */
    bool is_locked = s->run->locks.current && s->run->locks.current->file;
    rx_result_cache_announce(&s->run->cache, &request, s->run->report.has_fixes && !is_locked);
    rx_arena_free(&scratch);
}

static void ignore_error(void *user, const rx_input_error *error) {
    (void)user;
    (void)error;
}

static void ignore_file(void *user, bool recognised, const rx_input_error *skipped) {
    (void)recognised;
    ignore_error(user, skipped);
}

/* The finder would print its notices out of turn. */
static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    const rx_dialect_finder *finder = ((scout *)user)->run->scope->config.finder;
    const rx_dialect *known = rx_text_map_get(&finder->found, name);
    return known ? known : rx_registry_find(finder->registry, finder->arena, name, error);
}

void rx_scout_file(rx_run *run, const rx_entry *current) {
    rx_arena arena = {0};
    scout s = {run, RX_NEW_ARRAY(&arena, const rx_dialect *, run->targets.count)};
    for (size_t i = 0; i < run->targets.count; i++) {
        s.backends[i] = rx_first_choice(run->targets.items[i], rx_deployment_of(&run->settings));
    }
    rx_inventory_read_again(&(rx_inventory_client){.user = &s,
                                                   .default_context = run->options->context,
                                                   .find_dialect = find_dialect,
                                                   .on_entry = on_entry,
                                                   .on_error = ignore_error,
                                                   .on_file = ignore_file},
                            current);
    rx_arena_free(&arena);
}
