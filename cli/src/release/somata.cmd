@echo off
rem Runs Somata on Windows. JAVA_HOME picks the JDK, and JAVA_OPTS adds flags for it, such as -Xmx2g.
rem The launcher for bash, beside this file, gives the reasons for the flags.
setlocal

set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
for %%j in ("%~dp0..\lib\somata-*.jar") do set "JAR=%%~fj"

set "VERSION=0"
for /f "tokens=2 delims== " %%v in ('""%JAVA%" -XshowSettings:properties -version 2>&1 | findstr /c:"java.specification.version""') do (
  for /f "delims=." %%m in ("%%v") do set "VERSION=%%m"
)
if %VERSION% LSS 17 (
  >&2 echo somata: "%JAVA%" is missing or too old; Somata needs a JDK, version 17 or later, on the PATH or in JAVA_HOME
  exit /b 1
)

set "KERNELS=dev.somata.kernel.Vector*::*"
"%JAVA%" -Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=70 -XX:CompileCommand=quiet ^
  "-XX:CompileCommand=CompileThresholdScaling,%KERNELS%,0.02" ^
  "-XX:CompileCommand=BackgroundCompilation,%KERNELS%,false" ^
  %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
