#include "lang/c/vm/memory/resolve.h"

#include "base/tunables.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/detail.h"
#include "lang/c/vm/core/known.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/objects.h"
#include "term/bound.h"

#include <assert.h>
#include <inttypes.h>

typedef struct addend {
  pw_term term; /* a bit-vector, which is extended to 64 bits */
  uint64_t scale;
  bool is_signed;
} addend;

/* An address as a sum. Its narrow terms make simpler conditions than the whole would. */
typedef struct sum {
  uint64_t origin;   /* the constant part of the base, which names the object */
  uint64_t distance; /* the rest of the constant part */
  unsigned count;
  addend addends[PW_C_ADDRESS_PARTS];
} sum;

static bool is_live(const pw_c_machine *machine, uint32_t number) {
  if (!number || number >= machine->memory.objects.count) return false;
  const pw_c_object *object = &machine->memory.objects.items[number];
  return !object->dead && !object->is_out_of_scope && object->kind != PW_C_UNDEFINED;
}

static bool fail_without_object(pw_c_machine *machine, uint32_t number, const char *verb) {
  pw_path *path = machine->path;
  if (!number) {
    pw_path_end(path, PW_END_NULL_DEREFERENCE, "%s through a null pointer", verb);
  } else if (number >= machine->memory.objects.count) {
    pw_path_end(path, PW_END_OUT_OF_BOUNDS, "%s through a pointer to no object", verb);
  } else if (number < machine->program->globals.count) {
    pw_path_end(path, PW_END_UNSUPPORTED, "%s", machine->program->globals.items[number].problem);
  } else {
    char object[160];
    pw_c_describe_object(machine, number, object, sizeof object);
    pw_c_detail_object(machine, number);
    pw_path_end(path, PW_END_USE_AFTER_FREE, "%s of %s after its lifetime", verb, object);
  }
  return false;
}

static int64_t offset_in(const pw_c_machine *machine, uint32_t number, uint64_t address) {
  return (int64_t)(address - (uint64_t)pw_c_start_of(machine, number));
}

/* Whether an object with a symbolic size reaches to `end`, which is a term of 64 bits. */
static pw_term reaches(pw_c_machine *machine, uint32_t number, pw_term end) {
  pw_term symbolic_size =
      pw_c_known_substitute(machine, machine->memory.objects.items[number].symbolic_size);
  return pw_term_not(machine->terms,
                     pw_term_binary(machine->terms, PW_OP_UNSIGNED_LESS, symbolic_size, end));
}

/* Checks a concrete access to an object of symbolic size, and grows its bytes to hold it. Later
 * reads below that point need no check. */
static bool extend_to(pw_c_machine *machine, uint32_t number, uint64_t offset, uint64_t size) {
  pw_c_object *object = &machine->memory.objects.items[number];
  if (offset > PW_C_MAX_OBJECT || size > PW_C_MAX_OBJECT) return false;
  uint32_t end = (uint32_t)(offset + size);
  if (end <= object->readable) return true;
  if (!pw_c_check(machine, PW_C_AT_CHECK,
                  reaches(machine, number, pw_term_constant(machine->terms, 64, end)),
                  PW_END_OUT_OF_BOUNDS) ||
      !pw_c_grow_object(machine, number, end))
    return false;
  if (!object->has_updates) object->readable = end;
  object->writable = 0;
  return true;
}

static bool resolve_concrete(pw_c_machine *machine, uint64_t origin, uint64_t distance,
                             uint64_t size, const char *verb, pw_c_access *access) {
  uint32_t number = pw_c_nearest_object(origin);
  /* An integer may be made a pointer by adding it to a null one. */
  if (!number && is_live(machine, pw_c_nearest_object(origin + distance)))
    number = pw_c_nearest_object(origin + distance);
  if (!is_live(machine, number)) return fail_without_object(machine, number, verb);
  uint64_t offset = (uint64_t)offset_in(machine, number, origin + distance);
  uint32_t room = machine->memory.objects.items[number].size;
  *access = (pw_c_access){.object = number, .offset = (uint32_t)offset, .size = (uint32_t)size};
  if (machine->memory.objects.items[number].symbolic_size ? extend_to(machine, number, offset, size)
                                                          : offset <= room && size <= room - offset)
    return true;
  pw_c_detail_access(machine, number, verb, (pw_c_slot){.bits = (int64_t)offset},
                     (pw_c_slot){.bits = (int64_t)size});
  char object[160];
  pw_c_describe_object(machine, number, object, sizeof object);
  pw_path_end(machine->path, PW_END_OUT_OF_BOUNDS,
              "%s of size %" PRIu64 " at offset %" PRId64 " in %s, whose size is %u", verb, size,
              (int64_t)offset, object, room);
  return false;
}

