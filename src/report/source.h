/* Lines of the user's files, for quoting in results. */
#ifndef PW_REPORT_SOURCE_H
#define PW_REPORT_SOURCE_H

#include "explore/path.h"
#include "report/json.h"

/* Appends the file's bytes, if it is a regular file of at most `limit`. */
bool pw_source_read(const char *path, size_t limit, pw_text *content);
/* Appends the place's line and the one above it, where they can be read. */
void pw_source_lines(pw_place place, pw_text *line, pw_text *above);
/* The start of a line without its indentation. It cuts the line short in place. */
json_t *pw_source_quote(char *line);
/* An object with the place's `file` and `line`, and as `source` the start of that line without its
 * indentation, or null if it cannot be read. */
json_t *pw_report_place(pw_place place);

#endif
