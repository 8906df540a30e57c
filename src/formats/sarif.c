/* --format sarif: SARIF 2.1.0, with a result for each message. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/table.h"
#include "formats/formats.h"
#include "project/filesystem/path.h"
#include "report/check_output.h"
#include "report/json_frame.h"
#include "report/terminal.h"

#define OPENING                                                                                    \
    "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"          \
    "sarif-schema-2.1.0.json\", \"version\": \"2.1.0\", "                                          \
    "\"runs\": [{\"columnKind\": \"unicodeCodePoints\", \"results\": ["

#define KEPT_IN_URI "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/"

typedef struct {
    rx_check_output diagnostics;
    size_t result_count;
    rx_table occurrences; /* of each fingerprint */
    rx_spool notifications;
} sarif_state;

/* Whether `rest` starts with "(NUMBER)" or "(SCHEME:", which after a bracket would be a link. */
static bool starts_link_target(rx_text rest) {
    size_t end = 1;
    bool is_number = true;
    while (end < rest.length && (isalnum((unsigned char)rest.data[end]) ||
                                 (end > 1 && rest.data[end] && strchr("+-.", rest.data[end])))) {
        is_number = is_number && isdigit((unsigned char)rest.data[end]);
        end++;
    }
    return rx_text_starts_with(rest, "(") && end > 1 && end < rest.length &&
           rest.data[end] == (is_number ? ')' : ':');
}

/* In a message, braces are placeholders unless doubled, and a backslash keeps a bracket from
 * closing a link. */
static void write_message_member(rx_buffer *out, const char *key, rx_text text) {
    rx_buffer plain = {0};
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (byte == ']' && starts_link_target(rx_text_slice(text, i + 1, text.length))) {
            /* A backslash of the text must not pair up with ours. */
            for (size_t before = i; before && text.data[before - 1] == '\\'; before--) {
                rx_buffer_add_byte(&plain, '\\');
            }
            rx_buffer_add_byte(&plain, '\\');
        }
        rx_add_repeated(&plain, byte, byte == '{' || byte == '}' ? 2 : 1);
    }
    rx_json_object_member(out, key);
    rx_json_text_member(out, "text", rx_buffer_text(&plain));
    rx_buffer_add_byte(out, '}');
    rx_buffer_free(&plain);
}

/* A relative reference of RFC 3986, or a file URI if the path stays absolute. */
static const char *uri_of(rx_arena *arena, const char *path) {
    const char *portable = rx_portable_path(arena, path);
    rx_buffer uri = {0};
    rx_buffer_add_string(&uri, *portable == '/' ? "file://" : "");
    for (const char *byte = portable; *byte; byte++) {
        rx_buffer_format(&uri, strchr(KEPT_IN_URI, *byte) ? "%c" : "%%%02X", (unsigned char)*byte);
    }
    return rx_buffer_finish(&uri, arena).data;
}

static void write_artifact(rx_buffer *out, const char *uri) {
    rx_json_object_member(out, "artifactLocation");
    rx_json_string_member(out, "uri", uri);
    rx_buffer_add_byte(out, '}');
}

static void write_region(rx_buffer *out, const char *key, rx_position start, rx_position end) {
    rx_json_object_member(out, key);
    rx_json_number_member(out, "startLine", start.line);
    rx_json_number_member(out, "startColumn", start.column);
    rx_json_number_member(out, "endLine", end.line);
    rx_json_number_member(out, "endColumn", end.column);
    rx_buffer_add_byte(out, '}');
}

static void write_locations(rx_buffer *out, const char *uri, rx_position start, rx_position end) {
    rx_json_list_member(out, "locations");
    rx_json_open(out, '{');
    rx_json_object_member(out, "physicalLocation");
    write_artifact(out, uri);
    if (start.line) {
        write_region(out, "region", start, end);
    }
    rx_buffer_add_string(out, "}}]");
}

