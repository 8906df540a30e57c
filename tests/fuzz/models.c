/* Pydantic and Zod models across the files of a project, notebooks and components among them. An
 * input is a choice and some files, each after a line "@NAME"; the first is the one that is read.
 */
#include "extract/dispatch/embedded_code.h"
#include "extract/dispatch/file.h"
#include "extract/dispatch/reach.h"
#include "fuzz/support/checking.h"

#define ROOT "/project"

typedef struct {
    rx_text_map files; /* by path */
    rx_paths paths;    /* of the source files */
} project;

static bool load(void *context, rx_arena *arena, rx_code_file *into) {
    const rx_source_file *file =
        rx_text_map_get(&((project *)context)->files, rx_text_of(into->path));
    into->file = file ? rx_program_file(arena, file) : NULL;
    if (into->file) {
        into->text = rx_code_text(arena, into->file);
        into->allows_jsx = rx_code_allows_jsx(into->file);
    }
    return into->file;
}

static bool list(void *context, rx_arena *arena, rx_paths *paths) {
    (void)arena;
    *paths = ((project *)context)->paths;
    return true;
}

static const char *python_version(void *context, const char *path, const char *package) {
    (void)context, (void)path, (void)package;
    return NULL;
}

static project split_files(rx_arena *arena, rx_text input) {
    project found = {0};
    while (rx_text_starts_with(input, "@")) {
        rx_text line = fuzz_take_line(&input);
        rx_text name = rx_text_slice(line, 1, line.length);
        const char *path = rx_format(arena, ROOT "/%.*s", RX_TEXT_ARGS(name));
        /* A decorator has no dot after one letter. */
        size_t end = 0;
        while (end < input.length &&
               !(input.data[end] == '@' && rx_byte_at(input, end + 2) == '.')) {
            end++;
        }
        const rx_source_file *file = fuzz_file(arena, path, rx_text_slice(input, 0, end));
        if (file && rx_text_map_put(arena, &found.files, rx_text_of(path), (void *)file) &&
            rx_is_code_file(path)) {
            RX_PUSH(arena, found.paths, path);
        }
        input = rx_text_slice(input, end, input.length);
    }
    return found;
}

static void check_model(const rx_model_schema *model) {
    for (size_t i = 0; i < model->origin_count; i++) {
        rx_value_origin origin = model->origins[i];
        REQUIRE(!origin.file || fuzz_is_inside(origin.span, rx_source_file_text(origin.file)),
                "a value of a model comes from outside %s", rx_source_file_name(origin.file));
    }
}

void fuzz_models(rx_arena *arena, rx_text input) {
    rx_check_options options =
        fuzz_options(arena, RX_NAMES("guidance", "openai", "anthropic", "gemini", "vllm/auto"),
                     fuzz_take_choice(&input));
    project files = split_files(arena, input);
    if (!files.paths.count) {
        return;
    }
    const char *path = files.paths.items[0];
    rx_code_base base = {.root = ROOT,
                         .context = &files,
                         .load = load,
                         .list = list,
                         .python_version = python_version,
                         .follows_uses = true};
    rx_input read;
    rx_extract(&read, rx_text_map_get(&files.files, rx_text_of(path)),
               &(rx_extract_options){.finder = options.finder, .base = &base, .path = path});
    rx_reach reach = {.base = &base, .path = path, .file = read.file};
    for (size_t i = 0; i < read.items.count; i++) {
        const rx_constraint *constraint = read.items.items[i].constraint;
        if (constraint->made && !read.items.items[i].entry) {
            check_model(constraint->made);
            rx_reaches_llm(&reach, constraint->span.start);
        }
    }
    fuzz_check_input(&read, options);
    rx_input_free(&read);
    rx_code_base_free(&base);
}
