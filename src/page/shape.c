#include "page/shape.h"

#include "base/memory.h"
#include "base/tunables.h"

enum { HUGE_SIZE = 1 << 30 }; /* where sizes saturate */

typedef struct measurer {
  pw_page_shape shape;
  pw_page_nodes spine, bodies;
} measurer;

static bool is_leaf(const pw_page_node *node) {
  return node->kind == PW_PAGE_TEXT || node->kind >= PW_PAGE_EXIT;
}

static uint32_t sum(uint32_t a, uint32_t b) { return PW_MIN(a + b, (uint32_t)HUGE_SIZE); }

static uint32_t use(measurer *self, const pw_page_node *node);

static uint32_t measure_concat(measurer *self, const pw_page_node *node) {
  size_t base = self->spine.count;
  do {
    self->shape.uses[node->id] = 1;
    PW_PUSH(self->spine, node);
    node = node->concat.left;
  } while (node->kind == PW_PAGE_CONCAT && !self->shape.uses[node->id]);
  uint32_t size = use(self, node);
  while (self->spine.count > base) {
    node = PW_POP(self->spine);
    size = sum(size, use(self, node->concat.right));
    self->shape.sizes[node->id] = size;
  }
  return size;
}

static uint32_t measure(measurer *self, const pw_page_node *node) {
  switch (node->kind) {
  case PW_PAGE_CONCAT: return measure_concat(self, node);
  case PW_PAGE_CHOICE:
    return sum(use(self, node->choice.then) + node->choice.condition->size + 1,
               use(self, node->choice.otherwise));
  case PW_PAGE_REFERENCE: PW_PUSH(self->bodies, node->group.body); return 1;
  case PW_PAGE_PRINT: return use(self, node->print.body);
  case PW_PAGE_UNKNOWN: return sum(1, self->shape.has_parts ? use(self, node->unknown.parts) : 0);
  default: return sum(1, use(self, node->group.body));
  }
}

static uint32_t use(measurer *self, const pw_page_node *node) {
  if (!node) return 0;
  if (is_leaf(node)) return 1;
  uint8_t *uses = &self->shape.uses[node->id];
  if (*uses) {
    *uses = 2;
  } else {
    *uses = 1;
    self->shape.sizes[node->id] = measure(self, node);
  }
  return self->shape.sizes[node->id];
}

pw_page_shape pw_page_shape_measure(const pw_page_model *model, uint32_t room, bool with_parts) {
  measurer self = {.shape = {.uses = pw_memory_new(model->id_count + 1, 1),
                             .sizes = pw_memory_new(model->id_count + 1, sizeof(uint32_t)),
                             .has_parts = with_parts}};
  uint32_t total = use(&self, model->root);
  while (self.bodies.count) total = sum(total, use(&self, PW_POP(self.bodies)));
  self.shape.shares = total > room;
  PW_RELEASE(self.spine);
  PW_RELEASE(self.bodies);
  return self.shape;
}

void pw_page_shape_free(pw_page_shape *shape) {
  free(shape->uses);
  free(shape->sizes);
}

bool pw_page_shape_is_shared(const pw_page_shape *shape, const pw_page_node *node) {
  return shape->shares && !is_leaf(node) && shape->uses[node->id] > 1 &&
         shape->sizes[node->id] > PW_TUNED(page_shared_part_nodes);
}

void pw_page_shape_push_operands(const pw_page_shape *shape, const pw_page_node *concat,
                                 pw_page_nodes *stack) {
  do {
    PW_PUSH(*stack, concat->concat.right);
    concat = concat->concat.left;
  } while (concat->kind == PW_PAGE_CONCAT && !pw_page_shape_is_shared(shape, concat));
  PW_PUSH(*stack, concat);
}
