<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.anole.eclipse.feature" label="Anole MPI Jobs" version="@VERSION@" provider-name="Anole">
  <description>Write, run and watch MPI jobs on Kubernetes: a wizard, an editor for MPIJob manifests and JDL, launching, consoles, and views of jobs and their healing. Needs Eclipse 2026-03 (4.39) and Java 21, or later ones.</description>
  <license>
  </license>
  <plugin id="dev.anole.eclipse.core" version="@VERSION@" unpack="false"/>
  <plugin id="dev.anole.eclipse.editor" version="@VERSION@" unpack="false"/>
  <plugin id="dev.anole.eclipse.launch" version="@VERSION@" unpack="false"/>
  <plugin id="dev.anole.eclipse.monitor" version="@VERSION@" unpack="false"/>
  <plugin id="dev.anole.eclipse.wizard" version="@VERSION@" unpack="false"/>
</feature>
