#include "lang/c/vm/primitives/heap.h"

#include "lang/c/abi/families.h"
#include "lang/c/abi/protocol.h"
#include "lang/c/ir/cost.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/detail.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/updates.h"

/* Whether this allocation fails, which is a path of its own. Only the program's own can. */
static bool fails(pw_c_machine *machine) {
  pw_c_allocations *all = &machine->progress.allocations;
  if (!(machine->program->checks & PW_OPTIONAL_ALLOCATION_FAILURE)) {
    pw_c_note_assumption(machine, "allocation does not fail");
    return false;
  }
  if (all->failed == PW_C_MOST_FAILURES) {
    if (pw_c_is_new_note(machine, (uintptr_t)all))
      pw_path_note(machine->path, PW_NOTE_BOUND, "up to %d failed allocations in a run",
                   PW_C_MOST_FAILURES);
    return false;
  }
  if (!pw_path_choose(machine->path, pw_c_site(machine, PW_C_AT_VALUE), 2)) return false;
  all->choices.failures[all->failed] = all->tried;
  all->places[all->failed++] = pw_c_user_place(machine);
  return true;
}

/* Rounding a pointer up moves it furthest from just past a round address, but some ways of doing so
 * go wrong only at one. So a program that rounds pointers gets a path for each. */
static bool begin_allocation(pw_c_machine *machine) {
  if (!machine->progress.allocations.tried++ && machine->program->rounds_pointers &&
      machine->path->wants.finds_faults)
    machine->progress.allocations.choices.is_round =
        pw_path_choose(machine->path, pw_c_site(machine, PW_C_AT_SECOND_CHECK), 2);
  return !fails(machine) && pw_c_running(machine);
}

void pw_c_explain_allocations(const pw_c_machine *machine, pw_witness *witness) {
  const pw_c_allocations *all = &machine->progress.allocations;
  pw_text_append(&witness->replay, &all->choices, sizeof all->choices);
  for (uint32_t i = 0; i < all->failed; i++) {
    const char *text = pw_arena_format(&witness->arena, "allocation %u of the run fails here",
                                       all->choices.failures[i]);
    pw_witness_add_remark(witness, text, machine->program->places.items[all->places[i]]);
  }
}

/* The new block; or 0 if there is none, and the path may have ended. */
static uint32_t allocate(pw_c_machine *machine, const pw_c_slot *size, pw_c_slot *result) {
  bool is_programs = !machine->frame->function->is_harness;
  if (is_programs && !begin_allocation(machine)) return 0;
  uint32_t number = pw_c_new_object_of_size(machine, PW_C_HEAP, size);
  if (!number) return 0;
  pw_c_object *object = &machine->memory.objects.items[number];
  object->can_leak = is_programs;
  if (is_programs && machine->progress.allocations.choices.is_round) object->start = 0;
  pw_c_charge(machine, PW_COST_BYTES, object->size);
  result->bits = pw_c_start_of(machine, number);
  return number;
}

static uint32_t allocate_unwritten(pw_c_machine *machine, const pw_c_slot *size,
                                   pw_c_slot *result) {
  uint32_t object = allocate(machine, size, result);
  if (object && machine->path->wants.finds_faults && !machine->frame->function->is_harness)
    pw_c_make_unwritten(machine, object);
  return object;
}

void pw_c_run_malloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  allocate_unwritten(machine, arguments, result);
}

void pw_c_run_calloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  pw_c_slot size[2] = {arguments[1]};
  if (pw_c_multiply_size(machine, arguments, size)) allocate(machine, size, result);
}

void pw_c_run_aligned_alloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint32_t object = allocate_unwritten(machine, arguments + 1, result);
  if (!object || (!arguments->term && (uint64_t)arguments->bits <= PW_C_MALLOC_ALIGNMENT)) return;
  machine->memory.objects.items[object].start = 0;
  result->bits = pw_c_pointer_to(object);
}

static const struct {
  const char *maker, *releaser;
} families[PW_C_HEAP_FAMILY_COUNT] = {{"malloc", "free"},
                                      {"new", "delete"},
                                      {"new[]", "delete[]"},
                                      {"aligned new", "aligned delete"},
                                      {"aligned new[]", "aligned delete[]"}};

/* The heap block that the pointer is the start of; 0 for a null pointer, or if the path has ended.
 */
