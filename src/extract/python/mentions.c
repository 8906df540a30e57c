#include "extract/python/mentions.h"

#include "extract/model/words.h"

enum { LONGEST_QUOTED_NAME = 300, TOKENS_PER_BUCKET = 4 };

typedef struct {
    uint32_t hash, token;
    uint32_t older; /* in its bucket, counting from 1 */
} mention;

typedef struct rx_py_mentions {
    uint32_t *latest, *enclosing;
    size_t mask;
    RX_VECTOR(mention) all;
} mentions;

static uint32_t own_tokens(const rx_py_module *m) {
    return m->statements.count ? m->statements.items[m->statements.count - 1].range.end : 0;
}

static void add(rx_py_module *m, rx_text word, uint32_t token) {
    mentions *index = m->mentions;
    uint32_t hash = rx_text_hash(word);
    RX_PUSH(m->arena, index->all, (mention){hash, token, index->latest[hash & index->mask]});
    index->latest[hash & index->mask] = (uint32_t)index->all.count;
}

/* Prose has words with nothing but spaces between them. */
static bool may_name_code(rx_text text) {
    size_t at = 0;
    bool may = text.length <= LONGEST_QUOTED_NAME;
    for (size_t end = 0; may && rx_next_word(text, &at).length; end = at) {
        size_t next = rx_text_skip(text, end, " ");
        may = !end || rx_byte_is_among(text.data[next], ".,:|[]()='\"");
    }
    return may;
}

/* As in "User: hello" and "/login". The word ends at `end`. */
static bool is_label_or_path(rx_text text, rx_text word, size_t end) {
    return (rx_byte_at(text, end) == ':' &&
            (end + 1 == text.length || text.data[end + 1] == ' ')) ||
           (word.data > text.data && word.data[-1] == '/');
}

static const mentions *index_of(rx_py_module *m) {
    if (m->mentions) {
        return m->mentions;
    }
    uint32_t count = own_tokens(m);
    size_t buckets = 1;
    while (buckets * TOKENS_PER_BUCKET < count) {
        buckets *= 2;
    }
    mentions *index = m->mentions = RX_NEW(m->arena, mentions);
    index->latest = RX_NEW_ARRAY(m->arena, uint32_t, buckets);
    index->enclosing = RX_NEW_ARRAY(m->arena, uint32_t, count + 1);
    index->mask = buckets - 1;
    for (uint32_t at = 0, open = UINT32_MAX; at < count; at++) {
        rx_py_token_kind kind = m->tokens.items[at].kind;
        open = kind == RX_PY_CLOSE && open != UINT32_MAX ? index->enclosing[open] : open;
        index->enclosing[at] = open;
        open = kind == RX_PY_OPEN ? at : open;
        if (kind == RX_PY_NAME) {
            add(m, rx_py_text(m, at), at);
        } else if (kind == RX_PY_STRING && may_name_code(rx_py_word(m, at))) {
            size_t next = 0;
            for (rx_text word; (word = rx_next_word(rx_py_word(m, at), &next)).length;) {
                if (!is_label_or_path(rx_py_word(m, at), word, next)) {
                    add(m, word, at);
                }
            }
        }
    }
    return index;
}

rx_py_token_list rx_py_mentions_of(rx_arena *arena, rx_py_module *m, rx_text word) {
    const mentions *index = index_of(m);
    uint32_t hash = rx_text_hash(word);
    rx_py_token_list found = {0};
    for (uint32_t at = index->latest[hash & index->mask]; at; at = index->all.items[at - 1].older) {
        mention next = index->all.items[at - 1];
        if (next.hash == hash && (rx_py_is_kind(m, next.token, RX_PY_STRING) ||
                                  rx_text_equal(rx_py_text(m, next.token), word))) {
            RX_PUSH(arena, found, next.token);
        }
    }
    return found;
}

bool rx_py_mentions(rx_py_module *m, const char *name) {
    const mentions *index = index_of(m);
    uint32_t at = index->latest[rx_text_hash(rx_text_of(name)) & index->mask];
    while (at && !rx_py_is(m, index->all.items[at - 1].token, name)) {
        at = index->all.items[at - 1].older;
    }
    return at != 0;
}

uint32_t rx_py_enclosing(rx_py_module *m, uint32_t token) {
    return token < own_tokens(m) ? index_of(m)->enclosing[token] : UINT32_MAX;
}

const rx_py_statement *rx_py_statement_at(const rx_py_module *m, uint32_t token) {
    size_t low = 0;
    for (size_t high = m->statements.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (m->statements.items[middle].range.end <= token) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < m->statements.count && m->statements.items[low].range.start <= token
               ? &m->statements.items[low]
               : NULL;
}

uint32_t rx_py_token_at(const rx_py_module *m, size_t offset) {
    uint32_t low = 0;
    for (uint32_t high = own_tokens(m); high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(m->tokens.items[middle].span.start <= offset ? &low : &high) = middle;
    }
    return low;
}
