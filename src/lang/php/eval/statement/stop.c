#include "lang/php/eval/statement/stop.h"

#include <string.h>

static void blame(pw_php *php, const pw_php_ast *statement) {
  if (!php->world->stop.statement && php->frame->unit->file)
    php->world->stop = (pw_php_stop){statement, php->frame->unit->index, false,
                                     php->frame->owner != NULL, php->world->stop.uncaught};
}

void pw_php_note_stop(pw_php *php, const pw_php_ast *statement) {
  bool is_test = statement->kind == PW_PHP_AST_IF || statement->kind == PW_PHP_AST_BINARY;
  if (is_test && !php->frame->locals) blame(php, statement);
}

static bool does_something(const pw_php_ast *statement) {
  switch (statement ? statement->kind : PW_PHP_AST_LABEL) {
  case PW_PHP_AST_LABEL:
  case PW_PHP_AST_FUNCTION:
  case PW_PHP_AST_CLASS:
  case PW_PHP_AST_BREAK:
  case PW_PHP_AST_RETURN:
  case PW_PHP_AST_EXIT: return false;
  case PW_PHP_AST_LIST: return statement->count;
  case PW_PHP_AST_ECHO: {
    const pw_php_ast *first = statement->children[0];
    return statement->count > 1 || first->kind != PW_PHP_AST_STRING ||
           first->text.bytes[strspn(first->text.bytes, " \t\r\n")];
  }
  default: return true;
  }
}

void pw_php_note_stop_in(pw_php *php, const pw_php_ast *block, uint32_t next) {
  for (uint32_t i = next; next && i < block->count; i++) {
    if (!does_something(block->children[i])) continue;
    blame(php, block->children[next - 1]);
    php->world->stop.is_early = true;
    return;
  }
}
