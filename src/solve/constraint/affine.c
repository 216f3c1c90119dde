#include "solve/constraint/affine.h"

#include "base/tunables.h"
#include "solve/difference/difference.h"
#include "solve/difference/signedness.h"
#include "solve/domain/domain.h"

/* A slope times any key or constant then fits a pw_wide_key. */
enum { MOST_SLOPE_BITS = 60 };
/* Each side of a comparison may need a flip, a bound and a pinned variable. */
enum { MOST_CHANGES = 8 };

/* slope * key(vertex) + offset. For a bit-vector that is right modulo its width, until it has been
 * fitted. A constant has vertex 0 and slope 0. */
typedef struct affine {
  pw_wide_key offset;
  int64_t slope;
  pw_vertex_id vertex;
} affine;

typedef struct reader {
  pw_store *store;
  uint64_t room;
  pw_vertex_id wrapped; /* the vertex whose domain let a function wrap */
  pw_key_range remedy;  /* what would get past the failure, and leave enough room; or vertex 0 */
} reader;

static pw_wide_key magnitude(pw_wide_key number) { return number < 0 ? -number : number; }

/* For a positive divisor. Most quotients are 0 or -1, and a wide division is slow. */
static inline pw_wide_key floor_divide(pw_wide_key number, pw_wide_key divisor) {
  if (number >= -divisor && number < divisor) return number < 0 ? -1 : 0;
  return (number < 0 ? number - divisor + 1 : number) / divisor;
}

static pw_wide_key least_of(pw_sort sort, bool is_unsigned) {
  return is_unsigned ? 0 : -((pw_wide_key)1 << (sort - 1));
}

/* The model's key may be out of bounds while solving is deferred. */
static int64_t anchor_of(const pw_vertex *vertex) {
  return PW_MIN(PW_MAX(vertex->key, vertex->low), vertex->high);
}

/* The keys at which a function that has this value at the anchor lies in least..most. */
static pw_key_range keys_within(const pw_store *store, pw_vertex_id id, pw_wide_key value,
                                pw_wide_key slope, pw_wide_key least, pw_wide_key most) {
  int64_t anchor = anchor_of(pw_store_vertex(store, id));
  pw_wide_key below = floor_divide(value - least, magnitude(slope));
  pw_wide_key above = floor_divide(most - value, magnitude(slope));
  return (pw_key_range){id, anchor - (slope > 0 ? below : above),
                        anchor + (slope > 0 ? above : below)};
}

static void note_wrap(reader *self, const affine *key, pw_wide_key value, pw_wide_key least,
                      pw_wide_key most) {
  const pw_vertex *vertex = pw_store_vertex(self->store, key->vertex);
  self->wrapped = key->vertex;
  if (!self->room || value < least || value > most) return;
  pw_key_range range = keys_within(self->store, key->vertex, value, key->slope, least, most);
  pw_wide_key span = PW_MIN(range.last, vertex->high) - PW_MAX(range.first, vertex->low);
  if (span >= self->room || span == most - least) self->remedy = range;
}

/* Makes the function exact, if all its values lie in least..most. */
static inline bool fit_between(reader *self, affine *key, pw_sort sort, pw_wide_key least,
                               pw_wide_key most) {
  const pw_vertex *vertex = pw_store_vertex(self->store, key->vertex);
  pw_wide_key rise = (pw_wide_key)key->slope * anchor_of(vertex), value = key->offset + rise;
  if (sort != PW_SORT_INTEGER) value = least + ((uint64_t)(value - least) & pw_sort_mask(sort));
  key->offset = value - rise;
  pw_wide_key first = key->offset + (pw_wide_key)key->slope * vertex->low;
  pw_wide_key last = key->offset + (pw_wide_key)key->slope * vertex->high;
  if (PW_MIN(first, last) >= least && PW_MAX(first, last) <= most) return true;
  if (key->vertex) note_wrap(self, key, value, least, most);
  return false;
}

static inline bool fit(reader *self, affine *key, pw_sort sort, bool is_unsigned) {
  if (sort == PW_SORT_INTEGER) return true;
  pw_wide_key least = least_of(sort, is_unsigned);
  return fit_between(self, key, sort, least, least + pw_sort_mask(sort));
}

