#include "project/prefetch.h"

#include "project/fix_plan.h"

/* The patterns that are announced at once. In a large file they are more, as each batch takes a
 * pass over all of it. */
enum { LEAST_BATCH = 20000, FILE_BYTES_PER_PATTERN = 2000 };

typedef struct {
    rx_run *run;
    const rx_dialect **backends;
    const rx_entry *first; /* NULL once it has been met */
    size_t room, passed;
    bool is_cut;
} scout;

static void on_entry(void *user, const rx_entry *entry) {
    scout *s = user;
    if (s->first && rx_entry_offset(entry) == rx_entry_offset(s->first)) {
        s->first = NULL;
    }
    s->is_cut = !s->room;
    if (s->first || s->is_cut || rx_entry_is_runtime(entry)) {
        return;
    }
    s->passed++;
    rx_arena scratch = {0};
    rx_outcome outcome = rx_run_start_outcome(s->run, entry);
    outcome.backends = s->backends;
    rx_fix_request request = rx_fix_request_for(s->run, &scratch, &outcome);
    /* What a lock records gets no fix. */
    bool is_locked = s->run->locks.current && s->run->locks.current->file;
    s->room -=
        rx_result_cache_announce(&s->run->cache, &request, s->run->report.has_fixes && !is_locked);
    rx_arena_free(&scratch);
}

/* The finder would print its notices out of turn. */
static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    const rx_dialect_finder *finder = ((scout *)user)->run->scope->config.finder;
    const rx_dialect *known = rx_text_map_get(&finder->found, name);
    return known ? known : rx_registry_find(finder->registry, finder->arena, name, error);
}

size_t rx_scout_file(rx_run *run, const rx_entry *current) {
    rx_arena arena = {0};
    size_t batch = rx_source_file_text(current->file).length / FILE_BYTES_PER_PATTERN;
    scout s = {.run = run,
               .backends = RX_NEW_ARRAY(&arena, const rx_dialect *, run->targets.count),
               .first = current,
               .room = batch > LEAST_BATCH ? batch : LEAST_BATCH};
    for (size_t i = 0; i < run->targets.count; i++) {
        s.backends[i] = rx_first_choice(run->targets.items[i], rx_deployment_of(&run->settings));
    }
    rx_inventory_read_again(&(rx_inventory_client){.user = &s,
                                                   .default_context = run->options->context,
                                                   .find_dialect = find_dialect,
                                                   .on_entry = on_entry},
                            current->constraint);
    rx_arena_free(&arena);
    return s.is_cut ? s.passed : SIZE_MAX;
}
