/* Reads YAML from libfyaml's events. Its document API expands aliases and is quadratic in keys. */
#include <errno.h>
#include <libfyaml.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text_map.h"
#include "document/builder.h"
#include "document/yaml_parts.h"

enum { FEED_BYTES = 4096 };

typedef struct {
    rx_value value;
    /* Collections inside one another within the value, aliases followed. */
    size_t height;
    bool complete;
} node;

typedef struct {
    rx_value_builder builder;
    rx_text text;
    struct fy_diag *diagnostics;
    struct fy_parser *parser;
    struct fy_event *event;
    /* The end of the last event that had a place; an empty scalar has none. */
    size_t reached;
    rx_text_map anchors;
    size_t merged;
    size_t flow_depth;
    bool may_merge;
} parser_state;

/* libfyaml does not tell a lack of memory from a fault in the text. */
static void check_memory(void) {
    if (errno == ENOMEM) {
        rx_out_of_memory();
    }
}

static rx_text token_text(struct fy_token *token) {
    size_t length = 0;
    errno = 0;
    const char *data = token ? fy_token_get_text(token, &length) : NULL;
    if (!data || !length) {
        check_memory();
    }
    return data && length ? (rx_text){data, length} : rx_text_of("");
}

static size_t offset_of(const parser_state *in, const struct fy_mark *mark) {
    return mark && mark->input_pos <= in->text.length ? mark->input_pos : in->reached;
}

static size_t event_offset(const parser_state *in) {
    return offset_of(in, fy_event_start_mark(in->event));
}

/* libfyaml names the rule that was broken. The line may show what was meant. */
static const char *advice_for(parser_state *in, size_t offset) {
    size_t start = offset;
    size_t end = rx_text_skip_to(in->text, offset, "\r\n");
    while (start > 0 && !strchr("\r\n", in->text.data[start - 1])) {
        start--;
    }
    const char *line = rx_text_copy(&in->builder.scratch, rx_text_slice(in->text, start, end)).data;
    if (strstr(line, "\xC2\xA0")) {
        return "; this line has a no-break space (U+00A0), which YAML does not take for a space";
    }
    bool has_pattern = strstr(line, "pattern: ") && !strstr(line, "pattern: '");
    return has_pattern && *line != '\t' ? "; try the pattern in single quotes" : "";
}

static bool fail_as_parser_did(parser_state *in) {
    void *cursor = NULL;
    const struct fy_diag_error *error = fy_diag_errors_iterate(in->diagnostics, &cursor);
    if (!error) {
        return rx_builder_fail(&in->builder, in->reached, "invalid YAML after this point");
    }
    size_t offset = offset_of(in, error->fyt ? fy_token_start_mark(error->fyt) : NULL);
    return rx_builder_fail(&in->builder, offset, "invalid YAML: %s%s", error->msg,
                           advice_for(in, offset));
}

static struct fy_event *parse_event(struct fy_parser *parser) {
    errno = 0;
    struct fy_event *event = fy_parser_parse(parser);
    if (!event) {
        check_memory();
    }
    return event;
}

static bool next_event(parser_state *in) {
    if (in->event) {
        in->reached = offset_of(in, fy_event_end_mark(in->event));
        fy_parser_event_free(in->parser, in->event);
    }
    in->event = parse_event(in->parser);
    return in->event || fail_as_parser_did(in);
}

static rx_scalar_style style_of(const parser_state *in, struct fy_token *token) {
    switch (token ? fy_token_scalar_style(token) : FYSS_PLAIN) {
    case FYSS_SINGLE_QUOTED:
        return RX_STYLE_SINGLE_QUOTED;
    case FYSS_DOUBLE_QUOTED:
        return RX_STYLE_DOUBLE_QUOTED;
    case FYSS_LITERAL:
    case FYSS_FOLDED:
        return RX_STYLE_BLOCK;
    default:
        return in->flow_depth ? RX_STYLE_PLAIN_IN_FLOW : RX_STYLE_PLAIN;
    }
}