/* Keeps the offset within 64 bits, so that it can be multiplied. */
static inline bool reduce(affine *key, pw_sort sort) {
  if (sort == PW_SORT_INTEGER) return magnitude(key->offset) <= PW_INTEGER_CONSTANTS;
  key->offset = pw_bits_signed((uint64_t)key->offset & pw_sort_mask(sort), sort);
  return true;
}

static inline bool scale(affine *key, int64_t factor) {
  pw_wide_key slope = (pw_wide_key)key->slope * factor;
  if (magnitude(slope) >> MOST_SLOPE_BITS) return false;
  *key =
      (affine){(pw_wide_key)(int64_t)key->offset * factor, (int64_t)slope, slope ? key->vertex : 0};
  return true;
}

static inline bool shift(affine *key, pw_wide_key count) {
  return count >= 0 && count < MOST_SLOPE_BITS && scale(key, (int64_t)1 << count);
}

static pw_wide_key span_of(const pw_store *store, const affine *key) {
  const pw_vertex *vertex = pw_store_vertex(store, key->vertex);
  return (pw_wide_key)vertex->high - vertex->low;
}

/* Two variables are packed if one only breaks the other's ties. The first that has room enough is
 * kept, and the other may be pinned. */
static void note_packing(reader *self, const affine *major, const affine *minor) {
  pw_store *store = self->store;
  if (!self->room || major->vertex == minor->vertex ||
      magnitude(major->slope) <= magnitude(minor->slope) * span_of(store, minor))
    return;
  pw_vertex_id pinned = span_of(store, major) >= self->room   ? minor->vertex
                        : span_of(store, minor) >= self->room ? major->vertex
                                                              : 0;
  int64_t key = pw_store_vertex(store, pinned)->key;
  self->remedy = (pw_key_range){pinned, key, key};
}

/* Swaps them if need be, so that the second is a constant. */
static inline bool put_constant_last(reader *self, affine *left, affine *right) {
  if (!right->vertex) return true;
  if (left->vertex) {
    note_packing(self, left, right);
    note_packing(self, right, left);
    return false;
  }
  affine constant = *left;
  *left = *right;
  *right = constant;
  return true;
}

/* Whether the bits lie below all that the key can have set, so that setting them is adding them. */
static bool is_below(const affine *key, uint64_t bits) {
  uint64_t used = (uint64_t)key->slope | (uint64_t)key->offset;
  return bits <= (used & -used) - 1;
}

static inline bool combine(reader *self, const pw_node *node, affine *key, int64_t constant) {
  uint64_t mask = pw_sort_mask(node->sort), bits = (uint64_t)constant & mask;
  switch (node->op) {
  case PW_OP_MULTIPLY: return scale(key, constant);
  case PW_OP_AND:
    return bits && !(bits & (bits + 1)) &&
           fit(self, key, (pw_sort)__builtin_popcountll(bits), true);
  case PW_OP_XOR:
    if (bits != mask / 2 + 1 && !is_below(key, bits)) return false;
    break;
  case PW_OP_OR:
    if (!is_below(key, bits)) return false;
    break;
  default: break;
  }
  key->offset += constant;
  return true;
}

static bool read_operator(reader *self, const pw_node *node, unsigned depth, affine *key);

static bool is_number(pw_sort sort) { return (sort && sort <= 64) || sort == PW_SORT_INTEGER; }

static inline bool read_variable(reader *self, pw_term variable, pw_sort sort, affine *key) {
  if (sort <= 8) return false;
  pw_vertex_id id = pw_model_vertex_of(self->store, variable);
  const pw_vertex *vertex = pw_store_vertex(self->store, id);
  *key = vertex->low == vertex->high ? (affine){vertex->low + pw_vertex_bias(vertex), 0, 0}
                                     : (affine){pw_vertex_bias(vertex), 1, id};
  return !vertex->sum && !vertex->exact;
}

static inline bool read_term(reader *self, pw_term term, unsigned depth, affine *key) {
  const pw_node *node = &pw_terms_peek(self->store->terms)->nodes[term];
  if (!is_number(node->sort)) return false;
  if (node->op == PW_OP_CONSTANT) *key = (affine){(int64_t)pw_node_value(node).bits, 0, 0};
  bool is_read = node->op == PW_OP_CONSTANT   ? !pw_node_value(node).high
                 : node->op == PW_OP_VARIABLE ? read_variable(self, term, node->sort, key)
                                              : depth && read_operator(self, node, depth - 1, key);
  return is_read && reduce(key, node->sort);
}

