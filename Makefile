# For OpenBench, which runs `make EXE=path`. Everyone else uses cargo.

EXE ?= halfmove
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

ifdef EVALFILE
$(error EVALFILE is not built in: give the network as the UCI option EvalFile)
endif

.PHONY: engine
engine:
	cargo rustc --release --locked --bin halfmove -- --emit "link=$(EXE:.exe=)$(SUFFIX)"
