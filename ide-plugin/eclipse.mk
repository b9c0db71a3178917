# The Eclipse plug-in. Included by the Makefile.

BUNDLES := $(addprefix ide-plugin/,core editor launch monitor wizard)

$(DONE)/workbench: $(call tool,jdk workbench) $(addprefix ide-plugin/platform/,pom.xml assemble p2.sh workbench.product) | $(DONE)
	ide-plugin/platform/assemble
	@touch $@

$(DONE)/bundles: $(call maven_sources,protocol crds client ide-plugin ide-plugin/platform $(BUNDLES) ide-plugin/tests) \
		$(wildcard ide-plugin/bnd.bnd ide-plugin/*/bnd.bnd examples/*/* e2e/src/test/java/dev/anole/e2e/support/*) | $(DONE)
	$(filter-out --quiet,$(MVN_PACKAGE)) --projects ide-plugin/tests | sed '/^\[INFO]/d'
	@touch $@

dist/anole-eclipse.zip: $(DONE)/workbench $(DONE)/bundles LICENSE $(wildcard ide-plugin/site/*)
	ide-plugin/site/publish $(foreach bundle,$(BUNDLES),$(bundle)/target/dev.anole.eclipse.$(notdir $(bundle)).jar)

WORKBENCH := $(DONE)/installed
$(WORKBENCH): dist/anole-eclipse.zip | $(call tool,display)
	ide-plugin/site/install
	@touch $@

# $(call workbench_tests,TAGS): the command that runs the workbench's tests with these JUnit tags.
# TESTS may be meant for e2e/.
workbench_tests = ide-plugin/tests/run $(if $(filter $(ALL_TESTS),$(TESTS)),$1,--maybe-none $1 '$(TESTS)')
