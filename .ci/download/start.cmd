@echo off
rem Opens your campaigns in the browser. If that fails, the window stays so that the reason can be read.
if not exist "%~dp0hpledger.exe" echo Unpack the whole download first: right-click it, and choose Extract All.
"%~dp0hpledger.exe" open %*
if errorlevel 1 pause
