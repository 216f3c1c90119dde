#include "lang/php/project/sources.h"

#include "lang/php/project/open.h"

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

pw_page_sources pw_php_sources(const pw_php_program *program) {
  return (pw_page_sources){program, name_of, line_of};
}
