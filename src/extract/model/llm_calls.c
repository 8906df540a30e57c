#include "extract/model/llm_calls.h"

#include "extract/model/words.h"

typedef struct {
    const char *word; /* by which files are selected */
    const char *code;
} sign;

static const sign signs[] = {
    {"completions", "completions.create("},
    {"completions", "completions.parse("},
    {"completions", "completions.stream("},
    {"completions", "/chat/completions"},
    {"responses", "responses.create("},
    {"responses", "responses.parse("},
    {"responses", "responses.stream("},
    {"Anthropic", "messages.create("},
    {"Anthropic", "messages.parse("},
    {"AsyncAnthropic", "messages.create("},
    {"generate_content", ".generate_content("},
    {"generateContent", ".generateContent("},
    {"litellm", "completion("},
    {"ollama", "chat("},
    {"ollama", "generate("},
    {"llama_cpp", "create_chat_completion("},
    {"outlines", "outlines.from_"},
    {"outlines", "generate.json("},
    {"instructor", "instructor.from_"},
    {"StructuredOutputsParams", "StructuredOutputsParams("},
    {"GuidedDecodingParams", "GuidedDecodingParams("},
    {"with_structured_output", ".with_structured_output("},
    {"withStructuredOutput", ".withStructuredOutput("},
    {"bind_tools", ".bind_tools("},
    {"bindTools", ".bindTools("},
    {"pydantic_ai", "Agent("},
    {"Runner", "Runner.run"},
    {"function_tool", "@function_tool"},
    {"langchain", "@tool"},
    {"langchain_core", "@tool"},
    {"generateObject", "generateObject("},
    {"streamObject", "streamObject("},
    {"generateText", "generateText("},
    {"streamText", "streamText("},
    {"zodResponseFormat", "zodResponseFormat("},
    {"zodTextFormat", "zodTextFormat("},
    {"FastMCP", "FastMCP("},
    {"MCPServer", "MCPServer("},
    {"McpServer", "new McpServer("},
    {"McpServer", ".McpServer("},
    {"registerTool", ".registerTool("},
    {"addTool", ".addTool("},
    {"langchain", "new DynamicStructuredTool("},
    {"langchain", "tool("},
    {"agents", "new Agent("},
    {"ToolLoopAgent", "new ToolLoopAgent("},
    {"generateObject", ".generateObject)("},
    {"generateText", ".generateText)("},
    {"streamText", ".streamText)("},
    {"ListToolsRequestSchema", ".ListToolsRequestSchema,"},
    {"list_tools", ".list_tools()"},
    {"ListToolsRequestSchema", "(ListToolsRequestSchema"},
};

static bool is_in_comment(rx_text text, size_t offset) {
    size_t start = offset;
    while (start && text.data[start - 1] != '\n' && offset - start < UINT8_MAX) {
        start--;
    }
    rx_text before = rx_text_slice(text, rx_text_skip(text, start, " \t"), offset);
    return rx_byte_is_among(rx_byte_at(before, 0), "#*>") || rx_text_starts_with(before, "/") ||
           rx_text_contains(before, " # ") || rx_text_contains(before, " // ");
}

static bool has_code(rx_text text, const char *code) {
    for (size_t at = 0; at < text.length; at++) {
        at += rx_text_find(rx_text_slice(text, at, text.length), code);
        if (at < text.length && !is_in_comment(text, at)) {
            return true;
        }
    }
    return false;
}

static bool shows(rx_code_base *base, const sign *wanted) {
    rx_arena arena = {0};
    rx_paths paths = rx_files_with_word(base, &arena, rx_text_of(wanted->word));
    bool is_shown = false;
    for (size_t i = 0; !is_shown && i < paths.count; i++) {
        rx_arena scratch = {0};
        rx_code_file code = rx_code_base_peek(base, &scratch, paths.items[i]);
        is_shown = code.file && has_code(code.text, wanted->code);
        rx_arena_free(&scratch);
    }
    rx_arena_free(&arena);
    return is_shown;
}

static void *find_llm_call(rx_code_base *base, rx_arena *arena) {
    bool *is_shown = RX_NEW(arena, bool);
    for (size_t i = 0; !*is_shown && i < sizeof signs / sizeof *signs; i++) {
        *is_shown = shows(base, &signs[i]);
    }
    return is_shown;
}

bool rx_shows_llm_call(rx_code_base *base) {
    rx_index_words(base);
    return *(const bool *)rx_project_fact(base, "shows an LLM call", find_llm_call);
}
