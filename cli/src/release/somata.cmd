@echo off
rem Runs Somata on Windows. JAVA_HOME picks the JDK, and JAVA_OPTS adds flags for it, such as -Xmx2g.
setlocal DisableDelayedExpansion

set "LIB=%~dp0..\lib"
if not exist "%LIB%\every-jdk.args" goto no_lib

set "JAVA=java.exe"
if not defined JAVA_HOME goto version
set "JAVA=%JAVA_HOME:"=%"
set "JAVA=%JAVA%\bin\java.exe"

:version
rem This option starts no JVM, and prints a line such as: openjdk 25.0.3+9
set "VERSION=0"
for /f "tokens=2 delims=.+- " %%v in ('call "%JAVA%" --full-version 2^>nul') do set "VERSION=%%v"
if %VERSION% LSS 17 goto no_java
set "FLAGS=since-25"
if %VERSION% LSS 25 set "FLAGS=before-25"

"%JAVA%" "@%LIB%\every-jdk.args" "@%LIB%\%FLAGS%.args" -XX:MaxRAMPercentage=70 %JAVA_OPTS% -cp "%LIB%\*" dev.somata.cli.Main %*
exit /b %ERRORLEVEL%

:no_lib
>&2 echo somata: "%LIB%" is missing; put the release's bin folder on the PATH instead of copying this file
exit /b 1

:no_java
>&2 echo somata: "%JAVA%" is missing or too old; Somata needs a JDK, version 17 or later, on the PATH or in JAVA_HOME
exit /b 1
