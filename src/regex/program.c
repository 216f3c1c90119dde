#include "regex/program.h"

#include "regex/syntax/facts.h"

enum { MOST_NODES = 1 << 17 }; /* with every copy; PCRE's own limit on size comes sooner */

#define NO_TARGET UINT32_MAX

typedef struct compiler {
  const pw_regex_syntax *syntax;
  pw_regex_program *program;
  uint32_t *entries; /* for each group, where its first copy starts */
  size_t nodes;
  const char *refusal;
} compiler;

static void compile(compiler *self, const pw_regex_node *node);

static uint32_t here(const compiler *self) { return (uint32_t)self->program->code.count; }

static uint32_t new_register(compiler *self) { return self->program->register_count++; }

static uint32_t emit(compiler *self, pw_regex_op op, const pw_regex_node *node, uint32_t slot) {
  PW_PUSH(self->program->code,
          (pw_regex_instruction){.op = op, .node = node, .slot = slot, .target = NO_TARGET});
  return here(self) - 1;
}

/* Emits a jump, and returns the chain of those that await one target with it added. */
static uint32_t emit_jump(compiler *self, pw_regex_op op, const pw_regex_node *node,
                          uint32_t chain) {
  uint32_t jump = emit(self, op, node, 0);
  self->program->code.items[jump].target = chain;
  return jump;
}

/* Points a chain of jumps at the next instruction. */
static void land(compiler *self, uint32_t chain) {
  while (chain != NO_TARGET) {
    uint32_t *target = &self->program->code.items[chain].target;
    chain = *target;
    *target = here(self);
  }
}

static uint32_t emit_into_register(compiler *self, pw_regex_op op, const pw_regex_node *node) {
  uint32_t slot = new_register(self);
  emit(self, op, node, slot);
  return slot;
}

/* Returns the instruction, for emit_cut. */
static uint32_t emit_mark(compiler *self, const pw_regex_node *node) {
  return emit(self, PW_REGEX_OP_MARK, node, new_register(self));
}

static void emit_cut(compiler *self, uint32_t mark) {
  const pw_regex_instruction *code = self->program->code.items;
  pw_regex_instruction cut = {
      .op = PW_REGEX_OP_CUT, .slot = code[mark].slot, .least = UINT32_MAX, .node = code[mark].node};
  for (uint32_t at = mark; self->syntax->options.version < PW_REGEX_PCRE2 && at < here(self); at++)
    if (code[at].op == PW_REGEX_OP_CLOSE) {
      cut.least = PW_MIN(cut.least, code[at].node->group);
      cut.most = PW_MAX(cut.most, code[at].node->group);
    }
  PW_PUSH(self->program->code, cut);
}

/* An alternative of a lookbehind, which must end at the register's position. */
static void compile_behind(compiler *self, const pw_regex_node *node, uint32_t end) {
  pw_regex_length length = pw_regex_length_of(node);
  if (length.most == PW_REGEX_UNBOUNDED) self->refusal = "a lookbehind of unknown length";
  emit(self, PW_REGEX_OP_BACK, node, 0);
  PW_LAST(self->program->code).least = length.least;
  PW_LAST(self->program->code).most = length.most;
  compile(self, node);
  emit(self, PW_REGEX_OP_IS_AT, node, end);
}

/* `end` is the register of a lookbehind whose body this is, or 0. */
static void compile_alternation(compiler *self, const pw_regex_node *node, uint32_t end) {
  uint32_t done = NO_TARGET;
  for (const pw_regex_node *child = node->child; child; child = child->next) {
    uint32_t next = child->next ? emit(self, PW_REGEX_OP_TRY_NEXT, node, 0) : NO_TARGET;
    if (end)
      compile_behind(self, child, end);
    else
      compile(self, child);
    if (child->next) done = emit_jump(self, PW_REGEX_OP_JUMP, node, done);
    land(self, next);
  }
  land(self, done);
}

