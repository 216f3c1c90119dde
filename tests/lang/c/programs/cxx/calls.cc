// Signatures that only C++ has.
#include <cstdlib>
#include <string_view>
#include <vector>

namespace text {
enum class Mode { plain, loud };
}

struct Node {
  Node *next;
  int value;
  static int count;
  int get() const { return value; }
};

namespace text {

static void find(std::string_view word, std::vector<short> &weights, int &at, Mode mode, Node *head) {
  bool is_last = head && !head->next && head->get() == 77;
  delete head;
  if (word == "ab" && weights.size() == 1 && weights[0] == 7 && at == 3 && mode == Mode::loud && is_last)
    abort();
}

int divide(int x) { return x; }
int divide(int x, unsigned y) { return x / y; }

} // namespace text
