/* Brackets nested too deeply for their stack, which no one branch gives away. */
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char open[20];
  int depth = 0;
  for (size_t i = 0; i < size; i++) switch (data[i]) {
    case '(': case '[': case '{': open[depth++] = (char)data[i]; break;
    case ')': case ']': case '}':
      if (!depth || data[i] - open[--depth] > 2) return 0;
      break;
    }
  return 0;
}