/* One or more iterations. */
static void compile_loop(compiler *self, const pw_regex_node *node) {
  uint32_t start = here(self), done = NO_TARGET;
  bool may_be_empty = !pw_regex_length_of(node->child).least;
  uint32_t slot = may_be_empty ? emit_into_register(self, PW_REGEX_OP_SAVE, node) : 0;
  compile(self, node->child);
  if (may_be_empty) done = emit(self, PW_REGEX_OP_JUMP_IF_AT, node, slot);
  emit_jump(self, node->greed == PW_REGEX_LAZY ? PW_REGEX_OP_TRY_NEXT : PW_REGEX_OP_TRY_JUMP, node,
            start);
  land(self, done);
}

static void compile_copies(compiler *self, const pw_regex_node *node) {
  bool is_loop = node->most == PW_REGEX_UNBOUNDED;
  uint32_t copies = is_loop ? PW_MAX(node->least, 1) : node->most, done = NO_TARGET;
  /* A group that is never entered may still be called. */
  if (!copies) {
    done = emit(self, PW_REGEX_OP_JUMP, node, 0);
    compile(self, node->child);
  }
  pw_regex_op enter = node->greed == PW_REGEX_LAZY ? PW_REGEX_OP_TRY_JUMP : PW_REGEX_OP_TRY_NEXT;
  for (uint32_t copy = 0; copy < copies && !self->refusal; copy++) {
    if (copy >= node->least) done = emit_jump(self, enter, node, done);
    if (is_loop && copy + 1 == copies)
      compile_loop(self, node);
    else
      compile(self, node->child);
  }
  land(self, done);
}

/* PCRE does not consult the locale on the characters that `+` or a count above one needs. */
static pw_regex_set *needed_set(const pw_regex_node *repeat) {
  bool is_counted = repeat->least > 1 || repeat->most == PW_REGEX_UNBOUNDED;
  const pw_regex_node *each = repeat->child;
  return is_counted && each->without_locale ? each->without_locale : each->set;
}

static void compile_repeat(compiler *self, const pw_regex_node *node) {
  if (node->child->kind == PW_REGEX_CHARACTER) {
    PW_PUSH(self->program->code, (pw_regex_instruction){.op = PW_REGEX_OP_REPEAT,
                                                        .least = node->least,
                                                        .most = node->most,
                                                        .greed = node->greed,
                                                        .set = node->child->set,
                                                        .needed = needed_set(node),
                                                        .node = node});
  } else if (node->greed == PW_REGEX_POSSESSIVE) {
    uint32_t mark = emit_mark(self, node);
    compile_copies(self, node);
    emit_cut(self, mark);
  } else {
    compile_copies(self, node);
    if (node->child->type && node->least < node->most) emit(self, PW_REGEX_OP_PASS, node, 0);
  }
}

/* A test, as if it were not negated. It leaves choices open. */
static void compile_test(compiler *self, const pw_regex_node *node) {
  if (node->kind != PW_REGEX_LOOKAHEAD && node->kind != PW_REGEX_LOOKBEHIND) {
    compile(self, node);
    return;
  }
  uint32_t start = emit_into_register(self, PW_REGEX_OP_SAVE, node);
  compile_alternation(self, node->child, node->kind == PW_REGEX_LOOKBEHIND ? start : 0);
  emit(self, PW_REGEX_OP_RESTORE, node, start);
}

/* Goes on if the test holds, and returns the jump that is taken otherwise. */
static uint32_t compile_branch(compiler *self, const pw_regex_node *test) {
  uint32_t mark = emit_mark(self, test);
  uint32_t otherwise = emit(self, PW_REGEX_OP_TRY_NEXT, test, 0);
  compile_test(self, test);
  emit_cut(self, mark);
  return otherwise;
}

static void compile_lookaround(compiler *self, const pw_regex_node *node) {
  if (node->is_negated) {
    uint32_t otherwise = compile_branch(self, node);
    emit(self, PW_REGEX_OP_FAIL, node, 0);
    land(self, otherwise);
    return;
  }
  uint32_t mark = emit_mark(self, node);
  compile_test(self, node);
  emit_cut(self, mark);
}

