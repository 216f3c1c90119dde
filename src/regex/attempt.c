#include "regex/attempt.h"

#include <string.h>

enum {
  STEPS_PER_CHARGE = 4096,
  MOST_ENTRIES = 1 << 22, /* in each stack, which bounds their memory */
  PLACE_BITS = 8          /* a place has these for the iteration of a repeat */
};

/* A way to go on after a failure. */
typedef struct pw_regex_choice {
  uint32_t instruction; /* the one that opened it */
  uint32_t at;
  /* A greedy repeat may give back as far as this position, a lazy one has taken this many
   * characters, and a lookbehind may start this many characters later. */
  uint32_t extent;
  uint32_t trail;
} pw_regex_choice;

typedef struct pw_regex_undo {
  uint32_t slot, value;
} pw_regex_undo;

/* A call's frame has these words, and then the program's registers as they were. */
enum { FRAME_CALL, FRAME_AT, FRAME_OUTER, FRAME_WORDS };

/* The two registers after the program's: the innermost frame or UNSET, and the end of the frames.
 */
static uint32_t frame_slot(const pw_regex_matcher *self) {
  return self->scanner.regex->program.register_count;
}

static const pw_regex_instruction *code_of(const pw_regex_matcher *self) {
  return self->scanner.regex->program.code.items;
}

void pw_regex_matcher_free(pw_regex_matcher *self) {
  PW_RELEASE(self->registers);
  PW_RELEASE(self->frames);
  PW_RELEASE(self->stale);
  PW_RELEASE(self->choices);
  PW_RELEASE(self->trail);
}

void pw_regex_attempt_charge(pw_regex_matcher *self) {
  pw_regex_subject *subject = self->scanner.subject;
  uint64_t steps = self->steps;
  self->steps = 0;
  if (subject->charge) subject->charge(subject, steps);
}

/* ---- Registers and choices ---- */

static inline void assign(pw_regex_matcher *self, uint32_t slot, uint32_t value) {
  PW_PUSH(self->trail, (pw_regex_undo){slot, self->registers.items[slot]});
  self->registers.items[slot] = value;
}

static inline void unwind(pw_regex_matcher *self, size_t count) {
  while (self->trail.count > count) {
    pw_regex_undo undo = PW_POP(self->trail);
    self->registers.items[undo.slot] = undo.value;
  }
}

/* For the instruction that is running, at the present position. */
static inline void open_choice(pw_regex_matcher *self, uint32_t extent) {
  self->tries++;
  PW_PUSH(self->choices,
          (pw_regex_choice){self->next - 1, self->at, extent, (uint32_t)self->trail.count});
}

static inline bool advance(pw_regex_matcher *self, unsigned width) {
  self->at += width;
  return width;
}

/* Takes the character that follows `count` others of one instruction, if it is in the set. */
static inline bool take_member(pw_regex_matcher *self, pw_regex_set *set, uint32_t count) {
  pw_regex_subject *subject = self->scanner.subject;
  if (!advance(self, pw_regex_scan_member(&self->scanner, self->at, set))) return false;
  if (subject->progress)
    subject->progress(subject, self->next << PLACE_BITS | PW_MIN(count, (1U << PLACE_BITS) - 1));
  return true;
}

/* ---- Repeats of one character ---- */

/* Takes the character that follows `count` others. */
static inline bool take(pw_regex_matcher *self, const pw_regex_instruction *repeat,
                        uint32_t count) {
  pw_regex_subject *subject = self->scanner.subject;
  if (!subject->bytes) {
    uint32_t iteration = PW_MIN(PW_MIN(count, repeat->least), (1U << PLACE_BITS) - 1);
    subject->place = self->next << PLACE_BITS | iteration;
    subject->rounds += count >= repeat->least && repeat->most > 1;
  }
  self->steps++;
  pw_regex_set *set = count < repeat->least ? repeat->needed : repeat->set;
  return take_member(self, set, PW_MIN(count, repeat->least));
}

static bool run_repeat(pw_regex_matcher *self, const pw_regex_instruction *repeat) {
  uint32_t count = 0;
  for (; count < repeat->least; count++)
    if (!take(self, repeat, count)) return false;
  if (repeat->greed == PW_REGEX_LAZY) {
    if (count < repeat->most) open_choice(self, count);
    return true;
  }
  uint32_t shortest = self->at;
  while (count < repeat->most && take(self, repeat, count)) count++;
  if (repeat->greed == PW_REGEX_GREEDY && self->at > shortest)
    open_choice(self, shortest);
  else
    self->tries++;
  return true;
}

static bool resume_repeat(pw_regex_matcher *self, const pw_regex_instruction *repeat,
                          uint32_t extent) {
  if (repeat->greed == PW_REGEX_GREEDY) {
    self->at = pw_regex_scan_back(&self->scanner, self->at);
    if (self->at > extent) open_choice(self, extent);
    return true;
  }
  if (!take(self, repeat, extent)) return false;
  if (extent + 1 < repeat->most) open_choice(self, extent + 1);
  return true;
}

/* ---- Groups ---- */

