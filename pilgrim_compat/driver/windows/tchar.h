/* Stands in for <tchar.h>, and for the headers that Visual Studio adds to a new project. */
#ifndef ROUSE_WINDOWS_TCHAR_H
#define ROUSE_WINDOWS_TCHAR_H

#include <stdio.h>

typedef char TCHAR, _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tprintf printf

#endif
