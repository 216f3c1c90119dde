#include "regex/syntax/pumps.h"

#include "base/map.h"
#include "base/text.h"
#include "base/utf8.h"
#include "regex/syntax/facts.h"

#include <string.h>

enum {
  ASCII = 128,
  LONGEST = 64,    /* bytes of a sample */
  LEAST_ROUNDS = 8 /* a repeat that allows fewer is not worth pumping */
};

typedef struct finder {
  pw_arena *arena;
  pw_regex_pumps *pumps;
  size_t end; /* of the room in `pumps` */
  /* How much of the pattern takes each character. Backtracking comes of those that many parts take,
   * and failure of those that few do. */
  size_t demand[ASCII];
  const char *suffixes[3];
  pw_map seen;
} finder;

static bool is_pumped(const pw_regex_node *node) {
  return node->kind == PW_REGEX_REPEAT && node->most >= LEAST_ROUNDS;
}

static void count_demand(finder *self, const pw_regex_node *node, size_t weight) {
  for (uint32_t code = 0; node->set && code < ASCII; code++)
    if (pw_regex_ranges_have(node->set->bounds.lower, code)) self->demand[code] += weight;
  for (const pw_regex_node *child = node->child; child; child = child->next)
    count_demand(self, child, is_pumped(node) ? 2 : weight);
}

/* The characters of ASCII but NUL, the most readable first. */
static uint32_t candidate(size_t rank) {
  static const char readable[] = "a0A !";
  size_t count = sizeof readable - 1;
  return rank < count ? (uint32_t)readable[rank]
                      : (uint32_t)(rank - count + '!' - 1) % (ASCII - 1) + 1;
}

enum { CANDIDATES = ASCII + 4 };

static void add_member(const finder *self, const pw_regex_set *set, pw_text *text) {
  pw_regex_ranges members = set->bounds.lower.count ? set->bounds.lower : set->bounds.upper;
  uint32_t best = 0;
  for (size_t rank = 0; rank < CANDIDATES; rank++) {
    uint32_t code = candidate(rank);
    if (pw_regex_ranges_have(members, code) && (!best || self->demand[code] > self->demand[best]))
      best = code;
  }
  if (!best && members.count) best = members.items[members.count - 1].first;
  if (!best || !pw_utf8_is_scalar(best)) return;
  uint8_t bytes[PW_UTF8_LONGEST] = {(uint8_t)best};
  pw_text_append(text, bytes, set->flags & PW_REGEX_UTF ? pw_utf8_encode(best, bytes) : 1);
}

/* Appends a short text that the node matches, or with `is_full` one that has its optional parts. */
static void add_sample(const finder *self, const pw_regex_node *node, bool is_full, pw_text *text) {
  if (text->size >= LONGEST) return;
  switch (node->kind) {
  case PW_REGEX_CHARACTER: add_member(self, node->set, text); break;
  case PW_REGEX_REPEAT:
    for (uint32_t i = 0; i < PW_MAX(node->least, is_full && node->most); i++) {
      size_t before = text->size;
      add_sample(self, node->child, is_full, text);
      if (text->size == before) break;
    }
    break;
  case PW_REGEX_SEQUENCE:
    for (const pw_regex_node *child = node->child; child; child = child->next)
      add_sample(self, child, is_full, text);
    break;
  case PW_REGEX_ALTERNATION:
  case PW_REGEX_CAPTURE:
  case PW_REGEX_ATOMIC: add_sample(self, node->child, is_full, text); break;
  default: break;
  }
}

static const char *with_sample(const finder *self, const char *start, const pw_regex_node *node,
                               bool is_full) {
  pw_text text = {0};
  pw_text_add(&text, start);
  add_sample(self, node, is_full, &text);
  const char *whole = pw_arena_copy(self->arena, text.bytes, text.size);
  pw_text_free(&text);
  return whole;
}

static void add_pump(finder *self, const char *prefix, const char *unit) {
  uint64_t key =
      pw_hash_mix(pw_hash_bytes(prefix, strlen(prefix)), pw_hash_bytes(unit, strlen(unit)));
  if (!*unit || (*pw_map_at(&self->seen, key))++) return;
  for (size_t i = 0; i < PW_COUNT(self->suffixes) && self->pumps->count < self->end; i++)
    PW_PUSH(*self->pumps, (pw_regex_pump){prefix, unit, self->suffixes[i]});
}

/* Each alternative of the repeat's body is a unit. So is all that leads into the repeat, since an
 * attempt then starts at each copy, and the repeat takes all the later ones. */
static void pump_repeat(finder *self, const pw_regex_node *body, const char *prefix) {
  while (body->kind == PW_REGEX_CAPTURE || body->kind == PW_REGEX_ATOMIC) body = body->child;
  bool has_alternatives = body->kind == PW_REGEX_ALTERNATION;
  for (const pw_regex_node *each = has_alternatives ? body->child : body; each; each = each->next)
    for (int is_full = 0; is_full < 2; is_full++) {
      add_pump(self, prefix, with_sample(self, "", each, is_full));
      add_pump(self, "", with_sample(self, prefix, each, is_full));
    }
  add_pump(self, "", prefix);
}

static void visit(finder *self, const pw_regex_node *node, const char *prefix) {
  if (is_pumped(node)) pump_repeat(self, node->child, prefix);
  for (const pw_regex_node *child = node->child; child && self->pumps->count < self->end;
       child = child->next) {
    visit(self, child, prefix);
    if (node->kind == PW_REGEX_SEQUENCE) prefix = with_sample(self, prefix, child, false);
  }
}

/* Two of the least wanted character, since `$` passes over one newline. The literal that every
 * match needs comes after them, or PCRE would make no attempt. */
static const char *failing_end(const finder *self, const pw_regex_set *required, uint32_t least) {
  uint32_t best = '!';
  for (size_t rank = 0; rank < CANDIDATES; rank++)
    if (candidate(rank) >= least && self->demand[candidate(rank)] < self->demand[best])
      best = candidate(rank);
  pw_text text = {0};
  pw_text_format(&text, "%c%c", (char)best, (char)best);
  if (required) add_member(self, required, &text);
  const char *end = pw_arena_copy(self->arena, text.bytes, text.size);
  pw_text_free(&text);
  return end;
}

void pw_regex_pumps_find(const pw_regex_syntax *syntax, size_t most, pw_arena *arena,
                         pw_regex_pumps *pumps) {
  finder self = {.arena = arena, .pumps = pumps, .end = pumps->count + most};
  count_demand(&self, syntax->root, 1);
  const pw_regex_set *required = pw_regex_start_of(syntax).required;
  self.suffixes[0] = failing_end(&self, required, ' ');
  self.suffixes[1] = failing_end(&self, required, 1);
  self.suffixes[2] = "";
  visit(&self, syntax->root, "");
  pw_map_free(&self.seen);
}