static rx_value read_scalar(parser_state *in) {
    const struct fy_event_scalar_data *scalar = &in->event->scalar;
    rx_yaml_token token = {
        .style = style_of(in, scalar->value),
        .content = {(uint32_t)event_offset(in),
                    (uint32_t)offset_of(in, fy_event_end_mark(in->event))},
        .previous_end = in->reached,
        .tagged_as_string = rx_text_is(token_text(scalar->tag), "tag:yaml.org,2002:str"),
    };
    if (token.style == RX_STYLE_BLOCK) {
        token.block_text = token_text(scalar->value);
    }
    return rx_yaml_scalar(in->builder.arena, in->text, &token);
}

static bool read_alias(parser_state *in, size_t depth, node *result) {
    rx_text name = token_text(in->event->alias.anchor);
    size_t offset = event_offset(in);
    offset -= offset > 0; /* the asterisk */
    const node *anchored = rx_text_map_get(&in->anchors, name);
    if (!anchored) {
        return rx_builder_fail(&in->builder, offset,
                               "invalid YAML: the alias *%.*s has no anchor before it; "
                               "quote a string that starts with '*'",
                               RX_TEXT_ARGS(name));
    }
    if (!anchored->complete) {
        return rx_builder_fail(
            &in->builder, offset,
            "the alias *%.*s is inside its own anchor, which JSON cannot express",
            RX_TEXT_ARGS(name));
    }
    *result = *anchored;
    in->builder.documents.shares_values = true;
    return rx_builder_check_depth(&in->builder, offset, depth + anchored->height);
}

static bool read_node(parser_state *in, size_t depth, node *result);

static bool read_collection(parser_state *in, size_t depth, node *result) {
    bool is_map = in->event->type == FYET_MAPPING_START;
    size_t offset = event_offset(in);
    if (!rx_builder_check_depth(&in->builder, offset, depth)) {
        return false;
    }
    rx_collection collection =
        rx_collection_open(&in->builder, is_map ? RX_VALUE_MAP : RX_VALUE_LIST, offset);
    bool is_flow = fy_event_get_node_style(in->event) == FYNS_FLOW;
    in->flow_depth += is_flow;
    result->height = 1;
    while (next_event(in)) {
        if (in->event->type == FYET_MAPPING_END || in->event->type == FYET_SEQUENCE_END) {
            in->flow_depth -= is_flow;
            result->value = rx_collection_close(&in->builder, &collection);
            return !is_map || rx_yaml_merge(&in->builder, &result->value, &in->merged);
        }
        node child = {0};
        if (!read_node(in, depth, &child)) {
            return false;
        }
        rx_collection_add(&in->builder, &collection, child.value);
        if (child.height >= result->height) {
            result->height = child.height + 1;
        }
    }
    return false;
}

static struct fy_token *anchor_of(const struct fy_event *event) {
    if (event->type == FYET_SCALAR) {
        return event->scalar.anchor;
    }
    return event->type == FYET_MAPPING_START ? event->mapping_start.anchor
                                             : event->sequence_start.anchor;
}

/* Reads the node that the current event starts, inside `depth` collections. */
static bool read_node(parser_state *in, size_t depth, node *result) {
    if (in->event->type == FYET_ALIAS) {
        return read_alias(in, depth, result);
    }
    struct fy_token *anchor = anchor_of(in->event);
    node *anchored = anchor ? RX_NEW(&in->builder.scratch, node) : NULL;
    if (anchored) {
        rx_text_map_put(&in->builder.scratch, &in->anchors, token_text(anchor), anchored);
    }
    if (in->event->type == FYET_SCALAR) {
        result->value = read_scalar(in);
    } else if (!read_collection(in, depth + 1, result)) {
        return false;
    }
    if (anchored && in->may_merge && result->value.kind == RX_VALUE_MAP) {
        result->value.style = RX_STYLE_SHARES_MEMBERS;
    }
    result->complete = true;
    if (anchored) {
        *anchored = *result;
    }
    return true;
}

static bool check_line_lengths(parser_state *in) {
    size_t start = 0;
    for (size_t i = 0; i < in->text.length; i++) {
        if (in->text.data[i] == '\n' || in->text.data[i] == '\r') {
            start = i + 1;
        } else if (i - start >= RX_MAX_YAML_LINE_BYTES) {
            in->builder.documents.is_past_limit = true;
            return rx_builder_fail(&in->builder, start,
                                   "a line of more than %d bytes, which is the limit in YAML; "
                                   "break it up, or use JSON",
                                   RX_MAX_YAML_LINE_BYTES);
        }
    }
    return true;
}

