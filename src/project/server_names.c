#include "project/server_names.h"

#include "base/text_map.h"
#include "document/document.h"
#include "project/lock/json_text.h"

typedef struct {
    rx_operand *operand;
    rx_text stem;      /* of its name, without the closing bracket */
    rx_text_map tools; /* each one's schema, by name */
    bool is_named;
} server;

typedef struct {
    server *server;
    const rx_lock_file *file;
    size_t likeness;
} pairing;

static server read_server(rx_arena *arena, rx_operand *operand) {
    server read = {operand, .stem = {operand->text, strlen(operand->text) - 1}};
    const rx_value *tools =
        rx_value_get(rx_read_one_json(arena, rx_source_file_text(operand->exported)), "tools");
    for (size_t i = 0; tools && i < rx_value_count(tools); i++) {
        const rx_value *tool = rx_value_at(tools, i);
        const rx_value *name = rx_value_get(tool, "name");
        rx_text_map_put(arena, &read.tools, name ? rx_value_text(name) : rx_text_of(""),
                        (void *)rx_value_get(tool, "inputSchema"));
    }
    return read;
}

static bool has_stem(rx_text path, rx_text stem) {
    if (path.length <= stem.length || !rx_text_equal(rx_text_slice(path, 0, stem.length), stem)) {
        return false;
    }
    rx_text rest = rx_text_slice(path, stem.length, path.length);
    return rx_text_is(rest, ">") ||
           (rx_text_starts_with(rest, " #") && rx_text_skip(rest, 2, RX_DIGITS) + 1 == rest.length);
}

/* 0 unless they share half the tools of the smaller. An unchanged schema counts twice. */
static size_t likeness_of(rx_arena *arena, const server *s, const rx_lock_file *file) {
    size_t recorded = 0;
    size_t shared = 0;
    size_t unchanged = 0;
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        if (entry->kind != RX_LOCKED_SCHEMA) {
            continue;
        }
        const rx_value *schema = rx_text_map_get(&s->tools, entry->name);
        recorded++;
        shared += schema != NULL;
        unchanged += schema && rx_text_equal(rx_lock_json(arena, schema, RX_LAYOUT_CANONICAL),
                                             rx_lock_canonical_json(arena, entry->content));
    }
    return 2 * shared >= recorded || 2 * shared >= s->tools.count ? shared + unchanged : 0;
}

static void give_name(rx_arena *arena, rx_text_map *taken, server *s, rx_text name) {
    s->operand->text = rx_text_copy(arena, name).data;
    s->operand->exported =
        rx_source_file_wrap(arena, s->operand->text, rx_source_file_text(s->operand->exported));
    s->is_named = true;
    rx_text_map_put(arena, taken, name, s);
}

/* The likest pairs go first, so the order of the options does not matter. */
static void take_recorded_names(rx_arena *arena, rx_text_map *taken, server *servers, size_t count,
                                const rx_lock *lock) {
    rx_arena scratch = {0};
    RX_VECTOR(pairing) pairs = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < lock->files.count; j++) {
            const rx_lock_file *file = lock->files.items[j];
            if (has_stem(file->path, servers[i].stem)) {
                RX_PUSH(&scratch, pairs,
                        (pairing){&servers[i], file, likeness_of(&scratch, &servers[i], file)});
            }
        }
    }
    for (size_t round = 0; round < count; round++) {
        pairing best = {0};
        for (size_t i = 0; i < pairs.count; i++) {
            pairing next = pairs.items[i];
            bool is_free = !next.server->is_named && !rx_text_map_get(taken, next.file->path);
            best = is_free && next.likeness > best.likeness ? next : best;
        }
        if (best.server) {
            give_name(arena, taken, best.server, best.file->path);
        }
    }
    rx_arena_free(&scratch);
}

void rx_name_servers(rx_arena *arena, rx_operands operands, const rx_lock *lock) {
    rx_arena scratch = {0};
    RX_VECTOR(server) servers = {0};
    for (size_t i = 0; i < operands.count; i++) {
        if (operands.items[i].exported &&
            rx_text_starts_with(rx_text_of(operands.items[i].text), "<mcp")) {
            RX_PUSH(&scratch, servers, read_server(&scratch, &operands.items[i]));
        }
    }
    rx_text_map taken = {0};
    if (lock) {
        take_recorded_names(arena, &taken, servers.items, servers.count, lock);
    }
    for (size_t i = 0; i < servers.count; i++) {
        server *s = &servers.items[i];
        rx_text name = rx_text_of(s->operand->text);
        for (size_t number = 2; !s->is_named; number++) {
            if (!rx_text_map_get(&taken, name) && !(lock && rx_lock_find_file(lock, name))) {
                give_name(arena, &taken, s, name);
            }
            name = rx_text_of(rx_format(&scratch, "%.*s #%zu>", RX_TEXT_ARGS(s->stem), number));
        }
    }
    rx_arena_free(&scratch);
}
