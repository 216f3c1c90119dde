/* Users' text, which may be in any encoding and hold anything, made fit for JSON or a terminal. */
#ifndef PW_REPORT_TEXT_UNICODE_H
#define PW_REPORT_TEXT_UNICODE_H

#include "base/text.h"

/* How many bytes at the string's start are printable ASCII. */
size_t pw_unicode_plain(const char *string);
/* Appends the string as valid UTF-8. A byte that is not part of a valid sequence is Latin-1. */
void pw_unicode_repair(pw_text *text, const char *string);
/* The same, with whatever could steer a terminal written as an escape, such as \x1b. Control
 * characters that are listed in `kept` stay as they are. */
void pw_unicode_printable(pw_text *text, const char *string, const char *kept);
/* How many of a UTF-8 string's bytes make up its first `characters` characters. */
size_t pw_unicode_prefix(const char *string, size_t characters);

#endif
