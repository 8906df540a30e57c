libprogram_a_SOURCES += \
	src/report/audit.c src/report/audit.h \
	src/report/causes.c src/report/causes.h \
	src/report/check_output.c src/report/check_output.h \
	src/report/comparison.c src/report/comparison.h \
	src/report/completion/bash.c \
	src/report/completion/fish.c \
	src/report/completion/scripts.h \
	src/report/completion/zsh.c \
	src/report/concise.c \
	src/report/csv.c \
	src/report/deployment.c src/report/deployment.h \
	src/report/diagnostic.c src/report/diagnostic.h \
	src/report/dialects.c src/report/dialects.h \
	src/report/diff.c src/report/diff.h \
	src/report/fix_text.c \
	src/report/fold.c src/report/fold.h \
	src/report/github.c \
	src/report/html.c \
	src/report/html_text.c src/report/html_text.h \
	src/report/inventory.c src/report/inventory.h \
	src/report/json.c \
	src/report/json_frame.c src/report/json_frame.h \
	src/report/lock_summary.c \
	src/report/markdown.c \
	src/report/matrix_json.c \
	src/report/matrix_text.c \
	src/report/message.c src/report/message.h \
	src/report/moves.c src/report/moves.h \
	src/report/omission.c src/report/omission.h \
	src/report/proposal.c src/report/proposal.h \
	src/report/replay.h \
	src/report/replay_changes.c \
	src/report/replay_text.c \
	src/report/report.c src/report/report.h \
	src/report/review.c src/report/review.h \
	src/report/rules.c src/report/rules.h \
	src/report/sarif.c \
	src/report/sheet.c src/report/sheet.h \
	src/report/snippet.c src/report/snippet.h \
	src/report/spool.c src/report/spool.h \
	src/report/table.c \
	src/report/terminal.c src/report/terminal.h \
	src/report/text.c \
	src/report/unjudged.c src/report/unjudged.h \
	src/report/verify_json.c \
	src/report/verify_text.c
