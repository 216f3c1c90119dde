/* The parameters of C++ that an array can fill: std::string, string_view, vector and span. */
#ifndef PW_LANG_C_SIGNATURE_CONTAINERS_H
#define PW_LANG_C_SIGNATURE_CONTAINERS_H

#include "lang/c/signature/signature.h"

/* If the parameter is one, and its elements are numbers, has it pass for a pointer to them. */
void pw_c_read_container(pw_arena *arena, pw_c_parameter *parameter);

#endif
