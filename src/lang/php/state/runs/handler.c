#include "lang/php/state/runs/handler.h"

#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/names.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 200, MOST_HANDLERS = 16 };

/* How many of the first bytes can be the name of a class or a method. */
static size_t name_size(const char *text) {
  size_t size = 0;
  while (isalpha((unsigned char)text[size]) || text[size] == '_' || text[size] == '\\' ||
         (size && isdigit((unsigned char)text[size])))
    size++;
  return size;
}

bool pw_php_is_class_name(pw_php *php, pw_php_value value) {
  pw_php_text text = value->size <= LONGEST_NAME ? pw_php_bytes(php, value) : (pw_php_text){0};
  if (text.size < 3 || name_size(text.bytes) < text.size) return false;
  if (strchr(text.bytes, '\\')) return true;
  const pw_php_cell *cell =
      pw_php_find_named(php, pw_php_intern_folded(php, text.bytes, text.size), PW_PHP_SPACE_CLASS);
  return cell && cell->value != pw_php_absent;
}

bool pw_php_is_method_name(pw_php *php, pw_php_value value) {
  const char *text = value->size <= LONGEST_NAME ? pw_php_bytes(php, value).bytes : NULL;
  if (!text || !(isupper((unsigned char)*text) || *text == '\\')) return false;
  const char *end = text + name_size(text), *method = end + strspn(end, ":@");
  return method > end && *method && !method[name_size(method)];
}

typedef struct handlers {
  pw_php_target targets[MOST_HANDLERS];
  pw_php_value names[MOST_HANDLERS];
  uint32_t count;
} handlers;

/* False if an alternative is neither null nor the name of a method. */
static bool gather(pw_php *php, handlers *self, pw_php_value value, pw_php_condition when) {
  value = pw_php_refine(php, value);
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_condition test = value->choice.condition;
    return gather(php, self, value->choice.then, pw_php_and(php, when, test)) &&
           gather(php, self, value->choice.otherwise, pw_php_and(php, when, pw_php_not(php, test)));
  }
  if (pw_php_is(value, PW_TYPE_NOTHING)) return true;
  if (!pw_php_is_text(value) || !pw_php_is_method_name(php, value)) return false;
  uint64_t identity = pw_hash_mix(php->world->route.identity, value->hash);
  uint32_t at = 0;
  while (at < self->count && self->targets[at].identity != identity) at++;
  if (at == self->count) self->targets[self->count++] = (pw_php_target){pw_php_never, identity};
  self->targets[at].is_picked = pw_php_or(php, self->targets[at].is_picked, when);
  self->names[at] = value;
  return true;
}

pw_php_value pw_php_choose_handler(pw_php *php, pw_php_value argument) {
  handlers all = {.count = 0};
  if (argument->kind != PW_PAGE_CHOICE || argument->choice.leaves > MOST_HANDLERS ||
      !pw_php_is_in_target(php) || !gather(php, &all, argument, pw_php_always))
    return argument;
  uint32_t taken = all.count > 1 ? pw_php_choose_route(php, all.targets, all.count) : PW_PHP_MERGED;
  return taken < all.count ? all.names[taken] : argument;
}
