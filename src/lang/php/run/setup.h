/* Setting up a worker, and the world before any code has run. */
#ifndef PW_LANG_PHP_RUN_SETUP_H
#define PW_LANG_PHP_RUN_SETUP_H

#include "lang/php/machine/types.h"
#include "lang/php/project/program.h"

/* Names the intrinsics and what the preludes declare. Once for each worker. */
void pw_php_install(pw_php *php);
/* Makes the entry point's folder the working one. */
void pw_php_enter_folder(pw_php *php, const pw_php_file *entry);
/* In a machine that has just been reset. */
void pw_php_new_world(pw_php *php, const pw_php_file *entry);

#endif
