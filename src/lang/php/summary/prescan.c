#include "lang/php/summary/prescan.h"

#include "base/tunables.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/value/value.h"

#include <stdlib.h>

enum { FLAG_TYPES = PW_TYPE_ABSENT | PW_TYPE_BOOL };

static void list_flags(const pw_php_variable *variable, bool is_constant,
                       pw_php_bootstrap *include) {
  for (; variable; variable = variable->next) {
    pw_php_value value = variable->cell->value;
    if (variable->cell->logged && value->types & PW_TYPE_BOOL && pw_php_is(value, FLAG_TYPES))
      PW_PUSH(include->flags, (pw_php_flag){variable->name->name, is_constant, value->types});
  }
}

size_t pw_php_note_early_include(pw_php *php, const pw_php_file *file) {
  pw_php_early_includes *includes = php->early_includes;
  size_t count = includes->count;
  if (pw_php_effort(php) > PW_TUNED(php_early_include) || (php->frame && php->frame->owner))
    return count;
  pw_php_bootstrap include = {.file = file};
  list_flags(php->world->globals.constants, true, &include);
  list_flags(php->world->globals.variables, false, &include);
  PW_PUSH(*includes, include);
  return count;
}

void pw_php_drop_early_includes(pw_php_early_includes *includes, size_t count) {
  while (includes->count > count) free(PW_POP(*includes).flags.items);
}