static pw_term widen(pw_terms *terms, addend part, uint64_t divisor) {
  pw_term wide = part.term;
  if (pw_term_sort(terms, wide) != 64)
    wide = pw_term_convert(terms, part.is_signed ? PW_OP_SIGN_EXTEND : PW_OP_ZERO_EXTEND, 64, wide);
  uint64_t factor = (uint64_t)((int64_t)part.scale / (int64_t)divisor);
  return pw_term_binary(terms, PW_OP_MULTIPLY, wide, pw_term_constant(terms, 64, factor));
}

/* The addends as one, whose scale is positive and no larger than an object. */
static addend combine(pw_terms *terms, const sum *address) {
  uint64_t divisor = 0;
  for (unsigned i = 0; i < address->count; i++) {
    uint64_t scale = address->addends[i].scale;
    divisor = pw_c_common_divisor(divisor, (int64_t)scale < 0 ? -scale : scale);
  }
  if (!divisor || divisor > PW_C_MAX_OBJECT) divisor = 1;
  if (address->count == 1 && address->addends[0].scale == divisor) return address->addends[0];
  pw_term total = widen(terms, address->addends[0], divisor);
  for (unsigned i = 1; i < address->count; i++)
    total = pw_term_binary(terms, PW_OP_ADD, total, widen(terms, address->addends[i], divisor));
  return (addend){total, divisor, true};
}

/* Adds term * scale, with its constant part going to `constant`. False if it has too many parts. */
static bool split(const pw_terms *terms, sum *address, uint64_t *constant, addend part,
                  unsigned depth) {
  if (!part.scale) return true;
  pw_node node = pw_term_node(terms, part.term);
  addend left = {node.words[0], part.scale, true}, right = {node.words[1], part.scale, true};
  if (node.op == PW_OP_CONSTANT) {
    pw_c_scalar value = pw_c_constant_value(terms, part.term);
    *constant += (part.is_signed ? (uint64_t)value : pw_term_bits(terms, part.term)) * part.scale;
    return true;
  }
  bool extends = node.op == PW_OP_ZERO_EXTEND || (node.op == PW_OP_SIGN_EXTEND && part.is_signed);
  if (extends && pw_sort_is_bits(node.from)) {
    left.is_signed = node.op == PW_OP_SIGN_EXTEND;
    return split(terms, address, constant, left, depth);
  }
  /* Narrower arithmetic may wrap where the address does not. */
  if (node.sort == 64 && depth < PW_TUNED(c_address_depth)) {
    if (node.op == PW_OP_SUBTRACT) right.scale = -right.scale;
    if (node.op == PW_OP_ADD || node.op == PW_OP_SUBTRACT)
      return split(terms, address, constant, left, depth + 1) &&
             split(terms, address, constant, right, depth + 1);
    bool scales = node.op == PW_OP_MULTIPLY || node.op == PW_OP_SHIFT_LEFT;
    if (scales && pw_term_is_constant(terms, right.term)) {
      uint64_t by = pw_term_bits(terms, right.term);
      left.scale *= node.op == PW_OP_MULTIPLY ? by : by < 64 ? (uint64_t)1 << by : 0;
      return split(terms, address, constant, left, depth + 1);
    }
  }
  if (address->count == PW_C_ADDRESS_PARTS) return false;
  address->addends[address->count++] = part;
  return true;
}

static void add_register(const pw_c_machine *machine, sum *address, uint64_t *constant,
                         const pw_c_slot *slot, uint64_t scale) {
  if (!slot->term) {
    *constant += (uint64_t)slot->bits * scale;
    return;
  }
  addend whole = {slot->term, scale, true};
  if (!pw_sort_is_bits(pw_term_sort(machine->terms, whole.term)))
    whole.term = pw_c_term_of(machine, slot, 64);
  if (address->count == PW_C_ADDRESS_PARTS) {
    address->addends[0] = combine(machine->terms, address);
    address->count = 1;
  }
  sum before = *address;
  if (split(machine->terms, address, constant, whole, 0)) return;
  *address = before;
  address->addends[address->count++] = whole;
}

