libcore_la_SOURCES += \
	src/result/finding.c src/result/finding.h \
	src/result/rule.c src/result/rule.h
