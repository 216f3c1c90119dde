/* Conditions and values as short PHP-like text for people. Deep or long parts become "...". The
 * text holds no control character, and never two hyphens in a row, so it fits in a comment. */
#ifndef PW_PAGE_DESCRIBE_H
#define PW_PAGE_DESCRIBE_H

#include "base/text.h"
#include "base/vector.h"
#include "page/sources.h"

void pw_page_describe_condition(const pw_page_condition *condition, const pw_page_sources *sources,
                                pw_text *text);
/* The same for a condition that holds or does not, in the words of the source where those are
 * known. `files` keeps what has been read. Returns whether it needs no brackets as an operand. */
typedef PW_VECTOR(pw_text) pw_page_files;
bool pw_page_quote_condition(const pw_page_condition *condition, bool holds,
                             const pw_page_sources *sources, pw_page_files *files, pw_text *text);
void pw_page_describe_value(const pw_page_node *value, const pw_page_sources *sources,
                            pw_text *text);
void pw_page_describe_name(const char *name, pw_text *text);
/* Such as "request" or "database". */
const char *pw_page_source_name(pw_page_source source);

#endif
