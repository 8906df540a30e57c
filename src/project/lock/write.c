#include "project/lock/format.h"

#define HEADER                                                                                     \
    "# Written by 'rxcompat lock'; see rxcompat-lock(5). Edit only 'decision' and 'reason'.\n"     \
    "# A decision is one of: unreviewed, preserves, narrows on purpose,\n"                         \
    "# moved to application validation.\n"

enum { STEP = 2 };

/* A map that is being written. */
typedef struct {
    rx_buffer *out;
    size_t indent;
    bool needs_dash; /* it is an item of a list, and has no member yet */
} map;

static void start_member(map *m, const char *key) {
    rx_buffer_format(m->out, "%*s%s:", (int)m->indent, m->needs_dash ? "- " : "", key);
    m->needs_dash = false;
}

static void write_member(map *m, const char *key, rx_text value) {
    start_member(m, key);
    rx_buffer_add_byte(m->out, ' ');
    rx_lock_write_text(m->out, value, m->indent + STEP);
}

static void write_if_any(map *m, const char *key, rx_text value) {
    if (value.length) {
        write_member(m, key, value);
    }
}

static map start_map(map *m, const char *key) {
    start_member(m, key);
    rx_buffer_add_byte(m->out, '\n');
    return (map){m->out, m->indent + STEP, false};
}

/* For the item `index` of the list `key`. */
static map start_item(map *m, const char *key, size_t index) {
    if (!index) {
        start_map(m, key);
    }
    return (map){m->out, m->indent + STEP + STEP, true};
}

static void write_texts(map *m, const char *key, const rx_texts *texts) {
    for (size_t i = 0; i < texts->count; i++) {
        map item = start_item(m, key, i);
        rx_buffer_format(m->out, "%*s", (int)item.indent, "- ");
        rx_lock_write_text(m->out, texts->items[i], item.indent);
    }
}

static void write_decision(map *m, rx_decision decision) {
    write_member(m, "decision", rx_text_of(rx_decision_names[decision.kind]));
    write_member(m, "reason", decision.reason);
}

static void write_result(map m, const rx_lock_result *result) {
    write_member(&m, "target", result->target);
    write_if_any(&m, "backend", result->backend);
    write_if_any(&m, "keyword", result->keyword);
    write_if_any(&m, "at", result->at);
    write_if_any(&m, "value", result->value);
    write_member(&m, "verdict", result->verdict);
    if (rx_lock_is_difference(result)) {
        write_member(&m, "level", rx_text_of(rx_severity_name(result->level)));
    }
    write_texts(&m, "rules", &result->rules);
    if (result->witnesses.count) {
        map witnesses = start_map(&m, "witnesses");
        for (size_t i = 0; i < result->witnesses.count; i++) {
            const rx_witness *witness = &result->witnesses.items[i];
            write_member(&witnesses, rx_witness_kind_name(witness->kind), witness->text);
        }
    }
    if (rx_lock_is_difference(result) || rx_decision_is_made(result->decision)) {
        write_decision(&m, result->decision);
    }
    if (rx_decision_is_made(result->previous)) {
        map previous = start_map(&m, "previous");
        write_decision(&previous, result->previous);
    }
}

static void write_entries(map *parent, const char *key, const rx_lock_entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const rx_lock_entry *entry = entries->items[i];
        map m = start_item(parent, key, i);
        write_if_any(&m, "id", entry->id);
        write_if_any(&m, "name", entry->name);
        write_if_any(&m, "pointer", entry->pointer);
        write_member(&m, rx_locked_kind_names[entry->kind], entry->content);
        write_if_any(&m, "context", entry->context);
        write_if_any(&m, "from", entry->from);
        write_texts(&m, "beside", &entry->beside);
        write_texts(&m, "accept", &entry->accept);
        write_texts(&m, "reject", &entry->reject);
        for (size_t j = 0; j < entry->results.count; j++) {
            write_result(start_item(&m, "results", j), &entry->results.items[j]);
        }
    }
}

static void write_options(map m, const rx_lock_options *options) {
    write_texts(&m, "paths", &options->paths);
    write_texts(&m, "exclude", &options->exclude);
    write_texts(&m, "to", &options->to);
    write_texts(&m, "resolved", &options->resolved);
    write_if_any(&m, "from", options->from);
    write_if_any(&m, "context", options->context);
    write_if_any(&m, "auto-policy", options->auto_policy);
    write_if_any(&m, "tokenizer", options->tokenizer);
    write_if_any(&m, "tool-parser", options->tool_parser);
    write_if_any(&m, "tool-strict-level", options->strict_level);
    write_if_any(&m, "server-options", options->server_options);
    write_if_any(&m, "sdk", options->sdk);
    write_if_any(&m, "all-models", rx_text_of(options->all_models ? "true" : ""));
    write_if_any(&m, "pins", options->pins);
    write_if_any(&m, "config", options->config);
    write_texts(&m, "dialect-dirs", &options->dialect_dirs);
}

static void write_target(map m, const rx_lock_target *target) {
    write_member(&m, "id", target->id);
    write_if_any(&m, "server", target->server);
    write_if_any(&m, "backend", target->backend);
    write_if_any(&m, "nearest", target->nearest);
}

rx_text rx_lock_write(rx_arena *arena, const rx_lock *lock) {
    rx_buffer out = {0};
    map root = {.out = &out};
    rx_buffer_add_string(&out, HEADER "format_version: " RX_LOCK_FORMAT_VERSION "\n");
    write_if_any(&root, "profiles", lock->profiles);
    write_if_any(&root, "model", lock->model);
    write_if_any(&root, "revision", lock->revision);
    write_options(start_map(&root, "options"), &lock->options);
    for (size_t i = 0; i < lock->targets.count; i++) {
        write_target(start_item(&root, "targets", i), &lock->targets.items[i]);
    }
    write_entries(&root, "deployment", &lock->order.entries);
    for (size_t i = 0; i < lock->files.count; i++) {
        map file = start_item(&root, "files", i);
        write_member(&file, "path", lock->files.items[i]->path);
        write_entries(&file, "entries", &lock->files.items[i]->entries);
    }
    rx_buffer_add_string(&out, RX_LOCK_END_KEY ": true\n");
    return rx_buffer_finish(&out, arena);
}
