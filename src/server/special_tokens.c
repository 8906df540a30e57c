/* Finds patterns that let a model emit a control token in place of its text. */
#include "regex/analysis/model.h"
#include "regex/syntax/symbols.h"
#include "server/route.h"

static const rx_term *texts_holding(rx_pool *pool, const char *token) {
    const rx_term *anything = rx_term_repeat(pool, pool->any, 0, RX_UNBOUNDED, RX_ANY_ORDER);
    rx_symbols symbols = {0};
    rx_symbols_add_inserted(&pool->arena, &symbols, rx_text_of(token), (rx_span){0, 0});
    const rx_term *term = anything;
    for (size_t i = symbols.count; i-- > 0;) {
        term = rx_term_cat(pool, rx_term_character(pool, symbols.items[i].code_point), term);
    }
    return rx_term_cat(pool, anything, term);
}

static const char *spelled_token(rx_pool *pool, const rx_query *query, const rx_dialect *backend) {
    const rx_strings *tokens = &backend->hosting->server->special_tokens;
    rx_model model = rx_model_of(pool, backend, query->context, query->pattern);
    if (model.status != RX_MODEL_ENFORCED || model.language.opaque) {
        return NULL;
    }
    for (size_t i = 0; i < tokens->count; i++) {
        const rx_term *holding = texts_holding(pool, tokens->items[i]);
        if (rx_holds_any(pool, rx_term_and(pool, model.language.values.likely, holding)) ==
            RX_FOUND) {
            return tokens->items[i];
        }
    }
    return NULL;
}

bool rx_spells_special_token(rx_arena *arena, const rx_query *query, const rx_dialect *backend,
                             rx_deployment deployment, rx_finding *finding) {
    backend = rx_first_choice(backend, deployment);
    if (!backend->hosting ||
        !rx_has_member(backend->hosting->hosted->blind_tokenizers, deployment.tokenizer)) {
        return false;
    }
    rx_pool pool;
    rx_pool_init(&pool);
    const char *token = spelled_token(&pool, query, backend);
    rx_pool_free(&pool);
    if (token) {
        const rx_rule *rule = rx_rule_at(RX_RULE_SPECIAL_TOKEN);
        *finding = (rx_finding){
            .rule = rule,
            .severity = RX_SEVERITY_WARNING,
            .span = {0, (uint32_t)query->pattern.length},
            .message = rx_format(arena, "%s can emit the special token %s here",
                                 backend->info.title, token),
            .reason = rx_format(arena, "this can spell %s, which %s is not told is special", token,
                                backend->info.name),
            .help = rule->help};
    }
    return token != NULL;
}
