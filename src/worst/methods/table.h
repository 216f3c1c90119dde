/* The table of methods. To add a method, write its row in a file of this folder and list it here.
 */
#ifndef PW_WORST_METHODS_TABLE_H
#define PW_WORST_METHODS_TABLE_H

#include "worst/core/method.h"

/* Ends with NULL. Among recipes that cost the same, that of the earlier method is preferred. */
extern const pw_method *const pw_methods[];

#endif
