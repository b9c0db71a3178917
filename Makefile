# `make help` lists the commands. They install their tools into .tools/ and build into build/ and dist/.

SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.SUFFIXES:
# Maven runs share their target folders.
.NOTPARALLEL:

# Nothing here may reach the user's own cluster. Tests read ANOLE_TEST_KUBECONFIG.
override KUBECONFIG := /dev/null
export KUBECONFIG
export ANOLE_ROOT := $(CURDIR)

### What is built, and from what

# A step that makes a folder leaves a file in here.
DONE := build/done
$(DONE):
	@mkdir -p $@

tool = $(patsubst %,.tools/%/.installed,$1)
.PRECIOUS: .tools/%/.installed
.tools/%/.installed: FORCE
	@scripts/tool $*
FORCE:

# Folders are listed too, so that a deleted file counts as a change.
maven_sources = $(call tool,jdk) pom.xml $(wildcard .mvn/* $(addsuffix /pom.xml,$1)) \
	$(shell find $(addsuffix /src/main,$1) 2>/dev/null)
MVN_PACKAGE := scripts/mvn --quiet package -Dmaven.test.skip -Dspotless.check.skip --also-make

JAVA_LINKER := $(call tool,jdk) scripts/link-java scripts/jmods scripts/lib/libraries.sh
$(DONE)/java: $(JAVA_LINKER) | $(DONE)
	scripts/link-java build/java java.base
	@touch $@

# The command has a Java of its own, so that the one that goes into pods stays small.
$(DONE)/cli-java: $(JAVA_LINKER) | $(DONE)
	scripts/link-java build/cli-java java.base java.{logging,naming,net.http,sql,xml} jdk.unsupported
	@touch $@

$(DONE)/assembled: $(DONE)/java $(call maven_sources,protocol crds client mpi-launcher-image cli) $(call tool,native elfutils) \
		mpi-launcher-image/assemble
	$(MVN_PACKAGE) --projects mpi-launcher-image,cli
	mpi-launcher-image/assemble build/runtime build/java \
		protocol/target/anole-protocol.jar mpi-launcher-image/target/anole-runtime.jar
	rm -rf build/lib
	install -D -m 644 -t build/lib cli/target/anole-cli.jar cli/target/lib/*.jar
	@touch $@

MPICC := $(CURDIR)/.tools/openmpi/bin/mpicc
export OMPI_CC := gcc
.PHONY: compiler
compiler:
	@command -v gcc >/dev/null || { echo "gcc is needed and was not found: install Debian's gcc and libc6-dev" >&2; exit 1; }

$(DONE)/examples: $(call tool,openmpi) examples/Makefile $(wildcard examples/*/*.[ch]) | $(DONE) compiler
	rm -rf build/examples
	$(MAKE) --no-print-directory -C examples MPICC=$(MPICC) OUT=$(CURDIR)/build/examples
	@touch $@

