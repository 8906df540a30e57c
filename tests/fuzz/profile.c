/* Loads a user's profile and, if it is accepted, uses it. An input is the file. */
#include "base/memory.h"
#include "dialect/catalog.h"
#include "document/document.h"
#include "fuzz/support/harness.h"
#include "regex/rewrite/fix.h"
#include "server/route.h"

static const char *const patterns[] = {
    "^a|\\d+$",          "[^\\s\\x41-c]{2}.", "(?i)(?<n>k)\\b", "(?=a)\\w*?(?<!b)",
    "\\p{L}[[:alpha:]]", "(a)\\1\\u00e9{,2}", "\"\\\\|",        "(?>a++)\\Q.\\E\\0",
};

static const char schema[] =
    "{\"type\": \"object\", \"properties\": {\"a\": {\"$ref\": \"#/$defs/a\"}, \"b\": {\"allOf\": "
    "[{\"type\": \"integer\", \"multipleOf\": 2}], \"enum\": [2]}}, \"$defs\": {\"a\": {\"type\": "
    "\"string\", \"pattern\": \"a\", \"format\": \"date\", \"maxLength\": 3}}}";

static void use_on_pattern(rx_arena *arena, const rx_dialect *dialect, uint32_t choice) {
    rx_text pattern = rx_text_of(patterns[choice % RX_COUNT(patterns)]);
    rx_context context = (rx_context)(choice / RX_COUNT(patterns) % RX_CONTEXT_COUNT);
    const rx_dialect *other = fuzz_dialect(dialect->info.is_backend ? "pcre2" : "guidance");
    rx_query there = {pattern, context, other};
    rx_query back = {pattern, context, dialect};
    const rx_analysis *results[] = {rx_analyze(arena, &there, &dialect, 1),
                                    rx_analyze(arena, &back, &other, 1)};
    for (size_t r = 0; r < RX_COUNT(results); r++) {
        for (size_t i = 0; i < results[r]->findings.count; i++) {
            const rx_finding *finding = &results[r]->findings.items[i];
            REQUIRE(finding->rule && finding->message && fuzz_is_inside(finding->span, pattern),
                    "a finding on %s lacks its rule, its message or its place", pattern.data);
        }
    }
    bool is_backend = dialect->info.is_backend;
    rx_find_fix(arena, &(rx_fix_request){.query = is_backend ? there : back,
                                         .targets = is_backend ? &dialect : &other,
                                         .target_count = 1});
}

static void use(rx_arena *arena, const rx_dialect *dialect, uint32_t choice) {
    const rx_value *root = rx_read_json(arena, rx_text_of(schema)).roots.items[0];
    rx_request request = {.kind = RX_CONSTRAINT_SCHEMA, .schema = {.schema = root, .root = root}};
    rx_route route = rx_route_request(arena, &request, dialect, (rx_deployment){0});
    use_on_pattern(arena, route.backend, choice);
}

void fuzz_profile(rx_arena *arena, rx_text input) {
    const char *path = fuzz_store("profile.yaml", input);
    const char *error = NULL;
    const rx_registry *registry =
        rx_registry_load(arena, (const char *[]){fuzz_directory()}, 1, &error);
    if (!registry) {
        REQUIRE(error && rx_text_starts_with(rx_text_of(error), path), "an error has no place: %s",
                error ? error : "");
        return;
    }
    const rx_catalog *catalog = registry->catalog;
    const char *id = catalog->profiles.items[catalog->profiles.count - 1].id;
    const rx_dialect *dialect = rx_registry_find(registry, arena, rx_text_of(id), &error);
    REQUIRE(dialect || error, "%s is not found, without a reason", id);
    if (dialect) {
        use(arena, dialect, rx_text_hash(input));
    }
}
