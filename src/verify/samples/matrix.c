#include "verify/samples/matrix.h"

#include "regex/analysis/model.h"
#include "verify/engines/engine.h"

typedef struct {
    rx_arena *arena;
    const rx_query *query;
    const rx_samples *samples;
    rx_matrix matrix;
    unsigned char *cells; /* row by row */
    size_t row_size;
} builder;

/* In the column that is added next. */
static void set_cell(builder *b, size_t row, rx_cell cell) {
    b->cells[row * b->row_size + b->matrix.columns.count] = (unsigned char)cell;
}

static void add_library(builder *b, rx_engine engine) {
    static const rx_cell cells[] = {[RX_OUTCOME_NO_MATCH] = RX_CELL_NO_MATCH,
                                    [RX_OUTCOME_MATCH] = RX_CELL_MATCH,
                                    [RX_OUTCOME_LIMIT] = RX_CELL_LIMIT};
    rx_column column = {
        .name = rx_engine_name(engine), .version = rx_engine_version(engine), .is_library = true};
    rx_match_mode mode = !rx_context_is_json(b->query->context) ? RX_MATCH_WHOLE : RX_MATCH_SEARCH;
    const char *error = NULL;
    rx_regex *regex = rx_regex_compile(b->arena, engine, b->query->pattern, &error);
    if (!regex) {
        column.status = RX_COLUMN_NOT_COMPILED;
        column.reason = error;
    }
    for (size_t i = 0; i < b->samples->list.count; i++) {
        rx_text text = b->samples->list.items[i].text;
        set_cell(b, i, regex ? cells[rx_regex_match(regex, text, mode)] : RX_CELL_NOT_COMPILED);
    }
    rx_regex_free(regex);
    RX_PUSH(b->arena, b->matrix.columns, column);
}

static rx_cell cell_of(rx_pool *pool, const rx_model *model, rx_column_status status,
                       rx_text text) {
    static const rx_cell cells[] = {[RX_MEMBER_UNDECIDED] = RX_CELL_LIMIT,
                                    [RX_MEMBER_NO] = RX_CELL_NO_MATCH,
                                    [RX_MEMBER_WITH_LONG_TOKENS] = RX_CELL_TOKENIZER_DEPENDENT,
                                    [RX_MEMBER_YES] = RX_CELL_MATCH};
    if (status == RX_COLUMN_NOT_COMPILED) {
        return RX_CELL_NOT_COMPILED;
    }
    return status == RX_COLUMN_UNKNOWN ? RX_CELL_UNKNOWN
                                       : cells[rx_model_allows(pool, model, text)];
}

static void add_model(builder *b, const rx_dialect *dialect) {
    const rx_dialect_info *info = rx_dialect_describe(dialect);
    rx_column column = {
        .name = info->name, .version = info->version, .is_source = dialect == b->query->source};
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, dialect, b->query->context, b->query->pattern);
    bool refused = model.status == RX_MODEL_REFUSED;
    const char *reason = refused ? model.reason : rx_why_undecidable(&model);
    if (reason) {
        column.status = refused ? RX_COLUMN_NOT_COMPILED : RX_COLUMN_UNKNOWN;
        column.reason = rx_format(b->arena, "%s", reason);
    } else if (model.status == RX_MODEL_DROPPED) {
        column.status = RX_COLUMN_IGNORES;
    }
    for (size_t i = 0; i < b->samples->list.count; i++) {
        set_cell(b, i, cell_of(&pool, &model, column.status, b->samples->list.items[i].text));
    }
    rx_pool_free(&pool);
    RX_PUSH(b->arena, b->matrix.columns, column);
}

static rx_row_kind kind_of(const unsigned char *cells, size_t count) {
    bool has[RX_CELL_COUNT] = {false};
    for (size_t i = 0; i < count; i++) {
        has[rx_cell_is_match(cells[i]) ? RX_CELL_MATCH : cells[i]] = true;
    }
    if (has[RX_CELL_MATCH] && has[RX_CELL_NO_MATCH]) {
        return RX_ROW_DISAGREES;
    }
    return has[RX_CELL_LIMIT] ? RX_ROW_UNDECIDED : RX_ROW_AGREES;
}

static void add_rows(builder *b, rx_row_kind kind) {
    for (size_t i = 0; i < b->samples->list.count; i++) {
        const unsigned char *cells = b->cells + i * b->row_size;
        if (kind_of(cells, b->matrix.columns.count) == kind) {
            RX_PUSH(b->arena, b->matrix.rows, (rx_row){b->samples->list.items[i], kind, cells});
            b->matrix.row_counts[kind]++;
        }
    }
}

rx_matrix rx_matrix_of(rx_arena *arena, const rx_query *query, const rx_dialect *const *targets,
                       size_t target_count, const rx_samples *samples) {
    builder b = {.arena = arena,
                 .query = query,
                 .samples = samples,
                 .row_size = RX_ENGINE_COUNT + 1 + target_count};
    b.cells = rx_arena_alloc(arena, samples->list.count, b.row_size);
    for (int engine = 0; engine < RX_ENGINE_COUNT; engine++) {
        add_library(&b, (rx_engine)engine);
    }
    add_model(&b, query->source);
    for (size_t i = 0; i < target_count; i++) {
        if (targets[i] != query->source) {
            add_model(&b, targets[i]);
        }
    }
    for (int kind = 0; kind < RX_ROW_KIND_COUNT; kind++) {
        add_rows(&b, (rx_row_kind)kind);
    }
    return b.matrix;
}

rx_matrix_verdict rx_matrix_judge(const rx_matrix *matrix) {
    size_t counts[RX_COLUMN_UNKNOWN + 1] = {0};
    for (size_t i = 0; i < matrix->columns.count; i++) {
        counts[matrix->columns.items[i].status]++;
    }
    size_t refusals = counts[RX_COLUMN_NOT_COMPILED];
    if (refusals == matrix->columns.count) {
        return RX_MATRIX_INVALID;
    }
    if (matrix->row_counts[RX_ROW_DISAGREES] ||
        (refusals && counts[RX_COLUMN_RAN] + counts[RX_COLUMN_IGNORES])) {
        return RX_MATRIX_DISAGREES;
    }
    bool is_complete =
        matrix->rows.count && !matrix->row_counts[RX_ROW_UNDECIDED] && !counts[RX_COLUMN_UNKNOWN];
    return is_complete ? RX_MATRIX_AGREES : RX_MATRIX_UNDECIDED;
}