PROGRAMS := $(patsubst e2e/programs/%.c,build/programs/%,$(wildcard e2e/programs/*.c))
build/programs/%: e2e/programs/%.c $(wildcard e2e/programs/*.h examples/*/*.h) $(call tool,openmpi) | compiler
	@mkdir -p $(@D)
	$(MPICC) -O2 -std=gnu11 -Wall -Wextra -Werror -o $@ $< -lm

# The test programs again for each other MPI library. Intel MPI comes without headers, and has MPICH's ABI.
OTHER_LIBRARIES := mpich intelmpi debian-openmpi
programs_for = $(addprefix build/$1/,dynamic misbehave)
OTHER_PROGRAMS := $(foreach library,$(OTHER_LIBRARIES),$(call programs_for,$(library)))
DEBIAN_OPENMPI := $(CURDIR)/.tools/debian-openmpi/usr/lib/x86_64-linux-gnu
headers_of_mpich := .tools/mpich/include
headers_of_intelmpi := $(headers_of_mpich)
headers_of_debian-openmpi := $(DEBIAN_OPENMPI)/openmpi/include
libraries_of_mpich := $(CURDIR)/.tools/mpich/lib
libraries_of_intelmpi := $(CURDIR)/.tools/intelmpi/lib
libraries_of_debian-openmpi := $(DEBIAN_OPENMPI) $(DEBIAN_OPENMPI)/openmpi/lib
# An RPATH, unlike a RUNPATH, also serves what the library itself loads.
$(OTHER_PROGRAMS): $(wildcard e2e/programs/*.c) $(call tool,$(OTHER_LIBRARIES)) | compiler
	@mkdir -p $(@D)
	gcc -O2 -o $@ e2e/programs/$(@F).c -I$(headers_of_$(notdir $(@D))) -Wl,--disable-new-dtags \
		$(foreach folder,$(libraries_of_$(notdir $(@D))),-L$(folder) -Wl,-rpath,$(folder)) -lmpi

build/training: mpi-launcher-image/training.c $(call tool,openmpi) | $(DONE) compiler
	$(MPICC) -O2 -Wall -Wextra -Werror -o $@ $<

# The finished runtime, which images and dist/ take.
RUNTIME := $(DONE)/runtime
$(RUNTIME): $(DONE)/assembled $(DONE)/examples build/training mpi-launcher-image/train
	mpi-launcher-image/train build/runtime build/lib $(CURDIR)/build/training
	@touch $@

dist/bin/anole: $(RUNTIME) $(DONE)/cli-java cli/assemble cli/MakeCacheable.java $(wildcard scripts/dist/* cli/rehearsal/*)
	cli/assemble dist build/cli-java build/lib build/runtime

include scripts/image/images.mk
include e2e/images/images.mk
include ide-plugin/eclipse.mk

dist/images/%.tar: $(IMAGE)/%.tar
	install -D -m 644 $< $@

### Commands

# $(call e2e_tests,TAGS): the Maven command that runs the tests of e2e/ with these JUnit tags.
# TESTS narrows the choice, as in `make cluster-test TESTS=HealingTest`.
ALL_TESTS := dev/anole/e2e/**/*
TESTS := $(ALL_TESTS)
e2e_tests = scripts/mvn test --projects e2e --also-make -Dspotless.check.skip -De2e.groups=$1 \
	'-Dtest=$(TESTS)' -Dsurefire.failIfNoSpecifiedTests=false
# $(call cluster_tests,TAGS,MAVEN_OPTIONS): those and the workbench's as one command, for one start of the cluster.
cluster_tests = bash -c "$(call e2e_tests,$1) --offline $2 && $(call workbench_tests,$1)"
E2E_INPUTS := dist/bin/anole $(PROGRAMS)

.PHONY: help demo dist archives chart images operator-image test-images test-cluster-up lint format test unit-test \
	local-test cluster-test e2e-dependencies e2e soak simulate chaos bench screenshots cluster-up cluster-down clean

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-14s %s\n", $$1, $$2}' Makefile
	@echo "Cluster tests need root, or ANOLE_TEST_KUBECONFIG=FILE and a cluster that has build/images/*.tar."

demo: dist/bin/anole ## A solver loses a worker, heals, and its answer is checked; no cluster, no root
	set -a; source examples/mpi.env; PATH="$(CURDIR)/dist/bin:$(CURDIR)/build/examples:$$PATH" examples/demo

dist: archives $(IMAGES:$(IMAGE)/%=dist/images/%) chart dist/anole-eclipse.zip ## dist/: the anole command, images, the chart and the Eclipse update site

archives: dist/bin/anole
	cli/archive dist

chart:
	source scripts/lib/common.sh; use_tools helm; isolate_kube_clients; helm package helm/anole --destination dist

images: $(IMAGES) ## The product's images, in build/images
operator-image: $(IMAGE)/operator.tar
test-images: $(TEST_IMAGES) ## The images that only tests use, in build/images

lint: ## Check shell scripts, C layout and the chart; Java is checked as it is built
	scripts/lint

format: ## Lay out the Java and C sources
	scripts/mvn --quiet spotless:apply
	scripts/lint --fix

test: lint unit-test local-test ## Lint, unit and local tests, and cluster tests where a cluster can start
	e2e/with-cluster --if-possible $(call cluster_tests,cluster)

unit-test: $(call tool,openmpi helm browser browser-driver) ## Only Java's format check, static analysis and unit tests
	scripts/mvn verify

local-test: $(E2E_INPUTS) $(OTHER_PROGRAMS) $(WORKBENCH) ## Only the end-to-end and workbench tests that need no cluster
	$(call e2e_tests,local)
	$(call workbench_tests,local)

# The local cluster has no route out, so Maven fetches what it needs first, by running no test.
e2e-dependencies: $(E2E_INPUTS)
	$(call e2e_tests,no-such-tag) --quiet

cluster-test: e2e-dependencies $(WORKBENCH) ## Only the cluster tests of `make test`
	e2e/with-cluster $(call cluster_tests,cluster)

e2e: export THOROUGH := yes
e2e: e2e-dependencies $(WORKBENCH) ## Every cluster test
	e2e/with-cluster $(call cluster_tests,cluster$(comma)thorough)
comma := ,

soak: $(E2E_INPUTS) ## Many local runs that lose workers
	$(call e2e_tests,soak)

SEED := 1
FAULTS := 200
chaos: e2e-dependencies ## Jobs on the local cluster meet faults of every kind; SEED=1 FAULTS=200
	e2e/with-cluster $(call e2e_tests,chaos) --offline -Dchaos.seed=$(SEED) -Dchaos.faults=$(FAULTS)

ROUNDS := 7
EVICTION := true
SCHEDULES := 100000
simulate: $(call tool,jdk) ## Seeded faults against the decision code, with no cluster; REPLAY=SEED traces one
	scripts/mvn test --projects simulation --also-make -Dspotless.check.skip -Dsurefire.failIfNoSpecifiedTests=false \
		'-Dtest=SimulationTest#noSchedule*' -Dsimulation.schedules=$(SCHEDULES) $(REPLAY:%=-Dsimulation.seed=%)

bench: e2e-dependencies $(WORKBENCH) ## The benchmarks, beside their baselines; ROUNDS=7, EVICTION=false saves six minutes
	e2e/with-cluster $(call cluster_tests,bench,-Dbench.rounds=$(ROUNDS) -Dbench.eviction=$(EVICTION))

screenshots: $(E2E_INPUTS) $(WORKBENCH) $(call tool,pngquant) ## The pictures of docs/eclipse.md, taken by the workbench's journey test
	e2e/with-cluster ide-plugin/tests/screenshots

cluster-up: ## Start a local cluster with Anole and its images, or bring it up to date; needs root
	@e2e/cluster check
	@$(MAKE) --no-print-directory images
	e2e/cluster status || e2e/cluster up
	e2e/cluster load $(IMAGES) $(MORE_IMAGES)
	e2e/cluster exec e2e/install

test-cluster-up: MORE_IMAGES := $(TEST_IMAGES)
test-cluster-up: test-images cluster-up

cluster-down: ## Remove the local cluster
	e2e/cluster down

clean: ## Delete what was built, but keep .tools/
	rm -rf build dist target */target ide-plugin/*/target
