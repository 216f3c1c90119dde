#include "report/export/fold.h"

#include "base/map.h"
#include "page/describe.h"
#include "page/shape.h"

#include <string.h>

enum { DIRECTIVE = 24, LONGEST_CONDITION = 160, LONGEST_SPLICED = 8 };

typedef PW_VECTOR(pw_fold *) folds;

typedef struct folder {
  const pw_page_sources *sources;
  pw_arena *arena;
  pw_page_shape shape;
  pw_fold **done; /* by id */
  pw_map known;   /* by hash */
  pw_page_files files;
  pw_page_nodes operands, bodies; /* the latter go with `recursions` */
  folds recursions;
  pw_text phrase;
  pw_fold *nothing, *exit;
} folder;

static const char free_condition[] = "maybe";

static pw_fold *vaguer(pw_fold *a, pw_fold *b) {
  return !a || (b && b->source > a->source) ? b : a;
}

static bool is_free(const pw_fold *part) {
  return part->kind == PW_FOLD_CHOICE && !strcmp(part->text, free_condition);
}

/* The one part that is like this. */
static pw_fold *intern(folder *self, pw_fold part) {
  part.hash =
      pw_hash_mix(part.hash + part.kind, pw_hash_bytes(part.text ? part.text : "", part.size));
  part.weight =
      part.size + (part.kind == PW_FOLD_TEXT || part.kind == PW_FOLD_SEQUENCE ? 0 : DIRECTIVE);
  part.varies = part.kind != PW_FOLD_TEXT && part.kind != PW_FOLD_SEQUENCE;
  part.is_silent = part.is_vague || (part.kind > PW_FOLD_UNKNOWN && part.kind != PW_FOLD_RECURSION);
  part.may_exit = part.always_exits;
  for (size_t i = 0; i < part.count; i++) {
    part.is_silent &= part.items[i]->is_silent;
    part.may_exit |= part.items[i]->may_exit;
    part.vaguest = vaguer(part.vaguest, part.items[i]->vaguest);
    part.hash = pw_hash_mix(part.hash, part.items[i]->hash);
    part.weight = PW_MIN(part.weight + part.items[i]->weight, UINT32_MAX);
    part.varies |= part.items[i]->varies;
  }
  uint64_t *known = pw_map_at(&self->known, part.hash);
  if (*known) return (pw_fold *)(uintptr_t)*known;
  if (part.kind != PW_FOLD_TEXT && part.size)
    part.text = pw_arena_copy(self->arena, part.text, part.size);
  size_t size = part.count * sizeof(pw_fold *);
  if (size) part.items = memcpy(pw_arena_new(self->arena, 1, size), part.items, size);
  pw_fold *kept = memcpy(pw_arena_new(self->arena, 1, sizeof part), &part, sizeof part);
  if (kept->is_vague) kept->vaguest = kept;
  *known = (uintptr_t)kept;
  return kept;
}

/* The items of a sequence, or the one part itself. */
static pw_fold **items_of(pw_fold **part, size_t *count) {
  *count = (*part)->kind == PW_FOLD_SEQUENCE ? (*part)->count : 1;
  return (*part)->kind == PW_FOLD_SEQUENCE && *count ? (*part)->items : part;
}

/* Whether the part adds nothing to the end of the list, as an unknown does after another. */
static bool is_absorbed(const folds *list, const pw_fold *part) {
  for (size_t i = list->count; i-- && list->count - i <= LONGEST_SPLICED;) {
    const pw_fold *earlier = list->items[i];
    if (earlier->always_exits ||
        (earlier == part && part->is_silent && (part->is_vague || is_free(part))))
      return true;
    if (!earlier->is_silent || !(earlier->is_vague || is_free(earlier))) return false;
  }
  return false;
}

static void append(folds *list, pw_fold *part) {
  size_t count = 1;
  pw_fold **items = part->count <= LONGEST_SPLICED ? items_of(&part, &count) : &part;
  for (size_t i = 0; i < count; i++)
    if (!is_absorbed(list, items[i])) PW_PUSH(*list, items[i]);
}

static pw_fold *sequence(folder *self, pw_fold **items, size_t count) {
  if (count == 1) return items[0];
  return intern(self, (pw_fold){PW_FOLD_SEQUENCE, .items = items, .count = count,
                                .always_exits = count && items[count - 1]->always_exits});
}

/* Whether `part` is the other, or a few free choices down in it. */
static bool is_among(const pw_fold *part, const pw_fold *other, int depth) {
  return part == other || (depth && is_free(other) &&
                           (is_among(part, other->items[0], depth - 1) ||
                            is_among(part, other->items[1], depth - 1)));
}

