/* The state in which an entry point starts, and sharing it between entry points that begin alike.
 */
#ifndef PW_LANG_PHP_RUN_START_H
#define PW_LANG_PHP_RUN_START_H

#include "lang/php/run/machine.h"

/* Names the interpreter's built-ins and preludes. Once for each worker. */
void pw_php_install(pw_php *php);
/* Sets up the world, enters the entry in `frame`, and runs or restores its beginning. Returns how
 * many of its statements that was. Its declarations are hoisted. */
uint32_t pw_php_start(pw_php *php, const pw_php_task *task, pw_php_frame *frame);

#endif