/* Folds in the addends whose values the path has already fixed. */
static bool drop_known(pw_c_machine *machine, sum *address) {
  unsigned kept = 0;
  for (unsigned i = 0; i < PW_C_ADDRESS_PARTS; i++)
    machine->roots[i] = i < address->count ? address->addends[i].term : PW_NO_TERM;
  for (unsigned i = 0; i < address->count; i++) {
    addend part = address->addends[i];
    part.term = pw_c_settle_index(machine, part.term);
    if (!pw_c_running(machine)) return false;
    if (pw_term_is_constant(machine->terms, part.term))
      split(machine->terms, address, &address->distance, part, 0);
    else
      address->addends[kept++] = address->addends[i];
  }
  address->count = kept;
  return true;
}

static pw_c_scalar divide_down(pw_c_scalar number, uint64_t divisor) {
  return number / divisor - (number % divisor < 0);
}

static pw_term constant_like(pw_terms *terms, pw_term model, pw_c_scalar value) {
  pw_sort sort = pw_term_sort(terms, model);
  return pw_term_constant(terms, sort, (uint64_t)pw_c_unsigned(sort, value));
}

/* Whether the index is within low..high. Both are values that it can have. */
static pw_term within(pw_terms *terms, addend index, pw_c_scalar low, pw_c_scalar high) {
  pw_term term = index.term;
  pw_op less = index.is_signed && low ? PW_OP_SIGNED_LESS : PW_OP_UNSIGNED_LESS;
  pw_term above = pw_term_binary(terms, less, constant_like(terms, term, high), term);
  pw_term below = pw_term_binary(terms, less, term, constant_like(terms, term, low));
  return pw_term_binary(terms, PW_OP_AND, pw_term_not(terms, below), pw_term_not(terms, above));
}

/* start + index, in 64 bits. */
static pw_term offset_term(pw_terms *terms, int64_t start, addend index) {
  return pw_term_binary(terms, PW_OP_ADD, widen(terms, index, 1),
                        pw_term_constant(terms, 64, (uint64_t)start));
}

static bool resolve_indexed(pw_c_machine *machine, uint32_t number, int64_t start, addend index,
                            uint64_t size, const char *verb, pw_c_access *access) {
  pw_terms *terms = machine->terms;
  const pw_c_object *object = &machine->memory.objects.items[number];
  pw_c_scalar room = object->symbolic_size ? PW_C_MAX_OBJECT : object->size;
  pw_c_scalar values = (pw_c_scalar)1 << pw_term_sort(machine->terms, index.term);
  pw_c_scalar least = index.is_signed ? -values / 2 : 0, most = least + values - 1;
  /* A masked index reaches only so far, which spares a check and keeps its table small. */
  pw_c_scalar bound = pw_term_upper_bound(terms, index.term);
  if (bound < most) least = 0, most = bound;
  pw_c_scalar low = PW_MAX(least, -divide_down(start, index.scale));
  pw_c_scalar high = PW_MIN(most, divide_down(room - size - start, index.scale));
  pw_term inside = low > high                     ? PW_FALSE
                   : low == least && high == most ? PW_TRUE
                                                  : within(machine->terms, index, low, high);
  *access = (pw_c_access){number,
                          (uint32_t)(start + low * index.scale),
                          index.term,
                          (uint32_t)index.scale,
                          (uint32_t)(high - low + 1),
                          (int64_t)low,
                          (uint32_t)size,
                          index.is_signed};
  if (object->symbolic_size)
    inside =
        pw_term_binary(terms, PW_OP_AND, inside,
                       reaches(machine, number, offset_term(terms, start + (int64_t)size, index)));
  if (pw_c_check(machine, PW_C_AT_CHECK, inside, PW_END_OUT_OF_BOUNDS)) return true;
  pw_c_detail_access(machine, number, verb, (pw_c_slot){.term = offset_term(terms, start, index)},
                     (pw_c_slot){.bits = (int64_t)size});
  return false;
}

/* Not inlined, so that a concrete address does not pay for its frame. */
__attribute__((noinline)) static bool resolve_symbolic(pw_c_machine *machine,
                                                       const pw_c_address *address, uint64_t size,
                                                       const char *verb, pw_c_access *access) {
  sum parts = {.origin = (uint64_t)address->displacement};
  add_register(machine, &parts, &parts.origin, address->base, 1);
  if (address->index)
    add_register(machine, &parts, &parts.distance, address->index, address->scale);
  if (!drop_known(machine, &parts)) return false;
  uint32_t number = pw_c_nearest_object(parts.origin);
  if (parts.count) {
    addend index = combine(machine->terms, &parts);
    machine->roots[0] = index.term;
    if (is_live(machine, number) && !pw_term_is_constant(machine->terms, index.term))
      return resolve_indexed(machine, number,
                             offset_in(machine, number, parts.origin + parts.distance), index, size,
                             verb, access);
    if (!is_live(machine, number) && (number || !address->base->term))
      return fail_without_object(machine, number, verb);
    /* The object itself depends on the inputs. */
    if (!pw_term_is_constant(machine->terms, index.term))
      index.term = pw_path_concretize(machine->path, pw_c_site(machine, PW_C_AT_VALUE), index.term);
    if (!pw_c_running(machine)) return false;
    split(machine->terms, &parts, &parts.distance, index, 0);
  }
  if (!number && address->base->term)
    return resolve_concrete(machine, parts.origin + parts.distance, 0, size, verb, access);
  return resolve_concrete(machine, parts.origin, parts.distance, size, verb, access);
}

