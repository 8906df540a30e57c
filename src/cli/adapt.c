/* Prints one input as the targets can enforce it, and what that cost. */
#include "adapt/adapt.h"

#include <sys/stat.h>

#include "cli/console.h"
#include "cli/run.h"
#include "extract/dispatch/file.h"
#include "project/edit/edit.h"
#include "project/edit/tree_edits.h"
#include "report/adaptation.h"

static void print_adaptation(const rx_source_file *file, const rx_adaptation *adaptation) {
    rx_buffer out = {0};
    rx_arena scratch = {0};
    rx_tree_edits made =
        adaptation->changes.count
            ? rx_edits_for_tree(&scratch, file, adaptation->input, adaptation->adapted)
            : (rx_tree_edits){0};
    if (!made.obstacles.count) {
        rx_print_verbatim(rx_apply_edits(&scratch, file, made.edits));
    } else {
        rx_write_tree(&out, adaptation->adapted, RX_TREE_INDENTED);
        rx_buffer_add_byte(&out, '\n');
        rx_print_verbatim(rx_buffer_text(&out));
    }
    rx_arena_free(&scratch);
    rx_buffer_free(&out);
    rx_show_adaptation(&out, rx_stderr_has_color(), adaptation);
    rx_print_stderr(&out);
    rx_buffer_free(&out);
}

static rx_exit_status adapt_file(const rx_options *options, rx_project_file *file) {
    if (file->input.errors.count) {
        return RX_EXIT_TROUBLE;
    }
    if (!file->input.file) {
        rx_print_input_error(&file->input.skipped);
        return RX_EXIT_TROUBLE;
    }
    /* It is read again, and may be large. */
    const rx_source_file *source = file->input.file;
    rx_input_free(&file->input);
    file->input = (rx_input){.file = source};
    rx_checker checker = rx_checker_for(file);
    rx_adaptation adaptation =
        rx_adapt(&file->arena, file->input.file,
                 &(rx_adapt_options){
                     .check = checker.options, .cache = checker.cache, .narrows = options->narrow});
    rx_checker_free(&checker);
    if (adaptation.error.cause) {
        rx_print_input_error(&adaptation.error);
        return RX_EXIT_TROUBLE;
    }
    if (options->format == RX_FORMAT_JSON) {
        rx_buffer out = {0};
        rx_write_adaptation(&out, &adaptation);
        rx_buffer_add_byte(&out, '\n');
        rx_print(&out);
        rx_buffer_free(&out);
    } else {
        print_adaptation(file->input.file, &adaptation);
    }
    return adaptation.unenforced.count ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}

static bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static rx_exit_status run_adapt(rx_arena *arena, const rx_options *options) {
    const char *path =
        options->project.operands.count ? options->project.operands.items[0].text : NULL;
    if (!path || is_directory(path) || rx_is_code_file(path)) {
        return rx_print_usage_error(
            &rx_adapt_command,
            path && rx_is_code_file(path)
                ? "give JSON or YAML; 'rxcompat extract' prints the schemas of source code"
                : "give one file, or - for standard input");
    }
    rx_run run;
    if (!rx_run_open(&run, arena, &rx_adapt_command, options, RX_LOCK_UNUSED)) {
        return RX_EXIT_TROUBLE;
    }
    rx_exit_status status = RX_EXIT_TROUBLE;
    for (rx_project_file *file; (file = rx_run_next_file(&run));) {
        status = adapt_file(options, file);
    }
    rx_run_finish(&run);
    return rx_run_has_errors(&run) ? RX_EXIT_TROUBLE : status;
}

const rx_command rx_adapt_command = {
    .name = "adapt",
    .operands = "FILE|-",
    .summary = "print a schema, tool list or request as the targets can enforce it",
    .description =
        "Rewrites what the targets would refuse, ignore or misread, and prints the result. Exact "
        "rewrites come first; with --narrow, one may refuse some valid documents. What is left is "
        "dropped, and listed on standard error as the checks that the application must still make. "
        "The exit status is 0 if the targets enforce all of it, 1 if checks are left, and 2 for "
        "bad usage or bad input.",
    .examples = "  rxcompat adapt --to xgrammar schemas/size.json > adapted.json\n"
                "  rxcompat adapt --narrow --to llama.cpp --format json - < schemas/size.json\n",
    .options = RX_OPTIONS(RX_OPTION_ADAPT_NARROW, RX_OPTION_TO, RX_OPTION_FROM, RX_OPTION_FORMAT,
                          RX_OPTION_COLOR, RX_OPTION_DIALECT_DIR, RX_OPTION_PINS,
                          RX_OPTION_AUTO_POLICY, RX_OPTION_TOKENIZER, RX_OPTION_TOOL_PARSER,
                          RX_OPTION_STRICT_LEVEL, RX_OPTION_SERVER_OPTION, RX_OPTION_SDK,
                          RX_OPTION_STDIN_FILENAME, RX_CONFIG_OPTIONS, RX_OPTION_HELP),
    .most_operands = 1,
    .run = run_adapt,
};
