/* What the search for faults asks of a machine: stacks, line coverage and concrete states. */
#include "lang/c/bytecode/liveness.h"
#include "lang/c/vm/explain.h"
#include "lang/c/vm/primitives/heap.h"

#include <string.h>

enum {
  MOST_FRAMES_EXPLAINED = 64,
  /* A state is told by its innermost frames, and not reported if its memory is larger than this. */
  MOST_FRAMES_HASHED = 16,
  MOST_BYTES_HASHED = 64 << 10,
  /* Beyond that much, a path may hash only so much for each step that it has taken. */
  BYTES_PER_STEP = 16,
  BYTES_PER_OBJECT = 32
};

/* Frames outlast the path. The outermost two are the start and the generated entry. */
void pw_c_machine_explain(pw_machine *machine, pw_path *path, pw_witness *witness) {
  const pw_c_program *program = machine->program;
  const pw_c_instruction *at = machine->at;
  pw_c_lengths_explain(&machine->lengths, path, witness);
  pw_c_explain_fault(machine, path, witness);
  pw_c_explain_allocations(machine, witness);
  if (path->outcome.end == PW_END_LEAK) return; /* the calls that made the block are over */
  for (const pw_c_frame *frame = machine->frame;
       frame > machine->frames + 1 && witness->stack.count < MOST_FRAMES_EXPLAINED;
       at = frame->call, frame--) {
    uint32_t place = program->origins.items[at - machine->code].place;
    pw_witness_add_frame(witness, frame->function->name, program->places.items[place]);
  }
}

/* ---- Coverage: an instruction of the user's is a trap until it has run, and then costs nothing.
 */

const pw_c_instruction *pw_c_own_code(pw_machine *machine) {
  if (machine->own_code) return machine->own_code;
  const pw_c_program *program = machine->program;
  pw_c_instruction *code = pw_memory_copy(program->code.items, program->code.count * sizeof *code);
  for (size_t i = 0; i < program->code.count; i++) {
    if (!program->origins.items[i].place) continue;
    code[i].op = PW_C_OP_GENERAL;
    code[i].family = PW_C_UNCOVERED;
  }
  return machine->own_code = code;
}

void pw_c_do_uncovered(pw_machine *machine, const pw_c_instruction *at) {
  size_t index = (size_t)(at - machine->code);
  machine->own_code[index] = machine->program->code.items[index];
  machine->next = at;
  machine->path->has_discovered = true;
}

/* Jumps are passed over, so a line that has nothing else cannot be told to have run. */
void pw_c_machine_cover(pw_machine *machine, pw_line_hits *lines) {
  const pw_c_program *program = machine->program;
  const pw_c_instruction *code = pw_c_own_code(machine);
  for (size_t i = 0; i < program->code.count; i++) {
    uint32_t place = program->origins.items[i].place;
    pw_c_family family = program->code.items[i].family;
    if (place && family != PW_C_JUMP && family != PW_C_SCOPE)
      PW_PUSH(*lines, (pw_line_hit){program->places.items[place], code[i].family != PW_C_UNCOVERED,
                                    (uint32_t)i});
  }
}

/* ---- States: terms count as the same value, but for the offset of one in a register. */

typedef struct digest {
  uint64_t hash;
  int64_t room; /* bytes that may still be hashed */
  const pw_terms *terms;
} digest;

static void add_bytes(digest *self, const pw_c_object *object, uint32_t offset, uint32_t size) {
  self->room -= (int64_t)size + BYTES_PER_OBJECT;
  if (self->room < 0 || !size) return;
  if (!object->tags) {
    self->hash = pw_hash_mix(self->hash, pw_hash_bytes(object->bytes + offset, size));
    return;
  }
  uint64_t hash = self->hash;
  for (uint32_t i = offset; i < offset + size; i++)
    hash = hash * 0x100000001b3ULL + (object->tags[i] ? 1U << 8 : object->bytes[i]);
  self->hash = hash;
}

