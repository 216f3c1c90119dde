/* Lines of the user's files, for quoting in results. */
#ifndef PW_REPORT_TEXT_SOURCE_H
#define PW_REPORT_TEXT_SOURCE_H

#include "base/vector.h"
#include "report/text/json.h"

/* Appends the file's bytes, if it is a regular file of at most `limit`. */
bool pw_source_read(const char *path, size_t limit, pw_text *content);

/* A file in lines. It owns them. Zeroed, it has none. */
typedef struct pw_source {
  pw_text content;
  PW_VECTOR(const char *) lines;
} pw_source;

/* Fills in a zeroed source, which gets no lines if the path is NULL or cannot be read. */
void pw_source_open(pw_source *source, const char *path);
/* A line without its ending, counting from 1; NULL if there is none. */
const char *pw_source_line(const pw_source *source, uint32_t line);
/* Leaves it zeroed. */
void pw_source_close(pw_source *source);

/* The start of a line without its indentation; null for NULL. */
json_t *pw_source_quote(const char *line);

#endif
