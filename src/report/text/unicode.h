/* Makes users' bytes fit for JSON or a terminal.
 *
 * All bytes decode in one way, so no caller needs to know an encoding: a well-formed UTF-8 sequence
 * is its character, and any other byte is the Latin-1 character of that number. */
#ifndef PW_REPORT_TEXT_UNICODE_H
#define PW_REPORT_TEXT_UNICODE_H

#include "base/text.h"

/* Appends the bytes as valid UTF-8 without a NUL: each NUL becomes the symbol for it, U+2400. */
void pw_unicode_decode(pw_text *text, const char *bytes, size_t size);
/* Appends the string as valid UTF-8, with whatever could steer a terminal written as an escape,
 * such as \x1b. Control characters that are listed in `kept` stay as they are. */
void pw_unicode_printable(pw_text *text, const char *string, const char *kept);
/* How many of a UTF-8 string's bytes make up its first `characters` characters. */
size_t pw_unicode_prefix(const char *string, size_t characters);
/* The string without the byte order mark that some editors put at the start of a file. */
char *pw_unicode_skip_mark(char *string);

#endif
