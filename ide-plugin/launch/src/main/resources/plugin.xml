<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="dev.anole.eclipse.launch.job" name="MPI Job" modes="run"
        delegate="dev.anole.eclipse.launch.run.JobLaunchDelegate"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTypeImages">
    <launchConfigurationTypeImage id="dev.anole.eclipse.launch.job.image"
        configTypeID="dev.anole.eclipse.launch.job" icon="icons/job.svg"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTabGroups">
    <launchConfigurationTabGroup id="dev.anole.eclipse.launch.tabs" type="dev.anole.eclipse.launch.job"
        class="dev.anole.eclipse.launch.ui.JobTabGroup"
        description="Run a manifest, a JDL file or a source file on a cluster, or on this machine."/>
  </extension>

  <!-- The endings are those of dev.anole.client.source.Language. -->
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="dev.anole.eclipse.launch.oneJobFile">
      <with variable="selection">
        <count value="1"/>
        <iterate>
          <adapt type="org.eclipse.core.resources.IFile">
            <or>
              <test property="org.eclipse.core.resources.contentTypeId" value="dev.anole.eclipse.editor.manifest"/>
              <test property="org.eclipse.core.resources.contentTypeId" value="dev.anole.eclipse.editor.jdl"/>
              <test property="org.eclipse.core.resources.extension" value="c"/>
              <test property="org.eclipse.core.resources.extension" value="cc"/>
              <test property="org.eclipse.core.resources.extension" value="cpp"/>
              <test property="org.eclipse.core.resources.extension" value="cxx"/>
              <test property="org.eclipse.core.resources.extension" value="c++"/>
              <test property="org.eclipse.core.resources.extension" value="f"/>
              <test property="org.eclipse.core.resources.extension" value="for"/>
              <test property="org.eclipse.core.resources.extension" value="f90"/>
              <test property="org.eclipse.core.resources.extension" value="f95"/>
              <test property="org.eclipse.core.resources.extension" value="f03"/>
              <test property="org.eclipse.core.resources.extension" value="f08"/>
              <test property="org.eclipse.core.resources.extension" value="py"/>
            </or>
          </adapt>
        </iterate>
      </with>
    </definition>
  </extension>
  <extension point="org.eclipse.debug.ui.launchShortcuts">
    <shortcut id="dev.anole.eclipse.launch.shortcut" label="MPI Job" modes="run" icon="icons/job.svg"
        class="dev.anole.eclipse.launch.ui.JobShortcut" description="Runs the file on the cluster">
      <contextualLaunch>
        <enablement><reference definitionId="dev.anole.eclipse.launch.oneJobFile"/></enablement>
      </contextualLaunch>
      <configurationType id="dev.anole.eclipse.launch.job"/>
    </shortcut>
    <shortcut id="dev.anole.eclipse.launch.localShortcut" label="MPI Job on This Machine" modes="run"
        icon="icons/local.svg" class="dev.anole.eclipse.launch.ui.JobShortcut$Local"
        description="Runs the file with processes as workers">
      <contextualLaunch>
        <enablement><reference definitionId="dev.anole.eclipse.launch.oneJobFile"/></enablement>
      </contextualLaunch>
      <configurationType id="dev.anole.eclipse.launch.job"/>
    </shortcut>
  </extension>

  <!-- Run As appears only on what is marked like this, which a workbench without JDT or CDT does not do for files. -->
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.core.resources.IFile" class="">
      <adapter type="org.eclipse.debug.ui.actions.ILaunchable"/>
    </factory>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.eclipse.ui.resourcePerspective">
      <actionSet id="org.eclipse.debug.ui.launchActionSet"/>
      <view id="org.eclipse.ui.console.ConsoleView" relative="org.eclipse.ui.views.TaskList"
          relationship="stack" visible="false"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.preferencePages">
    <page id="dev.anole.eclipse.launch.preferences" name="Anole"
        class="dev.anole.eclipse.launch.ui.AnolePreferencePage">
      <keywordReference id="dev.anole.eclipse.launch.keywords"/>
    </page>
  </extension>
  <extension point="org.eclipse.ui.keywords">
    <keyword id="dev.anole.eclipse.launch.keywords" label="MPI Kubernetes kubeconfig cluster context namespace"/>
  </extension>

  <extension point="org.eclipse.ui.themes">
    <themeElementCategory id="dev.anole.eclipse.launch.colours" label="MPI Job Console"/>
    <colorDefinition id="dev.anole.eclipse.launch.colour.error" label="Standard error" value="190,20,20"
        categoryId="dev.anole.eclipse.launch.colours"/>
    <colorDefinition id="dev.anole.eclipse.launch.colour.anole" label="Anole's own lines" value="0,110,100"
        categoryId="dev.anole.eclipse.launch.colours"/>
    <colorDefinition id="dev.anole.eclipse.launch.colour.rank" label="Rank prefixes" value="110,110,110"
        categoryId="dev.anole.eclipse.launch.colours"/>
    <colorDefinition id="dev.anole.eclipse.launch.colour.input" label="Typed input" value="30,90,190"
        categoryId="dev.anole.eclipse.launch.colours"/>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <stylesheet uri="css/dark.css"><themeid refid="org.eclipse.e4.ui.css.theme.e4_dark"/></stylesheet>
  </extension>
</plugin>
