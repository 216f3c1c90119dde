# A short front to CMake. docs/development.md describes each target.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,TARGETS,CMAKE OPTIONS)
configure = cmake -S . -B $(1) --log-level=NOTICE $(CMAKE_FLAGS) $(2)
build = $(call configure,$(1),$(3)) && cmake --build $(1) -j $(JOBS) --target $(2)
run_tests = cd $(1) && ctest -j $(JOBS) --output-on-failure --no-tests=error --timeout 600 \
            $(if $(ONLY),-R '$(ONLY)') $(if $(EXCEPT),-E '$(EXCEPT)')

# $(BUILD) is the release build. Each of these has a folder of its own, and has assertions on.
TEST_FLAGS = -DPATHWISE_ASSERTIONS=ON
SANITIZE_FLAGS = -DPATHWISE_UNITS=ON -DPATHWISE_SANITIZE=address,undefined
RACES_FLAGS = -DPATHWISE_UNITS=ON -DPATHWISE_SANITIZE=thread
FUZZ_FLAGS = -DPATHWISE_UNITS=ON -DCMAKE_C_COMPILER=clang -DPATHWISE_C=OFF \
             -DPATHWISE_SANITIZE=address,undefined,fuzzer-no-link

.PHONY: all demo test self sanitize races fuzz bench recipes lint format install deb clean
.PHONY: compile-sanitize compile-races compile-fuzz

all:
	@command -v cmake >/dev/null || { echo "cmake is missing: 'make demo' installs it"; exit 1; }
	@$(call build,$(BUILD),pathwise libpathwise)

demo:
	@scripts/install-packages build c beam php
	@$(call build,$(BUILD),pathwise)
	@scripts/demo $(BUILD)/pathwise

test:
	@scripts/install-packages build c beam php test
	@$(call build,$(BUILD)-test,pathwise tests,$(TEST_FLAGS))
	@$(call run_tests,$(BUILD)-test)

compile-sanitize:
	@scripts/install-packages build c beam php test sanitize
	@$(call build,$(BUILD)-sanitize,pathwise tests,$(SANITIZE_FLAGS))

sanitize: compile-sanitize
	@$(call run_tests,$(BUILD)-sanitize)

compile-races:
	@scripts/install-packages build c beam php test sanitize
	@$(call build,$(BUILD)-races,pathwise,$(RACES_FLAGS))

races: compile-races
	@scripts/find-races $(BUILD)-races/pathwise $(ONLY)

compile-fuzz:
	@scripts/install-packages build c beam php sanitize
	@$(call build,$(BUILD)-fuzz,fuzzers,$(FUZZ_FLAGS))

fuzz: compile-fuzz
	@$(call build,$(BUILD),pathwise)
	@fuzz/run $(BUILD)-fuzz $(BUILD)/pathwise $(SECONDS) $(ONLY)
fuzz: SECONDS = 600

self:
	@scripts/install-packages build c beam php
	@$(call build,$(BUILD),pathwise)
	@scripts/analyse-self $(BUILD)/pathwise $(ONLY)

bench:
	@scripts/install-packages build c beam php bench
	@$(call build,$(BUILD),pathwise benchmarks)
	@for program in $(BUILD)/bench_$(ONLY)*; do $$program || exit; done

recipes:
	@scripts/install-packages build c recipes
	@$(call build,$(BUILD),pathwise)
	@scripts/test-docs $(BUILD)/pathwise docs/recipes/*.md

lint:
	@scripts/install-packages build c beam php lint
	@$(call build,$(BUILD)-test,runtime_tables,$(TEST_FLAGS))
	@scripts/lint $(BUILD)-test $(ONLY)

format:
	@scripts/sources | grep '^$(ONLY)' | xargs clang-format -i

install: all
	@DESTDIR='$(DESTDIR)' cmake --install $(BUILD) --prefix '$(PREFIX)' --strip

deb:
	@scripts/install-packages build c beam php package
	@$(call build,$(BUILD),pathwise libpathwise)
	@cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD) $(BUILD)-test $(BUILD)-sanitize $(BUILD)-races $(BUILD)-fuzz