/* The registers of the first of the node's groups that is set, or NULL. */
static const uint32_t *group_that_is_set(const pw_regex_matcher *self, const pw_regex_node *node) {
  for (size_t i = 0; i < node->group_count; i++) {
    const uint32_t *group = &self->registers.items[2 * (size_t)node->groups[i]];
    if (group[1] != PW_REGEX_UNSET) return group;
  }
  return NULL;
}

static bool run_reference(pw_regex_matcher *self, const pw_regex_node *node) {
  const uint32_t *group = group_that_is_set(self, node);
  if (!group) return false;
  for (uint32_t at = group[0]; at < group[1]; at += pw_regex_scan_width(&self->scanner, at)) {
    self->steps++;
    if (!advance(self, pw_regex_scan_same(&self->scanner, at, self->at, node->is_caseless)))
      return false;
  }
  return true;
}

static bool run_back(pw_regex_matcher *self, const pw_regex_instruction *back) {
  uint32_t count = 0;
  for (; count < back->most && self->at; count++)
    self->at = pw_regex_scan_back(&self->scanner, self->at);
  if (count > back->least) open_choice(self, count - back->least);
  return count >= back->least;
}

static void run_call(pw_regex_matcher *self, const pw_regex_instruction *call) {
  uint32_t slot = frame_slot(self), outer = self->registers.items[slot];
  uint32_t start = self->registers.items[slot + 1], end = start + FRAME_WORDS + slot;
  for (uint32_t each = outer;
       each != PW_REGEX_UNSET && self->frames.items[each + FRAME_AT] >= self->at;
       each = self->frames.items[each + FRAME_OUTER])
    if (code_of(self)[self->frames.items[each + FRAME_CALL]].target == call->target)
      self->scanner.doubt = "a recursion that takes no text";
  if (end > MOST_ENTRIES) self->scanner.doubt = "a recursion that is too deep";
  PW_RESERVE(self->frames, end);
  uint32_t *frame = self->frames.items + start;
  frame[FRAME_CALL] = self->next - 1, frame[FRAME_AT] = self->at, frame[FRAME_OUTER] = outer;
  memcpy(frame + FRAME_WORDS, self->registers.items, slot * sizeof *frame);
  assign(self, slot, start);
  assign(self, slot + 1, end);
  self->scanner.subject->rounds++;
  self->tries++;
  self->next = call->target;
}

/* Returns from the innermost call if that is to this group. Groups get their old values back. */
static bool leave_call(pw_regex_matcher *self, uint32_t group) {
  uint32_t slot = frame_slot(self), start = self->registers.items[slot];
  if (start == PW_REGEX_UNSET) return false;
  const uint32_t *frame = self->frames.items + start;
  if (code_of(self)[frame[FRAME_CALL]].node->groups[0] != group) return false;
  for (uint32_t i = 0; i < slot; i++)
    if (self->registers.items[i] != frame[FRAME_WORDS + i]) assign(self, i, frame[FRAME_WORDS + i]);
  assign(self, slot, frame[FRAME_OUTER]);
  self->next = frame[FRAME_CALL] + 1;
  return true;
}

static void run_close(pw_regex_matcher *self, const pw_regex_instruction *close) {
  uint32_t group = close->node->group;
  self->tries++;
  if (leave_call(self, group)) return;
  assign(self, 2 * group, self->registers.items[close->slot]);
  assign(self, 2 * group + 1, self->at);
  self->stale.items[2 * (size_t)group + 1] = PW_REGEX_UNSET;
}

static void run_cut(pw_regex_matcher *self, const pw_regex_instruction *cut) {
  self->choices.count = self->registers.items[cut->slot];
  for (size_t i = 2 * (size_t)cut->least; i < 2 * ((size_t)cut->most + 1); i++)
    self->stale.items[i] = self->registers.items[i];
}

static void doubt_stale_groups(pw_regex_matcher *self) {
  const uint32_t *stale = self->stale.items, *groups = self->registers.items;
  for (size_t i = 2; i < self->stale.count; i += 2)
    if (stale[i + 1] != PW_REGEX_UNSET && (stale[i] != groups[i] || stale[i + 1] != groups[i + 1]))
      self->scanner.doubt = "a group that PCRE does not restore when it backtracks";
}

/* ---- Running ---- */

static bool is_acceptable(const pw_regex_matcher *self) {
  const pw_regex_scanner *scanner = &self->scanner;
  if (self->at != self->registers.items[0]) return true;
  return !(scanner->flags & PW_REGEX_NOTEMPTY) &&
         !(scanner->flags & PW_REGEX_NOTEMPTY_ATSTART && self->at == scanner->offset);
}

static void run_choice(pw_regex_matcher *self, const pw_regex_instruction *choice) {
  open_choice(self, 0);
  if (choice->op == PW_REGEX_OP_TRY_JUMP) self->next = choice->target;
  self->scanner.subject->rounds += choice->node->kind == PW_REGEX_REPEAT && choice->node->most > 1;
}

