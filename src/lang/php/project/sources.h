/* Lets the reader of a model name the file and the line that a byte came from. */
#ifndef PW_LANG_PHP_PROJECT_SOURCES_H
#define PW_LANG_PHP_PROJECT_SOURCES_H

#include "lang/php/project/program.h"
#include "page/sources.h"

/* It borrows the program. */
pw_page_sources pw_php_sources(const pw_php_program *program);

#endif
