#include "report/source.h"

#include "base/files.h"
#include "report/unicode.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_SOURCE = 64 << 20, LONGEST_QUOTE = 200 };

/* Lines end in LF, CRLF or CR, as they do for a compiler. NULL if there are too few. */
static char *find_line(char *at, uint32_t line) {
  if (strncmp(at, "\xef\xbb\xbf", 3) == 0) at += 3;
  for (; line > 1; line--) {
    at += strcspn(at, "\r\n");
    if (!*at) return NULL;
    at += strncmp(at, "\r\n", 2) == 0 ? 2 : 1;
  }
  return at;
}

json_t *pw_source_quote(char *line) {
  line += strspn(line, " \t");
  size_t size = strcspn(line, "\r\n");
  while (size && isspace((unsigned char)line[size - 1])) size--;
  line[size] = '\0';
  line[pw_unicode_prefix(line, LONGEST_QUOTE)] = '\0';
  return pw_json_text(line);
}

bool pw_source_read(const char *path, size_t limit, pw_text *content) {
  /* Debug information may name anything, and reading a pipe or a device could block. */
  struct stat status;
  pw_error ignored;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
         pw_files_read(path, limit, content, &ignored);
}

static json_t *source_line(pw_place place) {
  if (!place.file || !place.line) return json_null();
  pw_text content = {0};
  bool is_read = pw_source_read(place.file, LARGEST_SOURCE, &content);
  char *line = is_read ? find_line(content.bytes, place.line) : NULL;
  json_t *source = line ? pw_source_quote(line) : json_null();
  pw_text_free(&content);
  return source;
}

void pw_source_lines(pw_place place, pw_text *line, pw_text *above) {
  pw_text content = {0};
  bool is_read = place.line && pw_source_read(place.file, LARGEST_SOURCE, &content) && content.size;
  char *first = is_read ? find_line(content.bytes, place.line - 1) : NULL;
  char *own = first && place.line > 1 ? find_line(first, 2) : first;
  if (own && own != first) pw_text_append(above, first, strcspn(first, "\r\n"));
  if (own) pw_text_append(line, own, strcspn(own, "\r\n"));
  pw_text_free(&content);
}

json_t *pw_report_place(pw_place place) {
  return json_pack("{so sI so}", "file", pw_json_text(place.file), "line", (json_int_t)place.line,
                   "source", source_line(place));
}
