libcore_la_SOURCES += \
	src/report/adaptation.c src/report/adaptation.h \
	src/report/causes.c src/report/causes.h \
	src/report/check_output.c src/report/check_output.h \
	src/report/comparison.c src/report/comparison.h \
	src/report/deployment.c src/report/deployment.h \
	src/report/diagnostic.c src/report/diagnostic.h \
	src/report/fold.c src/report/fold.h \
	src/report/json_frame.c src/report/json_frame.h \
	src/report/message.c src/report/message.h \
	src/report/moves.c src/report/moves.h \
	src/report/omission.c src/report/omission.h \
	src/report/report.c src/report/report.h \
	src/report/rewrite.h \
	src/report/schema_comparison.c src/report/schema_comparison.h \
	src/report/snippet.c src/report/snippet.h \
	src/report/spool.c src/report/spool.h \
	src/report/terminal.c src/report/terminal.h \
	src/report/text.c \
	src/report/unjudged.c src/report/unjudged.h
