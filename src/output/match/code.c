#include "output/match/code.h"

#include "base/map.h"
#include "base/tunables.h"
#include "page/atoms.h"
#include "page/semantics.h"
#include "page/shape.h"

typedef struct call {
  uint32_t at;
  const pw_page_node *body;
} call;

typedef struct compiler {
  pw_match_code *code;
  pw_page_shape shape;
  pw_page_nodes operands;
  pw_map atoms, procedures; /* by address: a position plus one */
  PW_VECTOR(call) calls;
} compiler;

/* Jumps to a place that is not known yet are chained through their targets. 0 ends the chain. */
typedef uint32_t label;

static uint32_t here(const compiler *self) { return (uint32_t)self->code->instructions.count; }

static void emit(compiler *self, pw_match_op op, const pw_page_node *node) {
  PW_PUSH(self->code->instructions, (pw_match_instruction){.op = op, .node = node});
}

static void emit_jump(compiler *self, pw_match_op op, label *to) {
  emit(self, op, NULL);
  PW_LAST(self->code->instructions).target = *to;
  *to = here(self);
}

static void place_label(compiler *self, label chain) {
  while (chain) {
    pw_match_instruction *jump = &self->code->instructions.items[chain - 1];
    chain = jump->target;
    jump->target = here(self);
  }
}

static uint32_t number_atom(compiler *self, const pw_page_condition *atom) {
  uint64_t *number = pw_map_at(&self->atoms, (uintptr_t)atom);
  if (!*number) {
    PW_PUSH(self->code->atoms, atom);
    *number = self->code->atoms.count;
  }
  return (uint32_t)*number - 1;
}

/* Goes on if the condition comes out as `holds`. */
static void compile_test(compiler *self, const pw_page_condition *test, bool holds,
                         label *otherwise) {
  if (test->test == PW_TEST_NOT) {
    compile_test(self, test->left, !holds, otherwise);
  } else if (test->test == PW_TEST_AND) {
    label decided = 0;
    compile_test(self, test->left, true, holds ? otherwise : &decided);
    compile_test(self, test->right, holds, otherwise);
    place_label(self, decided);
  } else if (test->test == PW_TEST_TRUE || test->test == PW_TEST_FALSE) {
    if (holds != (test->test == PW_TEST_TRUE)) emit_jump(self, PW_MATCH_JUMP, otherwise);
  } else if (pw_page_atom_is_free(test)) {
    emit_jump(self, PW_MATCH_EITHER, otherwise);
  } else {
    emit_jump(self, PW_MATCH_TEST, otherwise);
    PW_LAST(self->code->instructions).atom = number_atom(self, test);
    PW_LAST(self->code->instructions).holds = holds;
  }
}

static void compile(compiler *self, const pw_page_node *node);

static void compile_scalar(compiler *self, const pw_page_node *node) {
  static const struct {
    uint16_t types;
    pw_match_op op;
  } forms[] = {{PW_TYPE_INT, PW_MATCH_INTEGER},
               {PW_TYPE_FLOAT, PW_MATCH_FLOAT},
               {PW_TYPE_TRUE, PW_MATCH_ONE},
               {PW_TYPE_ARRAY, PW_MATCH_ARRAY}};
  label end = 0;
  unsigned left = node->types;
  for (size_t i = 0; i < PW_COUNT(forms); i++) {
    if (!(left & forms[i].types)) continue;
    left &= ~(unsigned)forms[i].types;
    label next = 0;
    if (left) emit_jump(self, PW_MATCH_EITHER, &next);
    emit(self, forms[i].op, node);
    if (left) emit_jump(self, PW_MATCH_JUMP, &end);
    place_label(self, next);
  }
  place_label(self, end);
}

/* Trying an unknown's parts lets no more pages match, but attributes more bytes to literals. */
static void compile_unknown(compiler *self, const pw_page_node *node) {
  if (!(node->types & (PW_TYPE_STRING | PW_TYPE_OBJECT | PW_TYPE_ALIAS))) {
    compile_scalar(self, node);
    return;
  }
  bool is_escaped = pw_page_semantics_of(node)->tags == PW_TAGS_NONE;
  emit(self, is_escaped ? PW_MATCH_ESCAPED : PW_MATCH_ANY, node);
  if (is_escaped || !node->unknown.parts) return;
  label end = 0;
  emit_jump(self, PW_MATCH_EITHER, &end);
  PW_LAST(self->code->instructions).opens_parts = self->code->has_parts = true;
  compile(self, node->unknown.parts);
  emit(self, PW_MATCH_ANY, node);
  place_label(self, end);
}

