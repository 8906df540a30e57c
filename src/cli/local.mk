rxcompat_SOURCES = \
	src/cli/adapt.c \
	src/cli/audit.c \
	src/cli/check.c \
	src/cli/command.h \
	src/cli/compare.c \
	src/cli/completion.c \
	src/cli/console.c src/cli/console.h \
	src/cli/decide.c \
	src/cli/dialects.c \
	src/cli/explain.c \
	src/cli/extract.c \
	src/cli/fix.c \
	src/cli/init.c \
	src/cli/lint.c src/cli/lint.h \
	src/cli/lock.c \
	src/cli/main.c \
	src/cli/match.c \
	src/cli/options.c src/cli/options.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/replay.c \
	src/cli/run.c src/cli/run.h \
	src/cli/verify.c
