/* Prologues. An entry point has one if its statements up to the first include would mean the same
 * in any file of its folder. Entry points with equal prologues run it once. */
#ifndef PW_LANG_PHP_RUN_PROLOGUE_H
#define PW_LANG_PHP_RUN_PROLOGUE_H

#include "lang/php/project/program.h"

/* How many statements it has, or 0. `key` gets their hash. */
uint32_t pw_php_prologue_length(const pw_php_file *entry, uint64_t *key);
/* Equal for entry points with equal prologues, and 0 for one that has none. */
uint64_t pw_php_prologue_key(const pw_php_file *entry);

#endif
