#include "solve/local/field.h"

#include "base/tunables.h"
#include "solve/domain/domain.h"

enum { MOST_PARTS = 16, MOST_NODES = 64 };

/* The bits under `mask` that a term is to have. */
typedef struct part {
  pw_term term;
  uint64_t bits, mask;
} part;

typedef struct field {
  part bytes[MOST_PARTS];
  unsigned count, visited;
} field;

static bool add_byte(field *self, part wanted) {
  unsigned at = 0;
  while (at < self->count && self->bytes[at].term != wanted.term) at++;
  if (at == MOST_PARTS) return false;
  if (at == self->count) self->bytes[self->count++] = (part){.term = wanted.term};
  self->bytes[at].bits |= wanted.bits & wanted.mask;
  self->bytes[at].mask |= wanted.mask;
  return true;
}

/* Passes the wanted bits down to the bytes. False if the term is no field. */
static bool spread(const pw_terms *terms, part wanted, field *self) {
  pw_node node = pw_term_node(terms, wanted.term);
  if (!node.sort || node.sort > 64 || ++self->visited > MOST_NODES) return false;
  wanted.mask &= pw_sort_mask(node.sort);
  part inner = {node.words[0], wanted.bits, wanted.mask};
  switch (node.op) {
  case PW_OP_CONSTANT: return true;
  case PW_OP_VARIABLE: return node.sort == 8 && add_byte(self, wanted);
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND: return spread(terms, inner, self);
  case PW_OP_NOT: return spread(terms, (part){inner.term, ~inner.bits, inner.mask}, self);
  case PW_OP_EXTRACT:
    return node.from <= 64 &&
           spread(terms,
                  (part){inner.term, inner.bits << node.words[1], inner.mask << node.words[1]},
                  self);
  case PW_OP_CONCAT: {
    unsigned split = (unsigned)node.sort - node.from;
    return spread(terms, (part){inner.term, inner.bits >> split, inner.mask >> split}, self) &&
           spread(terms, (part){node.words[1], inner.bits, inner.mask}, self);
  }
  case PW_OP_ADD:
  case PW_OP_XOR: {
    if (!pw_term_is_constant(terms, node.words[1])) return false;
    uint64_t constant = pw_term_bits(terms, node.words[1]);
    inner.bits = node.op == PW_OP_ADD ? inner.bits - constant : inner.bits ^ constant;
    return spread(terms, inner, self);
  }
  default: return false;
  }
}

static bool read_field(const pw_terms *terms, pw_term side, uint64_t bits, field *self) {
  self->count = self->visited = 0;
  return spread(terms, (part){side, bits, UINT64_MAX}, self) && self->count;
}

bool pw_field_is_equation(const pw_store *store, pw_term constraint) {
  pw_node node = pw_term_node(store->terms, constraint);
  field bytes;
  return node.op == PW_OP_EQUAL && PW_TUNED(field_assignments) &&
         (read_field(store->terms, node.words[0], 0, &bytes) ||
          read_field(store->terms, node.words[1], 0, &bytes));
}

bool pw_field_is_checksum(const pw_store *store, pw_term constraint) {
  pw_node node = pw_term_node(store->terms, constraint);
  if (node.op != PW_OP_EQUAL || pw_term_is_constant(store->terms, node.words[1])) return false;
  field sides[2];
  bool is_left = read_field(store->terms, node.words[0], 0, &sides[0]);
  return is_left != read_field(store->terms, node.words[1], 0, &sides[1]) &&
         sides[!is_left].count > 1;
}

static bool has_moved(const pw_store *store, pw_vertex_id id, size_t moves) {
  for (size_t i = 0; i < moves; i++)
    if (store->model.moves.items[i].vertex == id) return true;
  return false;
}

/* False if that would change nothing, or one of the first `kept` moves, or break a domain. */
static bool write_field(pw_store *store, const field *self, size_t kept) {
  size_t start = store->model.moves.count;
  for (const part *byte = self->bytes; byte < self->bytes + self->count; byte++) {
    pw_vertex_id id = pw_model_vertex_of(store, byte->term);
    const pw_vertex *vertex = pw_store_vertex(store, id);
    uint64_t old = pw_model_value(store, id).bits, bits = (old & ~byte->mask) | byte->bits;
    if (bits == old) continue;
    int64_t key = pw_vertex_key(vertex, bits);
    if (pw_vertex_is_linked(vertex) || vertex->sum || !pw_domain_allows(store, vertex, key) ||
        has_moved(store, id, kept)) {
      pw_model_undo(store, start);
      return false;
    }
    pw_model_move(store, id, key);
  }
  return store->model.moves.count > start;
}

static bool assign(pw_store *store, pw_term equation, size_t kept) {
  if (!pw_field_is_equation(store, equation)) return false;
  pw_store_charge(store, PW_TUNED(effort_local_step));
  pw_node node = pw_term_node(store->terms, equation);
  uint64_t values[] = {pw_model_evaluate(store, node.words[0]).bits,
                       pw_model_evaluate(store, node.words[1]).bits};
  field bytes;
  for (unsigned side = 2; side--;)
    if (read_field(store->terms, node.words[side], values[!side], &bytes) &&
        write_field(store, &bytes, kept))
      return true;
  return false;
}

pw_term pw_field_repair(pw_store *store, const pw_unchecked *unchecked, pw_term violated) {
  size_t start = store->model.moves.count;
  for (unsigned left = PW_TUNED(field_assignments); left && assign(store, violated, start);
       left--) {
    pw_term next = pw_violation_find(store, unchecked);
    if (!next) return PW_NO_TERM;
    if (next == violated) break; /* the other side depends on the field */
    violated = next;
  }
  pw_model_undo(store, start);
  return violated;
}

bool pw_field_mend(pw_store *store, pw_term equation) {
  size_t start = store->model.moves.count;
  if (pw_model_evaluate(store, equation).bits) return false;
  if (!pw_field_repair(store, &(pw_unchecked){0}, equation) &&
      pw_model_evaluate(store, equation).bits)
    return true;
  pw_model_undo(store, start);
  return false;
}
