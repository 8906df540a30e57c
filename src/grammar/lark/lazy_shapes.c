/* A backend without a lexer needs the body of a lazy rule as a row of strings, classes and starred
 * classes, or as a choice of such rows. */
#include "base/utf8.h"
#include "grammar/lark/reader.h"

enum { MOST_DEPTH = 64, MOST_COPIES = 128 };

/* Each can stand wherever a later one can. */
typedef enum {
    CHARACTER,
    STAR, /* or a plus */
    ROW,
    ROWS,
    ALONE, /* only as the whole body */
    OTHER,
} shape;

typedef struct {
    rx_lark_reader *in;
    const rx_lark_document *document;
    rx_text_map *known;
} judge;

/* The shapes of the parts of one sequence or choice. */
typedef struct {
    shape worst;
    size_t count;
} parts;

static void add(parts *list, shape part) {
    list->worst = part > list->worst ? part : list->worst;
    list->count++;
}

static shape of_sequence(parts list) {
    return list.count == 1 ? list.worst : list.worst <= ROW ? ROW : OTHER;
}

static shape of_choice(parts list) {
    return list.count == 1 || list.worst == CHARACTER ? list.worst
           : list.worst <= ROWS                       ? ROWS
                                                      : OTHER;
}

static shape of_repeat(shape body, int64_t min, int64_t max) {
    if (!max) {
        return ROW;
    }
    if (max == RX_UNBOUNDED) {
        return body > STAR || min > MOST_COPIES ? OTHER : min > 1 ? ROW : STAR;
    }
    if (body > ROW || max > MOST_COPIES) {
        return OTHER;
    }
    return min == max ? (max == 1 ? body : ROW) : max == 1 ? ALONE : OTHER;
}

static shape of_alternatives(rx_text regex, size_t *at, unsigned depth);

static shape of_atom(rx_text regex, size_t *at, unsigned depth) {
    uint32_t first = rx_utf8_next(regex, at);
    if (first == '(') {
        *at = rx_byte_at(regex, *at) == '?' ? rx_text_skip_to(regex, *at, ":>") + 1 : *at;
        shape inner = depth < MOST_DEPTH ? of_alternatives(regex, at, depth + 1) : OTHER;
        ++*at;
        return inner;
    }
    if (first == '[') {
        for (; *at < regex.length && regex.data[*at] != ']'; ++*at) {
            *at += regex.data[*at] == '\\';
        }
        ++*at;
    } else if (first == '\\' && *at < regex.length) {
        first = rx_utf8_next(regex, at);
        if (first == 'u' || first == 'x') {
            bool is_braced = rx_byte_at(regex, *at) == '{';
            *at += is_braced;
            first = rx_take_digits(regex, at, 16, is_braced ? 6 : 4, RX_LAST_CODE_POINT);
            *at += is_braced;
        }
    }
    return first < RX_FIRST_NON_ASCII ? CHARACTER : ROW;
}

static shape of_item(rx_text regex, size_t *at, unsigned depth) {
    shape atom = of_atom(regex, at, depth);
    char sign = rx_byte_at(regex, *at);
    if (!rx_byte_is_among(sign, "*+?{")) {
        return atom;
    }
    uint32_t min = sign == '+';
    uint32_t max = sign == '?' ? 1 : RX_UNBOUNDED;
    ++*at;
    if (sign == '{') {
        min = max = rx_take_digits(regex, at, 10, SIZE_MAX, INT32_MAX);
        if (rx_byte_at(regex, *at) == ',') {
            max = rx_byte_at(regex, ++*at) == '}'
                      ? RX_UNBOUNDED
                      : rx_take_digits(regex, at, 10, SIZE_MAX, INT32_MAX);
        }
        ++*at;
    }
    *at += rx_byte_at(regex, *at) == '?';
    shape repeat = sign == '+' && atom == STAR ? OTHER : of_repeat(atom, min, max);
    return sign == '?' && repeat == ALONE ? ROWS : repeat;
}

static shape of_alternatives(rx_text regex, size_t *at, unsigned depth) {
    parts branches = {0};
    parts items = {0};
    while (*at < regex.length && regex.data[*at] != ')') {
        if (regex.data[*at] == '|') {
            add(&branches, of_sequence(items));
            items = (parts){0};
            ++*at;
        } else if (rx_byte_is_among(regex.data[*at], "^$")) {
            ++*at;
        } else {
            add(&items, of_item(regex, at, depth));
        }
    }
    add(&branches, of_sequence(items));
    return of_choice(branches);
}

static shape of_node(const judge *j, const rx_lark_node *node, unsigned depth);

static shape of_name(const judge *j, rx_text name, unsigned depth) {
    const rx_lark_definition *named = rx_text_map_get(&j->document->by_name, name);
    shape *known = rx_text_map_get(j->known, name);
    if (!known) {
        known = RX_NEW(j->in->scratch, shape);
        rx_text_map_put(j->in->scratch, j->known, name, known);
        /* Any other name is refused for a better reason. */
        *known = named && named->is_regular ? of_node(j, named->body, depth) : CHARACTER;
    }
    return *known;
}

static shape of_node(const judge *j, const rx_lark_node *node, unsigned depth) {
    parts list = {0};
    if (depth > MOST_DEPTH) {
        rx_lark_give_up(j->in, node->span, "this is too deep within a lazy rule for rxcompat");
    }
    for (size_t i = 0; i < node->children.count; i++) {
        add(&list, of_node(j, node->children.items[i], depth + 1));
    }
    switch (node->kind) {
    case RX_LARK_TEXT:
        return node->text.length == 1 ? CHARACTER : ROW;
    case RX_LARK_REGEX:
    case RX_LARK_IMPORTED:
        return rx_text_contains(node->flags, "i") ? ALONE
                                                  : of_alternatives(node->text, &(size_t){0}, 0);
    case RX_LARK_SUBSTRINGS:
        return ALONE;
    case RX_LARK_NAME:
        return of_name(j, node->text, depth + 1);
    case RX_LARK_SEQUENCE:
        return of_sequence(list);
    case RX_LARK_CHOICE:
        return of_choice(list);
    case RX_LARK_REPEAT:
        return of_repeat(list.worst, node->min, node->max);
    default:
        return CHARACTER;
    }
}

bool rx_lark_is_flat(rx_lark_reader *in, const rx_lark_document *document, const rx_lark_node *body,
                     rx_text_map *known) {
    return of_node(&(judge){in, document, known}, body, 0) != OTHER;
}
