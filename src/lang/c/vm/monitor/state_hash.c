#include "lang/c/vm/monitor/state_hash.h"

#include "base/tunables.h"
#include "lang/c/vm/core/live_registers.h"
#include "lang/c/vm/core/meter.h"

typedef struct digest {
  uint64_t hash;
  const pw_terms *terms;
} digest;

/* Up to eight bytes as a word, in which those that are parts of terms are all alike. */
static inline uint64_t word_at(const pw_c_object *object, uint32_t offset, size_t size) {
  const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f, symbolic = 0xa5a5a5a5a5a5a5a5;
  uint64_t bytes = 0, tags = 0;
  memcpy(&bytes, object->bytes + offset, size);
  memcpy(&tags, object->tags + offset, size);
  uint64_t tagged = (((((tags & low_bits) + low_bits) | tags) & ~low_bits) >> 7) * 0xff;
  return (bytes & ~tagged) | (symbolic & tagged);
}

static void add_bytes(digest *self, const pw_c_object *object, uint32_t offset, uint32_t size) {
  if (!size) return;
  if (!object->tags) {
    self->hash = pw_hash_mix(self->hash, pw_hash_bytes(object->bytes + offset, size));
    return;
  }
  uint64_t hash = self->hash;
  for (; size >= sizeof hash; offset += sizeof hash, size -= sizeof hash) {
    hash = (hash ^ word_at(object, offset, sizeof hash)) * 0x9e3779b97f4a7c15ULL;
    hash ^= hash >> 32;
  }
  self->hash = pw_hash_mix(hash, word_at(object, offset, size));
}

/* What hashing the memory would cost, in bytes. It stops counting once that is too much. */
static int64_t cost_of_memory(const pw_c_machine *machine) {
  const pw_c_memory *memory = &machine->memory;
  int64_t cost = 0, most = PW_TUNED(c_hashed_bytes), each = PW_TUNED(c_hashed_object_bytes);
  for (size_t i = 0; i < memory->writes.count && cost <= most; i++)
    cost += memory->writes.items[i].size + each;
  for (size_t i = machine->program->globals.count; i < memory->objects.count && cost <= most; i++)
    cost += memory->objects.items[i].size + each;
  return cost;
}

static void add_memory(digest *self, const pw_c_machine *machine) {
  const pw_c_memory *memory = &machine->memory;
  self->hash = pw_hash_mix(self->hash, memory->updates.count);
  for (size_t i = 0; i < memory->writes.count; i++) {
    pw_c_write write = memory->writes.items[i];
    self->hash = pw_hash_mix(self->hash, (uint64_t)write.object << 32 | write.offset);
    add_bytes(self, &memory->objects.items[write.object], write.offset, write.size);
  }
  for (size_t i = machine->program->globals.count; i < memory->objects.count; i++)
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
  int64_t cost = cost_of_memory(machine);
  machine->hashing.hashed_bytes += PW_MIN(cost, PW_TUNED(c_hashed_bytes));
  if (cost > PW_TUNED(c_hashed_bytes)) return true;
  digest self = {(uint64_t)(machine->frame - machine->frames), machine->terms};
  add_memory(&self, machine);
  if (!pw_c_visit_registers(machine, PW_TUNED(c_hashed_frames), add_register, &self)) return true;
  pw_path_state(machine->path, self.hash);
  return pw_c_running(machine);
}
