/* The commands of the program, one after another on a project of one file. An input is three
 * choices and that file. None of these commands starts a program or contacts a server. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "document/document.h"
#include "fuzz/support/harness.h"

enum { MOST_WORDS = 16, CLEAN = 0, TROUBLE = 2 };

/* build.mk gives `main` this name. */
int rxcompat_main(int argc, char **argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    int status;
    rx_text output, errors;
} ending;

/* The program closes its standard output. */
static ending run(rx_arena *arena, const char *const *words) {
    char *argv[MOST_WORDS] = {"rxcompat"};
    int argc = 1;
    for (; words[argc - 1]; argc++) {
        argv[argc] = (char *)words[argc - 1];
    }
    FILE *const own[] = {stdout, stderr};
    char *printed[2] = {0};
    size_t lengths[2] = {0};
    stdout = open_memstream(&printed[0], &lengths[0]);
    stderr = open_memstream(&printed[1], &lengths[1]);
    optind = 0; /* getopt starts afresh */
    int status = rxcompat_main(argc, argv);
    (void)fclose(stderr);
    stdout = own[0];
    stderr = own[1];
    ending end = {status, rx_text_copy(arena, (rx_text){printed[0], lengths[0]}),
                  rx_text_copy(arena, (rx_text){printed[1], lengths[1]})};
    free(printed[0]);
    free(printed[1]);
    REQUIRE(status != TROUBLE || end.errors.length, "%s fails in silence", words[0]);
    return end;
}

#define RUN(...) run(arena, RX_NAMES(__VA_ARGS__))

static void require_json(rx_arena *arena, ending end) {
    REQUIRE(end.status == TROUBLE || !rx_read_strict_json(arena, end.output).error,
            "this is no JSON:\n%s", end.output.data);
}

static void try_formats(rx_arena *arena, const char *name, const char *to, unsigned choice) {
    ending json = RUN("check", name, to, "--format", choice & 1 ? "json" : "sarif");
    require_json(arena, json);
    const char *format = fuzz_pick(RX_NAMES("text", "concise", "github"), choice / 2);
    REQUIRE(RUN("check", name, to, "--format", format).status == json.status,
            "the format changes the status");
    RUN("audit", name, to, "--format",
        fuzz_pick(RX_NAMES("text", "csv", "markdown", "html"), choice));
}

static void try_lock(rx_arena *arena, const char *name, const char *to) {
    if (RUN("lock", name, to).status != CLEAN) {
        return;
    }
    ending check = RUN("check", name);
    REQUIRE(check.status == CLEAN || rx_text_contains(check.output, "-ignore]"),
            "a fresh lock does not hold this:\n%s%s", check.output.data, check.errors.data);
    RUN("decide", "ignored-keyword,ungrouped-alternation", "--as=narrows", "--reason=a: #b");
    ending drift = RUN("lock", "--check");
    REQUIRE(drift.status == CLEAN, "a fresh lock has drifted:\n%s%s", drift.output.data,
            drift.errors.data);
}

static void try_fix(rx_arena *arena, const char *name, const char *to, unsigned choice) {
    if (RUN("fix", name, to, choice & 1 ? "--narrow" : "--notes").status != TROUBLE) {
        ending after = RUN("extract", name);
        REQUIRE(after.status != TROUBLE, "the fixed file is not read:\n%s", after.errors.data);
    }
}

/* A repository of its own, so that no configuration or lock around it counts. */
static void enter_directory(void) {
    REQUIRE(chdir(fuzz_directory()) == 0 && mkdir(".git", S_IRWXU) == 0, "cannot make a project");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rx_text input = {(const char *)data, size};
    unsigned choice = fuzz_take_choice(&input);
    const char *to = fuzz_pick(RX_NAMES("--to=outlines", "--to=guidance", "--to=vllm/auto",
                                        "--to=llama.cpp", "--to=openai"),
                               fuzz_take_choice(&input));
    const char *name =
        fuzz_pick(RX_NAMES("a.json", "a.yaml", "a.py", "a.ts", "a.lark"), fuzz_take_choice(&input));
    char *outer = getcwd(NULL, 0);
    rx_arena arena = {0};
    fuzz_store(name, input);
    enter_directory();
    switch (choice % 5) {
    case 0:
        try_formats(&arena, name, to, choice / 5);
        break;
    case 1:
        try_lock(&arena, name, to);
        break;
    case 2:
        try_fix(&arena, name, to, choice / 5);
        break;
    case 3:
        require_json(&arena, run(&arena, RX_NAMES("adapt", name, to, "--format=json")));
        require_json(&arena,
                     run(&arena, RX_NAMES("compare", "--schemas", name, name, "--format=json")));
        break;
    default:
        require_json(&arena, run(&arena, RX_NAMES("match", name, to, "--format=json")));
        run(&arena, RX_NAMES("init"));
    }
    for (const char *const *made = RX_NAMES("rxcompat.lock", ".rxcompat.yaml", ".git"); *made;
         made++) {
        (void)remove(*made);
    }
    REQUIRE(outer && chdir(outer) == 0, "cannot go back");
    free(outer);
    rx_arena_free(&arena);
    return 0;
}