/* The bits that an extension adds do not matter if they are shifted out. */
static pw_term left_operand(const pw_terms *terms, const pw_node *node, const affine *right) {
  if (node->op != PW_OP_SHIFT_LEFT) return node->words[0];
  pw_node left = pw_term_node(terms, node->words[0]);
  bool is_lost = pw_op_is_extension(left.op) && right->offset >= left.sort - left.from;
  return is_lost ? left.words[0] : node->words[0];
}

static bool read_binary(reader *self, const pw_node *node, unsigned depth, affine *key) {
  affine right;
  if (!read_term(self, node->words[1], depth, &right) ||
      !read_term(self, left_operand(self->store->terms, node, &right), depth, key))
    return false;
  switch (node->op) {
  case PW_OP_SHIFT_LEFT:
    return !right.vertex && right.offset < node->sort && shift(key, right.offset);
  case PW_OP_SIGNED_REMAINDER:
  case PW_OP_UNSIGNED_REMAINDER:
    return !right.vertex && right.offset > 0 &&
           fit_between(self, key, node->sort, 0, right.offset - 1);
  case PW_OP_SUBTRACT:
    if (!scale(&right, -1)) return false;
    break;
  case PW_OP_CONCAT:
    if (!fit(self, &right, node->sort - node->from, true) || !shift(key, node->sort - node->from))
      return false;
    break;
  default: break;
  }
  return put_constant_last(self, key, &right) && combine(self, node, key, (int64_t)right.offset);
}

static bool read_operator(reader *self, const pw_node *node, unsigned depth, affine *key) {
  switch (node->op) {
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND:
    return read_term(self, node->words[0], depth, key) &&
           fit(self, key, node->from, node->op == PW_OP_ZERO_EXTEND);
  case PW_OP_EXTRACT:
    return !node->words[1] && node->from <= 64 && read_term(self, node->words[0], depth, key);
  case PW_OP_NEGATE:
  case PW_OP_NOT:
    if (!read_term(self, node->words[0], depth, key) || !scale(key, -1)) return false;
    key->offset -= node->op == PW_OP_NOT;
    return true;
  case PW_OP_ADD:
  case PW_OP_SUBTRACT:
  case PW_OP_MULTIPLY:
  case PW_OP_SIGNED_REMAINDER:
  case PW_OP_UNSIGNED_REMAINDER:
  case PW_OP_AND:
  case PW_OP_OR:
  case PW_OP_XOR:
  case PW_OP_SHIFT_LEFT:
  case PW_OP_CONCAT: return read_binary(self, node, depth, key);
  default: return false;
  }
}

/* Reads both operands exactly. */
static bool read_sides(reader *self, const pw_node *node, bool is_unsigned, affine *sides) {
  for (unsigned side = 0; side < 2; side++)
    if (!read_term(self, node->words[side], PW_TUNED(affine_depth), &sides[side]) ||
        !fit(self, &sides[side], node->from, is_unsigned))
      return false;
  return true;
}

/* key(plus) - key(minus) + offset, which is what pw_affine_compare gives. */
typedef struct difference {
  pw_vertex_id plus, minus;
  pw_wide_key offset;
} difference;

static inline bool divide_out_slope(const affine *sides, bool is_equation, difference *form) {
  int64_t slope = sides[0].vertex ? sides[0].slope : sides[1].slope;
  if (!slope || (sides[1].vertex && sides[1].slope != slope)) return false;
  pw_wide_key gap = sides[0].offset - sides[1].offset, offset = floor_divide(gap, magnitude(slope));
  *form = (difference){sides[slope < 0].vertex, sides[slope > 0].vertex, offset};
  if (is_equation && offset * magnitude(slope) != gap) *form = (difference){0, 0, 1};
  return true;
}

/* A vertex that wraps may not if it is read with the other signedness. */
static bool read_with_flips(reader *self, const pw_node *node, bool is_unsigned, difference *form) {
  pw_store *store = self->store;
  pw_store_scope scope = pw_store_take_scope(store);
  affine sides[2];
  for (pw_vertex_id flipped = 0, changes = 0; changes <= 2; changes++) {
    self->wrapped = 0;
    if (read_sides(self, node, is_unsigned, sides)) {
      if (divide_out_slope(sides, node->op == PW_OP_EQUAL, form)) return true;
      break;
    }
    if (!self->wrapped || self->wrapped == flipped) break;
    flipped = self->wrapped;
    if (!pw_signedness_set(store, flipped, !pw_store_vertex(store, flipped)->is_unsigned)) break;
  }
  pw_store_restore(store, &scope);
  return false;
}

