/* The text of the page, and the ways in which a path ends it. */
#ifndef PW_LANG_PHP_STATE_OUTPUT_H
#define PW_LANG_PHP_STATE_OUTPUT_H

#include "lang/php/machine/types.h"

/* The EXIT. */
extern const pw_php_value pw_php_end_of_page;

/* Appends a string to the text. pw_php_echo also converts it, and records the statement. */
void pw_php_append_output(pw_php *php, pw_php_value string);
/* Prints an unknown that may hold the literals of `like`. */
void pw_php_print_unknown(pw_php *php, pw_php_value like);
/* Ends the page at once. pw_php_exit also runs what PHP runs at the end. */
void pw_php_end_page(pw_php *php);
/* Ends the page with an unknown, where the interpreter cannot go on. */
void pw_php_give_up(pw_php *php, const char *why);
/* The ways through `printed` that end the page, or those that do not; NULL if there are none. */
pw_php_value pw_php_paths_through(pw_php *php, pw_php_value printed, bool that_exit);

#endif
