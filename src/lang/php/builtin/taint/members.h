/* Lets the reader of a model look into the arrays that are arguments of its unknowns. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_MEMBERS_H
#define PW_LANG_PHP_BUILTIN_TAINT_MEMBERS_H

#include "page/model.h"

/* As `member` in page/language.h. What is under unknown keys comes last. */
const pw_page_node *pw_php_member_at(const pw_page_node *array, uint32_t position,
                                     const pw_page_node **key);

#endif
