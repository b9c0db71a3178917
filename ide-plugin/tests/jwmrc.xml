<?xml version="1.0"?>
<!-- The window manager only gives the focus and places dialogs. It draws no frames and takes no keys. -->
<JWM>
  <Group><Option>noborder</Option><Option>notitle</Option></Group>
  <Desktops width="1" height="1"/>
  <FocusModel>click</FocusModel>
</JWM>
