/* The text is searched and not parsed, as few files have such references. */
#include "project/rewrite/referrers.h"

#include "extract/dispatch/file.h"
#include "project/filesystem/path.h"

typedef struct rx_referred_file {
    const rx_referral *referrals; /* that lead into it */
    RX_VECTOR(struct rx_referred_file *) targets;
    bool may_negate; /* it, or a file that leads to it, has a keyword that can */
} referred_file;

rx_text rx_document_name(rx_text uri) {
    size_t end = rx_text_skip_to(uri, 0, "#");
    size_t start = end;
    while (start && uri.data[start - 1] != '/') {
        start--;
    }
    return rx_text_slice(uri, start, end);
}

static referred_file *file_named(rx_referrers *referrers, rx_text uri) {
    referred_file *file = rx_text_map_get(&referrers->files, rx_document_name(uri));
    if (!file) {
        file = RX_NEW(referrers->project->arena, referred_file);
        rx_text_map_put(referrers->project->arena, &referrers->files, rx_document_name(uri), file);
    }
    return file;
}

static void spread_negation(referred_file *first) {
    rx_arena scratch = {0};
    RX_VECTOR(referred_file *) pending = {0};
    RX_PUSH(&scratch, pending, first);
    first->may_negate = true;
    while (pending.count) {
        const referred_file *file = pending.items[--pending.count];
        for (size_t i = 0; i < file->targets.count; i++) {
            if (!file->targets.items[i]->may_negate) {
                file->targets.items[i]->may_negate = true;
                RX_PUSH(&scratch, pending, file->targets.items[i]);
            }
        }
    }
    rx_arena_free(&scratch);
}

/* Takes the next "$ref" off `*text`, and appends its value without backslashes. */
static void take_reference(rx_buffer *uri, rx_text *text) {
    size_t at =
        rx_text_skip(*text, rx_text_find(*text, "$ref") + strlen("$ref"), "\"'\\: \t\r\n>|-");
    const char *ends = rx_byte_is_among(rx_byte_at(*text, at - 1), "\"'") ? "\"'\r\n" : " ,}\r\n";
    for (; at < text->length && !rx_byte_is_among(text->data[at], ends); at++) {
        if (text->data[at] != '\\') {
            rx_buffer_add_byte(uri, text->data[at]);
        }
    }
    *text = rx_text_slice(*text, at, text->length);
}

static void note_references(rx_referrers *referrers, const char *path, rx_text text) {
    rx_arena *arena = referrers->project->arena;
    referred_file *from = NULL;
    for (rx_text rest = text; rx_text_contains(rest, "$ref");) {
        rx_buffer buffer = {0};
        take_reference(&buffer, &rest);
        rx_text uri = rx_buffer_text(&buffer);
        size_t mark = rx_text_skip_to(uri, 0, "#");
        if (mark) {
            from = from ? from : file_named(referrers, rx_text_of(path));
            referred_file *target = file_named(referrers, uri);
            rx_text fragment = rx_text_slice(uri, mark + (mark < uri.length), uri.length);
            rx_referral referral = {rx_text_copy(arena, fragment), from, target->referrals};
            target->referrals = rx_arena_copy(arena, &referral, 1, sizeof referral);
            RX_PUSH(arena, from->targets, target);
        }
        rx_buffer_free(&buffer);
    }
    if (from && (from->may_negate ||
                 rx_text_contains_any(text, RX_NAMES("oneOf", "not\"", "not'", "not:", "\"if\"",
                                                     "'if'", " if:", "\nif:", "{if:", "maxContains",
                                                     "unevaluated")))) {
        spread_negation(from);
    }
}

static bool is_new(rx_referrers *referrers, const char *path) {
    return rx_text_map_put(referrers->project->arena, &referrers->read, rx_text_of(path), NULL);
}

static void read_file(rx_referrers *referrers, const char *path) {
    rx_arena scratch = {0};
    rx_input_error error;
    const rx_source_file *file = rx_is_document_file(path) && is_new(referrers, path)
                                     ? rx_source_file_load(&scratch, path, &error)
                                     : NULL;
    if (file) {
        note_references(referrers, path, rx_source_file_text(file));
    }
    rx_arena_free(&scratch);
}

/* `path` is absolute. */
static void read_path(rx_referrers *referrers, const char *path, bool goes_down) {
    rx_walk_state walk = {0};
    rx_walk_entry entry = {.shown = path, .absolute = path};
    if (stat(path, &entry.status) != 0) {
        return;
    }
    bool is_first = true;
    do {
        if (!entry.error && S_ISREG(entry.status.st_mode)) {
            read_file(referrers, entry.absolute);
        } else if (!entry.error && S_ISDIR(entry.status.st_mode) && (is_first || goes_down)) {
            rx_walk_enter(&walk, &entry);
        }
        is_first = false;
    } while (rx_walk_next(&walk, &entry));
}

void rx_read_referrers(rx_referrers *referrers, const rx_project_file *file) {
    rx_arena scratch = {0};
    rx_operands operands = referrers->project->options.operands;
    rx_operand here = {".", false, NULL};
    operands = operands.count ? operands : (rx_operands){&here, 1, 1};
    for (size_t i = 0; !referrers->has_operands && i < operands.count; i++) {
        const char *path = operands.items[i].text;
        if (rx_operand_is_path(operands.items[i]) && strcmp(path, "-") != 0) {
            read_path(referrers, rx_path_absolute(&scratch, path), true);
        }
    }
    referrers->has_operands = true;
    const char *directory = file->path ? rx_path_parent(&scratch, file->path) : NULL;
    if (directory && is_new(referrers, directory)) {
        read_path(referrers, directory, false);
    }
    rx_arena_free(&scratch);
}

const rx_referral *rx_referrals_to(const rx_referrers *referrers, rx_text name) {
    const referred_file *file = rx_text_map_get(&referrers->files, name);
    return file ? file->referrals : NULL;
}

bool rx_may_be_negated(const rx_referral *referral) {
    return referral->from->may_negate;
}
