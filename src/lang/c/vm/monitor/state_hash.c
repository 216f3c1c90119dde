#include "lang/c/vm/monitor/state_hash.h"

#include "base/tunables.h"
#include "lang/c/vm/core/live_registers.h"
#include "lang/c/vm/core/meter.h"

typedef struct digest {
  uint64_t hash;
  int64_t room; /* bytes that may still be hashed */
  const pw_terms *terms;
} digest;

static void add_bytes(digest *self, const pw_c_object *object, uint32_t offset, uint32_t size) {
  self->room -= (int64_t)size + PW_TUNED(c_hashed_object_bytes);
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

static void add_memory(digest *self, const pw_c_machine *machine) {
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
  uint64_t offset = 0;
  for (unsigned i = 0; i < PW_TUNED(c_hashed_offset_depth); i++) {
    pw_node node = pw_term_node(terms, term);
    if (node.op != PW_OP_ADD && node.op != PW_OP_SUBTRACT) break;
    if (pw_term_is_constant(terms, node.words[1])) offset += pw_term_bits(terms, node.words[1]);
    term = node.words[0];
  }
  return offset;
}

static bool add_register(void *context, pw_c_slot *slot) {
  digest *self = context;
  self->hash =
      pw_hash_mix(self->hash, slot->term ? UINT64_MAX / 3 + offset_of(self->terms, slot->term)
                                         : (uint64_t)slot->bits);
  return true;
}

bool pw_c_report_state(pw_c_machine *machine) {
  int64_t earned = PW_TUNED(c_hashed_bytes_per_step) * (int64_t)pw_c_steps(machine);
  if (machine->hashing.hashed_bytes > PW_TUNED(c_hashed_bytes) + earned) return true;
  digest self = {(uint64_t)(machine->frame - machine->frames), PW_TUNED(c_hashed_bytes),
                 machine->terms};
  add_memory(&self, machine);
  machine->hashing.hashed_bytes += PW_TUNED(c_hashed_bytes) - PW_MAX(self.room, 0);
  if (self.room < 0 ||
      !pw_c_visit_registers(machine, PW_TUNED(c_hashed_frames), add_register, &self))
    return true;
  pw_path_state(machine->path, self.hash);
  return pw_c_running(machine);
}
