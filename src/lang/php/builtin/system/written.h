/* Writing files, which goes no further than the overlay of state/overlay.h, and opening streams. */
#ifndef PW_LANG_PHP_BUILTIN_SYSTEM_WRITTEN_H
#define PW_LANG_PHP_BUILTIN_SYSTEM_WRITTEN_H

#include "lang/php/run/native.h"

/* Answers a call about the path in argument 0: by `written` where the overlay has something there,
 * and elsewhere by `on_disk`. Either may give NULL for an unknown. */
pw_php_value pw_php_through_overlay(pw_php_call *call, pw_php_value (*on_disk)(pw_php_call *call),
                                    pw_php_value (*written)(pw_php_call *call,
                                                            pw_php_value content));

bool pw_php_is_memory(pw_php_text path);
/* These two give the result of fopen. */
pw_php_value pw_php_open_stream(pw_php_call *call, pw_php_value content);
pw_php_value pw_php_open_for_writing(pw_php_call *call);

#endif
