# Images for tests only. Included by the Makefile, after the product's images.

TEST_IMAGES := $(IMAGE)/programs.tar $(IMAGE)/foreign.tar $(IMAGE)/no-glibc.tar $(IMAGE)/intelmpi.tar
# Only `make e2e` needs these.
ifdef THOROUGH
TEST_IMAGES += $(IMAGE)/mpich.tar $(IMAGE)/debian-openmpi.tar $(IMAGE)/lammps.tar
endif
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

# Users' own images with the other MPI libraries. None has a setting that would help its library.
$(OTHER_LIBRARIES:%=$(IMAGE)/%.tar): $(IMAGE)/%.tar: $(addprefix $(LAYER)/,debian.tar %.tar %-programs.tar) $(PACK)
	$(PACK) $@ anole-test/$*:$(TAG) '{$(NON_ROOT)}' $(layers)

$(IMAGE)/lammps.tar: $(LAYER)/debian.tar $(LAYER)/lammps.tar $(PACK)
	$(PACK) $@ anole-test/lammps:$(TAG) '{$(NON_ROOT)}' $(layers)

$(OTHER_LIBRARIES:%=$(LAYER)/%-programs.tar): $(LAYER)/%-programs.tar: $(call programs_for,%) \
		scripts/image/programs $(LAYER_SCRIPTS)
	scripts/image/programs $@ $(call programs_for,$*)

$(LAYER)/mpich.tar: $(call tool,image-mpich) scripts/image/mpich $(LAYER_SCRIPTS)
	scripts/image/mpich $@ image-mpich

$(LAYER)/intelmpi.tar: $(call tool,intelmpi)
$(LAYER)/debian-openmpi.tar: $(call tool,debian-openmpi)
$(LAYER)/lammps.tar: $(LAYER)/debian.tar
$(patsubst %,$(LAYER)/%.tar,intelmpi debian-openmpi lammps): $(LAYER)/%.tar: e2e/images/library $(LAYER_SCRIPTS)
	e2e/images/library $@ $* $(LAYER)/debian.tar

$(LAYER)/programs.tar: $(PROGRAMS) $(PYTHON_PROGRAMS) scripts/image/programs $(LAYER_SCRIPTS)
	scripts/image/programs $@ $(PROGRAMS) $(PYTHON_PROGRAMS)

$(LAYER)/mpi4py.tar: $(call tool,image-mpi4py) scripts/image/openmpi $(LAYER_SCRIPTS)
	scripts/image/openmpi $@ image-mpi4py bin/python bin/python3 bin/python3.12 lib/python3.12

$(LAYER)/sshd.tar: $(LAYER)/debian.tar $(MPI_ENVIRONMENT) e2e/images/sshd $(LAYER_SCRIPTS)
	e2e/images/sshd $@ $(LAYER)/debian.tar $(MPI_ENVIRONMENT)

$(LAYER)/busybox.tar: $(call tool,busybox) e2e/images/busybox $(LAYER_SCRIPTS)
	e2e/images/busybox $@