static void compile_conditional(compiler *self, const pw_regex_node *node) {
  const pw_regex_node *test = node->child, *first = test->next, *second = first->next;
  uint32_t otherwise = compile_branch(self, test);
  compile(self, test->is_negated ? second : first);
  uint32_t done = emit(self, PW_REGEX_OP_JUMP, node, 0);
  land(self, otherwise);
  compile(self, test->is_negated ? first : second);
  land(self, done);
}

/* An atomic group, or a call in a version that never goes back into one. */
static void compile_atomic(compiler *self, const pw_regex_node *node) {
  uint32_t mark = emit_mark(self, node);
  if (node->kind == PW_REGEX_CALL)
    emit(self, PW_REGEX_OP_CALL, node, 0);
  else
    compile(self, node->child);
  emit_cut(self, mark);
}

static void compile_capture(compiler *self, const pw_regex_node *node) {
  if (self->entries[node->group] == NO_TARGET) self->entries[node->group] = here(self);
  uint32_t start = emit_into_register(self, PW_REGEX_OP_SAVE, node);
  compile(self, node->child);
  emit(self, PW_REGEX_OP_CLOSE, node, start);
}

static void compile(compiler *self, const pw_regex_node *node) {
  if (++self->nodes > MOST_NODES) self->refusal = "a pattern that is too large";
  if (self->refusal) return;
  switch (node->kind) {
  case PW_REGEX_CHARACTER:
    emit(self, PW_REGEX_OP_CHARACTER, node, 0);
    PW_LAST(self->program->code).set = node->set;
    break;
  case PW_REGEX_GRAPHEME: emit(self, PW_REGEX_OP_GRAPHEME, node, 0); break;
  case PW_REGEX_ANCHOR: emit(self, PW_REGEX_OP_ANCHOR, node, 0); break;
  case PW_REGEX_REFERENCE: emit(self, PW_REGEX_OP_REFERENCE, node, 0); break;
  case PW_REGEX_IS_SET: emit(self, PW_REGEX_OP_IS_SET, node, 0); break;
  case PW_REGEX_KEEP: emit(self, PW_REGEX_OP_SAVE, node, 0); break;
  case PW_REGEX_PRUNE:
  case PW_REGEX_SKIP: emit(self, PW_REGEX_OP_VERB, node, 0); break;
  case PW_REGEX_SEQUENCE:
    for (const pw_regex_node *child = node->child; child; child = child->next) compile(self, child);
    break;
  case PW_REGEX_ALTERNATION: compile_alternation(self, node, 0); break;
  case PW_REGEX_REPEAT: compile_repeat(self, node); break;
  case PW_REGEX_CAPTURE: compile_capture(self, node); break;
  case PW_REGEX_ATOMIC: compile_atomic(self, node); break;
  case PW_REGEX_LOOKAHEAD:
  case PW_REGEX_LOOKBEHIND: compile_lookaround(self, node); break;
  case PW_REGEX_CONDITIONAL: compile_conditional(self, node); break;
  case PW_REGEX_CALL:
    if (self->syntax->options.version < PW_REGEX_VERSION(10, 30))
      compile_atomic(self, node);
    else
      emit(self, PW_REGEX_OP_CALL, node, 0);
    break;
  }
}

const char *pw_regex_program_compile(const pw_regex_syntax *syntax, pw_regex_program *program) {
  *program = (pw_regex_program){.register_count = 2 * syntax->group_count};
  compiler self = {.syntax = syntax,
                   .program = program,
                   .entries = pw_memory_new(syntax->group_count, sizeof *self.entries)};
  for (uint32_t group = 1; group < syntax->group_count; group++) self.entries[group] = NO_TARGET;
  compile(&self, syntax->root);
  emit(&self, PW_REGEX_OP_MATCH, syntax->root, 0);
  for (uint32_t at = 0; at < here(&self) && !self.refusal; at++) {
    pw_regex_instruction *each = &program->code.items[at];
    if (each->op == PW_REGEX_OP_CALL) each->target = self.entries[each->node->groups[0]];
  }
  free(self.entries);
  return self.refusal;
}
