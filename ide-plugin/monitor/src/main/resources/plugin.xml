<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.views">
    <category id="dev.anole.eclipse.monitor" name="Anole"/>
    <view id="dev.anole.eclipse.monitor.jobs" name="MPI Jobs" category="dev.anole.eclipse.monitor"
        class="dev.anole.eclipse.monitor.JobsView" icon="icons/jobs.svg">
      <description>The jobs of a namespace, with their workers, ranks and timelines.</description>
    </view>
  </extension>

  <extension point="org.eclipse.ui.perspectives">
    <perspective id="dev.anole.eclipse.monitor.perspective" name="MPI Jobs"
        class="dev.anole.eclipse.monitor.JobsPerspective" icon="icons/jobs.svg">
      <description>Write, submit and watch MPI jobs.</description>
    </perspective>
  </extension>

  <!-- The view gets a place of its own, so that a job's console does not cover it. -->
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <viewShortcut id="dev.anole.eclipse.monitor.jobs"/>
    </perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.ui.resourcePerspective">
      <perspectiveShortcut id="dev.anole.eclipse.monitor.perspective"/>
      <view id="dev.anole.eclipse.monitor.jobs" relative="org.eclipse.ui.editorss" relationship="bottom" ratio="0.5" visible="false"/>
    </perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.cdt.ui.CPerspective">
      <perspectiveShortcut id="dev.anole.eclipse.monitor.perspective"/>
      <view id="dev.anole.eclipse.monitor.jobs" relative="org.eclipse.ui.editorss" relationship="bottom" ratio="0.5" visible="false"/>
    </perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.jdt.ui.JavaPerspective">
      <perspectiveShortcut id="dev.anole.eclipse.monitor.perspective"/>
      <view id="dev.anole.eclipse.monitor.jobs" relative="org.eclipse.ui.editorss" relationship="bottom" ratio="0.5" visible="false"/>
    </perspectiveExtension>
    <perspectiveExtension targetID="org.python.pydev.ui.PythonPerspective">
      <perspectiveShortcut id="dev.anole.eclipse.monitor.perspective"/>
      <view id="dev.anole.eclipse.monitor.jobs" relative="org.eclipse.ui.editorss" relationship="bottom" ratio="0.5" visible="false"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="dev.anole.eclipse.monitor" name="MPI Jobs"/>
    <command id="dev.anole.eclipse.monitor.console" categoryId="dev.anole.eclipse.monitor" name="Show Job Console"
        description="Show the output of the selected job or ranks"/>
    <command id="dev.anole.eclipse.monitor.stacks" categoryId="dev.anole.eclipse.monitor" name="Show Stacks"
        description="Show where the ranks of the selected job stand"/>
    <command id="dev.anole.eclipse.monitor.fetch" categoryId="dev.anole.eclipse.monitor" name="Fetch Output"
        description="Bring the output of the selected job into the workspace"/>
    <command id="dev.anole.eclipse.monitor.resubmit" categoryId="dev.anole.eclipse.monitor" name="Resubmit Job"
        description="Run the selected job again"/>
    <command id="dev.anole.eclipse.monitor.suspend" categoryId="dev.anole.eclipse.monitor" name="Suspend Job"
        description="Stop the selected jobs until they are resumed"/>
    <command id="dev.anole.eclipse.monitor.resume" categoryId="dev.anole.eclipse.monitor" name="Resume Job"
        description="Start the selected suspended jobs again"/>
    <command id="dev.anole.eclipse.monitor.cancel" categoryId="dev.anole.eclipse.monitor" name="Cancel Job"
        description="End the selected jobs, and keep their output"/>
    <command id="dev.anole.eclipse.monitor.kill" categoryId="dev.anole.eclipse.monitor" name="Kill Worker"
        description="End the selected worker, to try the program's recovery"/>
  </extension>
</plugin>
