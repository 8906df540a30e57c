/* What else a file does with a string that it gives a name: a constant, or a YAML anchor. The file
 * is searched as text, so a namesake may count too. */
#include "base/limits.h"
#include "base/memory.h"
#include "project/edit/editor.h"

#define SPACE RX_BLANKS RX_BREAKS
#define ANCHOR_BYTES "-." RX_NAME_BYTES

#define BUILT_UPON "other strings are built from this constant"
#define USED_OTHERWISE                                                                             \
    "the file also uses this string for something else, which the fix could break; give each use " \
    "its own"

typedef struct {
    RX_VECTOR(uint32_t) starts;
    bool is_checked;
    const char *other_use;
} word;

typedef struct {
    rx_word_index *index;
    rx_site site;
    bool is_model_field, drops_flags;
} use_search;

static bool precedes(rx_site site, uint32_t at, const char *text) {
    return rx_text_ends_with(rx_text_slice(site.text, 0, at), text);
}

static bool follows(rx_site site, uint32_t at, const char *text) {
    return rx_text_starts_with(rx_text_slice(site.text, at, site.text.length), text);
}

static rx_span name_before(rx_site site, uint32_t end) {
    return (rx_span){rx_site_skip_back(site, end, RX_NAME_BYTES), end};
}

/* Of YAML, only the aliases. Lines that are a comment are left out. */
static void fill_index(rx_word_index *index, rx_site site) {
    bool is_yaml = site.notation == RX_NOTATION_YAML;
    for (uint32_t at = 0; at < site.text.length;) {
        at = rx_site_starts_line(site, at) ? rx_site_skip_layout(site, at) : at;
        rx_span name = {at, rx_site_skip(site, at, is_yaml ? ANCHOR_BYTES : RX_NAME_BYTES)};
        at = name.end > at ? name.end : at + 1;
        if (name.end == name.start || (is_yaml && !precedes(site, name.start, "*"))) {
            continue;
        }
        word *found = rx_text_map_get(&index->words, rx_text_in(site.text, name));
        if (!found) {
            found = RX_NEW(index->arena, word);
            rx_text_map_put(index->arena, &index->words, rx_text_in(site.text, name), found);
        }
        RX_PUSH(index->arena, found->starts, name.start);
    }
    index->is_filled = true;
}

static word *find_word(const use_search *q, rx_text name) {
    if (!q->index->is_filled) {
        fill_index(q->index, q->site);
    }
    return rx_text_map_get(&q->index->words, name);
}

static bool is_keyword(rx_text name) {
    return RX_TEXT_IS_ANY(name, "pattern", "regex", "guided_regex", "regex_str", "regex_string");
}

/* The end of what comes before the value at `at`, with any brackets or `re.compile(` around it. */
static uint32_t end_of_lead(rx_site site, uint32_t at) {
    for (;;) {
        at = rx_site_skip_back(site, at, SPACE);
        bool is_call = precedes(site, at, "(");
        rx_span callee = name_before(site, at - is_call);
        bool wraps =
            RX_TEXT_IS_ANY(rx_text_in(site.text, callee), "compile", "RegExp", "new", "raw");
        if (!wraps && (!is_call || callee.start < callee.end)) {
            return at;
        }
        at = rx_site_skip_back(site, callee.start, "." RX_NAME_BYTES);
    }
}

/* The name in `name=`, `name:`, `"name":` or `["name"] =`, which ends at `lead`; or none. */
static rx_span key_before(rx_site site, uint32_t lead) {
    return lead && rx_site_has(site, lead - 1, ":=")
               ? name_before(site, rx_site_skip_back(site, lead - 1, RX_BLANKS "\"']"))
               : (rx_span){0};
}

