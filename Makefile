CARGO ?= cargo
# Name an interpreter that has the `dev` group of pyproject.toml, and no environment is made.
PYTHON ?= $(VENV_PYTHON)
VENV_PYTHON = target/venv/bin/python
VENV = $(if $(filter $(VENV_PYTHON),$(PYTHON)),target/venv/ready)
PYTEST = PYTHONPATH="$(CURDIR)/src/python" $(PYTHON) -m pytest -q
MODULE = --lib --no-default-features --features python
PREFIX ?= /usr/local
# `release` or `dev`.
PROFILE ?= release
BUILT = $(or $(CARGO_TARGET_DIR),target)/$(subst dev,debug,$(PROFILE))
BUILT_FOR_TESTS = $(or $(CARGO_TARGET_DIR),target)/debug
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
TRIAL = $(CURDIR)/target/prefix
# It is built unless this release is installed.
CBINDGEN_RELEASE = 0.29.4
CBINDGEN = $(if $(filter $(CBINDGEN_RELEASE),$(shell cbindgen --version 2>&1 || true)),,target/tools/bin/)cbindgen
HEADER = $(CBINDGEN) --quiet --config src/capi/cbindgen.toml src/capi/mod.rs
export PYO3_NO_PYTHON = 1
export PYO3_BUILD_EXTENSION_MODULE = 1

.PHONY: demo test zink-test conformance lint reference answers gallery recipes scene bench opengl x11 heif egl_headers zink ffmpeg
.PHONY: python-module python-test python-lint
.PHONY: c-library c-archive install host-test header

demo: opengl
	$(CARGO) run --release --no-default-features --features cli -- \
		run assets/scene.jpg -o target/edges.png -p "blur sigma=1.4 | sobel | invert"
	@echo "Wrote target/edges.png from assets/scene.jpg"

test: opengl x11 heif egl_headers ffmpeg
	$(CARGO) test
	$(MAKE) host-test
	$(MAKE) python-test

# Zink is Mesa's OpenGL over Vulkan. Over a software Vulkan, it turns uniforms into constants unless
# told not to, and Mesa 22.3 then gets the FFT wrong.
zink-test: export MESA_LOADER_DRIVER_OVERRIDE = zink
zink-test: export LIBGL_ALWAYS_SOFTWARE = 1
zink-test: export ZINK_INLINE_UNIFORMS = false
zink-test: opengl zink
	$(CARGO) test --test suite -- catalogue:: check::
	$(BUILT_FOR_TESTS)/texelflow info | grep '^renderer: zink'

conformance: opengl
	@test -d "$(IMAGES)" || { echo "Name the public images: make conformance IMAGES=DIR"; exit 1; }
	TEXELFLOW_IMAGES="$(abspath $(IMAGES))" $(CARGO) test --test conformance
	TEXELFLOW_IMAGES="$(abspath $(IMAGES))" $(MAKE) python-test TESTS=tests/conformance

# A wheel, and an archive of the command with the C library, in target/dist.
.PHONY: dist
dist:
	PROFILE=$(PROFILE) .ci/dist

# The precision and recall in docs/shapes.md. It takes a few minutes.
.PHONY: score-shapes
score-shapes: opengl $(VENV)
	@test -d "$(IMAGES)" || { echo "Name the public images: make score-shapes IMAGES=DIR"; exit 1; }
	$(CARGO) build --release --no-default-features --features cli
	$(PYTHON) tests/conformance/score_shapes.py target/release/texelflow "$(IMAGES)"

lint: python-lint $(filter target/%,$(CBINDGEN))
	$(HEADER) | diff src/capi/texelflow.h -
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets -- -D warnings
	$(CARGO) clippy --test hosts --test conformance -- -D warnings
	$(CARGO) clippy $(MODULE) -- -D warnings
	$(CARGO) build --no-default-features
	RUSTDOCFLAGS=-Dwarnings $(CARGO) doc --no-deps

c-library:
	$(CARGO) rustc --lib --no-default-features --features capi --profile $(PROFILE) \
		--crate-type cdylib,staticlib -- -C link-arg=-Wl,-soname,libtexelflow.so.0

# One object, in which only the interface is global: a host may have its own libwebp, or other Rust.
c-archive: c-library
	$(LD) -r --gc-sections --force-group-allocation -o $(BUILT)/texelflow.o \
		$$(nm -D --defined-only $(BUILT)/libtexelflow.so | grep -o 'txf_.*' | sed 's/^/-u /') \
		$(BUILT)/libtexelflow.a
	objcopy --wildcard --keep-global-symbol='txf_*' --strip-unneeded -R .llvmbc -R .llvmcmd $(BUILT)/texelflow.o
	$(AR) rcs $(BUILT)/libtexelflow-c.a $(BUILT)/texelflow.o

