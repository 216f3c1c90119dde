#include "regex/follow.h"

#include "regex/syntax/facts.h"

enum { LONGEST_WALK = 64 }; /* instructions */

typedef struct walk {
  const pw_regex_instruction *code;
  pw_regex_ranges characters;
  char type; /* of the repeat that they are from, or 0 */
  unsigned visits;

  /* What the walk has met. */
  bool may_match;     /* something that may take such a character, or that it cannot see past */
  bool meets_end;     /* of the pattern, which may match too */
  bool meets_anchor;  /* or the end of a loop, at which PCRE's own walk gives up */
  bool meets_overlap; /* a type that shares characters with `type`, though PCRE holds that it does
                         not */
  bool meets_lookaround;
  bool skips_in_atomic; /* an optional group in an atomic one, past which PCRE does not look */
} walk;

static bool is_overlooked(char repeated, char following) {
  static const char pairs[][2] = {{'N', 'R'}, {'R', 'N'}, {'R', 's'}, {'S', 'R'},
                                  {'S', 'h'}, {'S', 'v'}, {'h', 'S'}, {'v', 'S'}};
  for (size_t i = 0; i < PW_COUNT(pairs); i++)
    if (pairs[i][0] == repeated && pairs[i][1] == following) return true;
  return false;
}

static bool may_end_line(pw_regex_ranges characters) {
  static const pw_regex_range newlines[] = {{0, 0}, {'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};
  return pw_regex_ranges_overlap(characters, (pw_regex_ranges){newlines, PW_COUNT(newlines)});
}

/* This and the next say whether the walk goes on. */
static bool pass_anchor(walk *self, pw_regex_anchor anchor) {
  switch (anchor) {
  case PW_REGEX_AT_SUBJECT_END:
  case PW_REGEX_AT_VERY_END: return false;
  case PW_REGEX_AT_LAST_LINE_END:
  case PW_REGEX_AT_END:
  case PW_REGEX_AT_LINE_END:
    if (!may_end_line(self->characters)) return false;
    break;
  case PW_REGEX_AT_NO_NEWLINE:
    if (!is_overlooked(self->type, 'N')) break;
    self->meets_overlap = true;
    return false;
  default: break;
  }
  self->meets_anchor = true;
  return true;
}

static bool pass_characters(walk *self, const pw_regex_instruction *next) {
  bool is_repeat = next->op == PW_REGEX_OP_REPEAT;
  if (is_overlooked(self->type, (is_repeat ? next->node->child : next->node)->type))
    self->meets_overlap = true;
  else if (pw_regex_ranges_overlap(next->set->bounds.upper, self->characters))
    self->may_match = true;
  return is_repeat && !next->least;
}

/* `depth` counts the atomic groups that the walk has entered. */
static void follow(walk *self, uint32_t at, unsigned depth) {
  for (bool goes_on = true; goes_on;) {
    if (++self->visits > LONGEST_WALK) {
      self->may_match = true;
      return;
    }
    const pw_regex_instruction *next = &self->code[at++];
    switch (next->op) {
    case PW_REGEX_OP_CHARACTER:
    case PW_REGEX_OP_REPEAT: goes_on = pass_characters(self, next); break;
    case PW_REGEX_OP_ANCHOR: goes_on = pass_anchor(self, next->node->anchor); break;
    case PW_REGEX_OP_TRY_NEXT:
    case PW_REGEX_OP_TRY_JUMP:
    case PW_REGEX_OP_JUMP_IF_AT:
      self->skips_in_atomic |=
          depth && next->node->kind == PW_REGEX_REPEAT && !self->meets_lookaround;
      self->meets_anchor |= next->target < at;
      follow(self, next->target, depth);
      break;
    case PW_REGEX_OP_JUMP: at = next->target; break;
    case PW_REGEX_OP_MARK:
      goes_on = !is_overlooked(self->type, next->node->type);
      self->meets_overlap |= !goes_on;
      self->meets_lookaround |=
          next->node->kind != PW_REGEX_ATOMIC && next->node->kind != PW_REGEX_REPEAT;
      depth++;
      break;
    case PW_REGEX_OP_CUT:
      goes_on = depth-- > 0;
      self->may_match |= !goes_on;
      break;
    case PW_REGEX_OP_SAVE:
    case PW_REGEX_OP_CLOSE:
    case PW_REGEX_OP_PASS: break;
    case PW_REGEX_OP_MATCH: self->meets_end = true; return;
    default: self->may_match = true; return;
    }
  }
}

static walk walk_from(const pw_regex_program *program, uint32_t at, pw_regex_ranges characters,
                      char type) {
  walk self = {.code = program->code.items, .characters = characters, .type = type};
  follow(&self, at, 0);
  return self;
}

bool pw_regex_follow_rejects(const pw_regex_program *program, uint32_t from,
                             pw_regex_ranges characters) {
  walk met = walk_from(program, from, characters, 0);
  return !met.may_match && !met.meets_end;
}

static bool calls_whole_pattern(const pw_regex_program *program) {
  for (size_t i = 0; i < program->code.count; i++)
    if (program->code.items[i].op == PW_REGEX_OP_CALL && !program->code.items[i].target)
      return true;
  return false;
}

const char *pw_regex_follow_possessify(const pw_regex_syntax *syntax, pw_regex_program *program) {
  /* These versions forget that something may follow the end of a pattern that calls itself. */
  bool misjudges_end = pw_regex_has_early_calls(syntax->options) && calls_whole_pattern(program);
  if (misjudges_end && !pw_regex_length_of(syntax->root).least)
    return "a pattern that calls itself and may match nothing";
  for (uint32_t at = 0; at < program->code.count; at++) {
    pw_regex_instruction *repeat = &program->code.items[at];
    bool is_simple = repeat->op == PW_REGEX_OP_REPEAT;
    if ((!is_simple && repeat->op != PW_REGEX_OP_PASS) || repeat->greed == PW_REGEX_POSSESSIVE ||
        repeat->node->least == repeat->node->most)
      continue;
    walk met =
        walk_from(program, at + 1, is_simple ? repeat->set->bounds.upper : (pw_regex_ranges){0},
                  repeat->node->child->type);
    if (met.meets_end && misjudges_end) return "a repeat at the end of a pattern that calls itself";
    if (met.skips_in_atomic && met.may_match && repeat->node->greed == PW_REGEX_GREEDY)
      return "a repeat before an optional group that is atomic";
    /* PCRE does not look past the end of a lazy repeat's group. */
    const pw_regex_node *next = repeat->node->next;
    bool is_lazy = repeat->node->greed == PW_REGEX_LAZY;
    if (met.meets_overlap && is_lazy && !next) continue;
    bool may_leave_group = met.meets_overlap && is_lazy && !pw_regex_length_of(next).least;
    if (met.meets_overlap &&
        (may_leave_group || !is_simple || met.meets_anchor || met.meets_lookaround ||
         met.meets_end || pw_regex_syntax_has(syntax, PW_REGEX_CALL)))
      return "a repeat before something that PCRE takes to share no character with it";
    /* At the end of a group that is called, something else may follow. */
    if (is_simple && !met.may_match && !met.meets_end &&
        !pw_regex_syntax_has(syntax, PW_REGEX_CALL))
      repeat->greed = PW_REGEX_POSSESSIVE;
  }
  return NULL;
}