static void add_memory(digest *self, const pw_machine *machine) {
  const pw_c_memory *memory = &machine->memory;
  self->hash = pw_hash_mix(self->hash, memory->updates.count);
  for (size_t i = 0; i < memory->writes.count && self->room >= 0; i++) {
    pw_c_write write = memory->writes.items[i];
    self->hash = pw_hash_mix(self->hash, (uint64_t)write.object << 32 | write.offset);
    add_bytes(self, &memory->objects.items[write.object], write.offset, write.size);
  }
  for (size_t i = machine->program->globals.count; i < memory->objects.count && self->room >= 0;
       i++)
    add_bytes(self, &memory->objects.items[i], 0, memory->objects.items[i].size);
}

/* The constants that the last few steps of a sum have added. */
static uint64_t offset_of(const pw_terms *terms, pw_term term) {
  enum { MOST_STEPS = 3 };
  uint64_t offset = 0;
  for (unsigned i = 0; i < MOST_STEPS; i++) {
    pw_node node = pw_term_node(terms, term);
    if (node.op != PW_OP_ADD && node.op != PW_OP_SUBTRACT) break;
    if (pw_term_is_constant(terms, node.words[1])) offset += pw_term_bits(terms, node.words[1]);
    term = node.words[0];
  }
  return offset;
}

/* In a caller, the present instruction is the call, whose result is not there yet. */
bool pw_c_visit_registers(pw_machine *machine, size_t frames, pw_c_register_visitor *visit,
                          void *context) {
  const pw_c_program *program = machine->program;
  if (!machine->liveness)
    machine->liveness = pw_memory_new(program->functions.count, sizeof(pw_c_liveness *));
  pw_c_slot *registers = machine->registers;
  const pw_c_instruction *at = machine->at;
  for (const pw_c_frame *frame = machine->frame; frames-- && frame > machine->frames; frame--) {
    pw_c_liveness **liveness = &machine->liveness[frame->function - program->functions.items];
    if (!*liveness) *liveness = pw_c_liveness_new(program, frame->function);
    const uint64_t *live = pw_c_liveness_at(*liveness, (size_t)(at - machine->code));
    if (!live || !visit(context, &(pw_c_slot){.bits = at - machine->code})) return false;
    for (size_t word = 0; word < (*liveness)->words; word++)
      for (uint64_t bits = live[word]; bits; bits &= bits - 1)
        if (!visit(context, &registers[word * 64 + (size_t)__builtin_ctzll(bits)])) return false;
    at = frame->call;
    registers -= frame[-1].function->frame_size / PW_C_REGISTER_SIZE;
  }
  return true;
}

static bool add_register(void *context, pw_c_slot *slot) {
  digest *self = context;
  self->hash =
      pw_hash_mix(self->hash, slot->term ? UINT64_MAX / 3 + offset_of(self->terms, slot->term)
                                         : (uint64_t)slot->bits);
  return true;
}

bool pw_c_report_state(pw_machine *machine) {
  int64_t earned = BYTES_PER_STEP * (int64_t)pw_c_steps(machine);
  if (machine->hashed_bytes > MOST_BYTES_HASHED + earned) return true;
  digest self = {(uint64_t)(machine->frame - machine->frames), MOST_BYTES_HASHED, machine->terms};
  add_memory(&self, machine);
  machine->hashed_bytes += MOST_BYTES_HASHED - PW_MAX(self.room, 0);
  if (self.room < 0 || !pw_c_visit_registers(machine, MOST_FRAMES_HASHED, add_register, &self))
    return true;
  pw_path_state(machine->path, self.hash);
  return pw_c_running(machine);
}

void pw_c_stop_hunting(pw_machine *machine) {
  for (size_t i = 0; machine->liveness && i < machine->program->functions.count; i++)
    free(machine->liveness[i]);
  free((void *)machine->liveness);
  free(machine->own_code);
}
