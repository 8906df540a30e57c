libprogram_a_SOURCES += \
	src/project/backend_ranking.c src/project/backend_ranking.h \
	src/project/baseline.c src/project/baseline.h \
	src/project/code_bases.c src/project/code_bases.h \
	src/project/config.c src/project/config.h \
	src/project/edit/align.c \
	src/project/edit/atomic_file.c src/project/edit/atomic_file.h \
	src/project/edit/diff.c \
	src/project/edit/edit.h \
	src/project/edit/editor.h \
	src/project/edit/entry.c \
	src/project/edit/field.c \
	src/project/edit/join.c \
	src/project/edit/lengths.c \
	src/project/edit/read_back.c \
	src/project/edit/regexp.c \
	src/project/edit/respell.c \
	src/project/edit/save.c \
	src/project/edit/site.c \
	src/project/edit/style.c \
	src/project/edit/terminal.c \
	src/project/edit/tree_edits.c src/project/edit/tree_edits.h \
	src/project/edit/tree_writer.c src/project/edit/tree_writer.h \
	src/project/edit/usage.c \
	src/project/edit/written_value.c src/project/edit/written_value.h \
	src/project/file_check.c src/project/file_check.h \
	src/project/file_reader.c src/project/file_reader.h \
	src/project/file_steps.c src/project/file_steps.h \
	src/project/files.c src/project/files.h \
	src/project/filesystem/file_kinds.c src/project/filesystem/file_kinds.h \
	src/project/filesystem/gitignore.c src/project/filesystem/gitignore.h \
	src/project/filesystem/glob.c src/project/filesystem/glob.h \
	src/project/filesystem/path.c src/project/filesystem/path.h \
	src/project/filesystem/walk.c src/project/filesystem/walk.h \
	src/project/fix_file.c src/project/fix_file.h \
	src/project/fix_plan.c src/project/fix_plan.h \
	src/project/ignore_comments.c src/project/ignore_comments.h \
	src/project/include_check.c src/project/include_check.h \
	src/project/init/dependencies.c src/project/init/dependencies.h \
	src/project/init/evidence.c src/project/init/evidence.h \
	src/project/init/products.c src/project/init/products.h \
	src/project/init/proposal.c src/project/init/proposal.h \
	src/project/init/uses.c src/project/init/uses.h \
	src/project/lock/comments.c src/project/lock/comments.h \
	src/project/lock/decide.c src/project/lock/decide.h \
	src/project/lock/decisions.c \
	src/project/lock/drift.c src/project/lock/drift.h \
	src/project/lock/format.h \
	src/project/lock/json_text.c src/project/lock/json_text.h \
	src/project/lock/line.c \
	src/project/lock/lock.c src/project/lock/lock.h \
	src/project/lock/match.c src/project/lock/match.h \
	src/project/lock/read.c \
	src/project/lock/scalar.c \
	src/project/lock/wording.c src/project/lock/wording.h \
	src/project/lock/write.c \
	src/project/lock_builder.c src/project/lock_builder.h \
	src/project/lock_entry.c src/project/lock_entry.h \
	src/project/lock_guard.c src/project/lock_guard.h \
	src/project/lock_path.c src/project/lock_path.h \
	src/project/lock_sharing.c src/project/lock_sharing.h \
	src/project/lock_update.c src/project/lock_update.h \
	src/project/locks.c src/project/locks.h \
	src/project/memory.c src/project/memory.h \
	src/project/options.c src/project/options.h \
	src/project/pin_files.c src/project/pin_files.h \
	src/project/pins.c src/project/pins.h \
	src/project/project.c src/project/project.h \
	src/project/python_versions.c src/project/python_versions.h \
	src/project/repeats.c src/project/repeats.h \
	src/project/request_order.c src/project/request_order.h \
	src/project/rewrite/candidate.c src/project/rewrite/candidate.h \
	src/project/rewrite/grammar_fix.c src/project/rewrite/grammar_fix.h \
	src/project/rewrite/referrers.c src/project/rewrite/referrers.h \
	src/project/rewrite/schema_fix.c src/project/rewrite/schema_fix.h \
	src/project/rewrite/standing.c src/project/rewrite/standing.h \
	src/project/rewrite/targets.c src/project/rewrite/targets.h \
	src/project/rewrite/tree_places.c src/project/rewrite/tree_places.h \
	src/project/scope.c src/project/scope.h \
	src/project/server_names.c src/project/server_names.h \
	src/project/shared_dialects.c src/project/shared_dialects.h \
	src/project/skipped_files.c src/project/skipped_files.h \
	src/project/unsent.c src/project/unsent.h
