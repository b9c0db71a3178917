@echo off
rem The anole command on Windows. It needs Java 21 or later, in JAVA_HOME or on PATH.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" "@%~dp0..\lib\java-options" -XX:TieredStopAtLevel=4 -jar "%~dp0..\lib\anole-cli.jar" %*