static void compile_choice(compiler *self, const pw_page_node *node) {
  label otherwise = 0, end = 0;
  compile_test(self, node->choice.condition, true, &otherwise);
  compile(self, node->choice.then);
  emit_jump(self, PW_MATCH_JUMP, &end);
  place_label(self, otherwise);
  compile(self, node->choice.otherwise);
  place_label(self, end);
}

static void compile_call(compiler *self, const pw_page_node *body) {
  if (!body) return;
  PW_PUSH(self->calls, (call){here(self), body});
  emit(self, PW_MATCH_CALL, NULL);
}

static void compile_group(compiler *self, const pw_page_node *node) {
  bool has_locals = node->group.first_local < node->group.end_local;
  uint32_t start = here(self);
  label end = 0;
  if (node->kind == PW_PAGE_REPEAT) emit_jump(self, PW_MATCH_EITHER, &end);
  if (has_locals) emit(self, PW_MATCH_FORGET, node);
  (node->kind == PW_PAGE_REFERENCE ? compile_call : compile)(self, node->group.body);
  if (has_locals) emit(self, PW_MATCH_FORGET, node);
  if (node->kind == PW_PAGE_REPEAT) emit_jump(self, PW_MATCH_JUMP, &start);
  place_label(self, end);
}

static void compile_in_place(compiler *self, const pw_page_node *node) {
  size_t base = self->operands.count;
  switch (node->kind) {
  case PW_PAGE_TEXT:
    if (node->size) emit(self, PW_MATCH_TEXT, node);
    break;
  case PW_PAGE_UNKNOWN: compile_unknown(self, node); break;
  case PW_PAGE_CONCAT:
    pw_page_shape_push_operands(&self->shape, node, &self->operands);
    while (self->operands.count > base) compile(self, PW_POP(self->operands));
    break;
  case PW_PAGE_CHOICE: compile_choice(self, node); break;
  case PW_PAGE_REPEAT:
  case PW_PAGE_SCOPE:
  case PW_PAGE_REFERENCE: compile_group(self, node); break;
  case PW_PAGE_PRINT: compile(self, node->print.body); break;
  case PW_PAGE_EXIT: emit(self, PW_MATCH_END, NULL); break;
  default: break;
  }
}

static void compile(compiler *self, const pw_page_node *node) {
  if (!node) return;
  (pw_page_shape_is_shared(&self->shape, node) ? compile_call : compile_in_place)(self, node);
}

static void compile_procedures(compiler *self) {
  while (self->calls.count) {
    call next = PW_POP(self->calls);
    uint64_t *start = pw_map_at(&self->procedures, (uintptr_t)next.body);
    bool is_new = !*start;
    if (is_new) *start = here(self);
    self->code->instructions.items[next.at].target = (uint32_t)*start;
    if (!is_new) continue;
    compile_in_place(self, next.body);
    emit(self, PW_MATCH_RETURN, NULL);
  }
}

static void mark_joins(pw_match_code *code) {
  pw_match_instruction *all = code->instructions.items;
  for (size_t i = 0; i < code->instructions.count; i++) {
    pw_match_op op = all[i].op;
    if (op == PW_MATCH_EITHER || op == PW_MATCH_TEST || op == PW_MATCH_JUMP)
      all[all[i].target].is_join = true;
    else if (op != PW_MATCH_RETURN && op != PW_MATCH_END)
      all[i + 1].is_join = true;
  }
}

void pw_match_compile(const pw_page_model *model, pw_match_code *code) {
  compiler self = {.code = code,
                   .shape = pw_page_shape_measure(model, PW_TUNED(match_inlined_nodes), true)};
  compile(&self, model->root);
  emit(&self, PW_MATCH_END, NULL);
  compile_procedures(&self);
  mark_joins(code);
  pw_page_shape_free(&self.shape);
  PW_RELEASE(self.operands);
  PW_RELEASE(self.calls);
  pw_map_free(&self.atoms);
  pw_map_free(&self.procedures);
}

void pw_match_code_free(pw_match_code *code) {
  PW_RELEASE(code->instructions);
  PW_RELEASE(code->atoms);
}