static pw_fold *new_choice(folder *self, const char *condition, bool is_primary, pw_fold *then,
                           pw_fold *otherwise) {
  return intern(self, (pw_fold){PW_FOLD_CHOICE, condition, strlen(condition),
                                (pw_fold *[]){then, otherwise}, 2, .is_primary = is_primary,
                                .always_exits = then->always_exits && otherwise->always_exits});
}

/* A choice and one inside it that share a side, as one with both conditions; or NULL. */
static pw_fold *join_conditions(folder *self, const char *condition, bool is_primary,
                                pw_fold *inner, pw_fold *shared, bool is_or) {
  if (inner->kind != PW_FOLD_CHOICE || inner->items[!is_or] != shared ||
      strlen(condition) + inner->size > LONGEST_CONDITION)
    return NULL;
  if (!strcmp(condition, inner->text) && is_free(inner)) return inner;
  const char *both = pw_arena_format(
      self->arena, "%s%s%s %s %s%s%s", is_primary ? "" : "(", condition, is_primary ? "" : ")",
      is_or ? "||" : "&&", inner->is_primary ? "" : "(", inner->text, inner->is_primary ? "" : ")");
  return new_choice(self, both, false, inner->items[0], inner->items[1]);
}

/* Between two parts that neither start nor end alike. */
static pw_fold *choose(folder *self, const pw_page_condition *condition, pw_fold *then,
                       pw_fold *otherwise) {
  pw_fold *vague = vaguer(then->vaguest, otherwise->vaguest);
  if (then->is_silent && otherwise->is_silent && vague) {
    if (!then->may_exit && !otherwise->may_exit) return vague;
    pw_fold *end = then->always_exits && otherwise->always_exits
                       ? self->exit
                       : new_choice(self, free_condition, true, self->exit, self->nothing);
    return sequence(self, (pw_fold *[]){vague, end}, 2);
  }
  const pw_page_condition *atom = condition->test == PW_TEST_NOT ? condition->left : condition;
  bool reads_negated = (atom->excerpt && atom->excerpt->is_negated) != (atom != condition);
  bool is_swapped = then == self->nothing || (reads_negated && otherwise != self->nothing);
  pw_fold *first = is_swapped ? otherwise : then, *second = is_swapped ? then : otherwise;
  pw_text_clear(&self->phrase);
  bool is_primary =
      pw_page_quote_condition(condition, !is_swapped, self->sources, &self->files, &self->phrase);
  const char *text = self->phrase.bytes;
  if (!strcmp(text, free_condition)) {
    bool may_be_empty = first->kind == PW_FOLD_UNKNOWN || first->kind == PW_FOLD_REPEAT ||
                        (first->kind == PW_FOLD_CHOICE && first->items[1] == self->nothing);
    if (may_be_empty && second == self->nothing) return first;
    if (is_among(first, second, LONGEST_SPLICED / 2)) return second;
    if (is_among(second, first, LONGEST_SPLICED / 2)) return first;
  }
  pw_fold *joined = join_conditions(self, text, is_primary, first, second, false);
  if (!joined) joined = join_conditions(self, text, is_primary, second, first, true);
  return joined ? joined : new_choice(self, text, is_primary, first, second);
}

static pw_fold *fold_choice(folder *self, const pw_page_condition *condition, pw_fold *then,
                            pw_fold *otherwise) {
  if (then == otherwise) return then;
  size_t a_count, b_count, start = 0, end = 0;
  pw_fold **a = items_of(&then, &a_count), **b = items_of(&otherwise, &b_count);
  size_t least = PW_MIN(a_count, b_count);
  while (start < least && a[start] == b[start]) start++;
  while (start + end < least && a[a_count - 1 - end] == b[b_count - 1 - end]) end++;
  folds list = {0};
  for (size_t i = 0; i < start; i++) PW_PUSH(list, a[i]);
  append(&list, choose(self, condition, sequence(self, a + start, a_count - start - end),
                       sequence(self, b + start, b_count - start - end)));
  for (size_t i = a_count - end; i < a_count; i++) append(&list, a[i]);
  pw_fold *whole = sequence(self, list.items, list.count);
  PW_RELEASE(list);
  return whole;
}

static pw_fold *fold(folder *self, const pw_page_node *node);

