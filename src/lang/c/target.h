/* The C front end: sources or bitcode, and a call, as a target. */
#ifndef PW_LANG_C_TARGET_H
#define PW_LANG_C_TARGET_H

#include "explore/target/target.h"
#include "lang/c/entry/options.h"

/* Compiles, links and lowers the program, and fits the call to it. NULL on bad input. */
pw_target *pw_c_open(const pw_target_request *request, const pw_c_options *options,
                     pw_error *error);

#endif
