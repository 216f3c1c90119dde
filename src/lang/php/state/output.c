#include "lang/php/state/output.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/machine/note.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

static const pw_page_node end_of_page = {.kind = PW_PAGE_EXIT,
                                         .types = PW_TYPE_STRING,
                                         .always_exits = true,
                                         .hash = 9,
                                         .flags = PW_PAGE_EXITS | PW_PAGE_VARIES | PW_PHP_SYMBOLIC};

const pw_php_value pw_php_end_of_page = &end_of_page;

void pw_php_append_output(pw_php *php, pw_php_value string) {
  pw_php_set(php, &php->world->output.text,
             pw_php_extend(php, php->world->output.text.value, string));
}

void pw_php_print_unknown(pw_php *php, pw_php_value like) {
  if (pw_php_alive(php)) pw_php_append_output(php, pw_php_any_of(php, like, PW_TYPE_STRING));
}

void pw_php_end_page(pw_php *php) {
  if (!pw_php_alive(php)) return;
  pw_php_append_output(php, &end_of_page);
  php->status = PW_PHP_EXITED;
}

void pw_php_give_up(pw_php *php, const char *why) {
  if (!php->limits.is_cut || !php->limits.has_said_cut)
    pw_php_add_note(php, php->limits.is_cut ? PW_PAGE_LOSS_WIDENED : PW_PAGE_LOSS_ABANDONED, why);
  php->limits.has_said_cut = php->limits.is_cut;
  pw_php_print_unknown(php, pw_php_null);
  pw_php_end_page(php);
}

pw_php_value pw_php_paths_through(pw_php *php, pw_php_value printed, bool that_exit) {
  if (!(printed->flags & PW_PAGE_EXITS)) return that_exit ? NULL : printed;
  if (printed->always_exits) return that_exit ? printed : NULL;
  if (!that_exit && !printed->prints_otherwise) return pw_php_empty_string;
  uint64_t key = pw_php_key(printed, 'x' + that_exit);
  pw_php_value found = pw_php_lookup_by(php, printed->id, key);
  if (found) return found == pw_php_null ? NULL : found;
  pw_php_spend(php, 1);
  if (printed->kind == PW_PAGE_CHOICE) {
    pw_php_value then = pw_php_paths_through(php, printed->choice.then, that_exit),
                 otherwise = pw_php_paths_through(php, printed->choice.otherwise, that_exit);
    found = then && otherwise ? pw_php_choice(php, printed->choice.condition, then, otherwise)
            : then            ? then
                              : otherwise;
  } else if (printed->kind == PW_PAGE_CONCAT) {
    pw_php_value left = pw_php_paths_through(php, printed->concat.left, false),
                 right = pw_php_paths_through(php, printed->concat.right, that_exit);
    found = left && right ? pw_php_extend(php, left, right) : NULL;
    if (that_exit)
      found = pw_php_one_of(php, pw_php_paths_through(php, printed->concat.left, true), found);
  } else {
    pw_php_value passed = pw_php_paths_through(php, printed->group.body, false);
    found = passed ? pw_php_group(php, printed->kind, passed, printed->group.first_local) : NULL;
    if (printed->kind == PW_PAGE_REPEAT && !found) found = pw_php_empty_string;
    pw_php_value ended = that_exit ? pw_php_paths_through(php, printed->group.body, true) : NULL;
    if (ended) ended = pw_php_group(php, PW_PAGE_SCOPE, ended, printed->group.first_local);
    if (that_exit)
      found = ended && printed->kind == PW_PAGE_REPEAT ? pw_php_extend(php, found, ended) : ended;
  }
  pw_php_remember_by(php, printed->id, key, found ? found : pw_php_null);
  return found;
}
