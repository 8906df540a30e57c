#include "extract/javascript/senders.h"

#include "extract/javascript/chain.h"

#define TOOL_KEYS "inputSchema input_schema parameters schema"

static const rx_zod_options as_mcp = {.is_input = true,
                                      .is_draft_7 = true,
                                      .drops_empty_options = true,
                                      .takes_input_of_pipes = true};
static const rx_zod_options as_ai_sdk = {
    .is_input = true, .is_draft_7 = true, .closes_objects = true, .inlines_reused = true};
static const rx_zod_options as_fastmcp = {.is_input = true, .is_draft_7 = true};
static const rx_zod_options as_langchain = {.takes_input_of_transforms = true,
                                            .overrides = RX_CLOSES_REQUIRED};
static const rx_zod_options as_openai = {
    .is_draft_7 = true, .is_strict = true, .inlines_reused = true};
static const rx_zod_options as_agents = {
    .is_draft_7 = true, .is_strict = true, .inlines_reused = true, .falls_back = true};

/* The first release of fastmcp that refuses other keys. */
#define STRICT_FASTMCP RX_RELEASE(4, 3, 2)

/* The first release of its converter that asks a type for its input, as Zod allows since 4.2. */
#define STANDARD_XSSCHEMA RX_RELEASE(0, 4, 0)

typedef struct {
    const char *names;
    const char
        *keys; /* under which its first argument has the schema; NULL if that is the schema */
    const rx_zod_options *options;
    bool is_tool;
} library_call;

/* `tool` and `registerTool` have several forms, and are told apart in code. */
static const library_call calls[] = {
    {"generateObject streamObject", "schema", &as_ai_sdk, false},
    {"zodResponseFormat zodTextFormat", NULL, &as_openai, false},
    {"zodFunction zodResponsesFunction", "parameters", &as_openai, true},
    {"withStructuredOutput", NULL, &as_langchain, false},
    {"zodSchema", NULL, &as_ai_sdk, false},
    {"DynamicStructuredTool", "schema", &as_langchain, true},
    {"addTool", "parameters", &as_fastmcp, true},
    {"tool dynamicTool", "inputSchema parameters", &as_ai_sdk, true},
    {"registerTool registerToolTask", "inputSchema", &as_mcp, true},
    {"object", "schema", &as_ai_sdk, false}, /* of Output */
};

static rx_text meaning_of(const rx_js_module *m, uint32_t token) {
    const rx_js_binding *binding = m->program.names.bindings[token];
    return rx_js_text(&m->tokens,
                      binding && binding->module && binding->original ? binding->original : token);
}

uint32_t rx_js_call_opener(const rx_js_tokens *tokens, uint32_t name) {
    bool is_wrapped = rx_js_is(tokens, name + 1, ")") && rx_js_is(tokens, name + 2, "(") &&
                      rx_js_is(tokens, tokens->items[name + 1].partner + 1, "0");
    return is_wrapped ? name + 2 : rx_js_step_at(tokens, name).arguments;
}

static const library_call *call_at(const rx_js_module *m, uint32_t token) {
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t opener = rx_js_at(tokens, token)->kind == RX_JS_NAME ||
                              rx_js_at(tokens, token)->kind == RX_JS_PROPERTY
                          ? rx_js_call_opener(tokens, token)
                          : 0;
    if (!opener || m->program.names.is_pattern[opener]) {
        return NULL;
    }
    rx_text name = meaning_of(m, token);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        if (rx_js_is_among(name, calls[i].names)) {
            return !rx_text_is(name, "object") || rx_js_is(tokens, token - 2, "Output") ? &calls[i]
                                                                                        : NULL;
        }
    }
    return NULL;
}

static bool is_tool_key(const rx_js_tokens *tokens, uint32_t token) {
    return rx_js_is_any(tokens, token + 1, ": , }") && rx_js_is_any(tokens, token - 1, "{ ,") &&
           rx_js_is_among(rx_js_word(tokens, token), TOOL_KEYS);
}

bool rx_js_may_send(const rx_js_module *module, uint32_t token) {
    rx_js_token_kind kind = rx_js_at(&module->tokens, token)->kind;
    return (kind == RX_JS_NAME || kind == RX_JS_PROPERTY || kind == RX_JS_STRING) &&
           rx_js_text(&module->tokens, token).length >= strlen("tool") &&
           (is_tool_key(&module->tokens, token) || call_at(module, token));
}

