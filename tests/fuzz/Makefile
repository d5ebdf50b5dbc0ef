# Builds the fuzz targets. tests/fuzz/run calls it from the project's root, and sets CLANG.
LEVEL := -O0
OUT := build-fuzz/$(LEVEL:-%=%)

LIBRARIES := jansson libxml-2.0
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
COMMON := $(LEVEL) -gline-tables-only $(SANITIZE) -Wall -Wextra -Werror -MMD
# Unlike GCC, this Clang does not define the macro by which the arena knows of ASan.
C_FLAGS := -std=c11 -D_GNU_SOURCE -D__SANITIZE_ADDRESS__ -DBLOCKCL_VERSION='"fuzz"' -Iserver -I. \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
C_LIBRARIES := $(shell pkg-config --libs $(LIBRARIES)) -lunistring -lm
# The mutators know the structure, so tracing comparisons would only cost time.
GUIDED := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls

objects = $(patsubst %,$(OUT)/%.o,$(1))
own = $(call objects,$(patsubst %,tests/fuzz/%.c,$(1)))
FOLDERS := base compiler compiler/* compiler/targets/* tools/inspect
SERVER := $(wildcard $(FOLDERS:%=server/%/*.c)) server/jobs/events.c server/tools/run/build_log.c \
	server/tools/grade/rubric.c server/tools/grade/draw.c
READERS := $(patsubst %,runtime/data/%.cpp,columns csv files jpeg npy npy_fields npz number pixels png \
	sheet table text)

all: $(OUT)/project $(OUT)/pack $(OUT)/lesson $(OUT)/logs $(OUT)/inspect $(OUT)/data

$(OUT)/project: $(call own,fuzz_project block_mutator block_maker block_tree dice preview)
$(OUT)/pack: $(call own,fuzz_pack pack_mutator block_maker block_tree dice preview)
$(OUT)/lesson: $(call own,fuzz_lesson)
$(OUT)/logs: $(call own,fuzz_logs)
$(OUT)/inspect: $(call own,fuzz_inspect preview)
$(OUT)/project $(OUT)/pack $(OUT)/lesson $(OUT)/logs $(OUT)/inspect: $(OUT)/server.a
	$(CLANG) $(LEVEL) $(SANITIZE) -fsanitize=fuzzer $(filter %.o,$^) $< $(C_LIBRARIES) -o $@

$(OUT)/server.a: $(call objects,$(SERVER)) $(OUT)/embedded_files.o
	rm -f $@ && ar crs $@ $^

$(OUT)/embedded_files.o: build/embedded_files.c
	$(CLANG) -Iserver -c $< -o $@

# Only the product's code guides the search.
$(OUT)/server/%.c.o: server/%.c tests/fuzz/Makefile
	@mkdir -p $(@D)
	$(CLANG) $(COMMON) $(C_FLAGS) $(GUIDED) -c $< -o $@

$(OUT)/tests/%.c.o: tests/%.c tests/fuzz/Makefile
	@mkdir -p $(@D)
	$(CLANG) $(COMMON) $(C_FLAGS) -c $< -o $@

# As one file, so that the standard library is compiled once. The writers in the same files are
# never called, and what they call is left out.
$(OUT)/data: tests/fuzz/fuzz_data.cpp $(READERS) $(wildcard runtime/*/*.hpp runtime/common/*)
	@mkdir -p $(@D)
	$(CLANG) --driver-mode=g++ -std=c++17 $(COMMON) -fsanitize=fuzzer -DBLOCKCL_JPEG -DBLOCKCL_PNG -DBLOCKCL_ZIP \
		-Iruntime/common -Iruntime/core -Iruntime/data $(READERS:%=-include %) $< \
		$(shell pkg-config --cflags --libs libjpeg libpng libzip zlib) \
		-ffunction-sections -Wl,--gc-sections,-z,start-stop-gc -o $@

# An earlier build may name a header that has since been removed.
%.h: ;
-include $(patsubst %.o,%.d,$(call objects,$(SERVER) $(wildcard tests/fuzz/*.c)))
