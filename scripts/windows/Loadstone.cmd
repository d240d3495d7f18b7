@echo off
setlocal DisableDelayedExpansion
if "%~1"=="" goto open
"%~dp0node.exe" "%~dp0app\dist\main.js" %*
exit /b %errorlevel%

:open
title Loadstone
"%~dp0node.exe" "%~dp0app\dist\main.js" open
set status=%errorlevel%
rem After a double click the window would close before its error is read.
if not %status%==0 pause
exit /b %status%
