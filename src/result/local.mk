librxcompat_a_SOURCES += \
	src/result/finding.c src/result/finding.h \
	src/result/rule.c src/result/rule.h
