<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.newWizards">
    <category id="dev.anole.eclipse.wizard.category" name="Anole"/>
    <wizard id="dev.anole.eclipse.wizard.job" name="MPI Job" category="dev.anole.eclipse.wizard.category"
        class="dev.anole.eclipse.wizard.NewJobWizard" icon="icons/new-job.svg">
      <description>Create an MPI program and the job file that runs it on Kubernetes.</description>
    </wizard>
  </extension>

  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.eclipse.ui.resourcePerspective"><newWizardShortcut id="dev.anole.eclipse.wizard.job"/></perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.cdt.ui.CPerspective"><newWizardShortcut id="dev.anole.eclipse.wizard.job"/></perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.photran.ui.FortranPerspective"><newWizardShortcut id="dev.anole.eclipse.wizard.job"/></perspectiveExtension>
    <perspectiveExtension targetID="org.python.pydev.ui.PythonPerspective"><newWizardShortcut id="dev.anole.eclipse.wizard.job"/></perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.jdt.ui.JavaPerspective"><newWizardShortcut id="dev.anole.eclipse.wizard.job"/></perspectiveExtension>
    <perspectiveExtension targetID="org.eclipse.debug.ui.DebugPerspective"><newWizardShortcut id="dev.anole.eclipse.wizard.job"/></perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.navigator.navigatorContent">
    <commonWizard type="new" wizardId="dev.anole.eclipse.wizard.job" menuGroupId="dev.anole">
      <enablement><adapt type="org.eclipse.core.resources.IResource"/></enablement>
    </commonWizard>
  </extension>
</plugin>
