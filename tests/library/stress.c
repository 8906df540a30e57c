/* Runs the example of rxcompat(3) where it is hard to, and prints what it printed.
 * usage: stress threads|memory|answers|stack|locale SCHEMA [REQUEST]
 * For `answers` both are schemas, or both patterns: the first is adapted, and the two compared. */
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8, ROUNDS = 5, SMALL_STACK = 64 * 1024, OUTPUT_BYTES = 64 * 1024 };

typedef struct {
    char text[OUTPUT_BYTES];
    FILE *stream;
} output;

static output printed;
static const char *schema_text, *request_text;
static char expected[OUTPUT_BYTES];

static void show(const char *text) {
    fputs(text, stdout);
}

#undef stdout
#define stdout printed.stream
#define main example_main
#include "example.c"
#undef main

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "stress: %s\n", what);
        exit(1);
    }
}

static void open_output(output *out) {
    out->stream = fmemopen(out->text, sizeof out->text, "w");
    require(out->stream && setvbuf(out->stream, NULL, _IONBF, 0) == 0, "cannot open a stream");
}

static const char *finish(output *out) {
    fputc('\0', out->stream);
    rewind(out->stream);
    return out->text;
}

static void *run_example(void *unused) {
    example_main(2, (char *[]){"example", (char *)schema_text, NULL});
    finish(&printed);
    return unused;
}

static rxc_context *shared;

static void print_answer(rxc_status status, rxc_answer *answer, char *message, FILE *out) {
    require((status == RXC_OK) == (answer != NULL), "an answer and its status disagree");
    if (answer) {
        fprintf(out, "%s\n%s", rxc_answer_json(answer), rxc_answer_text(answer));
    } else {
        complain(message, out);
    }
    rxc_answer_free(answer);
}

static void adapt(rxc_input input, const char *text, FILE *out) {
    rxc_answer *answer = NULL;
    char *message = NULL;
    rxc_status status = rxc_adapt(shared, input, text, strlen(text), &answer, &message);
    print_answer(status, answer, message, out);
}

static void *check_often(void *out) {
    open_output(out);
    for (int i = 0; i < ROUNDS; i++) {
        check(shared, schema_text, ((output *)out)->stream);
        require(strcmp(finish(out), expected) == 0, "a thread got another result");
        rxc_report *report = NULL;
        require(rxc_check(shared, RXC_REQUEST, request_text, strlen(request_text), &report, NULL) ==
                    RXC_OK,
                "a thread could not check the request");
        rxc_report_free(report);
        adapt(RXC_SCHEMA, schema_text, ((output *)out)->stream);
        require(*finish(out) == '{', "a thread could not adapt the schema");
    }
    fclose(((output *)out)->stream);
    return NULL;
}

static void open_shared(void) {
    require(rxc_context_new((const char *[]){"to", "vllm/auto,outlines", NULL}, &shared, NULL) ==
                RXC_OK,
            "no context");
}

static void run_on_threads(void) {
    static output outputs[THREADS];
    pthread_t threads[THREADS];
    open_shared();
    for (int i = 0; i < THREADS; i++) {
        require(!pthread_create(&threads[i], NULL, check_often, &outputs[i]), "no thread");
    }
    run_example(NULL);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    rxc_context_free(shared);
}

static void run_on_small_stack(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    /* Some processors allow no stack that small. */
    for (size_t size = SMALL_STACK; pthread_attr_setstacksize(&attributes, size) != 0;) {
        size *= 2;
    }
    require(!pthread_create(&thread, &attributes, run_example, NULL), "no thread");
    pthread_join(thread, NULL);
}

static void run_in_locale(void) {
    require(setlocale(LC_ALL, "") && *localeconv()->decimal_point == ',', "no decimal comma");
    run_example(NULL);
    require(rxc_context_new((const char *[]){"to", "OUTLINES", NULL}, &shared, NULL) == RXC_OK,
            "the case of a name follows the locale");
    rxc_context_free(shared);
    require(*localeconv()->decimal_point == ',', "the locale was changed");
}

