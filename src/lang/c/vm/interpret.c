#include "lang/c/vm/interpret.h"

#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/traps.h"
#include "lang/c/vm/instructions/fast_paths.h"
#include "lang/c/vm/instructions/frames.h"
#include "lang/c/vm/instructions/masks.h"
#include "lang/c/vm/monitor/checkpoints.h"
#include "lang/c/vm/monitor/cycles.h"

#include <assert.h>

/* False if the path has ended. */
__attribute__((noinline)) static bool poll_path(pw_c_machine *machine) {
  pw_c_report_cost(machine);
  pw_c_release_fuel(machine);
  while (machine->meter.fuel < 0 && pw_c_running(machine)) {
    machine->meter.fuel += PW_C_POLL_STEPS;
    machine->meter.horizon += PW_C_POLL_STEPS;
    pw_path_poll(machine->path);
  }
  if (machine->path->wants.finds_hangs && pw_c_running(machine)) pw_c_cycles_poll(machine);
  return pw_c_running(machine);
}

/* Families that are missing have fast paths that always succeed. */
static pw_c_handler *const general_handlers[PW_C_FAMILY_COUNT] = {
    [PW_C_BINARY] = pw_c_do_binary,       [PW_C_COMPARE] = pw_c_do_compare,
    [PW_C_CONVERT] = pw_c_do_convert,     [PW_C_BITS] = pw_c_do_bits,
    [PW_C_SELECT] = pw_c_do_select,       [PW_C_ADDRESS] = pw_c_do_address,
    [PW_C_LOAD] = pw_c_do_load,           [PW_C_STORE] = pw_c_do_store,
    [PW_C_ALLOCATE] = pw_c_do_allocate,   [PW_C_MARK] = pw_c_do_mark,
    [PW_C_RELEASE] = pw_c_do_release,     [PW_C_BRANCH] = pw_c_do_branch,
    [PW_C_SWITCH] = pw_c_do_switch,       [PW_C_CALL] = pw_c_do_call,
    [PW_C_COUNT] = pw_c_do_count,         [PW_C_END] = pw_c_do_end,
    [PW_C_SCOPE] = pw_c_do_scope,         [PW_C_BOUND] = pw_c_do_bound,
    [PW_C_UNCOVERED] = pw_c_do_uncovered,
};

/* These macros are the loop's text, and use its variables and labels. */
// clang-format off
#define DISPATCH goto *handlers[at->op]
#define NEXT at++; DISPATCH
#define TRY(fast_path) if (PW_C_RARELY(!(fast_path))) goto GENERAL; NEXT
#define GIVE(value) pw_c_put(pw_c_slot_in(registers, at->result), (value), PW_NO_TERM); NEXT
#define READ_LEFT                                                                                  \
  if (PW_C_RARELY(pw_c_slot_terms(pw_c_slot_in(registers, at->left)))) goto GENERAL;                        \
  a = pw_c_slot_in(registers, at->left)->bits
#define READ_PAIR(second, immediate)                                                               \
  if (!pw_c_fast_pair(at, registers, (pw_c_register)(second), immediate, &a, &b)) goto GENERAL
#define GO(where, cost)                                                                            \
  fuel -= (cost);                                                                                  \
  at = (where);                                                                                    \
  if (PW_C_RARELY(fuel < 0)) goto poll;                                                            \
  DISPATCH
#define TAKE(side)                                                                                 \
  GO((const pw_c_instruction *)((const char *)at + at->edges[side].target), at->edges[side].cost)
#define BRANCH(condition) if (condition) { TAKE(0); } TAKE(1)

