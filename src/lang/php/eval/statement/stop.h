/* Finding the statement to blame where every path ends the page.
 *
 * As the statements around an exit end, the innermost is taken that is a test outside any function,
 * or that has code after it. So a helper that only exits is passed over for its caller. The next
 * statement that runs shows that some path went on, and clears the choice. */
#ifndef PW_LANG_PHP_EVAL_STATEMENT_STOP_H
#define PW_LANG_PHP_EVAL_STATEMENT_STOP_H

#include "lang/php/machine/machine.h"

/* After a statement in which the path has ended the page. */
void pw_php_note_stop(pw_php *php, const pw_php_ast *statement);
/* The same for the statement before position `next` in a block. */
void pw_php_note_stop_in(pw_php *php, const pw_php_ast *block, uint32_t next);

#endif