#ifdef REPLACE_MALLOC
/* glibc lets a program replace these, for its own use and that of every library too. */
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static atomic_long made, held, first_failing, last_failing;

static void *count_new(void *block) {
    held += block != NULL;
    return block;
}

static bool fails(void) {
    long number = ++made;
    bool failing = number >= first_failing && number <= last_failing;
    errno = failing ? ENOMEM : errno;
    return failing;
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : count_new(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    void *moved = fails() ? NULL : __libc_realloc(block, size);
    return block ? moved : count_new(moved);
}

void *malloc(size_t size) {
    return fails() ? NULL : count_new(__libc_realloc(NULL, size));
}

void free(void *block) {
    held -= block != NULL;
    __libc_free(block);
}

static void *check_request(void *unused) {
    rxc_report *report = NULL;
    char *message = NULL;
    if (rxc_check(shared, RXC_REQUEST, request_text, strlen(request_text), &report, &message) !=
        RXC_OK) {
        require(!report, "a report despite a failure");
        complain(message, printed.stream);
    }
    const rxc_constraint *constraint = NULL;
    for (size_t i = 0; report && (constraint = rxc_report_constraint(report, i)); i++) {
        print_result(rxc_constraint_result(constraint, 0), printed.stream);
    }
    rxc_report_free(report);
    finish(&printed);
    return unused;
}

static rxc_input answered_input(void) {
    return *schema_text == '{' ? RXC_SCHEMA : RXC_REGEX;
}

static void *adapt_first(void *unused) {
    adapt(answered_input(), schema_text, printed.stream);
    finish(&printed);
    return unused;
}

static void *compare_both(void *unused) {
    rxc_answer *answer = NULL;
    char *message = NULL;
    rxc_status status = rxc_compare(shared, answered_input(), schema_text, strlen(schema_text),
                                    request_text, strlen(request_text), &answer, &message);
    print_answer(status, answer, message, printed.stream);
    finish(&printed);
    return unused;
}

/* Fails each allocation, by turns alone and with all that follow it. */
static void fail_in_turn(const char *name, void *(*run)(void *)) {
    made = 0;
    run(NULL);
    strcpy(expected, printed.text);
    long count = made;
    long held_before = held;
    long refusals = 0;
    for (long turn = 0; turn < count; turn++) {
        first_failing = turn + 1;
        last_failing = turn % 2 ? count * 2 : first_failing;
        made = 0;
        run(NULL);
        last_failing = 0;
        bool refused = strcmp(printed.text, "out of memory\n") == 0;
        require(refused || strcmp(printed.text, expected) == 0, "a failure changed the result");
        require(held == held_before, "a failure left memory behind");
        refusals += refused;
    }
    require(refusals > count / 2, "the failures did not reach the library");
    run(NULL);
    fprintf(stderr, "%s: %ld allocations\n", name, count);
}

static void run_out_of_memory(void) {
    open_shared();
    fail_in_turn("request", check_request);
    rxc_context_free(shared);
    fail_in_turn("example", run_example);
}

static void answer_out_of_memory(void) {
    open_shared();
    fail_in_turn("adapt", adapt_first);
    show(printed.text);
    fail_in_turn("compare", compare_both);
    rxc_context_free(shared);
}
#endif

int main(int count, char **arguments) {
    require(count >= 3, "too few arguments");
    schema_text = arguments[2];
    request_text = arguments[3];
    open_output(&printed);
    run_example(NULL);
    strcpy(expected, printed.text);
    printed.text[0] = '\0';
    if (strcmp(arguments[1], "threads") == 0) {
        run_on_threads();
    } else if (strcmp(arguments[1], "stack") == 0) {
        run_on_small_stack();
    } else if (strcmp(arguments[1], "locale") == 0) {
        run_in_locale();
#ifdef REPLACE_MALLOC
    } else if (strcmp(arguments[1], "memory") == 0) {
        run_out_of_memory();
    } else if (strcmp(arguments[1], "answers") == 0) {
        answer_out_of_memory();
#endif
    }
    require(strcmp(printed.text, expected) == 0, "the result differs from that of a plain run");
    show(printed.text);
    fclose(printed.stream);
    return 0;
}
