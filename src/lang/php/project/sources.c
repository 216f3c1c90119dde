#include "lang/php/project/sources.h"

#include "base/os/files.h"
#include "lang/php/project/open.h"
#include "lang/php/syntax/parse.h"

#include <string.h>

static const char *name_of(const void *program, uint32_t file) {
  return pw_php_program_name(program, file);
}

static uint32_t line_of(const void *program, uint32_t file, uint32_t number, uint32_t offset) {
  const pw_php_literal *literal = &pw_php_program_file(program, file)->tree.literals.items[number];
  uint32_t line = literal->line;
  if (literal->line_starts) {
    while (line < literal->end_line && literal->line_starts[line - literal->line] <= offset) line++;
    return line;
  }
  const char *at = literal->text.bytes, *end = at + PW_MIN(offset, literal->text.size);
  for (; line < literal->end_line && (at = memchr(at, '\n', (size_t)(end - at))); at++) line++;
  return line;
}

static void read_file(const void *program, uint32_t file, pw_text *content) {
  pw_error error;
  pw_files_read(pw_php_program_file(program, file)->path, PW_PHP_MAX_SOURCE, content, &error);
}

static bool is_library(const void *program, uint32_t file) {
  return pw_php_program_file(program, file)->is_library;
}

pw_page_sources pw_php_sources(const pw_php_program *program) {
  return (pw_page_sources){program, name_of, line_of, read_file, is_library};
}