install: LIB = $(DESTDIR)$(PREFIX)/lib
install: c-archive
	install -D -m 644 src/capi/texelflow.h "$(DESTDIR)$(PREFIX)/include/texelflow.h"
	install -d "$(LIB)/texelflow" "$(LIB)/pkgconfig" "$(LIB)/cmake/texelflow"
	install -m 644 $(BUILT)/libtexelflow-c.a "$(LIB)/libtexelflow.a"
	install $(BUILT)/libtexelflow.so "$(LIB)/libtexelflow.so.0"
	ln -sf libtexelflow.so.0 "$(LIB)/libtexelflow.so"
	ln -sf ../libtexelflow.a "$(LIB)/texelflow"
	for name in texelflow texelflow-libdir; do \
		{ printf 'prefix=%s\nversion=%s\n' "$$(realpath -ms "$(PREFIX)" | sed 's/ /\\ /g')" $(VERSION); \
		cat src/capi/package/$$name.pc.in; } >"$(LIB)/pkgconfig/$$name.pc" || exit; done
	install -m 644 src/capi/package/texelflow-config.cmake "$(LIB)/cmake/texelflow"
	sed s/@VERSION@/$(VERSION)/ src/capi/package/texelflow-config-version.cmake.in \
		>"$(LIB)/cmake/texelflow/texelflow-config-version.cmake"

# The CUDA example joins in where there is nvcc and a card.
host-test: opengl x11
	@.ci/install c_hosts window_hosts
	$(MAKE) install PROFILE=dev PREFIX="$(TRIAL)" DESTDIR=
	TEXELFLOW_PREFIX="$(TRIAL)" $(CARGO) test --test hosts -- \
		$$({ nvcc -V && nvidia-smi; } >/dev/null 2>&1 && echo --include-ignored)

# Rewrites the C header from the declarations in src/capi.
header: $(filter target/%,$(CBINDGEN))
	$(HEADER) --output src/capi/texelflow.h

target/tools/bin/cbindgen:
	$(CARGO) install --quiet --locked --debug --root target/tools cbindgen@$(CBINDGEN_RELEASE)

# Builds the module in place: with src/python on PYTHONPATH, `import texelflow` works.
python-module:
	$(CARGO) rustc $(MODULE) --crate-type cdylib
	install $(BUILT_FOR_TESTS)/libtexelflow.so src/python/texelflow/_native.abi3.so

python-test: opengl egl_headers ffmpeg python-module $(VENV)
	$(PYTEST) $(TESTS)

python-lint: $(VENV)
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy

target/venv/ready: pyproject.toml
	@.ci/install python
	python3 -m venv target/venv
	$(VENV_PYTHON) -m pip install --quiet 'pip>=25.1'
	$(VENV_PYTHON) -m pip install --quiet --no-compile --group dev
	touch $@

# Rewrites docs/ops.md from the declarations of the ops.
reference:
	TEXELFLOW_REWRITE=1 $(CARGO) test --test suite reference_page

# Rewrites the answers of `texelflow check` from the references of the tests.
answers: python-module $(VENV)
	PYTHONPATH=src/python $(PYTHON) tests/python/check_answers.py >target/answers.jsonl
	mv target/answers.jsonl assets

# Makes the missing pictures of docs/gallery.md.
gallery: opengl
	$(CARGO) build
	python3 examples/gallery.py $(BUILT_FOR_TESTS)/texelflow

# Draws the pictures of docs/recipes.md anew, from the tests of its recipes.
recipes:
	TEXELFLOW_REWRITE=1 $(MAKE) python-test TESTS=tests/python/test_jobs.py

scene: opengl
	$(CARGO) run -- run --size 1200x800 -o assets/scene.jpg -p "shader assets/scene.glsl"

# Needs an NVIDIA card, nvcc, and the packages in examples/bench/requirements.txt.
bench: PYTHON = python3
bench:
	$(CARGO) build --release --bin texelflow --example bench
	$(CARGO) rustc --release $(MODULE) --crate-type cdylib
	install target/release/libtexelflow.so src/python/texelflow/_native.abi3.so
	PYTHONPATH=src/python $(PYTHON) examples/bench/run.py target/release/examples/bench $(ROWS)

opengl x11 heif egl_headers zink ffmpeg:
	@.ci/install $@
