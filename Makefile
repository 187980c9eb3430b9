# For OpenBench, which runs `make EXE=path EVALFILE=network`. Everyone else uses cargo.

EXE ?= halfmove
# On a branch for SPSA, set this to `tune`.
FEATURES ?=
PROFILE ?= release

SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILT := $(or $(CARGO_TARGET_DIR),target)/$(PROFILE:dev=debug)/halfmove$(SUFFIX)

# Cargo builds in another folder, so it needs the whole path. Windows' has a colon.
ifneq ($(EVALFILE),)
IS_WHOLE := $(filter /%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE))
export HALFMOVE_EVALFILE := $(if $(IS_WHOLE),,$(CURDIR)/)$(EVALFILE)
endif

# The one search shows up a network that is damaged.
.PHONY: engine
engine:
	cargo build --profile $(PROFILE) --locked --bin halfmove --features "$(FEATURES)"
	"$(BUILT)" bench --depth 1
	cp "$(BUILT)" "$(EXE:.exe=)$(SUFFIX)"
