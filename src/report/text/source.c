#include "report/text/source.h"

#include "base/os/files.h"
#include "report/text/unicode.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_SOURCE = 64 << 20, LONGEST_QUOTE = 200 };

json_t *pw_source_quote(const char *line) {
  if (!line) return json_null();
  line += strspn(line, " \t");
  size_t size = pw_unicode_prefix(line, LONGEST_QUOTE);
  while (size && isspace((unsigned char)line[size - 1])) size--;
  return pw_json_bytes(line, size);
}

bool pw_source_read(const char *path, size_t limit, pw_text *content) {
  /* Debug information may name anything, and reading a pipe or a device could block. */
  struct stat status;
  pw_error ignored;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
         pw_files_read(path, limit, content, &ignored);
}

/* Lines end in LF, CRLF or CR, as they do for a compiler. A NUL inside one is read as a space. */
void pw_source_open(pw_source *source, const char *path) {
  if (!path || !pw_source_read(path, LARGEST_SOURCE, &source->content) || !source->content.size)
    return;
  char *at = pw_unicode_skip_mark(source->content.bytes);
  const char *end = source->content.bytes + source->content.size;
  PW_PUSH(source->lines, at);
  while ((at += strcspn(at, "\r\n")) < end) {
    if (!*at) {
      *at = ' ';
      continue;
    }
    size_t ending = strncmp(at, "\r\n", 2) == 0 ? 2 : 1;
    *at = '\0';
    PW_PUSH(source->lines, at += ending);
  }
}

const char *pw_source_line(const pw_source *source, uint32_t line) {
  return line && line <= source->lines.count ? source->lines.items[line - 1] : NULL;
}

void pw_source_close(pw_source *source) {
  pw_text_free(&source->content);
  PW_RELEASE(source->lines);
}
