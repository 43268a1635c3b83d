/* Stands in for the part of <windows.h> with which course work sets up its console. */
#ifndef ROUSE_WINDOWS_WINDOWS_H
#define ROUSE_WINDOWS_WINDOWS_H

typedef int BOOL;
typedef unsigned UINT;
typedef unsigned long DWORD;

#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001

/* Waiting changes no result, and text is always UTF-8. */
#define Sleep(milliseconds) ((void)(milliseconds))
#define SetConsoleCP(code_page) ((void)(code_page), TRUE)
#define SetConsoleOutputCP(code_page) ((void)(code_page), TRUE)

#endif