static uint32_t block_to_free(pw_c_machine *machine, const pw_c_slot *argument,
                              pw_c_heap_family family) {
  const char *verb = families[family].releaser;
  uint64_t pointer;
  if (!pw_c_concretize_number(machine, argument, &pointer) || !pointer) return 0;
  uint32_t number = pw_c_nearest_object(pointer);
  if (!number || number >= machine->memory.objects.count) {
    pw_path_end(machine->path, PW_END_INVALID_FREE, "%s of a pointer to no object", verb);
    return 0;
  }
  const pw_c_object *object = &machine->memory.objects.items[number];
  bool inside = pw_c_offset_of(object, pointer) != 0, heap = object->kind == PW_C_HEAP;
  bool is_live = heap && !inside && !object->dead;
  if (is_live && (object->family == family || !object->can_leak)) return number;
  char text[160];
  pw_c_detail_object(machine, number);
  pw_c_describe_object(machine, number, text, sizeof text);
  if (is_live)
    pw_path_end(machine->path, PW_END_INVALID_FREE, "%s of a block from %s", verb,
                families[object->family].maker);
  else
    pw_path_end(machine->path, PW_END_INVALID_FREE, "%s%s of %s%s",
                heap && !inside ? "second " : "", verb, inside ? "a pointer into " : "", text);
  return 0;
}

static pw_c_heap_family family_in(const pw_c_slot *argument) {
  return (pw_c_heap_family)((uint64_t)argument->bits % PW_C_HEAP_FAMILY_COUNT);
}

void pw_c_set_family(pw_c_machine *machine, const pw_c_slot *arguments) {
  uint32_t number = block_to_free(machine, arguments, PW_C_FAMILY_MALLOC);
  if (number) machine->memory.objects.items[number].family = family_in(arguments + 1);
}

void pw_c_require_family(pw_c_machine *machine, const pw_c_slot *arguments) {
  uint32_t number = block_to_free(machine, arguments, family_in(arguments + 1));
  if (!number) return;
  pw_c_object *object = &machine->memory.objects.items[number];
  object->family = PW_C_FAMILY_MALLOC;
  if (!object->can_leak) return;
  pw_c_slot size = pw_c_object_size(object), told = arguments[2];
  if (!told.term &&
      ((uint64_t)told.bits == PW_C_ANY_SIZE || (!size.term && told.bits == size.bits)))
    return;
  pw_term agrees = pw_term_binary(machine->terms, PW_OP_EQUAL, pw_c_term_of(machine, &told, 64),
                                  pw_c_term_of(machine, &size, 64));
  if (!pw_c_check_with_message(machine, PW_C_AT_CHECK, agrees, PW_END_INVALID_FREE,
                               "delete of a block as a type of another size"))
    pw_c_detail_object(machine, number);
}

void pw_c_run_free(pw_c_machine *machine, const pw_c_slot *arguments) {
  uint32_t object = block_to_free(machine, arguments, PW_C_FAMILY_MALLOC);
  if (object) pw_c_kill_object(machine, object);
}

/* No more than was asked for, as under AddressSanitizer. */
void pw_c_run_usable_size(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  const pw_c_memory *memory = &machine->memory;
  uint32_t number = pw_c_nearest_object((uint64_t)arguments->bits);
  bool is_known = !arguments->term && number < memory->objects.count;
  number = block_to_free(machine, arguments,
                         is_known ? memory->objects.items[number].family : PW_C_FAMILY_MALLOC);
  if (number) *result = pw_c_object_size(&memory->objects.items[number]);
}

/* The block always moves, so that a stale pointer is caught whatever the sizes. */
void pw_c_run_realloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  uint32_t old = block_to_free(machine, arguments, PW_C_FAMILY_MALLOC);
  pw_c_slot size[2] = {arguments[1]};
  if (!pw_c_running(machine)) return;
  pw_c_scalar fixed;
  if (!machine->path->wants.keeps_symbolic && pw_c_concretize(machine, size, 64, &fixed))
    pw_c_set(size, 64, fixed);
  bool only_frees =
      old && !pw_c_decide(machine, PW_C_AT_CHECK, pw_c_term_of(machine, size, PW_SORT_BOOL));
  uint32_t moved =
      only_frees || !pw_c_running(machine) ? 0 : allocate_unwritten(machine, size, result);
  if (!old || !(moved || only_frees) || !pw_c_running(machine)) return;
  pw_c_object *objects = machine->memory.objects.items;
  /* How much of it has been written would be a term. */
  if (objects[moved].written && objects[old].symbolic_size &&
      (!objects[old].written || objects[old].grows_written)) {
    pw_c_note_assumption(
        machine, "what realloc adds to a cleared block of open size is written before it is used");
    pw_c_drop_written(&machine->memory, &objects[moved]);
  }
  if (objects[moved].symbolic_size && objects[old].symbolic_size)
    pw_c_updates_move(machine, old, moved);
  if (!pw_c_updates_flush(machine, old)) return;
  if (objects[moved].symbolic_size && !pw_c_grow_object(machine, moved, objects[old].size)) return;
  uint32_t kept = PW_MIN(objects[moved].size, objects[old].size);
  if (kept)
    pw_c_copy(machine, &(pw_c_access){.object = moved}, &(pw_c_access){.object = old}, kept);
  if (pw_c_outgrows_block(objects[old].size, objects[moved].size))
    pw_c_charge(machine, PW_COST_STEPS, pw_c_copy_cost(kept));
  pw_c_kill_object(machine, old);
}