static void write_replacement(rx_buffer *out, const rx_source_file *file, rx_edit edit) {
    rx_json_open(out, '{');
    write_region(out, "deletedRegion", rx_source_file_position(file, edit.span.start),
                 rx_source_file_position(file, edit.span.end));
    rx_json_object_member(out, "insertedContent");
    rx_json_text_member(out, "text", edit.replacement);
    rx_buffer_add_string(out, "}}");
}

static void write_fixes(rx_buffer *out, rx_arena *scratch, const char *uri,
                        const rx_diagnostic *diagnostic) {
    const rx_fix *fix = &diagnostic->remedy->fix;
    rx_buffer description = {0};
    rx_buffer_format(&description, "%s: ", rx_fix_kind_name(fix->kind));
    rx_show_string(&description, fix->summary);
    if (fix->kind == RX_FIX_NARROWS) {
        rx_buffer_add_string(&description, "; gives up ");
        rx_show_witness(&description, fix->given_up.text);
    }
    rx_json_list_member(out, "fixes");
    rx_json_open(out, '{');
    write_message_member(out, "description", rx_buffer_finish(&description, scratch));
    rx_json_list_member(out, "artifactChanges");
    rx_json_open(out, '{');
    write_artifact(out, uri);
    rx_json_list_member(out, "replacements");
    for (size_t i = 0; i < diagnostic->remedy->edits.count; i++) {
        write_replacement(out, diagnostic->file, diagnostic->remedy->edits.items[i]);
    }
    rx_buffer_add_string(out, "]}]}]");
}

/* FNV-1a. It must never change, or every stored alert would come back as new. */
static uint64_t hash_of(rx_text text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001B3U;
    }
    return hash;
}

/* Holds no line and no target, so it survives edits elsewhere and a new backend version. */
static const char *fingerprint_of(rx_report *report, rx_arena *scratch, const char *uri,
                                  const rx_diagnostic *diagnostic) {
    const rx_entry *entry = diagnostic->outcome ? diagnostic->outcome->entry : NULL;
    rx_buffer identity = {0};
    rx_buffer_format(&identity, "%s\n%s\n", uri, diagnostic->rule->name);
    if (entry) {
        rx_buffer_format(&identity, "%s\n%u\n", rx_context_name(entry->context),
                         (unsigned)diagnostic->message->findings.items[0]->span.start);
        rx_buffer_add(&identity, entry->id.length ? entry->id : entry->pointer);
        rx_buffer_add_byte(&identity, '\n');
    }
    if (diagnostic->outcome && !entry) {
        rx_buffer_add(&identity, diagnostic->message->findings.items[0]->pointer);
    } else if (diagnostic->file) {
        rx_buffer_add(&identity, entry ? entry->pattern : rx_text_of(diagnostic->headline));
    }
    uint64_t hash = hash_of(rx_buffer_text(&identity));
    rx_buffer_free(&identity);

    rx_table *occurrences = &((sarif_state *)report->state)->occurrences;
    rx_key key = {(uint32_t)hash, (uint32_t)(hash >> 32), 0};
    uint32_t count = rx_table_get(occurrences, key) + 1;
    rx_table_put(occurrences, key, count);
    return rx_format(scratch, "%016" PRIx64 ":%" PRIu32, hash, count);
}