uint32_t rx_js_name_before(const rx_js_module *module, uint32_t start) {
    const rx_js_tokens *tokens = &module->tokens;
    start -= rx_js_is(tokens, start - 1, "new");
    rx_js_token_kind kind = rx_js_at(tokens, start - 2)->kind;
    bool is_named = rx_js_is(tokens, start - 1, "=") ? kind == RX_JS_NAME || kind == RX_JS_PROPERTY
                                                     : rx_js_is(tokens, start - 1, ":") &&
                                                           rx_js_is_any(tokens, start - 3, "{ ,");
    return module->variables[start] ? module->variables[start] : is_named ? start - 2 : 0;
}

static rx_js_term *value_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t start) {
    return rx_js_evaluate(e, scope, rx_js_expression(&scope.module->program, start));
}

static void take_expression(rx_js_evaluator *e, rx_js_scope scope, uint32_t start,
                            rx_js_sender *found) {
    found->schema = value_at(e, scope, start);
    found->module = scope.module;
    found->written = rx_js_expression(&scope.module->program, start);
}

static void take_name(rx_js_sender *found, const rx_js_term *name, uint32_t token) {
    if (rx_js_scalar_of(name, RX_VALUE_STRING)) {
        found->name = name->scalar->text;
        found->name_token = token;
    }
}

/* Takes the schema, and a tool's name, from an object of options. */
static void take_config(rx_js_evaluator *e, rx_js_scope scope, uint32_t start, const char *keys,
                        rx_js_sender *found) {
    rx_js_term *config = value_at(e, scope, start);
    found->schema =
        config->kind != RX_TERM_OBJECT || config->is_open ? rx_js_unknown(e, config->place) : NULL;
    found->config = config->scope.module == scope.module ? config->token : 0;
    for (size_t i = 0;
         config->kind == RX_TERM_OBJECT && i < config->members.count && rx_js_can_spend(e, 1);
         i++) {
        rx_js_member *member = config->members.items[i];
        if (rx_js_is_among(member->key->text, keys)) {
            found->schema = rx_js_member_value(e, member);
            found->module = member->scope.module;
            found->written = member->range;
        } else if (found->is_tool && !found->name.length &&
                   rx_js_is_among(member->key->text, "name id")) {
            take_name(found, rx_js_member_value(e, member),
                      member->scope.module == scope.module ? member->range.start : 0);
        }
    }
}

static unsigned release_of(const rx_js_module *m, const char *package) {
    return rx_js_package_release(m->code->base, m->code->path, package);
}

/* The second generation of MCP's SDK takes any type, and writes the latest draft. */
static void use_mcp(const rx_js_module *m, rx_js_sender *found) {
    bool is_second = !m->names_mcp_sdk && release_of(m, "@modelcontextprotocol/server");
    found->options = as_mcp;
    found->options.is_draft_7 = !is_second;
    found->needs_object = !is_second;
}

/* tool(name, description?, shape?, annotations?, handler) */
static bool take_positional(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener,
                            rx_js_sender *found) {
    const rx_js_tokens *tokens = &scope.module->tokens;
    uint32_t closer = tokens->items[opener].partner;
    uint32_t at = tokens->items[opener + 1].stop + 1;
    use_mcp(scope.module, found);
    take_name(found, value_at(e, scope, opener + 1), opener + 1);
    for (size_t i = 0; i < 2 && at < closer && tokens->items[at].stop + 1 < closer; i++) {
        const rx_js_term *value = value_at(e, scope, at);
        bool is_shape = value->kind == RX_TERM_TYPE || rx_zod_first_field(e, value);
        bool is_annotations =
            value->kind == RX_TERM_OBJECT && value->members.count && !is_shape &&
            rx_js_member_value(e, value->members.items[0])->kind == RX_TERM_SCALAR;
        if (value->kind != RX_TERM_SCALAR && !is_annotations && !rx_js_is(tokens, at, "`")) {
            take_expression(e, scope, at, found);
        }
        if (is_shape) {
            return true;
        }
        at = tokens->items[at].stop + 1;
    }
    return scope.module->names_mcp || found->name.length;
}

static bool take_tool(rx_js_evaluator *e, rx_js_scope scope, uint32_t token, uint32_t opener,
                      rx_js_sender *found) {
    const rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    const rx_js_binding *binding = m->program.names.bindings[rx_js_root_of(tokens, token)];
    rx_text package =
        binding && binding->module ? rx_js_word(tokens, binding->module) : rx_text_of("");
    uint32_t second = tokens->items[opener + 1].stop + 1;
    if (second >= tokens->items[opener].partner) {
        take_config(e, scope, opener + 1, "inputSchema parameters", found);
        const rx_draft *strict = rx_js_scalar_of(
            rx_js_get(e, value_at(e, scope, opener + 1), "strict"), RX_VALUE_BOOLEAN);
        if (rx_text_starts_with(package, "@openai/agents") &&
            !(strict && *strict->text.data == 'f')) {
            found->options = as_agents;
        }
        return found->module || (found->schema && package.length);
    }
    if (rx_text_contains(package, "langchain") ||
        value_at(e, scope, opener + 1)->kind == RX_TERM_FUNCTION) {
        found->options = as_langchain;
        take_config(e, scope, second, "schema", found);
        return found->schema;
    }
    return take_positional(e, scope, opener, found);
}

