CARGO ?= cargo
PYTHON ?= python3

.PHONY: demo test conformance lint reference scene bench opengl

demo: opengl
	$(CARGO) run --release --no-default-features --features cli -- \
		run assets/scene.jpg -o target/edges.png -p "blur sigma=1.4 | sobel | invert"
	@echo "Wrote target/edges.png from assets/scene.jpg"

test: opengl
	$(CARGO) test

conformance: opengl
	@test -d "$(IMAGES)" || { echo "Name the public images: make conformance IMAGES=DIR"; exit 1; }
	TEXELFLOW_IMAGES="$(abspath $(IMAGES))" $(CARGO) test --test conformance

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets -- -D warnings
	$(CARGO) build --no-default-features

# Rewrites docs/ops.md from the declarations of the ops.
reference:
	TEXELFLOW_REWRITE=1 $(CARGO) test --test suite reference_page

scene: opengl
	$(CARGO) run -- run --size 1200x800 -o assets/scene.jpg -p "shader assets/scene.glsl"

# Needs an NVIDIA card, nvcc, and the packages in examples/bench/requirements.txt.
bench:
	$(CARGO) build --release --bin texelflow --example bench
	$(PYTHON) examples/bench/run.py target/release/examples/bench $(ROWS)

opengl:
	@.ci/install opengl
