/* The parser in every dialect, and the printer. An input is two choices and a pattern. */
#include <string.h>

#include "base/limits.h"
#include "fuzz/support/harness.h"
#include "regex/automata/language.h"
#include "regex/syntax/parse.h"
#include "regex/syntax/print.h"

enum { MAX_PRINTED_BYTES = 200, SEARCH_STEPS = 20000 };

static void check_spans(const rx_node *node, rx_text pattern, const char *id) {
    REQUIRE(fuzz_is_inside(node->span, pattern) && fuzz_is_inside(node->mark, pattern),
            "%s: a node has the span %u-%u and the mark %u-%u", id, node->span.start,
            node->span.end, node->mark.start, node->mark.end);
    for (size_t i = 0; i < node->children.count; i++) {
        check_spans(node->children.items[i], pattern, id);
    }
}

static const rx_node *parse(rx_arena *arena, const rx_reader *reader, rx_text pattern,
                            const char *id) {
    rx_syntax syntax = rx_parse(arena, reader, pattern);
    REQUIRE(!syntax.root != !syntax.error.reason, "%s: not either a tree or an error", id);
    REQUIRE(fuzz_is_inside(syntax.error.span, pattern), "%s: the error has the span %u-%u", id,
            syntax.error.span.start, syntax.error.span.end);
    if (syntax.root) {
        check_spans(syntax.root, pattern, id);
    }
    return syntax.root;
}

static bool differ(const rx_reader *reader, const rx_node *a, const rx_node *b) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_language both[] = {
        rx_language_of(&pool, &(rx_pattern_reading){.root = a, .utf16 = reader->utf16}),
        rx_language_of(&pool, &(rx_pattern_reading){.root = b, .utf16 = reader->utf16}),
    };
    bool found = false;
    for (size_t i = 0; i < 2 && !both[0].opaque && !both[1].opaque; i++) {
        found |= rx_search(&pool, both[i].values.exact, both[1 - i].values.exact, RX_ALL_CHARACTERS,
                           SEARCH_STEPS)
                     .outcome == RX_FOUND;
    }
    rx_pool_free(&pool);
    return found;
}

/* Such a reader changes a tree that it has parsed, and may do so again. */
static bool distorts_trees(const rx_reader *reader) {
    return reader->faults != 0;
}

/* A reader may refuse what is printed, for its size or its look-behinds, but not misread it. */
static void check_printing(rx_arena *arena, const rx_reader *reader, const rx_node *root,
                           const char *id) {
    rx_buffer out = {0};
    rx_print_targets targets = rx_print_targets_of(arena, reader);
    bool is_printed = rx_print_pattern(&out, &targets, root);
    rx_text printed = rx_buffer_finish(&out, arena);
    if (!is_printed || printed.length > MAX_PRINTED_BYTES) {
        return;
    }
    const rx_node *again = parse(arena, reader, printed, id);
    REQUIRE(!again || distorts_trees(reader) || !differ(reader, root, again),
            "%s/%s: printed as %.*s, which means something else", id, reader->name,
            RX_TEXT_ARGS(printed));
}

/* The versions of one dialect are neighbours in the registry. */
static size_t count_versions(const rx_registry *registry, size_t first) {
    const char *name = rx_registry_at(registry, first)->info.name;
    size_t end = first + 1;
    while (end < rx_registry_count(registry) &&
           strcmp(rx_registry_at(registry, end)->info.name, name) == 0) {
        end++;
    }
    return end - first;
}

void fuzz_regex(rx_arena *arena, rx_text input) {
    unsigned age = fuzz_take_choice(&input);
    unsigned printing_reader = fuzz_take_choice(&input) % 32;
    if (input.length > RX_MAX_PATTERN_BYTES) {
        return;
    }
    const rx_registry *registry = fuzz_builtins();
    unsigned readers = 0;
    for (size_t first = 0, versions = 0; first < rx_registry_count(registry); first += versions) {
        versions = count_versions(registry, first);
        const rx_dialect *dialect = rx_registry_at(registry, first + versions - 1 - age % versions);
        for (size_t i = 0; i < dialect->readers.count; i++) {
            const rx_reader *reader = dialect->readers.items[i];
            const rx_node *root = parse(arena, reader, input, dialect->info.id);
            if (readers++ == printing_reader && root) {
                check_printing(arena, reader, root, dialect->info.id);
            }
        }
    }
}