static pw_fold *fold_concat(folder *self, const pw_page_node *concat) {
  size_t base = self->operands.count;
  folds list = {0};
  pw_page_shape_push_operands(&self->shape, concat, &self->operands);
  while (self->operands.count > base) {
    const pw_page_node *next = PW_POP(self->operands);
    if (next->kind == PW_PAGE_CONCAT && !pw_page_shape_is_shared(&self->shape, next))
      pw_page_shape_push_operands(&self->shape, next, &self->operands);
    else
      append(&list, fold(self, next));
  }
  pw_fold *whole = sequence(self, list.items, list.count);
  PW_RELEASE(list);
  return whole;
}

static pw_fold *fold_unknown(folder *self, const pw_page_node *node) {
  bool is_vague = node->unknown.source == PW_SOURCE_WIDENED || node->unknown.step == PW_STEP_ANY_OF;
  pw_text_clear(&self->phrase);
  pw_text_format(&self->phrase, "%s: ", pw_page_source_name(node->unknown.source));
  if (is_vague)
    pw_text_add(&self->phrase, "unknown");
  else
    pw_page_describe_value(node, self->sources, &self->phrase);
  return intern(self, (pw_fold){PW_FOLD_UNKNOWN, self->phrase.bytes, self->phrase.size,
                                .is_vague = is_vague, .source = node->unknown.source});
}

static pw_fold *fold_repeat(folder *self, pw_fold *body) {
  if (is_free(body) && body->items[1] == self->nothing) body = body->items[0];
  if (body->is_silent && body->vaguest && !body->always_exits) return body;
  if (body == self->nothing || body->kind == PW_FOLD_REPEAT) return body;
  return intern(self, (pw_fold){PW_FOLD_REPEAT, .items = &body, .count = 1});
}

/* Its body may be under way, so that is folded last. */
static pw_fold *fold_recursion(folder *self, const pw_page_node *body) {
  if (body->kind == PW_PAGE_TEXT) return fold(self, body);
  pw_fold *part =
      intern(self, (pw_fold){PW_FOLD_RECURSION, .hash = pw_hash_mix(body->id, body->hash)});
  if (part->items) return part;
  part->items = pw_arena_new(self->arena, 1, sizeof(pw_fold *));
  part->count = 1;
  PW_PUSH(self->recursions, part);
  PW_PUSH(self->bodies, body);
  return part;
}

static pw_fold *fold_anew(folder *self, const pw_page_node *node) {
  switch (node->kind) {
  case PW_PAGE_UNKNOWN: return fold_unknown(self, node);
  case PW_PAGE_CONCAT: return fold_concat(self, node);
  case PW_PAGE_CHOICE: {
    pw_fold *then = fold(self, node->choice.then);
    return fold_choice(self, node->choice.condition, then, fold(self, node->choice.otherwise));
  }
  case PW_PAGE_REPEAT: return fold_repeat(self, fold(self, node->group.body));
  case PW_PAGE_REFERENCE: return fold_recursion(self, node->group.body);
  case PW_PAGE_PRINT: return fold(self, node->print.body);
  default: return fold(self, node->group.body);
  }
}

static pw_fold *fold(folder *self, const pw_page_node *node) {
  if (!node || node->kind > PW_PAGE_EXIT || (node->kind == PW_PAGE_TEXT && !node->size))
    return self->nothing;
  if (node->kind == PW_PAGE_TEXT)
    return intern(self, (pw_fold){PW_FOLD_TEXT, node->text.bytes, .size = node->size});
  if (node->kind == PW_PAGE_EXIT) return self->exit;
  if (!self->done[node->id]) self->done[node->id] = fold_anew(self, node);
  return self->done[node->id];
}

pw_fold *pw_fold_model(const pw_page_model *model, const pw_page_sources *sources,
                       pw_arena *arena) {
  folder self = {sources, arena, pw_page_shape_measure(model, 0, false),
                 .done = pw_memory_new(model->id_count + 1, sizeof(pw_fold *))};
  self.nothing = sequence(&self, NULL, 0);
  self.exit = intern(&self, (pw_fold){PW_FOLD_EXIT, .always_exits = true});
  pw_fold *root = fold(&self, model->root);
  while (self.recursions.count) {
    pw_fold *part = PW_POP(self.recursions);
    part->items[0] = fold(&self, PW_POP(self.bodies));
  }
  for (size_t i = 0; i < self.files.count; i++) pw_text_free(&self.files.items[i]);
  PW_RELEASE(self.files);
  PW_RELEASE(self.operands);
  PW_RELEASE(self.bodies);
  PW_RELEASE(self.recursions);
  pw_text_free(&self.phrase);
  pw_map_free(&self.known);
  pw_page_shape_free(&self.shape);
  free(self.done);
  return root;
}
