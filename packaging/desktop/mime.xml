<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-efsm">
    <comment>Extended finite state machine</comment>
    <sub-class-of type="text/plain"/>
    <icon name="pathfront"/>
    <glob pattern="*.efsm"/>
    <magic><match type="string" offset="0" value="efsm 1"/></magic>
  </mime-type>
</mime-info>
