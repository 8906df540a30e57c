#include "formats/dialects.h"

#include "report/json_frame.h"
#include "report/terminal.h"

enum { INDENT = 2, GAP = 2 };

static const rx_dialect_info *info_at(const rx_registry *registry, size_t index) {
    return rx_dialect_describe(rx_registry_at(registry, index));
}

static void write_detail(rx_buffer *out, size_t column, const char *label, const char *value) {
    if (value && *value) {
        rx_arena scratch = {0};
        rx_add_repeated(out, ' ', column);
        rx_add_wrapped(out, rx_format(&scratch, "%s: %s", label, value), column);
        rx_arena_free(&scratch);
    }
}

static void write_list(rx_buffer *out, size_t column, const char *label, const char *const *items,
                       size_t count) {
    rx_buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        rx_buffer_format(&list, "%s%s", i ? ", " : "", items[i]);
    }
    write_detail(out, column, label, list.data);
    rx_buffer_free(&list);
}

static void write_dialect(rx_buffer *out, bool color, const rx_dialect_info *info, size_t column) {
    rx_add_repeated(out, ' ', INDENT);
    size_t used = INDENT + rx_show_in_color(out, color, RX_INK_BOLD, info->id);
    rx_pad(out, used, column);
    rx_add_wrapped(out, info->description ? info->description : "", column);
    write_list(out, column, "also called", info->aliases.items, info->aliases.count);
    write_list(out, column, "backends", info->backends.items, info->backends.count);
    write_detail(out, column, "measured on", info->measured_on);
    if (info->evidence == RX_EVIDENCE_DOCUMENTS) {
        rx_buffer text = {0};
        rx_buffer_format(&text, "documents, not measurements (--format json lists %zu)",
                         info->sources.count);
        write_detail(out, column, "rests on", text.data);
        rx_buffer_free(&text);
    }
    write_detail(out, column, "loaded from", info->origin);
}

void rx_show_dialects(rx_buffer *out, bool color, const rx_registry *registry) {
    size_t widest = 0;
    for (size_t i = 0; i < rx_registry_count(registry); i++) {
        size_t width = rx_shown_width(rx_text_of(info_at(registry, i)->id));
        widest = width > widest ? width : widest;
    }
    for (size_t i = 0; i < rx_registry_count(registry); i++) {
        const rx_dialect_info *info = info_at(registry, i);
        if (!i || info->is_backend != info_at(registry, i - 1)->is_backend) {
            rx_buffer_add_string(out, info->is_backend ? "\nBackends:\n" : "Sources:\n");
        }
        if (!info->is_own_server) {
            write_dialect(out, color, info, INDENT + widest + GAP);
        }
    }
    for (rx_basis basis = 0; basis <= RX_EVIDENCE_DOCUMENTS; basis++) {
        const char *heading =
            basis ? "\nHosted APIs:\n" : "\nServers with a backend of their own:\n";
        for (size_t i = 0; i < rx_registry_count(registry); i++) {
            if (info_at(registry, i)->is_own_server && info_at(registry, i)->evidence == basis) {
                rx_buffer_add_string(out, heading);
                heading = "";
                write_dialect(out, color, info_at(registry, i), INDENT + widest + GAP);
            }
        }
    }
    for (size_t i = 0; i < rx_registry_server_count(registry); i++) {
        rx_buffer_add_string(out, i ? "" : "\nServers:\n");
        write_dialect(out, color, rx_registry_server_at(registry, i), INDENT + widest + GAP);
    }
    rx_buffer_add_string(out,
                         "\nAny of them may follow --from or --to, as NAME or NAME@VERSION.\n"
                         "Behind a server, write SERVER[@VERSION]/NAME or SERVER[@VERSION]/auto.\n"
                         "A server alone means its default.\n");
}

/* Leaves the object open. */
static void write_json_dialect(rx_buffer *out, const rx_dialect_info *info, const char *kind,
                               bool is_first) {
    rx_json_start_line(out, is_first);
    rx_json_string_member(out, "id", info->id);
    rx_json_string_member(out, "name", info->name);
    rx_json_string_member(out, "version", info->version);
    rx_json_string_member(out, "kind", kind);
    rx_json_string_member(out, "description", info->description);
    rx_json_string_member(out, "measured_on", info->measured_on);
    rx_json_string_member(out, "evidence", rx_evidence_name(info->evidence));
    rx_json_sources_member(out, info->sources.count ? &info->sources : NULL);
    rx_json_string_member(out, "file", info->origin);
    rx_json_strings_member(out, "aliases", info->aliases.items, info->aliases.count);
}

void rx_add_dialects_json(rx_buffer *out, const rx_registry *registry) {
    rx_buffer_add_string(out, "{\"format_version\": 1, \"dialects\": [");
    for (size_t i = 0; i < rx_registry_count(registry); i++) {
        const rx_dialect_info *info = info_at(registry, i);
        write_json_dialect(out, info, info->is_backend ? "backend" : "source", !i);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "\n], \"servers\": [");
    for (size_t i = 0; i < rx_registry_server_count(registry); i++) {
        const rx_dialect_info *info = rx_registry_server_at(registry, i);
        write_json_dialect(out, info, "server", !i);
        rx_json_strings_member(out, "backends", info->backends.items, info->backends.count);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "\n]}\n");
}