bool pw_c_resolve(pw_c_machine *machine, const pw_c_address *address, uint64_t size,
                  const char *verb, pw_c_access *access) {
  const pw_c_slot *index = address->index;
  if (address->base->term || (index && index->term))
    return resolve_symbolic(machine, address, size, verb, access);
  return resolve_concrete(machine, (uint64_t)address->base->bits + (uint64_t)address->displacement,
                          index ? (uint64_t)index->bits * address->scale : 0, size, verb, access);
}

bool pw_c_is_within_reach(const pw_c_machine *machine, uint64_t pointer, bool writes) {
  if (!is_live(machine, (uint32_t)(pointer >> 32))) return false;
  const pw_c_object *object = &machine->memory.objects.items[pointer >> 32];
  return pw_c_offset_of(object, pointer) <=
             (object->symbolic_size ? PW_C_MAX_OBJECT : object->size) &&
         !(writes && object->kind == PW_C_READ_ONLY);
}

bool pw_c_check_length(pw_c_machine *machine, const pw_c_slot *pointer, const pw_c_slot *length,
                       const char *verb, uint32_t question) {
  if (!length->term || pointer->term ||
      !pw_c_is_within_reach(machine, (uint64_t)pointer->bits, false))
    return true;
  uint32_t number = (uint32_t)((uint64_t)pointer->bits >> 32);
  const pw_c_object *object = &machine->memory.objects.items[number];
  uint32_t offset = pw_c_offset_of(object, (uint64_t)pointer->bits);
  pw_c_slot room[2] = {
      {.bits = (int64_t)(object->symbolic_size ? PW_C_MAX_OBJECT : object->size) - offset}};
  pw_terms *terms = machine->terms;
  pw_term fits = pw_c_relate(machine, PW_C_LESS | PW_C_EQUAL, 64, length, room);
  if (object->symbolic_size) {
    pw_term end = offset_term(terms, offset, (addend){pw_c_term_of(machine, length, 64), 1, false});
    fits = pw_term_binary(terms, PW_OP_AND, fits, reaches(machine, number, end));
    fits = pw_term_binary(terms, PW_OP_OR, fits,
                          pw_term_not(terms, pw_c_term_of(machine, length, PW_SORT_BOOL)));
  }
  if (pw_c_check(machine, question, fits, PW_END_OUT_OF_BOUNDS)) return true;
  pw_c_detail_access(machine, number, verb, (pw_c_slot){.bits = offset}, *length);
  return false;
}

static bool fork_on_index(pw_c_machine *machine, pw_c_access *access) {
  uint64_t value;
  pw_sort sort = pw_term_sort(machine->terms, access->index);
  if (!pw_c_concretize_number(machine, &(pw_c_slot){.term = access->index}, &value)) return false;
  uint64_t cell = (uint64_t)pw_c_unsigned(sort, value - (uint64_t)access->first);
  access->offset += (uint32_t)cell * access->stride;
  access->index = PW_NO_TERM;
  /* The host's memory is at stake, so this does not rest on the check that came before. */
  if (cell >= access->count)
    pw_path_end(machine->path, PW_END_OUT_OF_BOUNDS, "index out of bounds");
  return pw_c_running(machine);
}

bool pw_c_concretize_index(pw_c_machine *machine, pw_c_access *access) {
  if (access->index && !fork_on_index(machine, access)) return false;
  return !machine->memory.objects.items[access->object].symbolic_size ||
         pw_c_grow_object(machine, access->object, access->offset + access->size);
}

pw_term pw_c_index_is(pw_terms *terms, const pw_c_access *access, int64_t cell) {
  assert(access->index);
  pw_sort sort = pw_term_sort(terms, access->index);
  uint64_t bits = (uint64_t)pw_c_unsigned(sort, access->first + cell);
  return pw_term_binary(terms, PW_OP_EQUAL, access->index, pw_term_constant(terms, sort, bits));
}
