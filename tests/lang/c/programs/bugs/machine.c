// call: run(unsigned char code[8])
struct machine {
  int registers[4];
  int stack[3];
  int height;
};
typedef void operation(struct machine *m, unsigned operand);

static void load(struct machine *m, unsigned operand) { m->registers[operand & 3] = operand >> 2; }
static void push(struct machine *m, unsigned operand) {
  if (m->height <= 3) m->stack[m->height++] = m->registers[operand & 3]; // BUG out-of-bounds
}
static void divide(struct machine *m, unsigned operand) {
  int divisor = m->registers[operand & 3];
  if (m->height && divisor) m->stack[0] = 1000 / (m->stack[0] - divisor); // BUG division-by-zero
}
static operation *const operations[4] = {load, push, divide};

int run(const unsigned char *code) {
  struct machine m = {0};
  for (int i = 0; i < 8; i += 2) operations[code[i] & 3](&m, code[i + 1]); // BUG null-dereference
  return m.height;
}
