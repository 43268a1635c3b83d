/* Stands in for the console functions of Windows compilers. */
#ifndef ROUSE_WINDOWS_CONIO_H
#define ROUSE_WINDOWS_CONIO_H

#ifdef __cplusplus
extern "C" {
#endif
int getch(void) __asm__("pilgrim_getch");
int _getch(void) __asm__("pilgrim_getch");
int getche(void) __asm__("pilgrim_getch");
int _getche(void) __asm__("pilgrim_getch");
#ifdef __cplusplus
}
#endif

/* A key is always ready, so that a loop that waits for one ends. */
#define kbhit() 1
#define _kbhit() 1
#define clrscr() ((void)0)

#endif
