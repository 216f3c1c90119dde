#include "lang/php/driver/advice.h"

#include "lang/php/builtin/support/names.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/project/open.h"
#include "lang/php/state/names.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

#include <string.h>

static bool advise_on_call(const pw_php_ast *call, pw_text *advice) {
  const pw_php_ast *name = call->children[0], *list = call->children[1];
  if (name->kind != PW_PHP_AST_NAME || !list || !list->count) return false;
  const char *function = name->other ? name->other : name->text.bytes;
  const pw_php_ast *first = list->children[0]->children[0];
  const char *subject = first->kind == PW_PHP_AST_STRING ? first->text.bytes : "NAME";
  if (pw_php_listed("defined constant", function))
    pw_text_format(advice, "--define %s=VALUE", subject);
  else if (pw_php_listed("ini_get get_cfg_var", function))
    pw_text_format(advice, "--ini %s=VALUE", subject);
  else if (pw_php_listed("function_exists class_exists interface_exists", function))
    pw_text_format(advice, "--prepend a file that declares %s", subject);
  else if (pw_php_listed("file_exists is_file is_dir is_readable is_writ* realpath", function))
    pw_text_add(advice, "create or remove the file that it looks for");
  return advice->size;
}

static bool is_unset(pw_php *php, const char *name, pw_php_space space) {
  const pw_php_cell *cell = pw_php_find_named(php, pw_php_symbol_of(php, name), space);
  return cell && (cell->value == pw_php_absent || pw_php_is_missing_file_variable(cell->value));
}

/* From the first call, undefined constant or unset variable in the expression, by `kind`. */
static bool advise_on(pw_php *php, const pw_php_ast *node, pw_php_ast_kind kind, pw_text *advice) {
  if (!node || node->kind == PW_PHP_AST_EXIT) return false;
  if (node->kind == kind && kind == PW_PHP_AST_CALL && advise_on_call(node, advice)) return true;
  if (node->kind == kind && kind == PW_PHP_AST_CONSTANT) {
    const char *name = node->other ? node->other : node->text.bytes;
    if (is_unset(php, name, PW_PHP_SPACE_CONSTANT))
      pw_text_format(advice, "--define %s=VALUE", name);
    return advice->size;
  }
  if (node->kind == kind && kind == PW_PHP_AST_VARIABLE && !pw_php_is_named(node, "this") &&
      is_unset(php, node->text.bytes, PW_PHP_SPACE_GLOBAL)) {
    pw_text_format(advice, "--prepend a file that sets $%s", node->text.bytes);
    return true;
  }
  uint32_t count = node->kind == PW_PHP_AST_CASE ? 1 : node->count; /* a test, without its block */
  for (uint32_t i = 0; i < count; i++)
    if (advise_on(php, node->children[i], kind, advice)) return true;
  return false;
}

static bool advise_on_exception(pw_php *php, pw_php_value exception, pw_text *advice) {
  while (exception && exception->kind == PW_PAGE_CHOICE)
    exception = exception->choice.then->flags & PW_PAGE_OBJECTS ? exception->choice.then
                                                                : exception->choice.otherwise;
  if (!exception || exception->kind != PW_PAGE_OBJECT) return false;
  const pw_php_object *object = pw_php_object_of(exception);
  const char *file = pw_php_program_name(php->program, (uint32_t)(object->site >> 32));
  if (file)
    pw_text_format(advice, "supply what %s:%u lacks, where %s is thrown", file,
                   (uint32_t)object->site, pw_php_bytes(php, object->class->name).bytes);
  return file;
}

void pw_php_advise(pw_php *php, const pw_php_ast *statement, pw_text *advice) {
  const pw_php_stop *stop = &php->world->stop;
  if (!advise_on(php, statement, PW_PHP_AST_CALL, advice) &&
      !advise_on(php, statement, PW_PHP_AST_CONSTANT, advice) &&
      (stop->is_in_function || !advise_on(php, statement, PW_PHP_AST_VARIABLE, advice)) &&
      !advise_on_exception(php, stop->uncaught, advice))
    pw_text_add(advice, "--prepend a file that sets up what it needs");
}
