<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>example.pathfront.Pathfront</id>
  <name>Pathfront</name>
  <summary>Turn a state machine into tests</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <developer_name>The Pathfront authors</developer_name>
  <description>
    <p>
      Draw or type a machine with inputs, variables, guards and actions, choose a transition, and watch a front of tests
      grow, from the shortest to the most thorough. Each goal ends up covered, proved impossible, or unknown.
    </p>
    <p>Pathfront also opens GraphWalker, SCXML, Graphviz, PlantUML, Mermaid and SMC models, and exports tests as code.</p>
  </description>
  <launchable type="desktop-id">pathfront.desktop</launchable>
  <provides>
    <binary>pathfront</binary>
    <binary>pathfront-cli</binary>
    <mediatype>text/x-efsm</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
