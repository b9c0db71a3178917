# The product's images. Included by the Makefile. An image's layers are its prerequisites, in order.

IMAGE := build/images
LAYER := build/layers
TAG := dev
IMAGES := $(IMAGE)/operator.tar $(IMAGE)/mpi-launcher.tar $(IMAGE)/examples.tar \
	$(IMAGE)/toolchain.tar $(IMAGE)/toolchain-mpich.tar

PACK := scripts/image/pack
LAYER_SCRIPTS := scripts/image/layer scripts/lib/libraries.sh scripts/lib/python.sh
MPI_ENVIRONMENT := build/mpi-environment
NON_ROOT := "User": "65532:65532"
layers = $(filter $(LAYER)/%,$^)

LAUNCHER_LAYERS := $(LAYER)/debian.tar $(LAYER)/runtime.tar
EXAMPLES_LAYERS := $(LAUNCHER_LAYERS) $(LAYER)/openmpi.tar $(LAYER)/examples.tar
TOOLCHAIN_LAYERS := $(LAUNCHER_LAYERS) $(LAYER)/compilers.tar $(LAYER)/python.tar

OPERATOR_MODULES := java.base java.logging java.management java.naming java.net.http java.security.sasl \
	java.sql java.transaction.xa java.xml jdk.management jdk.naming.dns jdk.net jdk.unsupported jdk.zipfs
OPERATOR_COMMAND := "/opt/java/bin/java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", \
	"-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/operator/quarkus-run.jar"

$(IMAGE)/operator.tar: $(LAYER)/debian.tar $(LAYER)/operator-java.tar $(LAYER)/operator.tar $(PACK) scripts/image/images.mk
	$(PACK) $@ anole/operator:$(TAG) '{$(NON_ROOT), "Entrypoint": [$(OPERATOR_COMMAND)]}' $(layers)

$(IMAGE)/mpi-launcher.tar: $(LAUNCHER_LAYERS) $(PACK)
	$(PACK) $@ anole/mpi-launcher:$(TAG) '{$(NON_ROOT)}' $(layers)

$(IMAGE)/examples.tar: $(EXAMPLES_LAYERS) $(MPI_ENVIRONMENT) $(PACK)
	$(PACK) --env $(MPI_ENVIRONMENT) $@ anole/examples:$(TAG) '{$(NON_ROOT)}' $(layers)

$(IMAGE)/toolchain.tar: $(TOOLCHAIN_LAYERS) $(LAYER)/openmpi.tar $(LAYER)/openmpi-development.tar \
		build/openmpi-site $(PACK)
	$(PACK) --env build/openmpi-site $@ anole/toolchain:$(TAG) '{$(NON_ROOT)}' $(layers)

$(IMAGE)/toolchain-mpich.tar: $(TOOLCHAIN_LAYERS) $(LAYER)/toolchain-mpich.tar $(LAYER)/mpich-development.tar \
		build/mpich-site $(PACK)
	$(PACK) --env build/mpich-site $@ anole/toolchain-mpich:$(TAG) '{$(NON_ROOT)}' $(layers)

# The tool that has each library's headers, and mpi4py for it.
development_of_openmpi := image-mpi4py
development_of_mpich := toolchain-mpich
build/openmpi-site $(LAYER)/openmpi-development.tar: $(call tool,$(development_of_openmpi))
build/mpich-site $(LAYER)/mpich-development.tar: $(call tool,$(development_of_mpich))

build/openmpi-site build/mpich-site: build/%-site: scripts/image/site-environment examples/mpi.env | $(DONE)
	scripts/image/site-environment $* $(development_of_$*) >$@

$(LAYER)/openmpi-development.tar $(LAYER)/mpich-development.tar: $(LAYER)/%-development.tar: \
		scripts/image/mpi-development $(LAYER_SCRIPTS)
	scripts/image/mpi-development $@ $* $(development_of_$*)

$(LAYER)/toolchain-mpich.tar: $(call tool,toolchain-mpich) scripts/image/mpich $(LAYER_SCRIPTS)
	scripts/image/mpich $@ toolchain-mpich

$(LAYER)/compilers.tar: $(LAYER)/debian.tar scripts/image/compilers scripts/image/layer
	scripts/image/compilers $@ $(LAYER)/debian.tar

$(LAYER)/python.tar: $(call tool,image-python) scripts/image/python $(LAYER_SCRIPTS)
	scripts/image/python $@

$(MPI_ENVIRONMENT): examples/mpi.env scripts/image/mpi-environment | $(DONE)
	scripts/image/mpi-environment >$@

$(LAYER)/debian.tar: scripts/image/debian
	scripts/image/debian $@

$(LAYER)/runtime.tar: $(RUNTIME) $(LAYER_SCRIPTS)
	scripts/image/layer $@ build/runtime /opt/anole

$(LAYER)/openmpi.tar: $(call tool,image-openmpi) scripts/image/openmpi $(LAYER_SCRIPTS)
	scripts/image/openmpi $@ image-openmpi

$(LAYER)/examples.tar: $(DONE)/examples scripts/image/programs $(LAYER_SCRIPTS)
	scripts/image/programs $@ build/examples/*

$(LAYER)/operator-java.tar: $(JAVA_LINKER) $(LAYER_SCRIPTS) scripts/image/images.mk
	scripts/link-java build/operator-java $(OPERATOR_MODULES)
	scripts/image/layer $@ build/operator-java /opt/java

$(LAYER)/operator.tar: $(call maven_sources,protocol crds operator) $(LAYER_SCRIPTS)
	$(MVN_PACKAGE) --projects operator
	scripts/image/layer $@ operator/target/quarkus-app /opt/operator