static void read_stream(parser_state *in) {
    while (next_event(in) && in->event->type != FYET_STREAM_END) {
        if (in->event->type == FYET_DOCUMENT_START) {
            node root = {0};
            in->anchors = (rx_text_map){0};
            if (!next_event(in) || !read_node(in, 0, &root)) {
                return;
            }
            rx_builder_add_root(&in->builder, root.value);
        }
    }
}

static void discard_output(struct fy_diag *diagnostics, void *user, const char *text,
                           size_t length) {
    (void)diagnostics;
    (void)user;
    (void)text;
    (void)length;
}

static struct fy_diag *silent_diagnostics(void) {
    struct fy_diag_cfg settings;
    fy_diag_cfg_default(&settings);
    settings.fp = NULL;
    settings.output_fn = discard_output;
    settings.level = FYET_ERROR;
    struct fy_diag *diagnostics = fy_diag_create(&settings);
    if (!diagnostics) {
        rx_out_of_memory();
    }
    fy_diag_set_collect_errors(diagnostics, true);
    return diagnostics;
}

static struct fy_parser *new_parser(struct fy_diag *diagnostics) {
    struct fy_parser *parser = fy_parser_create(&(struct fy_parse_cfg){
        .flags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION,
        .diag = diagnostics,
    });
    if (!parser) {
        rx_out_of_memory();
    }
    return parser;
}

static ssize_t feed(void *user, void *bytes, size_t room) {
    rx_punctuation_counter *from = user;
    rx_text next = rx_text_slice(from->text, from->given, from->text.length);
    room = room < FEED_BYTES ? room : FEED_BYTES;
    next.length = from->marks > RX_MAX_YAML_MARKS ? 0 : next.length < room ? next.length : room;
    memcpy(bytes, next.data, next.length);
    rx_count_punctuation(from, next.length);
    return (ssize_t)next.length;
}

/* Only a parser that is fed in pieces can be stopped while it looks ahead, and its events have no
 * reliable offsets. So a large text is parsed twice. */
static bool check_look_ahead(parser_state *in) {
    rx_punctuation_counter whole = {.text = in->text};
    rx_count_punctuation(&whole, in->text.length);
    if (whole.marks <= RX_MAX_YAML_MARKS) {
        return true;
    }
    rx_punctuation_counter from = {.text = in->text};
    struct fy_diag *diagnostics = silent_diagnostics();
    struct fy_parser *parser = new_parser(diagnostics);
    if (fy_parser_set_input_callback(parser, &from, feed) != 0) {
        rx_out_of_memory();
    }
    for (struct fy_event *event = parse_event(parser); event;) {
        fy_parser_event_free(parser, event);
        if (from.marks > RX_MAX_YAML_MARKS) {
            break;
        }
        from.marks = 0;
        event = parse_event(parser);
    }
    fy_parser_destroy(parser);
    fy_diag_destroy(diagnostics);
    in->builder.documents.is_past_limit |= from.marks > RX_MAX_YAML_MARKS;
    return from.marks <= RX_MAX_YAML_MARKS ||
           rx_builder_fail(&in->builder, from.given,
                           "more than %d punctuation marks and line ends in one value, which is "
                           "the limit in YAML; look for an unclosed bracket before this point",
                           RX_MAX_YAML_MARKS);
}

rx_documents rx_read_yaml(rx_arena *arena, rx_text text) {
    if (!text.length) {
        return (rx_documents){0};
    }
    parser_state in = {
        .builder = {.arena = arena}, .text = text, .diagnostics = silent_diagnostics()};
    in.may_merge = rx_text_contains(text, "<<");
    in.builder.documents.is_yaml = true;
    in.parser = new_parser(in.diagnostics);
    if (fy_parser_set_string(in.parser, text.data, text.length) != 0) {
        rx_out_of_memory();
    }
    if (check_line_lengths(&in) && check_look_ahead(&in)) {
        read_stream(&in);
    }
    if (in.event) {
        fy_parser_event_free(in.parser, in.event);
    }
    fy_parser_destroy(in.parser);
    fy_diag_destroy(in.diagnostics);
    return rx_builder_finish(&in.builder);
}