/* False if the instruction fails. */
static inline bool execute(pw_regex_matcher *self, const pw_regex_instruction *now) {
  pw_regex_scanner *scanner = &self->scanner;
  const uint32_t *registers = self->registers.items;
  switch (now->op) {
  case PW_REGEX_OP_CHARACTER: return take_member(self, now->set, 0);
  case PW_REGEX_OP_REPEAT: return run_repeat(self, now);
  case PW_REGEX_OP_GRAPHEME: return advance(self, pw_regex_scan_grapheme(scanner, self->at));
  case PW_REGEX_OP_ANCHOR: return pw_regex_scan_anchor(scanner, self->at, now->node->anchor);
  case PW_REGEX_OP_REFERENCE: return run_reference(self, now->node);
  case PW_REGEX_OP_IS_SET: return group_that_is_set(self, now->node);
  case PW_REGEX_OP_TRY_NEXT:
  case PW_REGEX_OP_TRY_JUMP:
  case PW_REGEX_OP_VERB: run_choice(self, now); break;
  case PW_REGEX_OP_JUMP: self->next = now->target; break;
  case PW_REGEX_OP_SAVE: assign(self, now->slot, self->at); break;
  case PW_REGEX_OP_CLOSE: run_close(self, now); break;
  case PW_REGEX_OP_RESTORE: self->at = registers[now->slot]; break;
  case PW_REGEX_OP_IS_AT: return self->at == registers[now->slot];
  case PW_REGEX_OP_JUMP_IF_AT:
    if (self->at == registers[now->slot]) self->next = now->target;
    break;
  case PW_REGEX_OP_BACK: return run_back(self, now);
  case PW_REGEX_OP_MARK: assign(self, now->slot, (uint32_t)self->choices.count); break;
  case PW_REGEX_OP_CUT: run_cut(self, now); break;
  case PW_REGEX_OP_CALL: run_call(self, now); break;
  case PW_REGEX_OP_PASS: break;
  case PW_REGEX_OP_FAIL: return false;
  case PW_REGEX_OP_MATCH: return leave_call(self, 0);
  }
  return true;
}

/* Takes the other way of a choice. False if that fails at once. */
static inline bool resume(pw_regex_matcher *self, pw_regex_choice choice) {
  const pw_regex_instruction *opener = &code_of(self)[choice.instruction];
  unwind(self, choice.trail);
  self->next = choice.instruction + 1, self->at = choice.at;
  switch (opener->op) {
  case PW_REGEX_OP_REPEAT: return resume_repeat(self, opener, choice.extent);
  case PW_REGEX_OP_TRY_NEXT: self->next = opener->target; return true;
  case PW_REGEX_OP_BACK:
    self->at += pw_regex_scan_width(&self->scanner, self->at);
    if (choice.extent > 1) open_choice(self, choice.extent - 1);
    return true;
  case PW_REGEX_OP_VERB:
    if (opener->node->kind == PW_REGEX_SKIP) self->skip_to = choice.at;
    self->choices.count = 0;
    return false;
  default: return true;
  }
}

static inline bool backtrack(pw_regex_matcher *self) {
  while (self->choices.count) {
    if (resume(self, PW_POP(self->choices))) return true;
  }
  return false;
}

void pw_regex_attempt_prepare(pw_regex_matcher *self, pw_regex_scanner scanner, uint64_t limit) {
  self->scanner = scanner;
  self->limit = limit;
  self->steps = self->trail.count = 0;
  uint32_t slot = frame_slot(self);
  PW_RESERVE(self->registers, slot + 2);
  for (uint32_t i = 0; i <= slot; i++) self->registers.items[i] = PW_REGEX_UNSET;
  self->registers.items[slot + 1] = 0;
  self->stale.count = 2 * (size_t)scanner.regex->syntax.group_count;
  PW_RESERVE(self->stale, self->stale.count);
  for (size_t i = 0; i < self->stale.count; i++) self->stale.items[i] = PW_REGEX_UNSET;
}

pw_regex_verdict pw_regex_attempt(pw_regex_matcher *self, uint32_t start) {
  const pw_regex_instruction *code = code_of(self);
  pw_regex_subject *subject = self->scanner.subject;
  unwind(self, 0);
  self->choices.count = 0;
  self->tries = 1;
  self->next = self->skip_to = 0;
  self->at = self->registers.items[0] = start;
  while (!self->scanner.doubt) {
    if (self->tries > self->limit) return PW_REGEX_OVER_LIMIT;
    if (++self->steps >= STEPS_PER_CHARGE) {
      pw_regex_attempt_charge(self);
      if (PW_MAX(self->choices.count, self->trail.count) > MOST_ENTRIES)
        self->scanner.doubt = "a match with too many ways back";
    }
    const pw_regex_instruction *now = &code[self->next++];
    subject->place = self->next << PLACE_BITS;
    if (execute(self, now)) continue;
    if (now->op == PW_REGEX_OP_MATCH && is_acceptable(self)) {
      self->registers.items[1] = self->at;
      doubt_stale_groups(self);
      return self->scanner.doubt ? PW_REGEX_NOT_UNDERSTOOD : PW_REGEX_MATCH;
    }
    if (!backtrack(self)) break;
  }
  return self->scanner.doubt ? PW_REGEX_NOT_UNDERSTOOD : PW_REGEX_NO_MATCH;
}
