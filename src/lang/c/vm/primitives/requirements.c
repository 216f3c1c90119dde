#include "lang/c/vm/primitives/requirements.h"

#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/resolve.h"

/* glibc's tables of characters have these indexes. */
enum { LEAST_CHARACTER = -128, CHARACTER_COUNT = 384 };
/* No sanitizer guards those tables, so a real run fails only at an index that is far outside. */
enum { FAR_CHARACTER = 1 << 30 };

static bool check(pw_c_machine *machine, pw_term condition, const char *message) {
  return pw_c_check_with_message(machine, PW_C_AT_CHECK, condition, PW_END_OUT_OF_BOUNDS, message);
}

void pw_c_require_apart(pw_c_machine *machine, const pw_c_slot *arguments) {
  if (!check(machine, pw_c_term_of(machine, arguments, PW_SORT_BOOL),
             "the source and the destination of a copy overlap"))
    machine->path->outcome.reason = "overlap";
}

static bool is_byte(const pw_terms *terms, pw_term term) {
  if (pw_term_sort(terms, term) == 8) return true;
  pw_node node = pw_term_node(terms, term);
  return (node.op == PW_OP_ZERO_EXTEND || node.op == PW_OP_SIGN_EXTEND) && node.from == 8;
}

void pw_c_require_character(pw_c_machine *machine, const pw_c_slot *arguments) {
  pw_terms *terms = machine->terms;
  if (arguments->term ? is_byte(terms, arguments->term)
                      : (uint32_t)(arguments->bits - LEAST_CHARACTER) < CHARACTER_COUNT)
    return;
  pw_term index = pw_term_binary(terms, PW_OP_ADD, pw_c_term_of(machine, arguments, 32),
                                 pw_term_constant(terms, 32, -LEAST_CHARACTER));
  pw_term is_within = pw_term_binary(terms, PW_OP_UNSIGNED_LESS, index,
                                     pw_term_constant(terms, 32, CHARACTER_COUNT));
  if (!check(machine, is_within,
             "a test of ctype.h indexes its table with what is not a character"))
    machine->path->preferred[0] =
        pw_term_binary(terms, PW_OP_SIGNED_LESS, pw_term_constant(terms, 32, FAR_CHARACTER - 1),
                       pw_c_term_of(machine, arguments, 32));
}

void pw_c_require_range(pw_c_machine *machine, const pw_c_slot *arguments, bool writes) {
  const char *verb = writes ? "write" : "read";
  pw_c_slot start[2] = {arguments[0]}, size[2] = {arguments[1]};
  uint64_t pointer;
  if (size->term && start->term) {
    if (!pw_c_concretize_number(machine, start, &pointer)) return;
    pw_c_put(start, (int64_t)pointer, PW_NO_TERM);
  }
  pw_c_access access;
  if (!pw_c_check_length(machine, start, size, verb, PW_C_AT_SECOND_CHECK) ||
      (size->term && pw_c_is_within_reach(machine, (uint64_t)start->bits, writes)) ||
      !pw_c_decide(machine, PW_C_AT_DECISION, pw_c_term_of(machine, size, PW_SORT_BOOL)) ||
      !pw_c_resolve(machine, &(pw_c_address){.base = start}, size->term ? 1 : (uint64_t)size->bits,
                    verb, &access))
    return;
  if (writes) pw_c_check_writable(machine, access.object);
}
