/* What a model written for a Windows console calls. <rouse/pilgrim_calls.h> declares pilgrim_system(). */
#ifndef PILGRIM_CONSOLE_H
#define PILGRIM_CONSOLE_H

/* getch(): one key from the terminal, or Enter at once if nobody is at one. */
__attribute__((visibility("default"))) int pilgrim_getch(void);

#endif
