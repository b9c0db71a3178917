<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.contenttype.contentTypes">
    <!-- Where Eclipse goes by a file's name alone, as for its icon, it takes the most general type.
         These two have no editor, so that other files with such names do not pass for ours. -->
    <content-type id="yamlName" name="YAML File That May Be a Job" base-type="org.eclipse.core.runtime.text"
        file-extensions="yaml,yml" priority="low" describer="dev.anole.eclipse.editor.content.NoFile"/>
    <content-type id="jdlName" name="JDL File That May Be a Job" base-type="org.eclipse.core.runtime.text"
        file-extensions="jdl" priority="low" describer="dev.anole.eclipse.editor.content.NoFile"/>
    <content-type id="manifest" name="MPIJob Manifest" base-type="yamlName" priority="high"
        default-charset="UTF-8" describer="dev.anole.eclipse.editor.content.ManifestDescriber"/>
    <content-type id="jdl" name="Grid Job Description (JDL)" base-type="jdlName" priority="high"
        default-charset="UTF-8" describer="dev.anole.eclipse.editor.content.JdlDescriber"/>
  </extension>

  <extension point="org.eclipse.ui.editors">
    <editor id="dev.anole.eclipse.editor.job" name="MPI Job Editor" icon="icons/job.svg" default="true"
        class="dev.anole.eclipse.editor.JobEditor" contributorClass="dev.anole.eclipse.editor.JobEditorActions">
      <contentTypeBinding contentTypeId="dev.anole.eclipse.editor.manifest"/>
      <contentTypeBinding contentTypeId="dev.anole.eclipse.editor.jdl"/>
    </editor>
  </extension>

  <extension point="org.eclipse.core.resources.markers" id="problem" name="MPI Job Problem">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="false"/>
  </extension>
  <extension point="org.eclipse.ui.ide.markerResolution">
    <markerResolutionGenerator markerType="dev.anole.eclipse.editor.problem" class="dev.anole.eclipse.editor.problems.Resolutions"/>
  </extension>

  <extension point="org.eclipse.ui.contexts">
    <context id="dev.anole.eclipse.editor.context" name="Editing an MPI Job" parentId="org.eclipse.ui.textEditorScope"/>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="dev.anole.eclipse.editor.toggleComment" name="Toggle Comment" categoryId="org.eclipse.ui.category.textEditor"
        description="Comment the selected lines of an MPI job out or in"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+/" commandId="dev.anole.eclipse.editor.toggleComment" contextId="dev.anole.eclipse.editor.context"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+7" commandId="dev.anole.eclipse.editor.toggleComment" contextId="dev.anole.eclipse.editor.context"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>

  <extension point="org.eclipse.ui.themes">
    <themeElementCategory id="dev.anole.eclipse.editor.colours" label="MPI Job Editor"/>
    <colorDefinition id="dev.anole.eclipse.editor.colour.key" label="Field or attribute" value="5,80,174" categoryId="dev.anole.eclipse.editor.colours"/>
    <colorDefinition id="dev.anole.eclipse.editor.colour.string" label="String" value="17,99,41" categoryId="dev.anole.eclipse.editor.colours"/>
    <colorDefinition id="dev.anole.eclipse.editor.colour.number" label="Number" value="160,70,0" categoryId="dev.anole.eclipse.editor.colours"/>
    <colorDefinition id="dev.anole.eclipse.editor.colour.keyword" label="Keyword" value="127,0,130" categoryId="dev.anole.eclipse.editor.colours"/>
    <colorDefinition id="dev.anole.eclipse.editor.colour.comment" label="Comment" value="100,110,120" categoryId="dev.anole.eclipse.editor.colours"/>
    <colorDefinition id="dev.anole.eclipse.editor.colour.function" label="Function, anchor or tag" value="121,94,38" categoryId="dev.anole.eclipse.editor.colours"/>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <stylesheet uri="css/dark.css"><themeid refid="org.eclipse.e4.ui.css.theme.e4_dark"/></stylesheet>
  </extension>
</plugin>
