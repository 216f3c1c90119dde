#include "lang/c/vm/core/detail.h"

#include "lang/c/vm/core/values.h"

void pw_c_detail_object(pw_c_machine *machine, uint32_t number) {
  machine->detail.number = number;
  machine->detail.object = machine->memory.objects.items[number];
}

/* Whether value - start is at least 0, and less than a red zone. */
static pw_term is_just_past(pw_terms *terms, pw_term value, pw_term start) {
  return pw_term_binary(terms, PW_OP_UNSIGNED_LESS,
                        pw_term_binary(terms, PW_OP_SUBTRACT, value, start),
                        pw_term_constant(terms, 64, PW_C_RED_ZONE));
}

void pw_c_detail_access(pw_c_machine *machine, uint32_t number, const char *verb, pw_c_slot offset,
                        pw_c_slot size) {
  pw_c_fault_detail *detail = &machine->detail;
  pw_c_detail_object(machine, number);
  detail->kind = PW_C_BAD_ACCESS;
  detail->verb = verb;
  detail->operands[0] = offset;
  detail->operands[1] = size;
  pw_terms *terms = machine->terms;
  pw_c_slot room = pw_c_object_size(&detail->object);
  pw_term at = pw_c_term_of(machine, &offset, 64), *preferred = machine->path->preferred;
  preferred[0] = pw_c_term_of(machine, &room, PW_SORT_BOOL);
  preferred[1] = is_just_past(terms, at, pw_c_term_of(machine, &room, 64));
  preferred[2] = is_just_past(terms, at, pw_term_constant(terms, 64, (uint64_t)-PW_C_RED_ZONE));
}
