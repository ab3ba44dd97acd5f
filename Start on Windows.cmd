@echo off
rem Double-click this to run Table Companion. It finds a Python that will do, and runs start.py.
setlocal
title Table Companion
if not exist "%~dp0start.py" goto zipped

set "PYTHON="
call :try py -3.13
call :try py -3.12
call :try py -3.11
call :try py -3.14
call :try python
call :try python3
call :try "%LOCALAPPDATA%\Programs\Python\Python313\python.exe"
if not defined PYTHON goto missing

%PYTHON% "%~dp0start.py" %*
if "%errorlevel%"=="0" exit /b 0
echo Table Companion has stopped.
goto failed

:try
if defined PYTHON exit /b 0
call %* "%~dp0start.py" check-python >nul 2>nul <nul
if "%errorlevel%"=="0" set PYTHON=%*
exit /b 0

:zipped
echo This file needs the rest of its folder. Right-click the zip file, choose Extract All,
echo and double-click this file in the folder that comes out.
goto failed

:missing
echo Table Companion needs Python 3.11 to 3.14 for x64, also on an ARM laptop, and found none.
echo Get "Windows installer (64-bit)" for Python 3.13 from
echo     https://www.python.org/downloads/release/python-3137/
echo Install it, then double-click this file again.

:failed
echo.
pause
exit /b 1