static void write_properties(rx_buffer *out, const rx_diagnostic *diagnostic) {
    rx_json_object_member(out, "properties");
    rx_json_id_members(out, diagnostic->outcome->constraint, diagnostic->outcome->entry);
    if (diagnostic->outcome->entry) {
        rx_json_text_member(out, "pattern", diagnostic->outcome->entry->pattern);
        rx_json_string_member(out, "context", rx_context_name(diagnostic->outcome->entry->context));
    } else {
        rx_json_text_member(out, "pointer", diagnostic->message->findings.items[0]->pointer);
    }
    rx_json_list_member(out, "targets");
    for (size_t i = 0; i < diagnostic->message->findings.count; i++) {
        const rx_finding *finding = diagnostic->message->findings.items[i];
        rx_json_open(out, '{');
        rx_json_string_member(out, "target", rx_dialect_describe(finding->backend)->id);
        rx_json_string_member(out, "severity", rx_severity_name(finding->severity));
        rx_json_documents_member(out, diagnostic->outcome, finding, &finding->witnesses);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}

static void write_result(rx_report *report, const rx_diagnostic *diagnostic) {
    rx_arena scratch = {0};
    sarif_state *state = report->state;
    rx_buffer *out = &report->out;
    rx_buffer_add_string(out, state->result_count ? "" : OPENING);
    rx_json_start_line(out, !state->result_count++);
    rx_json_string_member(out, "ruleId", diagnostic->rule->name);
    rx_json_number_member(out, "ruleIndex", rx_rule_id_of(diagnostic->rule));
    rx_json_string_member(out, "level", rx_severity_name(diagnostic->severity));
    rx_buffer message = {0};
    rx_show_diagnostic(&message, diagnostic);
    write_message_member(out, "message", rx_buffer_finish(&message, &scratch));
    const char *uri = uri_of(&scratch, diagnostic->path);
    write_locations(out, uri, diagnostic->start, diagnostic->end);
    rx_json_object_member(out, "partialFingerprints");
    rx_json_string_member(out, "rxcompat/v1", fingerprint_of(report, &scratch, uri, diagnostic));
    rx_buffer_add_byte(out, '}');
    if (diagnostic->remedy && rx_remedy_is_usable(diagnostic->remedy)) {
        write_fixes(out, &scratch, uri, diagnostic);
    }
    if (diagnostic->message) {
        write_properties(out, diagnostic);
    }
    rx_buffer_add_byte(out, '}');
    rx_arena_free(&scratch);
}

static void add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer *out = rx_json_start_spooled(&((sarif_state *)report->state)->notifications);
    rx_arena scratch = {0};
    rx_buffer cause = {0};
    rx_show_string(&cause, error->cause);
    rx_json_string_member(out, "level", "error");
    write_message_member(out, "message", rx_buffer_finish(&cause, &scratch));
    write_locations(out, uri_of(&scratch, error->path), error->position, error->position);
    rx_buffer_add_byte(out, '}');
    rx_arena_free(&scratch);
}

static void write_tool(rx_buffer *out) {
    rx_json_object_member(out, "tool");
    rx_json_object_member(out, "driver");
    rx_json_string_member(out, "name", "rxcompat");
    rx_json_string_member(out, "version", PACKAGE_VERSION);
    rx_json_list_member(out, "rules");
    for (size_t i = 0; i < rx_rule_count(); i++) {
        const rx_rule *rule = rx_rule_at(i);
        rx_json_start_line(out, !i);
        rx_json_string_member(out, "id", rule->name);
        write_message_member(out, "shortDescription", rx_text_of(rule->summary));
        write_message_member(out, "fullDescription", rx_text_of(rule->explanation));
        write_message_member(out, "help", rx_text_of(rule->help));
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "\n]}}");
}

static void finish(rx_report *report) {
    sarif_state *state = report->state;
    rx_buffer *out = &report->out;
    rx_check_output_free(report);
    rx_table_free(&state->occurrences);
    rx_buffer_add_string(out, state->result_count ? "\n]" : OPENING "]");
    write_tool(out);
    rx_json_list_member(out, "invocations");
    rx_json_open(out, '{');
    rx_json_boolean_member(out, "executionSuccessful", !report->error_count);
    rx_json_spooled_list(report, "toolExecutionNotifications", &state->notifications);
    rx_buffer_add_string(out, "}]}]}\n");
}

const rx_report_format rx_sarif_format = {
    .state_size = sizeof(sarif_state),
    RX_CHECK_OUTPUT,
    .write_diagnostic = write_result,
    .add_error = add_error,
    .finish = finish,
};
