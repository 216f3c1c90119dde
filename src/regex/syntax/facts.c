#include "regex/syntax/facts.h"

/* ---- Lengths ---- */

static uint32_t saturate(uint64_t count) { return (uint32_t)PW_MIN(count, PW_REGEX_UNBOUNDED); }

static pw_regex_length length_of_any(const pw_regex_node *alternative) {
  pw_regex_length any = {PW_REGEX_UNBOUNDED, 0};
  for (; alternative; alternative = alternative->next) {
    pw_regex_length one = pw_regex_length_of(alternative);
    any = (pw_regex_length){PW_MIN(any.least, one.least), PW_MAX(any.most, one.most)};
  }
  return any;
}

pw_regex_length pw_regex_length_of(const pw_regex_node *node) {
  pw_regex_length length = {0, 0};
  switch (node->kind) {
  case PW_REGEX_CHARACTER: return (pw_regex_length){1, 1};
  case PW_REGEX_GRAPHEME: return (pw_regex_length){1, PW_REGEX_UNBOUNDED};
  case PW_REGEX_REFERENCE:
  case PW_REGEX_CALL: return (pw_regex_length){0, PW_REGEX_UNBOUNDED};
  case PW_REGEX_ALTERNATION:
  case PW_REGEX_CAPTURE:
  case PW_REGEX_ATOMIC: return length_of_any(node->child);
  case PW_REGEX_CONDITIONAL: return length_of_any(node->child->next);
  case PW_REGEX_REPEAT:
    length = pw_regex_length_of(node->child);
    return (pw_regex_length){saturate((uint64_t)length.least * node->least),
                             saturate((uint64_t)length.most * node->most)};
  case PW_REGEX_SEQUENCE:
    for (const pw_regex_node *child = node->child; child; child = child->next) {
      pw_regex_length part = pw_regex_length_of(child);
      length = (pw_regex_length){saturate((uint64_t)length.least + part.least),
                                 saturate((uint64_t)length.most + part.most)};
    }
    return length;
  default: return length;
  }
}

/* ---- Literals ---- */

typedef struct literals {
  bool may_consume; /* otherwise what follows decides on the first literal */
  pw_regex_set *first, *required;
} literals;

static literals literals_of(const pw_regex_node *node);

static pw_regex_set *last_of(literals part) { return part.required ? part.required : part.first; }

static literals then(literals before, literals after) {
  if (!before.may_consume) return after;
  if (last_of(after)) before.required = last_of(after);
  return before;
}

static literals either(literals a, literals b) {
  literals both = {.may_consume = a.may_consume || b.may_consume};
  if (a.first == b.first) {
    both.first = a.first;
    both.required = a.required == b.required ? a.required : NULL;
  } else {
    both.required = last_of(a) == last_of(b) ? last_of(a) : NULL;
  }
  return both;
}

static literals literals_of_repeat(const pw_regex_node *node) {
  if (!node->least) return (literals){.may_consume = node->most};
  literals body = literals_of(node->child);
  return node->least > 1 ? then(body, body) : body;
}

static literals literals_of(const pw_regex_node *node) {
  literals all = {0};
  switch (node->kind) {
  case PW_REGEX_CHARACTER:
    return (literals){.may_consume = true, .first = node->is_literal ? node->set : NULL};
  /* PCRE prefers to look for the starts of lines. */
  case PW_REGEX_ANCHOR: return (literals){.may_consume = node->anchor == PW_REGEX_AT_LINE_START};
  case PW_REGEX_GRAPHEME:
  case PW_REGEX_REFERENCE:
  case PW_REGEX_CONDITIONAL:
  case PW_REGEX_CALL: return (literals){.may_consume = true};
  case PW_REGEX_REPEAT: return literals_of_repeat(node);
  case PW_REGEX_CAPTURE:
  case PW_REGEX_ATOMIC:
  case PW_REGEX_SEQUENCE:
    for (const pw_regex_node *child = node->child; child; child = child->next)
      all = then(all, literals_of(child));
    return all;
  case PW_REGEX_ALTERNATION:
    all = literals_of(node->child);
    for (const pw_regex_node *child = node->child->next; child; child = child->next)
      all = either(all, literals_of(child));
    return all;
  default: return all;
  }
}

/* ---- Origins ---- */

static bool is_any_character(const pw_regex_node *dot, const pw_regex_syntax *syntax) {
  return dot->set && dot->set->bounds.lower.count == 1 && !dot->set->bounds.lower.items[0].first &&
         dot->set->bounds.lower.items[0].last == pw_regex_last_character(syntax->options.flags);
}

static pw_regex_origin origin_of_anchor(pw_regex_anchor anchor) {
  return anchor == PW_REGEX_AT_LINE_START  ? PW_REGEX_FROM_LINES
         : anchor < PW_REGEX_AT_LINE_START ? PW_REGEX_FROM_OFFSET
                                           : PW_REGEX_FROM_ANYWHERE;
}

/* If `.*` cannot match from one position, it cannot from a later one that it passed. That is so
 * only while it `may_give_back` what it took, and nothing refers to its text. */
static pw_regex_origin origin_of(const pw_regex_node *node, const pw_regex_syntax *syntax,
                                 bool may_give_back) {
  pw_regex_origin least = PW_REGEX_FROM_OFFSET;
  switch (node ? node->kind : PW_REGEX_CHARACTER) {
  case PW_REGEX_ANCHOR: return origin_of_anchor(node->anchor);
  case PW_REGEX_SEQUENCE: return origin_of(node->child, syntax, may_give_back);
  case PW_REGEX_ATOMIC: return origin_of(node->child, syntax, false);
  case PW_REGEX_LOOKAHEAD: return origin_of(node->is_negated ? NULL : node->child, syntax, false);
  case PW_REGEX_CAPTURE:
    return origin_of(node->child, syntax,
                     may_give_back && !pw_regex_syntax_has(syntax, PW_REGEX_REFERENCE));
  case PW_REGEX_REPEAT:
    if (node->least)
      return origin_of(node->child, syntax, may_give_back && node->greed != PW_REGEX_POSSESSIVE);
    if (!may_give_back || !node->child->is_dot || node->most != PW_REGEX_UNBOUNDED)
      return PW_REGEX_FROM_ANYWHERE;
    return is_any_character(node->child, syntax) ? PW_REGEX_FROM_OFFSET : PW_REGEX_FROM_LINES;
  case PW_REGEX_ALTERNATION:
    for (const pw_regex_node *child = node->child; child; child = child->next) {
      pw_regex_origin origin = origin_of(child, syntax, may_give_back);
      least = PW_MIN(least, origin);
    }
    return least;
  default: return PW_REGEX_FROM_ANYWHERE;
  }
}

pw_regex_start pw_regex_start_of(const pw_regex_syntax *syntax) {
  bool has_verbs =
      pw_regex_syntax_has(syntax, PW_REGEX_PRUNE) || pw_regex_syntax_has(syntax, PW_REGEX_SKIP);
  unsigned flags = syntax->options.flags;
  literals all = flags & PW_REGEX_NO_START_OPTIMIZE ? (literals){0} : literals_of(syntax->root);
  pw_regex_origin origin = flags & PW_REGEX_ANCHORED ? PW_REGEX_FROM_OFFSET
                                                     : origin_of(syntax->root, syntax, !has_verbs);
  if (origin == PW_REGEX_FROM_LINES &&
      (all.first || flags & (PW_REGEX_NO_START_OPTIMIZE | PW_REGEX_FIRSTLINE)))
    origin = PW_REGEX_FROM_ANYWHERE;
  return (pw_regex_start){origin, all.first, all.required};
}
