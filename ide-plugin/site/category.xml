<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="category" label="Anole">
    <description>MPI jobs on Kubernetes.</description>
  </category-def>
  <feature id="dev.anole.eclipse.feature" version="0.0.0"><category name="category"/></feature>
</site>