#define BINARY(name, op, sort, flags)                                                              \
  name:     TRY(pw_c_fast_binary(machine, at, registers, PW_OP_##op, sort, flags, false));        \
  name##_I: TRY(pw_c_fast_binary(machine, at, registers, PW_OP_##op, sort, flags, true));
#define COMPARISON(name, relations, type, is)                                                      \
  IS_##name:     READ_PAIR(at->right, false);     GIVE(-(int64_t)((type)a is (type)b));            \
  IS_##name##_I: READ_PAIR(0, true);              GIVE(-(int64_t)((type)a is (type)b));            \
  IF_##name:     READ_PAIR(at->immediate, false); BRANCH((type)a is (type)b);                      \
  IF_##name##_I: READ_PAIR(0, true);              BRANCH((type)a is (type)b);
#define ACCESS(name, fast_path, width, variant)                                                     \
  name:     TRY(fast_path(machine, at, registers, width, variant, false));                          \
  name##_X: TRY(fast_path(machine, at, registers, width, variant, true));
#define MEMORY(width)                                                                              \
  ACCESS(LOAD_##width, pw_c_fast_load, width, false)                                              \
  ACCESS(LOAD_UNSIGNED_##width, pw_c_fast_load, width, true)                                      \
  ACCESS(STORE_##width, pw_c_fast_store, width, false)                                            \
  ACCESS(STORE_##width##_I, pw_c_fast_store, width, true)

#define LABEL(name) [PW_C_OP_##name] = &&name,
#define BINARY_LABELS(name, ...) LABEL(name) LABEL(name##_I)
#define COMPARISON_LABELS(name, ...) BINARY_LABELS(IS_##name, 0) BINARY_LABELS(IF_##name, 0)
#define ACCESS_LABELS(name) LABEL(name) LABEL(name##_X)
#define MEMORY_LABELS(width)                                                                       \
  ACCESS_LABELS(LOAD_##width) ACCESS_LABELS(LOAD_UNSIGNED_##width)                                 \
  ACCESS_LABELS(STORE_##width) ACCESS_LABELS(STORE_##width##_I)

/* GCC would merge the handlers' common endings, and with them their branch histories. */
#ifndef __clang__
__attribute__((optimize("no-crossjumping", "no-gcse", "no-tree-vectorize")))
#endif
// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity)
void pw_c_interpret(pw_c_machine *machine) {
  static const void *const fast_paths[PW_C_OP_COUNT] = {
      PW_C_PLAIN_FAST_PATHS(LABEL) PW_C_BINARY_FAST_PATHS(BINARY_LABELS)
      PW_C_COMPARISON_FAST_PATHS(COMPARISON_LABELS) PW_C_MEMORY_FAST_PATHS(MEMORY_LABELS)};
  static const void *const profiling[PW_C_OP_COUNT] = {[0 ... PW_C_OP_COUNT - 1] = &&profile};
  bool by_block = machine->meter.profile && machine->program->cost == PW_COST_STEPS;
  const void *const *handlers = by_block ? profiling : fast_paths;
  const pw_c_instruction *at;
  const pw_c_function *callee;
  pw_c_slot *registers;
  int64_t fuel, a, b;
  goto resume;

  PW_C_BINARY_FAST_PATHS(BINARY)
  PW_C_COMPARISON_FAST_PATHS(COMPARISON)
  PW_C_MEMORY_FAST_PATHS(MEMORY)

CONSTANT:         GIVE(at->immediate);
ZERO_EXTEND:      READ_LEFT; GIVE((int64_t)pw_c_low_bits(a, at->sort));
TRUNCATE:         READ_LEFT; GIVE(pw_c_narrow((uint64_t)a, at->to));
SIGNED_TO_DOUBLE: READ_LEFT; GIVE((pw_c_pun){.twice = (double)a}.bits);
COMPARE_REAL:     TRY(pw_c_fast_compare_real(at, registers));
ADDRESS:          TRY(pw_c_fast_address(at, registers));
BOUND:            READ_LEFT; TRY((uint64_t)a < (uint64_t)at->immediate);
JUMP:             TAKE(0);
SWITCH:           READ_LEFT; at += pw_c_fast_switch(machine, at, a); NEXT;
  // clang-format on

MOVE:
  pw_c_move(pw_c_slot_in(registers, at->result), pw_c_slot_in(registers, at->left), 0);
  NEXT;
UNWRITTEN:
  *pw_c_slot_in(registers, at->result) = (pw_c_slot){.unwritten = PW_TRUE};
  machine->progress.has_unwritten = true;
  NEXT;
SELECT:
  READ_LEFT;
  pw_c_move(pw_c_slot_in(registers, at->result), pw_c_slot_in(registers, a ? at->right : at->third),
            0);
  NEXT;
CALL:
  callee = &machine->program->functions.items[at->third];
  if (PW_C_RARELY(!pw_c_frame_fits(machine, registers, callee))) goto GENERAL;
  registers = pw_c_enter(machine, at, registers, callee);
  GO(machine->code + callee->entry, callee->entry_cost);
RETURN:
  registers = pw_c_leave(machine, at, registers);
  at = machine->frame[1].call;
  NEXT;

CYCLE_TRAP:
  if (PW_C_RARELY(pw_c_slot_in(registers, machine->cycle_trap.sentinel)->bits ==
                  machine->cycle_trap.awaited)) {
    machine->at = at;
    machine->registers = registers;
    machine->meter.fuel = fuel;
    pw_c_cycles_compare(machine);
    fuel = machine->meter.fuel;
  }
  goto *fast_paths[machine->cycle_trap.op];

profile:
  machine->at = at;
  pw_c_charge_block(machine);
  goto *fast_paths[at->op];

GENERAL:
  machine->at = at;
  machine->next = at + 1;
  machine->registers = registers;
  machine->meter.fuel = fuel;
  if (PW_C_RARELY(*machine->checkpoints.position >= machine->checkpoints.due))
    pw_c_consider_checkpoint(machine);
  assert(general_handlers[at->family]);
  if (machine->progress.has_unwritten)
    pw_c_run_with_masks(machine, at, general_handlers[at->family]);
  else
    general_handlers[at->family](machine, at);
  if (!pw_c_running(machine)) return;
resume:
  registers = machine->registers;
  fuel = machine->meter.fuel;
  GO(machine->next, 0);

poll:
  machine->at = machine->next = at;
  machine->registers = registers;
  machine->meter.fuel = fuel;
  if (poll_path(machine)) goto resume;
}