/* The name in `NAME =` or `NAME: type =`; none for a keyword argument. */
static rx_span assigned_name(rx_site site, uint32_t lead) {
    if (!precedes(site, lead, "=")) {
        return (rx_span){0};
    }
    uint32_t line = rx_site_skip_back(site, lead - 1, RX_BLANKS ":.,|[]<>" RX_NAME_BYTES);
    if (site.notation == RX_NOTATION_PYTHON) {
        uint32_t start = rx_site_skip(site, line, RX_BLANKS);
        rx_span name = {start, rx_site_skip(site, start, RX_NAME_BYTES)};
        bool is_argument =
            start > line && is_keyword(rx_text_in(site.text, key_before(site, lead)));
        return rx_site_starts_line(site, line) && !is_argument ? name : (rx_span){0};
    }
    uint32_t end = line;
    while (end < lead - 1 && !rx_site_has(site, end, ":")) {
        end++;
    }
    return name_before(site, rx_site_skip_back(site, end, RX_BLANKS));
}

/* The dotted name of the call whose arguments reach `lead`, if those so far are plain names. */
static rx_text callee_before(rx_site site, uint32_t lead) {
    uint32_t at = rx_site_skip_back(site, lead, SPACE ",.=" RX_NAME_BYTES);
    return precedes(site, at, "(")
               ? rx_text_slice(site.text, rx_site_skip_back(site, at - 1, "." RX_NAME_BYTES), at)
               : rx_text_of("");
}

static bool takes_constraint(rx_site site, uint32_t lead) {
    static const char *const calls[] = {"regex(", "Regex(", "RegexParser(",
                                        "RegexLogitsProcessor("};
    rx_text callee = callee_before(site, lead);
    bool takes = is_keyword(rx_text_in(site.text, key_before(site, lead)));
    for (size_t i = 0; i < RX_COUNT(calls); i++) {
        takes |= rx_text_ends_with(callee, calls[i]);
    }
    return takes && !rx_text_starts_with(callee, "re.") && !rx_text_starts_with(callee, "regex.");
}

static bool builds_string(rx_site site, rx_span name) {
    uint32_t before = rx_site_skip_back(site, name.start, SPACE);
    bool is_field = precedes(site, name.start, site.notation == RX_NOTATION_PYTHON ? "{" : "${");
    return (is_field && rx_site_has(site, name.end, "}[!")) || precedes(site, before, "+") ||
           rx_site_has(site, rx_site_skip(site, name.end, SPACE), "+%[");
}

/* Whether the word is no use of a value: a key, a keyword, a definition or an export. */
static bool only_names(rx_site site, rx_span name) {
    uint32_t before = rx_site_skip_back(site, name.start, SPACE);
    uint32_t after = rx_site_skip(site, name.end, RX_BLANKS);
    uint32_t list = rx_site_skip_back(site, before, SPACE "," RX_NAME_BYTES);
    return (precedes(site, name.start, "\"") && follows(site, name.end, "\"")) ||
           (precedes(site, name.start, "'") && follows(site, name.end, "'")) ||
           (follows(site, after, "=") && !follows(site, after, "==")) ||
           (follows(site, after, ":") && !precedes(site, before, "?")) ||
           follows(site, after, "]:") || follows(site, after, "(") ||
           precedes(site, list, "export {") || precedes(site, list, "exports = {");
}

static const char *check_word(const use_search *q, rx_text name, bool is_member, size_t hops);

