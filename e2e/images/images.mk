# Images for tests only. Included by the Makefile, after the product's images.

TEST_IMAGES := $(IMAGE)/programs.tar $(IMAGE)/foreign.tar $(IMAGE)/no-glibc.tar
PYTHON_PROGRAMS := $(wildcard examples/*/*.py e2e/programs/*.py)

# The examples image with the test programs. Run as root, it is also the mpirun-over-ssh baseline.
$(IMAGE)/programs.tar: $(EXAMPLES_LAYERS) $(LAYER)/sshd.tar $(LAYER)/programs.tar $(MPI_ENVIRONMENT) $(PACK)
	$(PACK) --env $(MPI_ENVIRONMENT) $@ anole-test/programs:$(TAG) '{$(NON_ROOT)}' $(layers)

# A user's own image: it has no runtime, and runs as root.
$(IMAGE)/foreign.tar: $(addprefix $(LAYER)/,debian.tar mpi4py.tar sshd.tar examples.tar programs.tar) \
		$(MPI_ENVIRONMENT) $(PACK)
	$(PACK) --env $(MPI_ENVIRONMENT) $@ anole-test/foreign:$(TAG) '{}' $(layers)

$(IMAGE)/no-glibc.tar: $(LAYER)/busybox.tar $(PACK)
	$(PACK) $@ anole-test/no-glibc:$(TAG) '{}' $(layers)

$(LAYER)/programs.tar: $(PROGRAMS) $(PYTHON_PROGRAMS) scripts/image/programs $(LAYER_SCRIPTS)
	scripts/image/programs $@ $(PROGRAMS) $(PYTHON_PROGRAMS)

$(LAYER)/mpi4py.tar: $(call tool,image-mpi4py) scripts/image/openmpi $(LAYER_SCRIPTS)
	scripts/image/openmpi $@ image-mpi4py bin/python bin/python3 bin/python3.12 lib/python3.12

$(LAYER)/sshd.tar: $(LAYER)/debian.tar $(MPI_ENVIRONMENT) e2e/images/sshd $(LAYER_SCRIPTS)
	e2e/images/sshd $@ $(LAYER)/debian.tar $(MPI_ENVIRONMENT)

$(LAYER)/busybox.tar: $(call tool,busybox) e2e/images/busybox $(LAYER_SCRIPTS)
	e2e/images/busybox $@
