#include "grammar/tag/checks.h"

static bool starts_with(const rx_value *word, const rx_value *start) {
    rx_text text = rx_value_text(word);
    rx_text wanted = rx_value_text(start);
    return wanted.length <= text.length &&
           rx_text_equal(rx_text_slice(text, 0, wanted.length), wanted);
}

static bool check_token(rx_tag_reader *r, const rx_value *token) {
    return !r->hosted->refuses_token_names || !rx_value_is(token, RX_VALUE_STRING) ||
           rx_refuse_tag(r, token, "the tag is checked without a tokenizer, so no name is known",
                         "write the number of the token");
}

static bool check_tokens(rx_tag_reader *r, rx_tag_words tokens) {
    for (size_t i = 0; i < tokens.count; i++) {
        if (!check_token(r, tokens.items[i])) {
            return false;
        }
    }
    return true;
}

static bool check_edges(rx_tag_reader *r, const rx_tag_format *tag) {
    const rx_tag_format *content = tag->parts.items[0];
    bool has_end = false;
    for (size_t i = 0; i < tag->ends.count; i++) {
        has_end = has_end || rx_value_text(tag->ends.items[i]).length;
    }
    if (!has_end && content->is_open && !content->excludes.count) {
        return rx_refuse_tag(r, tag->ends.items[0],
                             "the content can go on for ever, so the end must not be empty",
                             "give the tag an end");
    }
    return (!tag->begins_with_token || check_token(r, tag->value)) &&
           (!tag->ends_with_token || check_tokens(r, tag->ends));
}

static bool check_open_parts(rx_tag_reader *r, const rx_tag_format *f) {
    for (size_t i = 0; r->rules->ends_open_content && i + 1 < f->parts.count; i++) {
        const rx_tag_format *part = f->parts.items[i];
        if (f->kind == RX_TAG_SEQUENCE && part->is_open) {
            return rx_refuse_tag(r, part->map,
                                 "this has no fixed end, so it must be the last of its sequence",
                                 "put it in a tag with an end, or use a later release");
        }
        if (f->kind == RX_TAG_OR && part->is_open != f->parts.items[i + 1]->is_open) {
            return rx_refuse_tag(r, f->parts.items[i + 1]->map,
                                 "either all elements of an `or` have a fixed end, or none",
                                 "put the others in tags with an end, or use a later release");
        }
    }
    return true;
}

static bool check_xml(rx_tag_reader *r, const rx_tag_format *f) {
    const rx_value *type = rx_value_get(f->value, "type");
    return !r->rules->needs_xml_object || !f->value ||
           (type && rx_text_is(rx_value_text(type), "object")) ||
           rx_refuse_tag(r, type ? type : f->value, "XML parameters need the type \"object\"",
                         "make the schema that of an object");
}

bool rx_check_tag_format(rx_tag_reader *r, const rx_tag_format *format) {
    if (!r->backend) {
        return true;
    }
    switch (format->kind) {
    case RX_TAG_TAG:
        return check_edges(r, format);
    case RX_TAG_SEQUENCE:
    case RX_TAG_OR:
        return check_open_parts(r, format);
    case RX_TAG_XML:
        return check_xml(r, format);
    case RX_TAG_TOKEN:
        return check_token(r, format->value);
    case RX_TAG_OTHER_TOKEN:
    case RX_TAG_ANY_TOKENS:
    case RX_TAG_TOKEN_TRIGGERED:
    case RX_TAG_TOKEN_DISPATCH:
        return check_tokens(r, format->triggers) && check_tokens(r, format->excludes);
    default:
        return true;
    }
}

static bool fires_for(const rx_tag_format *tag, const rx_value *trigger) {
    return tag->begins_with_token ? rx_text_equal(rx_value_text(tag->value), rx_value_text(trigger))
                                  : starts_with(tag->value, trigger);
}

/* A token may be given by its name in one place, and by its number in another. */
static bool mixes_names(const rx_tag_format *f, const rx_tag_format *tag) {
    bool mixes = false;
    for (size_t i = 0; i < f->triggers.count; i++) {
        mixes = mixes || rx_value_kind_of(f->triggers.items[i]) != rx_value_kind_of(tag->value);
    }
    return mixes;
}

static bool find_trigger(rx_tag_reader *r, const rx_tag_format *f, const rx_tag_format *tag,
                         size_t *found) {
    if (tag->begins_with_token != (f->kind == RX_TAG_TOKEN_TRIGGERED)) {
        return rx_refuse_tag(r, tag->value,
                             tag->begins_with_token
                                 ? "a tag of triggered_tags begins with a string"
                                 : "a tag of token_triggered_tags begins with a token",
                             "write the begin as the triggers are written");
    }
    if (mixes_names(f, tag)) {
        return rx_leave_tag_unread(r, tag->value, "it has tokens both by name and by number");
    }
    bool takes_first = !r->backend || r->rules->builds_lark;
    *found = f->triggers.count;
    for (size_t i = 0; i < f->triggers.count; i++) {
        if (!fires_for(tag, f->triggers.items[i])) {
            continue;
        }
        if (*found == f->triggers.count) {
            *found = i;
        } else if (!takes_first) {
            return rx_refuse_tag(r, tag->value,
                                 rx_format(r->arena, "this starts with two triggers, %s and %s",
                                           rx_quote_tag_word(r->arena, f->triggers.items[*found]),
                                           rx_quote_tag_word(r->arena, f->triggers.items[i])),
                                 "keep only the shorter trigger");
        }
    }
    if (*found == f->triggers.count) {
        return rx_refuse_tag(r, tag->value, "this starts with none of the triggers",
                             "add a trigger that it starts with");
    }
    const rx_value *trigger = f->triggers.items[*found];
    return rx_value_text(trigger).length ||
           rx_refuse_tag(r, trigger, "a trigger must not be empty", "remove it");
}

bool rx_pair_triggers(rx_tag_reader *r, const rx_tag_format *format, size_t *trigger_of) {
    bool *is_used = RX_NEW_ARRAY(r->arena, bool, format->triggers.count);
    for (size_t i = 0; i < format->parts.count; i++) {
        if (!find_trigger(r, format, format->parts.items[i], &trigger_of[i])) {
            return false;
        }
        is_used[trigger_of[i]] = true;
    }
    bool needs_all = r->backend && !r->rules->builds_lark &&
                     !(format->at_least_one && format->stops_after_first);
    for (size_t i = 0; needs_all && i < format->triggers.count; i++) {
        if (!is_used[i]) {
            return rx_refuse_tag(r, format->triggers.items[i], "no tag begins with this trigger",
                                 "remove it, or add its tag");
        }
    }
    return true;
}

bool rx_check_distinct_starts(rx_tag_reader *r, rx_tag_words triggers, const rx_value *end) {
    for (size_t i = 0; i < triggers.count; i++) {
        for (size_t j = i + 1; j < triggers.count + (end != NULL); j++) {
            const rx_value *trigger = triggers.items[i];
            const rx_value *other = j < triggers.count ? triggers.items[j] : end;
            if (starts_with(trigger, other) || starts_with(other, trigger)) {
                return rx_refuse_tag(
                    r, trigger,
                    rx_format(r->arena, "of this and the %s %s, one starts the other",
                              other == end ? "end" : "trigger", rx_quote_tag_word(r->arena, other)),
                    "change one, so that neither is the start of the other");
            }
        }
    }
    return true;
}

size_t rx_tag_format_size(const rx_tag_format *format) {
    return 1 + (format->value ? rx_value_text(format->value).length : 0);
}