static bool take_listed(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener,
                        const library_call *call, rx_js_sender *found) {
    if (!call->keys) {
        take_expression(e, scope, opener + 1, found);
        return true;
    }
    take_config(e, scope, opener + 1, call->keys, found);
    if (call->options == &as_fastmcp) {
        bool is_strict = release_of(scope.module, "fastmcp") >= STRICT_FASTMCP;
        unsigned converter = release_of(scope.module, "xsschema");
        unsigned zod = release_of(scope.module, "zod");
        if ((converter && converter < STANDARD_XSSCHEMA) || (zod && zod < RX_RELEASE(4, 2, 0))) {
            found->options = (rx_zod_options){0};
        }
        found->options.overrides = is_strict ? RX_CLOSES_PROPERTIES : RX_CLOSES_NONE;
        return found->module || found->name.length;
    }
    return found->schema;
}

bool rx_js_sending_call(rx_js_evaluator *e, rx_js_scope scope, uint32_t token,
                        rx_js_sender *found) {
    const rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    const library_call *call = call_at(m, token);
    uint32_t opener = call ? rx_js_call_opener(tokens, token) : 0;
    if (!opener || tokens->items[opener].partner == opener + 1) {
        return false;
    }
    uint32_t root = rx_js_is(tokens, token + 1, ")") ? tokens->items[token + 1].partner
                                                     : rx_js_root_of(tokens, token);
    uint32_t second = tokens->items[opener + 1].stop + 1;
    *found = (rx_js_sender){.options = *call->options,
                            .name = rx_text_of(""),
                            .is_tool = call->is_tool,
                            .is_sure = true,
                            .extent = {root, rx_js_after(tokens, opener)}};
    bool is_found = false;
    if (rx_js_is_among(meaning_of(m, token), "tool dynamicTool")) {
        is_found = take_tool(e, scope, token, opener, found);
    } else if (call->options != &as_mcp) {
        is_found = take_listed(e, scope, opener, call, found);
    } else if (second < tokens->items[opener].partner) {
        use_mcp(m, found);
        take_name(found, value_at(e, scope, opener + 1), opener + 1);
        take_config(e, scope, second, call->keys, found);
        is_found = found->module || found->name.length;
    }
    if (found->is_tool && !found->name.length && rx_js_name_before(m, root)) {
        found->name_token = rx_js_name_before(m, root);
        found->name = rx_js_word(tokens, found->name_token);
    }
    return is_found;
}

bool rx_js_sending_member(rx_js_evaluator *e, rx_js_scope scope, uint32_t token,
                          rx_js_sender *found) {
    const rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t opener = m->openers[token];
    if (!is_tool_key(tokens, token) || !rx_js_is(tokens, opener, "{") ||
        m->program.names.is_pattern[opener]) {
        return false;
    }
    uint32_t name = rx_js_key_in(m, opener, "name toolName id");
    bool is_described = rx_js_key_in(m, opener, "description");
    bool is_of_input = rx_text_starts_with(rx_js_word(tokens, token), "input");
    if (!is_of_input && (rx_text_is(rx_js_word(tokens, token), "schema")
                             ? !name || !is_described || rx_js_key_in(m, opener, "strict type") ||
                                   rx_js_is_any(tokens, opener - 2, "json_schema jsonSchema")
                             : !name && !is_described)) {
        return false;
    }
    *found = (rx_js_sender){.name = rx_text_of(""),
                            .is_tool = true,
                            .config = opener,
                            .extent = {opener, rx_js_after(tokens, opener)}};
    take_expression(e, scope, token + (rx_js_is(tokens, token + 1, ":") ? 2 : 0), found);
    found->options = as_mcp;
    found->is_sure = found->schema->kind == RX_TERM_EXPORTED;
    if (name) {
        name += rx_js_is(tokens, name + 1, ":") ? 2 : 0;
        take_name(found, value_at(e, scope, name), name);
    }
    if (!found->name.length && rx_js_name_before(m, opener)) {
        found->name_token = rx_js_name_before(m, opener);
        found->name = rx_js_word(tokens, found->name_token);
    }
    return true;
}