bool pw_affine_compare(pw_store *store, const pw_node *comparison, pw_linear *form) {
  reader self = {.store = store};
  difference found;
  if (!read_with_flips(&self, comparison, comparison->op == PW_OP_UNSIGNED_LESS, &found) &&
      !(comparison->op == PW_OP_EQUAL && self.wrapped &&
        read_with_flips(&self, comparison, true, &found)))
    return false;
  *form = pw_linear_of_keys(store, found.plus, found.minus, found.offset);
  return true;
}

bool pw_affine_fitting_keys(pw_store *store, const pw_node *check, pw_key_range *range) {
  reader self = {.store = store};
  affine sides[2];
  if (check->from > 64 || !read_sides(&self, check, false, sides)) return false;
  if (check->op == PW_OP_SUBTRACT_FITS)
    sides[1] = (affine){-sides[1].offset, -sides[1].slope, sides[1].vertex};
  if (!put_constant_last(&self, &sides[0], &sides[1])) return false;
  pw_wide_key slope = sides[0].slope, constant = sides[1].offset;
  pw_wide_key value = sides[0].offset + slope * anchor_of(pw_store_vertex(store, sides[0].vertex));
  if (check->op == PW_OP_MULTIPLY_FITS)
    value *= constant, slope *= constant;
  else
    value += constant;
  if (!slope) return false;
  pw_wide_key least = least_of(check->from, false);
  *range = keys_within(store, sides[0].vertex, value, slope, least, -least - 1);
  return true;
}

/* The comparison, if the constraint orders two terms that are not constants; else NULL. */
static const pw_node *ordering_of(const pw_store *store, pw_term constraint, bool *holds) {
  const pw_node *nodes = pw_terms_peek(store->terms)->nodes, *node = &nodes[constraint];
  *holds = node->op != PW_OP_NOT;
  if (!*holds) node = &nodes[node->words[0]];
  if (node->op != PW_OP_SIGNED_LESS && node->op != PW_OP_UNSIGNED_LESS) return NULL;
  unsigned left = nodes[node->words[0]].op, right = nodes[node->words[1]].op;
  bool is_plain = left == PW_OP_VARIABLE && right == PW_OP_VARIABLE;
  return is_plain || left == PW_OP_CONSTANT || right == PW_OP_CONSTANT ? NULL : node;
}

bool pw_affine_add_fast(pw_store *store, pw_term constraint) {
  bool holds;
  const pw_node *node = ordering_of(store, constraint, &holds);
  reader self = {.store = store};
  affine sides[2];
  difference form;
  if (!node || !read_sides(&self, node, node->op == PW_OP_UNSIGNED_LESS, sides) ||
      !divide_out_slope(sides, false, &form) || !form.plus || !form.minus ||
      form.plus == form.minus)
    return false;
  pw_store_charge(store, 2 * PW_TUNED(effort_add));
  pw_wide_key amount = holds ? form.offset + 1 : -form.offset;
  return (amount == 0 || amount == 1) &&
         pw_difference_order_fast(store, holds ? form.plus : form.minus,
                                  holds ? form.minus : form.plus, amount);
}

void pw_affine_narrow(pw_store *store, pw_term constraint, uint64_t room) {
  bool holds;
  const pw_node *node = ordering_of(store, constraint, &holds);
  if (!node || !PW_TUNED(affine_narrowing)) return;
  pw_store_scope scope = pw_store_take_scope(store);
  bool is_unsigned = node->op == PW_OP_UNSIGNED_LESS;
  for (unsigned changes = 0; changes < MOST_CHANGES; changes++) {
    reader self = {.store = store, .room = room};
    difference form;
    if (read_with_flips(&self, node, is_unsigned, &form)) return;
    /* Those flips have been undone, so the remedy is found afresh. */
    self.remedy.vertex = 0;
    affine sides[2];
    if (read_sides(&self, node, is_unsigned, sides) || !self.remedy.vertex) break;
    pw_domain_exclude(store, self.remedy.vertex, INT64_MIN, self.remedy.first - 1);
    pw_domain_exclude(store, self.remedy.vertex, self.remedy.last + 1, INT64_MAX);
  }
  pw_store_restore(store, &scope);
}
