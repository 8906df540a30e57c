/* The result of adapt as JSON, for the program and for the library. */
#include "adapt/adapt.h"
#include "document/json_writer.h"

static void write_text_or_null(rx_buffer *out, const char *key, rx_text text) {
    if (text.data) {
        rx_json_text_member(out, key, text);
    } else {
        rx_json_string_member(out, key, NULL);
    }
}

static void write_changes(rx_buffer *out, const char *key, const rx_change *changes, size_t count,
                          bool with_relation) {
    rx_json_list_member(out, key);
    for (size_t i = 0; i < count; i++) {
        rx_json_open(out, '{');
        rx_json_text_member(out, "pointer", changes[i].pointer);
        if (with_relation) {
            rx_json_string_member(out, "relation", rx_edit_effect_name(changes[i].relation));
        }
        rx_json_string_member(out, "message", changes[i].message);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
}

void rx_write_adaptation(rx_buffer *out, const rx_adaptation *adaptation) {
    rx_buffer_add_byte(out, '{');
    rx_json_number_member(out, "format_version", 1);
    rx_json_key(out, "adapted");
    rx_write_tree(out, adaptation->adapted, RX_TREE_COMPACT);
    rx_json_string_member(out, "relation", rx_edit_effect_name(adaptation->relation));
    if (adaptation->has_hosted_target) {
        rx_json_boolean_member(out, "refused", adaptation->is_refused);
    }
    write_changes(out, "changes", adaptation->changes.items, adaptation->changes.count, true);
    rx_json_list_member(out, "unenforced");
    for (size_t i = 0; i < adaptation->unenforced.count; i++) {
        const rx_unenforced *check = &adaptation->unenforced.items[i];
        rx_json_open(out, '{');
        rx_json_text_member(out, "pointer", check->pointer);
        rx_json_text_member(out, "keyword", check->keyword);
        write_text_or_null(out, "witness", check->witness);
        write_text_or_null(out, "witness_pointer", check->witness_pointer);
        rx_json_string_member(out, "message", check->reason);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
    write_changes(out, "notes", adaptation->notes.items, adaptation->notes.count, false);
    rx_buffer_add_byte(out, '}');
}
