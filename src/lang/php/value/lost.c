#include "lang/php/value/lost.h"

#include "base/tunables.h"
#include "lang/php/machine/machine.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/value/unknown.h"

#include <string.h>

static void lose(pw_php *php, pw_php_value value, const char *name, unsigned *fuel) {
  while (value && value->flags & PW_PAGE_MARKUP && *fuel) {
    --*fuel;
    switch (value->kind) {
    case PW_PAGE_TEXT:
      if (value->text.file != PW_PAGE_NOWHERE) {
        const char **in =
            &php->units.files.items[value->text.file]->evidence.lost_in[value->text.literal];
        /* The least name wins, so that the order of entry points does not matter. */
        if (!*in || strcmp(name, *in) < 0) *in = name;
      }
      return;
    case PW_PAGE_CONCAT:
      lose(php, value->concat.right, name, fuel);
      value = value->concat.left;
      break;
    case PW_PAGE_CHOICE:
      lose(php, value->choice.then, name, fuel);
      value = value->choice.otherwise;
      break;
    case PW_PAGE_UNKNOWN: value = value->unknown.parts; break;
    case PW_PAGE_PRINT: value = value->print.body; break;
    case PW_PAGE_ARRAY: value = pw_php_parts(php, value); break;
    default: value = value->group.body;
    }
  }
}

void pw_php_lose(pw_php *php, pw_php_value value, const char *name) {
  unsigned fuel = PW_TUNED(php_lost_nodes);
  if (value->flags & PW_PAGE_MARKUP) lose(php, value, pw_php_symbol_of(php, name)->name, &fuel);
}
