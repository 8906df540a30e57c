libprogram_a_SOURCES += \
	src/formats/audit.c src/formats/audit.h \
	src/formats/completion/bash.c \
	src/formats/completion/fish.c \
	src/formats/completion/scripts.h \
	src/formats/completion/zsh.c \
	src/formats/concise.c \
	src/formats/csv.c \
	src/formats/dialects.c src/formats/dialects.h \
	src/formats/diff.c src/formats/diff.h \
	src/formats/fix_text.c \
	src/formats/formats.h \
	src/formats/github.c \
	src/formats/html.c \
	src/formats/html_text.c src/formats/html_text.h \
	src/formats/inventory.c src/formats/inventory.h \
	src/formats/json.c \
	src/formats/lock_summary.c \
	src/formats/markdown.c \
	src/formats/matrix_json.c \
	src/formats/matrix_text.c \
	src/formats/notices.c src/formats/notices.h \
	src/formats/proposal.c src/formats/proposal.h \
	src/formats/replay.h \
	src/formats/replay_changes.c \
	src/formats/replay_text.c \
	src/formats/review.c src/formats/review.h \
	src/formats/rules.c src/formats/rules.h \
	src/formats/sarif.c \
	src/formats/sheet.c src/formats/sheet.h \
	src/formats/table.c \
	src/formats/verify_json.c \
	src/formats/verify_text.c
