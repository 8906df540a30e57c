#include "extract/python/parse.h"

#include "base/memory.h"
#include "extract/python/model.h"
#include "extract/python/uses.h"

static void release(void *parsed) {
    rx_py_module *m = parsed;
    rx_free(m->tokens.items);
    rx_free(m->statements.items);
}

rx_py_module *rx_py_module_of(rx_code_file *code) {
    if (code->parsed) {
        return code->parsed;
    }
    rx_py_module *m = RX_NEW(code->arena, rx_py_module);
    *m = (rx_py_module){.arena = code->arena,
                        .values = code->arena,
                        .code = code,
                        .source = code->text,
                        .tokens = rx_py_tokenize(code->arena, code->text)};
    if (code != code->base->current) {
        m->tokens.capacity = m->tokens.count;
        m->tokens.items = rx_realloc(m->tokens.items, m->tokens.count, sizeof *m->tokens.items);
    }
    m->is_nested = RX_NEW_ARRAY(m->arena, bool, m->tokens.capacity);
    rx_py_read_statements(m);
    if (code != code->base->current) {
        code->base->heap_bytes += m->tokens.count * sizeof *m->tokens.items +
                                  m->statements.capacity * sizeof *m->statements.items;
    }
    code->parsed = m;
    code->release = release;
    code->comments = m->tokens.comments.items;
    code->comment_count = m->tokens.comments.count;
    return m;
}

void rx_py_prepare_values(rx_py_module *m) {
    if (!m->changes.arena) {
        rx_py_find_uses(m);
        rx_py_find_models(m);
    }
}

bool rx_py_is_source(const char *path) {
    rx_text name = rx_text_of(path);
    return rx_text_ends_with(name, ".py") || rx_text_ends_with(name, ".pyw") ||
           rx_text_ends_with(name, ".ipynb");
}
