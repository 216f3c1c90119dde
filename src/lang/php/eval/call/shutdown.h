/* The end of a page: shutdown functions, the last destructors, and the handlers of open buffers. */
#ifndef PW_LANG_PHP_EVAL_CALL_SHUTDOWN_H
#define PW_LANG_PHP_EVAL_CALL_SHUTDOWN_H

#include "lang/php/machine/types.h"

/* Runs them, and ends the page. */
void pw_php_exit(pw_php *php);
/* Ends the page at the end of the entry point, and gives all that it printed. */
pw_php_value pw_php_finish_page(pw_php *php);

#endif
