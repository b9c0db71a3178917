# Builds the C examples: make -C examples [MPICC=/path/to/mpicc] [OUT=folder]
# heat needs an MPI library with ULFM, such as Open MPI 5.

MPICC ?= mpicc
OUT ?= ../build/examples
CFLAGS ?= -O2
# Fused multiply-add rounds differently, which would make heat's checksum depend on the processor.
override CFLAGS += -std=gnu11 -Wall -Wextra -Werror -ffp-contract=off

.PHONY: all
all: $(OUT)/hello $(OUT)/heat

$(OUT)/hello: hello/hello.c
$(OUT)/heat: heat/heat.c heat/heal.h

$(OUT)/hello $(OUT)/heat: Makefile
	@mkdir -p $(@D)
	$(MPICC) $(CFLAGS) -o $@ $(filter %.c,$^) $(LDFLAGS) -lm