static const char *check_mention(const use_search *q, rx_span name, bool is_member, size_t hops) {
    rx_site site = q->site;
    bool has_owner = precedes(site, name.start, ".") && !precedes(site, name.start, "...");
    if ((has_owner && !is_member) || only_names(site, name)) {
        return NULL;
    }
    name.start = rx_site_skip_back(site, name.start, "." RX_NAME_BYTES);
    /* A RegExp that is made from this one may have other flags. */
    if (q->drops_flags && precedes(site, rx_site_skip_back(site, name.start, SPACE), "RegExp(")) {
        return USED_OTHERWISE;
    }
    if (follows(site, name.end, ".source") || follows(site, name.end, ".pattern")) {
        if (q->drops_flags) {
            return USED_OTHERWISE;
        }
        name.end = rx_site_skip(site, name.end + 1, RX_NAME_BYTES);
    }
    if (builds_string(site, name)) {
        return BUILT_UPON;
    }
    if (follows(site, name.end, ".")) {
        /* That is just what Zod does with it. */
        return q->is_model_field && follows(site, name.end, ".test(") ? NULL : USED_OTHERWISE;
    }
    uint32_t lead = end_of_lead(site, name.start);
    rx_span alias = assigned_name(site, lead);
    if (alias.start < alias.end) {
        return check_word(q, rx_text_in(site.text, alias), false, hops + 1);
    }
    bool is_shorthand = site.notation == RX_NOTATION_JAVASCRIPT &&
                        is_keyword(rx_text_in(site.text, name)) &&
                        rx_site_has(site, lead - 1, "{,") &&
                        rx_site_has(site, rx_site_skip(site, name.end, SPACE), ",}");
    return is_shorthand || takes_constraint(site, lead) ? NULL : USED_OTHERWISE;
}

static const char *check_alias(rx_site site, rx_span name) {
    rx_span key = key_before(site, rx_site_skip_back(site, name.start - 1, SPACE));
    bool is_key = follows(site, rx_site_skip(site, name.end, RX_BLANKS), ":");
    return is_key || is_keyword(rx_text_in(site.text, key)) ? NULL : USED_OTHERWISE;
}

static const char *check_word(const use_search *q, rx_text name, bool is_member, size_t hops) {
    word *found = find_word(q, name);
    if (!found || found->is_checked) {
        return found ? found->other_use : NULL;
    }
    found->is_checked = true;
    found->other_use = hops > RX_MAX_CONSTANT_HOPS ? USED_OTHERWISE : NULL;
    for (size_t i = 0; !found->other_use && i < found->starts.count; i++) {
        rx_span at = {found->starts.items[i], found->starts.items[i] + (uint32_t)name.length};
        found->other_use = q->site.notation == RX_NOTATION_YAML
                               ? check_alias(q->site, at)
                               : check_mention(q, at, is_member, hops);
    }
    return found->other_use;
}

static const char *check_anchor(const use_search *q, uint32_t start) {
    rx_site site = q->site;
    uint32_t end = rx_site_skip_back(site, start, SPACE);
    rx_span name = {rx_site_skip_back(site, end, ANCHOR_BYTES), end};
    if (!precedes(site, name.start, "&")) {
        return NULL;
    }
    rx_span key = key_before(site, rx_site_skip_back(site, name.start - 1, SPACE));
    return rx_text_is(rx_text_in(site.text, key), "const")
               ? USED_OTHERWISE
               : check_word(q, rx_text_in(site.text, name), false, 0);
}

const char *rx_find_other_use(rx_word_index *index, const rx_entry *entry, uint32_t start) {
    use_search q = {index, rx_site_of_file(entry), entry->is_model_field,
                    entry->lost_flags != NULL};
    if (!entry->in_code) {
        return entry->notation == RX_NOTATION_YAML ? check_anchor(&q, start) : NULL;
    }
    bool is_javascript = entry->notation == RX_NOTATION_JAVASCRIPT;
    if (is_javascript && entry->is_model_field && find_word(&q, rx_text_of("templateLiteral"))) {
        return "z.templateLiteral may build another pattern from this one";
    }
    uint32_t lead = end_of_lead(q.site, start - precedes(q.site, start, "/"));
    rx_text name = rx_text_in(q.site.text, assigned_name(q.site, lead));
    rx_text key = rx_text_in(q.site.text, key_before(q.site, lead));
    if (name.length) {
        return check_word(&q, name, false, 0);
    }
    bool is_member = is_javascript && key.length && (entry->is_model_field || !is_keyword(key));
    return is_member ? check_word(&q, key, true, 0) : NULL;
}
