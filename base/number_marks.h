/* Numbers as spreadsheets write them in any country: 1,234.5 and 1.234,5 and 1 234,5. */
#ifndef BASE_NUMBER_MARKS_H
#define BASE_NUMBER_MARKS_H

/* What the points and commas of a number can mean. */
typedef struct number_marks {
    char decimal;  /* the one that surely is decimal, or 0 */
    char grouping; /* the one that surely divides thousands, or 0 */
    char doubtful; /* the only one, if it may do either, as in 1,234 */
} number_marks;

/* The message for a doubtful mark that nothing settles. */
#define NUMBER_IN_DOUBT                                                                                                \
    "that may be decimals or thousands; write thousands with nothing between them, as in 1200, and all decimals with " \
    "a point, as in 1.2 or 1.2340"

/* Drops the spaces and apostrophes between thousands, and makes a typographic minus a plain one. */
void number_close_up(char *text);

/* Of a number that has been closed up. A date such as 4.1.2027 has none. */
number_marks number_marks_of(const char *text);

/* Drops the grouping mark, and makes the decimal one a point. */
void number_respell(char *text, number_marks found);

#endif
