#include "pilgrim_compat/driver/console.h"

#include <rouse/pilgrim_calls.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <termios.h>
#include <unistd.h>

#define ENTER '\r'

static bool is_console_command(const char *command)
{
    static const char *const names[] = {"pause", "cls", "chcp", "color", "title"};
    command += strspn(command, " \t@");
    size_t length = strcspn(command, " \t>");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strlen(names[i]) == length && strncasecmp(command, names[i], length) == 0)
            return true;
    return false;
}

int pilgrim_system(const char *command)
{
    if (command && is_console_command(command))
        return 0;
    fflush(NULL);
    return system(command);
}

int pilgrim_getch(void)
{
    struct termios before;
    if (!isatty(STDOUT_FILENO) || tcgetpgrp(STDIN_FILENO) != getpgrp() || tcgetattr(STDIN_FILENO, &before) != 0)
        return ENTER;

    /* Ctrl-C is read as a key, so that the terminal is restored before it takes effect. */
    struct termios raw = before;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    raw.c_iflag &= ~(tcflag_t)ICRNL;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    unsigned char key = ENTER;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    fflush(stdout);
    bool is_read = read(STDIN_FILENO, &key, 1) == 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &before);
    if (is_read && key == before.c_cc[VINTR])
        kill(0, SIGINT);
    return key;
}
